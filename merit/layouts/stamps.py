"""Rubber stamps that bear the issuer's name."""

from functools import cache
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from merit.layouts.ink import Coverage, lettering, place
from merit.layouts.offer import Issuer

_SIDE_PX = 320
_BAND_PX = (107, 149)  # the radii between which the lettering runs
_AROUND_PX = 800


def draw_stamp(issuer: Issuer, font: str, logo: Coverage, rng: Random) -> Coverage:
    canvas = (
        _round(issuer, font, logo, rng) if issuer.crest or rng.random() < 0.5 else _oblong(issuer, font, rng)
    )
    # Rubber spreads the ink, and paper takes it in grains and patches.
    noise = np.random.default_rng(rng.getrandbits(32))
    height, width = canvas.shape
    grain, patches = (
        cv2.resize(noise.random((height // cell, width // cell), np.float32), (width, height))
        for cell in (2, 40)
    )
    taken = np.clip(1.55 - rng.uniform(0.5, 0.9) * grain - 0.55 * patches, 0, 1)
    return np.asarray(cv2.GaussianBlur(canvas, (3, 3), 0.7) * taken, np.uint8)


@cache
def _polar() -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Where each pixel lies in a strip that runs clockwise from nine o'clock."""
    y, x = np.indices((_SIDE_PX, _SIDE_PX), np.float32) - np.float32(_SIDE_PX / 2)
    return (np.arctan2(y, x) / (2 * np.pi) + 0.5) * _AROUND_PX, _BAND_PX[1] - np.hypot(x, y)


def _round(issuer: Issuer, font: str, logo: Coverage, rng: Random) -> Coverage:
    tall = _BAND_PX[1] - _BAND_PX[0]
    strip = np.zeros((tall, _AROUND_PX), np.uint8)
    place(
        strip, lettering(issuer.name.upper(), font), (0.325 * _AROUND_PX, tall / 2), (0.63 * _AROUND_PX, 38)
    )
    below = np.ascontiguousarray(lettering(f"• {issuer.stamp_lines[0].upper()} •", font)[::-1, ::-1])
    place(strip, below, (0.825 * _AROUND_PX, tall / 2), (0.32 * _AROUND_PX, 32))
    strip = np.roll(strip, round(-0.075 * _AROUND_PX), axis=1)
    canvas = np.asarray(cv2.remap(strip, *_polar(), cv2.INTER_LINEAR), np.uint8)
    middle = _SIDE_PX // 2
    rings = [(156, 3), (150, 1)] if rng.random() < 0.6 else [(154, 4)]
    for radius, thickness in [*rings, (104, 2)]:
        cv2.circle(canvas, (middle, middle), radius, (255,), thickness, cv2.LINE_AA)
    centre = logo if rng.random() < 0.7 else lettering(issuer.initials, font)
    place(canvas, centre, (middle, middle), (135, 135))
    return canvas


def _oblong(issuer: Issuer, font: str, rng: Random) -> Coverage:
    lines = issuer.stamp_lines[::-1]
    width, height = 400, 84 + 34 * len(lines)
    canvas = np.zeros((height, width), np.uint8)
    for margin, thickness in rng.choice([[], [(5, 3)], [(4, 3), (11, 1)]]):
        cv2.rectangle(canvas, (margin, margin), (width - margin, height - margin), (255,), thickness)
    place(canvas, lettering(issuer.name, font), (width / 2, 42), (width - 44, 48))
    for number, line in enumerate(lines):
        place(canvas, lettering(line, font), (width / 2, 84 + 34 * number), (width - 60, 33))
    return canvas
