"""What a document kind is, and how kinds are found."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import entry_points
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


@dataclass(frozen=True)
class Kind:
    """`options` is the kind's section of a requirements file; `plan(options, seed)` applies it."""

    options: type[Section]
    plan: Callable[[Any, int], Iterable[Series]]


@cache
def kinds() -> dict[str, Kind]:
    """The entry points of the group `merit.kinds`, ours among them, by their key in requirements."""
    return {point.name: point.load() for point in sorted(entry_points(group="merit.kinds"))}
