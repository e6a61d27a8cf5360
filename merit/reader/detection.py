"""From the detector's maps to lines of text and checkboxes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from scipy import ndimage
from scipy.special import expit

from merit.reader.lines import Line
from merit.reader.tokens import CHECKBOX, Token
from merit.reader.views import Floats, Grey, evened, framed, moved, turning, view
from merit.reader.weights import Network

HEIGHT_PX = 10  # of a usual capital, as the detector sees it
STRIDE_PX = 2
CORE = 0.3  # the maps mark this many capital heights to either side of a line's middle
OVERHANG = 0.2  # and this many past its ends, so that a lone colon has a mark of some size
EVEN_PX = 31
# The maps. HEIGHT is the log of a capital's height or a checkbox's side, and the others are logits.
LINE, WORD, SIDEWAYS, BOX, TICKED, HEIGHT = MAPS = range(6)
_MULTIPLE_PX = 32
_LEAST_CELLS, _LEAST_SCORE = 3, 0.62
_TELLING_LENGTH = 2.2  # capital heights; a shorter line takes its direction from its neighbours


@dataclass(frozen=True)
class Found:
    lines: list[Line]
    sideways: list[Line]  # they run up or down the page
    checkboxes: list[Token]
    _words: Floats
    _matrix: Floats

    def in_word(self, points_px: Floats) -> Floats:
        """For each point of the image, the probability that it lies in a word."""
        cells = moved(points_px, self._matrix) / STRIDE_PX - 0.5
        return ndimage.map_coordinates(self._words, cells.T[::-1], order=1, mode="nearest")


def find(detector: Network, grey: Grey, radians: float, zoom: float) -> Found:
    """The lines of text that is turned clockwise by about `radians`, in the image's own pixels."""
    matrix, size = framed(grey, turning(radians, zoom), _MULTIPLE_PX)
    maps = detector.run(image=evened(view(grey, matrix, size), EVEN_PX)[None, None])[0][0]
    back = np.linalg.inv(matrix)
    lines, sideways = (
        [line.moved(back) for line in _lines_in(maps[name], maps[HEIGHT])] for name in (LINE, SIDEWAYS)
    )
    checkboxes = [box.moved(back) for box in _checkboxes_in(maps)]
    return Found(lines, sideways, checkboxes, expit(maps[WORD]), matrix)


def _blobs(logits: Floats, log_heights: Floats) -> Iterator[tuple[Floats, Floats, Floats]]:
    """The points of each patch that a map marks, with their chances and heights."""
    _, numbers, boxes, _ = cv2.connectedComponentsWithStats((logits > -0.2).astype(np.uint8), connectivity=4)
    for number, (left, top, width, height, area) in enumerate(boxes.tolist()):
        if number and area >= _LEAST_CELLS:
            rows, columns = np.nonzero(numbers[top : top + height, left : left + width] == number)
            cells = rows + top, columns + left
            if (chances := expit(logits[cells])).mean() >= _LEAST_SCORE:
                points = (np.column_stack(cells[::-1]) + 0.5) * STRIDE_PX
                yield points, chances, HEIGHT_PX * np.exp(log_heights[cells].clip(-1.2, 3))


def _checkboxes_in(maps: Floats) -> Iterator[Token]:
    for points, chances, sides in _blobs(maps[BOX], maps[HEIGHT]):
        columns, rows = (points // STRIDE_PX).astype(int).T
        ticked, side = float(expit(maps[TICKED, rows, columns]).mean()), float(sides.mean())
        ends = chances @ points / chances.sum() + np.array([(-side / 2, 0), (side / 2, 0)])
        yield Token(
            CHECKBOX, ends, side, float(chances.max()) * max(ticked, 1 - ticked), checked=ticked > 0.5
        )


def _lines_in(logits: Floats, log_heights: Floats) -> list[Line]:
    blobs = list(_blobs(logits, log_heights))
    return [_line(*blob, onward) for blob, onward in zip(blobs, _directions(blobs), strict=True)]


def _directions(blobs: list[tuple[Floats, Floats, Floats]]) -> Floats:
    middles, angles, lengths = np.zeros((len(blobs), 2)), np.zeros(len(blobs)), np.zeros(len(blobs))
    for number, (points, weights, heights) in enumerate(blobs):
        middles[number] = weights @ points / weights.sum()
        offsets = points - middles[number]
        (xx, xy), (_, yy) = (offsets.T * weights) @ offsets / weights.sum()
        angles[number] = np.arctan2(2 * xy, xx - yy) / 2
        lengths[number] = (12 * max(xx, yy)) ** 0.5 / heights.mean()
    telling = lengths >= _TELLING_LENGTH
    for short in np.flatnonzero(~telling):
        near = lengths[telling] / (((middles[telling] - middles[short]) ** 2).sum(1) + HEIGHT_PX**2) ** 1.5
        angles[short] = near @ angles[telling] / near.sum() if telling.any() else 0
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _line(points_px: Floats, weights: Floats, heights_px: Floats, onward: Floats) -> Line:
    down = onward[::-1] * (-1, 1)
    along, across = points_px @ onward, points_px @ down
    start, end = along.min() - STRIDE_PX / 2, along.max() + STRIDE_PX / 2
    count = max(1, round((end - start) / (1.5 * heights_px.mean())))
    bins = ((along - start) / (end - start) * count).astype(int)
    mass = np.bincount(bins, weights)
    along, across, heights = (
        np.bincount(bins, weights * values)[mass > 0] / mass[mass > 0]
        for values in (along, across, heights_px)
    )
    slopes = np.diff(across) / np.diff(along) if len(along) > 1 else [0]
    trim = min(OVERHANG * heights_px.mean(), 0.8 * (along[0] - start), 0.8 * (end - along[-1]))
    start, end = start + trim, end - trim
    before, after = across[0] + (start - along[0]) * slopes[0], across[-1] + (end - along[-1]) * slopes[-1]
    points: Any = np.outer(np.r_[start, along, end], onward) + np.outer(np.r_[before, across, after], down)
    return Line.through(points, (np.r_[heights[0], heights, heights[-1]] + heights_px.mean()) / 2)
