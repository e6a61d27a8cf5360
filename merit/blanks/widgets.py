"""The widgets of a fillable PDF, as blanks."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pymupdf
from pymupdf import mupdf

from merit.blanks.captions import Printed, with_captions
from merit.blanks.settings import Blank
from merit.errors import MeritError
from merit.files import MAX_PAGES, reading

MAX_MB = 200
MM_PER_PT = 25.4 / 72
PDF_ERRORS = (mupdf.FzErrorBase, RuntimeError, ValueError)
_UNSEEN = mupdf.PDF_ANNOT_IS_HIDDEN | mupdf.PDF_ANNOT_IS_NO_VIEW
_TICKED = (mupdf.PDF_WIDGET_TYPE_CHECKBOX, mupdf.PDF_WIDGET_TYPE_RADIOBUTTON)


@dataclass(frozen=True)
class Widget:
    blank: Blank
    xref: int
    value: str | bool  # what it holds in this file
    shown_mm: tuple[float, ...]  # its upright box on the page


def open_pdf(path: Path) -> pymupdf.Document:
    with reading(path):
        if path.stat().st_size > MAX_MB << 20:
            raise MeritError(f"{path}: is larger than the limit of {MAX_MB} MB")
        data = path.read_bytes()
    try:
        pdf = pymupdf.open(stream=data, filetype="pdf") if b"%PDF" in data[:1024] else None
    except PDF_ERRORS:
        pdf = None
    if pdf is not None and pdf.needs_pass:
        raise MeritError(f"{path}: it is protected by a password")
    if pdf is None or not pdf.is_pdf or not pdf.page_count:
        raise MeritError(f"{path}: not a whole PDF")
    if pdf.page_count > MAX_PAGES:
        raise MeritError(f"{path}: it has {pdf.page_count} pages, over the limit of {MAX_PAGES}")
    return pdf


def read_blanks(path: Path) -> list[Blank]:
    """Those of a fillable PDF, with the captions that its own words give them."""
    pdf = open_pdf(path)
    try:
        widgets = read_widgets(pdf)
        empty_widgets(pdf, widgets)
        pages = sorted({widget.blank.page for widget in widgets})
        return with_captions(
            [widget.blank for widget in widgets], [w for n in pages for w in printed_words(pdf[n - 1])]
        )
    except PDF_ERRORS as error:
        raise MeritError(f"{path}: {error}") from None


def printed_words(page: pymupdf.Page) -> Iterator[Printed]:
    """The text layer's words, without the underscores and dots that make a line to write on."""
    matrix = page.rotation_matrix * MM_PER_PT
    for block in page.get_text("rawdict", flags=pymupdf.TEXT_MEDIABOX_CLIP)["blocks"]:
        for line in block["lines"]:
            characters = [character for span in line["spans"] for character in span["chars"]]
            text = re.sub(
                r"_{2,}|[.…·]{3,}|…",
                lambda run: " " * len(run[0]),
                "".join(c["c"][:1] or " " for c in characters),
            )
            for word in re.finditer(r"\S+", text):
                box = pymupdf.Rect(characters[word.start()]["bbox"]) | characters[word.end() - 1]["bbox"]
                box *= pymupdf.Matrix(*matrix[:6])
                trim = 0.17 * box.height  # a text layer's boxes are as high as the line
                yield Printed(word[0], page.number + 1, (box.x0, box.y0 + trim, box.x1, box.y1 - trim))


def read_widgets(pdf: pymupdf.Document, *, read_only: bool = False) -> list[Widget]:
    """Those that take a value and can be seen, page by page."""
    found = []
    for page in pdf.pages():
        for widget in page.widgets():
            shown = (widget.rect * page.rotation_matrix & page.rect) * MM_PER_PT
            own = mupdf.pdf_load_object(mupdf.pdf_specifics(pdf.this), widget.xref)
            hidden = mupdf.pdf_dict_gets(own, "F").pdf_to_int() & _UNSEEN
            locked = widget.field_flags & mupdf.PDF_FIELD_IS_READ_ONLY and not read_only
            takes = widget.field_type not in (mupdf.PDF_WIDGET_TYPE_BUTTON, mupdf.PDF_WIDGET_TYPE_UNKNOWN)
            if (
                takes
                and not (hidden or locked)
                and min(shown.width, shown.height) >= 1
                and (widget.field_name or "").strip()
            ):
                turn = (page.rotation - mupdf.pdf_dict_getp(own, "MK/R").pdf_to_int()) % 360
                found.append((page.number + 1, widget, own, shown, turn))
    fields = _field_names([widget.field_name for _, widget, *_ in found])
    states = defaultdict(set)
    for _, widget, own, *_ in found:
        states[widget.field_name].add(_on_state(own))
    widgets = []
    for number, widget, own, shown, turn in found:
        name = widget.field_name
        about: dict[str, Any] = {
            "field": fields[name],
            "page": number,
            "hint": (widget.field_label or "").strip() or None,
        }
        about["widget"] = name if name != fields[name] else None
        if widget.field_type in _TICKED:
            grouped = len(states[name]) > 1 or widget.field_type == mupdf.PDF_WIDGET_TYPE_RADIOBUTTON
            blank = Blank(
                kind="checkbox",
                box_mm=_rounded(shown),
                option=_option(own).strip() or None if grouped else None,
                **about,
            )
            state = mupdf.pdf_dict_gets(own, "AS").pdf_to_name() or _inherited(own, "V").pdf_to_name()
            value: str | bool = state == _on_state(own)
        else:
            blank = Blank(box_mm=_unturned(shown, turn), turn_degrees=turn, **about, **_of_text(widget, own))
            value = bool(_inherited(own, "V").pdf_is_dict()) if blank.kind == "signature" else _value(own)
        widgets.append(Widget(blank, widget.xref, value, tuple(shown)))
    return widgets


def _inherited(own: Any, key: str) -> Any:
    return mupdf.pdf_dict_get_inheritable(own, mupdf.pdf_new_name(key))


def _items(array: Any) -> list[Any]:
    return [mupdf.pdf_array_get(array, at) for at in range(array.pdf_array_len())]


def _value(own: Any) -> str:
    value = _inherited(own, "V")
    return " ".join(item.pdf_to_text_string() for item in _items(value)) or str(mupdf.pdf_field_value(own))


def _on_state(own: Any) -> str:
    looks = mupdf.pdf_dict_getp(own, "AP/N")
    names = (
        mupdf.pdf_dict_get_key(looks, at).pdf_to_name()
        for at in range(0 if looks.pdf_is_stream() else looks.pdf_dict_len())
    )
    return next((name for name in names if name != "Off"), "Yes")


def _option(own: Any) -> str:
    """A state is the option's name, or its place in a list of names."""
    state, listed = _on_state(own), _items(_inherited(own, "Opt"))
    if state.isdecimal() and int(state) < len(listed):
        state = listed[int(state)].pdf_to_text_string().strip() or state
    return (
        state.encode(errors="surrogateescape").decode("latin-1")
        if re.search("[\udc80-\udcff]", state)
        else state
    )


def _of_text(widget: pymupdf.Widget, own: Any) -> dict[str, Any]:
    if widget.field_type == mupdf.PDF_WIDGET_TYPE_SIGNATURE:
        return {"kind": "signature"}
    flags, length = widget.field_flags, max(0, widget.text_maxlen or 0)
    align = {1: "centre", 2: "right"}.get(_inherited(own, "Q").pdf_to_int(), "left")
    if widget.field_type != mupdf.PDF_WIDGET_TYPE_TEXT:
        # An option is its text, or a pair of a code and its text.
        texts = [(_items(one) or [one])[-1].pdf_to_text_string() for one in _items(_inherited(own, "Opt"))]
        several = widget.field_type == mupdf.PDF_WIDGET_TYPE_LISTBOX
        return {
            "align": align,
            "choices": [text for text in texts if text.strip()],
            "lines": int(not several),
        }
    if flags & mupdf.PDF_TX_FIELD_IS_COMB and 0 < length <= 200:
        return {"align": align, "cells": length}
    return {
        "align": align,
        "length": length or None,
        "lines": int(not flags & mupdf.PDF_TX_FIELD_IS_MULTILINE),
    }


def _rounded(box: Any) -> Any:
    return tuple(round(side, 2) for side in box)


def _unturned(shown: pymupdf.Rect, turn: int) -> Any:
    x, y = {90: shown.tr, 180: shown.br, 270: shown.bl}.get(turn, shown.tl)
    width, height = (shown.height, shown.width) if turn in (90, 270) else (shown.width, shown.height)
    return _rounded((x, y, x + width, y + height))


def _field_names(names: list[str]) -> dict[str, str]:
    """A widget's own name. Of `form1[0].Page1[0].Town[0]`, as little of the end as tells it apart."""
    steps = {
        name: [
            re.sub(r"\[(\d+)\]", r"_\1", step.replace("[0]", "")).strip() or "_" for step in name.split(".")
        ]
        for name in names
    }
    endings = Counter(tuple(own[start:]) for own in steps.values() for start in range(len(own)))
    fields = {}
    for name, own in steps.items():
        starts = range(len(own) - 1, 0, -1) if "[" in name else ()
        fields[name] = ".".join(own[next((at for at in starts if endings[tuple(own[at:])] == 1), 0) :])
    # A field holds a value or other fields, not both.
    groups = {field[: dot.start()] for field in fields.values() for dot in re.finditer(r"\.", field)}
    return {name: f"{field}.value" if field in groups else field for name, field in fields.items()}


def empty_widgets(pdf: pymupdf.Document, widgets: list[Widget]) -> None:
    """Take their values away and keep their frames."""
    document = mupdf.pdf_specifics(pdf.this)
    for widget in widgets:
        own = holder = mupdf.pdf_new_indirect(document, widget.xref, 0)
        for _ in range(32):  # parents may form a ring
            mupdf.pdf_dict_dels(holder, "RV")
            mupdf.pdf_dict_dels(holder, "V")
            if not (holder := mupdf.pdf_dict_gets(holder, "Parent")).pdf_is_dict():
                break
        look = mupdf.pdf_dict_getp(own, "AP/N")
        if widget.blank.kind == "checkbox":
            pdf.xref_set_key(widget.xref, "AS", "/Off")
        elif widget.blank.kind == "signature":  # or MuPDF would draw an arrow that says SIGN
            pdf.xref_set_key(widget.xref, "FT", "/Tx")
            mupdf.pdf_dict_dels(own, "AP")
        elif look.pdf_is_stream():
            content = re.sub(rb"/Tx\s+BMC.*EMC", b"", pdf.xref_stream(look.pdf_to_num()), flags=re.DOTALL)
            if re.search(rb"\b(BT|Do)\b", content):  # MuPDF draws it anew
                mupdf.pdf_dict_dels(own, "AP")
            else:
                pdf.update_stream(look.pdf_to_num(), content + b" ")
