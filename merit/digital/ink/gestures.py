"""What a pen does besides writing: ticks, crosses, circles, scribbles and signatures."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from merit import seeds
from merit.digital.ink.alphabet import CAPITAL, parts_of
from merit.digital.ink.motion import Route, Trace, follow, route_of, route_through
from merit.digital.ink.pen import Patch, ink
from merit.digital.ink.writers import Pen, Writer, draw_pen, draw_writer
from merit.template import MarkSettings

_TICKS = {"tick": 0.44, "cross": 0.44, "slash": 0.04, "scribble": 0.08}
_LARGEST_TICK_MM = 7


def tick(box: Sequence[float], writer: Writer, dpi: float, rng: np.random.Generator) -> Patch:
    """Mark a checkbox in the writer's own way: through its middle, and often out of it."""
    habit = seeds.stream(writer.seed, "tick")
    [name] = habit.choices(list(_TICKS), list(_TICKS.values()))
    side = min(box[2] - box[0], box[3] - box[1], _LARGEST_TICK_MM * dpi / 25.4)
    side *= 1 if name == "scribble" else habit.uniform(0.85, 1.25) * rng.normal(1, 0.07)
    middle = np.reshape(box, (2, 2)).mean(0) + side * rng.normal(0, 0.05, 2).clip(-0.1, 0.1)
    return gesture(name, [*middle - side / 2, *middle + side / 2], writer, dpi, rng)


def circle(box: Sequence[float], writer: Writer, dpi: float, rng: np.random.Generator) -> Patch:
    """A ring around a word."""
    size = np.subtract(box[2:], box[:2])
    clear = size * (0.16, 0.3) + dpi / 25.4 * rng.uniform(0.9, 1.5, 2)
    steady = replace(writer, unevenness=0.4)  # so that the ring clears the word
    return gesture("circle", [*box[:2] - clear, *box[2:] + clear], steady, dpi, rng)


def gesture(name: str, box: Sequence[float], writer: Writer, dpi: float, rng: np.random.Generator) -> Patch:
    """One of the `marks` of letters.yaml, stretched over a box in pixels."""
    [trace] = follow(route_through(name, writer, rng), writer, rng)
    left, top, right, bottom = box
    points = (left, bottom) + trace.points * (right - left, top - bottom) / CAPITAL
    return ink(trace.moved(points), writer.pen, writer.pen.width_mm * dpi / 25.4, rng)


def sign(name: str, seed: int, box: Sequence[float], pen: Pen, dpi: float, rng: np.random.Generator) -> Patch:
    """A signature that stands on the bottom of a box, and may stray out of it.

    Its shape comes from the name and `seed` alone, so it is nobody's real one. `rng` varies it a little.
    """
    trace = signature(name, seed, rng)
    left, top, right, bottom = box
    px_per_mm, habit = dpi / 25.4, seeds.stream(seed, "size", name)
    low, high = trace.inked.min(0), trace.inked.max(0)
    up = min(habit.uniform(3.4, 5.2) * px_per_mm / CAPITAL, max(bottom - top, 5 * px_per_mm) * 1.1 / high[1])
    across = min(up * 1.1, 0.95 * (right - left) / (high[0] - low[0]))
    scale = np.array([across, -min(up, 1.7 * across)]) * rng.uniform(0.9, 1)
    spare = right - left - scale[0] * (high[0] - low[0])
    origin = (
        left + min(spare, 40 * px_per_mm) * rng.uniform(0.05, 0.55),
        bottom - (bottom - top) * rng.uniform(0.08, 0.25),
    )
    return ink(trace.moved(origin + (trace.points - (low[0], 0)) * scale), pen, pen.width_mm * px_per_mm, rng)


def signature_picture(mark: MarkSettings) -> NDArray[np.uint8]:
    """The signature of a mark's `signer`, as RGBA. It is the template's, so no run's seed changes it."""
    red, green, blue = bytes.fromhex(mark.ink)
    pen = replace(draw_pen(seeds.stream(mark.signer), "ballpoint"), colour=(red, green, blue))
    cover = sign(mark.signer or "", 0, (0, 0, 450, 150), pen, 300, np.random.default_rng(0)).cover
    # A short one is padded, or the mark's width would blow it up.
    cover = np.pad(cover, ((0, 0), (max(0, 400 - cover.shape[1]) // 2,) * 2))
    return np.dstack([np.full((*cover.shape, 3), pen.colour, np.uint8), cover])


def signature(name: str, seed: int, rng: np.random.Generator) -> Trace:
    person = seeds.derive(seed, "signature", " ".join(unicodedata.normalize("NFC", name).casefold().split()))
    habit, own = seeds.stream(person), np.random.default_rng(person)
    writer = draw_writer(person, style="script")
    writer = replace(
        writer,
        haste=habit.uniform(0.9, 1.7),
        unevenness=1.4,
        joining=1,
        dragging=0.6,
        space=1.5,
        small=habit.uniform(3.4, 5.5),
    )
    words = ["".join(parts_of(c)[:1] for c in word if c.isalpha()) for word in name.split()]
    # A name in another script is signed as a scrawl.
    words = [word for word in words if word] or ["".join(habit.choices("mnrlueha", k=6))]
    given = [words[0][: habit.choice((1, 1, 12))]] if len(words) > 1 and habit.random() < 0.85 else []
    route = route_of(writer, [word.capitalize() for word in (*given, words[-1][: habit.randint(4, 10)])], own)

    x, y = route.points.T
    x = x - writer.slant * y
    # Capitals swell, and the hand hurries towards the end of each word, where letters flatten into a wave.
    swell, hurry = habit.uniform(1.3, 2.1), habit.uniform(0.02, 0.3)
    capital = route.letter == 0
    y = np.where(capital, (y - 2) * swell + 1.5, 2 + (y - 2) / (1 + hurry * route.letter))
    widths = np.where(capital & np.roll(capital, 1) & (route.word == np.roll(route.word, 1)), swell**0.8, 1)
    x = np.cumsum(np.diff(x, prepend=x[0]) * widths)
    corner = route.corner & (
        capital | (route.touch == 0) | (np.roll(route.touch, -1) == 0) | (own.random(len(x)) < 0.6)
    )
    points, touch = np.column_stack([x, y]), route.touch
    if habit.random() < 0.75:
        flourish = route_through("flourish", writer, own)
        points = np.vstack([points, flourish.points * (x.max() / CAPITAL, 1.2)])
        corner = np.concatenate([corner[:-1], [False, False], flourish.corner[1:]])
        touch = np.concatenate([touch, np.full(len(flourish.points), 0.9)])
    points += rng.normal(0, 0.3, points.shape)
    points *= 1 + 0.09 * np.sin(points[:, :1] / rng.uniform(6, 14) + rng.uniform(0, 7, 2)) * (0.3, 1.5)
    points = points @ np.array(
        [[1, habit.uniform(-0.02, 0.12) + rng.normal(0, 0.02)], [writer.slant + rng.normal(0.05, 0.04), 1]]
    )
    zeros = np.zeros(len(points), np.intp)
    return follow(Route(points, corner, touch, zeros, zeros), replace(writer, unevenness=0.7), rng)[0]
