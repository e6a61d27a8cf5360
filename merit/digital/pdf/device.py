"""A MuPDF device that notes what a page draws.

MuPDF's text extraction boxes glyphs by their advance, drops those inside an ActualText span and
knows nothing of clips or covers. A device sees the outlines, the clip and the drawing order.
"""

import ctypes
import math
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

import numpy as np
from pymupdf import mupdf

Rect = tuple[float, float, float, float]

# MuPDF's fz_text_item. Reading a span's items as one array is ten times faster than one by one.
ITEM = np.dtype([("x", "f4"), ("y", "f4"), ("adv", "f4"), ("gid", "i4"), ("ucs", "i4"), ("cid", "i4")])


@dataclass(eq=False)
class Face:
    """A font at one size and slant, turned so that its line runs along x."""

    name: str
    font: Any
    shape: Any
    direction: tuple[float, float]
    em_px: float  # along the line
    size_px: float

    def outline(self, glyph: int) -> Rect:
        box = mupdf.ll_fz_bound_glyph(self.font, glyph, self.shape)
        # In a font without italics the upright glyph's box is slanted, and so is wider than the ink.
        if abs(self.shape.c) > 0.01 * self.size_px and (
            path := mupdf.ll_fz_outline_glyph(self.font, glyph, self.shape)
        ):
            box = mupdf.ll_fz_bound_path(path, None, mupdf.fz_identity)
            mupdf.ll_fz_drop_path(path)
        left, top, right, bottom = box.x0, box.y0, box.x1, box.y1
        # MuPDF gives an empty glyph a speck of a box.
        return (0, 0, 0, 0) if right - left < 0.01 or bottom - top < 0.01 else (left, top, right, bottom)


@dataclass(eq=False, slots=True)
class Span:
    """Glyphs drawn at once, in one face."""

    face: Face
    colour: int
    order: int
    clip: Rect
    text: Any  # MuPDF's own, which also keeps the font alive
    matrix: tuple[float, ...]
    painted: bool  # false for an OCR layer
    items: bytes
    actual: str | None  # the text that the PDF gives for all its glyphs together


class Recorder(mupdf.FzDevice2):
    def __init__(self) -> None:
        super().__init__()
        self.spans: list[Span] = []
        self.covers: list[tuple[float, float, float, float, int]] = []  # a Rect, and its order
        self._order = 0
        self._actual: list[str | None] = []
        self._faces: dict[tuple[Any, ...], Face] = {}
        self._rgb = mupdf.FzColorspace(mupdf.FzColorspace.Fixed_RGB).m_internal
        self._params = mupdf.FzColorParams()
        calls = "fill_text stroke_text ignore_text fill_path fill_image fill_image_mask fill_shade"
        for call in [*calls.split(), "begin_metatext", "end_metatext"]:
            getattr(self, f"use_virtual_{call}")()

    def begin_metatext(self, _: Any, kind: int, text: str) -> None:
        self._actual.append(text if kind == mupdf.FZ_METATEXT_ACTUALTEXT else None)

    def end_metatext(self, _: Any) -> None:
        del self._actual[-1:]

    def fill_text(self, _: Any, text: Any, ctm: Any, space: Any, colour: Any, *rest: Any) -> None:
        self._text(text, ctm, self._colour(space, colour))

    def stroke_text(
        self, _: Any, text: Any, stroke: Any, ctm: Any, space: Any, colour: Any, *rest: Any
    ) -> None:
        # Text that is made bold or outlined has been filled already, in a span for each of its fonts.
        filled = list(
            takewhile(lambda s: int(s.text.m_internal.this) == int(text.this), reversed(self.spans))
        )
        for span in filled:
            span.colour = self._colour(space, colour)
        if not filled:
            self._text(text, ctm, self._colour(space, colour))

    def ignore_text(self, _: Any, text: Any, ctm: Any) -> None:
        self._text(text, ctm, None)

    def fill_path(self, _: Any, path: Any, even_odd: int, ctm: Any, *rest: Any) -> None:
        self._cover(mupdf.ll_fz_bound_path(path, None, ctm))

    def fill_image(self, _: Any, image: Any, ctm: Any, *rest: Any) -> None:
        self._cover(mupdf.ll_fz_transform_rect(mupdf.fz_unit_rect, ctm))

    fill_image_mask = fill_image

    def fill_shade(self, _: Any, shade: Any, ctm: Any, *rest: Any) -> None:
        self._cover(mupdf.ll_fz_bound_shade(shade, ctm))

    def _cover(self, area: Any) -> None:
        self._order += 1
        self.covers.append((area.x0, area.y0, area.x1, area.y1, self._order))

    def _colour(self, space: Any, colour: Any) -> int:
        red, green, blue, *_ = mupdf.ll_fz_convert_color(
            space, colour, self._rgb, None, self._params.internal()
        )
        return round(red * 255) << 16 | round(green * 255) << 8 | round(blue * 255)

    def _text(self, text: Any, ctm: Any, colour: int | None) -> None:
        self._order += 1
        area = mupdf.ll_fz_device_current_scissor(self.m_internal)
        clip, matrix = (area.x0, area.y0, area.x1, area.y1), (ctm.a, ctm.b, ctm.c, ctm.d, ctm.e, ctm.f)
        kept = mupdf.FzText(mupdf.ll_fz_keep_text(text))
        raw = text.head
        while raw:
            trm, count = raw.trm, raw.len
            key = int(raw.font.this), trm.a, trm.b, trm.c, trm.d, *matrix[:4]
            face = self._faces.get(key) or _face(raw.font, mupdf.ll_fz_concat(trm, ctm))
            if face and count:
                self._faces[key] = face
                items = ctypes.string_at(int(raw.items.this), count * ITEM.itemsize)
                if not self.spans:
                    _check_layout(raw, items)
                actual = self._actual[-1] if self._actual else None
                if actual:
                    self._actual[-1] = ""  # the first glyph takes the whole text
                painted = colour is not None
                self.spans.append(
                    Span(face, colour or 0, self._order, clip, kept, matrix, painted, items, actual)
                )
            raw = raw.next


def _face(font: Any, matrix: Any) -> Face | None:
    em = math.hypot(matrix.a, matrix.b)
    size = em and abs(matrix.a * matrix.d - matrix.b * matrix.c) / em
    if not size:
        return None
    x, y = round(matrix.a / em, 5) + 0.0, round(matrix.b / em, 5) + 0.0
    shape = mupdf.ll_fz_concat(matrix, mupdf.ll_fz_make_matrix(x, -y, y, x, 0, 0))
    shape.e = shape.f = 0
    return Face(mupdf.ll_fz_font_name(font).rpartition("+")[2], font, shape, (x, y), em, size)


def _check_layout(raw: Any, items: bytes) -> None:
    ours, theirs = np.frombuffer(items, ITEM)[-1], mupdf.FzTextSpan(raw).items(raw.len - 1)
    if any(ours[name] != getattr(theirs, name) for name in ITEM.names or ()):
        raise RuntimeError("this PyMuPDF lays out its text items in a way that merit does not know")
