"""Print a document: from a template and its values to a PDF and labelled pages, or to an error."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pymupdf

from merit import seeds
from merit.digital import colours, pictures, spelling
from merit.digital.fill import Form
from merit.digital.glyphs import Drawing, read_drawing
from merit.digital.labels import Labeller
from merit.digital.markers import Marked, Stretch
from merit.digital.marks import Stamp, load_stamp, press_stamp
from merit.digital.office import Office
from merit.digital.reading import Reading, read_page, scale_for
from merit.digital.tags import Tag
from merit.errors import DocumentError
from merit.images import NOTICE
from merit.model import Annotation, Document, Page, PageInfo
from merit.template import PageSettings, Template

MAX_PAGES = 200


@dataclass(frozen=True)
class Printed:
    pdf: bytes | None
    pages: list[Page]
    warnings: list[str] = field(default_factory=list)  # about the template, the same for every document


@dataclass(frozen=True)
class Proof:
    """A filled document after layout, with its true colours."""

    pdf: pymupdf.Document
    marked: Marked
    readings: list[Reading]

    def spoilt(self) -> dict[Stretch, str | None]:
        """Each value that is not whole on the pages, with the cause; None if nothing of it shows."""
        drawn: dict[Stretch | None, str] = defaultdict(str)
        causes = {}
        for reading in self.readings:
            for line in reading.lines:
                drawn[line.stretch] += "".join(word.text for word in line.words)
            causes |= {stretch: fault.reason for stretch, _, fault in reading.unreadable if not fault.unseen}
        return {
            stretch: causes.get(stretch) or ("cut short" if stretch in drawn else None)
            for stretch in self.marked.prints
            if stretch.field
            and spelling.letters(stretch.text)
            and (stretch in causes or not spelling.is_whole(drawn.get(stretch, ""), stretch.text))
        }


class Press:
    """Prints the documents of one template."""

    def __init__(self, template: Template, settings: PageSettings, office: Office) -> None:
        self.template, self._settings, self._office = template, settings, office
        self.form = Form(template, settings.dpi)
        self._palette = colours.Palette()
        self._probe: tuple[bytes, set[Tag | None]] | None = None

    @cached_property
    def _stamps(self) -> list[Stamp]:
        return [load_stamp(mark, self._settings.dpi) for mark in self.template.marks]

    def print(self, document: Document, seed: int) -> Printed:
        proof = self.proof(document.values)
        undrawn = self._check(proof, document.values)
        pages = label_pages(self.template, document, proof.readings, self._settings)
        for page in pages:
            info = page.annotation["page"]
            if undrawn:
                info["undrawn"] = sorted({stretch.field for stretch in undrawn if stretch.field})
            for number, stamp in enumerate(self._stamps):
                key = seeds.derive(
                    seed, document.template, document.group or document.id, "mark", info["number"], number
                )
                if mark := press_stamp(stamp, page, np.random.default_rng(key)):
                    page.annotation["marks"].append(mark)
        proof.pdf.set_metadata({"subject": NOTICE, "producer": "merit"})
        proof.pdf.xref_set_key(-1, "ID", "null")  # with the dates, these make equal documents differ
        proof.pdf.xref_set_key(-1, "DocChecksum", "null")
        warnings = [
            f"{self.form.path}: {stretch.tag} is never drawn, so it has no label" for stretch in undrawn
        ]
        return Printed(proof.pdf.tobytes(no_new_id=True), pages, list(dict.fromkeys(warnings)))

    def proof(self, values: dict[str, Any], *, probing: bool = False) -> Proof:
        marked = self.form.fill(values, probing=probing)
        pdf, drawings = self._lay_out(marked)
        if self._palette.lacks(marked.inks, drawings):
            marked.unmark()
            self._palette.learn(marked.inks, drawings, self._lay_out(marked)[1])
        true_colours = self._palette.true_colours(marked.inks, drawings)
        colours.restore(pdf, true_colours)
        readings = [
            read_page(page, scale_for(page, self._settings.dpi), drawing, marked.inks, true_colours)
            for page, drawing in zip(pdf, drawings, strict=True)
        ]
        return Proof(pdf, marked, readings)

    def _lay_out(self, marked: Marked) -> tuple[pymupdf.Document, list[Drawing]]:
        pdf = pymupdf.open(stream=self._office.convert(marked.docx()), filetype="pdf")
        check_page_count(pdf)
        pictures.put_back(pdf, self.form.pictures)
        return pdf, [read_drawing(page, scale_for(page, self._settings.dpi)) for page in pdf]

    def _check(self, proof: Proof, values: dict[str, Any]) -> list[Stretch]:
        """Refuse a document with a spoilt value. Returns the values that the template never draws."""
        spoilt = proof.spoilt()
        absent = [stretch for stretch, cause in spoilt.items() if cause is None]
        never = self.never_drawn(values) if absent else set()
        problems = [
            f"'{stretch.field}' ({_excerpt(stretch.text)}) is {cause or 'lost'}: {stretch.tag}"
            for stretch, cause in spoilt.items()
            if cause or stretch.tag not in never
        ]
        if problems:
            more = f"; and {len(problems) - 3} more" if len(problems) > 3 else ""
            raise DocumentError("; ".join(problems[:3]) + more)
        return absent

    def never_drawn(self, values: dict[str, Any]) -> set[Tag | None]:
        """The tags of which nothing shows even when all values are one letter and all lists one item."""
        key = self.form.fill(values, probing=True).docx()
        if self._probe is None or self._probe[0] != key:
            probe = self.proof(values, probing=True)
            spoilt = probe.spoilt()
            shown = {stretch.tag for stretch in probe.marked.prints if spoilt.get(stretch, "shown")}
            self._probe = key, {stretch.tag for stretch in spoilt} - shown
        return self._probe[1]


def check_page_count(pdf: pymupdf.Document) -> None:
    if pdf.page_count > MAX_PAGES:
        raise DocumentError(f"it has {pdf.page_count} pages, over the limit of {MAX_PAGES}")


def label_pages(
    template: Template, document: Document, readings: list[Reading], settings: PageSettings
) -> list[Page]:
    labeller = Labeller(template, document.values, readings, settings.characters)
    pages = []
    for number, reading in enumerate(readings, 1):
        height, width, _ = reading.image.shape
        info = PageInfo(
            document=document.id,
            template=document.template,
            number=number,
            count=len(readings),
            size_px=[width, height],
            size_mm=reading.size_mm,
            fonts=reading.fonts,
        )
        form = labeller.entities(reading)
        pages.append(
            Page(reading.image, Annotation(form=form, hidden=labeller.hidden(reading), marks=[], page=info))
        )
    return pages


def _excerpt(text: str) -> str:
    return repr(text if len(text) <= 40 else text[:37] + "...")
