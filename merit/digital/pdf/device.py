"""A MuPDF device that notes what a page draws.

MuPDF's text extraction boxes glyphs by their advance, drops those inside an ActualText span and
knows nothing of clips or covers. A device sees the outlines, the clip and the drawing order.
"""

import ctypes
import math
import struct
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, Literal, NamedTuple

import numpy as np
from pymupdf import mupdf

from merit.geometry import Rect, shared

# The way from the root of a tagged PDF's tree to a piece of content: each element's place and type.
TagPath = tuple[tuple[int, str], ...]

# MuPDF's fz_text_item. Reading a span's items as one array is ten times faster than one by one.
ITEM = np.dtype([("x", "f4"), ("y", "f4"), ("adv", "f4"), ("gid", "i4"), ("ucs", "i4"), ("cid", "i4")])


@dataclass(eq=False)
class Face:
    """A font at one size and slant, turned so that its line runs along x."""

    name: str
    font: Any
    matrix: Any  # from the font to the page
    shape: Any  # the same, with the line along x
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
    text: Any = None  # MuPDF's own, which also keeps the font alive
    matrix: tuple[float, ...] = ()
    paint: Literal["solid", "pale", "stroked", "none"] = "none"  # an OCR layer has none
    items: bytes = b""
    actual: tuple[int, str] | None = None  # a serial, and the text that the PDF gives for a group of glyphs
    tags: TagPath = ()


class Paint(NamedTuple):
    """Something drawn that is not text. A rule's rectangle is its middle line."""

    kind: Literal["block", "rule", "frame", "shape", "image"]
    rect: Rect
    order: int
    colour: int | None = None  # of a block or a filled shape
    path: Any = None  # of a filled shape: MuPDF's own, its fill rule and its matrix
    width_px: float = 0  # of a stroke


_CALLS = [
    *("fill_text", "stroke_text", "ignore_text", "fill_path", "stroke_path", "fill_image", "fill_image_mask"),
    *("begin_metatext", "end_metatext", "begin_structure", "end_structure", "clip_path"),
]
_EFFECTS = ["fill_shade", "begin_group", "begin_mask", "clip_stroke_path", "clip_text", "clip_image_mask"]
_RGB = struct.Struct("3f")


class Recorder(mupdf.FzDevice2):
    def __init__(self) -> None:
        super().__init__()
        self.spans: list[Span] = []
        self.paints: list[Paint] = []
        self.effects = False  # whether anything is drawn in a way that `paints` do not tell
        self._tags: TagPath = ()
        self._order = 0
        self._actual: list[tuple[int, str] | None] = []
        self._faces: dict[tuple[Any, ...], Face] = {}
        self._rgb = mupdf.FzColorspace(mupdf.FzColorspace.Fixed_RGB).m_internal
        self._params = mupdf.FzColorParams()
        self._rgb_address = int(self._rgb.this)
        for call in (*_CALLS, *_EFFECTS, "begin_tile"):
            getattr(self, f"use_virtual_{call}")()

    def fill_shade(self, *_: Any) -> None:
        self.effects = True

    begin_group = begin_mask = clip_stroke_path = clip_text = clip_image_mask = fill_shade

    def begin_tile(self, *_: Any) -> int:
        self.effects = True
        return 0  # it is not in a cache

    def clip_path(self, _: Any, path: Any, even_odd: int, ctm: Any, *rest: Any) -> None:
        self.effects |= not mupdf.ll_fz_path_is_rect(path, ctm)

    def begin_structure(self, _: Any, standard: int, raw: str, place: int) -> None:
        self._tags += ((place, mupdf.fz_structure_to_string(standard)),)

    def end_structure(self, _: Any) -> None:
        self._tags = self._tags[:-1]

    def begin_metatext(self, _: Any, kind: int, text: str) -> None:
        self._order += 1
        outer = self._actual[-1] if self._actual else None
        own = (self._order, _valid(text or "")) if kind == mupdf.FZ_METATEXT_ACTUALTEXT else None
        self._actual.append(outer or own)

    def end_metatext(self, _: Any) -> None:
        del self._actual[-1:]

    def fill_text(
        self, _: Any, text: Any, ctm: Any, space: Any, colour: Any, alpha: float, *rest: Any
    ) -> None:
        self._text(text, ctm, self._colour(space, colour), "solid" if alpha > 0.9 else "pale")

    def stroke_text(
        self, _: Any, text: Any, stroke: Any, ctm: Any, space: Any, colour: Any, *rest: Any
    ) -> None:
        # Text that is made bold or outlined has been filled already, in a span for each of its fonts.
        filled = list(
            takewhile(lambda s: int(s.text.m_internal.this) == int(text.this), reversed(self.spans))
        )
        for span in filled:
            span.colour, span.paint = self._colour(space, colour), "stroked"
        if not filled:
            self._text(text, ctm, self._colour(space, colour), "stroked")

    def ignore_text(self, _: Any, text: Any, ctm: Any) -> None:
        self._text(text, ctm, 0, "none")

    def fill_path(
        self, _: Any, path: Any, even_odd: int, ctm: Any, space: Any, colour: Any, alpha: float, *rest: Any
    ) -> None:
        self.effects |= alpha < 1
        rect, rgb = _rect(mupdf.ll_fz_bound_path(path, None, ctm)), self._colour(space, colour)
        if mupdf.ll_fz_path_is_rect(path, ctm):
            self._paint("block", self._clipped(rect), rgb)
        else:
            kept = mupdf.FzPath(mupdf.ll_fz_keep_path(path)), even_odd, mupdf.FzMatrix(ctm)
            self._paint("shape", self._clipped(rect), rgb, kept)

    def stroke_path(self, _: Any, path: Any, stroke: Any, ctm: Any, *rest: Any) -> None:
        left, top, right, bottom = rect = _rect(mupdf.ll_fz_bound_path(path, None, ctm))
        width_px = stroke.linewidth * math.hypot(ctm.a, ctm.b)
        if right - left < 0.5 or bottom - top < 0.5:
            self._paint("rule", rect, width_px=width_px)
        else:
            kind = "frame" if mupdf.ll_fz_path_is_rect(path, ctm) else "shape"
            self._paint(kind, self._clipped(rect), width_px=width_px)

    def fill_image(self, _: Any, image: Any, ctm: Any, *rest: Any) -> None:
        self._paint("image", self._clipped(_rect(mupdf.ll_fz_transform_rect(mupdf.fz_unit_rect, ctm))))

    fill_image_mask = fill_image

    def _clipped(self, rect: Rect) -> Rect | None:
        return shared(rect, _rect(mupdf.ll_fz_device_current_scissor(self.m_internal)))

    def _paint(
        self, kind: Any, rect: Rect | None, colour: int | None = None, path: Any = None, width_px: float = 0
    ) -> None:
        self._order += 1
        if rect:
            self.paints.append(Paint(kind, rect, self._order, colour, path, width_px))

    def _colour(self, space: Any, colour: Any) -> int:
        if int(space.this) == self._rgb_address:
            red, green, blue = _RGB.unpack(ctypes.string_at(int(colour), _RGB.size))
        else:
            red, green, blue, *_ = mupdf.ll_fz_convert_color(
                space, colour, self._rgb, None, self._params.internal()
            )
        return round(red * 255) << 16 | round(green * 255) << 8 | round(blue * 255)

    def _text(self, text: Any, ctm: Any, colour: int, paint: Any) -> None:
        self._order += 1
        clip = _rect(mupdf.ll_fz_device_current_scissor(self.m_internal))
        matrix = ctm.a, ctm.b, ctm.c, ctm.d, ctm.e, ctm.f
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
                self.spans.append(
                    Span(face, colour, self._order, clip, kept, matrix, paint, items, actual, self._tags)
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
    name = _valid(mupdf.ll_fz_font_name(font)).rpartition("+")[2]
    return Face(name, font, matrix, shape, (x, y), em, size)


def _rect(area: Any) -> Rect:
    return area.x0, area.y0, area.x1, area.y1


def _valid(text: str) -> str:
    """MuPDF passes on bytes that are not UTF-8 as lone surrogates, which JSON cannot hold."""
    return text.encode(errors="replace").decode()


def _check_layout(raw: Any, items: bytes) -> None:
    ours, theirs = np.frombuffer(items, ITEM)[-1], mupdf.FzTextSpan(raw).items(raw.len - 1)
    if any(ours[name] != getattr(theirs, name) for name in ITEM.names or ()):
        raise RuntimeError("this PyMuPDF lays out its text items in a way that merit does not know")
