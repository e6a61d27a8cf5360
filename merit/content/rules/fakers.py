"""Faker's providers, less those whose result depends on anything but the seed."""

import inspect
import warnings
from collections.abc import Callable
from functools import cache
from random import Random
from typing import Any

from babel.core import get_global
from faker import Factory, Generator
from faker.config import AVAILABLE_LOCALES

from merit.content.formatting import parse_locale
from merit.content.rules.values import Draw, Place, exact
from merit.errors import nearest
from merit.schema import asset

MAX_ARGUMENT = 1000  # most numbers are a count or a length
# Faker answers in English where a locale lacks one of these, and the document would be wrong.
_OF_A_COUNTRY = ("address", "automotive", "bank", "company", "job", "person", "phone_number", "ssn")


def _faker_locale(code: str) -> str:
    name = code.replace("-", "_")
    if "_" in name and name in AVAILABLE_LOCALES:
        return name
    locale = parse_locale(code)
    likely = get_global("likely_subtags").get(locale.language, "").rpartition("_")[2]
    for name in (f"{locale.language}_{locale.territory or likely}", locale.language):
        if name in AVAILABLE_LOCALES:
            return name
    same_language = [name for name in AVAILABLE_LOCALES if name.startswith(f"{locale.language}_")]
    hint = nearest(code, same_language or AVAILABLE_LOCALES)
    raise ValueError(f"Faker has no locale '{code}'; give this rule a `locale`; {hint}")


@cache
def _generator(code: str) -> Generator:
    with warnings.catch_warnings(action="ignore"):  # of locales that Faker has renamed
        generator = Factory.create(_faker_locale(code))
    # Some locales put a year up to today's in user names.
    generator.set_formatter("year", lambda: str(generator.random.randint(1970, 2020)))
    addresses: Any = generator.provider("faker.providers.address")
    if addresses.__lang__ == "it_IT":  # its cities come from a set, in an order that differs by process
        addresses.cities = sorted(addresses.cities)
    return generator


def _family(method: Any) -> str:
    return str(method.__self__.__provider__).rpartition(".")[2]


@cache
def _providers(code: str) -> dict[str, Any]:
    return {name: method for name, method in vars(_generator(code)).items() if inspect.ismethod(method)}


def is_repeatable(name: str, code: str) -> bool:
    return name in asset("faker")["providers"] and _faker_locale(code) not in asset("faker")["except"].get(
        name, ()
    )


def find_provider(name: str, code: str) -> Callable[..., Any]:
    providers = _providers(code)
    if name not in providers:
        raise ValueError(f"faker: no provider '{name}' for {code}; {nearest(name, providers)}")
    method = providers[name]
    if not is_repeatable(name, code):
        raise ValueError(
            f"faker: '{name}' for {code} reads the clock or the machine, or gives no single value; "
            "use a `date` or `pattern` rule"
        )
    spoken = str(method.__self__.__lang__)
    if _family(method) in _OF_A_COUNTRY and spoken.split("_")[0] != _faker_locale(code).split("_")[0]:
        raise ValueError(
            f"faker: '{name}' is not made for {code}; use a gazetteer, or add `locale: {spoken}`"
        )
    provider: Callable[..., Any] = method
    return provider


def faker_call(name: str, arguments: dict[str, Any], code: str) -> Callable[[Random], Any]:
    provider, generator = find_provider(name, code), _generator(code)
    for key, value in arguments.items():
        if (len(value) if isinstance(value, str) else abs(value)) > MAX_ARGUMENT:
            raise ValueError(f"args.{key}: more than the limit of {MAX_ARGUMENT:,}")

    def call(rng: Random) -> Any:
        generator.random = rng
        try:
            return exact(provider(**arguments))
        except Exception as error:  # a provider can raise anything at an argument that it dislikes
            raise ValueError(f"faker: '{name}': {error}") from None

    call(Random(0))
    return call


def faker_draw(name: str, arguments: dict[str, Any], code: str) -> Draw:
    call = faker_call(name, arguments, code)

    def draw(place: Place) -> Any:
        return call(place.work.rng)

    return draw
