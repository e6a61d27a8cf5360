"""Pages that exist already: a PDF with a text layer, or an image with a FUNSD annotation."""

from pathlib import Path

import pymupdf

from merit.digital.forms.filled import read_filled
from merit.digital.pdf.glyphs import read_drawing
from merit.digital.pdf.page import UNKNOWN, Reading, forget_closed_pdfs, read_page
from merit.digital.pdf.raster import scale_for
from merit.digital.press import Printed, check_page_count, label_pages
from merit.digital.structure.parts import order_of
from merit.errors import DocumentError, MeritError
from merit.files import reading
from merit.funsd import read_form
from merit.geometry import corners_of
from merit.images import read_image
from merit.model import Annotation, Box, Document, Page, PageInfo, Region, Stock
from merit.template import PageSettings, Template

# A scan does not say how large its sheet was: the long side of A4 and of a card, and a roll's width.
_SIDE_MM = {"paper": 297, "card": 85.6, "thermal": 80}
_FORGET_AFTER = 4  # pages: MuPDF would keep the pixels of every scan


def read_existing(template: Template, document: Document, settings: PageSettings) -> Printed:
    source = document.source
    assert source
    path = Path(source.get("pdf") or source["annotation"])
    try:
        if "pdf" in source and (filled := read_filled(template, document, path, settings)):
            return Printed(None, filled)
        if "pdf" in source:
            readings = _read_pdf(path, settings.dpi)
            warnings = [
                f"{path}: page {n} is mostly a picture of text, which is marked `ignore`"
                for n in _pictured(readings)
            ]
            return Printed(None, label_pages(template, document, readings, settings), warnings)
        return Printed(None, [_read_funsd(document, Path(source["image"]), path, template.stock)])
    except (MeritError, pymupdf.mupdf.FzErrorBase, RuntimeError, OSError) as error:
        raise DocumentError(str(error) if str(path) in str(error) else f"{path}: {error}") from None


def _read_pdf(path: Path, dpi: int) -> list[Reading]:
    with reading(path):
        data = path.read_bytes()
    if b"%PDF" not in data[:1024]:
        raise DocumentError("not a PDF")
    pdf = pymupdf.open(stream=data, filetype="pdf")
    if pdf.needs_pass:
        raise DocumentError("it is protected by a password")
    check_page_count(pdf)
    readings = []
    for number, page in enumerate(pdf.pages(), 1):
        scale = scale_for(page, dpi)
        found = read_page(page, scale, read_drawing(page, scale))
        if number % _FORGET_AFTER == 0:
            forget_closed_pdfs()
        if found.unlabelled.dominant and not found.unlabelled.inset:
            raise _scanned(number)
        unknown = sum(len(word.text) for _, word, fault in found.unreadable if fault.reason == UNKNOWN)
        if unknown > sum(len(word.text) for line in found.lines for word in line.words):
            raise DocumentError(
                f"the fonts of page {number} do not say which characters they draw; run OCR on it"
            )
        readings.append(found)
    pictured = _pictured(readings)
    if 2 * len(pictured) >= len(readings) > 0:
        raise _scanned(pictured[0])
    if not any(found.lines for found in readings):
        raise DocumentError("it has no text layer, so it has no words")
    return readings


def _pictured(readings: list[Reading]) -> list[int]:
    return [number for number, found in enumerate(readings, 1) if found.unlabelled.dominant]


def _scanned(number: int) -> DocumentError:
    return DocumentError(
        f"page {number} has no text layer for most of its print, which is scanned or outlined; "
        "run OCR on it first"
    )


def _read_funsd(document: Document, image_path: Path, annotation_path: Path, stock: Stock) -> Page:
    image, form = read_image(image_path), read_form(annotation_path)
    height, width, _ = image.shape
    for entity in form:
        entity["box"] = _inside(entity["box"], width, height)
        for word in entity["words"]:
            word["box"] = _inside(word["box"], width, height)
    known_px = width if stock == "thermal" else max(width, height)
    size_mm = [round(side * _SIDE_MM[stock] / known_px, 1) for side in (width, height)]
    info = PageInfo(
        document=document.id,
        template=document.template,
        number=1,
        count=1,
        size_px=[width, height],
        size_mm=size_mm,
    )
    regions = [
        Region(
            id=n, type="text", box=e["box"], quad=corners_of(e["box"]), entities=[e["id"]], type_known=False
        )
        for n, e in enumerate(form[index] for index in order_of([entity["box"] for entity in form]))
    ]
    return Page(image, Annotation(form=form, hidden=[], marks=[], regions=regions, page=info))


def _inside(box: Box, width: int, height: int) -> Box:
    if box[0] >= width or box[1] >= height or box[2] < 0 or box[3] < 0:
        raise DocumentError(f"the box {box} lies outside its {width}x{height} image")
    left, top = max(0, box[0]), max(0, box[1])
    return [left, top, min(width, max(box[2], left + 1)), min(height, max(box[3], top + 1))]
