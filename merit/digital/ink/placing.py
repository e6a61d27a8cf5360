"""Fit handwritten words into their place: on lines, or in the cells of a comb."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from merit.digital.ink.alphabet import CAPITAL, Points, letters_of
from merit.digital.ink.motion import Trace, follow, route_through, trace_words
from merit.digital.ink.writers import Writer
from merit.errors import DocumentError

_SMALLEST_MM = 1.7  # the height of a capital
_NARROWEST = 0.6  # share of a writer's own width
_LINE_PITCH = 1.45  # the least, in capitals
_OVERRUN_MM = 1.5


@dataclass(frozen=True)
class Place:
    """Where a text goes, in pixels."""

    box: Sequence[float]  # left, top, right, bottom. The last line stands on its bottom
    lines: int = 1  # ruled ones. With 0, there are as many as fit, from the top
    cells: Sequence[float] = ()  # of a comb: the x of each wall, from the left one to the right one
    align: Literal["left", "centre", "right"] = "left"
    indent: float = 0  # of the first line
    turn_degrees: float = 0  # clockwise, about the box's top left
    one_line: bool = False  # even where a second would fit

    @property
    def turn(self) -> Points:
        cos, sin = math.cos(math.radians(self.turn_degrees)), math.sin(math.radians(self.turn_degrees))
        return np.array([[cos, sin], [-sin, cos]])

    def turned(self, points: Points) -> Points:
        return (points - self.box[:2]) @ self.turn + self.box[:2] if self.turn_degrees else points


Row = list[tuple[str, Trace]]


def on_lines(
    text: str, place: Place, writer: Writer, px_per_mm: float, rng: np.random.Generator, errs: bool
) -> tuple[list[Row], Trace | None, float]:
    """The words of each line, a word that is struck out, and the height of a capital."""
    left, top, right, bottom = place.box
    paragraphs = [line.split() for line in text.splitlines() if line.split()]
    words = [word for paragraph in paragraphs for word in paragraph]
    breaks = (
        set(np.cumsum([len(paragraph) for paragraph in paragraphs]).tolist()) if place.lines != 1 else set()
    )
    wrong = int(rng.integers(len(words))) if errs else None
    if wrong is not None:
        words.insert(wrong, _false_start(words[wrong], rng))
        breaks = {at + (at > wrong) for at in breaks}
    traces = trace_words(writer, words, rng)
    spans = [(float(x.min()), float(x.max())) for x in (trace.inked[:, 0] for trace in traces)]
    widths = [end - start for start, end in spans]
    spaces = (writer.space * rng.normal(1, 0.18, len(words)).clip(0.8, 1.5)).tolist()

    pitch = (bottom - top) / max(1, place.lines)
    smallest = _SMALLEST_MM * px_per_mm
    wanted = writer.size_mm * px_per_mm * rng.normal(1, 0.05)
    wanted = max(
        smallest * 1.25,
        min(
            wanted, pitch * (0.5 + 0.02 * writer.size_mm if place.lines > 1 else 0.56 + 0.05 * writer.size_mm)
        ),
    )
    room = right - left + _OVERRUN_MM * px_per_mm * rng.random()
    # Out of room, people first write narrower, then smaller, and at last on a line more.
    for effort in np.linspace(0, 1, 11):
        size, squeeze = wanted + (smallest - wanted) * effort**1.5, 1 + (_NARROWEST - 1) * effort**0.8
        count = max(1, int((bottom - top) / (_LINE_PITCH * size) + 0.25))
        most = (
            count
            if not place.lines
            else max(count, place.lines)
            if effort > 0.65 and not place.one_line
            else place.lines
        )
        unit = size / CAPITAL * squeeze
        rows = wrapped(widths, spaces, breaks, room / unit, place.indent / unit)
        if rows and len(rows) <= most:
            break
        if wrong is not None and effort > 0.25:  # no room for a false start
            return on_lines(text, place, writer, px_per_mm, rng, False)
    else:
        size_mm = f"{(right - left) / px_per_mm:.0f} x {(bottom - top) / px_per_mm:.0f} mm"
        raise DocumentError(f"it does not fit by hand in {size_mm}")

    if len(rows) > place.lines:
        pitch = min((bottom - top) / len(rows), size * (1.75 + 0.05 * writer.space))
    # Lines that are close together are kept to with more care.
    drift = writer.drift * min(1, max(0.35, pitch / size - 1))
    placed: list[Row] = []
    struck = None
    for number, row in enumerate(rows):
        start = place.indent * (number == 0)
        length = (row[-1][1] + widths[row[-1][0]]) * unit
        spare = max(0, right - left - start - length)
        margin = min(
            spare * 0.5, size * (0.15 + rng.gamma(1.6, 0.5)) + 0.04 * spare * rng.random() * (len(rows) == 1)
        )
        start += (
            left
            + {"left": margin, "centre": spare * rng.uniform(0.3, 0.6), "right": spare - margin}[place.align]
        )
        lift = min(max(0, pitch - size) / 2, 0.22 * size) + size * rng.normal(0, 0.08 * drift)
        baseline = top + pitch * (number + 1) - lift
        slope = rng.normal(-0.004, 0.014) * drift * min(1, 14 * size / (length + 1))
        wave, phase = size * rng.uniform(1, 2.5), rng.uniform(0, 7)
        placed.append([])
        for at, offset in row:
            x, y = traces[at].points.T
            x = x - spans[at][0]
            y = y + (x - widths[at] / 2) * rng.normal(0.003, 0.018) * drift * min(1, 30 / (widths[at] + 1))
            x = (x + offset) * unit
            # They notice late that room runs out, so the end of a squeezed line is the narrowest.
            x += 0.45 * (1 - squeeze) * x * (1 - x / (length + 1))
            y = (
                baseline
                + slope * (x - length / 3)
                + 0.055 * size * drift * np.sin(x / wave + phase)
                - y * size / CAPITAL
            )
            trace = traces[at].moved(np.column_stack([start + x, y]))
            if at == wrong:
                struck = _struck(trace, writer, rng)
            else:
                placed[-1].append((words[at], trace))
    return [row for row in placed if row], struck, size


def wrapped(
    widths: list[float], spaces: list[float], breaks: set[int], room: float, indent: float
) -> list[list[tuple[int, float]]]:
    """For each line, its words and where they start. Nothing if a word is wider than its line."""
    rows: list[list[tuple[int, float]]] = [[]]
    x = 0.0
    for at, width in enumerate(widths):
        if rows[-1] and (at in breaks or x + width > room - indent * (len(rows) == 1)):
            rows.append([])
            x = 0
        if x + width > room - indent * (len(rows) == 1):
            return []
        rows[-1].append((at, x))
        x += width + spaces[at]
    return rows


def _false_start(word: str, rng: np.random.Generator) -> str:
    """The start of a word, with two letters swapped."""
    letters = letters_of(word)[: rng.integers(3, 7)]
    return "".join(letters[:-2] + letters[:-3:-1])


def _struck(trace: Trace, writer: Writer, rng: np.random.Generator) -> Trace:
    [strokes] = follow(route_through("strike", writer, rng), writer, rng)
    low, high = trace.inked.min(0), trace.inked.max(0)
    over = (low[0], high[1]) + strokes.points * (high - low) * (1, -1) / CAPITAL
    return joined([trace, strokes.moved(over)])


def joined(traces: Sequence[Trace]) -> Trace:
    """One trace, whose letters are the parts."""
    return Trace(
        np.concatenate([part for trace in traces for part in (trace.points, trace.points[-1:])]),
        np.concatenate([part for trace in traces for part in (trace.pressure, [0])]),
        np.repeat(np.arange(len(traces)), [len(trace.points) + 1 for trace in traces]),
    )


def in_cells(text: str, place: Place, writer: Writer, px_per_mm: float, rng: np.random.Generator) -> Row:
    """A letter in each cell of a comb."""
    _, top, _, bottom = place.box
    words = comb_letters(text, place)
    size = max(
        _SMALLEST_MM * px_per_mm,
        min(writer.size_mm * px_per_mm * 1.1, (bottom - top) * (0.5 + 0.055 * writer.size_mm)),
    )
    traces = iter(trace_words(writer, [letter for word in words for letter, _, _ in word], rng))
    baseline = bottom - (bottom - top - size) * rng.uniform(0.25, 0.5)

    def fitted(trace: Trace, left: float, right: float) -> Trace:
        low, high = trace.inked[:, 0].min(), trace.inked[:, 0].max()
        across = min(size / CAPITAL, (right - left) * rng.uniform(0.66, 0.86) / (high - low + 0.1))
        middle = (left + right) / 2 + (right - left) * rng.normal(0, 0.06 * writer.drift)
        origin = middle, baseline + size * rng.normal(0, 0.04 * writer.drift)
        return trace.moved((trace.points - ((low + high) / 2, 0)) * (across, -size / CAPITAL) + origin)

    parts = [[fitted(next(traces), left, right) for _, left, right in word] for word in words]
    return list(zip(text.split(), map(joined, parts), strict=True))


def comb_letters(text: str, place: Place) -> list[list[tuple[str, float, float]]]:
    """For each word, its letters with the left and right of their cells. A space leaves a cell empty."""
    cells, spelt = len(place.cells) - 1, letters_of(" ".join(text.split()))
    if len(spelt) > cells:
        raise DocumentError(f"it has {len(spelt)} characters, and its comb has {cells} cells")
    words: list[list[tuple[str, float, float]]] = [[]]
    for at, letter in enumerate(spelt, cells - len(spelt) if place.align == "right" else 0):
        if letter == " ":
            words.append([])
        else:
            words[-1].append((letter, place.cells[at], place.cells[at + 1]))
    return words
