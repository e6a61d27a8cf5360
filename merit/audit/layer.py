"""What a PDF says of a page: its pixels, the ink of its text alone, and its characters."""

import re
from dataclasses import dataclass

import numpy as np
import pymupdf
from numpy.typing import NDArray
from pymupdf import mupdf

from merit.images import difference
from merit.model import Pixels

UNSAID = "\ufffd"
_SYMBOLIC = re.compile(
    "(standard|open)?symbol|w[ie][nb]g?dings|(itc)?(zapf)?dingbats|d050000l|zadb", re.IGNORECASE
)
_FLAGS = pymupdf.TEXT_ACCURATE_BBOXES | pymupdf.TEXT_PRESERVE_LIGATURES


@dataclass(frozen=True)
class Layer:
    image: Pixels
    ground: Pixels  # without the text
    ink: NDArray[np.uint8]  # how far text moves each pixel, in levels
    characters: list[str]  # in drawing order, without spaces
    boxes_px: NDArray[np.float64]  # of each character: as high as its ink, and as wide as its advance
    sizes_px: list[float]  # of each character's font
    painted: list[bool]
    runs: list[int]  # for each character, a number that those of one line and colour share


def read_layer(page: pymupdf.Page, dpi: int) -> Layer:
    """Takes the text off `page`. What then differs is text ink, whatever its colour or its background."""
    zoom = pymupdf.Matrix(dpi / 72, dpi / 72)
    image = _render(page, zoom)
    characters, sizes_px, painted, runs = [], [], [], []
    boxes: list[tuple[float, ...]] = []
    numbers: dict[tuple[int, int], int] = {}
    lines = [line for block in page.get_text("rawdict", flags=_FLAGS)["blocks"] for line in block["lines"]]
    for place, line in enumerate(lines):
        for span in line["spans"]:
            drawn = [character for character in span["chars"] if not character["c"].isspace()]
            # The PDF's own word for a symbol font's glyph is often wrong.
            symbolic = _SYMBOLIC.match(span["font"])
            characters += [UNSAID if symbolic and not _is_sign(one["c"]) else one["c"] for one in drawn]
            for character in drawn:  # the later characters of a ligature have no width
                box = character["bbox"]
                follows = box[0] == box[2] or box[1] == box[3]
                boxes.append(boxes[-1] if boxes and follows else box)
            sizes_px += [span["size"] * dpi / 72] * len(drawn)
            painted += [span["alpha"] > 0] * len(drawn)
            runs += [numbers.setdefault((place, span["color"]), len(numbers))] * len(drawn)
    a, b, c, d, e, f = page.rotation_matrix * zoom
    corners = np.reshape(boxes, (-1, 2, 2)) @ np.array([[a, b], [c, d]]) + (e, f)

    whole = page.rect * page.derotation_matrix
    page.add_redact_annot(whole, fill=False, cross_out=False)  # type: ignore[arg-type]
    page.apply_redactions(images=0, graphics=0)  # 0 leaves them as they are
    ground = _render(page, zoom)
    return Layer(
        image,
        ground,
        difference(image, ground),
        characters,
        np.hstack([corners.min(1), corners.max(1)]),
        sizes_px,
        painted,
        runs,
    )


def _is_sign(character: str) -> bool:
    return "\xff" < character < "\ue000"


def _render(page: pymupdf.Page, zoom: pymupdf.Matrix) -> Pixels:
    """Not by `get_pixmap`, whose display list rounds otherwise and can move a picture by a whole pixel."""
    pixmap = pymupdf.Pixmap(pymupdf.csRGB, (page.rect * zoom).irect, False)
    pixmap.clear_with(255)
    device = mupdf.fz_new_draw_device(mupdf.FzMatrix(), pixmap.this)
    scale = mupdf.FzMatrix(zoom.a, 0, 0, zoom.d, 0, 0)
    mupdf.fz_run_page(page.this, device, scale, mupdf.FzCookie())
    mupdf.fz_close_device(device)
    return np.frombuffer(pixmap.samples, np.uint8).reshape(pixmap.height, pixmap.width, 3)
