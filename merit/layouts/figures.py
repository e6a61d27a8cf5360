"""Figures in running text: a user's picture, or a chart without lettering, which would lack labels."""

from collections.abc import Callable
from itertools import pairwise
from random import Random

import numpy as np
from PIL import Image, ImageDraw

from merit import resources
from merit.images import read_image
from merit.layouts.artwork import kindred
from merit.layouts.looks import mix
from merit.layouts.offer import Block

_PX_PER_MM = 16  # halved at the end, which smooths it
_LINE_PX = 5
_Pen = ImageDraw.ImageDraw
_Size = tuple[float, float]


def draw_figure(block: Block, accent: str, rng: Random) -> Image.Image:
    """`figure` is one of `CHARTS`, or the name of a file."""
    size = round(block["width"] * _PX_PER_MM), round(block["height"] * _PX_PER_MM)
    if block["figure"] not in CHARTS:
        return Image.fromarray(read_image(resources.locate(block["figure"]))).resize(size).reduce(2)
    turn = rng.choice([0, 0.08, 0.2, 0.37])
    colours = [
        "#" + mix(kindred(accent, turn * n), "FFFFFF", 0.1 + (0.08 if turn else 0.16) * n) for n in range(5)
    ]
    image = Image.new("RGB", size, "white")
    CHARTS[block["figure"]](ImageDraw.Draw(image), size, colours, rng)
    return image.reduce(2)


def _axes(pen: _Pen, size: _Size, rng: Random) -> Callable[[float, float], tuple[float, float]]:
    """Gives where a point of the unit square lies."""

    def at(x: float, y: float) -> tuple[float, float]:
        return size[0] * (0.04 + 0.93 * x), size[1] * (0.94 - 0.9 * y)

    ruled = rng.random() < 0.6
    for tick in np.linspace(0, 1, rng.randint(5, 8)):
        pen.line([at(0, tick), at(ruled, tick)], "#DDDDDD", 3)
        pen.line([at(-0.012, tick), at(0, tick)], "#333333", 3)
        pen.line([at(tick, -0.02), at(tick, 0)], "#333333", 3)
    pen.line([at(0, 1), at(0, 0), at(1, 0), *[at(1, 1), at(0, 1)] * (rng.random() < 0.4)], "#333333", 4)
    return at


def _disc(pen: _Pen, centre: _Size, radius: float, colour: str) -> None:
    pen.ellipse((centre[0] - radius, centre[1] - radius, centre[0] + radius, centre[1] + radius), colour)


def _bars(pen: _Pen, size: _Size, colours: list[str], rng: Random) -> None:
    at, groups, series = _axes(pen, size, rng), rng.randint(3, 9), rng.randint(1, 3)
    for group, one in np.ndindex(groups, series):
        left = (group + 0.15 + 0.7 * one / series) / groups
        pen.rectangle([at(left, rng.uniform(0.15, 0.95)), at(left + 0.66 / series / groups, 0)], colours[one])


def _lines(pen: _Pen, size: _Size, colours: list[str], rng: Random) -> None:
    at, count = _axes(pen, size, rng), rng.choice([6, 12, 24, 60])
    for colour in colours[: rng.randint(1, 4)]:
        walk = np.cumsum([rng.gauss(0.2, 1) for _ in range(count)])
        heights = rng.uniform(0.05, 0.4) + (walk - walk.min()) / np.ptp(walk) * rng.uniform(0.2, 0.55)
        pen.line([at(n / (count - 1), y) for n, y in enumerate(heights)], colour, _LINE_PX + 2, "curve")


def _points(pen: _Pen, size: _Size, colours: list[str], rng: Random) -> None:
    at = _axes(pen, size, rng)
    for colour in colours[: rng.randint(1, 3)]:
        start, end = rng.uniform(0.2, 0.8), rng.uniform(0.2, 0.8)
        for x in (rng.uniform(0.03, 0.97) for _ in range(rng.randint(15, 70))):
            _disc(pen, at(x, start + (end - start) * x + rng.triangular(-0.18, 0.18)), 2 * _LINE_PX, colour)


def _pie(pen: _Pen, size: _Size, colours: list[str], rng: Random) -> None:
    x, y, radius = size[0] / 2, size[1] / 2, min(size) * 0.47
    edges = [0, *sorted(rng.sample(range(20, 350, 15), rng.randint(2, 4))), 360]
    for colour, start, end in zip(colours, edges, edges[1:], strict=False):
        pen.pieslice(
            (x - radius, y - radius, x + radius, y + radius), start - 90, end - 90, colour, "white", _LINE_PX
        )
    _disc(pen, (x, y), radius * rng.choice([0, 0.55]), "white")


def _network(pen: _Pen, size: _Size, colours: list[str], rng: Random) -> None:
    counts = [rng.randint(1, 4) for _ in range(rng.randint(3, 5))]
    stages = [
        [(size[0] * (stage + 0.5) / len(counts), size[1] * (n + 0.5) / count) for n in range(count)]
        for stage, count in enumerate(counts)
    ]
    for stage, following in pairwise(stages):
        for one, other in [(a, rng.choice(following)) for a in stage] + [
            (rng.choice(stage), b) for b in following
        ]:
            pen.line([one, other], "#555555", _LINE_PX)
    across, down = size[0] / len(counts) * 0.28, size[1] * 0.08
    for colour, stage in zip(colours, stages, strict=False):
        for x, y in stage:
            pen.rounded_rectangle((x - across, y - down, x + across, y + down), 16, colour, "#333333", 3)


CHARTS = {"bars": _bars, "lines": _lines, "points": _points, "pie": _pie, "network": _network}
