"""Draft the YAML file of a PDF or scanned form: its blanks, named by their captions, and a scan's words."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pymupdf
import yaml

from merit.authoring.finding import DPI, find_blanks
from merit.blanks.captions import Printed, phrases, with_captions
from merit.blanks.settings import Blank, ReadWord, plain
from merit.blanks.widgets import printed_words, read_blanks
from merit.content.forms import meaning_of
from merit.digital.forms.sheets import empty_form, lacks_text
from merit.digital.pdf.glyphs import read_drawing
from merit.digital.pdf.page import read_page
from merit.digital.pdf.raster import rasterise, scale_for
from merit.errors import DocumentError, MeritError
from merit.model import Pixels

_NAME_WORDS = 5
_HEAD = """\
# Where the fields of {name} go, in millimetres from the page's top left. docs/forms.md has every key.
# Rename, move, add or remove blanks, and look at the result with `merit template preview`.
"""
_WORDS_HEAD = "\n# The form's printed words, as they were read. Correct or remove those that are wrong.\n"


def draft(form: Path, name: str) -> str:
    """The text of the file. `name` is what the form will be called beside it."""
    blanks = read_blanks(form) if form.suffix.lower() == ".pdf" else []
    is_fillable, listed = bool(blanks), list[Printed]()
    for page in pymupdf.open(stream=empty_form(form), filetype="pdf").pages():
        words = list(printed_words(page))
        try:
            scale = scale_for(page, DPI)
        except DocumentError as error:
            raise MeritError(f"{form}: {error}") from None
        image = rasterise(page, scale)
        if unread := lacks_text(read_page(page, scale, read_drawing(page, scale))):
            rows = phrases(_read(image, page.number + 1))  # specks are read as stops
            words = [word for row in rows if any(re.search(r"[\w$€£%]", w.text) for w in row) for word in row]
        is_read = unread or _has_ocr_layer(page)
        if not is_fillable:
            found, words = find_blanks(image, words, page.number + 1)
            blanks += found
        listed += words if is_read else []
    if not blanks:
        raise MeritError(
            f"{form}: no rules, boxes or squares to fill were found; docs/forms.md says how to place fields"
        )
    blanks = with_captions(blanks, listed) if is_fillable else _named(blanks)
    read = [
        ReadWord(text=w.text, page=w.page, box_mm=tuple(round(side, 1) for side in w.box_mm))
        for w in listed
        if min(np.subtract(w.box_mm[2:], w.box_mm[:2])) > 0.15
    ]
    return (
        _HEAD.format(name=name)
        + _listing("blanks", blanks)
        + (_WORDS_HEAD + _listing("words", read) if read else "")
    )


def _listing(key: str, things: list[Any]) -> str:
    rows = (thing.model_dump(mode="json", exclude_defaults=True) for thing in things)
    lines = (
        yaml.safe_dump(row, allow_unicode=True, sort_keys=False, default_flow_style=True, width=10**6)
        for row in rows
    )
    return f"{key}:\n" + "".join(f"  - {line}" for line in lines)


def _has_ocr_layer(page: pymupdf.Page) -> bool:
    """Whether most of its text is invisible, as OCR leaves it over a scan."""
    return sum(len(span["chars"]) * (1 if span["type"] == 3 else -1) for span in page.get_texttrace()) > 0


def _read(image: Pixels, page: int) -> Iterator[Printed]:
    from merit.reader.reading import Reader

    for entity in Reader().read(image)["form"]:
        for word in entity["words"]:
            left, top, right, bottom = (side * 25.4 / DPI for side in word["box"])
            # The reader takes a rule or a row of dots for part of the word beside it.
            parts = re.fullmatch(r"([_.\-]{2,}|_?)(.*?)([_.\-]{3,}|_*)", word["text"])
            if parts and parts[2].strip("_.-|") and " " not in parts[2]:
                step = (right - left) / len(word["text"])
                yield Printed(
                    parts[2], page, (left + step * len(parts[1]), top, right - step * len(parts[3]), bottom)
                )


def _named(blanks: list[Blank]) -> list[Blank]:
    names = [
        "_".join(
            re.sub(r"^(\d+[a-z]?_)+", "", plain(re.sub(r"(?<=\w) *\(.*", "", blank.caption or ""))).split(
                "_"
            )[:_NAME_WORDS]
        )
        for blank in blanks
    ]
    names = [
        name if name[:1].isalpha() else "box" if b.kind == "checkbox" else "blank"
        for name, b in zip(names, blanks, strict=True)
    ]
    totals, seen, named = Counter(names), Counter[str](), []
    for blank, name in zip(blanks, names, strict=True):
        seen[name] += 1
        own = f"{name}_{seen[name]}" if totals[name] > 1 else name
        signed = blank.kind == "text" and not blank.cells and meaning_of(blank) == "signature"
        named.append(
            blank.model_copy(
                update={
                    "field": own + "_" * (own != name and own in totals),
                    "kind": "signature" if signed else blank.kind,
                }
            )
        )
    return named
