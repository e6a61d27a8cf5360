"""FUNSD entities and links for the lines of a page."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from typing import Any

from merit.digital.docx.marked import Stretch
from merit.digital.pdf.bidi import letters
from merit.digital.pdf.glyphs import Cluster
from merit.digital.pdf.lines import Line
from merit.digital.pdf.page import UNKNOWN, Reading
from merit.digital.pdf.words import InkWord, outline
from merit.digital.structure.regions import regions_of
from merit.fields import label_for, pattern_of
from merit.geometry import area_at, around, box_of, rounded
from merit.model import OTHER, Area, Box, Character, Entity, Hidden, Region, Word
from merit.template import Template


class Labeller:
    """Labels the pages of one document."""

    def __init__(
        self, template: Template, values: dict[str, Any], readings: list[Reading], characters: bool
    ) -> None:
        self._template, self._values, self._characters = template, values, characters
        self._serials: dict[Stretch, int] = {}
        self._line_counts = Counter(line.stretch for reading in readings for line in reading.lines)
        self._lines_before: Counter[Stretch] = Counter()
        # A stretched bracket is no character, and leaves its equation whole.
        self._spoilt = {
            s for reading in readings for s, _, fault in reading.unreadable if fault.reason != UNKNOWN
        }
        self._begun: set[Hashable] = set()
        # A header's value is whole on each page; any other value on several pages runs on.
        self._repeated = {
            stretch
            for stretch, drawn in _drawn_lengths(readings).items()
            if drawn >= 2 * len("".join(stretch.text.split()))
        }

    def label(self, stretch: Stretch | None) -> str:
        if stretch is None or stretch.printed is None:
            return OTHER
        if stretch.field is None:
            return self._template.static[stretch.printed.text]
        return label_for(self._template, self._values, stretch.field)

    def entities(self, reading: Reading) -> list[Entity]:
        """Call once for each page, in order."""
        on_page = Counter(line.stretch for line in reading.lines)
        form = []
        for number, line in enumerate(reading.lines):
            words = [self._word(word, reading) for word in line.words]
            entity = Entity(
                id=number,
                text=" ".join(word["text"] for word in words),
                box=around(word["box"] for word in words),
                label=self.label(line.stretch),
                linking=[],
                words=words,
            )
            if line.stretch:
                self._describe(entity, line, line.stretch, on_page[line.stretch])
            if number and _touch(reading.lines[number - 1].words[-1], line.words[0]):
                entity["attached"] = True
            form.append(entity)
        self._lines_before.update({s: n for s, n in on_page.items() if s and s not in self._repeated})
        _link(self._template, form, reading.lines)
        return form

    def _describe(self, entity: Entity, line: Line, stretch: Stretch, lines_on_page: int) -> None:
        if stretch.cell:
            entity["cell"] = list(stretch.cell)
        if stretch.latex is not None and stretch not in self._spoilt:
            entity["latex"] = stretch.latex
        if stretch.printed is None or stretch.printed.field is None:
            return
        entity["field"] = stretch.printed.field
        if stretch.printed.derived or _respelt(stretch.text, stretch.printed.text):
            entity["derived"] = True
        total = lines_on_page if stretch in self._repeated else self._line_counts[stretch]
        if total > 1:
            serial = self._serials.setdefault(stretch, len(self._serials))
            entity["wrap"] = [serial, self._lines_before[stretch] + line.number, total]
            if entity.get("derived") and entity["wrap"][1] == 0:
                entity["unwrapped"] = stretch.text

    def regions(self, reading: Reading, form: list[Entity]) -> list[Region]:
        """Call once for each page, in order."""
        entities = dict(zip(reading.lines, form, strict=True))
        return regions_of(reading.arrangement, entities, reading.size_px, self._begun)

    def hidden(self, reading: Reading) -> list[Hidden]:
        """Static words that show in part. What does not show at all is not on the page."""
        return [
            Hidden(text=fault.shown, label=self.label(stretch), reason=fault.reason)
            for stretch, _, fault in reading.unreadable
            if fault.shown
        ]

    def _word(self, word: InkWord, reading: Reading) -> Word:
        result = Word(text=word.text, box=box_of(word.bounds, *reading.size_px), quad=rounded(word.quad))
        if word.read:
            result["read"] = True
        if word.outlined:
            result["outlined"] = True
        elif self._characters:
            result["characters"] = _characters(reading.drawing.glyphs(word.clusters))
        return result


def ignored(reading: Reading) -> list[Area]:
    hidden = [(fault.reason, word.quad) for _, word, fault in reading.unreadable if fault.shown]
    return [area_at(reason, quad, reading.size_px) for reason, quad in hidden + reading.unlabelled.areas]


def _respelt(drawn: str, value: str) -> bool:
    """A symbol font has turned the value into signs."""
    return drawn != value and letters(drawn) != letters(value)


def _drawn_lengths(readings: list[Reading]) -> Counter[Stretch]:
    lengths: Counter[Stretch] = Counter()
    for reading in readings if len(readings) > 1 else ():
        for line in reading.lines:
            if line.stretch and line.stretch.field:
                lengths[line.stretch] += sum(len(word.text) for word in line.words)
    return lengths


def _touch(one: InkWord, other: InkWord) -> bool:
    """Whether they are on one line with less than the thinnest space between them."""
    size_px, gap_px = max(one.size_px, other.size_px), max(other.start - one.end, one.start - other.end)
    return abs(gap_px) < 0.1 * size_px and abs(one.baseline - other.baseline) < 0.5 * size_px


def _characters(glyphs: list[Cluster]) -> list[Character]:
    """One entry a cluster, from left to right: a ligature or a conjunct holds several characters."""
    clusters: list[list[Cluster]] = []
    for glyph in glyphs:
        if glyph.text or not clusters:
            clusters.append([])
        clusters[-1].append(glyph)
    return [Character(text=parts[0].text, quad=rounded(outline(parts))) for parts in clusters]


def _link(template: Template, form: list[Entity], lines: list[Line]) -> None:
    if not template.links:
        return
    printings: dict[Stretch, list[Entity]] = defaultdict(list)
    for entity, line in zip(form, lines, strict=True):
        if line.stretch and line.stretch.printed:
            printings[line.stretch].append(entity)
    ends: dict[str, list[tuple[tuple[int, ...], list[Entity]]]] = defaultdict(list)
    for stretch, entities in printings.items():
        pattern, indexes = pattern_of(stretch.field) if stretch.field else (stretch.text, ())
        ends[pattern].append((indexes, entities))
        if indexes and stretch.field:
            ends[stretch.field].append(((), entities))
    for key_end, value_end in template.links:
        for indexes, values in ends.get(value_end, ()):
            fitting = [keys for at, keys in ends.get(key_end, ()) if at[: len(indexes)] == indexes[: len(at)]]
            if fitting:  # a key that is printed twice belongs to the nearer value
                _connect(min(fitting, key=lambda keys: _distance(keys[0]["box"], values[0]["box"])), values)


def _distance(key: Box, value: Box) -> float:
    across = max(0, key[0] - value[2], value[0] - key[2])
    down = max(0, key[1] - value[3], value[1] - key[3])
    return across + 10 * down  # a key on the value's own line wins


def _connect(keys: list[Entity], values: list[Entity]) -> None:
    for key in keys:
        for value in values:
            link = [key["id"], value["id"]]
            if key is not value and link not in key["linking"]:
                key["linking"].append(link)
                value["linking"].append(link)
