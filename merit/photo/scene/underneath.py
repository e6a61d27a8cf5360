"""Other papers under the sheet. They are thin, so they are drawn into the desk's picture.

They lie face down or are only ruled, since every word that can be read must have its label.
"""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from merit.photo import noise
from merit.photo.colours import from_hex, pick, table, to_srgb
from merit.photo.mesh import Array, rotation, unit
from merit.photo.paper import creases
from merit.photo.scene.desks import Desk
from merit.photo.scene.view import View

_SIZES_M = [(0.21, 0.297), (0.21, 0.297), (0.216, 0.279), (0.148, 0.21), (0.11, 0.22)]
_SHAPE = (300, 212)  # of a paper's own picture


def with_papers(desk: Desk, view: View, lamp_m: Array, rng: Generator) -> Desk:
    """A loose stack, or papers all over the desk."""
    texture, stacked = desk.texture.copy(), rng.random() < 0.45
    crumpled = not stacked and rng.random() < 0.5
    spread_m = 0.035 * max(view.sheet.size_m) if stacked else 0.42 * float(view.camera.position_m[2])
    count = rng.integers(1, 4) if stacked else rng.integers(3, 7)
    headings = rng.uniform(0, 7) + np.arange(count) * 2.4
    for heading in headings:
        size_m = view.sheet.size_m if stacked and view.record["stock"] == "paper" else pick(rng, _SIZES_M)
        turn = rotation(2, rng.normal(0, 0.06 if stacked else 0.5))[:2, :2]
        centre_m = np.array([np.cos(heading), np.sin(heading)]) * spread_m * rng.uniform(0.4, 1.2)
        to_desk = np.c_[turn * size_m / _SHAPE[::-1], centre_m - turn @ size_m / 2]
        to_px = desk.to_texture_px @ np.vstack([to_desk, (0, 0, 1)])
        away = unit(-lamp_m[:2])
        fall_px = desk.to_texture_px[:, :2] @ away * rng.uniform(0.0004, 0.003 if crumpled else 0.0014)
        _lay(texture, _paper(rng, crumpled, away @ turn), to_px, fall_px)
    return replace(desk, texture=texture, finish=(0.6, 0, 0.15))


def _paper(rng: Generator, crumpled: bool, away: Array) -> Array:
    """Shaded as by light that travels along `away`."""
    height = noise.swell(rng, _SHAPE, 60) * 1.6
    if crumpled:
        height += creases.facets(rng, _SHAPE, rng.uniform(35, 70), rng.uniform(0.15, 0.4))
    elif rng.random() < 0.4:
        height += creases.ridge(rng, noise.coordinates(_SHAPE)[1] - _SHAPE[0] / pick(rng, [2, 3]), 0.12, 50)
    slope_y, slope_x = np.gradient(height)
    light = np.clip(0.94 + 0.7 * (slope_x * np.float32(away[0]) + slope_y * np.float32(away[1])), 0.4, 1.15)
    if not crumpled and rng.random() < 0.25:  # ruled
        light[24 : -12 : rng.integers(7, 10)] *= 0.72
    colour = from_hex(pick(rng, table("colours")["underneath"][: 4 if crumpled else None]))
    levels = to_srgb(np.minimum(np.arange(256)[:, None] / 200 * colour, 1)) * 255
    return cv2.applyColorMap(cv2.convertScaleAbs(light, alpha=200), levels.astype(np.uint8)[:, None])


def _lay(texture: Array, paper: Array, to_px: Array, fall_px: Array) -> None:
    outline = np.array([(0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 1, 1)]) * (*_SHAPE[::-1], 1) @ to_px.T
    soft = 2 * int(np.linalg.norm(fall_px)) + 3
    left, top = np.maximum(outline.min(0) - 2 * soft, 0).astype(int)
    right, bottom = np.maximum(outline.max(0) + 2 * soft, 0).astype(int)
    area = texture[top:bottom, left:right]
    if not area.size:
        return
    corners = np.round((outline - (left, top)) * 8).astype(np.int32)
    shadow, there = np.full(area.shape[:2], 255, np.uint8), np.zeros(area.shape[:2], np.uint8)
    cv2.fillConvexPoly(shadow, corners + (fall_px * 8).astype(np.int32), (165,), cv2.LINE_8, 3)
    cv2.fillConvexPoly(there, corners, (255,), cv2.LINE_AA, 3)
    behind = cv2.multiply(cv2.blur(shadow, (soft, soft)), ~there, scale=1 / 255)
    matrix = to_px - np.array([(0, 0, left), (0, 0, top)])
    laid = cv2.warpAffine(paper, matrix, area.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
    area[:] = cv2.add(noise.dimmed(area, behind), noise.dimmed(laid, there))
