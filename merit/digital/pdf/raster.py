"""A page's pixels: finished, without its text, and of its text alone."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import numpy as np
import pymupdf
from numpy.typing import NDArray
from pymupdf import mupdf

from merit.digital.pdf.device import Paint
from merit.digital.pdf.glyphs import Cluster, Drawing
from merit.errors import DocumentError
from merit.model import Box, Pixels

Mask = NDArray[np.uint8]

MAX_PAGE_MEGAPIXELS = 100
_BLACK = mupdf.new_floats(1)
_TEXT = ("fill_text", "stroke_text")
_ALL_BUT_TEXT = [
    *("fill_path", "stroke_path", "fill_image", "fill_image_mask", "fill_shade"),
    *("clip_path", "clip_stroke_path", "clip_text", "clip_stroke_text", "clip_image_mask", "pop_clip"),
    *(f"{end}_{part}" for end in ("begin", "end") for part in ("group", "mask", "tile")),
]


class Layers:
    """Those but the finished page are drawn only if they are asked for."""

    def __init__(self, page: pymupdf.Page, scale: float) -> None:
        self._page, self._scale = page, scale
        self.finished = rasterise(page, scale)
        self.size_px = self.finished.shape[1], self.finished.shape[0]

    @cached_property
    def ground(self) -> Pixels:
        return rasterise(self._page, self._scale, text=False)

    @cached_property
    def coverage(self) -> Mask:
        """Of the text, whatever its colour, and with nothing over it."""
        return _draw(self._page, self._scale, 1, _ALL_BUT_TEXT)


def scale_for(page: pymupdf.Page, dpi: int) -> float:
    scale = dpi / 72
    if page.rect.width * page.rect.height * scale**2 > MAX_PAGE_MEGAPIXELS * 1e6:
        raise DocumentError(f"a page is over the limit of {MAX_PAGE_MEGAPIXELS} megapixels at {dpi} dpi")
    return scale


def rasterise(page: pymupdf.Page, scale: float, *, text: bool = True) -> Pixels:
    return _draw(page, scale, 3, () if text else _TEXT)


def _draw(page: pymupdf.Page, scale: float, channels: int, without: Iterable[str]) -> NDArray[np.uint8]:
    """Not through a display list, as `get_pixmap` does: its rounding can move a picture by a whole pixel."""
    matrix = mupdf.FzMatrix(scale, 0, 0, scale, 0, 0)
    area = mupdf.fz_round_rect(mupdf.fz_transform_rect(mupdf.fz_bound_page(page.this), matrix))
    with _canvas([area.x0, area.y0, area.x1, area.y1], channels) as (image, device):
        for call in without:  # MuPDF skips what a device has no function for
            setattr(device.m_internal, call, None)
        mupdf.fz_run_page(page.this, device, matrix, mupdf.FzCookie())
    return image


@contextmanager
def _canvas(box: Box, channels: int) -> Iterator[tuple[NDArray[np.uint8], Any]]:
    """White pixels, or an empty mask, and a device that draws straight into the array."""
    size = box[3] - box[1], box[2] - box[0]
    image = np.zeros(size, np.uint8) if channels == 1 else np.full((*size, 3), 255, np.uint8)
    pixmap = mupdf.fz_new_pixmap_with_bbox_and_data(
        mupdf.FzColorspace() if channels == 1 else pymupdf.csRGB.this,
        mupdf.FzIrect(*box),
        mupdf.FzSeparations(),
        int(channels == 1),
        mupdf.python_mutable_buffer_data(image.data.cast("B")),
    )
    device = mupdf.fz_new_draw_device(mupdf.FzMatrix(), pixmap)  # it does not keep `pixmap` alive
    yield image, device
    mupdf.fz_close_device(device)


def draw_glyphs(clusters: list[Cluster], drawing: Drawing, box: Box) -> Mask:
    """The coverage of these glyphs alone, within a box of the page."""
    text = mupdf.FzText()
    for cluster in clusters:
        face = cluster.span.face
        matrix, (x, y) = mupdf.ll_fz_concat(face.matrix, mupdf.fz_identity), face.direction
        for index in cluster.glyphs:
            start, _, baseline = drawing.table[index, :3].tolist()
            matrix.e, matrix.f = start * x - baseline * y, start * y + baseline * x
            mupdf.ll_fz_show_glyph(text.m_internal, face.font, matrix, int(drawing.ids[index]), 0, 0, 0, 0, 0)
    with _canvas(box, 1) as (mask, device):
        mupdf.fz_fill_text(
            device, text, mupdf.FzMatrix(), pymupdf.csGRAY.this, (0.0,), 1.0, mupdf.FzColorParams()
        )
    return mask


def draw_shapes(shapes: list[Paint], box: Box) -> Mask:
    """The coverage of these filled shapes alone, within a box of the page."""
    with _canvas(box, 1) as (mask, device):
        for shape in shapes:
            mupdf.fz_fill_path(device, *shape.path, pymupdf.csGRAY.this, _BLACK, 1.0, mupdf.FzColorParams())
    return mask
