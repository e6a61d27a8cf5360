"""Colours, and the shipped tables that hold them. Light is computed in linear RGB."""

from functools import cache
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator

from merit import resources
from merit.photo.mesh import Array
from merit.schema import read_yaml

LUMA = np.array([0.2126, 0.7152, 0.0722])


@cache
def table(name: str) -> Any:
    return read_yaml(resources.ASSETS / "photo" / f"{name}.yaml")


def pick(rng: Generator, choices: list[Any]) -> Any:
    return choices[rng.integers(len(choices))]


def to_linear(srgb: Array) -> Array:
    return np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)


def to_srgb(linear: Array) -> Array:
    return np.where(linear <= 0.0031308, linear * 12.92, 1.055 * np.maximum(linear, 0) ** (1 / 2.4) - 0.055)


LINEAR = to_linear(np.arange(256) / 255).astype(np.float32)  # of each 8-bit value


def as_grey(image: Array) -> Array:
    """As a machine of one colour sees 8-bit RGB. Yellow and pale blue come out darker than they look."""
    red, _, blue = cv2.split(image)
    return cv2.addWeighted(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), 0.6, cv2.min(red, blue), 0.4, 0)


def from_hex(code: str) -> Array:
    return LINEAR[list(bytes.fromhex(code[1:]))]


def from_kelvin(kelvin: float) -> Array:
    """A black body at three wavelengths (Wien's law), white at 6500 K, of luminance 1."""
    colour = np.exp(-14388 / np.array([0.61, 0.55, 0.465]) * (1 / kelvin - 1 / 6500))
    return colour / (colour @ LUMA)
