"""Tables in a PDF from elsewhere, where rules or shading close every cell."""

from collections.abc import Iterator
from statistics import median

import cv2
import numpy as np

from merit.digital.structure.parts import lattice, nearest
from merit.geometry import Rect, area_of, joined, padded, touching
from merit.model import Pixels

_EDGE = 20  # levels
_SHORTEST_RULE_MM, _SMALLEST_CELL_MM, _THICKEST_RULE_MM = 3.2, 1.8, 1.4


def find_grids(ground: Pixels, px_per_mm: float) -> Iterator[list[Rect]]:
    """The cells of each, with their sides on the middles of the rules."""
    grey = cv2.cvtColor(ground, cv2.COLOR_RGB2GRAY)
    steps = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    edges, length = (
        cv2.threshold(steps, _EDGE, 1, cv2.THRESH_BINARY)[1],
        round(_SHORTEST_RULE_MM * px_per_mm) | 1,
    )
    across, down = (
        cv2.morphologyEx(edges, cv2.MORPH_OPEN, np.ones(s, np.uint8)) for s in ((1, length), (length, 1))
    )
    rules, thickest = cv2.bitwise_or(across, down), _THICKEST_RULE_MM * px_per_mm
    rules = cv2.morphologyEx(rules, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    for outer in cv2.findContours(rules, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        cv2.rectangle(rules, cv2.boundingRect(outer), (1,))  # many tables are open at their sides
    holes = []
    contours, nesting = cv2.findContours(rules, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    for contour, links in zip(contours, nesting[0] if contours else (), strict=True):
        x, y, width, height = cv2.boundingRect(contour)
        roomy = links[3] >= 0 and min(width, height) > _SMALLEST_CELL_MM * px_per_mm
        if roomy and cv2.contourArea(contour) > 0.9 * (width - 1) * (height - 1):
            holes.append((x + 1, y + 1, x + width - 1, y + height - 1))
    # A frame around the page or the table is no cell.
    inner = np.reshape(holes, (-1, 4))
    holes = [h for h in holes if ((inner[:, :2] >= h[:2]) & (inner[:, 2:] <= h[2:])).all(1).sum() == 1]
    for group in touching(holes, thickest):
        if len(group) >= 4 and (cells := _snapped([holes[index] for index in group], thickest)):
            yield cells


def _snapped(holes: list[Rect], thickest: float) -> list[Rect] | None:
    """None unless they fill a rectangle of several rows and columns."""
    tops = lattice([side for hole in holes for side in hole[1::2]], thickest)
    half_rule = median(
        abs(tops[nearest(tops, hole[1])] - hole[1])
        for hole in holes
        if hole[1] > tops[0] + thickest or len(tops) < 3
    )
    grown = [padded(hole, half_rule) for hole in holes]
    xs, ys = (lattice([side for rect in grown for side in rect[axis::2]], thickest) for axis in (0, 1))
    cells = [
        (xs[nearest(xs, left)], ys[nearest(ys, top)], xs[nearest(xs, right)], ys[nearest(ys, bottom)])
        for left, top, right, bottom in grown
    ]
    filled = sum(map(area_of, cells)) / (area_of(joined(cells)) or 1)
    whole = min(len(xs), len(ys)) > 2 and 0.9 < filled < 1.001 and all(map(area_of, cells))
    return cells if whole else None
