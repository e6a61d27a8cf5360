"""Steps that may come before the networks. All are off by default, since they gain little."""

from collections.abc import Collection

import cv2
import numpy as np

from merit.model import Pixels
from merit.reader.views import (
    Floats,
    Grey,
    carrying,
    corners,
    framed,
    grey_of,
    moved,
    shifting,
    turning,
    view,
)

STEPS = ("stamps", "denoise", "page", "deskew")
_SMALL_PX = 640
_AROUND_PAGE = 1.5  # pages are kept to each side, as a shadow or a fold may have been taken for its edge


def prepared(image: Pixels, steps: Collection[str]) -> tuple[Grey, Floats]:
    """A grey image, and the matrix that takes the image's pixels to its own."""
    grey, matrix = grey_of(without_stamps(image) if "stamps" in steps else image), np.eye(3)
    if "denoise" in steps:
        grey = cv2.bilateralFilter(grey, 5, 12, 1.5)
    if "page" in steps and (outline := page_outline(grey)) is not None:
        matrix, size = _head_on(outline, grey)
        grey = view(grey, matrix, size)
    if "deskew" in steps and abs(radians := skew(grey)) > 0.005:
        turn, size = framed(grey, turning(radians, 1))
        grey, matrix = view(grey, turn, size), turn @ matrix
    return grey, matrix


def _small(image: Grey) -> tuple[Grey, float]:
    zoom = min(1, _SMALL_PX / max(image.shape[:2]))
    size = [max(1, round(side * zoom)) for side in image.shape[1::-1]]
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA), zoom


def without_stamps(image: Pixels) -> Pixels:
    """A stamp is a tangle of coloured ink. The channel that this ink lets through keeps the print."""
    small, zoom = _small(image)
    paper = cv2.blur(cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((15, 15), np.uint8)), (9, 9)) + 1.0
    shares = small / paper
    coloured = (np.ptp(shares, axis=2) > 0.12).astype(np.uint8)
    _, _, patches, _ = cv2.connectedComponentsWithStats(coloured)
    cleaned = image.copy()
    for left, top, width, height, area in patches[1:].tolist():
        if 25 <= min(width, height) <= max(width, height) <= 200 and area < 0.7 * width * height:
            box = np.s_[
                int(top / zoom) : int((top + height) / zoom), int(left / zoom) : int((left + width) / zoom)
            ]
            ground = cv2.resize(paper[top : top + height, left : left + width], image[box].shape[1::-1])
            cleaned[box] = ((image[box] / ground).max(2, keepdims=True) * ground).clip(0, 255)
    return cleaned


def page_outline(grey: Grey) -> Floats | None:
    """The corners of the largest light patch, clockwise from the top left, if it is much like a page."""
    small, zoom = _small(grey)
    blank = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((9, 9), np.uint8))
    light = cv2.threshold(blank, 0, 255, cv2.THRESH_OTSU)[1]
    light = cv2.morphologyEx(light, cv2.MORPH_OPEN, np.ones((9, 9), np.uint8))
    patches, _ = cv2.findContours(light, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    patch = max(patches, key=cv2.contourArea, default=None)
    if patch is None or not 0.15 * small.size < cv2.contourArea(patch) < 0.97 * small.size:
        return None
    hull = cv2.convexHull(patch)
    quad = cv2.approxPolyDP(hull, 0.03 * cv2.arcLength(hull, True), True)
    if len(quad) != 4 or not 0.9 < cv2.contourArea(patch) / cv2.contourArea(quad) < 1.12:
        return None
    points = quad[:, 0] / zoom
    sides = np.hypot(*(points - np.roll(points, 1, 0)).T)
    if (sides / np.roll(sides, 2)).max() > 1.7:
        return None
    return points[np.arctan2(*(points - points.mean(0)).T[::-1]).argsort()]


def _head_on(outline_px: Floats, grey: Grey) -> tuple[Floats, tuple[int, int]]:
    sides = np.hypot(*(np.roll(outline_px, -1, 0) - outline_px).T)
    size = np.maximum(sides[:2], sides[2:])
    matrix = carrying(outline_px, corners(*size))
    whole = moved(corners(*grey.shape[::-1]), matrix)
    low = whole.min(0).clip(-_AROUND_PAGE * size, 0)
    width, height = whole.max(0).clip(size, (1 + _AROUND_PAGE) * size) - low
    return shifting(-low) @ matrix, (round(width), round(height))


def skew(grey: Grey) -> float:
    """The commonest slant of long straight edges, in radians clockwise, up to an eighth of a turn."""
    small, _ = _small(grey)
    edges = cv2.Canny(small, 40, 120)
    found = cv2.HoughLinesP(edges, 1, np.pi / 360, 60, minLineLength=_SMALL_PX // 6, maxLineGap=5)
    if found is None or not len(found):  # which of the two depends on OpenCV's version
        return 0
    ends = found.reshape(-1, 2, 2).astype(float)
    steps = (ends[:, 1] - ends[:, 0]) @ np.array([1, 1j])
    slants, lengths = np.angle(steps**4) / 4, np.abs(steps)
    alike = np.abs(slants[:, None] - slants) < 0.04
    chosen = alike[(alike @ lengths).argmax()]
    return float(np.average(slants[chosen], weights=lengths[chosen]))
