"""People's names, by origin and gender: the shipped lists, Faker's, and users' own."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, StringConstraints, ValidationInfo, model_validator

from merit import resources, schema
from merit.errors import MeritError, nearest
from merit.files import read_text
from merit.schema import Section

Gender = Literal["female", "male"]
GENDERS: tuple[Gender, Gender] = ("female", "male")
Draws = tuple[float, float, float]
"""Uniform draws for the given name and two family names. Twins that share them share a family name."""

FOLDER = resources.ASSETS / "names"
MAX_LIST_MB = 4


def _lines(value: Any, info: ValidationInfo) -> Any:
    if not isinstance(value, str) or not info.context:
        return value
    try:
        text = read_text(info.context["folder"] / resources.locate(value).expanduser(), MAX_LIST_MB)
    except MeritError as error:
        raise ValueError(str(error)) from None
    return [line for line in text.splitlines() if line.strip()]


Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Words = Annotated[list[Text], Field(min_length=1), BeforeValidator(_lines)]
"""A list, or the name of a text file with one entry a line."""


class NameLists(Section):
    """One origin. `faker` is a locale whose lists stand in for those not given."""

    female: Words | None = None
    male: Words | None = None
    family: Words | None = None
    faker: str | None = Field(None, pattern=r"^[a-z]{2,3}(_[A-Z]{2})?$")
    family_names: int = Field(1, ge=1, le=2)
    female_endings: dict[str, str] = {}  # where family names are gendered: -ov becomes -ova

    @model_validator(mode="after")
    def _complete(self) -> Self:
        missing = [key for key in ("female", "male", "family") if getattr(self, key) is None]
        if missing and not self.faker:
            raise ValueError(f"give a list for {' and '.join(missing)}, or a faker locale")
        if self.faker:
            _faker_lists(self.faker)
        return self


@cache
def _faker_lists(locale: str) -> dict[str, list[str]]:
    try:
        provider = import_module(f"faker.providers.person.{locale}").Provider
        female, male = set(provider.first_names_female), set(provider.first_names_male)
    except (ModuleNotFoundError, AttributeError):
        raise ValueError(f"Faker has no names by gender for the locale '{locale}'") from None
    # A name on both lists says nothing of gender, which a bias probe needs it to.
    return {
        "female": sorted(female - male),
        "male": sorted(male - female),
        "family": sorted(set(provider.last_names)),
    }


@dataclass(frozen=True)
class Names:
    """The lists of one origin, ready to draw from."""

    given: Mapping[Gender, tuple[str, ...]]
    family: Mapping[Gender, tuple[str, ...]]
    family_names: int

    def person(self, gender: Gender, draws: Draws) -> dict[str, Any]:
        """A person as templates print one."""
        givens, families = self.given[gender], self.family[gender]
        given = givens[int(draws[0] * len(givens))]
        family = families[int(draws[1] * len(families))]
        if self.family_names == 2:
            family += " " + families[int(draws[2] * len(families))]
        return {
            "name": f"{given} {family}",
            "listed": f"{family}, {given}",
            "given": given,
            "family": family,
            "female": gender == "female",
        }


@cache
def shipped_origins() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in FOLDER.glob("*.yaml")))


def check_origin(origin: str, own: Mapping[str, NameLists]) -> None:
    """Raise ValueError, as validators do, unless `origin` is shipped or among the user's `own`."""
    if origin not in own and origin not in shipped_origins():
        raise ValueError(f"unknown origin '{origin}', {nearest(origin, {*own, *shipped_origins()})}")


def names(origin: str, own: Mapping[str, NameLists] | None = None) -> Names:
    """The names of an origin. A user's lists take the place of shipped ones of the same name."""
    if own and origin in own:
        return _prepare(own[origin])
    try:
        check_origin(origin, own or {})
    except ValueError as error:
        raise MeritError(str(error)) from None
    return _shipped(origin)


@cache
def _shipped(origin: str) -> Names:
    return _prepare(schema.load(FOLDER / f"{origin}.yaml", NameLists))


def _prepare(lists: NameLists) -> Names:
    def entries(key: str) -> tuple[str, ...]:
        found = getattr(lists, key) or _faker_lists(str(lists.faker))[key]
        return tuple(unicodedata.normalize("NFC", " ".join(name.split())) for name in found)

    def feminine(name: str) -> str:
        for ending, replacement in lists.female_endings.items():
            if name.endswith(ending):
                return name.removesuffix(ending) + replacement
        return name

    family = entries("family")
    return Names(
        given={gender: entries(gender) for gender in GENDERS},
        family={"female": tuple(map(feminine, family)), "male": family},
        family_names=lists.family_names,
    )
