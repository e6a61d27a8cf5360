"""Fill in a Word template's printed pages: its handwritten values, and the blanks that its pictures order."""

from collections.abc import Sequence
from dataclasses import dataclass

import pymupdf

from merit.digital.forms.entities import link_by_rules
from merit.digital.forms.filler import Filler
from merit.digital.forms.orders import Placed
from merit.digital.forms.overlay import Overlay
from merit.digital.forms.regions import follow_captions
from merit.digital.forms.retracing import Typesetting, retrace
from merit.digital.structure import add_entities
from merit.geometry import holds
from merit.model import Annotation, Document, Page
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
    for number, placed in enumerate(unfilled.placed):
        _drop_stand_ins(pages[number].annotation, placed, settings.dpi)
        if placed.blanks or unfilled.typesetting:
            pages[number] = pages[number].drawn()
    filler, overlays = Filler(template, settings, document, seed), list(map(Overlay, pages))
    blanks = [placed.blanks for placed in unfilled.placed]
    filler.check_options([blank for listed in blanks for blank in listed])
    if unfilled.typesetting:
        retrace(pdf, unfilled.typesetting, overlays, blanks, filler, settings.dpi)
    for number, (overlay, placed) in enumerate(zip(overlays, unfilled.placed, strict=True)):
        annotation = overlay.page.annotation
        annotation["marks"] += placed.marks
        written = [lines for lines in filler.fill(placed.blanks, overlay) if lines]
        if placed.blanks or unfilled.typesetting:
            add_entities(annotation, [entity for lines in written for entity in lines])
            link_by_rules(template, annotation["form"], written)
            follow_captions(annotation, written)
        overlay.add_to(pdf, number, settings.dpi)


def _is_at(picture: Sequence[float], order: Sequence[float]) -> bool:
    """Not so for a larger picture that lies behind it."""
    return holds(picture, order) and holds(order, picture)


def _drop_stand_ins(annotation: Annotation, placed: Placed, dpi: int) -> None:
    """A blank's picture was only a placeholder, and a code holds no lettering."""
    blanks = [[side * dpi / 25.4 for side in blank.box_mm] for blank in placed.blanks]
    codes = [list(map(float, mark["box"])) for mark in placed.marks if mark["kind"] != "picture"]
    annotation["ignore"] = [
        area
        for area in annotation["ignore"]
        if area["reason"] != "picture" or not any(_is_at(area["box"], box) for box in (*blanks, *codes))
    ]
    annotation["regions"] = [
        region
        for region in annotation["regions"]
        if region["type"] != "picture"
        or region["entities"]
        or not any(_is_at(region["box"], b) for b in blanks)
    ]
