"""Random fields with mean 0 and a deviation near 1, as float32 images, and small things to do with them."""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from merit.photo.mesh import Array

Shape = tuple[int, ...]  # height, width
_BANK = 1024


@cache
def _bank() -> Array:
    return np.tile(np.random.default_rng(0).standard_normal((_BANK, _BANK), np.float32), (2, 2))


def white(rng: Generator, shape: Shape) -> Array:
    """Cut from a stored field, which is many times quicker than drawing. Do not write to it."""
    top, left = rng.integers(_BANK, size=2)
    if max(shape) <= _BANK:
        return _bank()[top : top + shape[0], left : left + shape[1]]
    tile = _bank()[top : top + min(shape[0], _BANK), left : left + min(shape[1], _BANK)]
    return cv2.copyMakeBorder(tile, 0, shape[0] - len(tile), 0, shape[1] - tile.shape[1], cv2.BORDER_WRAP)


def resized(field: Array, shape: Shape, how: int = cv2.INTER_CUBIC) -> Array:
    return cv2.resize(field, (shape[1], shape[0]), interpolation=how)


def _cells(shape: Shape, cell_px: float, stretch: float) -> Shape:
    return min(shape[0], int(shape[0] / cell_px) + 2), min(shape[1], int(shape[1] / cell_px / stretch) + 2)


def smooth(rng: Generator, shape: Shape, cell_px: float, stretch: float = 1) -> Array:
    """Blobs of one size, `stretch` times as wide as they are high."""
    return resized(white(rng, _cells(shape, cell_px, stretch)), shape)


def fractal(
    rng: Generator, shape: Shape, large_px: float, small_px: float, keep: float = 0.6, stretch: float = 1
) -> Array:
    """Blobs of every size between two; each halving of size keeps `keep` of the strength."""
    octaves = max(1, int(np.log2(large_px / small_px)) + 1)
    weights = keep ** np.arange(octaves)
    field: Array = np.zeros((2, 2), np.float32)
    for octave, weight in enumerate(weights / np.linalg.norm(weights)):
        cells = _cells(shape, large_px / 2**octave, stretch)
        field = cv2.scaleAdd(white(rng, cells), weight, resized(field, cells))
    return resized(field, shape)


def swell(rng: Generator, shape: Shape, cell_px: float) -> Array:
    """Large blobs whose slope is smooth too. Lit as heights, resized noise would show its grid."""
    down, across = (
        np.exp(-np.minimum((np.arange(side)[:, None] / cell_px - np.arange(-1, side / cell_px + 2)) ** 2, 30))
        for side in shape
    )
    weights = white(rng, (down.shape[1], across.shape[1])) * np.float32(0.8)
    return down.astype(np.float32) @ weights @ across.T.astype(np.float32)


def scratches(rng: Generator, shape: Shape, mm: float) -> Array:
    """From 0 to 1, most of them along one side. `mm` is pixels to the millimetre."""
    drawn, heading = np.zeros(shape, np.uint8), (rng.random() < 0.3) * np.pi / 2
    for _ in range(rng.integers(30, 160)):
        angle = heading + rng.normal(0, 0.08 if rng.random() < 0.6 else 1)
        step_px = np.array([np.cos(angle), np.sin(angle)]) * rng.exponential(3) * mm
        path = rng.random(2) * shape[::-1] + (step_px + rng.normal(0, 0.15 * mm, (4, 2))).cumsum(0)
        depth = (int(rng.integers(30, 255)),)
        cv2.polylines(drawn, [(path * 8).astype(np.int32)], False, depth, 1, cv2.LINE_AA, 3)
    return drawn * np.float32(1 / 255)


def step(values: Array, low: float, high: float) -> Array:
    """0 below `low`, 1 above `high`, and a smooth rise between."""
    rise = np.clip((values - low) / (high - low), 0, 1)
    return rise * rise * (3 - 2 * rise)


def blurred(image: Array, sigma_px: float) -> Array:
    side = 2 * max(1, round(2.6 * sigma_px)) + 1
    return cv2.GaussianBlur(image, (side, side), sigma_px, borderType=cv2.BORDER_REPLICATE)


def coordinates(shape: Shape) -> tuple[Array, Array]:
    """x as a row and y as a column, at pixel centres."""
    return np.arange(shape[1], dtype=np.float32)[None] + 0.5, np.arange(shape[0], dtype=np.float32)[
        :, None
    ] + 0.5


def dimmed(image: Array, factor: Array) -> Array:
    """An 8-bit picture, grey or RGB, times an 8-bit grey one in which 255 is 1."""
    return cv2.multiply(
        image, factor if image.ndim == 2 else cv2.cvtColor(factor, cv2.COLOR_GRAY2RGB), scale=1 / 255
    )


def as_bytes(field: Array, shape: Shape) -> Array:
    """A field from 0 to 1, of any size, as an 8-bit grey picture of this shape."""
    return resized(
        cv2.convertScaleAbs(cv2.threshold(field, 0, 0, cv2.THRESH_TOZERO)[1], alpha=255),
        shape,
        cv2.INTER_LINEAR,
    )
