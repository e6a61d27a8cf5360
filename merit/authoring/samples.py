"""Values to try a template with."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from merit import schema
from merit.authoring.outline import Use, field_uses
from merit.blueprint.planner import load_plan
from merit.content.forms import FormFields
from merit.content.kind import all_series, kind_names, load_kind
from merit.content.rules.series import own_series
from merit.content.spelling import spellings_of
from merit.content.tables import Saved, read_records
from merit.digital.docx.fill import Form
from merit.errors import MeritError
from merit.template import Template

_DRAWN = 200
_MADE_UP = {"text": "Sample text", "number": 12, "test": "yes", "list": ""}


@dataclass(frozen=True)
class Samples:
    template: Template  # with the labels that its kind adds
    records: list[dict[str, Any]]
    source: str | None  # None if they are made up


def find_samples(
    template: Template, form: Form | None, named: str | Path | None, encoding: str | None, sheet: str | None
) -> Samples:
    """From the file that is named, or records beside the template, or its `content`, or made up.

    `form` is None for a PDF or a scan.
    """
    docx = template.path
    beside = [
        docx.with_name(stem + suffix)
        for stem in (docx.stem, "records")
        for suffix in (".json", ".jsonl", ".csv", ".xlsx")
    ]
    path = Path(named) if named else next((path for path in beside if path.is_file()), None)
    if path and path.suffix.lower() in (".yaml", ".yml"):
        return _from_requirements(template, path)
    if path:
        saved = Saved(encoding, sheet, template.language)
        records = read_records(path, form.names(), saved) if form else FormFields(template).read(path, saved)
        template = template.with_pictures_beside(path)
        if not records:
            raise MeritError(f"{path}: holds no records")
        return Samples(template.model_copy(update={"spellings": spellings_of(records)}), records, str(path))
    if form is None:
        series = own_series(docx, _DRAWN, 0)
        records = [series.record(index).values for index in range(_DRAWN)]
        return Samples(series.template, records, "its settings" if template.content else None)
    if template.content:
        return _from_content(docx)
    return Samples(template, [_made_up(field_uses(form))], None)


def _from_content(docx: Path) -> Samples:
    """By the first kind that understands the template's `content`."""
    complaints = []
    for kind in map(load_kind, kind_names()):
        try:
            for series in all_series(
                kind.plan(schema.check(kind.alone(docx), kind.options, docx), 0) if kind.alone else ()
            ):
                return Samples(
                    series.template, [series.record(i).values for i in range(_DRAWN)], "its settings"
                )
        except MeritError as error:
            complaints.append(str(error))
    raise MeritError(min(complaints, key=lambda complaint: complaint.count("unknown key")))


def _from_requirements(template: Template, path: Path) -> Samples:
    plan = load_plan(path, limit=_DRAWN)
    for name, planned in plan.header.templates.items():
        if planned.path == template.path and plan.header.counts[name]:
            return Samples(planned, [d.values for d in plan.documents() if d.template == name], str(path))
    raise MeritError(f"{path}: asks for no documents of {template.path}")


def _made_up(uses: list[Use]) -> dict[str, Any]:
    """Two items for each list, and a short text or a number for each other field."""
    tree: dict[str, Any] = {}
    for use in sorted(uses, key=lambda use: list(_MADE_UP).index(use.role)):
        node = tree
        for key in [*use.field.split("."), *(["*"] if use.role == "list" else [])]:
            node = node.setdefault(key, {})
        if use.role == "number" or "" not in node:
            node[""] = _MADE_UP[use.role] or _MADE_UP["text"]

    def build(node: dict[str, Any]) -> Any:
        keys = [key for key in node if key]
        indexes = [min(int(key), 999) for key in keys if key.isdecimal() and list(node[key]) == [""]]
        if node.get("") == _MADE_UP["text"] and len(indexes) == len(keys):  # `policy[0]` is a character
            return node[""].ljust(max(indexes, default=0) + 1, "x")
        if keys and all(key == "*" or key.isdecimal() for key in keys):
            count = max(2 if key == "*" else min(int(key), 999) + 1 for key in keys)
            return [build(node.get("*", {}) | node.get(str(index), {})) for index in range(count)]
        return {key: build(node[key]) for key in keys} if keys else node.get("", _MADE_UP["text"])

    return {key: build(node) for key, node in tree.items()}
