"""The `documents:` block of a requirements file, and the rules that it or a template's YAML holds."""

import datetime
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    SerializerFunctionWrapHandler,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    field_validator,
    model_serializer,
    model_validator,
)

from merit import resources
from merit.content.prose.options import Prose
from merit.errors import nearest
from merit.layouts.captions import Captions
from merit.layouts.paper import PaperName
from merit.model import Stock
from merit.schema import Choices, FileName, Section
from merit.template import NAME_ALONE, Name, shipped_or_own, template_file

MAX_LAYOUTS = 100_000
_PRINTED = ("format", "places", "locale")
_SINGLE = (*_PRINTED, "otherwise", "unique")
_RANGE = (*_SINGLE, "step", "distribution", "mean", "deviation", "mode")
_FROM_ROWS = ("columns", "where", "fields", "encoding", "sheet")
# Each kind of rule, and the keys that it takes besides those that all do.
KINDS = {
    "value": _SINGLE,
    "choice": _SINGLE,
    "integer": _RANGE,
    "number": _RANGE,
    "date": _SINGLE,
    "time": _SINGLE,
    "pattern": _SINGLE,
    "text": _SINGLE,
    "faker": (*_SINGLE, "args"),
    "compute": _SINGLE,
    "row": (*_FROM_ROWS, "weight", "order", "unique"),
    "table": (*_FROM_ROWS, "by"),
    "lines": (),
    "fields": (),
}
_COMMON = ("chance", "when", "count", "shared", "sort")

Term = Any  # a number, a date or an expression; checked when the rule is compiled


def _ends(value: Any) -> Any:
    if not isinstance(value, list) or len(value) != 2:
        raise ValueError("give the lowest and the highest, as in [1, 10]")
    return value


def _field_name(name: str) -> str:
    if not all(key.isidentifier() for key in name.split(".")):
        raise ValueError(f"'{name}' cannot name a field: use letters, digits and _, and no digit first")
    return name


Ends = Annotated[list[Term], BeforeValidator(_ends)]
Places = Annotated[int, Field(ge=0, le=8)]
FieldName = Annotated[str, AfterValidator(_field_name)]


class Column(Section):
    """How a column is named, read and printed."""

    header: str | None = None
    type: Literal["text", "number", "date"] | None = None  # by default text, or what its format implies
    decimal_mark: Literal[".", ","] | None = None
    day_first: bool | None = None
    format: str | None = None
    places: Places | None = None
    locale: str | None = None


class Rule(Section):
    value: Any = None
    choice: Any = None
    integer: Ends | None = None
    number: Ends | None = None
    date: Ends | None = None
    time: Ends | None = None
    pattern: str | None = None
    text: str | None = None
    faker: str | None = None
    compute: str | None = None
    row: Any = None  # a file, or the rows themselves
    table: Any = None
    lines: "Rules | None" = None
    fields: "Rules | None" = None

    chance: float = Field(1, ge=0, le=1)
    when: str | None = None
    otherwise: Any = None
    count: Term = None
    unique: bool | str = False  # for rows, a column
    shared: bool = False
    sort: str | list[str] | None = None

    format: str | Annotated[list[str], Field(min_length=1)] | None = None  # a template has one of a list
    places: Places | None = None
    locale: str | None = None

    step: float | None = Field(None, gt=0)
    distribution: Literal["uniform", "normal", "lognormal", "loguniform", "triangular", "exponential"] = (
        "uniform"
    )
    mean: Term = None
    deviation: Term = None
    mode: Term = None

    args: dict[str, str | bool | int | float] = {}
    columns: dict[FieldName, Column] = {}
    encoding: str | None = None
    sheet: Annotated[str, Field(coerce_numbers_to_str=True)] | None = None
    where: dict[str, str] = {}
    weight: str | None = None
    order: Literal["random", "file", "shuffled"] = "random"
    by: str | None = None

    @property
    def kind(self) -> str:
        return next(kind for kind in KINDS if getattr(self, kind) is not None)

    @field_validator("row", "table")
    @classmethod
    def _rows(cls, rows: Any, info: ValidationInfo) -> Any:
        if isinstance(rows, str):
            folder = info.context["folder"] if info.context else Path()
            return resources.reference(folder / resources.locate(rows).expanduser())
        if not (isinstance(rows, list) and rows and all(isinstance(row, dict) for row in rows)):
            raise ValueError(
                "give a CSV, .xlsx or Parquet file, or a list of rows such as {name: Ana, age: 30}"
            )
        return rows

    @field_validator("columns", mode="before")
    @classmethod
    def _short_columns(cls, columns: Any) -> Any:
        if isinstance(columns, list):
            return {str(name): {} for name in columns}
        if isinstance(columns, dict):
            return {name: {"header": c} if isinstance(c, str) else c for name, c in columns.items()}
        return columns

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if all(getattr(self, kind) is None for kind in KINDS):
            raise ValueError(f"a rule needs one of {', '.join(KINDS)}")
        for key in sorted(self.model_fields_set - {self.kind, *KINDS[self.kind], *_COMMON}):
            group = "; the fields of a group stand under `fields`" if key in KINDS else ""
            raise ValueError(f"'{key}' does not go with '{self.kind}'{group}")
        return self

    @model_serializer(mode="wrap")
    def _as_written(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {key: value for key, value in dump(self).items() if key in self.model_fields_set}


def _short_rule(rule: Any) -> Any:
    if not isinstance(rule, dict):
        return {"choice" if isinstance(rule, list) else "value": rule}
    if any(isinstance(inner, dict) and key not in Rule.model_fields for key, inner in rule.items()):
        known = "fields" if "fields" in rule else next((kind for kind in KINDS if kind in rule), None)
        if known is None or isinstance(rule[known], dict):
            first = next(key for key in rule if key not in Rule.model_fields)
            hint = nearest(str(first), Rule.model_fields)
            raise ValueError(f"unknown key '{first}'; the fields of a group stand under `fields`, or {hint}")
    return rule


Rules = dict[FieldName, Annotated[Rule, BeforeValidator(_short_rule)]]
Rule.model_rebuild()


def as_json(data: Any) -> Any:
    """Rules for a blueprint. JSON has no dates, and no keys but text, so those are tagged."""
    if isinstance(data, datetime.date):
        return {"!date": data.isoformat()[:10]}
    if isinstance(data, dict) and not all(isinstance(key, str) for key in data):
        return {"!pairs": as_json(list(map(list, data.items())))}
    if isinstance(data, dict):
        return {key: as_json(value) for key, value in data.items()}
    return list(map(as_json, data)) if isinstance(data, list) else data


def _untagged(data: Any) -> Any:
    match data:
        case {"!date": str(day)}:
            return datetime.date.fromisoformat(day)
        case {"!pairs": list(pairs)}:
            return dict(_untagged(pairs))
        case dict():
            return {key: _untagged(value) for key, value in data.items()}
    return list(map(_untagged, data)) if isinstance(data, list) else data


LAYOUT_KEYS = ("grammar", "captions", "paper", "prose")


class Content(Section):
    """The `content` of a template's YAML. Requirements can replace each part."""

    locale: str | Annotated[list[str], Field(min_length=1)] | None = None  # layouts take several in turn
    currency: str | None = None
    fields: Annotated[Rules, BeforeValidator(_untagged)] = {}
    grammar: FileName | None = None  # by default the general one
    captions: Captions = {}
    paper: Choices[PaperName] | None = None
    prose: Prose | None = None

    def locales(self, language: str) -> list[str]:
        return self.locale if isinstance(self.locale, list) else [self.locale or language]


def _without_docx(name: Any, handler: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
    """A template can also be a YAML file alone, whose layouts are generated."""
    if isinstance(name, str):
        path = (info.context or {}).get("folder", Path()) / resources.locate(name).expanduser()
        for place in (path, resources.TEMPLATES / name):
            if place.suffix == ".yaml" and place.is_file():
                return resources.reference(place)
            if template_file(place).is_file():
                break
            if (place / "template.yaml").is_file():
                return resources.reference(place / "template.yaml")
        if not path.exists() and not (resources.TEMPLATES / name).exists():
            known = [file.parent.name for file in resources.TEMPLATES.glob("*/template.yaml")]
            raise ValueError(
                f"no template at {path}, and none is shipped as '{name}'; {nearest(name, known)}"
            )
    return handler(name)


class Choice(Content):
    template: Annotated[str, shipped_or_own(), WrapValidator(_without_docx)] | None = None
    name: Name | None = None
    count: int | None = Field(None, ge=0)
    layouts: int | None = Field(None, ge=0, le=MAX_LAYOUTS)
    stock: Stock | None = None


class RuleOptions(Section):
    templates: list[Annotated[Choice, NAME_ALONE]] = Field(min_length=1)
    count: int = Field(10, ge=0)  # for each template or layout
    layouts: int = Field(10, ge=0, le=MAX_LAYOUTS)  # for each template without a Word file
