"""What a PDF page draws, glyph by glyph, in pixels.

MuPDF's text extraction boxes glyphs by their advance, drops those inside an ActualText span and
knows nothing of clips or covers. A device sees the outlines, the clip and the drawing order.
"""

import math
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pymupdf
from pymupdf import mupdf

Rect = tuple[float, float, float, float]
_UNSEEN_INK = (0.0, -0.2, 1.0, 0.8)  # an OCR layer has no outlines: left, bottom, right, top in its cell


@dataclass(eq=False)
class Span:
    """Glyphs drawn at once, in one font."""

    colour: int
    direction: tuple[float, float]
    size_px: float
    font: str
    order: int
    clip: Rect
    drawing: tuple[Any, Any] | None  # MuPDF's text and matrix; None for text that is never painted
    glyphs: list["Glyph"] = field(default_factory=list)


class Glyph(NamedTuple):
    """Measured along its line (x) and down across it (y). Without ink, `left` is not below `right`."""

    text: str
    start: float
    end: float
    baseline: float
    left: float
    top: float
    right: float
    bottom: float
    span: Span


@dataclass
class Drawing:
    spans: list[Span] = field(default_factory=list)
    covers: list[tuple[float, float, float, float, int]] = field(
        default_factory=list
    )  # a Rect, and its order


def read_drawing(page: pymupdf.Page, scale: float) -> Drawing:
    device = _Device()
    mupdf.fz_run_page(page.this, device, mupdf.FzMatrix(scale, 0, 0, scale, 0, 0), mupdf.FzCookie())
    mupdf.fz_close_device(device)
    return device.drawing


class _Device(mupdf.FzDevice2):
    def __init__(self) -> None:
        super().__init__()
        self.drawing = Drawing()
        self._order = 0
        self._actual: list[str | None] = []
        self._outlines: dict[tuple[Any, ...], dict[int, Rect]] = {}
        self._filled: Span | None = None
        self._rgb = mupdf.FzColorspace(mupdf.FzColorspace.Fixed_RGB)
        self._params = mupdf.FzColorParams()
        for call in ("fill_text", "stroke_text", "ignore_text", "fill_path", "fill_image", "fill_image_mask"):
            getattr(self, f"use_virtual_{call}")()
        self.use_virtual_fill_shade()
        self.use_virtual_begin_metatext()
        self.use_virtual_end_metatext()

    def begin_metatext(self, _: Any, kind: int, text: str) -> None:
        self._actual.append(text if kind == mupdf.FZ_METATEXT_ACTUALTEXT else None)

    def end_metatext(self, _: Any) -> None:
        del self._actual[-1:]

    def fill_text(self, _: Any, text: Any, ctm: Any, space: Any, colour: Any, *rest: Any) -> None:
        self._filled = self._text(text, ctm, self._colour(space, colour))

    def stroke_text(
        self, _: Any, text: Any, stroke: Any, ctm: Any, space: Any, colour: Any, *rest: Any
    ) -> None:
        filled = self._filled
        if filled and filled.drawing and int(filled.drawing[0].m_internal.this) == int(text.this):
            filled.colour = self._colour(space, colour)  # made bold or outlined: the same glyphs again
        else:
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
        self.drawing.covers.append((area.x0, area.y0, area.x1, area.y1, self._order))

    def _colour(self, space: Any, colour: Any) -> int:
        red, green, blue = mupdf.ll_fz_convert_color(
            space, colour, self._rgb.m_internal, None, self._params.internal()
        )[:3]
        return round(red * 255) << 16 | round(green * 255) << 8 | round(blue * 255)

    def _text(self, text: Any, ctm: Any, colour: int | None) -> Span | None:
        self._order += 1
        clip = mupdf.ll_fz_device_current_scissor(self.m_internal)
        drawing = None if colour is None else (mupdf.FzText(mupdf.ll_fz_keep_text(text)), mupdf.FzMatrix(ctm))
        span, raw = None, text.head
        while raw:
            matrix = mupdf.ll_fz_concat(raw.trm, ctm)
            if width := math.hypot(matrix.a, matrix.b):
                direction = round(matrix.a / width, 4) + 0.0, round(matrix.b / width, 4) + 0.0
                size = abs(matrix.a * matrix.d - matrix.b * matrix.c) / width
                font = mupdf.ll_fz_font_name(raw.font).rpartition("+")[2]
                area = clip.x0, clip.y0, clip.x1, clip.y1
                span = Span(colour or 0, direction, size, font, self._order, area, drawing)
                self._measure(span, raw, ctm, matrix)
                self.drawing.spans.append(span)
            raw = raw.next
        return span

    def _measure(self, span: Span, raw: Any, ctm: Any, matrix: Any) -> None:
        x, y = span.direction
        upright = mupdf.ll_fz_make_matrix(x, -y, y, x, 0, 0)
        to_line, shape = mupdf.ll_fz_concat(ctm, upright), mupdf.ll_fz_concat(matrix, upright)
        shape.e = shape.f = 0
        a, b, c, d, e, f = to_line.a, to_line.b, to_line.c, to_line.d, to_line.e, to_line.f
        em = shape.a
        outlines = self._outlines.setdefault((int(raw.font.this), em, shape.c, shape.d), {})
        items, glyphs = mupdf.FzTextSpan(raw).items, span.glyphs
        actual = self._actual[-1] if self._actual else None
        for index in range(raw.len):
            item = items(index)
            glyph, code = item.gid, item.ucs
            if actual is None:
                text = chr(code) if code > 0 and not 0xD800 <= code < 0xE000 else ""
            else:  # the span's text stands for all its glyphs, so the first takes it
                text, actual = actual, ""
                self._actual[-1] = ""
            if glyph < 0:  # a further character of a ligature
                if glyphs:
                    glyphs[-1] = glyphs[-1]._replace(text=glyphs[-1].text + text)
                continue
            advance = item.adv * em
            if span.drawing is None:
                left, bottom, right, top = _UNSEEN_INK if text.strip() else (0, 0, 0, 0)
                ink = left * advance, -top * span.size_px, right * advance, -bottom * span.size_px
            else:
                ink = outlines.get(glyph) or outlines.setdefault(glyph, _outline(raw.font, glyph, shape))
            px, py = item.x, item.y
            at, down = a * px + c * py + e, b * px + d * py + f
            glyphs.append(
                Glyph(
                    text, at, at + advance, down, at + ink[0], down + ink[1], at + ink[2], down + ink[3], span
                )
            )


def _outline(font: Any, glyph: int, shape: Any) -> Rect:
    box = mupdf.ll_fz_bound_glyph(font, glyph, shape)
    # MuPDF gives an empty glyph a speck of a box.
    blank = box.x1 - box.x0 < 0.01 or box.y1 - box.y0 < 0.01
    return (0, 0, 0, 0) if blank else (box.x0, box.y0, box.x1, box.y1)
