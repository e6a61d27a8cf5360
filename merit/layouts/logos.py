"""Trade marks and school crests, from simple geometry and the issuer's initials."""

from collections.abc import Callable
from random import Random

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from merit.layouts.ink import Coverage, lettering, place
from merit.layouts.offer import Issuer

_SIDE_PX = 256
_SUBPIXELS = 4  # bits
Points = NDArray[np.float64]  # from -1 to 1, with y down


def draw_logo(issuer: Issuer, font: str, rng: Random) -> Coverage:
    canvas = np.zeros((_SIDE_PX, _SIDE_PX), np.uint8)
    figures: list[Callable[[Coverage, Random], None]] = [_petals, _bars, _tiles, _chevrons, _rings]
    if issuer.crest:
        _crest(canvas, lettering(issuer.initials, font), rng)
    elif rng.random() < 0.45:
        _monogram(canvas, lettering(issuer.initials[:2], font), rng)
    else:
        rng.choice(figures)(canvas, rng)
    return canvas


def _fill(canvas: Coverage, points: ArrayLike, strength: int = 255) -> None:
    pixels = (np.asarray(points) * 0.98 + 1) * (_SIDE_PX / 2 * 2**_SUBPIXELS)
    cv2.fillPoly(canvas, [pixels.astype(np.int32)], (strength,), cv2.LINE_AA, _SUBPIXELS)


def _polygon(sides: int, turn: float = 0) -> Points:
    angles = (np.arange(sides) / sides + turn) * 2 * np.pi
    return np.column_stack([np.sin(angles), -np.cos(angles)])


def _rounded_square() -> Points:
    circle = _polygon(64)
    return np.sign(circle) * np.abs(circle) ** 0.35


def _cut(canvas: Coverage, letters: Coverage, y: float, width: float, height: float) -> None:
    """Letters in whichever of ink and paper is not under them."""
    layer = np.zeros_like(canvas)
    place(layer, letters, (_SIDE_PX / 2, (y + 1) * _SIDE_PX / 2), (width * _SIDE_PX, height * _SIDE_PX))
    canvas[:] = cv2.absdiff(canvas, layer)


def _monogram(canvas: Coverage, letters: Coverage, rng: Random) -> None:
    shape = rng.choice(
        [_polygon(64), _polygon(6), _polygon(8, 1 / 16), _rounded_square(), _polygon(4, 1 / 8) * 1.35]
    )
    _fill(canvas, shape)
    if rng.random() < 0.6:
        _fill(canvas, shape * 0.9, 0)
        if rng.random() < 0.5:
            _fill(canvas, shape * 0.84)
    _cut(canvas, letters, 0, 0.56, 0.58)


def _petals(canvas: Coverage, rng: Random) -> None:
    count, girth, bend = rng.choice([3, 4, 5, 6, 8]), rng.uniform(0.5, 1.1), rng.choice([0, 0, 0.25])
    along = np.linspace(0, 1, 16)
    half = np.sin(np.pi * along ** rng.uniform(0.9, 1.7)) * girth / count * 1.3
    spine = bend * along * (1 - along) * 2 - 1j * (0.1 + 0.9 * along)
    petal = np.concatenate([spine + half, (spine - half)[::-1]])
    for number in range(count):
        turned = petal * np.exp(2j * np.pi * number / count)
        _fill(
            canvas, np.column_stack([turned.real, turned.imag]), 150 if number % 2 and count % 2 == 0 else 255
        )


def _bars(canvas: Coverage, rng: Random) -> None:
    count, slant = rng.randint(3, 5), rng.choice([0, 0.2, 0.3])
    step = 2 / count
    for number, top in enumerate(np.roll(np.linspace(0.1, -1, count), rng.choice([0, 0, -1]))):
        left, right = -1 + number * step, -1 + (number + 0.78) * step
        _fill(
            canvas,
            [(left, 0.9), (left, top + slant), (right, top), (right, 0.9)],
            255 - 35 * (count - 1 - number),
        )


def _tiles(canvas: Coverage, rng: Random) -> None:
    count = rng.choice([2, 2, 3])
    square = _polygon(4, 1 / 8) * 2**0.5
    shapes = rng.sample([square, _polygon(48), _rounded_square(), square[:3]], 2)
    for row, column in np.ndindex(count, count):
        centre = (np.array([column, row]) + 0.5) * 2 / count - 1
        _fill(canvas, centre + shapes[rng.random() < 0.3] * 0.9 / count, rng.choice([255, 255, 170, 110]))


def _chevrons(canvas: Coverage, rng: Random) -> None:
    count, rise, order = rng.randint(2, 3), rng.uniform(0.55, 0.9), rng.choice([1, -1])
    step, across = (1.9 - rise) / count, np.linspace(-1, 1, 33)
    edge = rise * (np.abs(across) if rng.random() < 0.6 else (1 + np.sin(across * 3.5)) / 3)
    for number in range(count):
        upper = np.column_stack([across, edge - 0.9 + number * step])
        _fill(
            canvas,
            np.vstack([upper, upper[::-1] + np.array([0, 0.72 * step])])[:, ::order],
            255 - 60 * number,
        )


def _rings(canvas: Coverage, rng: Random) -> None:
    shape = rng.choice([_polygon(64), _polygon(64), _polygon(6), _polygon(4)])
    drift = _polygon(8)[rng.randrange(8)] * rng.uniform(0.3, 0.9)
    for radius, strength in zip((1, 0.76, 0.56, 0.3), (255, 0, 160, rng.choice([0, 255])), strict=True):
        _fill(canvas, shape * radius + drift * (1 - radius) * 0.7, strength)


def _crest(canvas: Coverage, letters: Coverage, rng: Random) -> None:
    if rng.random() < 0.65:
        down = np.linspace(0, 1, 20)
        flank = np.column_stack([0.82 * (1 - down ** rng.uniform(1.8, 3.2)), down])
        shape = np.vstack(
            [[(0, rng.choice([-1, -0.88])), (0.82, -0.88)], flank, flank[::-1] * (-1, 1), [(-0.82, -0.88)]]
        )
    else:
        shape = _polygon(96) * (1 - rng.choice([0, 0.05]) * (np.arange(96) % 4 < 2))[:, None]
    ground = rng.choice([0, 255])
    for scale, strength in ((1, 255), (0.92, 0), (0.87, 255), (0.84, ground)):
        _fill(canvas, shape * scale, strength)
    _cut(canvas, letters, -0.24, 0.5, 0.36)
    if rng.random() < 0.5:  # an open book
        page = np.array([(0.02, 0.2), (0.16, 0.12), (0.36, 0.14), (0.36, 0.44), (0.16, 0.42), (0.02, 0.5)])
        for side in (1, -1):
            _fill(canvas, page * (side, 1), 255 - ground)
    else:
        star = _polygon(10) * np.tile([1, 0.42], 5)[:, None]
        one, three = [(0.0, 0.36, 0.24)], [(-0.3, 0.24, 0.13), (0.3, 0.24, 0.13), (0.0, 0.44, 0.13)]
        for x, y, size in rng.choice([one, three]):
            _fill(canvas, star * size + (x, y), 255 - ground)
