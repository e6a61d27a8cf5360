"""Grey images as the networks see them. In a matrix, as in labels, (0, 0) is the first pixel's corner."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from merit.model import Pixels

Floats = NDArray[np.floating[Any]]
Grey = NDArray[Any]  # height x width, 0 to 255

_GREY = np.array([[0.3, 0.6, 0.1]])
_TO_CENTRES = np.array([[1, 0, -0.5], [0, 1, -0.5], [0, 0, 1]])


def grey_of(image: Pixels) -> Grey:
    return cv2.transform(image, _GREY)


def evened(grey: Grey, window_px: int) -> Floats:
    """Local contrast normalisation, which removes most differences in lighting and ink."""
    values, window = grey.astype(np.float32), (window_px, window_px)
    mean = cv2.blur(values, window)
    values -= mean
    spread = np.sqrt(np.abs(cv2.blur(values * values, window)))
    return values / (spread + np.float32(0.03) * mean + 1)


def moved(points: Floats, matrix: Floats) -> Floats:
    flat = cv2.perspectiveTransform(points.reshape(-1, 1, 2).astype(float), matrix)
    return np.asarray(flat, float).reshape(points.shape)


def carrying(quad: Floats, onto: Floats) -> Floats:
    return np.asarray(cv2.getPerspectiveTransform(quad.astype(np.float32), onto.astype(np.float32)), float)


def corners(width: float, height: float) -> Floats:
    return np.array([(0, 0), (width, 0), (width, height), (0, height)], float)


def turning(radians: float, zoom: float) -> Floats:
    """The matrix that makes text horizontal if it is turned clockwise by `radians`."""
    cosine, sine = zoom * np.cos(radians), zoom * np.sin(radians)
    return np.array([[cosine, sine, 0], [-sine, cosine, 0], [0, 0, 1]])


def shifting(offset_px: Any) -> Floats:
    return np.array([[1, 0, offset_px[0]], [0, 1, offset_px[1]], [0, 0, 1]], float)


def framed(grey: Grey, matrix: Floats, multiple_px: int = 1) -> tuple[Floats, tuple[int, int]]:
    """The matrix, shifted so that all of the image shows, and the size that this takes."""
    outline = moved(corners(*grey.shape[::-1]), matrix)
    width, height = np.maximum(1, np.ceil(np.ptp(outline, axis=0) / multiple_px - 1e-6)) * multiple_px
    return shifting(-outline.min(0)) @ matrix, (int(width), int(height))


def region(grey: Grey, points_px: Floats, shrink: float) -> tuple[Grey, Floats]:
    """The part around the points, soft enough to be sampled every `shrink` pixels, and its origin."""
    flat, size, room = points_px.reshape(-1, 2), np.array(grey.shape[::-1]), 2 + 2 * shrink
    left, top = np.clip(flat.min(0) - room, 0, size - 1).astype(int).tolist()
    right, bottom = np.clip(flat.max(0) + room, 1, size).astype(int).tolist()
    part = np.asarray(grey[top:bottom, left:right])
    if shrink > 1.25:
        part = cv2.GaussianBlur(part, (0, 0), 0.42 * (shrink**2 - 1) ** 0.5)
    return part, np.array([left, top], np.float32)


def view(grey: Grey, matrix: Floats, size_px: tuple[int, int], ground: int | None = None) -> Grey:
    """Outside the image the view has the grey `ground`, or by default repeats the image's edge."""
    outline = moved(corners(*size_px), np.linalg.inv(matrix))
    shrink = (cv2.contourArea(outline.astype(np.float32)) / (size_px[0] * size_px[1])) ** 0.5
    part, origin = region(grey, outline, shrink)
    whole = _TO_CENTRES @ matrix @ shifting(origin) @ np.linalg.inv(_TO_CENTRES)
    border = cv2.BORDER_REPLICATE if ground is None else cv2.BORDER_CONSTANT
    return cv2.warpPerspective(part, whole, size_px, borderMode=border, borderValue=(ground or 0,))
