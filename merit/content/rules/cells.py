"""Numbers and dates in a column of text. The whole column decides the spelling; a guess is never made."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date
from functools import cache
from typing import Any

from babel import Locale, dates

from merit.content.rules.values import exact
from merit.content.spelling import LONGEST, CellError, holding_of, read_number, truth_in
from merit.template import Holding

Reader = Callable[[str], Any]  # gives None for a cell that it cannot read

_TIME = re.compile(r"[T ]+\d\d?:\d\d(:\d\d(\.\d+)?)?( ?[AP]M|Z|[+-]\d\d:?\d\d)?$", re.IGNORECASE)


class _Tested(str):
    """A cell such as "no" or "0". It prints as typed, and is not simply true."""

    holds: Holding | None

    def __bool__(self) -> bool:
        return truth_in(str(self), self.holds)


def with_truths(cells: list[Any]) -> list[Any]:
    """A column whose cells test as what they say."""
    holds = holding_of(cell for cell in cells if isinstance(cell, str))

    @cache
    def is_true(cell: str) -> bool:
        with suppress(CellError):
            return truth_in(cell, holds)
        return False

    def tested(cell: str) -> _Tested:
        made = _Tested(cell)
        made.holds = holds
        return made

    return [tested(cell) if isinstance(cell, str) and not is_true(cell) else cell for cell in cells]


def read_numbers(cells: Iterable[str], decimal_mark: str | None) -> dict[str, Any]:
    readers = [lambda cell, mark=mark: exact(read_number(str(cell), mark)) for mark in decimal_mark or ".,"]
    return _read(cells, readers, "number", "decimal_mark: '.' or ','")


def _date(cell: str, day_first: bool, months: dict[str, int]) -> date | None:
    text = _TIME.sub("", cell).casefold()
    digits = re.findall(r"\d+", text)
    named = {months[word] for word in re.findall(r"[^\W\d]+", text) if word in months}
    if len(digits) == 1 and len(digits[0]) == 8:
        year, month, day = digits[0][:4], digits[0][4:6], digits[0][6:]
    elif len(digits) == 2 and len(named) == 1:
        month, (day, year) = str(*named), sorted(digits, key=len)
    elif len(digits) == 3 and len(digits[0]) == 4:
        year, month, day = digits
    elif len(digits) == 3:
        day, month, year = digits if day_first else (digits[1], digits[0], digits[2])
    else:
        return None
    try:
        return date(int(year), int(month), int(day)) if len(year) == 4 else None
    except (ValueError, OverflowError):
        return None


def read_dates(cells: Iterable[str], day_first: bool | None, locale: Locale) -> dict[str, Any]:
    months = {
        name.casefold().rstrip("."): number
        for language in ("en", locale)
        for width in ("abbreviated", "wide")
        for number, name in dates.get_month_names(width, locale=language).items()
    }
    orders = (True, False) if day_first is None else (day_first,)
    readers = [lambda cell, order=order: _date(cell, order, months) for order in orders]
    return _read(cells, readers, "date with a four-digit year", "day_first: true or false")


def _read(cells: Iterable[str], readers: Iterable[Reader], kind: str, option: str) -> dict[str, Any]:
    """Each cell's value, by the one spelling that reads them all."""
    distinct = list(dict.fromkeys(cells))
    readings = [{cell: read(cell) if len(cell) <= LONGEST else None for cell in distinct} for read in readers]
    whole = [reading for reading in readings if None not in reading.values()]
    if not whole:
        best = min(readings, key=lambda reading: list(reading.values()).count(None))
        unread = next(cell for cell in distinct if best[cell] is None)
        alone = all(reading[unread] is None for reading in readings)
        raise CellError(unread, f"is not a {kind}" if alone else "is not spelt like the others")
    for cell in distinct:
        if whole[0][cell] != whole[-1][cell]:
            raise CellError(cell, f"may be {whole[0][cell]} or {whole[-1][cell]}; give the column {option}")
    return whole[0]
