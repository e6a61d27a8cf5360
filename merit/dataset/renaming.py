"""A map: the user's own names for fields, labels and types of region."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from merit import schema
from merit.errors import MeritError, nearest
from merit.fields import leaves, pattern_of
from merit.model import OTHER, Document, Region, RegionType
from merit.schema import Section

UNKNOWN = "unknown"  # the type of a region whose source does not tell
_INNER_DIGITS = 6  # of each inner index, where lists in a list become one

Name = Annotated[str, Field(pattern=r"^[^\s.]([^.\r\n\t]*)(\.[^.\r\n\t]+)*$", max_length=200)]


@dataclass(frozen=True)
class Renamed:
    label: str
    field: str | None
    path: str | None = None  # in a parse, where the map decides it
    dropped: bool = False
    asked: bool = False  # the map names this very field, so it is wanted even if it has no label


_DROPPED = Renamed(OTHER, None, dropped=True)


class Map(Section):
    """None as a new name drops the thing."""

    fields: dict[Name, Name | None] = {}
    labels: dict[str, Name | None] = {}
    regions: dict[Literal[RegionType, "unknown"], Name | None] = {}
    others: Literal["keep", "drop"] = "keep"  # fields and labels that it does not name

    @model_validator(mode="after")
    def _possible(self) -> Self:
        sources: dict[str, str] = {}
        for old, new in ((old, new) for old, new in self.fields.items() if new):
            had, has = (name.split(".").count("*") for name in (old, new))
            if has > had or (had and not has) or new.count("*") > has or new.startswith("*"):
                raise ValueError(
                    f"fields.{old}: '{new}' needs a `*` after a list's name, and no more than '{old}' has"
                )
            source, target = (name.rpartition("*")[0] + "*" for name in (old, new))
            if has and sources.setdefault(target, source) != source:
                raise ValueError(
                    f"fields.{old}: the rows of '{target}' come from '{sources[target]}' already"
                )
        for old, new in ((old, new or "") for old, new in self.labels.items()):
            if old == OTHER or new.count("*") > old.count("*"):
                cause = "it is text without a label" if old == OTHER else f"'{new}' has more `*` than '{old}'"
                raise ValueError(f"labels.{old}: cannot be renamed: {cause}")
        return self

    def check(self, labels: Collection[str], documents: Iterable[Document]) -> None:
        """A name that the run does not have is taken for a typing mistake."""
        unmet, known = (
            {part for name in self.fields for part in name.replace("[]", ".*").split("+")},
            set[str](),
        )
        for document in documents if unmet else ():
            paths = [path for path, _ in leaves(document.values)]
            known.update(pattern_of(path)[0] for path in paths)
            unmet = {name for name in unmet if not any(_overlap(name, path) for path in paths)}
            if not unmet:
                break
        for name in sorted(unmet):
            hint = "it is a label: put it under `labels`" if name in labels else nearest(name, known)
            raise MeritError(f"the map names the field '{name}', which no document has; {hint}")
        for name, pattern in self._label_patterns.items():
            if not any(map(pattern.fullmatch, labels)):
                raise MeritError(
                    f"the map names the label '{name}', which the run lacks; {nearest(name, labels)}"
                )

    def rename(self, field: str | None, label: str) -> Renamed:
        field_rule = next((old for old in self._field_rules if field and _within(field, old)), None)
        labelled, new_label = self._new_label(label)
        if field and field_rule:
            if (new := self.fields[field_rule]) is None:
                return _DROPPED
            path, asked = _moved(field, field_rule, new), field.count(".") == field_rule.count(".")
            if not labelled and (asked or label != OTHER):
                new_label = ".".join(key for key in path.split(".") if not key.isdecimal())
            return Renamed(new_label or OTHER, path, path, asked=asked)
        if not labelled:
            return _DROPPED if self.others == "drop" else Renamed(label, field)
        if new_label is None:
            return _DROPPED
        if new_label == label:
            return Renamed(label, field)
        if row := re.match(r"(?:.*\.)?\d+\.", field or ""):
            return Renamed(new_label, field, row[0] + new_label.rpartition(".")[2])
        index = re.search(r"\.\d+$", field or "")  # of a list of plain values
        return Renamed(new_label, field, new_label + (index[0] if index else ""))

    def type_of(self, region: Region) -> str | None:
        name: Any = type_name(region)
        return self.regions.get(name, name)

    def region_types(self) -> list[str]:
        """In DocLayNet's order, which is the alphabet's."""
        types = [*sorted(get_args(RegionType)), *self.regions.keys() & {UNKNOWN}]
        return list(dict.fromkeys(filter(None, (self.regions.get(name, name) for name in types))))

    @cached_property
    def _field_rules(self) -> list[str]:
        """The narrowest first."""
        return sorted(self.fields, key=lambda name: (-name.count("."), name.count("*")))

    @cached_property
    def _label_patterns(self) -> dict[str, re.Pattern[str]]:
        """Whole names first, then patterns as they are written."""
        names = sorted(self.labels, key=lambda name: "*" in name)
        return {name: re.compile("(.*)".join(map(re.escape, name.split("*")))) for name in names}

    def _new_label(self, label: str) -> tuple[bool, str | None]:
        """Whether a rule names it, and what it becomes."""
        for name, pattern in self._label_patterns.items() if label != OTHER else ():
            if match := pattern.fullmatch(label):
                new = self.labels[name]
                for part in match.groups():
                    new = new and new.replace("*", part, 1)
                return True, new or None
        return False, label


NO_MAP = Map()
MapOrFile = Annotated[
    Map,
    BeforeValidator(lambda given: schema.load(Path(given), Map) if isinstance(given, str | Path) else given),
]


def type_name(region: Region) -> str:
    return region["type"] if region.get("type_known", True) else UNKNOWN


def _overlap(rule: str, field: str) -> bool:
    """Whether one is the other or lies inside it. An option's checkbox has a field below its value's."""
    pairs = zip(rule.split("."), field.split("."), strict=False)
    return all(wanted == key or (wanted == "*" and key.isdecimal()) for wanted, key in pairs)


def _within(field: str, rule: str) -> bool:
    return field.count(".") >= rule.count(".") and _overlap(rule, field)


def _moved(field: str, old: str, new: str) -> str:
    keys, wanted = field.split("."), old.split(".")
    indexes = [key for key, want in zip(keys, wanted, strict=False) if want == "*"]
    if 0 < (lists := new.count("*")) < len(indexes):
        inner = "".join(index.zfill(_INNER_DIGITS) for index in indexes[lists - 1 :])
        indexes[lists - 1 :] = [str(int(inner))]
    return ".".join(
        [*(indexes.pop(0) if key == "*" else key for key in new.split(".")), *keys[len(wanted) :]]
    )
