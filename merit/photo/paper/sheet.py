"""The sheet of paper: a mesh for its shape, and a map of the creases too fine for the mesh."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.random import Generator

from merit.photo import noise
from merit.photo.mesh import Array, Mesh, cross, grid_quads, triangles, unit
from merit.photo.noise import Shape
from merit.photo.paper import creases
from merit.photo.paper.folding import CREASED, standing
from merit.photo.paper.isometry import bend
from merit.photo.raster import Triangles

CLEARANCE_M = 0.0003
FINISH = (0.55, 0.0, 0.12)
_TEXTURE_PIXELS = 560_000
_MESH_POINTS = 4200
_UV_PX = 1024  # the scale at which points are looked up on the flat sheet

Size = tuple[float, float]


@dataclass(frozen=True)
class Sheet:
    mesh: Mesh
    size_m: Size
    relief: tuple[Array, Array]  # slopes along u and v, over and above the mesh's

    def locate(self, uv: Array) -> tuple[Array, Array]:
        """The position and the face's normal at points of the flat page."""
        at_px = np.clip(uv.reshape(-1, 2), 1e-7, 1 - 1e-7) * _UV_PX
        found, _ = self._flat.probe(at_px)
        shape = (*uv.shape[:-1], 3)
        points_m = self._flat.interpolate(self.mesh.points_m, found, at_px)
        return points_m.reshape(shape), self._normals.take(found, 0).reshape(shape)

    @cached_property
    def _normals(self) -> Array:
        a, b, c = (self.mesh.points_m.take(corner, 0) for corner in self.mesh.faces.T)
        return unit(cross(b - a, c - a))

    @cached_property
    def _flat(self) -> Triangles:
        return Triangles(np.c_[self.mesh.uv * _UV_PX, np.ones(len(self.mesh.uv))], self.mesh.faces)

    @cached_property
    def tangents(self) -> Array:
        """Per face, the direction in which u grows."""
        sides_m, sides_uv = (np.diff(v[self.mesh.faces], axis=1) for v in (self.mesh.points_m, self.mesh.uv))
        return unit(sides_m[:, 1] * sides_uv[:, 0, 1:] - sides_m[:, 0] * sides_uv[:, 1, 1:])

    @cached_property
    def waviness(self) -> float:
        """The root mean square distance from the best plane, as a share of the sheet's diagonal."""
        spread = np.linalg.eigvalsh(np.cov(self.mesh.points_m.T))[0]
        return float(np.sqrt(max(spread, 0)) / np.hypot(*self.size_m))


def grid_shape(size_m: Size, count: int = _TEXTURE_PIXELS) -> Shape:
    """Rows and columns of about `count` square cells."""
    side_m = np.sqrt(size_m[0] * size_m[1] / count)
    return max(4, round(size_m[1] / side_m)), max(4, round(size_m[0] / side_m))


def grid_uv(shape: Shape) -> Array:
    return np.stack(np.meshgrid(np.linspace(0, 1, shape[1]), np.linspace(0, 1, shape[0])), -1)


def pressed(size_m: Size, texture: Array) -> Sheet:
    """A sheet under a scanner's lid."""
    uv = grid_uv((2, 2))
    points = np.dstack([(uv - 0.5) * (size_m[0], -size_m[1]), np.zeros((2, 2))])
    return Sheet(_mesh(points), size_m, _slopes(texture))


def make_sheet(
    shape: str,
    size_m: Size,
    texture: Array,
    rng: Generator,
    lie: Callable[[Shape], Array] | None = None,
    tops: Callable[[Array, float], Array] | None = None,
) -> Sheet:
    """`texture` is the height field of the paper's own surface.

    `lie` gives heights over a grid, in place of a slight curl, and `tops` the height of whatever is under
    given points.
    """
    fine: Array = texture + creases.waves(rng, texture.shape, rng.uniform(0.006, 0.018))
    if shape in CREASED:
        fine += CREASED[shape](rng, texture.shape)
    creases.add_kinks(rng, fine, rng.integers(0, 7), 60, 0.16)  # from handling
    creases.add_puckers(rng, fine, rng.integers(0, 5), 70, 0.12)

    grid = grid_shape(size_m, _MESH_POINTS)
    pixel_m, cell_px = size_m[0] / fine.shape[1], fine.shape[1] / (grid[1] - 1)
    at = (grid_uv(grid) * fine.shape[::-1] - 0.5).astype(np.float32)

    def on_grid(field: Array) -> Array:
        even = cv2.blur(field, (int(cell_px) | 1,) * 2)
        return cv2.remap(even, at[..., 0], at[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    coarse = on_grid(fine)
    heights_m: Array = _settled(coarse) * pixel_m
    if shape == "standing":  # too stiff to settle
        upright = standing(rng, fine.shape)
        fine, raised = fine + upright, on_grid(upright)
        coarse, heights_m = coarse + raised, heights_m + raised * pixel_m
    if lie:
        heights_m = (0.4 if shape in ("draped", "held") else 1) * heights_m + lie(grid)
    else:
        heights_m += _curls(rng, grid, size_m, strong=shape == "curled")

    # The grid's points lie on the sheet's edges, so its cells' middles are those of an image's pixels.
    own_u = np.diff(coarse[1:] + coarse[:-1], axis=1) / (2 * cell_px)
    own_v = np.diff(coarse[:, 1:] + coarse[:, :-1], axis=0) / (2 * len(fine) / (grid[0] - 1))
    along_u, along_v = (
        slope - noise.resized(noise.blurred(own, 0.5), fine.shape, cv2.INTER_LINEAR)
        for slope, own in zip(_slopes(fine), (own_u, own_v), strict=True)
    )
    return Sheet(_mesh(_resting(heights_m, size_m, tops)), size_m, (along_u, along_v))


def rigid(size_m: Size, texture: Array, top_m: float, rng: Generator) -> Sheet:
    """The face of a card. It is bowed by a hair, which shows only in how it mirrors."""
    uv = grid_uv(grid_shape(size_m, _MESH_POINTS // 8))
    bow_m = ((uv - 0.5) ** 2 * rng.uniform(0, 0.0012, 2)).sum(2)
    points = np.dstack([(uv - 0.5) * (size_m[0], -size_m[1]), top_m + bow_m.max() - bow_m])
    return Sheet(_mesh(points), size_m, _slopes(texture + noise.swell(rng, texture.shape, 150) * 0.25))


def rolled(rng: Generator, size_m: Size, force: float, grid: Shape) -> Array:
    """The heights of a sheet that remembers its roll: its ends lift, or it arches, and it cups a little."""
    lengthwise = int(size_m[1] >= size_m[0])
    share, uv = np.linspace(-1, 1, 200), grid_uv(grid)
    if rng.random() < 0.6:
        reach = np.minimum(rng.uniform(0.03, 0.075, 2) / size_m[lengthwise] * 2, 1)
        ends = np.clip((np.abs(share) - 1) / np.where(share < 0, *reach) + 1, 0, 1) ** 1.3
        angles = np.sign(share) * ends * np.where(share < 0, *rng.uniform(0.4, 1.05, 2))
    else:  # a long slip sags in the middle
        angles = -np.sign(share) * np.abs(share) ** max(1, 9 * size_m[lengthwise]) * rng.uniform(0.35, 0.75)
    along_m = np.sin(force * angles).cumsum() / len(share) * size_m[lengthwise]
    heights_m = np.interp(2 * uv[..., lengthwise] - 1, share, along_m)
    heights_m += (uv[..., 1 - lengthwise] - 0.5) ** 2 * min(size_m) * rng.normal(0, 0.12) * (1.2 - force)
    return heights_m - heights_m.min()


def _resting(heights_m: Array, size_m: Size, tops: Callable[[Array, float], Array] | None) -> Array:
    """Bent to the heights, and lifted wherever it would pass through the desk or a thing on it."""
    cell_m = size_m[0] / (heights_m.shape[1] - 1)
    for _ in range(3):
        points = bend(heights_m, size_m)
        points[..., 2] += CLEARANCE_M - points[..., 2].min()
        sunk_m = np.maximum((tops(points, 1.5 * cell_m) if tops else 0) + CLEARANCE_M - points[..., 2], 0)
        if sunk_m.max() < CLEARANCE_M / 2:
            break
        heights_m = heights_m + noise.blurred(cv2.dilate(sunk_m, np.ones((9, 9), np.uint8)), 4) * 1.2
    points[..., 2] += sunk_m.max()
    return points


def _mesh(points: Array) -> Mesh:
    faces, uv = triangles(grid_quads(*points.shape[:2])), grid_uv(points.shape[:2])
    return Mesh.of(points.reshape(-1, 3), faces, uv.reshape(-1, 2), finish=FINISH)


def _slopes(height: Array) -> tuple[Array, Array]:
    slopes: list[Array] = [
        cv2.Sobel(height, -1, x, 1 - x, ksize=1, scale=0.5, borderType=cv2.BORDER_REPLICATE) for x in (1, 0)
    ]
    u, v = slopes
    u[:, [0, -1]] *= 2  # a one-sided difference spans one pixel, not two
    v[[0, -1]] *= 2
    return u, v


def _settled(heights: Array) -> Array:
    """Under its own weight a sheet sinks until its low places all but touch the desk."""
    design = np.c_[grid_uv(heights.shape).reshape(-1, 2) - 0.5]
    tilt = (design * (heights - heights.mean()).reshape(-1, 1)).sum(0) / (design**2).sum(0)
    level = (heights - (design @ tilt).reshape(heights.shape)).astype(np.float32)
    level -= 0.7 * noise.blurred(cv2.erode(level, np.ones((21, 21), np.uint8)), 9)
    return (level - level.min()).astype(float)


def _curls(rng: Generator, grid: Shape, size_m: Size, strong: bool) -> Array:
    """Edges and corners that lift; a strong curl may be an arch across the whole sheet."""
    flat_m = (grid_uv(grid) - 0.5) * size_m
    heading = (
        rng.integers(4) * np.pi / 2 + rng.normal(0, 0.12) + (rng.random() < 0.3) * rng.uniform(-0.8, 0.8)
    )
    arch = strong and rng.random() < 0.5
    heights_m = np.zeros(grid)
    for end in range(1 if arch else 2):
        angle = heading + end * np.pi + (0 if strong else rng.normal(0, 0.6))
        along_m = flat_m @ (np.cos(angle), np.sin(angle))
        share = np.linspace(0, 1, 200)
        if arch:
            start = rng.choice([0, rng.uniform(0, 0.55)])
            phase = np.clip((share - start) / (1 - start), 0, 1)
            sines = np.sin(rng.uniform(0.3, 0.62) * np.cos(np.pi * phase)) * noise.step(
                share, start - 0.2, start + 1e-3
            )
            sines -= sines.mean() * noise.step(phase, 0.3, 1) / noise.step(phase, 0.3, 1).mean()
        else:
            steepest = (
                rng.uniform(0.5, 0.95) * rng.random() ** end if strong else rng.uniform(0, 0.3) ** 2 * 1.6
            )
            sines = np.sin(steepest * np.clip(1 - (1 - share) / rng.uniform(0.2, 0.5), 0, 1) ** 1.3)
        span_m = np.ptp(along_m)
        heights_m += np.interp(
            (along_m - along_m.min()) / span_m, share, sines.cumsum() / len(share) * span_m
        )
    return heights_m
