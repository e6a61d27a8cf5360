"""Users' tables and records, as people really save them."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from merit.content import margins
from merit.content.margins import SEARCHED_ROWS, Lines, keys_of, known_names, plain_name
from merit.content.spelling import Broken
from merit.errors import MeritError
from merit.files import read_text

MAX_MB = 512
MAX_DEPTH = 64
WORKBOOKS = (".xlsx", ".xlsm")
_OTHER_WORKBOOKS = (".xls", ".xlsb", ".ods", ".numbers")
_SEPARATORS = ",;\t|"
_NOT_SPACE = re.compile(r"\S")
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')  # how exports stop a spreadsheet from dropping leading zeros


@dataclass(frozen=True)
class Saved:
    """What the user says of a file, since it is never guessed."""

    encoding: str | None = None  # of text; UTF-8 by default
    sheet: str | None = None  # of a workbook
    locale: str = "en"  # in which a workbook shows its numbers and dates


PLAIN = Saved()


@dataclass(frozen=True)
class Table:
    """Every cell is text, so leading zeros and the spelling of numbers and dates are kept."""

    path: Path
    columns: list[str]
    rows: list[list[str]]
    lines: list[int]  # where each row ends in the file

    def column(self, index: int) -> list[Any]:
        """Its cells; as truth values if they are all true or false, since the text "false" tests as true."""
        cells = [row[index] for row in self.rows]
        if broken := next((cell for cell in cells if isinstance(cell, Broken)), None):
            raise MeritError(f"{self.path}: {broken}")
        if all(cell.lower() in ("true", "false", "") for cell in cells):
            return [cell and cell.lower() == "true" for cell in cells]
        return cells


def _cell(text: str) -> str:
    text = text.strip()
    return kept[1] if text[:1] == "=" and (kept := _KEPT_AS_TEXT.fullmatch(text)) else text


def _text(path: Path, saved: Saved) -> str:
    if saved.sheet is not None:
        raise MeritError(f"{path}: is no .xlsx workbook, so it has no sheet '{saved.sheet}'")
    return read_text(path, MAX_MB, saved.encoding or "utf-8")


def _csv_lines(path: Path, spelling: dict[str, str], saved: Saved) -> tuple[Lines, str]:
    """The rows, and their separator."""
    text = _text(path, saved)
    declared = re.match(r'"?sep=(.)"?\r?\n', text)  # Excel's own hint
    text = text[declared.end() :] if declared else text
    separator = (
        declared[1] if declared else max(_SEPARATORS, key=lambda s: _fit(text[: 1 << 16], s, spelling))
    )
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        rows = [(reader.line_num + bool(declared), list(map(_cell, row))) for row in reader]
    except csv.Error as error:
        raise MeritError(f"{path}: line {reader.line_num}: {error}; is a quote left open?") from None
    return [(line, row) for line, row in rows if any(row)], separator


def _sheet_lines(path: Path, spelling: dict[str, str], saved: Saved) -> Lines:
    from merit.content.formatting import parse_locale
    from merit.content.workbooks import read_sheet

    def fits(lines: Lines) -> bool:
        return any(known_names(row, spelling) for _, row in lines[:SEARCHED_ROWS] if sum(map(bool, row)) > 1)

    try:
        locale = parse_locale(saved.locale)
    except ValueError as error:
        raise MeritError(f"{path}: {error}") from None
    return read_sheet(path, saved.sheet, locale, fits)


def read_table(path: Path, expected: Iterable[str] = (), saved: Saved = PLAIN) -> Table:
    """A CSV or .xlsx file. Columns take the spelling of the `expected` name that they match, if any.

    Empty rows and columns, and title lines above the header, are left out.
    """
    if path.suffix.lower() in _OTHER_WORKBOOKS:
        raise MeritError(f"{path}: this kind of workbook is not read; save it as .xlsx or CSV")
    spelling = {plain_name(name): name for name in expected}
    if path.suffix.lower() in WORKBOOKS:
        rows, separator = _sheet_lines(path, spelling, saved), ""
    else:
        rows, separator = _csv_lines(path, spelling, saved)
    if not rows:
        raise MeritError(f"{path}: is empty")
    try:
        start = margins.find_header(rows, spelling)
    except ValueError as error:
        raise MeritError(f"{path}: {error}") from None
    header, body = rows[start][1], [(line, row) for line, row in rows[start + 1 :] if row != rows[start][1]]
    named = [index for index, name in enumerate(header) if name]
    columns = [spelling.get(plain_name(header[index]), str(header[index])) for index in named]
    if len(set(map(plain_name, columns))) < len(columns):
        twice = Counter(map(plain_name, columns)).most_common(1)[0][0]
        raise MeritError(f"{path}: line {rows[start][0]}: two columns are named '{twice}'")
    for line, row in body if separator else ():
        if any(row[len(header) :]) or (len(row) <= named[-1] and len(row) == 1):
            raise MeritError(
                f"{path}: line {line} has {len(row)} cells and the header {len(header)}; "
                f"remove notes below the table, and put quotes around values that hold {separator!r}"
            )
    body = [(line, row) for line, row in body if any(row[index] for index in named if index < len(row))]
    if len(body) > 1 and len(named) > 2 and margins.is_note(body):
        raise MeritError(f"{path}: line {body[-1][0]} looks like a note below the table; remove it")
    if len(body) > 1 and margins.is_total(body[-1][1], [row for _, row in body[:-1]]):
        raise MeritError(
            f"{path}: line {body[-1][0]} looks like a total; remove it, or move it up if it is not"
        )
    if len(body) > 1 and len(named) > 1 and margins.holds_units(body[0][1]):
        raise MeritError(f"{path}: line {body[0][0]} holds units, not values; remove it")
    cells = [[row[index] if index < len(row) else "" for index in named] for _, row in body]
    return Table(path, columns, cells, [line for line, _ in body])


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
    rows = rows[:SEARCHED_ROWS]
    known = max((known_names(row, spelling) for row in rows), default=0)
    return known, max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def read_records(path: Path, expected: Iterable[str] = (), saved: Saved = PLAIN) -> list[dict[str, Any]]:
    """JSON (a record or a list), JSON Lines, or a table with columns like `buyer.name` or `items.0.price`."""
    suffix = path.suffix.lower()
    if suffix in (".csv", ".tsv", ".txt", *WORKBOOKS, *_OTHER_WORKBOOKS):
        return _table_records(path, list(expected), saved)
    if suffix not in (".json", ".jsonl", ".ndjson"):
        raise MeritError(f"{path}: records are read from .json, .jsonl, .csv or .xlsx files")
    text = _text(path, saved)
    decoder = json.JSONDecoder(parse_int=_whole, parse_float=_decimal, parse_constant=lambda _: None)
    records: list[Any] = []
    position = 0
    too_deep = MeritError(f"{path}: nested deeper than the limit of {MAX_DEPTH} levels")
    try:
        while start := _NOT_SPACE.search(text, position):
            value, position = decoder.raw_decode(text, start.start())
            records += value if isinstance(value, list) else [value]
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        found = text[max(0, error.pos - 12) : error.pos + 12]
        raise MeritError(f"{path}: {where}: not JSON at {found!r}: {error.msg}") from None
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


def _table_records(path: Path, expected: list[str], saved: Saved) -> list[dict[str, Any]]:
    table = read_table(path, expected, saved)
    spelling = {plain_name(name): name for name in expected}
    paths = [tuple(spelling.get(plain_name(key), key) for key in keys_of(column)) for column in table.columns]
    if max(map(len, paths)) > MAX_DEPTH:
        raise MeritError(f"{path}: nested deeper than the limit of {MAX_DEPTH} levels")
    groups = {keys[:depth] for keys in paths for depth in range(1, len(keys))}
    for keys, count in Counter(paths).items():
        if keys in groups or count > 1:
            cause = "is given twice" if count > 1 else "is both a value and a group of values"
            raise MeritError(f"{path}: the column '{'.'.join(keys)}' {cause}")
    # A workbook's errors count only in the columns that are asked for.
    broken = {at for row in table.rows for at, cell in enumerate(row) if isinstance(cell, Broken)}
    kept = [
        at for at, keys in enumerate(paths) if at not in broken or keys[-1] in expected or keys[0] in expected
    ]
    paths, records = [paths[at] for at in kept], []
    for row in zip(*map(table.column, kept), strict=True):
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
