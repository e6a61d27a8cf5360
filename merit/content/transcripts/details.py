"""Made-up particulars that carry no label: ids, addresses, rooms, days absent."""

import re
from collections.abc import Callable, Mapping
from string import ascii_uppercase
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from merit.errors import nearest

Uniform = Callable[[], float]
Years = Mapping[str, int]
Printer = Callable[[Uniform, Years], str]

YEARS = ("born", "enrolled", "left", "issued")
_TOKEN = re.compile(r"(\\.|#{1,12}|\?|\{[^{}]*\})")
_RANGE = re.compile(r"\{(\d{1,12})-(\d{1,12})\}")


def _piece(token: str) -> str | Printer:
    if not _TOKEN.fullmatch(token):
        return token
    if token[0] == "\\":
        return token[1]
    if token[0] == "#":
        return _number(0, 10 ** len(token) - 1, len(token))
    if token == "?":
        return lambda uniform, _: ascii_uppercase[int(uniform() * 26)]
    if ends := _RANGE.fullmatch(token):
        low, high = sorted(map(int, ends.groups()))
        return _number(low, high, len(ends[1]))
    key = token[1:-1]
    if key not in YEARS:
        raise ValueError(f"unknown placeholder '{key}', {nearest(key, YEARS)}")
    return lambda _, years: str(years[key])


def _number(low: int, high: int, width: int) -> Printer:
    return lambda uniform, _: str(low + int(uniform() * (high - low + 1))).zfill(width)


def printer(patterns: list[str]) -> Printer:
    """Prints one of the patterns: `#` is a digit, `?` a capital, `{1-30}` a number, `{issued}` a year."""
    choices = [[_piece(token) for token in _TOKEN.split(pattern) if token] for pattern in patterns]

    def draw(uniform: Uniform, years: Years) -> str:
        text = ""
        for piece in choices[int(uniform() * len(choices))]:
            text += piece if isinstance(piece, str) else piece(uniform, years)
        return text

    return draw


def _listed(value: Any) -> Any:
    return [str(v) if type(v) is int else v for v in (value if isinstance(value, list) else [value])]


def _printable(patterns: list[str]) -> list[str]:
    printer(patterns)
    return patterns


Detail = Annotated[list[str], Field(min_length=1), BeforeValidator(_listed), AfterValidator(_printable)]
"""A pattern, or a list to choose one from."""
