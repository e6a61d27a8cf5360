"""Machines that know only black and white: copiers, faxes and archive scanners. Pictures are 8-bit grey."""

import cv2
import numpy as np
from numpy.random import Generator

from merit.photo import noise
from merit.photo.mesh import Array

FAX_DPI = 204  # along a line


def _thresholded(grey: Array, level: float, softness: float, grain: float, rng: Generator) -> Array:
    """`level` is a share of the paper's. It thresholds edges too, so pale print on a tint survives."""
    edges = cv2.addWeighted(grey, 1.6, cv2.blur(grey, (13, 13)), -0.8, 25)
    specks = noise.as_bytes(
        noise.white(rng, (len(grey) * 2 // 3, grey.shape[1] * 2 // 3)) * 0.12 + 0.5, grey.shape
    )
    weight = 0.8 * grain / 25
    edges = cv2.addWeighted(edges, 1, specks, weight, -127.5 * weight)
    middle = 0.8 * float(np.median(grey[::8, ::8].max(0))) * level + 25
    tone = 255 / (1 + np.exp(np.clip((middle - np.arange(256)) / (0.8 * softness), -30, 30)))
    return cv2.LUT(edges, tone.round().astype(np.uint8))


def photocopied(grey: Array, rng: Generator) -> Array:
    copy = _thresholded(grey, rng.uniform(0.68, 0.76), rng.uniform(7, 15), rng.uniform(6, 12), rng)
    return cv2.convertScaleAbs(copy, alpha=228 / 255, beta=22)


def one_bit(grey: Array, rng: Generator) -> Array:
    bits = _thresholded(
        noise.blurred(grey, rng.uniform(0.4, 0.8)), rng.uniform(0.6, 0.77), 0.1, rng.uniform(5, 12), rng
    )
    return _dusty(bits, rng.exponential(25), rng)


def recopied(grey: Array, rng: Generator) -> Array:
    """With each copy strokes swell or starve a little more, corners round, and dust is added."""
    swelling = rng.uniform(0.42, 0.64)
    copy = _thresholded(noise.blurred(grey, 0.6), rng.uniform(0.7, 0.8), 6, 10, rng)
    for _ in range(rng.integers(1, 3)):
        copy = _dusty(copy, rng.exponential(70), rng)
        copy = _thresholded(
            noise.blurred(copy, rng.uniform(0.7, 0.95)), swelling, 0.1, rng.uniform(16, 30), rng
        )
    return copy


def faxed(grey: Array, lines_per_inch: float, rng: Generator) -> Array:
    """`grey` has FAX_DPI. Lines are coarser and slip sideways, and a speck on the sensor draws a streak."""
    lines = noise.resized(
        grey, (max(2, round(len(grey) * lines_per_inch / FAX_DPI)), grey.shape[1]), cv2.INTER_AREA
    )
    bits = _thresholded(lines, rng.uniform(0.7, 0.82), 0.1, rng.uniform(6, 12), rng)
    slipped = rng.random(len(bits)) < rng.uniform(0, 0.15)
    bits[slipped, 1:] = bits[slipped, :-1]
    for column in rng.integers(bits.shape[1], size=rng.poisson(0.3)):
        bits[noise.smooth(rng, (len(bits), 2), 5)[:, 0] > rng.uniform(-1, 1), column] = 0
    return noise.resized(_dusty(bits, rng.exponential(40), rng), grey.shape, cv2.INTER_NEAREST)


def _dusty(bits: Array, count: float, rng: Generator) -> Array:
    """Specks, most of them in a band down one side, as a worn drum leaves them."""
    places = rng.random((int(count), 2))
    places[::2, 0] = (rng.choice([0.04, 0.96, rng.random()]) + rng.normal(0, 0.03, len(places[::2]))) % 1
    for x, y in (places * bits.shape[::-1]).astype(int).tolist():
        axes = np.minimum(rng.exponential(0.7, 2), 2.4).astype(int).tolist()
        cv2.ellipse(bits, (x, y), axes, rng.uniform(0, 180), 0, 360, (0,), -1)
    return bits
