"""What stands above and below a table's records: titles, the header, units and totals."""

import re
import unicodedata
from collections.abc import Collection
from decimal import Decimal

from merit.content.spelling import MARKS, readings

Lines = list[tuple[int, list[str]]]  # the rows that hold something, each with its number in the file

SEARCHED_ROWS = 200
_TOTAL = re.compile(r"((grand|sub) ?)?(total(s|es?|t)?|sum(a|me)?|gesamt(summe)?|totaal|(iš )?viso)\W*", re.I)
_ALSO_A_NAME = ("total", "sum", "suma", "viso")
_UNIT = re.compile(r"[$€£¥₹%]|EUR|USD|GBP|CHF|k?g|[ckm]?m|pcs\.?|\(\D{1,12}\)|\[\D{1,12}\]")
_FIGURE = re.compile(r"\D{0,4}\d[\d\s.,'’]*\D{0,4}")
_VALUE = re.compile(r"\W*\d[\d\W]*")  # a number, a date or a time


def plain_name(name: str) -> str:
    """A column's name, without differences that people do not mean: case, spaces, hyphens, a final stop."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", name).strip().rstrip(".:* ")).casefold()


def keys_of(column: str) -> list[str]:
    """`items.0.price` and `items[0].price` are paths; `Price (incl. VAT)` is one name."""
    return re.split(r"(?<=\w)\.(?=\w)", re.sub(r"\[(\d+)\]", r".\1", column))


def known_names(row: list[str], expected: Collection[str]) -> int:
    names = {plain_name(cell) for cell in row}
    return sum(name in expected or keys_of(name)[0] in expected for name in names)


def find_header(lines: Lines, expected: Collection[str]) -> int:
    """Its place among the lines. Only titles may stand above it: a record is never passed over."""
    rows = [row for _, row in lines[:SEARCHED_ROWS]]
    known = [known_names(row, expected) for row in rows]
    filled = [sum(map(bool, row)) for row in rows]
    values = [sum(bool(_VALUE.fullmatch(cell)) for cell in row) for row in rows]
    if not max(known):
        return next(at for at, count in enumerate(filled) if 2 * count > max(filled))
    best = known.index(max(known))
    as_wide = [at for at in range(best) if filled[at] >= max(filled[best], min(2, max(filled)))]
    joined = [at for at in as_wide if lines[best][0] - lines[at][0] == best - at]  # by no empty line
    rivals = [
        at for at in as_wide if known[at] and values[at] <= values[best] and not rows[at][0].endswith(":")
    ]
    if rivals and rivals[0] in joined:
        return rivals[0]
    if max(filled) > 1 and (rivals or (len(joined) > 1 and values[joined[0]] <= values[best])):
        first = lines[(rivals or joined)[0]][0]
        raise ValueError(
            f"line {first} or line {lines[best][0]} may be the header; remove what stands above the right one"
        )
    return best


def holds_units(row: list[str]) -> bool:
    cells = [cell for cell in row if cell.strip("-–—")]
    return bool(cells) and all(map(_UNIT.fullmatch, cells))


def is_note(body: Lines) -> bool:
    """Whether the last row is one cell, set apart below rows that all have more."""
    (above, _), (line, last) = body[-2:]
    return (
        line > above + 1
        and sum(map(bool, last)) == 1
        and all(sum(map(bool, row)) > 1 for _, row in body[:-1])
    )


def is_total(row: list[str], above: list[list[str]]) -> bool:
    """A company may be called Total. Its figures do not add up, and it has what the other rows have."""
    first, *figures = (at for at, cell in enumerate(row) if cell)
    if not (_TOTAL.fullmatch(row[first]) and figures and all(_FIGURE.fullmatch(row[at]) for at in figures)):
        return False
    columns = [
        [other[at] if at < len(other) else "" for other in above] for at in range(max(map(len, above)))
    ]
    gaps = [at for at, cells in enumerate(columns) if all(cells) and not "".join(row[at : at + 1])]
    sums = [at for at in figures if at < len(columns) and _adds_up(row[at], columns[at])]
    telling = len(above) > 1 and any(len(re.sub(r"\D", "", row[at]).strip("0")) > 2 for at in sums)
    return row[first].casefold() not in _ALSO_A_NAME or bool(gaps) or telling or 2 * len(sums) > len(figures)


def _adds_up(total: str, cells: list[str]) -> bool:
    for mark in MARKS:
        stated, parts = readings(total).get(mark), [readings(cell).get(mark, Decimal()) for cell in cells]
        if stated is not None:
            places = -int(stated.as_tuple().exponent)
            rounding = Decimal(len(parts)).scaleb(-places) / 2 if places > 0 else 0
            if abs(sum(parts) - stated) <= rounding:
                return True
    return False
