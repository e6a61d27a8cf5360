"""Turned, rounded and bent shapes, as points and triangles."""

import numpy as np
from numpy.typing import ArrayLike

from merit.photo.mesh import Array, facing, grid_quads, triangles, unit

Solid = tuple[Array, Array]


def _skin(rings: Array) -> Solid:
    """Join rings that run anticlockwise about the direction in which they follow each other."""
    return rings.reshape(-1, 3), triangles(grid_quads(*rings.shape[:2], closed=True))[:, ::-1]


def _circle(sides: int) -> Array:
    angles = np.arange(sides) * 2 * np.pi / sides
    return np.stack([np.cos(angles), np.sin(angles)], 1)


def _with_support(path: Array, margin: float, closed: bool = False) -> Array:
    """Add points near the ends of long segments, so that smooth shading leaves them flat."""
    points = []
    for start, end in zip(path, np.roll(path, -1, 0) if closed else path[1:], strict=False):
        length = np.linalg.norm(end - start)
        points.append(start)
        if length > 5 * margin:
            points += [start + (end - start) * share for share in (margin / length, 1 - margin / length)]
    return np.array(points if closed else [*points, path[-1]])


def lathe(profile: ArrayLike, sides: int, margin: float = 0) -> Solid:
    """Turn (z, radius) pairs about z. Fewer than 10 sides are flats, as on a pencil."""
    path = np.asarray(profile, float)
    z, radius = (_with_support(path, margin) if margin else path).T
    ring = _circle(sides) if sides >= 10 else _with_support(_circle(sides), 0.08, closed=True)
    rings = np.empty((len(z), len(ring), 3))
    rings[..., :2] = np.maximum(radius, 1e-4 * radius.max())[:, None, None] * ring
    rings[..., 2] = z[:, None]
    return _skin(rings)


def slab(size: ArrayLike, corner: float, bevel: float, steps: int = 4) -> Solid:
    """A box standing on z = 0, with rounded corners in plan and bevelled upper and lower edges."""
    width, depth, height = np.asarray(size, float)
    bevel = min(bevel, 0.45 * height, 0.7 * corner)
    quarter = np.r_[0, np.linspace(0.02, np.pi / 2 - 0.02, steps), np.pi / 2]
    angles = np.concatenate([quarter + turn * np.pi / 2 for turn in range(4)])
    signs = np.repeat([(1, 1), (-1, 1), (-1, -1), (1, -1)], len(quarter), 0)
    outward = np.stack([np.cos(angles), np.sin(angles)], 1)
    outline = signs * (width / 2 - corner, depth / 2 - corner) + outward * corner
    levels = [(0.3, 0), (0, 1), (0, height / bevel - 1), (0.3, height / bevel - 0.3)]
    levels += [(1, height / bevel), (1.3, height / bevel)]
    rings = [
        np.c_[outline - outward * inset * bevel, np.full(len(outline), z * bevel)] for inset, z in levels
    ]
    return _skin(np.array([rings[0] * (1e-3, 1e-3, 1), *rings, rings[-1] * (1e-3, 1e-3, 1)]))


def wire(path: ArrayLike, radius: float, rounds: int = 2, flat: float = 1) -> Solid:
    """A tube along a path whose corners are cut `rounds` times. `flat` widens it sideways."""
    points = np.asarray(path, float)
    for _ in range(rounds):
        cuts = np.stack([0.75 * points[:-1] + 0.25 * points[1:], 0.25 * points[:-1] + 0.75 * points[1:]], 1)
        points = np.vstack([points[:1], cuts.reshape(-1, 3), points[-1:]])
    along = unit(np.gradient(points, axis=0))
    side, circle, rings = facing(along[0])[:, 0], _circle(8) * (flat, 1) * radius, []
    for point, direction in zip(points, along, strict=True):
        side = unit(side - direction * (side @ direction))
        rings.append(point + circle @ np.array([side, np.cross(direction, side)]))
    caps = [end + (ring - end) * 0.01 for end, ring in ((points[0], rings[0]), (points[-1], rings[-1]))]
    return _skin(np.array([caps[0], *rings, caps[1]]))


def blended(bones: Array, cell: float, softness: float) -> Solid:
    """One skin over tapered rods that flow into each other. A bone is two rows of x, y, z and a radius."""
    low = (bones[..., :3] - bones[..., 3:]).min((0, 1)) - softness - 2 * cell
    counts = ((bones[..., :3] + bones[..., 3:]).max((0, 1)) + softness + 2 * cell - low) // cell + 1
    field = np.full(counts.astype(int), 1e-9, np.float32)
    for start, end in bones.astype(np.float32):
        reach = max(start[3], end[3]) + 5 * softness
        first = np.maximum((np.minimum(start, end)[:3] - reach - low) // cell, 0).astype(int)
        last = np.minimum((np.maximum(start, end)[:3] + reach - low) // cell + 1, counts).astype(int)
        part = tuple(map(slice, first, last))
        x, y, z = (
            (axis * cell + at).astype(np.float32)
            for axis, at in zip(np.ogrid[part], low - start[:3], strict=True)
        )
        dx, dy, dz, growth = end - start
        along = np.clip((x * dx + y * dy + z * dz) / (dx * dx + dy * dy + dz * dz), 0, 1)
        away = np.sqrt((x - along * dx) ** 2 + (y - along * dy) ** 2 + (z - along * dz) ** 2)
        field[part] += np.exp((start[3] + along * growth - away) / np.float32(softness))
    points, faces = _surface_net(np.log(field))
    return points * cell + low, faces


def _surface_net(field: Array) -> Solid:
    """Where a field on a grid passes 0: a point in each cell that it crosses, and a quad across each edge."""
    cells, crossings = [], []
    for axis, (step, right, up) in enumerate(np.eye(3, dtype=int)[[[0, 1, 2], [1, 2, 0], [2, 0, 1]]]):
        at = np.argwhere(np.diff(field > 0, axis=axis))
        here, there = field[tuple(at.T)], field[tuple((at + step).T)]
        around = at[:, None] - np.array([right + up, up, 0 * up, right])
        cells.append(np.where((here > 0)[:, None, None], around, around[:, ::-1]))
        crossings.append(at + step * (here / (here - there))[:, None])
    _, quads = np.unique(
        np.ravel_multi_index(tuple(np.vstack(cells).reshape(-1, 3).T), field.shape), return_inverse=True
    )
    sums = [np.bincount(quads, axis.repeat(4)) for axis in np.vstack(crossings).T]
    return np.stack(sums, 1) / np.bincount(quads)[:, None], triangles(quads.reshape(-1, 4))


def capsule(start: Array, end: Array, radius: float, end_radius: float | None = None) -> Solid:
    length, other = float(np.linalg.norm(end - start)), end_radius or radius
    profile = [(-radius, 0), (-0.7 * radius, 0.7 * radius), (0, radius)]
    points, faces = lathe(
        [*profile, (length, other), (length + 0.7 * other, 0.7 * other), (length + other, 0)], 10
    )
    return points @ facing(end - start).T + start, faces
