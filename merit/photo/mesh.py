"""Triangle meshes. The desk is the plane z = 0, and the top of an unturned page points along y."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from merit.photo.compiled import compiled

Array = NDArray[Any]


@dataclass(frozen=True)
class Mesh:
    points_m: Array
    faces: Array  # anticlockwise from outside
    normals: Array
    uv: Array  # 0 to 1 from a texture's top left
    colour: Array  # linear RGB
    finish: Array  # roughness, metallic, specular: as in Blender's Principled shader

    @classmethod
    def of(
        cls,
        points_m: Array,
        faces: Array,
        uv: Array | None = None,
        colour: ArrayLike = (1, 1, 1),
        finish: ArrayLike = (0.5, 0, 0.5),
    ) -> "Mesh":
        count = len(points_m)
        return cls(
            points_m,
            faces.astype(np.int32),
            _vertex_normals(points_m, faces),
            np.zeros((count, 2)) if uv is None else uv,
            np.broadcast_to(np.asarray(colour, float), (count, 3)),
            np.broadcast_to(np.asarray(finish, float), (count, 3)),
        )

    def moved(self, rotation: Array | None = None, by_m: ArrayLike = (0, 0, 0)) -> "Mesh":
        turn = np.eye(3) if rotation is None else rotation
        return replace(
            self, points_m=self.points_m @ turn.T + np.asarray(by_m), normals=self.normals @ turn.T
        )


def join(meshes: Sequence[Mesh]) -> Mesh:
    meshes = meshes or [Mesh.of(np.zeros((0, 3)), np.zeros((0, 3), int))]
    starts = np.cumsum([0] + [len(mesh.points_m) for mesh in meshes[:-1]])
    return Mesh(
        faces=np.concatenate([m.faces + start for m, start in zip(meshes, starts, strict=True)]).astype(
            np.int32
        ),
        **{
            name: np.concatenate([getattr(mesh, name) for mesh in meshes])
            for name in ("points_m", "normals", "uv", "colour", "finish")
        },
    )


def grid_quads(rows: int, columns: int, *, closed: bool = False) -> Array:
    """The quads of a grid of points stored row by row. `closed` joins each row into a ring."""
    index = np.arange(rows * columns).reshape(rows, columns)
    if closed:
        index = np.hstack([index, index[:, :1]])
    return np.stack([index[:-1, :-1], index[1:, :-1], index[1:, 1:], index[:-1, 1:]], -1).reshape(-1, 4)


def triangles(quads: Array) -> Array:
    """Split here, so that every engine and the labels see the same diagonals."""
    return quads[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)


def unit(vectors: ArrayLike) -> Array:
    values = np.asarray(vectors, float)
    return values / np.sqrt(np.maximum(dot(values, values), 1e-40))[..., None]


def dot(a: Array, b: Array) -> Array:
    return np.einsum("...i,...i", a, b)


def cross(a: Array, b: Array) -> Array:
    """numpy's own spends longer on its arguments than on a few thousand vectors."""
    (ax, ay, az), (bx, by, bz) = ((v[..., 0], v[..., 1], v[..., 2]) for v in (a, b))
    return np.stack([ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx], -1)


def rotation(axis: int, radians: float) -> Array:
    a, b = (axis + 1) % 3, (axis + 2) % 3
    matrix = np.eye(3)
    matrix[a, a] = matrix[b, b] = np.cos(radians)
    matrix[b, a], matrix[a, b] = np.sin(radians), -np.sin(radians)
    return matrix


def facing(direction: Array) -> Array:
    """A rotation that takes z to `direction`."""
    z = unit(direction)
    x = unit(cross(np.array((0, 1, 0) if abs(z[1]) < 0.9 else (1, 0, 0)), z))
    return np.stack([x, cross(z, x), z], 1)


def bounds(points: Array) -> tuple[Array, Array]:
    """The least and the greatest of each column. numpy is slow to reduce along a narrow array."""
    columns = np.ascontiguousarray(points.T)
    return columns.min(1), columns.max(1)


def _vertex_normals(points: Array, faces: Array) -> Array:
    sums = np.zeros((len(points), 3))
    _add_normals(np.ascontiguousarray(points, float), np.ascontiguousarray(faces, np.int32), sums)
    return unit(sums)


@compiled
def _add_normals(points: Array, faces: Array, sums: Array) -> None:
    """Weighted by each face's angle at the vertex, as Blender's are."""
    for face in range(len(faces)):
        for corner in range(3):
            i, j, k = faces[face, corner], faces[face, (corner + 1) % 3], faces[face, (corner + 2) % 3]
            ax, ay, az = points[j, 0] - points[i, 0], points[j, 1] - points[i, 1], points[j, 2] - points[i, 2]
            bx, by, bz = points[k, 0] - points[i, 0], points[k, 1] - points[i, 1], points[k, 2] - points[i, 2]
            x, y, z = ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx
            length = math.sqrt(x * x + y * y + z * z)
            weight = math.atan2(length, ax * bx + ay * by + az * bz) / max(length, 1e-30)
            sums[i, 0] += x * weight
            sums[i, 1] += y * weight
            sums[i, 2] += z * weight
