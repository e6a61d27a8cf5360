"""Print a document: from a template and its values to a PDF and labelled pages, or to an error."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import pymupdf

from merit.digital.docx import colours, fonts, pictures, roll
from merit.digital.docx.fill import Form
from merit.digital.docx.marked import Marked, Stretch
from merit.digital.docx.office import Office, has_math
from merit.digital.docx.wordml import shortened
from merit.digital.forms.orders import place_orders
from merit.digital.forms.retracing import note_typesetting
from merit.digital.forms.word import Unfilled, fill_in
from merit.digital.ink.stamps import Stamp, load_stamp, press_stamps
from merit.digital.labels import Labeller, ignored
from merit.digital.pdf import bidi
from merit.digital.pdf.glyphs import Drawing, read_drawing
from merit.digital.pdf.page import Reading, read_page
from merit.digital.pdf.raster import scale_for
from merit.errors import DocumentError
from merit.files import MAX_PAGES
from merit.images import NOTICE
from merit.model import Annotation, Document, Page, PageInfo
from merit.template import PageSettings, Template

_CONDENSED_PERCENT = (85, 70, 55)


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
    unfilled: Unfilled

    @cached_property
    def spoilt(self) -> dict[Stretch, str | None]:
        """Each value that is not whole on the pages, with the cause; None if nothing of it shows."""
        drawn: dict[Stretch | None, str] = defaultdict(str)
        causes: dict[Stretch | None, str] = {}
        for reading in self.readings:
            for line in reading.lines:
                drawn[line.stretch] += "".join(word.text for word in line.words)
            causes |= {stretch: fault.reason for stretch, _, fault in reading.unreadable if fault.shown}
        return {
            stretch: causes.get(stretch) or ("cut short" if stretch in drawn else None)
            for stretch in self.marked.prints
            if stretch.field
            and bidi.letters(stretch.text)
            and (stretch in causes or not bidi.is_whole(drawn.get(stretch, ""), stretch.text))
        }


class Press:
    """Prints the documents of one template."""

    def __init__(self, template: Template, settings: PageSettings, office: Office) -> None:
        self.template, self._settings, self._office = template, settings, office
        self.form = Form(template, settings.dpi, office)
        self._palette = colours.Palette()
        self._probe: tuple[list[str], set[Hashable]] | None = None

    @cached_property
    def _stamps(self) -> list[Stamp]:
        return [load_stamp(mark, self._settings.dpi) for mark in self.template.marks]

    @cached_property
    def _missing_fonts(self) -> list[str]:
        return fonts.missing_fonts(self.form.package)

    def print(self, document: Document, seed: int) -> Printed:
        proof = self.fitted(document.values)
        undrawn = self._check(proof, document.values)
        return self.finish(proof, document, seed, undrawn)

    def finish(self, proof: Proof, document: Document, seed: int, undrawn: list[Stretch]) -> Printed:
        """Label the pages and press their marks."""
        # Twins get the same marks, so that only their content differs; a repeated record has nothing else.
        owner = document.id if document.repeat else document.group or document.id
        pages = label_pages(self.template, document, proof.readings, self._settings)
        fill_in(proof.pdf, pages, proof.unfilled, self.template, self._settings, document, seed)
        for place, page in enumerate(pages):
            info = page.annotation["page"]
            info["font_substitutes"] = fonts.in_use(self.form.substituted_fonts, info["fonts"])
            if undrawn:
                info["undrawn"] = sorted({stretch.field for stretch in undrawn if stretch.field})
            if self._stamps:
                pages[place] = press_stamps(
                    self._stamps, page, (seed, document.template, owner, "mark", info["number"])
                )
        warnings = [
            f"{self.form.path}: {stretch.tag} is never drawn, so it has no label" for stretch in undrawn
        ]
        if any(reading.unlabelled.dominant for reading in proof.readings):
            warnings.append(
                f"{self.form.path}: most of a page's print is in pictures, so it is marked `ignore`"
            )
        warnings += [f"{self.form.path}: {missing}" for missing in self._missing_fonts]
        return Printed(_undated(proof.pdf), pages, list(dict.fromkeys(warnings)))

    def fitted(self, values: dict[str, Any]) -> Proof:
        """A proof; where the template allows it and a value is spoilt, with the long values set narrower."""
        proof, condensed = self.proof(values), dict[str, int]()
        for percent in _CONDENSED_PERCENT if self.template.condense else ():
            spoilt = self.faults(proof, values)
            if not spoilt:
                break
            wrapped = [line.stretch for reading in proof.readings for line in reading.lines if line.number]
            condensed |= {s.field: percent for s in (*spoilt, *wrapped) if s and s.field}
            proof = self.proof(values, condensed=condensed)
        return proof

    def proof(
        self, values: dict[str, Any], *, probing: bool = False, condensed: dict[str, int] | None = None
    ) -> Proof:
        marked = self.form.fill(values, probing=probing, condensed=condensed)
        pdf, drawings = self._lay_out(marked)
        placed = place_orders(pdf, self.form.orders, self.template, values, self._settings.dpi)
        pictures.put_back(pdf, self.form.pictures)
        if self._palette.lacks(marked, drawings):
            marked.unmark()
            self._palette.learn(marked, drawings, self._lay_out(marked)[1])
        marked.true_colours = true_colours = self._palette.true_colours(marked, drawings)
        by_hand = self._settings.writing.over(self.template.writing).has_hand
        typesetting = note_typesetting(pdf, marked.inks, true_colours) if by_hand else None
        colours.restore(pdf, true_colours)
        readings = [
            read_page(page, scale_for(page, self._settings.dpi), drawing, marked)
            for page, drawing in zip(pdf.pages(), drawings, strict=True)
        ]
        return Proof(pdf, marked, readings, Unfilled(placed, typesetting))

    def _lay_out(self, marked: Marked) -> tuple[pymupdf.Document, list[Drawing]]:
        data = self._office.convert(marked.docx())
        pdf = pymupdf.open(stream=data, filetype="pdf")
        check_page_count(pdf)
        if self.template.cut_mm is not None:
            roll.cut(pdf, self.template.cut_mm)
        if b"/Type3" in data:
            colours.let_glyphs_take_colour(pdf)
        return pdf, [
            read_drawing(page, scale_for(page, self._settings.dpi), ours=True) for page in pdf.pages()
        ]

    def _check(self, proof: Proof, values: dict[str, Any]) -> list[Stretch]:
        """Refuse a document with a spoilt value. Returns the values that the template never draws."""
        lines = (line for reading in proof.readings for line in reading.lines)
        drawn = (not line.stretch or line.stretch.latex is not None for line in lines)
        if any(formula.text.strip() for formula in proof.marked.formulas) and not (has_math() and any(drawn)):
            cause = (
                "are not drawn by LibreOffice" if has_math() else "need LibreOffice Math; see `merit doctor`"
            )
            raise DocumentError(f"{self.form.path}: its equations {cause}")
        if problems := list(self.faults(proof, values).values()):
            more = f"; and {len(problems) - 3} more" if len(problems) > 3 else ""
            raise DocumentError("; ".join(problems[:3]) + more)
        return list(proof.spoilt)

    def faults(self, proof: Proof, values: dict[str, Any]) -> dict[Stretch, str]:
        """A message for each spoilt value, but for those that the template never draws."""
        never = self.never_drawn(values) if None in proof.spoilt.values() else set()
        return {
            stretch: f"'{stretch.field}' ({shortened(stretch.text)!r}) is {cause or 'lost'}: {stretch.tag}"
            for stretch, cause in proof.spoilt.items()
            if cause or _site(stretch) not in never
        }

    def never_drawn(self, values: dict[str, Any]) -> set[Hashable]:
        """The tags of which nothing shows even when all values are one letter and all lists one item."""
        key = self.form.probe_text(values)
        if self._probe is None or self._probe[0] != key:
            probe = self.proof(values, probing=True)
            spoilt = probe.spoilt
            shown = {_site(stretch) for stretch in probe.marked.prints if spoilt.get(stretch, "shown")}
            self._probe = key, set(map(_site, spoilt)) - shown
        return self._probe[1]


def _site(stretch: Stretch) -> Hashable:
    """The place in the template that printed it. Equal tags may stand in several."""
    return stretch.tag, stretch.printed and stretch.printed.line


def _undated(pdf: pymupdf.Document) -> bytes:
    """The file, without the dates and ids that would make equal documents differ."""
    info = int(pdf.xref_get_key(-1, "Info")[1].split()[0])
    pdf.update_object(info, f"<</Producer(merit)/Subject({NOTICE})>>")
    kind, described = pdf.xref_get_key(pdf.pdf_catalog(), "Metadata")
    if kind == "xref":
        pdf.update_stream(int(described.split()[0]), b" ")
        pdf.xref_set_key(pdf.pdf_catalog(), "Metadata", "null")
    pdf.xref_set_key(-1, "ID", "null")
    pdf.xref_set_key(-1, "DocChecksum", "null")
    return bytes(pdf.tobytes(no_new_id=True))


def check_page_count(pdf: pymupdf.Document) -> None:
    if pdf.page_count > MAX_PAGES:
        raise DocumentError(f"it has {pdf.page_count} pages, over the limit of {MAX_PAGES}")


def label_pages(
    template: Template, document: Document, readings: list[Reading], settings: PageSettings
) -> list[Page]:
    labeller = Labeller(template, document.values, readings, settings.characters)
    pages = []
    for number, reading in enumerate(readings, 1):
        info = PageInfo(
            document=document.id,
            template=document.template,
            number=number,
            count=len(readings),
            size_px=reading.size_px,
            size_mm=reading.size_mm,
            fonts=reading.fonts,
        )
        form = labeller.entities(reading)
        annotation = Annotation(
            form=form,
            hidden=labeller.hidden(reading),
            marks=[],
            ignore=ignored(reading),
            regions=labeller.regions(reading, form),
            page=info,
        )
        pages.append(Page(reading.pixels, annotation))
    return pages
