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
    ground = np.percentile(patch[::4, ::4], 85, (0, 1)).astype(np.uint8)
    absorbed = cv2.split(cv2.subtract(np.full_like(patch, ground), patch))
    most = cv2.max(cv2.max(absorbed[0], absorbed[1]), absorbed[2])
    tint = most - cv2.min(cv2.min(absorbed[0], absorbed[1]), absorbed[2])
    inside = cv2.fillConvexPoly(np.zeros_like(most), np.round(quad - (left, top)).astype(np.int32), (1,))
    ink = (most > _FAINT) & (inside > 0)
    if (tint[ink] > _COLOURED).sum() > 0.4 * ink.sum():  # then black print under it is not its own
        ink &= tint > _FAINT / 2
    if not ink.any():
        return sides
    rows = np.flatnonzero(ink.any(1))
    ends = np.r_[ink[rows].argmax(1), ink.shape[1] - ink[rows, ::-1].argmax(1)]
    return cv2.convexHull(np.c_[ends, np.tile(rows + 0.5, 2)].astype(np.float32))[:, 0] + (left, top)
