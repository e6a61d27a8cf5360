"""Height fields of folds and crumples, drawn over the flat sheet.

Heights are in the field's own pixels, so a gradient is a slope. An A4 sheet has 3 pixels to the mm.
"""

import math

import cv2
import numpy as np
from numpy.random import Generator

from merit.photo import noise
from merit.photo.compiled import between, compiled, mix
from merit.photo.mesh import Array, grid_quads, triangles
from merit.photo.noise import Shape
from merit.photo.raster import Triangles

_SWAY_PX = 24  # further than any crease is moved


def waves(rng: Generator, shape: Shape, slope: float) -> Array:
    """The slight cockle of any sheet that has been through a printer."""
    return noise.swell(rng, shape, 190) * (slope * 150) + noise.swell(rng, shape, 55) * (slope * 16)


def ridge(rng: Generator, distance_px: Array, slope: float, reach_px: float) -> Array:
    """An opened fold: a sharp peak that settles over `reach_px`, and the bruised line on top."""
    away = np.abs(distance_px)
    bruise = np.maximum(1 - away * np.float32(1 / rng.uniform(1.8, 3)), 0)
    height = cv2.exp(away * np.float32(-1 / reach_px)) * np.float32(slope * reach_px)
    return height + bruise * np.float32(np.sign(slope) * rng.uniform(0.2, 0.55))


def folds(rng: Generator, shape: Shape, lines: list[tuple[float, float, float]], slope: float) -> Array:
    """Fold the sheet along each line (x, y, angle) in turn, then open it.

    A later fold goes through every layer, so its crease is mirrored at each earlier one, and turns
    there from ridge to valley.
    """
    x, y = (np.broadcast_to(axis, shape) for axis in noise.coordinates(shape))
    wobble = noise.swell(rng, shape, 80) * 0.4 + noise.swell(rng, shape, 12) * 0.12
    height, side = np.zeros(shape, np.float32), np.full(shape, rng.choice([-1, 1]), np.float32)
    for number, (at_x, at_y, angle) in enumerate(lines):
        across_x, across_y = np.float32(-np.sin(angle)), np.float32(np.cos(angle))
        distance = (x - np.float32(at_x)) * across_x + (y - np.float32(at_y)) * across_y
        reach_px = rng.uniform(110, 330) / (1 + 0.45 * number)
        height += side * ridge(rng, distance + wobble, slope * rng.uniform(0.6, 1.2) * 0.85**number, reach_px)
        if number + 1 < len(lines):
            side *= distance / np.sqrt(distance * distance + np.float32(rng.uniform(60, 120) ** 2))
            over = 2 * np.maximum(distance, 0)
            x, y = x - over * across_x, y - over * across_y
    return height


def facets(rng: Generator, shape: Shape, cell_px: float, slope: float, sharp_from: float = 1.3) -> Array:
    """Flat faces that meet in ridges, some sharp and some rounded. A higher `sharp_from` rounds more."""
    count = int(np.hypot(shape[0], shape[1]) / cell_px * 1.5) + 4
    lattice = np.stack(np.meshgrid(np.arange(count), np.arange(count)), -1).reshape(-1, 2) - count / 2
    lattice += rng.uniform(-0.36, 0.36, lattice.shape)
    stretch, angle = rng.uniform(1.1, 1.45), rng.uniform(0, np.pi)
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    points = (lattice * (stretch, 1 / stretch) * cell_px) @ turn
    points += np.sin(points[:, ::-1] / (2.2 * cell_px) + rng.uniform(0, 7, 2)) * 0.7 * cell_px
    quads = grid_quads(count, count)
    quads = np.where(rng.random((len(quads), 1)) < 0.5, quads, np.roll(quads, 1, 1))
    strength = noise.step(noise.smooth(rng, (count, count), 3).ravel(), -1.5, 1.2)
    heights = np.clip(rng.standard_normal(len(points)), -1.8, 1.8) * strength * slope * cell_px * 0.7
    faces = triangles(quads)
    _ease(heights, points, faces, 1.6 * slope)
    lift = 2 * cell_px  # the rasteriser draws only what is above 0
    screen = np.c_[points + np.array(shape[::-1]) / 2, heights + lift]
    sharp = Triangles(screen, faces).draw(shape[1], shape[0])[1] - lift
    size = 2 * int(cell_px / 11) + 3
    soft = cv2.blur(cv2.blur(sharp, (size, size)), (size, size))
    return soft + (sharp - soft) * noise.step(
        noise.swell(rng, shape, cell_px * 0.5), sharp_from - 1.9, sharp_from
    )


def _ease(heights: Array, points: Array, faces: Array, steepest: float) -> None:
    """Level thin triangles, which random heights would make into cliffs."""
    sides = points[faces[:, 1:]] - points[faces[:, :1]]
    to_slope = np.linalg.inv(sides)
    for _ in range(12):
        corners = heights[faces]
        slopes = np.linalg.norm(np.einsum("nab,nb->na", to_slope, corners[:, 1:] - corners[:, :1]), axis=1)
        excess = np.maximum(1 - steepest / np.maximum(slopes, 1e-9), 0)[:, None]
        heights -= np.bincount(
            faces.ravel(), (0.6 * excess * (corners - corners.mean(1)[:, None])).ravel(), len(heights)
        )


def add_kinks(rng: Generator, height: Array, count: int, length_px: float, slope: float) -> None:
    """Short creases that fade at both ends. They come in clusters, fanning out from where it buckled."""
    rows, columns = height.shape
    centres = rng.random((count // 7 + 1, 3)) * (columns, rows, np.pi)
    for _ in range(count):
        at_x, at_y, angle = centres[rng.integers(len(centres))]
        half = min(length_px * rng.lognormal(0, 0.55), 4 * length_px) / 2
        angle += rng.normal(0, 0.55) + np.pi * rng.integers(2)
        cos, sin = float(np.cos(angle)), float(np.sin(angle))
        at_x, at_y = (at_x, at_y) + rng.normal(0, 0.45 * length_px, 2) + 0.8 * half * np.array([cos, sin])
        near, far = half * rng.uniform(0.08, 0.3), half * rng.uniform(0.3, 0.8)
        wide, tall = half * abs(cos) + 1.3 * far * abs(sin), half * abs(sin) + 1.3 * far * abs(cos)
        left, right = max(0, int(at_x - wide)), min(columns, int(at_x + wide) + 2)
        top, bottom = max(0, int(at_y - tall)), min(rows, int(at_y + tall) + 2)
        if left >= right or top >= bottom:
            continue
        x = np.arange(left, right, dtype=np.float32)[None] - float(at_x)
        y = np.arange(top, bottom, dtype=np.float32)[:, None] - float(at_y)
        along = x * (cos / half) + y * (sin / half)
        across = y * cos - x * sin + np.abs(along - rng.uniform(-0.5, 0.5)) * (rng.uniform(-0.2, 0.2) * far)
        tent = np.maximum(1 - along * along - np.maximum(across / near, across / -far), 0)
        height[top:bottom, left:right] += (
            tent * tent * float(rng.choice([-0.5, 0.5]) * slope * near * rng.uniform(0.5, 1.4))
        )


def add_puckers(rng: Generator, height: Array, count: int, reach_px: float, slope: float) -> None:
    """Where a sheet must bend two ways at once it gives at a point: a sharp crescent, whose arms fade out."""
    rows, columns = height.shape
    for at_x, at_y, angle in (rng.random((count, 3)) * (columns, rows, 2 * np.pi)).tolist():
        reach = reach_px * min(rng.lognormal(0, 0.45), 2.5)
        left, top = max(0, int(at_x - reach)), max(0, int(at_y - reach))
        patch = height[top : int(at_y + reach) + 1, left : int(at_x + reach) + 1]
        x, y = noise.coordinates(patch.shape)
        x, y, cos, sin = x + (left - at_x), y + (top - at_y), math.cos(angle), math.sin(angle)
        along, across, core = x * cos + y * sin, y * cos - x * sin, rng.uniform(0.8, 2.5)
        inside = along - (np.sqrt(across * across + core * core) - core) * rng.uniform(0.3, 1.6)
        fading = np.maximum(1 - np.sqrt(x * x + y * y) / reach, 0)
        steepness = rng.choice([-1, 1]) * slope * rng.uniform(0.6, 1.4)
        cubed = fading * fading * fading
        bruise = np.maximum(2.2 - np.abs(inside), 0) * cubed  # the fibres break near the point
        patch += (np.maximum(inside, 0) - 0.9 * bruise) * cubed * np.float32(steepness)


def crumples(rng: Generator, shape: Shape, force: float) -> Array:
    """From a sheet that was gripped too hard (`force` 0.3) to one that was balled up (1)."""
    height = facets(rng, shape, rng.uniform(150, 210), 0.08 + 0.24 * force + 0.2 * force**2)
    fine = facets(rng, shape, rng.uniform(65, 95), 0.06 + 0.22 * force + 0.1 * force**2)
    if force > 0.6:
        fine += facets(rng, shape, rng.uniform(28, 40), 0.17 * force)
    height += fine * noise.step(noise.swell(rng, shape, 220), 0.4 - 3.2 * force, 1.6 - 2 * force)
    add_kinks(rng, height, int(45 * force), 130, 0.5)
    add_kinks(rng, height, int(70 * force**2), 42, 0.6)
    add_puckers(rng, height, int(90 * force), 70, 0.2 + 0.35 * force)
    return _swayed(rng, height, force)


def balled(rng: Generator, shape: Shape) -> Array:
    """Crushed into a ball and only pulled open: deep faces, with smaller ones breaking into them."""
    force = rng.uniform(0.8, 1.15)
    height = facets(rng, shape, rng.uniform(130, 190), 0.62 * force, 0.5)
    fine = facets(rng, shape, rng.uniform(55, 80), 0.55 * force, 1.1)
    fine += facets(rng, shape, rng.uniform(26, 36), 0.3 * force, 1.6) * noise.step(
        noise.swell(rng, shape, 90), -0.8, 0.8
    )
    height += fine * noise.step(noise.swell(rng, shape, 170), -1.9, 0.5)
    add_kinks(rng, height, rng.integers(14, 28), 150, 0.8)
    add_puckers(rng, height, rng.integers(90, 150), 60, 0.7)
    return _swayed(rng, height, 0.9)


def _swayed(rng: Generator, height: Array, force: float) -> Array:
    """No crease in a real sheet is quite straight."""
    shape = height.shape
    x, y = noise.coordinates(shape)
    across, down = (
        axis + noise.swell(rng, shape, 60) * 5 + noise.swell(rng, shape, 17) * (0.5 + force)
        for axis in (x, y)
    )
    swayed = np.empty_like(height)
    _looked_up(np.pad(height, _SWAY_PX, "symmetric"), across, down, swayed)
    return swayed


@compiled
def _looked_up(padded: Array, across: Array, down: Array, values: Array) -> None:
    """OpenCV rounds places to a 32nd of a pixel, which draws contour lines into a steep slope."""
    for row in range(values.shape[0]):
        for column in range(values.shape[1]):
            x, s = between(across[row, column] + np.float32(_SWAY_PX), padded.shape[1])
            y, t = between(down[row, column] + np.float32(_SWAY_PX), padded.shape[0])
            values[row, column] = mix(
                padded[y, x], padded[y, x + 1], padded[y + 1, x], padded[y + 1, x + 1], s, t
            )
