"""What is filled in after a page is printed. It goes into the image, and into the PDF as an annotation."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import pymupdf
from isal import isal_zlib

from merit.digital.ink.pen import Patch, tints
from merit.model import Box, Page, Pixels

NAME = "merit-filling"
_INSET_PX = 0.01  # or rounding would spread a picture over one pixel more


@dataclass
class Overlay:
    """Each thing is tagged with what it is, and with its text or its field."""

    page: Page
    _content: list[bytes] = field(default_factory=list)

    def ink(self, tag: str, text: str, patch: Patch) -> None:
        patch.lay(self.page.image)
        palette = b"[/I/RGB 255<%s>]" % tints(patch.colour).tobytes().hex().encode()
        self._draw(tag, text, patch.box, b"/Ink gs", palette, patch.cover.tobytes())

    def picture(self, tag: str, text: str, left: int, top: int, pixels: Pixels) -> None:
        height, width, _ = pixels.shape
        self.page.image[top : top + height, left : left + width] = pixels
        self._draw(tag, text, [left, top, left + width, top + height], b"", b"/RGB", pixels.tobytes())

    def note(self, tag: str, text: str, box: Box) -> None:
        """Something of the form itself, such as a checkbox."""
        self._content.append(_opening(tag, text, box) + b"Q EMC")

    def _draw(self, tag: str, text: str, box: Box, state: bytes, space: bytes, samples: bytes) -> None:
        deflated = isal_zlib.compress(samples, 0)
        about = b"/W %d/H %d/BPC 8/CS%s/F/Fl/L %d" % (box[2] - box[0], box[3] - box[1], space, len(deflated))
        self._content.append(
            b"%s%s BI%s ID %s\nEI Q EMC" % (_opening(tag, text, box), state, about, deflated)
        )

    def add_to(self, pdf: pymupdf.Document, number: int, dpi: int) -> None:
        if not self._content:
            return
        page = pdf[number]
        to_pdf = pymupdf.Matrix(72 / dpi, 72 / dpi) * ~_page_matrix(page)
        area = _numbers(pymupdf.Rect(0, 0, *self.page.annotation["page"]["size_px"]) * to_pdf)
        look, annotation = pdf.get_new_xref(), pdf.get_new_xref()
        ink = "/ExtGState<</Ink<</BM/Multiply>>>>"
        pdf.update_object(look, f"<</Type/XObject/Subtype/Form/BBox[{area}]/Resources<<{ink}>>>>")
        content = b"\n".join([f"{_numbers(to_pdf)} cm".encode(), *self._content])
        pdf.update_stream(look, isal_zlib.compress(content, 0), compress=False)
        pdf.xref_set_key(look, "Filter", "/FlateDecode")
        pdf.update_object(
            annotation, f"<</Type/Annot/Subtype/Stamp/NM({NAME})/F 196/Rect[{area}]/AP<</N {look} 0 R>>>>"
        )
        others = "".join(f"{xref} 0 R " for xref, *_ in page.annot_xrefs())
        pdf.xref_set_key(page.xref, "Annots", f"[{others}{annotation} 0 R]")


def _page_matrix(page: pymupdf.Page) -> pymupdf.Matrix:
    """From the PDF's own coordinates to the page as it is shown. PyMuPDF's leaves out the turn."""
    matrix = pymupdf.mupdf.FzMatrix()
    pymupdf.mupdf.pdf_page_transform(
        pymupdf.mupdf.pdf_page_from_fz_page(page.this), pymupdf.mupdf.FzRect(), matrix
    )
    return pymupdf.Matrix(matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f)


def _numbers(values: Sequence[float]) -> str:
    return " ".join(f"{value:.7f}" for value in values)


def _opening(tag: str, text: str, box: Box) -> bytes:
    left, top, right, bottom = box
    place = right - left - 2 * _INSET_PX, top - bottom + 2 * _INSET_PX, left + _INSET_PX, bottom - _INSET_PX
    said = text.encode("utf-16-be").hex()
    return "/{}<</Alt<feff{}>>>BDC q {:.2f} 0 0 {:.2f} {:.2f} {:.2f} cm ".format(tag, said, *place).encode()
