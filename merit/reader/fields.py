"""From words to labelled, linked entities, and from those to the invoice's main fields."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any, TypedDict

import numpy as np
from scipy.special import softmax

from merit.geometry import boxes_around
from merit.reader.page_words import MOST_WORDS, features, levelled
from merit.reader.recognition import ReadWord
from merit.reader.views import Floats
from merit.reader.weights import Network

Entity = dict[str, Any]  # a `merit.model.Entity` without a field, and with a `confidence`

# Each field is the first of its labels that the page has.
FIELDS = {
    "buyer": ("buyer.name", "buyer.contact"),
    "seller": ("seller.name", "footer.name"),
    "number": ("details.number",),
    "date": ("details.date",),
    "amount": ("totals.total", "totals.due"),
    "tax": ("totals.tax",),
}
_KEY = "_key"


@dataclass(frozen=True)
class Labelled:
    label: str
    chance: float
    box: Floats  # on levelled rows, in usual word heights


def label(network: Network, lines: list[list[ReadWord]]) -> list[list[Labelled]]:
    words = [word for line in lines for word in line]
    if not words:
        return []
    boxes = levelled(np.array([word.quad_px for word in words]))
    chances, spelt = np.zeros((len(words), len(network.classes))), features([word.text for word in words])
    for part in np.array_split(boxes[:, 1].argsort(), -(-len(words) // MOST_WORDS)):
        chances[part] = softmax(network.run(features=spelt[part], boxes=boxes[part]), axis=1)
    found = (
        Labelled(network.classes[row.argmax()], row.max(), box)
        for row, box in zip(chances, boxes, strict=True)
    )
    return [[next(found) for _ in line] for line in lines]


def entities(
    lines: list[list[ReadWord]], labels: list[list[Labelled]], size_px: tuple[int, ...]
) -> list[Entity]:
    """In reading order. An entity is a run of words of one label in one line."""
    runs = [
        list(run)
        for line, own in zip(lines, labels, strict=True)
        for _, run in groupby(zip(line, own, strict=True), lambda pair: pair[1].label)
    ]
    boxes = np.array([[*run[0][1].box[:2], *run[-1][1].box[2:]] for run in runs]).reshape(-1, 4)
    order = _reading_order(boxes)
    form = [_entity(number, runs[run], size_px) for number, run in enumerate(order)]
    _link(form, boxes[order])
    return form


def _reading_order(boxes: Floats) -> list[int]:
    rows: list[list[int]] = []
    middles = boxes[:, 1::2].mean(1)
    for number in middles.argsort().tolist():
        if not rows or middles[number] - middles[rows[-1][0]] > 0.7:
            rows.append([])
        rows[-1].append(number)
    return [number for row in rows for number in sorted(row, key=lambda number: boxes[number, 0])]


def _entity(number: int, run: list[tuple[ReadWord, Labelled]], size_px: tuple[int, ...]) -> Entity:
    quads = np.array([word.quad_px for word, _ in run])
    words = [
        {
            "text": word.text,
            "box": box,
            "quad": word.quad_px.astype(float).round(1).tolist(),
            "confidence": round(word.confidence, 3),
        }
        for (word, _), box in zip(run, boxes_around(quads, size_px), strict=True)
    ]
    return {
        "id": number,
        "text": " ".join(word.text for word, _ in run),
        "box": boxes_around(quads.reshape(1, -1, 2), size_px)[0],
        "label": run[0][1].label,
        "confidence": round(float(np.mean([word.confidence * own.chance for word, own in run])), 3),
        "linking": [],
        "words": words,
    }


def _link(form: list[Entity], boxes: Floats) -> None:
    """Each value, to the nearest key of its label."""
    keys: dict[str, list[int]] = {}
    for entity in form:
        keys.setdefault(entity["label"], []).append(entity["id"])
    for value in form:
        if own := keys.get(value["label"] + _KEY):
            key = own[(np.abs(boxes[own, :2] - boxes[value["id"], :2]) @ (1, 3)).argmin()]
            for end in (form[key], value):
                end["linking"].append([key, value["id"]])


def best(form: list[Entity], *labels: str) -> Entity | None:
    """The surest entity of the first label that has one. Each word adds, so a whole name beats a part."""
    for wanted in labels:
        if found := [entity for entity in form if entity["label"] == wanted]:
            return max(found, key=lambda entity: entity["confidence"] * len(entity["words"]) ** 0.25)
    return None


class FieldValue(TypedDict):
    text: str
    entity: int
    confidence: float


def chosen(form: list[Entity]) -> dict[str, FieldValue | None]:
    found = {name: best(form, *labels) for name, labels in FIELDS.items()}
    return {
        name: FieldValue(text=one["text"], entity=one["id"], confidence=one["confidence"]) if one else None
        for name, one in found.items()
    }
