"""What a document kind is, and how kinds are found."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from merit.schema import Section
from merit.template import Template


@dataclass(frozen=True)
class Record:
    """The content of one document. See `merit.model.Document` for the fields."""

    values: dict[str, Any]
    facts: dict[str, Any] = field(default_factory=dict)
    group: str | None = None


@dataclass(frozen=True)
class Series:
    """The documents of one template. `record(i)` depends on the seed, the template and `i` alone."""

    template: Template
    count: int
    record: Callable[[int], Record]
    twins_look_alike: bool = True  # records of one group get the same scenes, so only their content differs


@dataclass(frozen=True)
class Kind:
    """`options` is the kind's section of a requirements file; `plan(options, seed)` applies it."""

    options: type[Section]
    plan: Callable[[Any, int], Iterable[Series]]


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="merit.kinds")}


def kind_names() -> list[str]:
    """The entry points of the group `merit.kinds`, ours among them. Each name is a key in requirements."""
    return sorted(_entry_points())


def load_kind(name: str) -> Kind:
    kind: Kind = _entry_points()[name].load()
    return kind
