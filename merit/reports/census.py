"""Counts of what a run holds, or of what a blueprint will make."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from merit.blueprint.plan import Header
from merit.model import OTHER, Document, Scene
from merit.reports.gallery import MOST_CHOICES
from merit.reports.pages import PageFacts

_FEATURES = ("style", "shape", "surface", "print", "printer", "light", "desk", "shadow")
_CAMERA_ONLY = ("shape", "light", "desk", "shadow")
_BINS = 24
_FEW_CHOICES = 6
_MEASURES = {
    "words": "Words on a page",
    "min_text_height_px": "Smallest text in a photo, in pixels",
    "waviness": "Waviness of the sheet",
}


@dataclass
class Amount:
    documents: int = 0
    pages: int = 0
    photos: int = 0

    def add(self, pages: int, photos: int) -> None:
        self.documents, self.pages, self.photos = self.documents + 1, self.pages + pages, self.photos + photos


@dataclass(frozen=True)
class Bar:
    name: str
    count: int
    share: float
    asked: float | None = None


@dataclass(frozen=True)
class Histogram:
    title: str
    counts: list[int]
    low: float
    median: float
    high: float


def plain_facts(facts: Mapping[str, Any]) -> dict[str, str]:
    """The facts that can sort documents into groups."""
    words = {True: "yes", False: "no"}
    return {
        name: words[value] if isinstance(value, bool) else str(value)
        for name, value in facts.items()
        if isinstance(value, str | int) and value != ""
    }


def scene_traits(scene: Scene) -> dict[str, str]:
    """A scanner sets several choices itself, which would hide whether the others are drawn as asked."""
    traits = {feature: str(scene.get(feature)) for feature in _FEATURES if feature in scene}
    if scene.get("style") != "scanner":
        return traits | {"props": "some" if scene.get("props") else "none"}
    return {f: choice for f, choice in traits.items() if f not in _CAMERA_ONLY} | {"scanner": traits["light"]}


def bars(counts: Mapping[str, int], weights: Mapping[str, float] | None = None) -> list[Bar]:
    total, weights = sum(counts.values()), weights or {}
    names = sorted({*counts, *weights}, key=lambda name: (-counts.get(name, 0), name))
    return [
        Bar(
            name,
            counts.get(name, 0),
            counts.get(name, 0) / (total or 1),
            weights.get(name, 0) / sum(weights.values()) if weights else None,
        )
        for name in names
    ]


@dataclass
class Census:
    header: Header
    total: Amount = field(default_factory=Amount)
    templates: dict[str, Amount] = field(default_factory=lambda: defaultdict(Amount))
    splits: dict[str, Amount] = field(default_factory=lambda: defaultdict(Amount))
    labels: Counter[str] = field(default_factory=Counter)
    regions: Counter[str] = field(default_factory=Counter)
    hidden: Counter[str] = field(default_factory=Counter)
    _facts: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))  # pages
    _scenes: dict[bool, dict[str, Counter[str]]] = field(  # of photos taken, and of all planned
        default_factory=lambda: {taken: defaultdict(Counter) for taken in (True, False)}
    )
    _measures: dict[str, "array[float]"] = field(default_factory=lambda: defaultdict(lambda: array("f")))

    def add_document(self, document: Document, traits: dict[str, str], pages: int, photos: int) -> None:
        for amount in (self.total, self.templates[document.template]):
            amount.add(pages, photos)
        for name, value in traits.items():
            if len(self._facts[name]) <= MOST_CHOICES:
                self._facts[name][value] += pages

    def add_scene(self, traits: dict[str, str], *, taken: bool) -> None:
        for feature, choice in traits.items():
            self._scenes[False][feature][choice] += 1
            if taken:
                self._scenes[True][feature][choice] += 1

    def add_page(self, page: PageFacts, *, repeated: bool) -> None:
        """A `repeated` page is a further copy, of which only the photo is new."""
        self.hidden.update(page["hidden"])
        self.labels.update({} if repeated else page["labels"])
        self.regions.update({} if repeated else page["regions"])
        for name, value in (page["measured"] | {"words": None if repeated else page["words"]}).items():
            if value is not None:
                self._measures[name].append(value)

    @property
    def words(self) -> int:
        return int(sum(self._measures["words"]))

    @property
    def scenes_taken(self) -> bool:
        return bool(self._scenes[True])

    def ungrouped(self) -> set[str]:
        """Facts, such as a date, of which nearly each document has its own."""
        most = min(MOST_CHOICES, max(_FEW_CHOICES, 0.75 * self.total.documents))
        return {name for name, counts in self._facts.items() if len(counts) > most}

    def fact_tables(self) -> dict[str, list[Bar]]:
        left_out = self.ungrouped()
        return {name: bars(n) for name, n in self._facts.items() if len(n) > 1 and name not in left_out}

    def scene_tables(self) -> dict[str, list[Bar]]:
        """Beside the weights that were asked for, unless several stocks mix theirs."""
        counted, stocks = (
            self._scenes[self.scenes_taken],
            {one.stock for one in self.header.templates.values()},
        )
        look = self.header.photos.look(*stocks) if len(stocks) == 1 else None
        return {
            feature: bars(counted[feature], None if feature == "props" else getattr(look, feature, None))
            for feature in (*_FEATURES, "scanner", "props")
            if feature in counted
        }

    def label_table(self) -> list[Bar]:
        """With those that the templates can give and no page has."""
        unused = {label: 0 for template in self.header.templates.values() for label in template.label_names}
        return bars({label: n for label, n in (unused | dict(self.labels)).items() if label != OTHER})

    def histograms(self) -> list[Histogram]:
        found = []
        for name, title in _MEASURES.items():
            values = np.array(self._measures[name], float)
            if len(values) and values.min() < values.max():
                counts = np.histogram(values, _BINS)[0].tolist()
                found.append(Histogram(title, counts, values.min(), float(np.median(values)), values.max()))
        return found
