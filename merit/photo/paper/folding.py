"""The creased shapes of a sheet, as height fields: see merit.photo.paper.creases."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from merit.photo import noise
from merit.photo.colours import pick
from merit.photo.mesh import Array
from merit.photo.noise import Shape
from merit.photo.paper import creases


def _across(rng: Generator, shape: Shape, share: float) -> tuple[float, float, float]:
    """A fold across the sheet's longer side, as straight as a hand makes it."""
    share += rng.normal(0, 0.008)
    if shape[0] >= shape[1]:
        return shape[1] / 2, shape[0] * share, rng.normal(0, 0.008)
    return shape[1] * share, shape[0] / 2, rng.normal(0, 0.008) - np.pi / 2


def folded_half(rng: Generator, shape: Shape, slope: float = 0.32) -> Array:
    lines = [_across(rng, shape, 0.5)]
    if rng.random() < 0.4:  # and in half again
        lines.append((shape[1] * rng.normal(0.5, 0.008), shape[0] / 2, lines[0][2] + np.pi / 2))
    return creases.folds(rng, shape, lines, slope * rng.uniform(0.5, 1.3))


def _folded_thirds(rng: Generator, shape: Shape) -> Array:
    first, second = (
        creases.folds(rng, shape, [_across(rng, shape, s)], rng.uniform(0.16, 0.4)) for s in (1 / 3, 2 / 3)
    )
    return first + second


def _folded_many(rng: Generator, shape: Shape) -> Array:
    x, y, angle = _across(rng, shape, rng.uniform(0.45, 0.6))
    lines = [(x, y, angle + rng.normal(0, 0.12))]
    tidy = rng.random() < 0.35
    for number in range(rng.integers(2, 4)):
        angle += np.pi / 2 + rng.normal(0, 0.02 if tidy else 0.55)
        # Step into what is left of the folded sheet.
        last = lines[-1][2]
        reach = max(shape) / 4 / 1.4**number * (1 if tidy else rng.uniform(0.6, 1.2))
        x, y = x + reach * np.sin(last), y - reach * np.cos(last)
        lines.append((x, y, angle))
    height = creases.folds(rng, shape, lines, rng.uniform(0.22, 0.42))
    creases.add_kinks(rng, height, rng.integers(4, 16), 45, 0.3)
    return height


def standing(rng: Generator, shape: Shape) -> Array:
    """Folds so fresh that a part of the sheet stands up from the desk."""
    x, y = noise.coordinates(shape)
    _, _, angle = _across(rng, shape, 0.5)
    if rng.random() < 0.15:  # lengthwise
        angle += np.pi / 2
    along: Array = (x - shape[1] / 2) * np.float32(-np.sin(angle)) + (y - shape[0] / 2) * np.float32(
        np.cos(angle)
    )
    along *= np.float32(rng.choice([-1, 1]) / np.ptp(along))
    steep, low = rng.uniform(0.35, 0.72), rng.uniform(0.25, 0.5)  # sines
    shares, slopes = pick(
        rng,
        [
            ([0.5], [0, steep]),  # one half lies, and the other stands
            ([0.5], [low, -low]),  # a tent
            ([2 / 3], [0, steep]),
            ([1 / 3, 2 / 3], [-low, 0, steep]),  # a letter, with both flaps up
            ([1 / 3, 2 / 3], [0, low, -low]),
            ([1 / 4, 1 / 2, 3 / 4], [low, -low, 0.8 * low, -0.8 * low]),
        ],
    )
    length_px = float(np.hypot(shape[1] * np.sin(angle), shape[0] * np.cos(angle)))
    height = along * np.float32(slopes[0] * length_px)
    for share, turn in zip(shares, np.diff(slopes), strict=True):
        past_px = (along + np.float32(0.5 - share + rng.normal(0, 0.008))) * np.float32(length_px)
        height += np.maximum(past_px, 0) * np.float32(turn)
        height += creases.ridge(rng, past_px, -0.25 * turn, 25)
    return height


CREASED: dict[str, Callable[[Generator, Shape], Array]] = {
    "folded_half": folded_half,
    "folded_thirds": _folded_thirds,
    "folded_many": _folded_many,
    "lightly_crumpled": lambda rng, shape: creases.crumples(rng, shape, rng.uniform(0.2, 0.45)),
    "heavily_crumpled": lambda rng, shape: creases.crumples(rng, shape, rng.uniform(0.75, 1)),
    "balled": creases.balled,
}
