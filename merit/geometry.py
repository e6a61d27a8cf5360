"""Boxes and outlines on an image. (0, 0) is the corner of the first pixel."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from merit.model import Box, Outline

_FAINT_PX = 0.15  # ink that reaches less far into a pixel does not show in it


def around(boxes: Iterable[Sequence[int]]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return [min(lefts), min(tops), max(rights), max(bottoms)]


def corners_of(box: Sequence[float]) -> Outline:
    left, top, right, bottom = map(float, box)
    return [[left, top], [right, top], [right, bottom], [left, bottom]]


def box_of(bounds: Sequence[float], width: int, height: int) -> Box:
    """The pixels of an image of this size in which ink with these bounds shows, and at least one."""
    left = min(max(0, math.floor(bounds[0] + _FAINT_PX)), width - 1)
    top = min(max(0, math.floor(bounds[1] + _FAINT_PX)), height - 1)
    right, bottom = math.ceil(bounds[2] - _FAINT_PX), math.ceil(bounds[3] - _FAINT_PX)
    return [left, top, min(max(right, left + 1), width), min(max(bottom, top + 1), height)]


def boxes_around(outlines_px: NDArray[np.floating[Any]], size_px: Sequence[int]) -> list[Box]:
    """For each outline, whole pixels inside an image of this size, and at least one."""
    low = np.clip(np.floor(outlines_px.min(1)), 0, np.subtract(size_px, 1))
    return np.c_[low, np.clip(np.ceil(outlines_px.max(1)), low + 1, size_px)].astype(int).tolist()


def rounded(quad: Iterable[Iterable[float]]) -> Outline:
    """To a tenth of a pixel."""
    return [[(10 * x + 0.5) // 1 / 10, (10 * y + 0.5) // 1 / 10] for x, y in quad]
