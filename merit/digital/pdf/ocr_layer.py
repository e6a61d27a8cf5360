"""Fit the words of an invisible text layer to the ink that they stand for.

An OCR layer says only roughly where a word is: its boxes are as high as the line, and often a letter short.
"""

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from merit.digital.pdf.glyphs import Drawing
from merit.digital.pdf.words import InkWord, outline
from merit.geometry import Rect
from merit.model import Pixels

# In ems.
_SIDE, _ABOVE, _BELOW = 1.2, 1.25, 0.55  # how far around a word its ink is looked for
_LETTER_GAP = 0.22  # ink that is further from a word's ink is not part of it
_RULE = 2.2  # no letter has a longer straight stroke
_LEAST_CONTRAST = 24  # levels
_SOLID = 0.8  # a box that is fuller of ink holds a bar


def fit_line(line: list[InkWord], drawing: Drawing, image: Pixels) -> list[InkWord]:
    """The words, from left to right, that have ink; their boxes then hug it."""
    kept = []
    # The layer starts a word where its ink starts, so a word's ink ends before the next one's start.
    stops = [word.start - 0.08 * word.size_px for word in line[1:]]
    floor = -np.inf
    for word, stop in zip(line, [*stops, np.inf], strict=True):
        if ink := _ink_of(word, image, floor, stop, _reach(word, drawing)):
            _stretch(word, ink, drawing)
            floor = ink[2]
            kept.append(word)
    return kept


def _reach(word: InkWord, drawing: Drawing) -> float:
    """Tesseract squeezes a word and the space after it into the word's width."""
    after = word.clusters[-1].glyphs.stop
    spaced = after < len(drawing.texts) and drawing.texts[after].isspace()
    return min(float(drawing.table[after, 1]), word.end + word.size_px) if spaced else word.end


def _ink_of(word: InkWord, image: Pixels, floor: float, stop: float, reach: float) -> Rect | None:
    """Measured along the word's line, as clusters are."""
    size, (x, y) = word.size_px, word.clusters[0].span.face.direction
    left, top = round(word.start - _SIDE * size), round(word.baseline - _ABOVE * size)
    shape = round(word.end + _SIDE * size) - left + 1, round((_ABOVE + _BELOW) * size) + 1
    if shape[0] < 1 or shape[0] * shape[1] > image.size:
        return None
    place = np.array(
        [[x, -y, (left + 0.5) * x - (top + 0.5) * y - 0.5], [y, x, (left + 0.5) * y + (top + 0.5) * x - 0.5]]
    )
    crop = cv2.warpAffine(image, place, shape, flags=cv2.WARP_INVERSE_MAP, borderMode=cv2.BORDER_REPLICATE)
    ink = _letters(cv2.cvtColor(crop, cv2.COLOR_RGB2GRAY), size)
    x0, y0, width, height, pixels = cv2.connectedComponentsWithStats(ink)[2][1:].T
    x0, y0 = x0 + left, y0 + top
    x1, y1 = x0 + width, y0 + height
    middle = (x0 + x1) / 2
    # The lines above and below reach in from the edges. A speck is smaller than a full stop.
    own = (
        (y0 > top)
        & (y1 < top + shape[1])
        & (pixels > (0.05 * size) ** 2)
        & (middle > floor)
        & (middle < stop)
    )
    own &= (y1 > word.baseline - 0.85 * size) & (y0 < word.baseline + 0.05 * size)
    chosen = own & (x1 > word.start) & ((x0 < word.end) | (middle < reach))
    while chosen.any():
        near = (
            own & (x0 < x1[chosen].max() + _LETTER_GAP * size) & (x1 > x0[chosen].min() - _LETTER_GAP * size)
        )
        if (near == chosen).all():
            rect = float(x0[near].min()), float(y0[near].min()), float(x1[near].max()), float(y1[near].max())
            solid = pixels[near].sum() > _SOLID * (rect[2] - rect[0]) * (rect[3] - rect[1])
            short = rect[2] - rect[0] < 0.5 * (word.end - word.start)
            return None if sum(map(str.isalnum, word.text)) > 2 and (solid or short) else rect
        chosen = near
    return None


def _letters(grey: MatLike, size_px: float) -> NDArray[np.uint8]:
    """The ink, light or dark, without rules."""
    level, ink = cv2.threshold(grey, 0, 255, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)
    ground = float(np.median(grey))
    if ground <= level:
        ink = cv2.bitwise_not(ink)
    if abs(cv2.mean(grey, ink)[0] - ground) < _LEAST_CONTRAST:
        return np.zeros_like(grey)
    rule = np.ones((1, round(_RULE * size_px) | 1), np.uint8)
    letters = np.asarray(cv2.subtract(ink, cv2.morphologyEx(ink, cv2.MORPH_OPEN, rule)), np.uint8)
    letters[:, ink.all(0)] = 0
    return letters


def _stretch(word: InkWord, ink: Rect, drawing: Drawing) -> None:
    """Spread the word's glyphs over its ink."""
    left, top, right, bottom = ink
    indexes = [index for cluster in word.clusters for index in cluster.glyphs]
    rows, across = drawing.table[indexes], [0, 1, 3, 5]
    rows[:, across] = np.interp(rows[:, across], (rows[:, 3].min(), rows[:, 5].max()), (left, right))
    rows[:, [4, 6]] = top, bottom
    drawing.table[indexes] = rows
    word.start, word.end = left, right
    word.set_quad(outline(drawing.glyphs(word.clusters)))
