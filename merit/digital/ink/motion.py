"""From letters to the path of a pen.

The pen moves through a word without a break, in the air too. Smoothing that movement in time gives what a
font lacks: rounded corners, hooks towards the next stroke, and lines that thin as they speed up.
"""

from dataclasses import dataclass
from itertools import pairwise
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from merit.digital.ink.alphabet import CAPITAL, Points, alphabet, letters_of, parts_of
from merit.digital.ink.writers import Writer, varied

_STEPS = 3.0  # of time, for a move of length 1. A move four times as long takes twice the time
_DRAG = 0.62  # the pressure of a pen that should have lifted
_LONGEST_DRAG = 7.5
_SECOND_SHAPE = 0.18  # the share of letters that are not in the writer's usual shape


@dataclass(frozen=True)
class Trace:
    """A pen's path, at equal steps of time."""

    points: Points  # y is up from the baseline, until the trace is placed on a page
    pressure: NDArray[np.float64]  # about 1, and 0 in the air
    letter: NDArray[np.intp]  # which of its word's letters is being written

    def moved(self, points: Points) -> "Trace":
        return Trace(points, self.pressure, self.letter)

    @property
    def inked(self) -> Points:
        return self.points[self.pressure > 0]


@dataclass(frozen=True)
class Route:
    """The points that a pen must pass."""

    points: Points
    corner: NDArray[np.bool_]
    touch: NDArray[np.float64]  # the pressure on the way to each point
    letter: NDArray[np.intp]
    word: NDArray[np.intp]


def trace_words(writer: Writer, words: list[str], rng: np.random.Generator) -> list[Trace]:
    """Words on one baseline. All their characters must be writable."""
    return follow(route_of(writer, words, rng), writer, rng)


def route_of(writer: Writer, words: list[str], rng: np.random.Generator) -> Route:
    letters, chance = alphabet(), Random(int(rng.integers(2**53)))
    rows: list[int] = []
    runs: list[tuple[float, ...]] = []  # points, word, letter, x, y, size, whether it is joined on
    x = 0.0
    for number, word in enumerate(words):
        late: list[tuple[range, tuple[float, ...]]] = []
        x, may_join, spelt = x + writer.space, False, letters_of(word)
        size = chance.gauss(1.03, 0.04 * writer.unevenness)
        initial = writer.initials if len(word) > 2 and word[:2].isalpha() else 1
        size *= initial
        block = word.isupper() and not word.endswith(".")
        for index, letter in enumerate(spelt):
            plain, *accents = list(parts_of(letter))
            shape = writer.shapes(plain, block=block)[chance.random() < _SECOND_SHAPE]
            accepts = shape.joins_before or (
                plain in _OPEN and letters.points[rows[-1] if rows else 0, 1] > 3.5
            )
            joined = may_join and accepts and chance.random() < writer.joining
            if not joined:
                rows += [row for strokes, _ in late for row in strokes]
                runs += [(len(strokes), *place, False) for strokes, place in late]
                late = []
            gap = max(0.6, writer.gap * chance.gauss(1, 0.25 * writer.unevenness))
            width = writer.widths[shape.number] * size
            room = (0 if plain.isalpha() else 0.35) + (0.45 if width < 1.5 else 0)  # on each side
            x += gap + room - (0.9 if index and spelt[index - 1] in _OVERHANGING and plain.islower() else 0)
            if joined and plain in _ROUND:  # the pen goes over the top, and comes back the same way
                rows.append(shape.body.start + 1)
                runs.append((1, number, index, x - 0.2, 0.2, size, True))
            elif not index and shape.joins_before and writer.leads_in:
                rows.append(shape.body.start)
                runs.append((1, number, index, x - 2.2, 0.6 - size * writer.points[rows[-1], 1], size, False))
                joined = True
            rows += shape.body
            runs.append((len(shape.body), number, index, x, 0, size, joined))
            above = [accent for accent in accents if accent not in letters.below]
            if shape.late and not (above and plain in "ij"):
                late.append((shape.late, (number, index, x, 0, size)))
            top = CAPITAL if plain.isupper() or plain in "bdfhklt" else writer.small
            for accent in accents:
                mark = writer.shapes(accent)[0]
                y = size * (top + 1.5 + 2.6 * above.index(accent)) if accent in above else 0
                left = x + (width - writer.widths[mark.number]) / 2 + _ASIDE.get(accent, 0) * width
                late.append((range(mark.body.start, mark.late.stop), (number, index, left, y, size)))
            x, may_join = x + width + room, shape.joins_after
            size /= 1 if index else initial
            size += 0.3 * (1 - 0.12 * writer.haste - size) + chance.gauss(0, 0.035 * writer.unevenness)
        rows += [row for strokes, _ in late for row in strokes]
        runs += [(len(strokes), *place, False) for strokes, place in late]
    return _route(writer, np.array(rows), np.array(runs), rng)


_OPEN = "EFHIKLTUVWY"  # capitals that start at their top left, where a bar can lead
_OVERHANGING = "FJPTVWY"
_ROUND = "acdgq"
_ASIDE = {"\N{COMBINING HORN}": 0.6, "\N{COMBINING OGONEK}": 0.35}  # from the middle, in letter widths


def _route(
    writer: Writer, rows: NDArray[np.intp], runs: NDArray[np.float64], rng: np.random.Generator
) -> Route:
    letters, counts = alphabet(), runs[:, 0].astype(np.intp)
    run, firsts = np.repeat(np.arange(len(runs)), counts), np.cumsum(counts) - counts
    starts = letters.starts_stroke[rows]
    points = varied(writer.points[rows], run, starts, 0.75 * writer.unevenness, rng)
    points = points * runs[run, 5:6] + runs[run, 3:5]
    points[:, 0] += writer.slant * points[:, 1]

    reach = np.hypot(*np.diff(points, axis=0, prepend=points[:1]).T)
    dragged = (rng.random(len(rows)) < writer.dragging) & (reach < _LONGEST_DRAG) & ~letters.is_late[rows]
    touch = np.where(starts, _DRAG * dragged, 1)
    touch[firsts] = 0.85 * runs[:, 6]
    lifted = touch <= _DRAG
    corner = letters.corner[rows] | lifted | np.append(lifted[1:], True)
    return Route(points, corner, touch, runs[run, 2].astype(np.intp), runs[run, 1].astype(np.intp))


def route_through(name: str, writer: Writer, rng: np.random.Generator, *, own: bool = True) -> Route:
    """A mark such as a tick, in its box of 10 by 10: the writer's `own` shape of it, or any."""
    letters = alphabet()
    every = letters.shapes[name]
    shape = writer.shapes(name)[int(rng.random() < _SECOND_SHAPE)] if own else every[rng.integers(len(every))]
    starts, zeros = letters.starts_stroke[shape.body], np.zeros(len(shape.body), np.intp)
    points = varied(letters.points[shape.body], zeros, starts, 1.3 * writer.unevenness, rng)
    return Route(
        points, letters.corner[shape.body] | starts | np.roll(starts, -1), 1.0 - starts, zeros, zeros
    )


def follow(route: Route, writer: Writer, rng: np.random.Generator) -> list[Trace]:
    """The movement along a route, word by word."""
    path, leg = _curve(route)
    blur = 0.6 + 1.5 * writer.haste
    steps = np.arange(len(path))
    path[:, 0] = np.interp(steps + 1.5 * writer.loops, steps, path[:, 0])
    noise = _smoothed(rng.standard_normal((len(path), 3)), 5)
    path = _smoothed(path, blur) + 0.6 * writer.unevenness * noise[:, :2]

    # The pen lands a little early and lifts a little late.
    touch = route.touch[leg + 1]
    contact = _smoothed(touch[:, None], 0.6 + 1.3 * writer.haste)[:, 0]
    velocity = np.diff(path, axis=0, append=path[-1:])
    speed = np.hypot(*velocity.T)
    force = 1 - 0.13 * velocity[:, 1] / (speed + 0.3) - 0.12 * np.minimum(speed, 1.5) + 0.55 * noise[:, 2]
    pressure = np.where(
        (touch > 0) | (contact > max(0.12, 0.3 - 0.2 * writer.haste)), contact**0.7 * force.clip(0.55, 1.3), 0
    )

    word, letter = route.word[leg + 1], route.letter[leg + 1]
    between = route.word[leg] != word
    pressure[between] = 0
    ends = [0, *(np.flatnonzero(np.diff(word)) + 1).tolist(), len(word)]
    traces = []
    for start, end in pairwise(ends):
        start += int(between[start:end].sum())
        traces.append(Trace(path[start:end], pressure[start:end], letter[start:end]))
    return traces


def _curve(route: Route) -> tuple[Points, NDArray[np.intp]]:
    """Bézier curves through the points, with a stop at each corner; and the leg that each step is on."""
    z = route.points @ np.array([1, 1j])
    chords = np.diff(z)
    lengths = np.abs(chords) + 1e-6
    along = chords / lengths + 1e-9
    heading = np.convolve(along * lengths**0.75, (1, 1))
    heading /= np.abs(heading)
    stops_before, stops_after = route.corner[:-1], route.corner[1:]
    # How far each end's heading is off its leg. From a corner, a leg bends as its other end does, but less.
    out, into = np.angle(heading[:-1] / along) * ~stops_before, np.angle(heading[1:] / along) * ~stops_after
    out, into = np.where(stops_before, -0.6 * into, out), np.where(stops_after, -0.6 * out, into)
    handles = chords / 3 / np.cos(np.minimum(np.abs(out) + np.abs(into), 2.4) / 4) ** 2
    first, second = z[:-1] + handles * np.exp(1j * out), z[1:] - handles * np.exp(1j * into)

    counts = np.ceil(_STEPS * np.sqrt(lengths) + 1.2 * stops_before + 1.2 * stops_after).astype(np.intp)
    leg = np.repeat(np.arange(len(counts)), counts)
    time = (np.arange(len(leg)) + 1 - (np.cumsum(counts) - counts)[leg]) / counts[leg]
    t = time + time * (1 - time) * (time * stops_after[leg] - (1 - time) * stops_before[leg])
    u = 1 - t
    path = u * u * (u * z[leg] + 3 * t * first[leg]) + t * t * (3 * u * second[leg] + t * z[leg + 1])
    return np.column_stack([path.real, path.imag]), leg


def _smoothed(columns: NDArray[np.float64], steps: float) -> NDArray[np.float64]:
    kernel = cv2.getGaussianKernel(2 * round(2.5 * steps) + 1, steps)
    return np.asarray(cv2.filter2D(columns, -1, kernel, borderType=cv2.BORDER_REPLICATE))
