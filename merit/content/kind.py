"""What a document kind is, and how kinds are found."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any

from merit.model import Document
from merit.schema import Section
from merit.template import Template


@dataclass(frozen=True)
class Record:
    """The content of one document. See `merit.model.Document` for the fields."""

    values: dict[str, Any]
    facts: dict[str, Any] = field(default_factory=dict)
    group: str | None = None
    source: dict[str, str] | None = None
    copy: int = 0
    repeat: bool = False


@dataclass(frozen=True)
class Series:
    """The documents of one template. `record(i)` depends on the seed, the template and `i` alone."""

    template: Template
    count: int
    record: Callable[[int], Record]
    twins_look_alike: bool = True  # records of one group get the same scenes, so only their content differs


@dataclass(frozen=True)
class Layouts:
    """Generated templates. Only those that are needed are drawn, in any process, and none stays in memory."""

    stem: str  # of their names
    layouts: int
    count: Callable[[int], int]  # documents, by the layout's number
    draw: Callable[[str, int], Template]  # from its name and number
    records: Callable[[Template], Callable[[int], Record]]  # also for a template that a run has stored

    def name(self, number: int) -> str:
        return f"{self.stem}_{number:04}"

    def series(self, number: int) -> Series:
        template = self.draw(self.name(number), number)
        return Series(template, self.count(number), self.records(template))


def all_series(planned: Iterable[Series | Layouts]) -> list[Series]:
    """What a kind has planned, with every layout drawn."""
    return [
        series
        for one in planned
        for series in ([one] if isinstance(one, Series) else map(one.series, range(one.layouts)))
    ]


Normal = tuple[float, float]  # mean, deviation
GroupName = tuple[str, str]  # by what documents are grouped, and which group: ("origin", "french")


@dataclass(frozen=True)
class Bias:
    """What was asked of one template's scores, which run from 0 to 10."""

    shares: dict[GroupName, float]  # of its documents
    scores: Callable[
        [Document], dict[GroupName, list[tuple[float, Normal]]]
    ]  # each with what it was drawn from
    note: str | None = None  # what cannot be told


@dataclass(frozen=True)
class Shown:
    """What can be read in one image of a document."""

    values: dict[str, Any]  # the whole document's
    texts: dict[str, str]  # of the fields that are whole in the image
    labels: set[str]  # of all that is whole in it
    printed_labels: Callable[[], set[str]]  # on any of the document's pages


@dataclass(frozen=True)
class Kind:
    """`options` is the kind's section of a requirements file; `plan(options, seed)` applies it."""

    options: type[Section]
    plan: Callable[[Any, int], Iterable[Series | Layouts]]
    build: Callable[[dict[str, Any]], bytes] | None = None  # a .docx from a `layout` of the kind's own shape
    bias: Callable[[Template], Bias] | None = None  # for the report
    sequence: Callable[[Shown], dict[str, Any]] | None = None  # the `seq` truth of the export `merit`
    alone: Callable[[Path], dict[str, Any]] | None = None  # the options that ask for just this template
    counts: Collection[
        str
    ] = ()  # the keys of its options that say how many, and so may change as a run grows


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="merit.kinds")}


def kind_names() -> list[str]:
    """The entry points of the group `merit.kinds`, ours among them. Each name is a key in requirements."""
    return sorted(_entry_points())


def load_kind(name: str) -> Kind:
    kind: Kind = _entry_points()[name].load()
    return kind


def kind_of(template: Template) -> Kind:
    """Users' own records and pages, and a kind that is no longer installed, supply nothing."""
    return load_kind(template.kind) if template.kind in _entry_points() else Kind(Section, lambda *_: ())
