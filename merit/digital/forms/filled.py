"""A PDF whose widgets are already filled: its values keep their names, and its checkboxes their states."""

from pathlib import Path

import pymupdf

from merit.blanks.captions import with_captions
from merit.blanks.settings import CAPTION
from merit.blanks.widgets import Widget, empty_widgets, open_pdf, printed_words, read_widgets
from merit.digital.forms.entities import captions_of, connect, entities_of
from merit.digital.forms.regions import follow_captions, part_at_captions
from merit.digital.forms.sheets import read_pages
from merit.digital.pdf.raster import rasterise
from merit.digital.structure import add_entities
from merit.geometry import around, box_of, corners_of
from merit.model import Document, Entity, Mark, Page, Word
from merit.template import PageSettings, Template


def read_filled(
    template: Template, document: Document, path: Path, settings: PageSettings
) -> list[Page] | None:
    """None if it has no such widgets. The form and its values are read apart, as they may overlap."""
    if CAPTION not in template.label_names:  # none of the run's PDFs has any
        return None
    shown = open_pdf(path)
    every = read_widgets(shown, read_only=True)
    widgets = [one for one in every if one.blank.kind != "signature"]
    if not widgets:
        return None
    unsigned = [one for one in every if one.blank.kind == "signature" and not one.value]
    empty, bare = open_pdf(path), open_pdf(path)
    empty_widgets(shown, unsigned)
    empty_widgets(empty, widgets + unsigned)
    blanks = with_captions(
        [one.blank for one in widgets], [w for page in empty.pages() for w in printed_words(page)]
    )
    _leave_values(bare, widgets)
    forms = read_pages(list(empty.pages()), template, document, settings, "run OCR on it first")
    values = read_pages(list(bare.pages()), template, document, settings, None)
    pages, px_per_mm = [], settings.dpi / 25.4
    for number, (form, written) in enumerate(zip(forms, values, strict=True), 1):
        annotation, own = form.annotation, [at for at, blank in enumerate(blanks) if blank.page == number]
        captions = captions_of(annotation, [blanks[at] for at in own], px_per_mm)
        part_at_captions(annotation)
        lines = []
        words = [word for entity in written.annotation["form"] for word in entity["words"]]
        for at, caption in zip(own, captions, strict=True):
            widget = widgets[at]
            box = box_of([side * px_per_mm for side in widget.shown_mm], *annotation["page"]["size_px"])
            if widget.blank.kind == "checkbox":
                mark = Mark(
                    kind="checkbox",
                    field=widget.blank.name,
                    checked=bool(widget.value),
                    box=box,
                    quad=corners_of(box),
                )
                annotation["marks"].append(mark)
                continue
            inside = [word for word in words if _is_in(word, box)]
            words = [word for word in words if not _is_in(word, box)]
            entities = _entities(widget, inside, at)
            add_entities(annotation, entities)
            lines.append(entities)
            if caption:
                connect(caption, entities)
        follow_captions(annotation, lines)
        annotation["hidden"] += written.annotation["hidden"]
        annotation["ignore"] += written.annotation["ignore"]
        pages.append(Page(rasterise(shown[number - 1], settings.dpi / 72), annotation))
    return pages


def _leave_values(pdf: pymupdf.Document, widgets: list[Widget]) -> None:
    for page in pdf.pages():
        own = (one.xref for one in widgets if one.blank.page == page.number + 1 and one.blank.kind == "text")
        pdf.xref_set_key(page.xref, "Contents", "null")
        pdf.xref_set_key(page.xref, "Annots", "[" + "".join(f"{xref} 0 R " for xref in own) + "]")


def _is_in(word: Word, box: list[int]) -> bool:
    left, top, right, bottom = word["box"]
    return box[0] <= (left + right) / 2 <= box[2] and box[1] <= (top + bottom) / 2 <= box[3]


def _entities(widget: Widget, words: list[Word], serial: int) -> list[Entity]:
    blank, value = widget.blank, str(widget.value)
    lines: list[list[Word]] = []
    for word in words:
        if lines and (
            blank.lines == 1
            or blank.turn_degrees
            or word["box"][1] < around(w["box"] for w in lines[-1])[3] - 1
            or word["box"][0] > lines[-1][-1]["box"][2]
        ):
            lines[-1].append(word)
        else:
            lines.append([word])
    is_whole = "".join(word["text"] for word in words) == "".join(value.split())
    if blank.cells and is_whole and not blank.turn_degrees and lines:
        lines = [_comb_words(words, value.split())]
    entities = entities_of(lines, blank.field, blank.field, serial)
    for entity in () if is_whole else entities:  # a viewer formatted it, or shows the text for a code
        entity["derived"] = True
    return entities


def _comb_words(letters: list[Word], texts: list[str]) -> list[Word]:
    """A comb's letters stand apart, and are one value."""
    rest, words = iter(letters), []
    for text in texts:
        parts: list[Word] = []
        while len("".join(part["text"] for part in parts)) < len(text) and (part := next(rest, None)):
            parts.append(part)
        if parts:
            box = around(part["box"] for part in parts)
            words.append(Word(text="".join(part["text"] for part in parts), box=box, quad=corners_of(box)))
            if "characters" in parts[0]:
                words[-1]["characters"] = [one for part in parts for one in part["characters"]]
    return words
