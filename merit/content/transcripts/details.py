"""Made-up particulars that carry no label: ids, addresses, rooms, days absent."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from merit.errors import nearest
from merit.patterns import Pattern

Uniform = Callable[[], float]
Years = Mapping[str, int]
Printer = Callable[[Random, Years], str]

YEARS = ("born", "enrolled", "left", "issued")


def _year(key: str) -> Callable[[Years], str]:
    if key not in YEARS:
        raise ValueError(f"unknown placeholder '{key}', {nearest(key, YEARS)}")
    return lambda years: str(years[key])


def printer(sources: list[str]) -> Printer:
    """Prints one of the patterns, in which `{issued}` is the year of that date."""
    patterns = [Pattern(source, _year) for source in sources]

    def draw(rng: Random, years: Years) -> str:
        def below(count: int) -> int:  # several times quicker than randrange, and exact up to 12 digits
            return int(rng.random() * count) if count <= 10**12 else rng.randrange(count)

        return patterns[below(len(patterns))].draw(rng, years, below)

    return draw


def _listed(value: Any) -> Any:
    return [str(v) if type(v) is int else v for v in (value if isinstance(value, list) else [value])]


def _printable(patterns: list[str]) -> list[str]:
    printer(patterns)
    return patterns


Detail = Annotated[list[str], Field(min_length=1), BeforeValidator(_listed), AfterValidator(_printable)]
"""A pattern, or a list to choose one from."""
