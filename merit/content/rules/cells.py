"""Numbers and dates in a column of text. The whole column decides the spelling; a guess is never made."""

import re
from collections.abc import Callable, Iterable
from datetime import date
from decimal import Decimal
from typing import Any

from babel import Locale, dates

from merit.content.rules.values import exact

Reader = Callable[[str], Any]  # gives None for a cell that it cannot read

_LONGEST = 64  # characters in a number or a date
_UNIT = re.compile(r"^(?:[A-Z]{0,2}[$€£¥₹]|[A-Z]{3}(?![A-Za-z]))\s*|\s*(?:[$€£¥₹]|(?<![A-Za-z])[A-Z]{3})$")
_TIME = re.compile(r"[T ]+\d\d?:\d\d(:\d\d(\.\d+)?)?( ?[AP]M|Z|[+-]\d\d:?\d\d)?$", re.IGNORECASE)
_NUMBER = {
    mark: re.compile(
        rf"(\d*|[1-9]\d{{0,2}}(?:[{groups}\s'’]\d{{2,3}})*[{groups}\s'’]\d{{3}})(?:[{mark}](\d+))?([eE][+-]?\d\d?)?"
    )
    for mark, groups in (".,", ",.")
}


class CellError(ValueError):
    def __init__(self, cell: str, cause: str) -> None:
        super().__init__(f"'{cell[:_LONGEST]}' {cause}")
        self.cell = cell


def _number(cell: str, mark: str) -> Decimal | None:
    text = _UNIT.sub("", cell.replace("−", "-"))
    negative = text.startswith("-") or text.endswith("-") or (text.startswith("(") and text.endswith(")"))
    text = _UNIT.sub("", text.strip("()") if text[:1] == "(" and negative else text.strip("+-"))
    percent = text.endswith("%")
    parts = _NUMBER[mark].fullmatch(text.removesuffix("%").strip())
    if not parts or not (parts[1] or parts[2]):
        return None
    digits = re.sub(r"\D", "", parts[1])
    number: Decimal = exact(Decimal(f"{'-' * negative}0{digits}.{parts[2] or ''}{parts[3] or ''}"))
    return number.scaleb(-2) if percent else number


def read_numbers(cells: Iterable[str], decimal_mark: str | None) -> dict[str, Any]:
    readers = [lambda cell, mark=mark: _number(cell, mark) for mark in decimal_mark or ".,"]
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
    readings = [
        {cell: read(cell) if len(cell) <= _LONGEST else None for cell in distinct} for read in readers
    ]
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
