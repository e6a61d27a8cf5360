"""Fill in a Word template's printed pages: its handwritten values, and the blanks that its pictures order."""

from dataclasses import dataclass

import pymupdf

from merit.digital.forms.entities import add_entities, link_by_rules
from merit.digital.forms.filler import Filler
from merit.digital.forms.orders import Placed
from merit.digital.forms.overlay import Overlay
from merit.digital.forms.retracing import Typesetting, retrace
from merit.model import Document, Page
from merit.template import PageSettings, Template


@dataclass(frozen=True)
class Unfilled:
    """What a proof leaves to be done."""

    placed: list[Placed]  # for each page
    typesetting: Typesetting | None  # None where nothing can be handwritten


def fill_in(
    pdf: pymupdf.Document,
    pages: list[Page],
    unfilled: Unfilled,
    template: Template,
    settings: PageSettings,
    document: Document,
    seed: int,
) -> None:
    filler, overlays = Filler(template, settings, document, seed), list(map(Overlay, pages))
    blanks = [placed.blanks for placed in unfilled.placed]
    filler.check_options([blank for listed in blanks for blank in listed])
    if unfilled.typesetting:
        retrace(pdf, unfilled.typesetting, overlays, blanks, filler, settings.dpi)
    for number, (overlay, placed) in enumerate(zip(overlays, unfilled.placed, strict=True)):
        annotation = overlay.page.annotation
        annotation["marks"] += placed.marks
        if written := [lines for lines in filler.fill(placed.blanks, overlay) if lines]:
            add_entities(annotation, [entity for lines in written for entity in lines])
            link_by_rules(template, annotation["form"], written)
        overlay.add_to(pdf, number, settings.dpi)
