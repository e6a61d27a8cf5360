"""Arrays of quadrilaterals, each clockwise from its own top left."""

from typing import Any

import numpy as np

from merit.photo.mesh import Array, unit


def of(things: list[Any]) -> Array:
    return np.array([thing["quad"] for thing in things], float).reshape(-1, 4, 2)


def spread(quads: Array, along: int, across: int) -> Array:
    """A grid of points over each quad."""
    s, t = np.linspace(0, 1, along)[:, None], np.linspace(0, 1, across)[:, None, None]
    a, b, c, d = (quads[:, None, None, corner] for corner in range(4))
    return (a + (b - a) * s) * (1 - t) + (d + (c - d) * s) * t


def cross(a: Array, b: Array) -> Array:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def hugging(grids: Array) -> Array:
    """The quad through each grid's corners, with a side moved out wherever the grid bulges past it."""
    corners = grids[:, [0, 0, -1, -1], [0, -1, -1, 0]]
    sides = unit(np.roll(corners, -1, 1) - corners)
    points = grids.reshape(len(grids), 1, grids.shape[1] * grids.shape[2], 2)
    bulge = cross(points - corners[:, :, None], sides[:, :, None]).max(2)[..., None]
    before, bulge_before = np.roll(sides, 1, 1), np.roll(bulge, 1, 1)
    sine = np.maximum(cross(before, sides), 0.2)[..., None]
    return corners + (before * bulge - sides * bulge_before) / sine


def heights(quads: Array) -> Array:
    along = unit(quads[:, 1] + quads[:, 2] - quads[:, 0] - quads[:, 3])
    return np.abs(cross(along, quads[:, 2] + quads[:, 3] - quads[:, 0] - quads[:, 1])) / 2
