"""Read one PDF page: its pixels, its readable words, its regions, and the print that has no label."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pymupdf

from merit.digital.docx.marked import Marked, Stretch
from merit.digital.pdf.glyphs import Drawing
from merit.digital.pdf.lines import Line, foreign_lines, marked_lines
from merit.digital.pdf.raster import Layers, rasterise
from merit.digital.pdf.words import InkWord
from merit.digital.structure.foreign import foreign_parts
from merit.digital.structure.parts import Arrangement
from merit.digital.structure.templates import template_parts
from merit.digital.unlabelled import Unlabelled, find_unlabelled
from merit.digital.visibility import Fault, find_faults
from merit.geometry import turned
from merit.model import Pixels

UNKNOWN = "unknown_characters"
_PAGES_HELD = 4  # the later pages of a document are drawn again when they are needed


@dataclass
class Reading:
    pixels: Pixels | Callable[[], Pixels]
    size_px: list[int]
    size_mm: list[float]
    lines: list[Line]  # in reading order, readable words only
    arrangement: Arrangement
    unreadable: list[tuple[Stretch | None, InkWord, Fault]]
    unlabelled: Unlabelled
    fonts: list[str]
    drawing: Drawing

    @property
    def image(self) -> Pixels:
        return self.pixels() if callable(self.pixels) else self.pixels


def read_page(page: pymupdf.Page, scale: float, drawing: Drawing, marked: Marked | None = None) -> Reading:
    """With `marked`, `drawing` is from before the true colours were restored, and `page` from after."""
    layers = Layers(page, scale)
    lines = marked_lines(drawing, marked) if marked else foreign_lines(drawing, layers)
    words = [word for line in lines for word in line.words]
    faults = find_faults(words, drawing, layers, marked.true_colours if marked else {})
    for word in words:
        if word not in faults and not _is_text(word.text):
            faults[word] = Fault(UNKNOWN, _masked(word.text))
        elif word not in faults and not marked and word.is_stacked:
            faults[word] = Fault("formula", word.text)
    unreadable = [
        (line.stretch, word, faults[word]) for line in lines for word in line.words if word in faults
    ]
    for line in lines if faults else ():
        line.words = [word for word in line.words if word not in faults]
    lines = [line for line in lines if line.words]
    px_per_mm = scale * 72 / 25.4
    arrangement = (
        template_parts(lines, drawing, marked, layers, px_per_mm)
        if marked
        else foreign_parts(lines, drawing, layers, px_per_mm)
    )
    width, height = layers.size_px
    figures = [
        turned(part.rect, arrangement.direction, back=True)
        for part in arrangement.parts
        if part.role.type == "picture"
    ]
    words = [word for line in lines for word in line.words]
    return Reading(
        layers.finished
        if (page.number or 0) < _PAGES_HELD
        else partial(_draw_again, page.parent, page.number, scale),
        [width, height],
        [round(page.rect.width * 25.4 / 72, 1), round(page.rect.height * 25.4 / 72, 1)],
        [line for part in arrangement.parts for line in part.lines],
        arrangement,
        unreadable,
        find_unlabelled(words, drawing.paints, figures, layers, px_per_mm),
        sorted({word.span.face.name for word in drawing.clusters if word.left < word.right}),
        drawing,
    )


def _is_text(text: str) -> bool:
    """Private-use and control characters say nothing of what was drawn."""
    if text.isascii():
        return text.isprintable()
    return "\ufffd" not in text and not any(unicodedata.category(c) in ("Co", "Cc") for c in text)


def _masked(text: str) -> str:
    return "".join(character if _is_text(character) else "?" for character in text)


def _draw_again(pdf: pymupdf.Document, number: int, scale: float) -> Pixels:
    image = rasterise(pdf[number], scale)
    pymupdf.TOOLS.store_shrink(100)  # it would keep each page's scan
    return image


def forget_closed_pdfs() -> None:
    """MuPDF keeps their fonts and pictures, some 200 kB a document, though no other PDF can use them."""
    pymupdf.TOOLS.store_shrink(100)
    pymupdf.TOOLS.glyph_cache_empty()
