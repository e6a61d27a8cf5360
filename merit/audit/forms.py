"""The labels of a form: its captions, a scan's listed words, and the widgets of a filled PDF."""

from collections import Counter
from collections.abc import Iterator

import cv2
import numpy as np
import pymupdf

from merit.audit.faults import Problem, quoted
from merit.audit.filling import letters, render, without
from merit.audit.structure import words_of
from merit.model import OTHER, Annotation, Entity, Pixels
from merit.template import Template

_SLACK_PX = 1.5
_REDRAWN = 64  # levels by which a renderer may differ
_TICKED = (pymupdf.mupdf.PDF_WIDGET_TYPE_CHECKBOX, pymupdf.mupdf.PDF_WIDGET_TYPE_RADIOBUTTON)


def take_captions(page: Annotation, template: Template) -> tuple[list[Entity], list[Problem]]:
    """The entities without the labels and links that captions give them, and what is wrong with those."""
    form, problems = page["form"], list[Problem]()
    named = {
        (letters(b.caption), b.field)
        for b in template.blanks
        if b.caption and b.page == page["page"]["number"]
    }
    if not named:
        return form, problems
    by_rule = {(letters(key), field) for key, field in template.links}
    texts = {text for text, _ in named}
    captions = {e["id"]: letters(e["text"]) for e in form if "field" not in e and letters(e["text"]) in texts}
    shown = {text for number, text in captions.items() if form[number]["label"] != OTHER}

    def pair(link: list[int]) -> tuple[str | None, str | None]:
        return captions.get(link[0]), form[link[1]].get("field")

    rest = []
    for entity in form:
        due = {text for text, field in named if field == entity.get("field")}
        if due and due <= shown and not any(pair(link) in named for link in entity["linking"]):
            problems.append(("links", f"{quoted(entity['text'])} has no link from its caption"))
        links = [link for link in entity["linking"] if pair(link) not in named - by_rule]
        is_caption = entity["id"] in captions and entity["label"] == "question"
        if links != entity["linking"] and entity["label"] == OTHER and "field" not in entity:
            problems.append(("labels", f"the caption {quoted(entity['text'])} is labelled 'other'"))
        rest.append(
            entity
            | {
                "linking": links,
                "label": template.static.get(entity["text"], OTHER) if is_caption else entity["label"],
            }
        )
    return rest, problems


def is_listed(page: Annotation, template: Template) -> bool:
    return any(word.page == page["page"]["number"] for word in template.words)


def listed_problems(
    page: Annotation, image: Pixels, sheet: pymupdf.Page, dpi: int, template: Template
) -> Iterator[Problem]:
    """A scan's words must be those of its YAML file, and its image the PDF's but for stamps."""
    listed = [word for word in template.words if word.page == page["page"]["number"]]
    boxes = (np.array([word.box_mm for word in listed]) * dpi / 25.4).clip(0, page["page"]["size_px"] * 2)
    for word in words_of(page):
        near = np.flatnonzero(np.abs(boxes - word["box"]).max(1) <= _SLACK_PX)
        if not word.get("read") or all(listed[at].text != word["text"] for at in near):
            yield (
                "ink",
                f"{quoted(word['text'])} at {word['box']} is not among the form's words that were read",
            )
    for text in Counter(word.text for word in listed) - Counter(
        word["text"] for word in (*words_of(page), *page["hidden"])
    ):
        yield "ink", f"the form's word {quoted(text)} has no box"
    drawn = render(sheet, dpi)
    changed = (
        cv2.absdiff(image, drawn).max(2) > _REDRAWN
        if drawn.shape == image.shape
        else np.ones(image.shape[:2], bool)
    )
    for left, top, right, bottom in (mark["box"] for mark in page["marks"]):
        changed[top:bottom, left:right] = False
    if changed.sum() > 2:
        yield "ink", "the image differs from its PDF, and no mark explains it"


def take_ticks(
    sheet: pymupdf.Page, page: Annotation, image: Pixels, dpi: int
) -> tuple[Annotation, Pixels, list[Problem]]:
    """Check what a user's PDF holds in its widgets. Then empty its checkboxes, whose ticks are no words."""
    zoom = sheet.rotation_matrix * pymupdf.Matrix(dpi / 72, dpi / 72)
    widgets = [(widget, widget.rect * zoom) for widget in sheet.widgets()]
    marks = [mark for mark in page["marks"] if mark["kind"] == "checkbox"]
    values = [entity for entity in page["form"] if "field" in entity]
    problems = list(_value_problems(values, widgets))
    squares = [(widget, area) for widget, area in widgets if widget.field_type in _TICKED]
    for mark in marks:
        near = [
            widget
            for widget, area in squares
            if np.abs(np.subtract(tuple(area), mark["box"])).max() <= _SLACK_PX
        ]
        if not any(_is_named(widget, mark["field"]) for widget in near):
            problems.append(("ink", f"the checkbox of '{mark['field']}' is not in the box {mark['box']}"))
        elif mark.get("checked") not in [_is_on(sheet.parent, widget) for widget in near]:
            problems.append(("values", f"the checkbox of '{mark['field']}' has the other state in the PDF"))
    for widget, _ in widgets if marks or values else ():
        if widget.field_type == pymupdf.mupdf.PDF_WIDGET_TYPE_SIGNATURE and not widget.is_signed:
            sheet.parent.xref_set_key(widget.xref, "FT", "/Tx")  # without MuPDF's arrow that says SIGN
            sheet.parent.xref_set_key(widget.xref, "AP", "null")
    if not squares:
        return page, image, problems
    full = render(sheet, dpi)
    for widget, _ in squares:
        sheet.parent.xref_set_key(widget.xref, "AS", "/Off")
        sheet.parent.xref_set_key(widget.xref, "V", "/Off")
    rest = page | {"marks": [mark for mark in page["marks"] if mark not in marks]}
    return rest, without(image, full, render(sheet, dpi)) if full.shape == image.shape else image, problems


def _is_on(pdf: pymupdf.Document, widget: pymupdf.Widget) -> bool:
    kind, state = pdf.xref_get_key(widget.xref, "AS")
    return (state if kind == "name" else f"/{widget.field_value or 'Off'}") != "/Off"


def _is_named(widget: pymupdf.Widget, field: str) -> bool:
    """A field is a widget's name or its end, and an option may follow."""
    return letters(widget.field_name.rpartition(".")[2].replace("[0]", "")) in letters(field)


def _value_problems(
    values: list[Entity], widgets: list[tuple[pymupdf.Widget, pymupdf.Rect]]
) -> Iterator[Problem]:
    for entity in values:
        middle = np.reshape(entity["box"], (2, 2)).mean(0).tolist()
        own = [
            widget for widget, area in widgets if area.contains(middle) and _is_named(widget, entity["field"])
        ]
        if not own:
            yield "values", f"{quoted(entity['text'])} is in no widget named '{entity['field']}'"
        elif not entity.get("derived") and not any(
            letters(entity["text"]) in letters(w.field_value) for w in own
        ):
            said = quoted(own[0].field_value)
            yield "values", f"'{entity['field']}' reads {quoted(entity['text'])}, and the PDF says {said}"
