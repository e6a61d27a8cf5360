"""Flatbed scans and photocopies. The sheet is flat and evenly lit, so Blender is not needed."""

from typing import Any

import cv2
import numpy as np
from numpy.random import Generator

from merit.photo import noise
from merit.photo.colours import to_srgb
from merit.photo.mesh import Array
from merit.photo.scene.view import View


def scan(view: View, ink: Array, rng: Generator) -> Array:
    along_u, along_v = view.sheet.relief
    lit = 1 + np.clip(along_v * 0.7 + along_u * 0.25, -0.4, 0.4)  # a lamp beside the sensor
    paper = cv2.convertScaleAbs(view.paper.albedo * lit[..., None], alpha=255)
    _draw_staple(paper, view)
    sheet = cv2.multiply(ink, noise.resized(paper, ink.shape, cv2.INTER_LINEAR), scale=1 / 255)
    image = _on_glass(sheet, view, cv2.BORDER_REPLICATE)

    whole = np.full(ink.shape[:2], 255, np.uint8)
    there: Any = _on_glass(whole if view.paper.cut is None else view.paper.cut, view, cv2.BORDER_CONSTANT)
    lid = rng.uniform(165, 215) if rng.random() < 0.85 else rng.uniform(8, 30)
    shadow = cv2.blur(np.roll(there, rng.integers(-2, 4, 2), (0, 1)), (5, 5))
    behind = cv2.multiply(
        cv2.convertScaleAbs(shadow, alpha=-lid * 0.5 / 255, beta=lid), ~there, scale=1 / 255
    )
    image = cv2.multiply(image, cv2.cvtColor(there, cv2.COLOR_GRAY2RGB), scale=1 / 255)
    image = cv2.add(image, cv2.cvtColor(behind, cv2.COLOR_GRAY2RGB))
    image = cv2.multiply(
        image,
        cv2.cvtColor(_unevenness(image.shape, view.settings["noise"], rng), cv2.COLOR_GRAY2RGB),
        scale=1 / 240,
    )

    white = np.median(paper[::8, ::8].max(2)) / rng.uniform(0.86, 1.02)
    tone = to_srgb(np.clip((np.arange(256) - 3) / white, 0, 1)) ** rng.uniform(1, 1.4)
    image = cv2.LUT(image, np.round(tone * 255).astype(np.uint8))
    return _photocopied(image, rng) if view.record["light"] == "photocopy" else image


def _on_glass(flat: Array, view: View, border: int) -> Array:
    uv = np.array([(0, 0), (1, 0), (0, 1)], float)
    seen_px = view.camera.project(view.sheet.mesh.points_m[:3])[:, :2]
    matrix = np.linalg.solve(np.c_[uv * flat.shape[1::-1] - 0.5, np.ones(3)], seen_px - 0.5).T
    return cv2.warpAffine(flat, matrix, view.camera.size_px, borderMode=border)


def _draw_staple(paper: Array, view: View) -> None:
    if view.paper.staple:
        uv, angle = view.paper.staple
        half_px = 6 * view.paper.mm * np.array([np.cos(angle), -np.sin(angle)])
        start, end = ((uv * paper.shape[1::-1] + side * half_px).astype(int).tolist() for side in (-1, 1))
        cv2.line(paper, start, end, (40, 40, 42), 2, cv2.LINE_AA)


def _unevenness(shape: noise.Shape, grain: float, rng: Generator) -> Array:
    """The shadow of a lid that does not quite shut, streaks from dust on the sensor, and noise. 240 is 1."""
    x, y = noise.coordinates(shape)
    from_edge = [x, shape[1] - x, y, shape[0] - y][rng.integers(4)] / max(shape)
    streaks = 1 + noise.fractal(rng, (2, shape[1]), 60, 1, 0.9)[:1] * 0.004
    for column in rng.integers(shape[1], size=rng.integers(0, 4)):
        streaks[0, column : column + rng.integers(1, 3)] *= rng.uniform(0.72, 0.95)
    even = streaks * (1 - rng.uniform(0.05, 0.5) * np.exp(-from_edge / rng.uniform(0.008, 0.04)))
    return cv2.convertScaleAbs(noise.white(rng, shape[:2]) * (0.012 * grain) + even, alpha=240)


def _photocopied(image: Array, rng: Generator) -> Array:
    """Nearly black and white. Like a copier, it thresholds edges too, so pale print on a tint survives."""
    grey = cv2.addWeighted(
        cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), 0.6, cv2.min(*cv2.split(image)[::2]), 0.4, 0
    )
    edges: Array = cv2.addWeighted(grey, 2.0, cv2.blur(grey, (13, 13)), -1.0, 0, dtype=cv2.CV_32F)
    edges += noise.smooth(rng, grey.shape, 1.6) * rng.uniform(6, 12)
    middle = float(np.median(grey[::8, ::8])) * rng.uniform(0.68, 0.76)
    tone = 22 + 228 / (1 + np.exp((middle - np.arange(256)) / rng.uniform(7, 15)))
    copy = cv2.LUT(cv2.convertScaleAbs(np.maximum(edges, 0)), tone.astype(np.uint8))
    return cv2.cvtColor(copy, cv2.COLOR_GRAY2RGB)
