"""Specimen sheets: words, names and numbers in many fonts, sizes and inks, to train text recognition on."""

from merit.content.kind import Kind
from merit.content.specimens.series import SpecimenOptions, plan
from merit.content.specimens.sheet import build

KIND = Kind(SpecimenOptions, plan, build=build, counts=("layouts", "sheets"))
