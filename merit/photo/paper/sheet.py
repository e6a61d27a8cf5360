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
from merit.photo.paper.folding import CREASED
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
    drape: Callable[[Shape], Array] | None = None,
    tops: Callable[[Array, float], Array] | None = None,
) -> Sheet:
    """`texture` is the height field of the paper's own surface.

    `drape` gives heights over a grid, and `tops` the height of whatever lies under given points.
    """
    fine: Array = texture + creases.waves(rng, texture.shape, rng.uniform(0.006, 0.018))
    if shape in CREASED:
        fine += CREASED[shape](rng, texture.shape)
    creases.add_kinks(rng, fine, rng.integers(0, 7), 60, 0.16)  # from handling

    grid = grid_shape(size_m, _MESH_POINTS)
    pixel_m, cell_px = size_m[0] / fine.shape[1], fine.shape[1] / (grid[1] - 1)
    at = (grid_uv(grid) * fine.shape[::-1] - 0.5).astype(np.float32)
    window = (int(cell_px) | 1,) * 2
    coarse = cv2.remap(cv2.blur(fine, window), at, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)  # type: ignore[call-overload]
    to_grid = np.array([[1 / cell_px, 0, 0.5 / cell_px], [0, (grid[0] - 1) / len(fine), 0.5 / cell_px]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    along_u, along_v = (
        slope
        - cv2.warpAffine(
            own / cell_px, to_grid, fine.shape[::-1], flags=flags, borderMode=cv2.BORDER_REPLICATE
        )
        for slope, own in zip(_slopes(fine), np.gradient(coarse)[::-1], strict=True)
    )

    heights_m: Array = _settled(coarse) * pixel_m
    if drape:
        heights_m = 0.4 * heights_m + drape(grid)
    else:
        heights_m += _curls(rng, grid, size_m, strong=shape == "curled")
    points = _resting(heights_m, size_m, tops)
    return Sheet(_mesh(points), size_m, (along_u, along_v))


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
