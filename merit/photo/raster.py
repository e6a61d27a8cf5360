"""Which triangle is in front: at every pixel, or at chosen points.

`screen` holds x and y in pixels and a nearness that is linear across the screen and above 0 for
whatever can be seen. The first `len(cut_uv)` triangles are missing wherever `cut` is below 128,
unless their `cut_uv` is below 0.
"""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from merit.photo.compiled import compiled
from merit.photo.mesh import Array, bounds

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
        if len(points_px):
            points = np.ascontiguousarray(points_px, float)
            columns, rows = np.clip(bounds(points)[1] / _CELL_PX, 0, 1023).astype(int) + 1
            starts, order = np.zeros(rows * columns + 2, np.int32), np.empty(len(points), np.int32)
            _probe(*self._planes, self.cut_uv, self.cut, points, order, starts, columns, found, nearness)
        return found, nearness

    def interpolate(self, values: Array, found: Array, points_px: Array) -> Array:
        """The corners' `values` at each point of a triangle that was `found`, linearly on the screen."""
        between = np.empty((len(found), values.shape[1]))
        points, faces = np.ascontiguousarray(points_px, float), np.ascontiguousarray(self.faces, np.int32)
        _interpolate(self._planes[0], faces, np.ascontiguousarray(values, float), found, points, between)
        return between

    @cached_property
    def _planes(self) -> tuple[Array, Array]:
        """Per triangle: its three weights and its nearness as a x + b y + c, and its bounds."""
        planes, reach = np.zeros((len(self.faces), 4, 3)), np.zeros((len(self.faces), 4))
        _set_up(
            np.ascontiguousarray(self.screen, float),
            np.ascontiguousarray(self.faces, np.int32),
            planes,
            reach,
        )
        return planes, reach


@compiled
def _set_up(screen: Array, faces: Array, planes: Array, reach: Array) -> None:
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
        reach[face, 0], reach[face, 1] = min(ax, bx, cx), min(ay, by, cy)
        reach[face, 2], reach[face, 3] = max(ax, bx, cx), max(ay, by, cy)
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
def _draw(planes: Array, reach: Array, cut_uv: Array, cut: Array, found: Array, nearness: Array) -> None:
    height, width = found.shape
    for face in range(len(planes)):
        slope, holed = planes[face, 3, 0], face < len(cut_uv) and cut_uv[face, 0, 0] >= 0
        for row in range(max(0, int(reach[face, 1])), min(height, int(reach[face, 3] + 0.5))):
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
                    if holed and _is_cut(planes, cut_uv, cut, face, column + 0.5, y):
                        continue
                    nearness[row, column], found[row, column] = near, face


@compiled
def _cell(position_px: float, count: int) -> int:
    return int(max(0.0, min(position_px / _CELL_PX, count - 1.0)))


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
    """The points are sorted into cells by counting, and each triangle tries those of the cells it reaches."""
    rows = (len(starts) - 2) // columns
    for point in range(len(points)):
        starts[_cell(points[point, 1], rows) * columns + _cell(points[point, 0], columns) + 2] += 1
    for cell in range(1, len(starts)):
        starts[cell] += starts[cell - 1]
    for point in range(len(points)):
        cell = _cell(points[point, 1], rows) * columns + _cell(points[point, 0], columns) + 1
        order[starts[cell]] = point
        starts[cell] += 1
    for face in range(len(planes)):
        holed = face < len(cut_uv) and cut_uv[face, 0, 0] >= 0
        for row in range(_cell(reach[face, 1], rows), _cell(reach[face, 3], rows) + 1):
            left, right = reach[face, 0], reach[face, 2]
            if (
                right - left > 4 * _CELL_PX and 0 < row < rows - 1
            ):  # a long, slanting one misses most of its bounds
                for side in range(3):
                    a, b = planes[face, side, 0], planes[face, side, 1]
                    rest = b * (row + (b > 0)) * _CELL_PX + planes[face, side, 2] + _SLACK
                    if a > 0:
                        left = max(left, -rest / a)
                    elif a < 0:
                        right = min(right, -rest / a)
            first, last = row * columns + _cell(left, columns), row * columns + _cell(right, columns)
            for slot in range(starts[first], starts[last + 1]):
                point = order[slot]
                x, y = points[point, 0], points[point, 1]
                a = planes[face, 0, 0] * x + planes[face, 0, 1] * y + planes[face, 0, 2]
                b = planes[face, 1, 0] * x + planes[face, 1, 1] * y + planes[face, 1, 2]
                near = planes[face, 3, 0] * x + planes[face, 3, 1] * y + planes[face, 3, 2]
                if min(a, b, 1 - a - b) >= -_SLACK and near > nearness[point]:
                    if holed and _is_cut(planes, cut_uv, cut, face, x, y):
                        continue
                    nearness[point], found[point] = near, face


@compiled
def _interpolate(
    planes: Array, faces: Array, values: Array, found: Array, points: Array, between: Array
) -> None:
    for point in range(len(found)):
        face, x, y = found[point], points[point, 0], points[point, 1]
        a = planes[face, 0, 0] * x + planes[face, 0, 1] * y + planes[face, 0, 2]
        b = planes[face, 1, 0] * x + planes[face, 1, 1] * y + planes[face, 1, 2]
        i, j, k = faces[face, 0], faces[face, 1], faces[face, 2]
        for e in range(values.shape[1]):
            between[point, e] = a * values[i, e] + b * values[j, e] + (1 - a - b) * values[k, e]
