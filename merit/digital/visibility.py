"""Which words can be read on the rendered page. Geometry finds the suspects and pixels decide."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import cv2
import numpy as np
import pymupdf
from numpy.typing import NDArray
from pymupdf import mupdf

from merit.digital.pdf.device import Rect
from merit.digital.pdf.glyphs import Cluster, Drawing
from merit.digital.pdf.words import InkWord, outline
from merit.model import Pixels

_SLACK_PX = 0.75  # a clip or cover that only grazes a word
_LEAST_CONTRAST = 2.5  # standard deviation of a word's pixels, in levels
_LOST_SHARE = 0.2  # of one glyph's ink: enough to turn an 8 into a 3
_INK_TOLERANCE = 70  # levels, so that a pale watermark over text does not hide it


class Fault(NamedTuple):
    reason: str
    unseen: bool  # nothing of the word shows


def find_faults(
    words: list[InkWord], drawing: Drawing, image: Pixels, true_colours: Mapping[int, int]
) -> dict[InkWord, Fault]:
    """The words that cannot be read. A readable word that a clip has shaved is trimmed to fit."""
    height, width, _ = image.shape
    covered = _under_covers(words, drawing)
    faults = {}
    for word, under_cover in zip(words, covered, strict=True):
        span = word.clusters[0].span
        left, top, right, bottom = word.bounds
        window = (
            max(0, span.clip[0]),
            max(0, span.clip[1]),
            min(width, span.clip[2]),
            min(height, span.clip[3]),
        )
        overhang = max(window[0] - left, window[1] - top, right - window[2], bottom - window[3])
        clipped = overhang > _SLACK_PX or word.clusters[-1].span.clip != span.clip
        if span.painted and (clipped or under_cover):
            lost = _lost_shares(word, drawing, image, true_colours)
            if max(lost) > _LOST_SHARE:
                faults[word] = Fault("clipped" if clipped else "covered", min(lost) > 0.95)
                continue
        crop = image[
            max(0, int(top) - 1) : max(0, int(bottom) + 2), max(0, int(left) - 1) : max(0, int(right) + 2)
        ]
        if not crop.size or max(cv2.meanStdDev(crop)[1].flat) < _LEAST_CONTRAST:
            faults[word] = Fault("invisible", True)
        elif overhang > 0 and word.clusters[-1].span.clip == span.clip:
            _trim(word, window)
    return faults


def _under_covers(words: list[InkWord], drawing: Drawing) -> list[bool]:
    if not words or not drawing.covers:
        return [False] * len(words)
    boxes = np.array([(*word.bounds, word.clusters[0].span.order) for word in words])
    covers = np.array(drawing.covers)
    found = np.zeros(len(words), bool)
    for start in range(0, len(covers), 256):  # in blocks: a chart can hold very many shapes
        block = covers[start : start + 256]
        overlap = np.minimum(boxes[:, None, 2:4], block[:, 2:4]) - np.maximum(
            boxes[:, None, :2], block[:, :2]
        )
        found |= ((overlap > _SLACK_PX).all(axis=2) & (block[:, 4] > boxes[:, None, 4])).any(axis=1)
    return list(found)


def _lost_shares(
    word: InkWord, drawing: Drawing, image: Pixels, true_colours: Mapping[int, int]
) -> list[float]:
    """For each glyph, the share of its ink that the page does not show."""
    left, top = math.floor(word.bounds[0]), math.floor(word.bounds[1])
    right, bottom = math.ceil(word.bounds[2]) + 1, math.ceil(word.bounds[3]) + 1
    coverage = _draw_alone(word.clusters, pymupdf.IRect(left, top, right, bottom)).astype(np.float32)
    shown = np.full((bottom - top, right - left, 3), 1000, np.int16)  # off the page, nothing matches
    inside = image[max(0, top) : max(0, bottom), max(0, left) : max(0, right)]
    if inside.size:
        shown[max(0, -top) :, max(0, -left) :][: inside.shape[0], : inside.shape[1]] = inside
    shares = []
    for glyph in drawing.glyphs(word.clusters):
        xs, ys = zip(*outline([glyph]), strict=True)
        area = np.s_[
            int(min(ys) - top) : int(max(ys) - top) + 1, int(min(xs) - left) : int(max(xs) - left) + 1
        ]
        ink = coverage[area]
        colour = np.array(list(true_colours.get(glyph.span.colour, glyph.span.colour).to_bytes(3)))
        # A pixel that the glyph half covers may lie half way to any background.
        allowed = (255 - ink[..., None]) / 255 * np.maximum(colour, 255 - colour) + _INK_TOLERANCE
        absent = (np.abs(shown[area] - colour) > allowed).any(axis=2) | _outside(
            glyph.span.clip, area, left, top, ink
        )
        core = ink >= 0.6 * ink.max(initial=1)
        shares.append(float(absent[core].mean()) if core.any() else 0.0)
    return shares


def _outside(
    clip: Rect, area: tuple[slice, slice], left: int, top: int, ink: NDArray[np.float32]
) -> NDArray[np.bool_]:
    """Ink past the clip is lost even where a border of its own colour lies there."""
    ys = np.arange(ink.shape[0])[:, None] + area[0].start + top + 0.5
    xs = np.arange(ink.shape[1]) + area[1].start + left + 0.5
    return (ys < clip[1] - 0.5) | (ys > clip[3] + 0.5) | (xs < clip[0] - 0.5) | (xs > clip[2] + 0.5)


def _draw_alone(glyphs: list[Cluster], area: pymupdf.IRect) -> NDArray[np.uint8]:
    """The glyphs' coverage, with no clip and nothing over them."""
    pixmap = pymupdf.Pixmap(pymupdf.csGRAY, area, False)
    pixmap.clear_with(0)
    device = mupdf.fz_new_draw_device(mupdf.FzMatrix(), pixmap.this)
    for span in {glyph.span.order: glyph.span for glyph in glyphs}.values():
        matrix = mupdf.FzMatrix(*span.matrix)
        mupdf.fz_fill_text(device, span.text, matrix, pymupdf.csGRAY.this, (1.0,), 1.0, mupdf.FzColorParams())
    mupdf.fz_close_device(device)
    return np.frombuffer(pixmap.samples, np.uint8).reshape(pixmap.height, pixmap.width)


def _trim(word: InkWord, window: Rect) -> None:
    left, top, right, bottom = window
    word.set_quad([[min(max(x, left), right), min(max(y, top), bottom)] for x, y in word.quad])
