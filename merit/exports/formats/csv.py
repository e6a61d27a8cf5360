"""The blueprint as a table: a row for each document, a column for each field."""

import csv
import re
from collections.abc import Iterator
from typing import Any

from merit.blueprint.plan import Plan
from merit.dataset.options import DatasetOptions
from merit.dataset.renaming import Map
from merit.dataset.splits import Splits
from merit.errors import DocumentError
from merit.exports.destination import Destination
from merit.exports.privacy import without_paths, without_real_path
from merit.fields import label_for, leaves
from merit.model import OTHER, Document
from merit.template import Template

_OWN = ["id", "split", "template", "language", "group"]
_PARTS = ["values", "facts", "scenes"]
_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[+-]?\d[\d.,]*")


def write_plan(plan: Plan, options: DatasetOptions, splits: Splits, destination: Destination) -> None:
    names = {name for row in _rows(plan, options, splits) for name in row}
    columns = [*_OWN, *sorted(names.difference(_OWN), key=_order)]
    # Excel takes a file without a byte-order mark for a legacy encoding.
    with destination.path("blueprint.csv").open("w", encoding="utf-8-sig", newline="") as file:
        table = csv.writer(file)
        table.writerow(columns)
        for row in _rows(plan, options, splits):
            table.writerow([_cell(row.get(column)) for column in columns])
            destination.counts[row["split"]] += 1
    planned = sum(plan.header.counts.get(name, 0) for name in options.chosen_templates(plan.header))
    if withheld := planned - destination.counts.total():
        destination.skipped["documents that another split has"] = withheld


def _rows(plan: Plan, options: DatasetOptions, splits: Splits) -> Iterator[dict[str, Any]]:
    templates = options.chosen_templates(plan.header)
    for document in plan.documents():
        if document.template in templates and not splits.withholds(document):
            template = plan.header.templates[document.template]
            own = [document.id, splits.of(document), document.template, template.language, document.group]
            row: dict[str, Any] = dict(zip(_OWN, own, strict=True))
            for name, value in leaves(document.values):
                if column := _renamed(name, options.map, template, document) if options.map else name:
                    row[f"values.{column}"] = without_real_path(value)
            facts = document.facts | (
                {"source": document.source, "copy": document.copy} if document.source else {}
            )
            row |= leaves(without_paths({"facts": facts, "scenes": document.scenes}))
            yield {name: value for name, value in row.items() if value is not None}


def _renamed(field: str, map: Map, template: Template, document: Document) -> str | None:
    try:
        label = label_for(template, document.values, field)
    except DocumentError:  # its label needs a key that only printed records have
        label = OTHER
    renamed = map.rename(field, label)
    return renamed.path or renamed.field


def _order(column: str) -> tuple[int, list[tuple[int, str]]]:
    part, *keys = column.split(".")
    return _PARTS.index(part), [(int(key), "") if key.isdecimal() else (-1, key) for key in keys]


def _cell(value: Any) -> Any:
    """A spreadsheet would run text that starts like a formula. After an apostrophe it stays text."""
    risky = isinstance(value, str) and _FORMULA.match(value) and not _NUMBER.fullmatch(value)
    return f"'{value}" if risky else value
