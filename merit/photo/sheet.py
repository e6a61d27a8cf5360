"""The sheet of paper: a mesh for its shape, and a map of the creases too fine for the mesh."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.random import Generator

from merit.photo import creases, noise
from merit.photo.isometry import bend
from merit.photo.mesh import Array, Mesh, grid_quads, join, triangles, unit
from merit.photo.noise import Shape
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
        weights = self._flat.weights(found, at_px)
        corners = self.mesh.points_m[self.mesh.faces[found]]
        normals = unit(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))
        shape = (*uv.shape[:-1], 3)
        return np.einsum("nc,nca->na", weights, corners).reshape(shape), normals.reshape(shape)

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
    """`texture` is the height field of the paper's own surface. `drape` gives heights over a grid, and `tops` the height of whatever lies under given points."""
    fine = texture + creases.waves(rng, texture.shape, rng.uniform(0.006, 0.018))
    if shape in _CREASED:
        fine += _CREASED[shape](rng, texture.shape)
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

    heights_m = _settled(coarse) * pixel_m
    if drape:
        heights_m = 0.4 * heights_m + drape(grid)
    else:
        heights_m += _curls(rng, grid, size_m, strong=shape == "curled")
    points = _resting(heights_m, size_m, tops)
    sheet = Sheet(_mesh(points), size_m, (along_u, along_v))
    return _dog_eared(sheet, rng) if shape == "dog_eared" else sheet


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
    u, v = (
        cv2.Sobel(height, -1, x, 1 - x, ksize=1, scale=0.5, borderType=cv2.BORDER_REPLICATE) for x in (1, 0)
    )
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
            sines = np.sin(rng.uniform(0.35, 0.8) * np.cos(np.pi * phase)) * noise.step(
                share, start - 0.2, start + 1e-3
            )
            sines -= sines.mean() * noise.step(phase, 0.3, 1) / noise.step(phase, 0.3, 1).mean()
        else:
            steepest = (
                rng.uniform(0.5, 1.05) * rng.random() ** end if strong else rng.uniform(0, 0.3) ** 2 * 1.6
            )
            sines = np.sin(steepest * np.clip(1 - (1 - share) / rng.uniform(0.2, 0.5), 0, 1) ** 1.3)
        span_m = np.ptp(along_m)
        heights_m += np.interp(
            (along_m - along_m.min()) / span_m, share, sines.cumsum() / len(share) * span_m
        )
    return heights_m


def _across(rng: Generator, shape: Shape, share: float) -> tuple[float, float, float]:
    """A fold across the sheet's longer side, as straight as a hand makes it."""
    share += rng.normal(0, 0.008)
    if shape[0] >= shape[1]:
        return shape[1] / 2, shape[0] * share, rng.normal(0, 0.008)
    return shape[1] * share, shape[0] / 2, rng.normal(0, 0.008) - np.pi / 2


def folded_half(rng: Generator, shape: Shape, slope: float = 0.26) -> Array:
    lines = [_across(rng, shape, 0.5)]
    if rng.random() < 0.4:  # and in half again
        lines.append((shape[1] * rng.normal(0.5, 0.008), shape[0] / 2, lines[0][2] + np.pi / 2))
    return creases.folds(rng, shape, lines, slope * rng.uniform(0.5, 1.3))


def _folded_thirds(rng: Generator, shape: Shape) -> Array:
    first, second = (
        creases.folds(rng, shape, [_across(rng, shape, s)], rng.uniform(0.14, 0.32)) for s in (1 / 3, 2 / 3)
    )
    return first + second


def _folded_many(rng: Generator, shape: Shape) -> Array:
    x, y, angle = _across(rng, shape, rng.uniform(0.45, 0.6))
    lines = [(x, y, angle + rng.normal(0, 0.12))]
    tidy = rng.random() < 0.35
    for number in range(rng.integers(2, 4)):
        angle += np.pi / 2 + rng.normal(0, 0.02 if tidy else 0.55)
        # Step into what is left of the folded sheet.
        last = lines[-1][2]
        reach = max(shape) / 4 / 1.4**number * (1 if tidy else rng.uniform(0.6, 1.2))
        x, y = x + reach * np.sin(last), y - reach * np.cos(last)
        lines.append((x, y, angle))
    height = creases.folds(rng, shape, lines, rng.uniform(0.2, 0.36))
    creases.add_kinks(rng, height, rng.integers(4, 16), 45, 0.3)
    return height


_CREASED: dict[str, Callable[[Generator, Shape], Array]] = {
    "folded_half": folded_half,
    "folded_thirds": _folded_thirds,
    "folded_many": _folded_many,
    "lightly_crumpled": lambda rng, shape: creases.crumples(rng, shape, rng.uniform(0.2, 0.45)),
    "heavily_crumpled": lambda rng, shape: creases.crumples(rng, shape, rng.uniform(0.75, 1)),
}


def _dog_eared(sheet: Sheet, rng: Generator) -> Sheet:
    """Turn a corner over, along a straight crease that is cut into the mesh."""
    size_m, corner = np.array(sheet.size_m), rng.integers(2, size=2)
    legs_m = size_m.min() * rng.uniform(0.09, 0.2, 2)
    outward = unit((2 * corner - 1) / legs_m)
    crease_m = corner * size_m - (2 * corner - 1) * (legs_m[0], 0)
    beyond_m = (sheet.mesh.uv * size_m - crease_m) @ outward
    body, flap = _clipped(sheet.mesh, -beyond_m), _clipped(sheet.mesh, beyond_m)

    away_m = ((flap.uv * size_m - crease_m) @ outward)[:, None]
    angle = np.radians(rng.uniform(125, 168))
    beneath_m, _ = sheet.locate(flap.uv + outward * away_m * (np.cos(angle) - 1) / size_m)
    up = unit(flap.normals.mean(0))
    flap = Mesh.of(beneath_m + up * away_m * np.sin(angle), flap.faces, flap.uv, finish=FINISH)
    return replace(sheet, mesh=join([body, flap]))


def _clipped(mesh: Mesh, inside: Array) -> Mesh:
    """The part of a mesh where a value given at its points is above 0."""
    kept = inside[mesh.faces] > 0
    values, faces = list(np.c_[mesh.points_m, mesh.uv]), mesh.faces[kept.all(1)].tolist()
    crossings: dict[tuple[int, int], int] = {}
    for face in mesh.faces[kept.any(1) & ~kept.all(1)].tolist():
        polygon = []
        for a, b in zip(face, face[1:] + face[:1], strict=True):
            if inside[a] > 0:
                polygon.append(a)
            if (inside[a] > 0) != (inside[b] > 0):
                polygon.append(crossings.setdefault((min(a, b), max(a, b)), len(values)))
                if polygon[-1] == len(values):
                    values.append(values[a] + (values[b] - values[a]) * inside[a] / (inside[a] - inside[b]))
        faces += [[polygon[0], *polygon[i : i + 2]] for i in range(1, len(polygon) - 1)]
    used, renumbered = np.unique(faces, return_inverse=True)
    table = np.array(values)[used]
    return Mesh.of(table[:, :3], renumbered.reshape(-1, 3), table[:, 3:], finish=FINISH)
