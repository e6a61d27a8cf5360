"""Painting out lettering that has no labels, for trainers that cannot be told to ignore an area."""

import cv2
import numpy as np

from merit.model import Area, Outline, Pixels, Word

_MARGIN_PX = 3  # ink spreads past its outline in a photo
_SURROUND_PX = 24
_COARSE = 8  # the paper's light varies slowly, and inpainting at full size takes seconds


def erased(pixels: Pixels, areas: list[Area], words: list[Word]) -> Pixels:
    """The areas in the colour of the paper around them. Labelled words inside them stay."""
    covered = _mask(pixels, [area["quad"] for area in areas])
    lost = covered & ~_mask(pixels, [word["quad"] for word in words])
    result = pixels.copy()
    for left, top, right, bottom in (area["box"] for area in areas):
        window = np.s_[
            max(0, top - _SURROUND_PX) : bottom + _SURROUND_PX,
            max(0, left - _SURROUND_PX) : right + _SURROUND_PX,
        ]
        height, width = covered[window].shape
        small = -(-width // _COARSE), -(-height // _COARSE)
        # The median takes the print around it away, which would otherwise be smeared into the area.
        around = cv2.resize(
            cv2.medianBlur(pixels[window], 2 * _COARSE + 1), small, interpolation=cv2.INTER_AREA
        )
        holes = cv2.resize(covered[window], small, interpolation=cv2.INTER_AREA)
        paper = cv2.resize(cv2.inpaint(around, holes, 3, cv2.INPAINT_NS), (width, height))
        np.copyto(result[window], paper, where=lost[window][..., None] > 0)
    return result


def _mask(pixels: Pixels, outlines: list[Outline]) -> Pixels:
    mask = np.zeros(pixels.shape[:2], np.uint8)
    for outline in outlines:
        cv2.fillPoly(mask, [np.array(outline).round().astype(np.int32)], (255,))
    return np.asarray(cv2.dilate(mask, np.ones((2 * _MARGIN_PX + 1,) * 2, np.uint8)), np.uint8)
