"""A page's glyphs as lines of words, each of which belongs to one stretch."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from operator import attrgetter

import numpy as np

from merit.digital.docx.marked import Marked, Stretch
from merit.digital.pdf import outlined
from merit.digital.pdf.bidi import letters, right_to_left, spell
from merit.digital.pdf.glyphs import Cluster, Drawing
from merit.digital.pdf.ocr_layer import fit_line
from merit.digital.pdf.raster import Layers
from merit.digital.pdf.tags import block_of
from merit.digital.pdf.words import InkWord, lines_of
from merit.geometry import Rect, area_of, joined, overlapping, shared

# In ems, the gaps that part two entities.
_COLUMN_GAP = 1.0  # in a PDF from elsewhere
_GUTTER = 0.5  # there, between words that were not drawn one after the other
_SPACED_OUT = 2.5  # within a paragraph: a long row of spaces


@dataclass(eq=False)
class Line:
    stretch: Stretch | None  # None for text that no run printed, such as a list number
    words: list[InkWord]  # in logical order
    number: int = 0  # among the lines of its stretch on this page

    @cached_property
    def bounds(self) -> Rect:
        """Ask only when its words are final."""
        return self.words[0].bounds if len(self.words) == 1 else joined(word.bounds for word in self.words)


def marked_lines(drawing: Drawing, marked: Marked) -> list[Line]:
    """Of a filled template."""
    formulas = _formulas(drawing, marked) if marked.formulas else {}
    groups: dict[tuple[Stretch | None, tuple[float, float]], list[Cluster]] = defaultdict(list)
    for span, clusters in groupby(drawing.clusters, attrgetter("span")):
        ink = marked.inks.get(span.colour)
        groups[ink.stretch if ink else formulas.get(span.clip), span.face.direction] += clusters
    lines = []
    for (stretch, _), group in groups.items():
        if stretch and stretch.latex is not None:
            # Each number, name and sign is drawn by itself and is a word: a fraction is no line of text.
            pieces = (list(piece) for _, piece in groupby(group, attrgetter("span")))
            words = [word for piece in pieces for row in lines_of(piece, spaces_drawn=False) for word in row]
            lines.append(Line(stretch, [word for word in words if _spelt([word], "")]))
            continue
        widest = _COLUMN_GAP if stretch is None else None if stretch.printed else _SPACED_OUT
        source = stretch.text if stretch else ""
        columns = _columns(group) if stretch else [group]
        rows = (row for column in columns for row in lines_of(column, spaces_drawn=stretch is not None))
        for number, row in enumerate(rows):
            parts = _parted(row, widest)
            for part in reversed(parts) if len(parts) > 1 and right_to_left(source) else parts:
                lines.append(Line(stretch, _spelt(part, source), number))
    art = [Line(stretch, words) for stretch, words in outlined.words_of(drawing, marked)]
    return _without_shadows(lines) + art


def foreign_lines(drawing: Drawing, layers: Layers) -> list[Line]:
    """Of a PDF from elsewhere. Text that is unpainted, or all under a scan, is an OCR layer."""
    scanned = any(
        p.kind == "image" and area_of(p.rect) > 0.9 * math.prod(layers.size_px) for p in drawing.paints
    )
    buried = scanned and np.array_equal(layers.finished, layers.ground)
    groups: dict[tuple[object, bool, tuple[float, float]], list[Cluster]] = defaultdict(list)
    for span, spanned in groupby(drawing.clusters, attrgetter("span")):
        if buried:
            span.paint = "none"
        groups[block_of(span.tags), span.paint == "none", span.face.direction] += spanned
    lines = []
    for (_, unpainted, _), group in groups.items():
        for row in lines_of(group, spaces_drawn=False):
            if unpainted:
                for word in row:
                    word.text, word.read = "".join(cluster.text for cluster in word.clusters), True
                row = fit_line(row, drawing, layers.finished)
            lines += [Line(None, _spelt(part, "")) for part in _parted(row, _COLUMN_GAP, by_order=True)]
    return _without_echoes(lines)


def _spelt(words: list[InkWord], source: str) -> list[InkWord]:
    for word in (spelt := spell(words, source)):
        word.text = word.text.strip().strip("\u200b\ufeff") or "\ufffd" * (not source)
    return [word for word in spelt if word.text]


def _drawn(word: InkWord) -> int:
    return word.clusters[0].glyphs.start


def _columns(clusters: list[Cluster]) -> Iterator[list[Cluster]]:
    """A stretch is drawn from the top down, and goes up again only to begin another column."""
    first = 0
    for index, (last, cluster) in enumerate(pairwise(clusters), 1):
        rise = last.baseline - cluster.baseline
        if rise > cluster.span.face.size_px and rise > last.span.face.size_px:
            yield clusters[first:index]
            first = index
    yield clusters[first:]


def _parted(words: list[InkWord], widest_em: float | None, *, by_order: bool = False) -> list[list[InkWord]]:
    parts: list[list[InkWord]] = []
    for word in words:
        last = parts[-1][-1] if parts else None
        gap = (word.start - last.end) / word.size_px if last else 0
        apart = by_order and last and gap > _GUTTER and not _drawn_in_turn(last, word)
        if not last or apart or (widest_em is not None and gap > widest_em):
            parts.append([])
        parts[-1].append(word)
    return parts


def _drawn_in_turn(left: InkWord, right: InkWord) -> bool:
    spread = sum(len(cluster.glyphs) for word in (left, right) for cluster in word.clusters)
    return abs(_drawn(right) - _drawn(left)) < spread + 8


def _formulas(drawing: Drawing, marked: Marked) -> dict[Rect, Stretch]:
    """An equation takes no marker, but is drawn within a clip of its own. Its characters say which it is."""
    drawn: dict[Rect, str] = defaultdict(str)
    before: dict[Rect, int] = {}
    others, serial = set(), None
    for cluster in drawing.clusters:
        span = cluster.span
        if ink := marked.inks.get(span.colour):
            others.add(span.clip)
            serial = ink.stretch.serial
            before |= {clip: serial for clip in drawn if clip not in before}
        else:
            drawn[span.clip] += cluster.text
            if serial is not None:
                before.setdefault(span.clip, serial)
    found: dict[Rect, Stretch] = {}
    waiting = {stretch: Counter(filter(str.isalnum, letters(stretch.text))) for stretch in marked.formulas}
    for clip, text in drawn.items():
        own = Counter(filter(str.isalnum, letters(text)))
        misses = {
            s: ((own - typed) + (typed - own)).total() / max(1, typed.total()) for s, typed in waiting.items()
        }
        best = min(misses, key=lambda s: (misses[s], abs(s.serial - before.get(clip, 0))), default=None)
        if best and misses[best] < 0.5 and clip not in others:
            found[clip] = best
            del waiting[best]
    return found


def _without_shadows(lines: list[Line]) -> list[Line]:
    """Shadowed and embossed text is drawn a second time, in a colour that is not its marker."""
    unmarked = [line for line in lines if line.stretch is None]
    marked = defaultdict(list)
    for line in lines if unmarked else ():
        for word in line.words if line.stretch else ():
            marked[letters(word.text)].append(word)
    for line in unmarked:
        line.words = [
            word
            for word in line.words
            if not any(
                abs(word.start - twin.start) + abs(word.baseline - twin.baseline) < 0.3 * word.size_px
                for twin in marked.get(letters(word.text), ())
            )
        ]
    return lines


def _without_echoes(lines: list[Line]) -> list[Line]:
    """OCR that was run over real text, or run twice, repeats words."""
    words = [word for line in lines for word in line.words]
    if not any(word.read for word in words):
        return lines
    echoes = set()
    for pair in overlapping(np.array([word.bounds for word in words])).tolist():
        kept, echo = sorted((words[index] for index in pair), key=lambda word: (word.read, _drawn(word)))
        if echo.read and area_of(shared(kept.bounds, echo.bounds)) > 0.5 * area_of(echo.bounds):
            echoes.add(echo)
    for line in lines:
        line.words = [word for word in line.words if word not in echoes]
    return lines
