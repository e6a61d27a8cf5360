"""From a shaded scene and a page's ink to a sensor's picture, in one pass over the pixels.

As in merit.photo.render.kernels, a row's values wait in lines, and look-ups are apart from arithmetic.
"""

import math
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from merit.photo import noise
from merit.photo.capture.picture import Picture
from merit.photo.colours import to_srgb
from merit.photo.compiled import between, fast, inner, mix
from merit.photo.mesh import Array
from merit.photo.render.kernels import ONE
from merit.photo.render.shading import Plate

_F, _U = np.float32, np.uint32
_BRIGHTEST = 1.7  # linear light from which the picture is white
_DEGREE = 9  # of the tone curve, a polynomial in the root of the light
_GRAIN_PX = 512
_GAIN, _AT_U, _AT_V, _ACROSS, _DOWN, _RED, _BLUE, _LINES = (
    3,
    6,
    7,
    8,
    9,
    10,
    11,
    12,
)  # the base's three come first
_PLACE = 4  # of the lines of whole numbers, after the four pixels of ink around each place


@cache
def _grain(width: int) -> Array:
    """In brightness, and softer blotches in each of the two colours. A row can start anywhere in the tile."""
    rng, shape = np.random.default_rng(0), (_GRAIN_PX, _GRAIN_PX)
    tile = np.stack([noise.white(rng, shape), *(noise.smooth(rng, shape, 2) * part for part in (0.12, 0.15))])
    return np.tile(tile, (1, 1, width // _GRAIN_PX + 2))


def metered(plate: Plate, level: float) -> float:
    """How much a phone brightens a page that lies all in shade, and so falls short of `level`."""
    paper = plate.light[::8, 3:, ::8].max(1)
    brightest = np.percentile(paper[paper > 0], 90) / ONE if paper.any() else level
    return float(np.clip(level / brightest, 1, 3.5) ** 0.8)


def expose(plate: Plate, ink: Array, lift: float, strength: float, rng: Generator) -> Picture:
    """Ink, vignette, tone curve and noise. `lift` multiplies the light; `strength` is in 8-bit levels."""
    width, height = plate.size_px
    x, y = (axis.ravel() - axis.mean() for axis in noise.coordinates((height, width)))
    curve, fall = _tone_curve(rng), _F(rng.uniform(0.04, 0.26) / (x[0] ** 2 + y[0] ** 2))
    grey, colour = (
        np.empty((height, width), np.uint8),
        np.empty(((height + 1) // 2, (width + 1) // 2, 2), np.uint8),
    )
    _expose(
        plate.light,
        plate.uv,
        np.searchsorted(plate.pixels, np.arange(height + 1) * width),
        plate.pixels,
        plate.own_light,
        plate.own_uv,
        cv2.cvtColor(ink, cv2.COLOR_RGB2RGBA).view(_U)[..., 0],
        x * x * fall * _F(lift),
        (1 - y * y * fall) * _F(lift),
        curve,
        _grain(width),
        _F(strength),
        rng.integers(_GRAIN_PX, size=2),
        np.zeros((_LINES, width + 2), _F),
        np.zeros((_PLACE + 1, width), _U),
        grey,
        colour.reshape(len(colour), -1),
    )
    return Picture(grey, colour)


def _tone_curve(rng: Generator) -> Array:
    root = np.cos(np.linspace(0, np.pi, 64))
    light, knee = ((root + 1) / 2) ** 2 * _BRIGHTEST, rng.uniform(0.6, 0.8)
    tone = to_srgb(np.where(light < knee, light, knee + (1 - knee) * np.tanh((light - knee) / (1 - knee))))
    tone -= rng.uniform(0.1, 0.45) * tone * (1 - tone) * (0.6 - tone) * 2  # deeper blacks
    return np.polynomial.polynomial.polyfit(root, tone * 255, _DEGREE).astype(_F)


@inner
def _doubled(upper: Array, lower: Array, line: Array) -> None:
    """The values half way between two rows, at each of their columns and between those."""
    for n in range(len(upper) - 1):
        here, after = _F(upper[n]) + _F(lower[n]), _F(upper[n + 1]) + _F(lower[n + 1])
        line[2 * n], line[2 * n + 1] = here * _F(0.5), (here + after) * _F(0.25)
    line[2 * len(upper) - 2] = (_F(upper[-1]) + _F(lower[-1])) * _F(0.5)


@inner
def _look_up(lines: Array, ink: Array, taps: Array) -> None:
    height, width = ink.shape
    at_u, at_v, across, down, places = lines[_AT_U], lines[_AT_V], lines[_ACROSS], lines[_DOWN], taps[_PLACE]
    for n in range(len(places)):
        x, across[n] = between(at_u[n] * _F(width), width)
        y, down[n] = between(at_v[n] * _F(height), height)
        places[n] = _U(y * _U(width) + x)
    flat, one, below = ink.flat, np.uint64(1), np.uint64(width)
    for n in range(len(places)):
        place = np.uint64(places[n])
        taps[0, n], taps[1, n] = flat[place], flat[place + one]
        taps[2, n], taps[3, n] = flat[place + below], flat[place + below + one]


@inner
def _byte(packed: np.uint32, shift: np.uint32) -> np.float32:
    return _F(np.int32(_U(packed >> shift) & _U(255)))


@inner
def _tone(lines: Array, taps: Array, e: int, across: Array, kept: float, curve: Array) -> None:
    """One colour's light, turned into 8-bit levels where its base was."""
    base, gain, s, t, shift = lines[e], lines[_GAIN + e], lines[_ACROSS], lines[_DOWN], _U(8 * e)
    a, b, c, d = taps[0], taps[1], taps[2], taps[3]
    c0, c1, c2, c3, c4, c5, c6, c7, c8, c9 = curve
    for n in range(len(across)):
        ink = mix(_byte(a[n], shift), _byte(b[n], shift), _byte(c[n], shift), _byte(d[n], shift), s[n], t[n])
        light = (base[n] + gain[n] * ink * _F(1 / 255)) * (kept - across[n]) * _F(4 / ONE / _BRIGHTEST)
        x = math.sqrt(min(light, _F(4))) - _F(1)
        high = c5 + x * (c6 + x * (c7 + x * (c8 + x * c9)))
        base[n] = c0 + x * (c1 + x * (c2 + x * (c3 + x * (c4 + x * high))))


@inner
def _level(value: np.float32) -> np.uint8:
    return np.uint8(np.int32(max(_F(0), min(_F(255), value + _F(0.5)))))


@fast
def _expose(
    light: Array,
    uv: Array,
    firsts: Array,
    pixels: Array,
    own_light: Array,
    own_uv: Array,
    ink: Array,
    across: Array,
    down: Array,
    curve: Array,
    grain: Array,
    strength: float,
    starts: Array,
    lines: Array,
    taps: Array,
    grey: Array,
    colour: Array,
) -> None:
    height, width = grey.shape
    red, green, blue, reds, blues = lines[0], lines[1], lines[2], lines[_RED], lines[_BLUE]
    for row in range(height):
        for e in range(6):
            _doubled(light[row // 2, e], light[(row + 1) // 2, e], lines[e])
        for e in range(2):
            _doubled(uv[row // 2, e], uv[(row + 1) // 2, e], lines[_AT_U + e])
        for own in range(firsts[row], firsts[row + 1]):
            column = pixels[own] - row * width
            for e in range(6):
                lines[e, column] = own_light[e, own]
            lines[_AT_U, column], lines[_AT_V, column] = own_uv[0, own], own_uv[1, own]
        _look_up(lines, ink, taps)
        for e in range(3):
            _tone(lines, taps, e, across, down[row], curve)

        levels, specks, carried = grey[row], grain[0, (row + starts[0]) % _GRAIN_PX, starts[1] :], _F(row % 2)
        for n in range(width):
            level = _F(0.299) * red[n] + _F(0.587) * green[n] + _F(0.114) * blue[n]
            spread = (_F(1.35) - _F(0.75 / 255) * level) * min(_F(1), _F(12.24) - _F(12 / 255) * level)
            levels[n] = _level(level + strength * spread * specks[n])
            reds[n], blues[n] = reds[n] * carried + red[n] - level, blues[n] * carried + blue[n] - level
        if row % 2 or row == height - 1:
            tints, share, y = (
                colour[row // 2],
                _F(0.25 if row % 2 else 0.5),
                (row // 2 + starts[0]) % _GRAIN_PX,
            )
            reds[width], blues[width] = reds[width - 1], blues[width - 1]
            red_blotches, blue_blotches = grain[1, y, starts[1] :], grain[2, y, starts[1] :]
            for n in range(len(tints) // 2):
                tint = (reds[2 * n] + reds[2 * n + 1]) * share * _F(0.713)
                tints[2 * n] = _level(_F(128) + tint + strength * red_blotches[n])
                tint = (blues[2 * n] + blues[2 * n + 1]) * share * _F(0.564)
                tints[2 * n + 1] = _level(_F(128) + tint + strength * blue_blotches[n])
