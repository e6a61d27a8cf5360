"""The running text of a page's regions and cells, with its checkboxes."""

import math
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

import cv2
import numpy as np

from merit.dataset.examples import Example
from merit.dataset.unwrapping import unwrapped
from merit.dataset.values import sources_of
from merit.model import Cell, Entity, Mark, Outline, Region, Word

MATH = "\x00"  # no word has it, so that an equation can be told from text that has dollar signs
_BOXES = {True: "☒", False: "☐"}
_REACH = 6  # from a checkbox to its words, in its own heights


class Passages:
    def __init__(self, example: Example, *, latex: bool = False) -> None:
        """With `latex`, an equation that shows whole is its LaTeX between two `MATH`."""
        short = {word.get("entity") for word in example.annotation["hidden"]}
        equations = (one for one in example.annotation["form"] if "latex" in one and one["id"] not in short)
        self._equations = {
            one["id"]: MATH + " ".join(one["latex"].split()) + MATH for one in equations if latex
        }
        self._form, self._values = example.annotation["form"], example.sample.document.values
        self._regions = example.annotation.get("regions", [])
        # Checkboxes, each with its distance: beside a word, or else at the end of a cell or after a region.
        self._before: dict[int, list[tuple[float, str]]] = defaultdict(list)
        self._after: dict[int, list[tuple[float, str]]] = defaultdict(list)
        self.unplaced: list[str] = []  # on a page without any region
        for mark in example.annotation["marks"]:
            if "checked" in mark:
                self._place(mark, example.words)

    def text(self, holders: Sequence[Region | Cell]) -> str:
        """Of one passage, which may have several parts, as one line."""
        entities = [self._form[number] for holder in holders for number in holder["entities"]]
        runs = [list(run) for _, run in groupby(entities, lambda one: one.get("wrap", [~one["id"]])[0])]
        text = ""
        for before, run in zip([None, *runs], runs, strict=False):
            lines = [self._equations.get(one["id"]) or " ".join(map(self._word, one["words"])) for one in run]
            own = unwrapped(lines, sources_of(run[0], self._values) if len(run) > 1 else ())
            text = _joined(text, before[-1], own, run[0]) if before else own
        return text.replace("\n", " ")

    def boxes_after(self, holder: Region | Cell) -> str:
        """Those that stand beside no word."""
        return " ".join(sign for _, sign in self._after.get(id(holder), ()))

    def _word(self, word: Word) -> str:
        before, after = self._before.get(id(word)), self._after.get(id(word))
        if not before and not after:
            return word["text"]
        signs = [[sign for _, sign in sorted(side or ())] for side in (before, after)]
        return " ".join([*reversed(signs[0]), word["text"], *signs[1]])

    def _place(self, mark: Mark, words: list[Word]) -> None:
        sign, quad = _BOXES[mark["checked"]], mark["quad"]
        cells = (cell for region in self._regions for cell in region.get("cells", ()))
        cell = next((cell for cell in cells if _depth(cell["quad"], quad) > 0), None)
        if cell:
            words = [word for number in cell["entities"] for word in self._form[number]["words"]]
        beside = [(gap, word) for word in words if (gap := _gap(quad, word["quad"])) is not None]
        if beside:
            gap, word = min(beside, key=lambda pair: abs(pair[0]))
            if gap == 0 and word["text"] in _BOXES.values():  # the box is a character, and labelled already
                return
            leftward = any(unicodedata.bidirectional(one) in ("R", "AL") for one in word["text"])
            (self._before if (gap >= 0) != leftward else self._after)[id(word)].append((abs(gap), sign))
        elif holder := cell or max(self._regions, key=lambda one: _depth(one["quad"], quad), default=None):
            self._after[id(holder)].append((0, sign))
        else:
            self.unplaced.append(sign)


def _joined(text: str, last: Entity, more: str, first: Entity) -> str:
    before, after = last["words"][-1]["quad"], first["words"][0]["quad"]
    gaps = [gap for gap in (_gap(before, after), _gap(after, before)) if gap is not None]
    is_equation = "latex" in last or "latex" in first  # its last word may stand above or below the line
    if first.get("attached") and (gaps or is_equation):  # a photo may hide what it was attached to
        return text + more
    return f"{text} {more}" if gaps or is_equation else unwrapped([text, more], ())


def _gap(quad: Outline, other: Outline) -> float | None:
    """How far `other` stands to the right of `quad`, or less than 0 to its left; None off its line."""
    (ax, ay), (bx, by), _, (dx, dy) = quad
    width = math.hypot(bx - ax, by - ay) or 1
    x, y = (bx - ax) / width, (by - ay) / width
    height = (dy - ay) * x - (dx - ax) * y
    along = [(px - ax) * x + (py - ay) * y for px, py in other]
    down = [(py - ay) * x - (px - ax) * y for px, py in other]
    gap = max(0, min(along) - width) + min(0, max(along))
    tallest = max(height, max(down) - min(down))
    return gap if min(down) < height and max(down) > 0 and abs(gap) < _REACH * tallest else None


def _depth(outline: Outline, quad: Outline) -> float:
    """How far inside the outline the middle of the quad lies; less than 0 outside."""
    x, y = np.mean(quad, 0).tolist()
    return cv2.pointPolygonTest(np.array(outline, np.float32), (x, y), measureDist=True)
