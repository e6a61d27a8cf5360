"""A flat page's words can be read, and nothing else on it can."""

import unicodedata
from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from merit.audit.faults import Problem, quoted
from merit.audit.layer import Layer
from merit.audit.structure import words_of
from merit.digital.unlabelled import running_text
from merit.geometry import area_of, overlapping, padded, shared, window_of
from merit.model import Annotation, Pixels, Word

_SMALLEST_EM_PX = 5.5
_INK = 8  # levels
_OVERPRINT = 0.6  # of the smaller word's box
_UNLABELLED_LETTERS = 12


def character_problems(words: list[Word]) -> Iterator[Problem]:
    for word in words:
        if not word["text"].isprintable() or "\ufffd" in word["text"]:
            kinds = {unicodedata.category(character) for character in word["text"]}
            if kinds & {"Co", "Cc"} or "\ufffd" in word["text"]:
                yield "ink", f"{quoted(word['text'])} has a character that says nothing of what is drawn"


def unreadable_problems(words: list[Word], owned: list[NDArray[np.intp]], layer: Layer) -> Iterator[Problem]:
    """`owned` gives, for each of these painted words, its characters in the layer."""
    inked = cv2.integral((layer.ink > _INK).view(np.uint8))
    height, width = layer.ink.shape
    x0, y0, x1, y1 = np.add(layer.boxes_px, (0, 0, 1, 1)).clip(0, (width, height) * 2).astype(int).T
    blank = inked[y1, x1] - inked[y0, x1] - inked[y1, x0] + inked[y0, x0] == 0
    for word, own in zip(words, owned, strict=True):
        spelt = "".join(layer.characters[index] for index in own) == word["text"] and word["text"].isascii()
        if spelt and any(layer.characters[index].isalnum() for index in own[blank[own]]):
            yield "ink", f"a letter of {quoted(word['text'])} at {word['box']} does not show"
        if (
            spelt
            and max(layer.sizes_px[index] for index in own)
            < _SMALLEST_EM_PX
            > word["box"][3] - word["box"][1] - 1
        ):
            yield "ink", f"{quoted(word['text'])} at {word['box']} is too small to read"
    upright = [
        w for w in words if w["quad"][0][1] == w["quad"][1][1] and sum(map(str.isalnum, w["text"])) > 1
    ]
    for pair in overlapping(np.array([word["box"] for word in upright], float).reshape(-1, 4)).tolist():
        first, second = (upright[index] for index in pair)
        low, high = sorted(word["box"][3] - word["box"][1] for word in (first, second))
        common = area_of(shared(first["box"], second["box"]))
        if high < 1.6 * low and common > _OVERPRINT * min(area_of(first["box"]), area_of(second["box"])):
            yield "ink", f"{quoted(first['text'])} and {quoted(second['text'])} are printed over each other"


def cut_problems(words: list[Word], others: list[Word], image: Pixels) -> Iterator[Problem]:
    """The words of an OCR layer, whose ink must not run on beside their boxes."""
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY) if words else image
    free = np.ones(grey.shape[:2], bool)
    for word in others if words else ():
        free[window_of(padded(word["box"], 1))] = False
    for word in words:
        left, top, right, bottom = word["box"]
        height = bottom - top
        if word["quad"][0][1] != word["quad"][1][1] or len(word["text"]) < 2:
            continue
        levels = grey[window_of(padded(word["box"], height // 3))]
        paper, strength = int(np.median(levels)), int(np.ptp(levels))
        for start, end in ((left - height // 5, left), (right, right + height // 5)):
            beside, above = (
                window_of((start, top, end, bottom)),
                window_of((start, top - height // 3, end, top)),
            )
            ink, rule = (np.abs(grey[area].astype(int) - paper) > 0.6 * strength for area in (beside, above))
            ink &= free[beside] & ~(rule.all(0) if rule.size else np.zeros(1, bool))
            if ink.any(1).sum() > 0.4 * height:
                yield "ink", f"the box {word['box']} of {quoted(word['text'])} cuts its ink"


def unlabelled_problems(annotation: Annotation, layer: Layer) -> Iterator[Problem]:
    """Lettering that is not text of the PDF, and is neither labelled nor marked as an area to ignore."""
    words = words_of(annotation)
    in_ground = [word for word in words if not layer.ink[window_of(word["box"])].any() or "outlined" in word]
    pictures = [
        region
        for region in annotation.get("regions", [])
        if region["type"] == "picture" and region["entities"]
    ]
    excused = [
        thing["quad"]
        for thing in (*in_ground, *pictures, *annotation["marks"], *annotation.get("ignore", []))
    ]
    found = running_text(layer.ground, excused)
    # Release 0.1 had no areas to ignore, so its logos pass.
    allowed = _UNLABELLED_LETTERS if "ignore" in annotation else sum(len(word["text"]) for word in words)
    if sum(letters for _, letters in found) > allowed:
        box, letters = max(found, key=lambda patch: patch[1])
        yield "ink", f"print at {list(map(round, box))}, some {letters} letters, has no label"
