"""Signatures: one quick pen stroke that follows the ups and downs of a name."""

from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from merit.layouts.ink import Coverage

_SIZE_PX = (400, 170)
_STEPS = 9  # between two turning points of the pen

# Turning points, in x-heights from where a letter starts, with y up.
_LOOP_UP = [(0.5, 0.6), (1.1, 2.6), (0.3, 2.9), (0.3, 0.1), (0.8, -0.1)]
_LOOP_DOWN = [(0.5, 1), (0.8, 0.6), (0.7, -2), (-0.2, -1.7), (0.9, 0.1)]
_BOWL = [(0.8, 1.1), (0.1, 0.7), (0.2, -0.2), (0.9, 0.9), (0.9, -0.1)]
_HUMP = [(0.3, 1.2), (0.3, -0.2), (0.9, 1.2), (0.9, -0.2)]
_TICK = [(0.5, 1.2), (0.4, -0.2)]
_LETTERS = {"bdfhklt": _LOOP_UP, "gjpqyz": _LOOP_DOWN, "aoce": _BOWL, "mnuvw": _HUMP}
_CAPITALS = [
    [(0, -0.4), (1.2, 4.6), (1.4, 4.2), (2, -0.8), (1.4, 0.8), (-0.6, 1.4), (2.2, 1.2)],
    [(2, 3), (2.2, 4.4), (0, 3.8), (-0.5, 0), (1, -0.6), (2, 0.6)],
    [(0.6, 4), (0.2, -1.2), (0, 0.5), (0.4, 4.6), (3, 3.8), (0.2, 1.4), (0.8, 1.6), (1.9, -0.4)],
    [(-0.3, -0.5), (0.6, 4.6), (0.9, 0), (1.2, 0.6), (2.2, 4.6), (2.2, -0.5)],
    [(-0.6, 0.2), (2.4, 3.6), (1.4, 4.8), (0.4, 3), (2.2, 0.6), (0.8, -0.9), (-0.8, 0.6), (2, 0.4)],
    [(-0.8, 2.4), (1.4, 4.8), (1.4, 1), (0.6, -2.4), (-0.7, -1.2), (1.7, 0.9)],
]


def draw_signature(name: str, rng: Random) -> Coverage:
    words = name.split()[:2] or ["x"]
    if len(words) > 1 and rng.random() < 0.55:
        words[0] = words[0][0]
    strokes, x = [], 0.0
    for word in words:
        points = [(x + dx, y) for dx, y in _CAPITALS[ord(word[0]) % len(_CAPITALS)]]
        x += 2.2
        letters = word[1 : rng.randint(4, 8)].lower()
        for number, letter in enumerate(letters):
            shape = next((shape for group, shape in _LETTERS.items() if letter in group), _TICK)
            care = rng.uniform(0.8, 1.25) * (
                1 - 0.5 * number / len(letters)
            )  # the hand hurries towards the end
            points += [(x + dx, y * care) for dx, y in shape]
            x += shape[-1][0] + rng.uniform(0.1, 0.5)
        strokes.append(points)
        x += 1
    strokes[-1] += rng.choice(
        [
            [(x + 0.5, 0.1), (x + 3, 0.9)],
            [(x + 1.5, 0.8), (x + 1, -0.8), (x * 0.4, -1), (-0.5, -1.9)],
            [(x + 1, 0.4), (x * 0.5, -0.9), (0, -1.3), (x * 0.4, -1.7), (x + 2.5, -0.8)],
            [(x + 2, 1), (x, 4.2), (1, 4.6), (-2.2, 1), (1, -2), (x + 1.5, -0.8)],
        ]
    )
    slant, rise = rng.uniform(0.05, 0.55), rng.uniform(-0.02, 0.14)
    noise = np.random.default_rng(rng.getrandbits(32))
    lean = np.array([[1, -rise], [slant, -1]])
    return _inked([_smooth(s + noise.normal(0, 0.13, (len(s), 2))) @ lean for s in strokes], rng)


def _smooth(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """Two passes of a moving mean turn the polygon into a curve with the momentum of a hand."""
    dense = np.repeat(np.pad(points, ((1, 1), (0, 0)), "edge"), _STEPS, axis=0)
    box = np.ones(_STEPS) / _STEPS
    kernel = np.convolve(np.convolve(box, box), box)
    return np.column_stack([np.convolve(dense[:, axis], kernel, "valid") for axis in (0, 1)])


def _inked(strokes: list[NDArray[np.float64]], rng: Random) -> Coverage:
    every = np.vstack(strokes)
    low, span = every.min(axis=0), np.ptp(every, axis=0)
    scale = (np.array(_SIZE_PX) - 12) / span
    scale[1] = min(scale[1], 1.2 * scale[0])
    canvas = np.zeros((2 * _SIZE_PX[1], 2 * _SIZE_PX[0]), np.uint8)
    nib = rng.uniform(4, 6.5)
    for stroke in strokes:
        pixels = (((stroke - low) * scale + 6) * 2).astype(np.int32)
        for start in range(0, len(pixels) - 1, 3):
            piece = pixels[start : start + 4]
            across, down = piece[-1] - piece[0]
            # A pen presses on its way down, and lifts at the end.
            weight = (0.85 + 0.3 * down / (np.hypot(across, down) + 1)) * min(
                1, (len(pixels) - start) / 14 + 0.3
            )
            cv2.polylines(
                canvas, [piece], False, (min(255, 130 + 125 * weight),), max(1, round(nib * weight))
            )
    return np.asarray(cv2.resize(canvas, _SIZE_PX, interpolation=cv2.INTER_AREA), np.uint8)
