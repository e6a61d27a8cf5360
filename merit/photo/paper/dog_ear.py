"""A corner that is turned over."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from merit.photo.mesh import Array, Mesh, join, unit
from merit.photo.paper.sheet import FINISH, Sheet


def dog_eared(sheet: Sheet, rng: Generator) -> Sheet:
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
