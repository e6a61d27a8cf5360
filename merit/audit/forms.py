"""The labels of a form: its captions, a scan's listed words, and the widgets of a filled PDF."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import cv2
import numpy as np
import pymupdf

from merit.audit.faults import Problem, quoted
from merit.audit.filling import letters, render, without
from merit.audit.structure import words_of
from merit.audit.text import inked
from merit.model import OTHER, Annotation, Entity, Pixels, Word
from merit.template import Template

_SLACK_PX = 1.5
_REDRAWN = 64  # levels by which a renderer may differ
_SIGNATURE, _TEXT = pymupdf.mupdf.PDF_WIDGET_TYPE_SIGNATURE, pymupdf.mupdf.PDF_WIDGET_TYPE_TEXT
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
    """Check what a user's PDF holds in its widgets, and then take those off: a tick is no word."""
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
    if not widgets:
        return page, image, problems
    is_read = bool(marks or values) or any(widget.field_type != _SIGNATURE for widget, _ in widgets)
    for widget, _ in widgets if is_read else ():
        if widget.field_type == _SIGNATURE and not widget.is_signed:
            sheet.parent.xref_set_key(widget.xref, "FT", "/Tx")  # without MuPDF's arrow that says SIGN
            sheet.parent.xref_set_key(widget.xref, "AP", "null")
    full, shown = render(sheet, dpi), _characters(sheet, zoom)
    while sheet.first_widget:
        sheet.delete_widget(sheet.first_widget)
    shown -= _characters(sheet, zoom)
    form = []
    for entity in page["form"]:
        held = [[one for one in shown if _is_in(one[1], word["box"])] for word in entity["words"]]
        for word, own in zip(entity["words"], held, strict=True):
            if (own or "field" in entity) and not _fills(own, word):
                problems.append(
                    ("ink", f"the box {word['box']} of {quoted(word['text'])} is off its widget's text")
                )
        printed = [
            word for word, own in zip(entity["words"], held, strict=True) if not own and "field" not in entity
        ]
        form.append(entity | {"words": printed})
    for widget, area in widgets:
        has_text = widget.field_type == _TEXT and any(_is_in(box, tuple(area)) for _, box in shown)
        if has_text and not page["hidden"] and not any(_is_in(one["box"], tuple(area)) for one in values):
            problems.append(("values", f"the value of '{widget.field_name}' has no entity"))
    _remove_covered(
        sheet, zoom, [tuple(area) for _, area in widgets], [w["box"] for e in form for w in e["words"]]
    )
    rest = page | {"form": form, "marks": [mark for mark in page["marks"] if mark not in marks]}
    return rest, without(image, full, render(sheet, dpi)) if full.shape == image.shape else image, problems


def _remove_covered(sheet: pymupdf.Page, zoom: pymupdf.Matrix, areas: list[Any], labelled: list[Any]) -> None:
    """The page's own text may lie under a widget, and show only now that it is gone."""
    covered = [
        pymupdf.Rect(box) * ~zoom
        for _, box in _characters(sheet, zoom)
        if any(_is_in(box, area) for area in areas) and not any(_is_in(box, word) for word in labelled)
    ]
    for area in covered:
        middle = (area.tl + area.br) / 2
        sheet.add_redact_annot((*middle - 0.1, *middle + 0.1), fill=False, cross_out=False)  # type: ignore[arg-type]
    if covered:
        sheet.apply_redactions(images=0, graphics=0)  # 0 leaves them as they are


def _characters(sheet: pymupdf.Page, zoom: pymupdf.Matrix) -> set[tuple[str, tuple[float, ...]]]:
    blocks = sheet.get_text("rawdict", flags=pymupdf.TEXT_ACCURATE_BBOXES)["blocks"]
    spans = (span for block in blocks for line in block["lines"] for span in line["spans"])
    drawn = (one for span in spans for one in span["chars"] if not one["c"].isspace())
    return {(one["c"], tuple(pymupdf.Rect(one["bbox"]) * zoom)) for one in drawn}


def _is_in(inner: Sequence[float], box: Sequence[float]) -> bool:
    return box[0] <= (inner[0] + inner[2]) / 2 <= box[2] and box[1] <= (inner[1] + inner[3]) / 2 <= box[3]


def _fills(characters: list[tuple[str, tuple[float, ...]]], word: Word) -> bool:
    """A character's box is as high as its ink, and as wide as its advance."""
    if Counter(inked(word["text"])) - Counter(inked("".join(text for text, _ in characters))):
        return False
    boxes = np.array([box for _, box in characters]).reshape(-1, 4)
    gaps = np.abs(np.r_[boxes[:, :2].min(0, initial=1e9), boxes[:, 2:].max(0, initial=0)] - word["box"])
    return bool(
        min(gaps[::2].max(), gaps[1::2].max()) <= 2
        and gaps.max() <= 2 + 0.45 * (boxes[:, 2:] - boxes[:, :2]).max()
    )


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
