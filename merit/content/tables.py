"""Users' tables and records, as people really save them."""

import csv
import io
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from merit.errors import MeritError
from merit.files import read_text

MAX_MB = 512
MAX_DEPTH = 64
_SEPARATORS = ",;\t|"
_SNIFFED_ROWS = 200
_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")
_NOT_SPACE = re.compile(r"\S")
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')  # how exports stop a spreadsheet from dropping leading zeros
_TOTAL = re.compile(r"((grand|sub) ?)?(total(s|es?|t)?|sum(a|me)?|gesamt(summe)?|totaal|(iš )?viso)\W*", re.I)
_UNIT = re.compile(r"[$€£¥₹%]|\(\D{1,12}\)|\[\D{1,12}\]")
_FIGURE = re.compile(r"\D{0,4}\d[\d\s.,'’]*\D{0,4}")


@dataclass(frozen=True)
class Table:
    """Every cell is text, so leading zeros and the spelling of numbers and dates are kept."""

    columns: list[str]
    rows: list[list[str]]
    lines: list[int]  # where each row ends in the file

    def column(self, index: int) -> list[Any]:
        """Its cells; as truth values if they are all true or false, since the text "false" tests as true."""
        cells = [row[index] for row in self.rows]
        if all(cell.lower() in ("true", "false", "") for cell in cells):
            return [cell and cell.lower() == "true" for cell in cells]
        return cells


def plain_name(name: str) -> str:
    """A column's name, without differences that people do not mean: case, spaces, hyphens, a final stop."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", name).strip().rstrip(".:* ")).casefold()


def _cell(text: str) -> str:
    text = text.strip()
    return kept[1] if text[:1] == "=" and (kept := _KEPT_AS_TEXT.fullmatch(text)) else text


def read_table(path: Path, expected: Iterable[str] = ()) -> Table:
    """A CSV file. Columns take the spelling of the `expected` name that they match, if any.

    Empty rows and columns, and title lines above the header, are left out.
    """
    if path.suffix.lower() in _WORKBOOKS:
        raise MeritError(f"{path}: is a workbook; save its sheet as CSV (UTF-8)")
    text = read_text(path, MAX_MB)
    spelling = {plain_name(name): name for name in expected}
    declared = re.match(r'"?sep=(.)"?\r?\n', text)  # Excel's own hint
    text = text[declared.end() :] if declared else text
    separator = (
        declared[1] if declared else max(_SEPARATORS, key=lambda s: _fit(text[: 1 << 16], s, spelling))
    )
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        rows = [(reader.line_num, list(map(_cell, row))) for row in reader]
    except csv.Error as error:
        raise MeritError(f"{path}: line {reader.line_num}: {error}; is a quote left open?") from None
    rows = [(line, row) for line, row in rows if any(row)]
    if not rows:
        raise MeritError(f"{path}: is empty")
    start = _header_row([row for _, row in rows[:_SNIFFED_ROWS]], spelling)
    header, body = rows[start][1], [(line, row) for line, row in rows[start + 1 :] if row != rows[start][1]]
    named = [index for index, name in enumerate(header) if name]
    columns = [spelling.get(plain_name(header[index]), header[index]) for index in named]
    if len(set(map(plain_name, columns))) < len(columns):
        twice = Counter(map(plain_name, columns)).most_common(1)[0][0]
        raise MeritError(f"{path}: line {rows[start][0]}: two columns are named '{twice}'")
    for line, row in body:
        if any(row[len(header) :]) or (len(row) <= named[-1] and len(row) == 1):
            raise MeritError(
                f"{path}: line {line} has {len(row)} cells and the header {len(header)}; "
                f"remove notes below the table, and put quotes around values that hold {separator!r}"
            )
    if len(body) > 1 and _is_total(body[-1][1]):
        raise MeritError(
            f"{path}: line {body[-1][0]} looks like a total; remove it, or move it up if it is not"
        )
    if len(body) > 1 and len(named) > 1 and all(map(_UNIT.fullmatch, filter(None, body[0][1]))):
        raise MeritError(f"{path}: line {body[0][0]} holds units, not values; remove it")
    cells = [[row[index] if index < len(row) else "" for index in named] for _, row in body]
    return Table(columns, cells, [line for line, _ in body])


def _is_total(row: list[str]) -> bool:
    first, *others = filter(None, row)
    return bool(_TOTAL.fullmatch(first) and others and all(map(_FIGURE.fullmatch, others)))


def _fit(text: str, separator: str, spelling: dict[str, str]) -> tuple[int, int]:
    """How well a separator suits: by the expected names that it uncovers, then by rows of one width."""
    try:
        rows = [
            row
            for row in csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
            if any(row)
        ]
    except csv.Error:
        return 0, 0
    rows = rows[:_SNIFFED_ROWS]
    known = max((_known(row, spelling) for row in rows), default=0)
    return known, max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _known(row: list[str], spelling: dict[str, str]) -> int:
    names = {plain_name(cell) for cell in row}
    return sum(name in spelling or _keys(name)[0] in spelling for name in names)


def _keys(column: str) -> list[str]:
    """`items.0.price` and `items[0].price` are paths; `Price (incl. VAT)` is one name."""
    return re.split(r"(?<=\w)\.(?=\w)", re.sub(r"\[(\d+)\]", r".\1", column))


def _header_row(rows: list[list[str]], spelling: dict[str, str]) -> int:
    """The first row with the most expected names; failing those, the first that is more than a title."""
    known = [_known(row, spelling) for row in rows]
    if max(known):
        return known.index(max(known))
    filled = [sum(map(bool, row)) for row in rows]
    return next(index for index, count in enumerate(filled) if 2 * count > max(filled))


def read_records(path: Path, expected: Iterable[str] = ()) -> list[dict[str, Any]]:
    """JSON (a record or a list), JSON Lines, or CSV with columns such as `buyer.name` or `items.0.price`."""
    suffix = path.suffix.lower()
    if suffix in (".csv", ".tsv", ".txt", *_WORKBOOKS):
        return _csv_records(path, list(expected))
    if suffix not in (".json", ".jsonl", ".ndjson"):
        raise MeritError(f"{path}: records are read from .json, .jsonl or .csv files")
    text = read_text(path, MAX_MB)
    decoder = json.JSONDecoder(parse_int=_whole, parse_float=_decimal, parse_constant=lambda _: None)
    records: list[Any] = []
    position = 0
    too_deep = MeritError(f"{path}: nested deeper than the limit of {MAX_DEPTH} levels")
    try:
        while start := _NOT_SPACE.search(text, position):
            value, position = decoder.raw_decode(text, start.start())
            records += value if isinstance(value, list) else [value]
    except json.JSONDecodeError as error:
        raise MeritError(f"{path}: line {error.lineno}, column {error.colno}: {error.msg}") from None
    except RecursionError:
        raise too_deep from None
    for number, record in enumerate(records, 1):
        if _deeper_than(record, MAX_DEPTH):
            raise too_deep
        if not isinstance(record, dict):
            raise MeritError(f"{path}: record {number} is not an object of fields")
    return records


def _whole(digits: str) -> int | str:
    """Identifiers too long for 64 bits keep every digit."""
    return int(digits) if len(digits) < 19 else digits


def _decimal(digits: str) -> float | str:
    number = float(digits)
    return number if abs(number) != float("inf") else digits


def _deeper_than(value: Any, levels: int) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else None
    return inner is not None and (levels == 0 or any(_deeper_than(item, levels - 1) for item in inner))


def _csv_records(path: Path, expected: list[str]) -> list[dict[str, Any]]:
    table = read_table(path, expected)
    spelling = {plain_name(name): name for name in expected}
    paths = [tuple(spelling.get(plain_name(key), key) for key in _keys(column)) for column in table.columns]
    if max(map(len, paths)) > MAX_DEPTH:
        raise MeritError(f"{path}: nested deeper than the limit of {MAX_DEPTH} levels")
    groups = {keys[:depth] for keys in paths for depth in range(1, len(keys))}
    for keys, count in Counter(paths).items():
        if keys in groups or count > 1:
            cause = "is given twice" if count > 1 else "is both a value and a group of values"
            raise MeritError(f"{path}: the column '{'.'.join(keys)}' {cause}")
    records = []
    for row in zip(*map(table.column, range(len(paths))), strict=True):
        record: dict[str, Any] = {}
        for keys, cell in zip(paths, row, strict=True):
            holder = record
            for key in keys[:-1]:
                holder = holder.setdefault(key, {})
            holder[keys[-1]] = cell
        records.append({key: _with_lists(value) for key, value in record.items()})
    return records


def _with_lists(value: Any) -> Any:
    """Numbered groups become lists, without the items that this row leaves empty."""
    if not isinstance(value, dict):
        return value
    inner = {key: _with_lists(item) for key, item in value.items()}
    if not all(key.isdecimal() for key in inner):
        return inner
    return [inner[key] for key in sorted(inner, key=int) if _filled(inner[key])]


def _filled(value: Any) -> bool:
    return any(map(_filled, value.values())) if isinstance(value, dict) else value != ""
