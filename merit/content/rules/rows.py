"""Gazetteers and tables: the rows of a CSV, .xlsx or Parquet file, or of the rule itself."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import accumulate
from pathlib import Path
from random import Random
from typing import Any

from merit import resources
from merit.content.formatting import parse_locale
from merit.content.margins import plain_name
from merit.content.rules import cells
from merit.content.rules.options import Column, Rule
from merit.content.rules.printing import Printer, Style, format_type
from merit.content.rules.values import Draw, Place, described, exact
from merit.content.spelling import CellError, Formatted
from merit.content.tables import MAX_MB, Saved, read_table
from merit.errors import nearest

Row = dict[str, Any]


@dataclass(frozen=True)
class Rows:
    source: str
    columns: dict[str, list[Any]]  # by the name of the field that each fills
    lines: list[int]  # where each row stands in its file

    def __getitem__(self, number: int) -> Row:
        return {name: column[number] for name, column in self.columns.items()}

    def name_of(self, header: str) -> str:
        """The field that a column fills."""
        name = header if header in self.columns else _field_name(header)
        if name not in self.columns:
            raise ValueError(f"{self.source} has no column '{header}'; {nearest(name, self.columns)}")
        return name


def _field_name(header: str) -> str:
    name = re.sub(r"[\W_]+", "_", plain_name(header)).strip("_")
    return f"_{name}" if header.startswith("_") else name if name.isidentifier() else f"column_{name}"


def column_printer(column: Column, style: Style) -> Printer:
    return Printer(Style(column.locale or style.locale, style.currency), column.format, column.places)


def load_rows(rule: Rule, style: Style) -> Rows:
    key = repr((rule.row or rule.table, rule.columns, [*rule.where], rule.weight, rule.by, style.locale))
    if key not in style.tables:
        style.tables[key] = _load(rule, style)
    rows: Rows = style.tables[key]
    return rows


def _load(rule: Rule, style: Style) -> Rows:
    headers = {name: column.header or name for name, column in rule.columns.items()}
    expected = [*headers.values(), *rule.where, *filter(None, (rule.weight, rule.by))]
    raw = _read(rule.row or rule.table, expected, Saved(rule.encoding, rule.sheet, style.locale))
    if not raw.lines:
        raise ValueError(f"{raw.source} has no rows")
    columns = dict(raw.columns)
    for name, column in rule.columns.items():
        values = _typed(raw, raw.name_of(headers[name]), column, style)
        columns[name] = list(map(column_printer(column, style).settle, values))
    return Rows(raw.source, {name: cells.with_truths(one) for name, one in columns.items()}, raw.lines)


def _read(source: str | list[Row], expected: list[str], saved: Saved) -> Rows:
    if isinstance(source, list):
        keys = dict.fromkeys(key for row in source for key in row)
        listed = {str(key): [exact(row.get(key)) for row in source] for key in keys}
        return Rows("the list of rows", listed, list(range(1, len(source) + 1)))
    path = resources.locate(source)
    if path.suffix.lower() == ".parquet":
        columns = _parquet(path)
        lines = list(range(1, len(next(iter(columns.values()), [])) + 1))
    else:
        table = read_table(path, expected, saved)
        columns = {
            name: [None if cell == "" else cell for cell in table.column(at)]
            for at, name in enumerate(table.columns)
        }
        lines = table.lines
    named = {_field_name(header): values for header, values in columns.items()}
    if len(named) < len(columns):
        names = list(map(_field_name, columns))
        raise ValueError(f"{path}: two columns are named '{max(names, key=names.count)}'")
    return Rows(str(path), named, lines)


def _parquet(path: Path) -> dict[str, list[Any]]:
    import pyarrow
    from pyarrow import parquet

    try:
        file = parquet.ParquetFile(path)
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        # Repeated values take no room in the file, but a pointer each in memory.
        pointers = 8 * file.metadata.num_rows * file.metadata.num_columns
        if max(pointers, sum(group.total_byte_size for group in groups)) > MAX_MB << 20:
            raise ValueError(f"{path}: unpacks to more than the limit of {MAX_MB} MB")
        table = file.read()
    except (OSError, pyarrow.ArrowException) as error:
        raise ValueError(f"{path}: cannot be read as Parquet: {error}") from None
    columns = {}
    for name, column in zip(table.column_names, table.columns, strict=True):
        if pyarrow.types.is_float32(column.type):  # by its shortest spelling: 9.99, not 9.98999977
            column = column.cast("string").cast("double")
        if not pyarrow.types.is_nested(column.type) and "binary" not in str(column.type):
            columns[name] = list(map(exact, column.to_pylist()))
    return columns


def _typed(rows: Rows, name: str, column: Column, style: Style) -> list[Any]:
    values = rows.columns[name]
    kind = column.type or ("number" if column.places is not None else format_type(column.format))
    if kind == "text":
        return [str(value) if column.type and value is not None else value for value in values]
    stored = (int, float) if kind == "number" else date  # a workbook's cell knows what it holds
    values = [
        exact(v.value) if isinstance(v, Formatted) and isinstance(v.value, stored) else v for v in values
    ]
    texts = (value for value in values if isinstance(value, str))
    try:
        if kind == "number":
            read = cells.read_numbers(texts, column.decimal_mark)
        else:
            read = cells.read_dates(texts, column.day_first, parse_locale(style.locale))
    except CellError as error:
        line = rows.lines[values.index(error.cell)]
        raise ValueError(f"{rows.source}: line {line}, column '{name}': {error}") from None
    return [read.get(value, value) for value in values]


def _key(value: Any) -> str:
    """A cell matches a value whatever its letter case and spacing, and 7 matches "7"."""
    return f"{value.normalize():f}" if isinstance(value, Decimal) else " ".join(str(value).casefold().split())


def _matching(rows: Rows, where: dict[str, Draw], prepare: Callable[[list[int]], Any]) -> Draw:
    """Gives what `prepare` made, once, of the rows whose columns have the wanted values."""
    columns = [rows.columns[rows.name_of(header)] for header in where]
    numbers = defaultdict(list)
    for number in range(len(rows.lines)):
        numbers[tuple(_key(column[number]) for column in columns)].append(number)
    prepared = {key: prepare(found) for key, found in numbers.items()}

    def matching(place: Place) -> Any:
        wanted = [value(place) for value in where.values()]
        if (found := prepared.get(tuple(map(_key, wanted)))) is None:
            asked = " and ".join(f"{name} is {described(v)}" for name, v in zip(where, wanted, strict=True))
            raise ValueError(f"{rows.source} has no row whose {asked}")
        return found

    return matching


def row_draw(rule: Rule, rows: Rows, where: dict[str, Draw], rng: Random) -> Draw:
    if rule.order != "random":
        if where or rule.weight or rule.count is not None:
            raise ValueError(f"order: {rule.order} takes one row a document, so no where, weight or count")
        order = list(range(len(rows.lines)))
        if rule.order == "shuffled":
            rng.shuffle(order)
        return lambda place: rows[order[place.work.index % len(order)]]
    weights = _weights(rows, rule.weight) if rule.weight else [1.0] * len(rows.lines)

    def weighed(numbers: list[int]) -> tuple[list[int], list[float]] | None:
        running = list(accumulate(weights[number] for number in numbers))
        return (numbers, running) if running[-1] else None

    matching = _matching(rows, where, weighed)

    def draw(place: Place) -> Row:
        numbers, running = matching(place)
        return rows[place.work.rng.choices(numbers, cum_weights=running)[0]]

    return draw


def _weights(rows: Rows, header: str) -> list[float]:
    name = rows.name_of(header)
    weights = _typed(rows, name, Column(type="number"), Style("en", None))
    for line, weight in zip(rows.lines, weights, strict=True):
        if not isinstance(weight, Decimal) or weight < 0:
            raise ValueError(f"{rows.source}: line {line}, column '{name}': {described(weight)} is no weight")
    if not any(weights):
        raise ValueError(f"{rows.source}: column '{name}': every weight is 0")
    return list(map(float, weights))


def table_draw(rule: Rule, rows: Rows, where: dict[str, Draw], count: Draw | None) -> Draw:
    """Distinct rows, in the file's order."""
    keys = rows.columns[rows.name_of(rule.by)] if rule.by else [None] * len(rows.lines)

    def grouped(numbers: list[int]) -> list[list[int]]:
        groups = defaultdict(list)
        for number in numbers:
            groups[_key(keys[number])].append(number)
        return list(groups.values())

    matching = _matching(rows, where, grouped)

    def draw(place: Place) -> list[Row]:
        numbers = place.work.rng.choice(matching(place))
        if count:
            numbers = sorted(place.work.rng.sample(numbers, min(count(place), len(numbers))))
        place.work.spend(len(numbers) * len(rows.columns))
        return [rows[number] for number in numbers]

    return draw
