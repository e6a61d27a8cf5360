"""Read one PDF page: its pixels, and its text as lines that each belong to one stretch."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

import numpy as np
import pymupdf
from pymupdf import mupdf

from merit.digital.docx.markers import Ink, Stretch
from merit.digital.pdf.bidi import letters, right_to_left, spell
from merit.digital.pdf.glyphs import Cluster, Drawing
from merit.digital.pdf.words import InkWord, lines_of
from merit.digital.visibility import Fault, find_faults
from merit.errors import DocumentError
from merit.model import Pixels

MAX_PAGE_MEGAPIXELS = 100
_COLUMN_GAP_EM = 1.0  # in a PDF from elsewhere, a wider gap parts two entities
_SPACED_OUT_EM = 2.5  # within a paragraph, so does a long row of spaces


@dataclass(eq=False)
class Line:
    stretch: Stretch | None  # None for text that no run printed, such as a list number
    words: list[InkWord]  # in logical order
    number: int = 0  # among the lines of its stretch on this page


@dataclass
class Reading:
    image: Pixels
    size_mm: list[float]
    lines: list[Line]  # in reading order, readable words only
    unreadable: list[tuple[Stretch | None, InkWord, Fault]]
    fonts: list[str]
    drawing: Drawing


def scale_for(page: pymupdf.Page, dpi: int) -> float:
    scale = dpi / 72
    if page.rect.width * page.rect.height * scale**2 > MAX_PAGE_MEGAPIXELS * 1e6:
        raise DocumentError(f"a page is over the limit of {MAX_PAGE_MEGAPIXELS} megapixels at {dpi} dpi")
    return scale


def read_page(
    page: pymupdf.Page,
    scale: float,
    drawing: Drawing,
    inks: Mapping[int, Ink],
    true_colours: Mapping[int, int],
) -> Reading:
    """`drawing` is from before the true colours were restored, `page` from after."""
    image = _rasterise(page, scale)
    lines = _lines(drawing, inks)
    faults = find_faults([word for line in lines for word in line.words], drawing, image, true_colours)
    unreadable = [
        (line.stretch, word, faults[word]) for line in lines for word in line.words if word in faults
    ]
    for line in lines if faults else ():
        line.words = [word for word in line.words if word not in faults]
    size_mm = [round(page.rect.width * 25.4 / 72, 1), round(page.rect.height * 25.4 / 72, 1)]
    fonts = sorted({word.span.face.name for word in drawing.clusters if word.left < word.right})
    return Reading(
        image, size_mm, _in_reading_order([line for line in lines if line.words]), unreadable, fonts, drawing
    )


def _rasterise(page: pymupdf.Page, scale: float) -> Pixels:
    """As `get_pixmap` would, but straight into an array of ours, which spares a copy of the page."""
    matrix = mupdf.FzMatrix(scale, 0, 0, scale, 0, 0)
    area = mupdf.fz_round_rect(mupdf.fz_transform_rect(mupdf.fz_bound_page(page.this), matrix))
    image = np.full((area.y1 - area.y0, area.x1 - area.x0, 3), 255, np.uint8)
    samples = mupdf.python_mutable_buffer_data(image.data.cast("B"))
    pixmap = mupdf.fz_new_pixmap_with_bbox_and_data(
        pymupdf.csRGB.this, area, mupdf.FzSeparations(), 0, samples
    )
    device = mupdf.fz_new_draw_device(mupdf.FzMatrix(), pixmap)
    mupdf.fz_run_page(page.this, device, matrix, mupdf.FzCookie())
    mupdf.fz_close_device(device)
    return image


def _lines(drawing: Drawing, inks: Mapping[int, Ink]) -> list[Line]:
    groups: dict[tuple[Stretch | None, tuple[float, float]], list[Cluster]] = defaultdict(list)
    for span, clusters in groupby(drawing.clusters, attrgetter("span")):
        ink = inks.get(span.colour)
        groups[ink.stretch if ink else None, span.face.direction] += clusters
    lines = []
    for (stretch, _), group in groups.items():
        for number, words in enumerate(lines_of(group, spaces_drawn=stretch is not None)):
            widest = _COLUMN_GAP_EM if stretch is None else None if stretch.printed else _SPACED_OUT_EM
            for part in _parted(words, widest):
                spelt = [word for word in spell(part, stretch.text if stretch else "") if word.text.strip()]
                lines.append(Line(stretch, spelt, number))
    return _without_shadows(lines) if inks else lines


def _parted(words: list[InkWord], widest_em: float | None) -> list[list[InkWord]]:
    parts = [[words[0]]]
    for word in words[1:]:
        if widest_em is not None and word.start - parts[-1][-1].end > widest_em * word.size_px:
            parts.append([])
        parts[-1].append(word)
    return parts


def _without_shadows(lines: list[Line]) -> list[Line]:
    """Shadowed and embossed text is drawn a second time, in a colour that is not its marker."""
    unmarked = [line for line in lines if line.stretch is None]
    marked = defaultdict(list)
    for line in lines if unmarked else ():
        for word in line.words if line.stretch else ():
            marked[letters(word.text)].append(word)
    for line in unmarked:
        line.words = [
            word
            for word in line.words
            if not any(
                abs(word.start - twin.start) + abs(word.baseline - twin.baseline) < 0.3 * word.size_px
                for twin in marked.get(letters(word.text), ())
            )
        ]
    return lines


def _in_reading_order(lines: list[Line]) -> list[Line]:
    """Rows from the top; within a row from the left, or from the right where most of it is written so."""

    def height(line: Line) -> float:
        word = line.words[0]
        return (
            word.baseline - 0.3 * word.size_px
            if word.clusters[0].span.face.direction == (1, 0)
            else word.bounds[1]
        )

    rows: list[list[Line]] = []
    for line in sorted(lines, key=height):
        first = rows[-1][0] if rows else None
        if first and height(line) - height(first) < 0.5 * min(line.words[0].size_px, first.words[0].size_px):
            rows[-1].append(line)
        else:
            rows.append([line])
    ordered = []
    for row in rows:
        texts = [word.text for line in row for word in line.words]
        leftward = sum(map(right_to_left, texts))
        backwards = leftward > 0 and 2 * leftward > sum(any(map(str.isalpha, text)) for text in texts)
        ordered += sorted(row, key=lambda line: line.words[0].bounds[0], reverse=backwards)
    return ordered


def forget_closed_pdfs() -> None:
    """MuPDF keeps their fonts and pictures, some 200 kB a document, though no other PDF can use them."""
    pymupdf.TOOLS.store_shrink(100)
    pymupdf.TOOLS.glyph_cache_empty()
