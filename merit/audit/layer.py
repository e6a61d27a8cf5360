"""What a PDF says of a page: its pixels, the ink of its text alone, and its characters."""

import re
from dataclasses import dataclass

import numpy as np
import pymupdf
from numpy.typing import NDArray

from merit.digital.pdf.raster import rasterise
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
    """What differs without the text is text ink, whatever its colour or its background."""
    zoom = pymupdf.Matrix(dpi / 72, dpi / 72)
    image = rasterise(page, dpi / 72)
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

    ground = rasterise(page, dpi / 72, text=False)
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
