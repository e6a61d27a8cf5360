"""Which words can be read: judged by what each glyph itself adds to the finished page."""

import math
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from merit.digital.docx.marked import CLEAR
from merit.digital.pdf.device import Paint
from merit.digital.pdf.glyphs import Cluster, Drawing
from merit.digital.pdf.raster import Layers, draw_glyphs
from merit.digital.pdf.words import InkWord, outline
from merit.geometry import Rect, joined, overlapping, padded, shared, window_of
from merit.images import difference
from merit.model import Box

SMALLEST_EM_PX = 6
_INKED = 64  # of 255: a glyph that covers less of a pixel is not looked for in it
_PLAIN, _FAINT = 16, 5  # levels by which ink must differ from its ground to be read, and to be seen at all
_GRAZE_PX = 0.75
_CELL_PX = 4
# Shares of one glyph's ink.
_LETTER_MAY_LOSE = 0.2  # more can turn an 8 into a 3
_SIGN_MAY_LOSE = 0.65  # a comma is still there without its tail
_LINES_MAY_HIDE = 0.65  # readers see through a rule, or a stroke through the word
_CLUTTER = 0.5  # other text's ink in a letter's box
_LINE_EM = 0.2  # anything thicker is a cover
_OTHER_SCALE = 2.5  # text that is this much smaller does not clutter a letter

_PAPER = Paint("block", (0, 0, 0, 0), 0, 0xFFFFFF)


class Fault(NamedTuple):
    reason: str
    shown: str  # the word, with ? for each glyph that is wholly covered; empty if no letter of it shows


def find_faults(
    words: list[InkWord], drawing: Drawing, layers: Layers, true_colours: Mapping[int, int]
) -> dict[InkWord, Fault]:
    """The words that cannot be read. A readable word that a clip has shaved is trimmed to fit."""
    words = [word for word in words if word.clusters[0].span.paint != "none"]
    if not words:
        return {}
    bounds = np.array([word.bounds for word in words])
    crossing = _crossing(words, bounds)
    width, height = layers.size_px
    faults = {}
    plain = _is_plain(words, bounds, drawing, true_colours)
    for word, lost in zip(
        words, [0] * len(words) if plain else _lost_pixels(bounds, layers).tolist(), strict=True
    ):
        first, last = word.clusters[0].span, word.clusters[-1].span
        window = shared(first.clip, (0, 0, width, height)) or (0, 0, 0, 0)
        left, top, right, bottom = word.bounds
        overhang = max(window[0] - left, window[1] - top, right - window[2], bottom - window[3])
        clipped = overhang > _GRAZE_PX or last.clip != first.clip
        suspect = lost > 1 or clipped or word in crossing or first.paint != "solid"
        if suspect and (fault := _Close(word, crossing.get(word, []), drawing, layers).fault(clipped)):
            faults[word] = fault
        elif word.size_px < SMALLEST_EM_PX and _is_tiny(word):
            faults[word] = Fault("tiny", word.text)
        elif overhang > 0 and last.clip == first.clip:
            word.set_quad(np.clip(word.quad, window[:2], window[2:]).tolist())
    return faults


def _is_tiny(word: InkWord) -> bool:
    return max(cluster.span.face.size_px for cluster in word.clusters) < SMALLEST_EM_PX


def _is_plain(
    words: list[InkWord], bounds: NDArray[np.float64], drawing: Drawing, true_colours: Mapping[int, int]
) -> bool:
    """Whether each word lies on one flat colour far from its own, under nothing: no layer is then drawn."""
    if drawing.effects:
        return False
    paints = [paint for paint in drawing.paints if true_colours.get(paint.colour or 0) != CLEAR]
    rects = np.reshape([paint.rect for paint in paints], (-1, 4))
    rects = rects + np.outer([paint.width_px / 2 for paint in paints], (-1, -1, 1, 1))
    pairs = np.sort(overlapping(np.vstack([bounds, rects])))
    pairs = pairs[(pairs[:, 0] < len(words)) & (pairs[:, 1] >= len(words))] - (0, len(words))
    beneath: dict[int, list[Paint]] = defaultdict(list)
    for number, index in pairs[np.argsort(pairs[:, 1])].tolist():
        word, paint = words[number], paints[index]
        if (
            paint.kind == "rule"
            and paint.rect[3] - paint.rect[1] < 1
            and paint.width_px < _LINE_EM * word.size_px / 2
        ):
            continue
        if paint.order > min(cluster.span.order for cluster in word.clusters):
            return False
        if paint.kind == "block" and joined((paint.rect, word.bounds)) == paint.rect:
            beneath[number] = [paint]
        else:
            beneath[number] = [*beneath.get(number, [_PAPER]), paint]
    meetings = {
        (cluster.span.colour, paint.colour)
        for number, word in enumerate(words)
        for paint in beneath.get(number, (_PAPER,))
        for cluster in word.clusters
    }
    if any(ground is None for _, ground in meetings):
        return False
    colours = [list(true_colours.get(c or 0, c or 0).to_bytes(3)) for meeting in meetings for c in meeting]
    inks, grounds = np.array(colours, np.uint8).reshape(-1, 2, 1, 3).swapaxes(0, 1).copy()
    return bool(difference(inks, grounds).min() > 3 * _PLAIN)


def _lost_pixels(bounds: NDArray[np.float64], layers: Layers) -> NDArray[np.int32]:
    """For each word, about how many inked pixels in its box may look as they would without any text."""
    width, height = layers.size_px
    green = 3 * np.flatnonzero(layers.coverage >= _INKED) + 1
    change = layers.finished.take(green).astype(np.int16) - layers.ground.take(green)
    doubtful = green[np.abs(change) < 2 * _PLAIN] // 3  # green is over half of brightness
    if len(doubtful):
        ends = (image.reshape(-1, 1, 3)[doubtful] for image in (layers.finished, layers.ground))
        doubtful = doubtful[difference(*ends).ravel() < _PLAIN / 255 * layers.coverage.take(doubtful)]
    if not len(doubtful):
        return np.zeros(len(bounds), np.int32)
    cells = np.zeros((height // _CELL_PX + 1, width // _CELL_PX + 1), np.uint8)
    np.add.at(cells, (doubtful // width // _CELL_PX, doubtful % width // _CELL_PX), np.uint8(1))
    sums = cv2.integral(cells)
    x0, y0, x1, y1 = (bounds // _CELL_PX + (0, 0, 1, 1)).clip(0, cells.shape[::-1] * 2).astype(int).T
    return np.asarray(sums[y1, x1] - sums[y0, x1] - sums[y1, x0] + sums[y0, x0], np.int32)


def _crossing(words: list[InkWord], bounds: NDArray[np.float64]) -> dict[InkWord, list[InkWord]]:
    """For each word, those that reach well into its box."""
    slack = np.minimum(
        0.08 * np.array([word.size_px for word in words]), 0.3 * (bounds[:, 2:] - bounds[:, :2]).min(1)
    )
    crossing = defaultdict(list)
    for first, second in overlapping(bounds + slack[:, None] * (1, 1, -1, -1)).tolist():
        crossing[words[first]].append(words[second])
        crossing[words[second]].append(words[first])
    return crossing


class _Close:
    """One word, looked at pixel by pixel."""

    def __init__(self, word: InkWord, others: list[InkWord], drawing: Drawing, layers: Layers) -> None:
        self._word, self._glyphs = word, drawing.glyphs(word.clusters)
        width, height = layers.size_px
        line_px = max(3, round(_LINE_EM * word.size_px)) | 1
        # What lies further off the page than a page is wide can only be lost.
        reach = shared(padded(word.bounds, line_px), (-width, -height, 2 * width, 2 * height)) or (
            -2,
            -2,
            -1,
            -1,
        )
        self._box: Box = [*map(math.floor, reach[:2]), *map(math.ceil, reach[2:])]
        self._ground = self._crop(layers.ground)
        self._added = difference(self._crop(layers.finished), self._ground).astype(np.float32)
        self._own = draw_glyphs(word.clusters, drawing, self._box)
        if word.clusters[0].span.paint == "stroked":  # its inside may have the ground's colour
            near = np.ones((3, 3), np.uint8)
            self._own = np.asarray(cv2.subtract(self._own, cv2.erode(self._own, near)), np.uint8)
            self._added = np.asarray(cv2.dilate(self._added, near), np.float32)
        rivals = [
            c for other in others if other.size_px * _OTHER_SCALE > word.size_px for c in other.clusters
        ]
        self._others = draw_glyphs(rivals, drawing, self._box) if rivals else np.zeros_like(self._own)
        square = np.ones((line_px, line_px), np.uint8)
        grey = cv2.cvtColor(self._ground, cv2.COLOR_RGB2GRAY)
        thin = np.maximum(
            *(cv2.morphologyEx(grey, way, square) for way in (cv2.MORPH_BLACKHAT, cv2.MORPH_TOPHAT))
        )
        self._on_line = thin > _PLAIN

    def _crop(self, image: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """Off the page it is black."""
        left, top, right, bottom = self._box
        crop = np.zeros((bottom - top, right - left, *image.shape[2:]), np.uint8)
        inside = image[window_of(self._box)]
        if inside.size:
            crop[max(0, -top) :, max(0, -left) :][: inside.shape[0], : inside.shape[1]] = inside
        return crop

    def _window(self, rect: Rect) -> tuple[slice, slice]:
        left, top, _, _ = self._box
        return window_of((rect[0] - left, rect[1] - top, rect[2] - left, rect[3] - top))

    def fault(self, clipped: bool) -> Fault | None:
        inked = self._own >= min(_INKED, max(1, self._own.max() // 2))
        alone = inked & (self._others < 8)
        contrast = self._added * 255 / np.maximum(self._own, 1)
        judged = alone if 10 * alone.sum() > inked.sum() else inked
        strength = float(np.quantile(contrast[judged], 0.9)) if judged.any() else 0
        # Paler text that is drawn over a word takes its ink away, and text as dark clutters it.
        shows = inked & (contrast >= np.where(alone, _PLAIN, max(_PLAIN, 0.4 * strength)))
        clutter = (self._others >= _INKED) & ~inked & (self._added * 255 > 0.5 * strength * self._others)
        reason, shown, seen = "", "", False
        for glyph in self._glyphs:
            area = self._window(joined([(*corner, *corner) for corner in outline([glyph])]))
            cause, visible = self._judge(glyph, inked[area], judged[area], shows[area], clutter[area], area)
            reason, shown = reason or cause, shown + (glyph.text if visible else "?" * len(glyph.text))
            seen |= visible and (glyph.text.isalnum() or not any(map(str.isalnum, self._word.text)))
        if not seen:
            faint = strength >= _FAINT and np.median(contrast[judged]) >= _FAINT
            return Fault("faint", self._word.text) if faint else Fault("invisible", "")
        if reason == "covered":
            return Fault("clipped", self._word.text) if clipped else Fault(reason, shown)
        return Fault(reason, self._word.text) if reason else None

    def _judge(
        self,
        glyph: Cluster,
        inked: NDArray[np.bool_],
        judged: NDArray[np.bool_],
        shows: NDArray[np.bool_],
        clutter: NDArray[np.bool_],
        area: tuple[slice, slice],
    ) -> tuple[str, bool]:
        """Why a glyph cannot be read, if so, and whether any of it shows."""
        ink = np.count_nonzero(inked)
        if not ink:
            return "", False
        letter = glyph.text.isalnum()
        visible = np.count_nonzero(shows & judged) > 0.1 * np.count_nonzero(judged)
        unclipped = np.zeros(self._own.shape, bool)
        unclipped[self._window(glyph.span.clip)] = True
        missing = inked & ~shows
        lost = missing & ~(self._on_line[area] & unclipped[area])
        if np.count_nonzero(lost) > (_LETTER_MAY_LOSE if letter else _SIGN_MAY_LOSE) * ink:
            return "covered", visible
        if letter and np.count_nonzero(missing) > _LINES_MAY_HIDE * ink:
            return "covered", visible
        return "overprinted" if letter and np.count_nonzero(clutter) > _CLUTTER * ink else "", visible
