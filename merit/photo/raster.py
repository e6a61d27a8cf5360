"""Which triangle is in front: at every pixel, or at chosen points.

`screen` holds x and y in pixels and a nearness that is linear across the screen and above 0 for
whatever can be seen. The first `len(cut_uv)` triangles are missing wherever `cut` is below 128.
"""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from merit.photo.compiled import compiled
from merit.photo.mesh import Array

NOTHING = -1
_CELL_PX = 8
_SLACK = 1e-7  # a point on a shared edge belongs to both triangles, not to neither


@dataclass(frozen=True)
class Triangles:
    screen: Array
    faces: Array
    cut_uv: Array = field(default_factory=lambda: np.zeros((0, 3, 2)))
    cut: Array = field(default_factory=lambda: np.zeros((1, 1), np.uint8))

    def draw(self, width: int, height: int) -> tuple[Array, Array]:
        """The triangle and the nearness at each pixel's centre."""
        found, nearness = np.full((height, width), NOTHING, np.int32), np.zeros((height, width), np.float32)
        _draw(*self._planes, self.cut_uv, self.cut, found, nearness)
        return found, nearness

    def probe(self, points_px: Array) -> tuple[Array, Array]:
        """The triangle and the nearness at each point."""
        found, nearness = np.full(len(points_px), NOTHING, np.int32), np.zeros(len(points_px))
        planes, bounds = self._planes
        if len(points_px):
            cells = np.clip(points_px / _CELL_PX, 0, 1023).astype(np.int64)
            columns, rows = cells.max(0) + 1
            keys = cells[:, 1] * columns + cells[:, 0]
            starts = np.r_[0, np.bincount(keys, minlength=rows * columns).cumsum()]
            reach = np.clip(bounds / _CELL_PX, 0, [columns - 1, rows - 1] * 2).astype(np.int64)
            order, points = np.argsort(keys, kind="stable"), np.ascontiguousarray(points_px, float)
            _probe(planes, reach, self.cut_uv, self.cut, points, order, starts, columns, found, nearness)
        return found, nearness

    def weights(self, found: Array, points_px: Array) -> Array:
        """The weights, on the screen, of the corners of each point's triangle."""
        planes = self._planes[0][found, :3]
        return planes[..., 0] * points_px[:, :1] + planes[..., 1] * points_px[:, 1:] + planes[..., 2]

    @cached_property
    def _planes(self) -> tuple[Array, Array]:
        """Per triangle: its three weights and its nearness as a x + b y + c, and its bounds."""
        planes, bounds = np.zeros((len(self.faces), 4, 3)), np.zeros((len(self.faces), 4))
        _set_up(
            np.ascontiguousarray(self.screen, float),
            np.ascontiguousarray(self.faces, np.int32),
            planes,
            bounds,
        )
        return planes, bounds


@compiled
def _set_up(screen: Array, faces: Array, planes: Array, bounds: Array) -> None:
    for face in range(len(faces)):
        i, j, k = faces[face, 0], faces[face, 1], faces[face, 2]
        ax, ay, bx, by, cx, cy = (
            screen[i, 0],
            screen[i, 1],
            screen[j, 0],
            screen[j, 1],
            screen[k, 0],
            screen[k, 1],
        )
        area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay)
        if abs(area) < 1e-9 or min(screen[i, 2], screen[j, 2], screen[k, 2]) <= 0:
            continue
        bounds[face, 0], bounds[face, 1] = min(ax, bx, cx), min(ay, by, cy)
        bounds[face, 2], bounds[face, 3] = max(ax, bx, cx), max(ay, by, cy)
        for corner in range(3):
            p, q = faces[face, (corner + 1) % 3], faces[face, (corner + 2) % 3]
            planes[face, corner, 0] = (screen[p, 1] - screen[q, 1]) / area
            planes[face, corner, 1] = (screen[q, 0] - screen[p, 0]) / area
            planes[face, corner, 2] = (screen[p, 0] * screen[q, 1] - screen[q, 0] * screen[p, 1]) / area
            for term in range(3):
                planes[face, 3, term] += planes[face, corner, term] * screen[faces[face, corner], 2]


@compiled
def _is_cut(planes: Array, cut_uv: Array, cut: Array, face: int, x: float, y: float) -> bool:
    u = v = 0.0
    for corner in range(3):
        weight = planes[face, corner, 0] * x + planes[face, corner, 1] * y + planes[face, corner, 2]
        u += weight * cut_uv[face, corner, 0]
        v += weight * cut_uv[face, corner, 1]
    rows, columns = cut.shape
    return cut[max(0, min(rows - 1, int(v * rows))), max(0, min(columns - 1, int(u * columns)))] < 128


@compiled
def _draw(planes: Array, bounds: Array, cut_uv: Array, cut: Array, found: Array, nearness: Array) -> None:
    height, width = found.shape
    for face in range(len(planes)):
        slope = planes[face, 3, 0]
        for row in range(max(0, int(bounds[face, 1])), min(height, int(bounds[face, 3] + 0.5))):
            y, left, right = row + 0.5, 0.0, float(width)
            for side in range(3):
                a, rest = planes[face, side, 0], planes[face, side, 1] * y + planes[face, side, 2] + _SLACK
                if a > 0:
                    left = max(left, -rest / a)
                elif a < 0:
                    right = min(right, -rest / a)
                elif rest < 0:
                    right = -1.0
            if left > right:
                continue
            level = planes[face, 3, 1] * y + planes[face, 3, 2]
            for column in range(int(left + 0.5), int(right + 0.5)):
                near = slope * (column + 0.5) + level
                if near > nearness[row, column]:
                    if face < len(cut_uv) and _is_cut(planes, cut_uv, cut, face, column + 0.5, y):
                        continue
                    nearness[row, column], found[row, column] = near, face


@compiled
def _probe(
    planes: Array,
    reach: Array,
    cut_uv: Array,
    cut: Array,
    points: Array,
    order: Array,
    starts: Array,
    columns: int,
    found: Array,
    nearness: Array,
) -> None:
    for face in range(len(planes)):
        for row in range(reach[face, 1], reach[face, 3] + 1):
            for slot in range(
                starts[row * columns + reach[face, 0]], starts[row * columns + reach[face, 2] + 1]
            ):
                point = order[slot]
                x, y = points[point, 0], points[point, 1]
                a = planes[face, 0, 0] * x + planes[face, 0, 1] * y + planes[face, 0, 2]
                b = planes[face, 1, 0] * x + planes[face, 1, 1] * y + planes[face, 1, 2]
                near = planes[face, 3, 0] * x + planes[face, 3, 1] * y + planes[face, 3, 2]
                if min(a, b, 1 - a - b) >= -_SLACK and near > nearness[point]:
                    if face < len(cut_uv) and _is_cut(planes, cut_uv, cut, face, x, y):
                        continue
                    nearness[point], found[point] = near, face
