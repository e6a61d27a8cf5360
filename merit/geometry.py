"""Boxes and outlines on an image. (0, 0) is the corner of the first pixel."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from merit.model import Area, Box, Outline

Rect = tuple[float, float, float, float]  # a Box that is not rounded

_FAINT_PX = 0.15  # ink that reaches less far into a pixel does not show in it


def around(boxes: Iterable[Sequence[int]]) -> Box:
    return list(map(int, joined(boxes)))


def joined(rects: Iterable[Sequence[float]]) -> Rect:
    lefts, tops, rights, bottoms = zip(*rects, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def shared(a: Sequence[float], b: Sequence[float]) -> Rect | None:
    """Where two rectangles overlap."""
    left, top, right, bottom = max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])
    return (left, top, right, bottom) if left < right and top < bottom else None


def padded(rect: Sequence[float], by: float) -> Rect:
    return rect[0] - by, rect[1] - by, rect[2] + by, rect[3] + by


def turned(rect: Rect, direction: tuple[float, float], *, back: bool = False) -> Rect:
    """A rectangle as it is measured along `direction`, which is a quarter turn, and down across it."""
    x, y = direction[0], -direction[1] if back else direction[1]
    if x == 1:
        return rect
    return joined((u * x + v * y, v * x - u * y) * 2 for u, v in (rect[:2], rect[2:]))


def area_of(rect: Sequence[float] | None) -> float:
    return (rect[2] - rect[0]) * (rect[3] - rect[1]) if rect else 0


def holds(outer: Sequence[float], inner: Sequence[float]) -> bool:
    """Whether the middle of `inner` lies in `outer`."""
    return (
        outer[0] <= (inner[0] + inner[2]) / 2 < outer[2] and outer[1] <= (inner[1] + inner[3]) / 2 < outer[3]
    )


def overlapping(rects: NDArray[np.floating[Any]]) -> NDArray[np.intp]:
    """The pairs of rectangles that overlap, as indexes. Only those on one level are compared."""
    order = np.argsort(rects[:, 1], kind="stable")
    ordered, places = rects[order], np.arange(len(rects))
    counts = np.maximum(np.searchsorted(ordered[:, 1], ordered[:, 3]) - places - 1, 0)
    first = np.repeat(places, counts)
    second = first + 1 + np.arange(len(first)) - np.repeat(np.cumsum(counts) - counts, counts)
    met = (ordered[first, 0] < ordered[second, 2]) & (ordered[second, 0] < ordered[first, 2])
    return np.column_stack([order[first[met]], order[second[met]]])


def touching(rects: Sequence[Sequence[float]], reach: float) -> list[list[int]]:
    """Groups of rectangles, as indexes, in which each is within `reach` of another."""
    owners = list(range(len(rects)))

    def owner(index: int) -> int:
        while owners[index] != index:
            owners[index] = index = owners[owners[index]]
        return index

    if len(rects) > 1:
        for first, second in overlapping(np.add(rects, np.array([-1, -1, 1, 1]) * reach / 2)).tolist():
            owners[owner(first)] = owner(second)
    groups: dict[int, list[int]] = {}
    for index in range(len(rects)):
        groups.setdefault(owner(index), []).append(index)
    return list(groups.values())


def window_of(rect: Sequence[float]) -> tuple[slice, slice]:
    """The pixels that a rectangle touches, as an index into an image."""
    left, top, right, bottom = (max(0.0, side) for side in rect)
    return slice(int(top), math.ceil(bottom)), slice(int(left), math.ceil(right))


def corners_of(box: Sequence[float]) -> Outline:
    left, top, right, bottom = map(float, box)
    return [[left, top], [right, top], [right, bottom], [left, bottom]]


def box_of(bounds: Sequence[float], width: int, height: int) -> Box:
    """The pixels of an image of this size in which ink with these bounds shows, and at least one."""
    left = min(max(0, math.floor(bounds[0] + _FAINT_PX)), width - 1)
    top = min(max(0, math.floor(bounds[1] + _FAINT_PX)), height - 1)
    right, bottom = math.ceil(bounds[2] - _FAINT_PX), math.ceil(bounds[3] - _FAINT_PX)
    return [left, top, min(max(right, left + 1), width), min(max(bottom, top + 1), height)]


def area_at(reason: str, quad: Outline, size_px: Sequence[int]) -> Area:
    return Area(
        reason=reason, box=box_of(joined(corner * 2 for corner in quad), *size_px), quad=rounded(quad)
    )


def boxes_around(outlines_px: NDArray[np.floating[Any]], size_px: Sequence[int]) -> list[Box]:
    """For each outline, whole pixels inside an image of this size, and at least one."""
    low = np.clip(np.floor(outlines_px.min(1)), 0, np.subtract(size_px, 1))
    return np.c_[low, np.clip(np.ceil(outlines_px.max(1)), low + 1, size_px)].astype(int).tolist()


def rounded(quad: Iterable[Iterable[float]]) -> Outline:
    """To a tenth of a pixel."""
    return [[(10 * x + 0.5) // 1 / 10, (10 * y + 0.5) // 1 / 10] for x, y in quad]
