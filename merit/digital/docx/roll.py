"""Paper from a roll: the page is laid out long enough for anything, and then cut below the print."""

import pymupdf

from merit.digital.docx.package import Package
from merit.digital.docx.wordml import W
from merit.errors import DocumentError, MeritError

MAX_LENGTH_MM = 3000
_PT_PER_MM = 72 / 25.4


def unroll(package: Package) -> None:
    root = package.trees[package.main]
    if any(
        "".join(package.trees[part].itertext()).strip() for part in package.related(package.main, "footer")
    ):
        raise MeritError(
            f"{package.path}: with `cut_mm` it is a roll, which has no footer; move that into the body"
        )
    for size in root.iter(W + "pgSz"):
        size.set(W + "h", str(round(MAX_LENGTH_MM * _PT_PER_MM * 20)))
        size.attrib.pop(W + "orient", None)


def cut(pdf: pymupdf.Document, below_mm: float) -> None:
    """A page break gives another slip."""
    for page in pdf.pages():
        whole = page.rect
        # LibreOffice may paint the page's own ground, which is not print.
        ends = (box[3] for _, box in page.get_bboxlog() if box[3] - box[1] < 0.9 * whole.height)
        length = max(ends, default=0) + below_mm * _PT_PER_MM
        if length > 0.95 * whole.height:
            raise DocumentError(f"its slip is longer than the limit of {0.95 * MAX_LENGTH_MM:,.0f} mm")
        top = page.mediabox.y1
        pdf.xref_set_key(
            page.xref, "MediaBox", f"[0 {top - round(max(length, 36)):.4f} {whole.width:.4f} {top:.4f}]"
        )
