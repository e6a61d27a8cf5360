"""What has happened to the paper: its texture, stains and missing pieces."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from merit.photo import noise
from merit.photo.colours import from_hex, pick, table
from merit.photo.mesh import Array
from merit.photo.paper import creases
from merit.photo.paper.blank import CUT_DETAIL, Paper, blank
from merit.photo.paper.folding import folded_half
from merit.photo.paper.sheet import Size


def make_paper(stock: str, surface: str, size_m: Size, rng: Generator, own: Array | None = None) -> Paper:
    paper = blank(stock, surface, size_m, rng, own)
    if surface in _SURFACES:
        _SURFACES[surface](paper, rng)
    return paper


def _tint(paper: Paper, colour: Array, density: Array) -> None:
    """Dye absorbs: a density of 1 gives white paper `colour`."""
    paper.albedo *= cv2.merge([cv2.exp(density * float(np.log(channel))) for channel in colour])


def _distance(paper: Paper, at_px: Array) -> Array:
    x, y = noise.coordinates(paper.height.shape)
    return np.sqrt((x - float(at_px[0])) ** 2 + (y - float(at_px[1])) ** 2)


def _somewhere(paper: Paper, rng: Generator) -> Array:
    return rng.uniform(0.05, 0.95, 2) * paper.height.shape[::-1]


def _dried(inside_px: Array) -> Array:
    """A puddle leaves most of its dye at its rim."""
    return np.clip(inside_px, 0, 1) * (0.35 + 0.65 * cv2.exp(np.maximum(inside_px, 0) * -0.4))


def _splashes(paper: Paper, rng: Generator, around_px: Array, count: int, radius_mm: float) -> Array:
    """How far each pixel is inside a ragged drop."""
    inside = np.full(paper.height.shape, -50, np.float32)
    for number in range(count):
        at_px = around_px + rng.normal(0, 22 * paper.mm, 2) * (number > 0)
        radius_px = radius_mm * paper.mm * (rng.uniform(0.06, 0.35) if number else 1)
        inside = np.maximum(inside, radius_px - _distance(paper, at_px))
    ragged = noise.fractal(rng, inside.shape, 10 * paper.mm + 8, 2, 0.5) * (0.09 * radius_mm * paper.mm)
    return inside + ragged


def _grained(paper: Paper, rng: Generator) -> None:
    shape = paper.height.shape
    paper.height += noise.smooth(rng, shape, rng.uniform(1.2, 2), rng.uniform(1, 1.5)) * rng.uniform(
        0.04, 0.07
    )
    paper.albedo *= (noise.white(rng, shape) * 0.012 + 1)[..., None]


def _recycled(paper: Paper, rng: Generator) -> None:
    fibres = np.zeros(paper.height.shape, np.uint8)
    for _ in range(rng.integers(300, 900)):
        path = rng.random(2) * fibres.shape[::-1] + rng.normal(0, rng.uniform(0.2, 1.5), (3, 2)).cumsum(0)
        cv2.polylines(
            fibres, [(path * 8).astype(np.int32)], False, (int(rng.exponential(18)) + 5,), 1, cv2.LINE_AA, 3
        )
    _tint(paper, np.array([0.3, 0.26, 0.2]), fibres * np.float32(1 / 255))
    paper.height *= 2.5


def _aged(paper: Paper, rng: Generator) -> None:
    shape = paper.height.shape
    x, y = noise.coordinates(shape)
    from_edge = np.minimum(np.minimum(x, shape[1] - x), np.minimum(y, shape[0] - y))
    mottle = noise.fractal(rng, shape, 200, 4, 0.7)
    foxing = np.maximum(noise.fractal(rng, shape, 14, 3, 0.6) + 0.4 * mottle - 2.6, 0)
    _tint(
        paper,
        np.array([0.8, 0.66, 0.45]),
        cv2.exp(from_edge / -28) * (0.5 + 0.15 * mottle) + 0.06 * mottle + foxing,
    )


def _folded(paper: Paper, rng: Generator) -> None:
    """Once folded, since pressed flat: the creases have caught some dirt."""
    marks = folded_half(rng, paper.height.shape, 0.05)
    paper.height += marks
    _tint(paper, np.array([0.8, 0.79, 0.76]), np.minimum(np.abs(marks - noise.blurred(marks, 1.5)) * 3, 0.5))


def _wrinkled(paper: Paper, rng: Generator) -> None:
    paper.height += creases.crumples(rng, paper.height.shape, 0.8) * rng.uniform(0.12, 0.25)


def _coffee(paper: Paper, rng: Generator) -> None:
    shape, at_px = paper.height.shape, _somewhere(paper, rng)
    inside = _splashes(
        paper, rng, at_px + rng.normal(0, 30 * paper.mm, 2), rng.integers(2, 6), rng.uniform(2, 11)
    )
    radius_px = rng.uniform(28, 38) * paper.mm
    for _ in range(rng.integers(1, 3)):  # the rings of a mug
        width_px = (noise.swell(rng, shape, 26 * paper.mm + 8) * 1.1 + 0.9) * paper.mm
        off_px = np.abs(_distance(paper, at_px) - radius_px) + noise.smooth(rng, shape, 5) * 0.3
        inside = np.maximum(inside, width_px - off_px)
        at_px = at_px + rng.normal(0, 9 * paper.mm, 2)
    _tint(
        paper,
        from_hex(pick(rng, table("colours")["stains"]["coffee"])),
        _dried(inside) * rng.uniform(0.4, 0.8),
    )
    paper.height += noise.blurred(np.clip(inside, 0, 1), 6) * 1.5


def _food(paper: Paper, rng: Generator) -> None:
    inside = _splashes(paper, rng, _somewhere(paper, rng), rng.integers(3, 8), rng.uniform(3, 9))
    lumps = np.clip(noise.fractal(rng, inside.shape, 16, 2, 0.7) * 0.2 + 0.5, 0, 0.9)
    _tint(paper, from_hex(pick(rng, table("colours")["stains"]["food"])), noise.step(inside, -1, 4) * lumps)
    _tint(paper, np.array([0.84, 0.81, 0.7]), noise.step(inside, -3.2 * paper.mm, -2 * paper.mm))  # grease


def _water(paper: Paper, rng: Generator) -> None:
    inside = _splashes(paper, rng, _somewhere(paper, rng), 3, rng.uniform(25, 55))
    _tint(paper, np.array([0.82, 0.77, 0.66]), _dried(inside) ** 2 * rng.uniform(0.6, 1.2))
    paper.height += noise.swell(rng, inside.shape, 20) * noise.step(inside, -30, 40) * 1.6


def _smudged(paper: Paper, rng: Generator) -> None:
    shape = paper.height.shape
    dirt = np.maximum(noise.fractal(rng, shape, 130, 2, 0.78, rng.uniform(0.5, 2)) - 0.8, 0) * 0.1
    for _ in range(rng.integers(1, 4)):  # thumbprints
        away = _distance(paper, _somewhere(paper, rng)) + noise.swell(rng, shape, 24) * 3
        dirt += (
            noise.step(away, 10 * paper.mm, 3 * paper.mm)
            * (np.sin(away * 2.2) + 1.2)
            * rng.uniform(0.04, 0.1)
        )
    _tint(paper, np.array([0.42, 0.4, 0.38]), dirt)


def _worn(paper: Paper, rng: Generator) -> None:
    """Years in a wallet: scratches and grimy edges."""
    shape = paper.height.shape
    depth = noise.scratches(rng, shape, paper.mm)
    paper.height -= depth * 0.35
    x, y = noise.coordinates(shape)
    from_edge = np.minimum(np.minimum(x, shape[1] - x), np.minimum(y, shape[0] - y))
    grime = cv2.exp(from_edge / np.float32(-1.2 * paper.mm)) * (
        noise.fractal(rng, shape, 60, 2, 0.8) * 0.2 + 0.4
    )
    _tint(paper, np.array([0.55, 0.52, 0.46]), np.maximum(grime, 0) + 0.25 * depth)


def _torn(paper: Paper, rng: Generator) -> None:
    """A corner or a strip is gone, and the split fibres along the tear are paler and rough."""
    paper.cut = paper.cuttable()
    size = np.array(paper.cut.shape[::-1], float)
    if rng.random() < 0.65:
        ends = np.diag(rng.uniform(0.08, 0.3, 2) * size.min())
    else:
        ends = np.array(
            [(0, rng.uniform(0.01, 0.05) * size[1]), (size[0], rng.uniform(0.01, 0.05) * size[1])]
        )
    path = np.linspace(ends[0], ends[1], 600)
    path += (ends[1] - ends[0]) * np.linspace(-0.1, 0.1, 600)[:, None]
    path += noise.fractal(rng, (2, 600), 150, 1, 0.56).T * (0.012 * np.linalg.norm(ends[1] - ends[0]))
    gone = np.vstack(
        [
            path,
            np.minimum(path[-1], (np.inf, -200)),
            (-200, -200),
            (-200, path[0, 1]) if ends[0, 0] == 0 else (path[0, 0], -200),
        ]
    )
    gone = np.where(rng.random(2) < 0.5, gone, size - gone)
    cv2.fillPoly(paper.cut, [gone.astype(np.int32)], (0,))
    shape = paper.height.shape
    from_tear = cv2.distanceTransform(noise.resized(paper.cut, shape, cv2.INTER_NEAREST), cv2.DIST_L2, 3)
    rim = np.clip(noise.smooth(rng, shape, 25) * 1.8 + 3.2 - from_tear, 0, 1)
    paper.albedo *= (1 + 0.07 * rim)[..., None]
    paper.height += rim * (noise.white(rng, shape) * 0.15 - 0.25)


def _punched(paper: Paper, rng: Generator) -> None:
    paper.cut, mm = paper.cuttable(), paper.mm * CUT_DETAIL
    places_mm = pick(rng, [(-40, 40), (-40, 40), (-120, -40, 40, 120), (-108, 0, 108)])
    x, middle, lean = (
        rng.uniform(8, 11) * mm,
        len(paper.cut) / 2 + rng.normal(0, 2 * mm),
        rng.normal(0, 0.005),
    )
    for place_mm in places_mm:
        cv2.circle(
            paper.cut, (int(x + lean * place_mm * mm), int(middle + place_mm * mm)), int(2.9 * mm), (0,), -1
        )


def _stapled(paper: Paper, rng: Generator) -> None:
    shape, angle = paper.height.shape, pick(rng, [0, 0.78, 0.78, 1.57]) + rng.normal(0, 0.12)
    at_px = np.minimum(rng.uniform(8, 12, 2) * paper.mm, min(shape) / 3)
    paper.staple = at_px / shape[::-1], angle
    for end in (-6, 6):
        leg_px = at_px + end * paper.mm * np.array([np.cos(angle), -np.sin(angle)])
        paper.height -= cv2.exp(_distance(paper, leg_px) / -3) * 1.2
    x, y = noise.coordinates(shape)  # the crease left by turning the page
    paper.height += creases.ridge(
        rng, (x + y * rng.uniform(0.8, 1.2)) * 0.7 - 1.25 * float(at_px.sum()), -0.06, 25
    )


_SURFACES: dict[str, Callable[[Paper, Generator], None]] = {
    "grained": _grained,
    "recycled": _recycled,
    "aged": _aged,
    "folded": _folded,
    "wrinkled": _wrinkled,
    "coffee": _coffee,
    "food": _food,
    "water": _water,
    "smudged": _smudged,
    "worn": _worn,
    "torn": _torn,
    "punched": _punched,
    "stapled": _stapled,
}
