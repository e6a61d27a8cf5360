"""Numbers and truth values in cells of text. A cell's column decides what the cell leaves open."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any

from merit.fields import leaves, pattern_of
from merit.schema import asset
from merit.template import DecimalMark, Holding, Spelling

LONGEST = 64  # characters in a number or a date
MARKS: tuple[DecimalMark, ...] = (".", ",")

_SIGN = r"[A-Z]{0,3}[$¢-¥֏؋৳฿\u20a0-\u20c0]|(?i:s?fr|kr|zł|kč|ft|lei|rs|rp|лв|руб|грн)\.?|[円元원]"
_MONEY = re.compile(rf"^(?:{_SIGN}|([A-Z]{{3}}))\s*|\s*(?:{_SIGN}|([A-Z]{{3}}))$")
_NO_FRACTION = re.compile(r"(?<=\d)[.,](?:-{1,2})?$")  # 12,- is twelve
_NUMBER = {
    mark: re.compile(
        rf"(\d*|(?!0)\d{{1,3}}(?:[{groups}\s'’]\d{{2,3}})*[{groups}\s'’]\d{{3}})(?:[{mark}](\d+))?([eE][+-]?\d\d?)?"
    )
    for mark, groups in (".,", ",.")
}
_SIGNED = re.compile(r"\((?P<debit>.*)\)|-(?P<before>.*)|(?P<after>.*)-|\+?(?P<plain>.*)", re.DOTALL)
_PLAIN_SIGNS = str.maketrans({"−": "-", "–": "-", "٫": ".", "٬": "'", "٪": "%", "\u200e": "", "\u200f": ""})
_NOT_ZERO = re.compile(r"[1-9]|^\D*$")
_TWO_WAYS = re.compile(r"\d[.,]\d{3}(?!\d)")


class CellError(ValueError):
    def __init__(self, cell: str, cause: str) -> None:
        super().__init__(f"'{cell[:LONGEST]}' {cause}")
        self.cell = cell


class Formatted(str):
    """A workbook's number or date as its cell shows it. Nothing about it is open."""

    value: Any
    decimal_mark: DecimalMark


class Broken(str):
    """Stands for a workbook's cell that has no value, and says why."""


@cache
def _is_currency(code: str) -> bool:
    from babel.numbers import is_currency

    return is_currency(code)


def _without_currency(text: str) -> str:
    def dropped(match: re.Match[str]) -> str:
        code = match[1] or match[2]
        return match[0] if code and not _is_currency(code) else ""

    return _MONEY.sub(dropped, text.strip())


def read_number(cell: str, mark: str) -> Decimal | None:
    """None if it is no number with that decimal mark."""
    if len(cell) > LONGEST:
        return None
    if not cell.isascii():  # digits may be full-width, but m² has no 2
        cell = "".join(
            c if unicodedata.category(c) == "No" else unicodedata.normalize("NFKC", c) for c in cell
        )
    signed = _SIGNED.fullmatch(_NO_FRACTION.sub("", _without_currency(cell.translate(_PLAIN_SIGNS))))
    assert signed and signed.lastgroup
    text = _without_currency(signed[signed.lastgroup])
    parts = _NUMBER[mark].fullmatch(text.removesuffix("%").strip())
    if not parts or not (parts[1] or parts[2]):
        return None
    sign, digits = "-" * (signed.lastgroup != "plain"), re.sub(r"\D", "", parts[1])
    number = Decimal(f"{sign}0{digits}.{parts[2] or ''}{parts[3] or ''}")
    return number.scaleb(-2) if text.endswith("%") else number


@lru_cache(maxsize=4096)
def readings(cell: str) -> dict[str, Decimal]:
    """The number that it is, for each decimal mark that makes it one."""
    return {mark: number for mark in MARKS if (number := read_number(cell, mark)) is not None}


def number_in(cell: str, mark: str | None) -> Decimal:
    """`mark` is that of its column, and counts only where the cell can be read in two ways."""
    found = readings(cell)
    if not found:
        raise CellError(cell, "is not a number")
    if len(set(found.values())) == 1:
        return next(iter(found.values()))
    if mark is None:
        raise CellError(cell, f"may be {found['.']} or {found[',']}")
    return found[mark]


@cache
def _truths(kind: str) -> dict[str, bool]:
    return {text: answer == "yes" for answer, texts in asset("truths")[kind].items() for text in texts}


def is_truth_word(text: str) -> bool:
    return text.strip().casefold() in _truths("words")


def truth_in(cell: str, holds: Holding | None) -> bool:
    """`holds` is what its column holds, if that is known and has a word such as "no" in it."""
    text = cell.strip().casefold()
    meant = _truths("words").get(text, _truths("signs").get(text) if holds == "truths" else None)
    if meant is False and holds == "text":
        raise CellError(cell, "may mean no, or be text like the rest of its column")
    if meant is not None:
        return meant
    if (holds == "truths" or not _NOT_ZERO.search(text)) and (found := readings(cell)):
        return any(found.values()) or text.startswith("00")  # 000 is a code
    if text and holds == "truths":
        raise CellError(cell, "is neither yes nor no, unlike the rest of its column")
    return bool(text)


def holding_of(cells: Iterable[str]) -> Holding | None:
    counts = Counter(cell.strip().casefold() for cell in cells)
    meant = {text: truth for text, truth in (_truths("words") | _truths("signs")).items() if text in counts}
    if counts.keys().isdisjoint(asset("truths")["opposites_of_f"]):
        meant.pop("f", None)
    if all(meant.values()):
        return None
    others = sum(count for text, count in counts.items() if text and text not in meant and not readings(text))
    said = sum(counts[text] for text in meant)
    has_word = any(map(is_truth_word, meant))
    has_both = any(meant.values()) and (has_word or len(meant) == 2)
    if not others or (has_both and said >= others) or (has_word and said > others):
        return "truths"
    return "text" if has_word else None


def decimal_mark_of(cells: list[str]) -> DecimalMark | None:
    """The mark that all its cells agree on, if one of them needs to be told."""
    if not any(map(_TWO_WAYS.search, cells)):
        return None
    marks = {cell.decimal_mark for cell in cells if isinstance(cell, Formatted) and _TWO_WAYS.search(cell)}
    marks.update(m for found in map(readings, set(cells)) if len(found) == 1 for m in MARKS if m in found)
    return marks.pop() if len(marks) == 1 else None


def spellings_of(records: Iterable[dict[str, Any]]) -> dict[str, Spelling]:
    """By field pattern, for the columns that settle something. The items of a list are one column."""
    columns: dict[str, list[str]] = defaultdict(list)
    for record in records:
        for path, value in leaves(record):
            if isinstance(value, str):
                columns[pattern_of(path)[0]].append(value)
    found = {name: (decimal_mark_of(cells), holding_of(cells)) for name, cells in columns.items()}
    return {
        name: Spelling(decimal_mark=mark, holds=holds)
        for name, (mark, holds) in found.items()
        if mark or holds
    }
