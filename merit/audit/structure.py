"""An annotation against itself: ids, texts, boxes, quads and the two ends of links."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from merit.audit.faults import Problem, quoted
from merit.geometry import around
from merit.model import Annotation, Entity, Word

_ROUNDING_PX = 1.3  # between a quad and the whole pixels of its box
_CHARACTER_SLACK_PX = 3


def words_of(annotation: Annotation) -> list[Word]:
    return [word for entity in annotation["form"] for word in entity["words"]]


def quads_of(things: list[Any]) -> NDArray[np.float64]:
    return np.array([thing["quad"] for thing in things], float).reshape(-1, 4, 2)


def structure_problems(annotation: Annotation, *, borrowed: bool) -> Iterator[Problem]:
    """`borrowed` labels are somebody else's, whose entities need not be exactly the sum of their words."""
    form, size_px = annotation["form"], annotation["page"]["size_px"]
    for things in (
        form,
        words_of(annotation),
        annotation["marks"],
        annotation.get("ignore", []),
        annotation.get("regions", []),
    ):
        yield from _outside(things, size_px)
    yield from _quad_problems(words_of(annotation), size_px)
    for number, entity in enumerate(form):
        if entity["id"] != number:
            yield "schema", f"entity {number} has the id {entity['id']}; ids run from 0"
            return
    for entity in form:
        yield from _link_problems(entity, form)
        if not borrowed:
            yield from _sum_problems(entity)
    for hidden in annotation["hidden"]:
        rest = hidden.get("entity")
        if rest is not None and (rest >= len(form) or form[rest]["label"] != hidden["label"]):
            yield "schema", f"the hidden word {quoted(hidden['text'])} is no part of entity {rest}"


def _outside(things: list[Any], size_px: list[int]) -> Iterator[Problem]:
    width, height = size_px
    for thing in things:
        left, top, right, bottom = box = thing["box"]
        if not (0 <= left < right <= width and 0 <= top < bottom <= height):
            name = quoted(thing.get("text") or thing.get("kind") or thing.get("reason") or thing.get("type"))
            yield "bounds", f"the box {box} of {name} is empty or leaves the {width}x{height} image"


def _quad_problems(words: list[Word], size_px: list[int]) -> Iterator[Problem]:
    quads = quads_of(words)
    boxes = np.array([word["box"] for word in words]).reshape(-1, 4)
    bounds = np.hstack([quads.min(1), quads.max(1)]).clip(0, size_px * 2)
    for index in np.flatnonzero(np.abs(bounds - boxes).max(1) > _ROUNDING_PX):
        yield (
            "bounds",
            f"the box {words[index]['box']} of {quoted(words[index]['text'])} does not fit its quad",
        )
    first, second = quads[:, 2] - quads[:, 0], quads[:, 3] - quads[:, 1]
    for index in np.flatnonzero(first[:, 0] * second[:, 1] < first[:, 1] * second[:, 0]):
        yield "bounds", f"the quad of {quoted(words[index]['text'])} does not run clockwise"
    for word, box in zip(words, boxes, strict=True):
        if word.get("characters"):
            points = quads_of(word["characters"]).reshape(-1, 2).clip(0, size_px)
            if max(*(box[:2] - points.min(0)), *(points.max(0) - box[2:])) > _CHARACTER_SLACK_PX:
                yield "bounds", f"a character of {quoted(word['text'])} lies outside the word's box"


def _sum_problems(entity: Entity) -> Iterator[Problem]:
    text = " ".join(word["text"] for word in entity["words"])
    if entity["text"] != text:
        yield "schema", f"entity {entity['id']} reads {quoted(entity['text'])} and its words {quoted(text)}"
    if entity["box"] != around(word["box"] for word in entity["words"]):
        yield "bounds", f"the box {entity['box']} of {quoted(entity['text'])} is not that of its words"


def _link_problems(entity: Entity, form: list[Entity]) -> Iterator[Problem]:
    for place, link in enumerate(entity["linking"]):
        if link[0] == link[1] or entity["id"] not in link or not all(0 <= end < len(form) for end in link):
            yield "links", f"the link {link} of entity {entity['id']} does not join it to another entity"
        elif any(link not in form[end]["linking"] for end in link):
            yield "links", f"the link {link} stands on one of its ends only"
        elif link in entity["linking"][:place]:
            yield "links", f"entity {entity['id']} has the link {link} twice"
