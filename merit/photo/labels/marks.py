"""The outline of a mark's ink. Its quad's empty corners would make its box in a turned photo loose."""

import cv2
import numpy as np

from merit.model import Mark, Page
from merit.photo.labels import quads
from merit.photo.mesh import Array

_FAINT = 14  # 8-bit levels from the paper's colour
_COLOURED = 30


def hull(mark: Mark, page: Page) -> Array:
    """Points of the flat page around its ink. A picture or a code fills its quad, and keeps that."""
    left, top, right, bottom = mark["box"]
    patch, quad = page.image[top:bottom, left:right], np.array(mark["quad"])
    sides = quads.spread(quad[None], 5, 5).reshape(-1, 2)  # a bent sheet bends them
    if "field" in mark or "checked" in mark or not patch.size:
        return sides
    some = patch[::8, ::8].reshape(-1, 3)
    ground = np.sort(some, 0)[len(some) * 6 // 7]
    red, green, blue = (
        cv2.convertScaleAbs(np.minimum(plane, level), alpha=-1, beta=int(level))
        for plane, level in zip(cv2.split(patch), ground, strict=True)
    )
    most = np.maximum(np.maximum(red, green), blue)
    tint = most - np.minimum(np.minimum(red, green), blue)
    inside = cv2.fillConvexPoly(np.zeros_like(most), np.round(quad - (left, top)).astype(np.int32), (1,))
    ink = (most > _FAINT) & (inside > 0)
    if np.count_nonzero(ink & (tint > _COLOURED)) > 0.4 * np.count_nonzero(ink):
        ink &= tint > _FAINT // 2  # black print under a coloured mark is not its own
    if not ink.any():
        return sides
    rows = np.flatnonzero(ink.any(1))
    ends = np.r_[ink[rows].argmax(1), ink.shape[1] - ink[rows, ::-1].argmax(1)]
    return cv2.convexHull(np.c_[ends, np.tile(rows + 0.5, 2)].astype(np.float32))[:, 0] + (left, top)
