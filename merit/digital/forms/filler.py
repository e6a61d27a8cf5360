"""Fill the blanks of one document: it has one writer, and one machine for what is typed."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from merit import resources, seeds
from merit.blanks.settings import Blank, plain
from merit.content.spelling import CellError, is_truth_word, truth_in
from merit.digital.docx.wordml import shortened
from merit.digital.forms.entities import entities_of
from merit.digital.forms.overlay import Overlay
from merit.digital.ink import gestures
from merit.digital.ink.alphabet import unwritable
from merit.digital.ink.codes import draw_code, draw_picture
from merit.digital.ink.handwriting import Writing, write
from merit.digital.ink.pen import Patch, turned
from merit.digital.ink.placing import Place
from merit.digital.ink.typewriting import Machine, draw_machine, type_in
from merit.digital.ink.writers import Writer, draw_writer
from merit.errors import DocumentError, nearest
from merit.fields import along, label_for, pattern_of
from merit.geometry import box_of, corners_of, rounded
from merit.model import Area, Box, Document, Entity, Mark, Pixels, Word
from merit.template import PageSettings, Template

_KEY = re.compile(r"[._]key$")  # the label of a field that holds a caption, which is the form's own
_CORRECTIONS = 0.02
_MIXED = (0, 0.6, 1)  # the share of a document's fields that are handwritten is one of these
_LEAST_CONTRAST = 60  # levels by which ink must darken its ground
_TRIES = 8


def value_at(values: dict[str, Any], field: str) -> Any:
    """None if the record lacks it."""
    steps = list(along(values, field))
    return steps[-1] if len(steps) == field.count(".") + 2 else None


@contextmanager
def naming(field: str, value: Any) -> Iterator[None]:
    try:
        yield
    except DocumentError as error:
        raise DocumentError(f"'{field}' ({shortened(str(value))!r}): {error}") from None


def text_of(value: Any) -> str:
    if isinstance(value, dict | list):
        raise DocumentError("it holds several values, and one is wanted")
    text = "" if value is None else str(value)
    if bad := re.search("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]", text):
        raise DocumentError(f"it holds the control character U+{ord(bad[0]):04X}")
    return text


def box_around(blank: Blank, per_mm: float) -> list[float]:
    """The upright box around a blank, which may be turned."""
    place = Place([side * per_mm for side in blank.box_mm], turn_degrees=blank.turn_degrees)
    corners = place.turned(np.array(corners_of(place.box)))
    return [*corners.min(0).tolist(), *corners.max(0).tolist()]


class Filler:
    def __init__(self, template: Template, settings: PageSettings, document: Document, seed: int) -> None:
        self._template, self._settings, self._values, self._seed = template, settings, document.values, seed
        self._writing = settings.writing.over(template.writing)
        # Twins get the same hand, so that only their content differs.
        self.key = seed, document.template, document.id if document.repeat else document.group or document.id
        self._uses: dict[str, Iterator[int]] = {}
        self._serials = count(10_000)  # past those of printed values

    @cached_property
    def writer(self) -> Writer:
        writing, rng = self._writing, seeds.stream(*self.key, "style")
        style, pen = (rng.choice(names) if names else None for names in (writing.styles, writing.pens))
        return draw_writer(
            seeds.derive(*self.key, "writer"), style=style, pen=pen, language=self._template.language
        )

    @cached_property
    def _machine(self) -> Machine:
        return draw_machine(seeds.derive(*self.key, "machine"), self._writing.machines)

    def _rng(self, field: str) -> np.random.Generator:
        return np.random.default_rng(
            seeds.derive(*self.key, field, next(self._uses.setdefault(field, count())))
        )

    def by_hand(self, field: str, text: str = "") -> bool:
        writing, pattern = self._writing, pattern_of(field)[0]
        for names, answer in ((writing.typed, False), (writing.hand, True)):
            if any(f"{own}.".startswith(f"{name}.") for name in names or () for own in (field, pattern)):
                return answer
        if _KEY.search(self._template.labels.get(pattern, pattern)):
            return False
        if writing.mode != "mixed":
            return writing.mode == "hand"
        share = seeds.stream(*self.key, "mixed").choice(_MIXED)
        return seeds.stream(*self.key, "mixed", pattern).random() < share and not unwritable(text)

    def write(self, field: str, text: str, place: Place, overlay: Overlay, *, hand: bool) -> list[list[Word]]:
        """The words of each line."""
        settings, page = self._settings, overlay.page
        common = settings.dpi, self._rng(field), page.annotation["page"]["size_px"]
        writing: Writing
        if hand:
            # The lines of a value that holds an e-mail address all keep their small letters.
            keeps_case = "@" in str(value_at(self._values, field)) and self.writer.style == "capitals"
            writer = replace(self.writer, style="print") if keeps_case else self.writer
            errs = _CORRECTIONS if self._writing.corrections is None else self._writing.corrections
            writing = write(text, place, writer, *common, corrections=errs, characters=settings.characters)
        else:
            writing = type_in(text, place, self._machine, *common, characters=settings.characters)
        for inked in (inked for line in writing.lines for inked in line):
            _check_ground(inked.patch, page.image)
            overlay.ink("Hand" if hand else "Typed", inked.word["text"], inked.patch)
        for patch in writing.struck:
            overlay.ink("Struck", field, patch)
            area = Area(reason="struck out", box=patch.box, quad=corners_of(patch.box))
            page.annotation.setdefault("ignore", []).append(area)
        return [[inked.word for inked in line] for line in writing.lines]

    def fill(self, blanks: Sequence[Blank], overlay: Overlay) -> list[list[Entity]]:
        """Fill one page. Marks are added to it; the entities of each blank are returned, without ids."""
        values = [value_at(self._values, blank.field) for blank in blanks]
        boxes = [self._box(blank, overlay) for blank in blanks]
        states: dict[int, bool] = {}
        for at, (blank, value) in enumerate(zip(blanks, values, strict=True)):
            with naming(blank.field, value):
                states |= {at: _is_ticked(blank, value)} if blank.kind == "checkbox" else {}
        empty = [boxes[at] for at, ticked in states.items() if not ticked and not blanks[at].circle]
        entities: list[list[Entity]] = []
        for at, (blank, value) in enumerate(zip(blanks, values, strict=True)):
            with naming(blank.field, value):
                entities.append(self._text(blank, text_of(value), overlay) if blank.kind == "text" else [])
                if blank.kind == "checkbox":
                    self._checkbox(blank, boxes[at], states[at], empty, overlay)
                elif blank.kind == "signature":
                    self._sign(blank, text_of(value or None), overlay)
                elif blank.kind != "text" and text_of(value):
                    self._paste(blank, text_of(value), boxes[at], overlay)
        return entities

    def check_options(self, blanks: Sequence[Blank]) -> None:
        """A value that no box of its group stands for would be lost without a word."""
        options: dict[str, list[str]] = {}
        for blank in (blank for blank in blanks if blank.option):
            options.setdefault(blank.field, []).append(blank.option or "")
        for field, offered in options.items():
            value = value_at(self._values, field)
            with naming(field, value):
                for one in value if isinstance(value, list) else [value]:
                    if (
                        text_of(one)
                        and one not in (False, "Off")
                        and not any(_means(one, option) for option in offered)
                    ):
                        raise DocumentError(f"no checkbox stands for it; {nearest(str(one), offered)}")

    def _place(self, blank: Blank) -> Place:
        px_per_mm = self._settings.dpi / 25.4
        box = [side * px_per_mm for side in blank.box_mm]
        cells = np.linspace(box[0], box[2], blank.cells + 1).tolist() if blank.cells else ()
        return Place(box, blank.lines, cells, blank.align, blank.indent_mm * px_per_mm, blank.turn_degrees)

    def _box(self, blank: Blank, overlay: Overlay) -> Box:
        return box_of(
            box_around(blank, self._settings.dpi / 25.4), *overlay.page.annotation["page"]["size_px"]
        )

    def _text(self, blank: Blank, text: str, overlay: Overlay) -> list[Entity]:
        if blank.cells and len(" ".join(text.split())) > blank.cells:  # as people do with an IBAN
            text = "".join(text.split())
        lines = self.write(
            blank.field, text, self._place(blank), overlay, hand=self.by_hand(blank.field, text)
        )
        label = label_for(self._template, self._values, blank.field)
        return entities_of(lines, blank.field, label, next(self._serials))

    def _checkbox(self, blank: Blank, box: Box, ticked: bool, empty: list[Box], overlay: Overlay) -> None:
        overlay.note("Checkbox", blank.name, box)
        mark = Mark(kind="checkbox", field=blank.name, checked=ticked, box=box, quad=corners_of(box))
        overlay.page.annotation["marks"].append(mark)
        if not ticked:
            return None
        dpi, rng, size_px = (
            self._settings.dpi,
            self._rng(blank.name),
            overlay.page.annotation["page"]["size_px"],
        )
        # A tick must not stray into a box that is left empty.
        for shrink in np.linspace(0, 0.25, _TRIES):
            inner = np.add(box, shrink * (box[2] - box[0]) * np.array([1, 1, -1, -1])).tolist()
            if blank.circle:
                patch = gestures.circle(box, self.writer, dpi, rng)
            elif self.by_hand(blank.field):
                patch = gestures.tick(inner, self.writer, dpi, rng)
            else:
                machine = replace(self._machine, off_mm=(0, 0), skew=0)
                [patch] = type_in("X", Place(inner, cells=inner[::2]), machine, dpi, rng, size_px).patches
            if blank.circle or (
                _inks_middle(patch, box) and not any(_inks_middle(patch, one) for one in empty)
            ):
                _check_ground(patch := patch.within(*size_px), overlay.page.image)
                return overlay.ink("Tick", blank.name, patch)
        raise DocumentError("its checkbox overlaps another")

    def _sign(self, blank: Blank, name: str, overlay: Overlay) -> None:
        if not name.strip():
            return
        place = self._place(blank)
        # `true` asks for a signature and names nobody.
        person = name if name != "True" else f"{seeds.derive(*self.key)}"
        patch = gestures.sign(
            person, self._seed, place.box, self.writer.pen, self._settings.dpi, self._rng(blank.field)
        )
        patch = turned(patch, blank.turn_degrees, place.box[:2]).within(
            *overlay.page.annotation["page"]["size_px"]
        )
        _check_ground(patch, overlay.page.image)
        overlay.ink("Signature", blank.field, patch)
        mark = Mark(kind="signature", field=blank.field, box=patch.box, quad=corners_of(patch.box))
        overlay.page.annotation["marks"].append(mark)

    def _paste(self, blank: Blank, text: str, box: Box, overlay: Overlay) -> None:
        quarters, size = round(blank.turn_degrees / 90), (box[2] - box[0], box[3] - box[1])
        seed = seeds.derive(*self.key, blank.field)
        pixels = picture_of(self._template, blank.kind, text, size[::-1] if quarters % 2 else size, seed)
        for word in (word for entity in overlay.page.annotation["form"] for word in entity["words"]):
            if min(*np.minimum(word["box"][2:], box[2:]) - np.maximum(word["box"][:2], box[:2])) > 0:
                raise DocumentError(
                    f"it would cover {word['text']!r}; move its blank clear of the form's words"
                )
        overlay.picture("Picture", blank.field, box[0], box[1], np.rot90(pixels, -quarters))
        quad = rounded(np.roll(corners_of(box), -quarters, 0).tolist())
        overlay.page.annotation["marks"].append(Mark(kind=blank.kind, field=blank.field, box=box, quad=quad))


def picture_of(template: Template, kind: str, text: str, size_px: tuple[int, int], seed: int) -> Pixels:
    if kind != "picture":
        return np.asarray(cv2.cvtColor(draw_code(kind, text, size_px), cv2.COLOR_GRAY2RGB), np.uint8)
    folder: Path = resources.locate(template.pictures) if template.pictures else template.path.parent
    return draw_picture(text, folder, size_px, seeds.stream(seed))


def _says_yes(text: str) -> bool:
    try:
        return truth_in(text, "truths")
    except CellError:
        raise DocumentError("it is neither yes nor no") from None


def _means(value: Any, option: str) -> bool:
    """True stands for an option such as Yes."""
    if isinstance(value, bool):
        is_answer = is_truth_word(option) or option.strip().casefold() in ("y", "n", "x", "0", "1")
        return is_answer and _says_yes(option) == value
    return (plain(str(value)) or str(value)) == (plain(option) or option)


def _is_ticked(blank: Blank, value: Any) -> bool:
    if blank.option:
        return any(
            _means(one, blank.option)
            for one in (value if isinstance(value, list) else [value])
            if one is not None
        )
    return _says_yes(text_of(value))


def _inks_middle(patch: Patch, box: Box) -> bool:
    across, down = (box[2] - box[0]) // 5, (box[3] - box[1]) // 5
    left, right = (max(0, x - patch.left) for x in (box[0] + across, box[2] - across))
    top, bottom = (max(0, y - patch.top) for y in (box[1] + down, box[3] - down))
    return bool(patch.cover[top:bottom, left:right].max(initial=0) > 60)


def _check_ground(patch: Patch, image: Pixels) -> None:
    left, top, right, bottom = patch.box
    if right > image.shape[1] or bottom > image.shape[0]:
        raise DocumentError("it is larger than the page")
    # With the paper around it, as a dash may lie wholly on a printed rule.
    red, green, blue, _ = cv2.mean(image[max(0, top - 6) : bottom + 6, max(0, left - 6) : right + 6])
    if max(np.multiply((red, green, blue), 1 - np.divide(patch.colour, 255))) < _LEAST_CONTRAST:
        raise DocumentError("its place is too dark for ink to show")
