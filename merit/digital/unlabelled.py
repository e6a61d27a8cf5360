"""Print that is not text in the PDF: lettering in pictures and scans, and text turned into outlines."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

import cv2
import numpy as np

from merit.digital.pdf.device import Paint
from merit.digital.pdf.raster import Layers, Mask, draw_shapes
from merit.digital.pdf.words import InkWord
from merit.geometry import Rect, area_of, corners_of, holds, joined, padded, shared, touching, window_of
from merit.model import Outline, Pixels

_SMALLEST_LETTER_PX = 5
_SMALLEST_PICTURE_MM = 2.5
_LARGE, _SCAN = 0.4, 0.85  # of the page: a picture that may hold most of its print, and one that is the page
_LOGO = 0.05  # of the page
_CONTRAST = 30  # levels
_RUNNING = 8  # letters in a patch that is more than a logo or a number on an axis
_PLAIN_GROUND = 20  # standard deviation, in levels: a photograph's texture is no running text
_LABELS_OF_A_DRAWING = 300  # letters


@dataclass
class Unlabelled:
    areas: list[tuple[str, Outline]] = field(default_factory=list)  # each with its reason
    dominant: bool = False  # it is running text, and more than the page's words
    inset: bool = False  # and it is in a picture on the page, not a scan of the page


def find_unlabelled(
    words: list[InkWord], paints: list[Paint], figures: list[Rect], layers: Layers, px_per_mm: float
) -> Unlabelled:
    width, height = layers.size_px
    page, found, scanned = (0, 0, width, height), Unlabelled(), 0
    in_ground = [word.quad for word in words if word.read or word.outlined]
    pictures = [rect for paint in paints if paint.kind == "image" and (rect := shared(paint.rect, page))]
    for group in touching(pictures, 1):
        rect = joined(pictures[index] for index in group)
        large = area_of(rect) > _LARGE * width * height or not words
        if min(rect[2] - rect[0], rect[3] - rect[1]) < _SMALLEST_PICTURE_MM * px_per_mm:
            continue
        bare = not any(holds(rect, word.bounds) for word in words)
        if bare:  # round or fancy lettering would escape a search
            found.areas.append(("picture", corners_of(rect)))
        if bare and not large:
            continue
        grey = cv2.cvtColor(layers.ground[window_of(rect)], cv2.COLOR_RGB2GRAY)
        ink = _ink(grey)
        for outline, letters in _lettering(ink.copy(), rect, in_ground):
            found.areas += [] if bare else [("lettering", outline)]
            scanned += letters if large and letters >= _RUNNING and _is_plain(grey, ink, outline, rect) else 0
    outlined, drawn = 0, any(paint.kind == "shape" and not paint.path for paint in paints)
    for _, run in groupby((paint for paint in paints if paint.path), lambda paint: paint.colour):
        shapes = list(run)
        rect = shared(padded(joined(shape.rect for shape in shapes), 2), page) or (0, 0, 1, 1)
        box = [int(rect[0]), int(rect[1]), int(rect[2]) + 1, int(rect[3]) + 1]
        for outline, letters in _lettering((draw_shapes(shapes, box) > 127).view(np.uint8), box, in_ground):
            found.areas.append(("lettering", outline))
            outlined += letters if letters >= _RUNNING else 0
    for rect in figures:  # drawn crests and logos
        areas = (joined(corner * 2 for corner in quad) for _, quad in found.areas)
        known = any(area_of(shared(rect, area)) > 0.9 * area_of(rect) for area in areas)
        if (
            area_of(rect) < _LOGO * width * height
            and not known
            and not any(holds(rect, w.bounds) for w in words)
        ):
            found.areas.append(("picture", corners_of(rect)))
    running = scanned + (0 if drawn and outlined < _LABELS_OF_A_DRAWING else outlined)
    found.dominant = running > max(_RUNNING, sum(len(word.text) for word in words))
    found.inset = scanned > outlined and area_of(joined(pictures)) < _SCAN * width * height
    return found


def running_text(image: Pixels, labelled: list[Outline]) -> list[tuple[Rect, int]]:
    """Where an image has lines of print outside `labelled`, and about how many letters."""
    grey, place = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), (0, 0, 0, 0)
    ink = _ink(grey)
    return [
        (joined(corner * 2 for corner in outline), letters)
        for outline, letters in _lettering(ink.copy(), place, labelled)
        if letters >= _RUNNING and _is_plain(grey, ink, outline, place)
    ]


def _ink(grey: Any) -> Mask:
    small = cv2.resize(
        grey, (grey.shape[1] // 8 + 1, grey.shape[0] // 8 + 1), interpolation=cv2.INTER_NEAREST
    )
    paper = cv2.resize(cv2.medianBlur(small, 15), grey.shape[::-1])
    return np.asarray(cv2.threshold(cv2.absdiff(grey, paper), _CONTRAST, 1, cv2.THRESH_BINARY)[1], np.uint8)


def _is_plain(grey: Any, ink: Mask, outline: Outline, place: Rect) -> bool:
    points = np.subtract(outline, place[:2])
    window = window_of((*points.min(0), *points.max(0)))
    between = 1 - cv2.dilate(ink[window], np.ones((3, 3), np.uint8))
    paper, spread = cv2.meanStdDev(grey[window], mask=between)
    strength = abs(cv2.mean(grey[window], ink[window])[0] - paper[0, 0])
    return bool(between.mean() > 0.3 and spread[0, 0] < min(_PLAIN_GROUND, strength / 8))


def _lettering(ink: Mask, place: Any, labelled: list[Outline]) -> Iterator[tuple[Outline, int]]:
    """Patches of shapes that are alike in size and unlike in form, in any direction; and their letters."""
    origin = np.array(place[:2], int)
    for quad in labelled:
        corners = np.round(np.subtract(quad, origin)).astype(np.int32)
        cv2.fillConvexPoly(ink, corners, (0,))
        cv2.polylines(ink, [corners], True, (0,), 5)
    edges, nesting = cv2.findContours(ink, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    shapes, rects = [], []
    for edge, (_, _, hole, parent) in zip(edges, nesting[0].tolist() if edges else (), strict=True):
        if parent >= 0 or len(edge) < 4:
            continue
        thickness, length = sorted(side + 1 for side in cv2.minAreaRect(edge)[1])
        if length < _SMALLEST_LETTER_PX or length > 12 * thickness:
            continue
        area = cv2.contourArea(edge)
        inner = cv2.contourArea(edges[hole]) if hole >= 0 else 0
        if inner > 0.8 * area:
            continue  # a frame
        bent = area - inner < 0.75 * cv2.contourArea(cv2.convexHull(edge))
        size = min(length, 2 * thickness + _SMALLEST_LETTER_PX)
        x, y, width, height = cv2.boundingRect(edge)
        shapes.append(
            (edge, size, bent, round(length / size), (round(4 * np.log(length)), round(4 * np.log(area + 1))))
        )
        rects.append(padded((x, y, x + width, y + height), 0.35 * size))
    for group in touching(rects, 0):
        usual = float(np.median([shapes[index][1] for index in group]))
        alike = [shapes[index] for index in group if usual / 3 < shapes[index][1] < 3 * usual]
        letters, forms = sum(shape[3] for shape in alike), len({shape[4] for shape in alike})
        if (
            letters >= 3
            and 2 * sum(shape[2] for shape in alike) >= len(alike)
            and forms >= min(5, 1 + len(alike) // 3)
        ):
            yield _around(np.vstack([shape[0] for shape in alike])[:, 0] + origin), letters


def _around(points: Any) -> Outline:
    """Upright, unless a turned rectangle is much smaller."""
    middle, (width, height), turn = cv2.minAreaRect(points.astype(np.float32) + 0.5)
    upright = padded((*points.min(0).tolist(), *(points.max(0) + 1).tolist()), 2)
    if (width + 5) * (height + 5) > 0.7 * area_of(upright):
        return corners_of(upright)
    return np.asarray(cv2.boxPoints((middle, (width + 5, height + 5), turn))).tolist()
