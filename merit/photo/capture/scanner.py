"""Scans and copies. The sheet is flat and evenly lit, so Blender is not needed."""

import cv2
import numpy as np
from numpy.random import Generator

from merit.photo import noise
from merit.photo.capture import copier
from merit.photo.capture.picture import Picture
from merit.photo.capture.sensor import fitted
from merit.photo.colours import as_grey, to_srgb
from merit.photo.mesh import Array
from merit.photo.scene.view import View

_COPIERS = ("photocopy", "one_bit", "recopied", "fax")
_EVEN = 240  # of 255: the light where nothing dims it, with room above for noise
_FINEST = 2.5  # times the picture's size: a small picture is not worth scanning at its scanner's dpi


def scan(view: View, ink: Array, rng: Generator) -> Picture:
    scanner, (width, height) = view.record["light"], view.camera.size_px
    dpi = copier.FAX_DPI if scanner == "fax" else view.settings.get("dpi")
    scale = min(dpi / view.px_per_mm / 25.4, _FINEST if scanner in _COPIERS else 1) if dpi else 1
    in_grey = scanner in _COPIERS or (scanner != "flatbed" and rng.random() < 0.4)
    image = _on_glass(view, fitted(as_grey(ink) if in_grey else ink, view, scale), scale, rng)
    if scanner == "photocopy":
        image = copier.photocopied(image, rng)
    elif scanner == "one_bit":
        image = copier.one_bit(image, rng)
    elif scanner == "recopied":
        image = copier.recopied(image, rng)
    elif scanner == "fax":
        image = copier.faxed(image, view.settings["dpi"], rng)
    if scale > 1:
        image = noise.blurred(image, 0.35 * scale)
    image = noise.resized(
        image, (height, width), cv2.INTER_LINEAR if scanner in _COPIERS else cv2.INTER_CUBIC
    )
    return Picture(image) if in_grey else Picture.of(image)


def _on_glass(view: View, ink: Array, scale: float, rng: Generator) -> Array:
    """What the sensor gives, in the ink's colours, at `scale` times the picture's size."""
    scanner = view.record["light"]
    along_u, along_v = view.sheet.relief
    lit: Array = 1 + np.clip(along_v * 0.7 + along_u * 0.25, -0.4, 0.4)  # a lamp beside the sensor
    paper: Array = cv2.convertScaleAbs(cv2.multiply(view.paper.albedo, cv2.merge([lit] * 3)), alpha=255)
    _draw_staple(paper, view)
    paper = paper if ink.ndim == 3 else cv2.cvtColor(paper, cv2.COLOR_RGB2GRAY)
    whites = np.median(np.atleast_3d(paper[::8, ::8]), (0, 1))
    sheet = cv2.multiply(ink, noise.resized(paper, ink.shape, cv2.INTER_LINEAR), scale=1 / 255)

    size_px = np.maximum(np.round(np.array(view.camera.size_px) * scale), 16).astype(int)
    corners_px = view.camera.project(view.sheet.mesh.points_m[:3])[:, :2] * size_px / view.camera.size_px

    def placed(flat: Array, border: int) -> Array:
        flat_px = np.array([(0, 0), (1, 0), (0, 1)]) * flat.shape[1::-1] - 0.5
        matrix = np.linalg.solve(np.c_[flat_px, np.ones(3)], corners_px - 0.5).T
        return cv2.warpAffine(flat, matrix, size_px.tolist(), borderMode=border)

    whole = np.full(ink.shape[:2], 255, np.uint8)
    there = placed(whole if view.paper.cut is None else view.paper.cut, cv2.BORDER_CONSTANT)
    even = _unevenness(there.shape, view.settings["noise"], scanner == "flatbed", rng)
    behind = noise.dimmed(_lid(view, there, corners_px, whites.max(), rng), noise.dimmed(~there, even))
    image = noise.dimmed(placed(sheet, cv2.BORDER_REPLICATE), noise.dimmed(there, even))
    image = cv2.add(image, behind if image.ndim == 2 else cv2.cvtColor(behind, cv2.COLOR_GRAY2RGB))

    # Software for documents burns the paper out to white, where a flatbed's keeps it.
    burnt = scanner in ("sheet_fed", "on_glass", "low_resolution") and rng.random() < 0.85
    white = (
        _EVEN
        / 255
        * (whites / rng.uniform(1.03, 1.25) if burnt else whites.max(keepdims=True) / rng.uniform(0.86, 1.02))
    )
    tone = to_srgb(np.clip((np.arange(256)[None, :, None] - 3) / white, 0, 1)) ** rng.uniform(
        1, 1.9 if burnt else 1.4
    )
    return cv2.LUT(image, np.round(tone * 255).astype(np.uint8))


def _lid(view: View, there: Array, corners_px: Array, white: float, rng: Generator) -> Array:
    """What shows around the sheet and through its holes."""
    scanner = view.record["light"]
    dark = rng.random() < {"sheet_fed": 0.4, "on_glass": 0.04}.get(scanner, 0.15)
    level = rng.uniform(4, 18) if dark else rng.uniform(165, 215) if scanner == "flatbed" else white
    thick = 3 if view.record["stock"] == "card" else 1
    shadow = cv2.blur(np.roll(there, thick * rng.integers(-2, 4, 2), (0, 1)), (5 * thick,) * 2)
    lid = cv2.convertScaleAbs(shadow, alpha=-level * rng.uniform(0.2, 0.8) / 255, beta=level)
    if scanner in _COPIERS and view.record["stock"] == "paper":  # light is lost past an edge and down a hole
        a, b, d = corners_px
        outline = np.array([a, b, b + d - a, d])
        if rng.random() < 0.6:
            cv2.fillConvexPoly(lid, (outline + 0.01 * (outline.mean(0) - outline)).astype(np.int32), (4,))
        for start, end in zip(outline, np.roll(outline, 1, 0), strict=True):
            if rng.random() < 0.2:
                width_px = int(rng.uniform(0.004, 0.035) * len(lid)) + 1
                cv2.line(lid, start.astype(int).tolist(), end.astype(int).tolist(), (4,), width_px)
    return lid


def _draw_staple(paper: Array, view: View) -> None:
    if view.paper.staple:
        uv, angle = view.paper.staple
        half_px = 6 * view.paper.mm * np.array([np.cos(angle), -np.sin(angle)])
        start, end = ((uv * paper.shape[1::-1] + side * half_px).astype(int).tolist() for side in (-1, 1))
        cv2.line(paper, start, end, (40, 40, 42), 2, cv2.LINE_AA)


def _unevenness(shape: noise.Shape, grain: float, lifted: bool, rng: Generator) -> Array:
    """The shadow of a lid that does not quite shut, streaks from dust on the sensor, and noise."""
    x, y = noise.coordinates(shape)
    from_edge = [x, shape[1] - x, y, shape[0] - y][rng.integers(4)] / max(shape)
    streaks = 1 + noise.fractal(rng, (2, shape[1]), 60, 1, 0.9)[:1] * 0.004
    for column in rng.integers(shape[1], size=rng.integers(0, 4 if lifted else 2)):
        streaks[0, column : column + rng.integers(1, 3)] *= rng.uniform(0.72, 0.95)
    even = streaks * (
        1 - rng.uniform(0.05, 0.5 if lifted else 0.2) * np.exp(-from_edge / rng.uniform(0.008, 0.04))
    )
    return cv2.convertScaleAbs(noise.white(rng, shape) * (0.012 * grain) + even, alpha=_EVEN)
