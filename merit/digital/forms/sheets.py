"""A form's file as a PDF of its empty pages."""

import zlib
from pathlib import Path

import numpy as np
import pymupdf
from PIL import Image, ImageOps, ImageSequence

from merit.blanks.widgets import MM_PER_PT, PDF_ERRORS, empty_widgets, open_pdf, read_widgets
from merit.digital.pdf.glyphs import read_drawing
from merit.digital.pdf.page import UNKNOWN, Reading, read_page
from merit.digital.pdf.raster import scale_for
from merit.digital.press import label_pages
from merit.errors import DocumentError, MeritError
from merit.files import MAX_PAGES
from merit.images import NOTICE, open_image
from merit.model import Document, Page
from merit.template import PageSettings, Template

_LONG_SIDE_MM = 297  # of a scan that does not say how large its sheet was
_SCREEN_DPI = 100  # up to this, an image's stated resolution is some program's default
_SHEET_MM = 50, 450
# All else in a catalogue or a page, such as scripts, attachments and the widgets' values, is dropped.
_KEPT = {"Type", "Pages", "OCProperties", "Lang", "OutputIntents"}
_KEPT |= {"Parent", "Resources", "Contents", "MediaBox", "CropBox", "Rotate", "Group", "UserUnit"}


def empty_form(path: Path) -> bytes:
    """Widgets are emptied and become part of their pages."""
    try:
        pdf = _emptied(path) if path.suffix.lower() == ".pdf" else _of_images(path)
        for xref in (pdf.pdf_catalog(), *(page.xref for page in pdf.pages())):
            for key in set(pdf.xref_get_keys(xref)) - _KEPT:
                pdf.xref_set_key(xref, key, "null")
        pdf.update_object(info := pdf.get_new_xref(), f"<</Producer(merit)/Subject({NOTICE})>>")
        pdf.xref_set_key(-1, "Info", f"{info} 0 R")
        pdf.xref_set_key(-1, "ID", "null")
        return bytes(
            pdf.tobytes(garbage=2, deflate=True, no_new_id=True, encryption=pymupdf.mupdf.PDF_ENCRYPT_NONE)
        )
    except PDF_ERRORS as error:
        raise MeritError(f"{path}: {error}") from None


def lacks_text(reading: Reading) -> bool:
    """Whether most of a page's print is in no text layer, or in fonts that do not say what they draw."""
    unknown = sum(fault.reason == UNKNOWN for _, _, fault in reading.unreadable)
    return unknown > len(reading.lines) or reading.unlabelled.dominant


def read_pages(
    sheets: list[pymupdf.Page],
    template: Template,
    document: Document,
    settings: PageSettings,
    remedy: str | None,
) -> list[Page]:
    """With a `remedy` to name, a page whose print has no text layer is refused."""
    readings = []
    for sheet in sheets:
        scale = scale_for(sheet, settings.dpi)
        readings.append(reading := read_page(sheet, scale, read_drawing(sheet, scale)))
        if remedy and lacks_text(reading):
            raise DocumentError(f"the words of page {sheet.number + 1} are in no text layer; {remedy}")
    return label_pages(template, document, readings, settings)


def _emptied(path: Path) -> pymupdf.Document:
    pdf = open_pdf(path)
    empty_widgets(pdf, read_widgets(pdf))
    pdf.bake()
    return pdf


def _of_images(path: Path) -> pymupdf.Document:
    """A page for each frame, as a TIFF file may hold several."""
    pdf = pymupdf.open()
    with open_image(path) as image:
        for frame in ImageSequence.Iterator(image) if image.format == "TIFF" else [image]:
            if pdf.page_count == MAX_PAGES:
                raise MeritError(f"{path}: it has more than the limit of {MAX_PAGES} pages")
            upright = ImageOps.exif_transpose(frame)
            dpi = np.array(frame.info.get("dpi", (0, 0)), float)
            size_mm = np.multiply(upright.size, 25.4) / np.maximum(dpi, 1)
            if not (dpi.max() > _SCREEN_DPI and _SHEET_MM[0] < size_mm.max() < _SHEET_MM[1]):
                size_mm = np.multiply(upright.size, _LONG_SIDE_MM / max(upright.size))
            if upright.mode.startswith("I"):  # of 16 bits
                upright = upright.point(lambda level: level / 257).convert("L")
            white = Image.new("RGBA", upright.size, "white")
            grey = upright.mode in ("1", "L")
            flat = Image.alpha_composite(white, upright.convert("RGBA")).convert("L" if grey else "RGB")
            page = pdf.new_page(-1, *(size_mm / MM_PER_PT).round(2).tolist())
            xref, space = pdf.get_new_xref(), "DeviceGray" if grey else "DeviceRGB"
            about = f"/Width {flat.width}/Height {flat.height}/BitsPerComponent 8/ColorSpace/{space}"
            pdf.update_object(xref, f"<</Type/XObject/Subtype/Image{about}/Interpolate true>>")
            pdf.update_stream(xref, zlib.compress(flat.tobytes()), compress=False)
            pdf.xref_set_key(xref, "Filter", "/FlateDecode")
            page.insert_image(page.rect, xref=xref, keep_proportion=False)
    return pdf
