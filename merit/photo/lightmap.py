"""Shadows and bounced light, solved small by Cycles.

What is kept is the ratio of the solved light to the light that the same point would get with nothing
in the way. Shape drops out of that ratio, so it can be smoothed hard without a denoiser, and each of
the sheet, the desk and the props has its own map, so that none bleeds across an edge.
"""

import cv2
import numpy as np

from merit.photo import noise
from merit.photo.client import Blender
from merit.photo.colours import LUMA
from merit.photo.mesh import Array
from merit.photo.rendering import render
from merit.photo.setting import Setting

SHEET, DESK, PROPS = range(3)
LONG_SIDE_PX = 320
SAMPLES = 2


def solve(blender: Blender, setting: Setting, samples: int) -> Array:
    """Per layer and pixel: the lamp's visibility, the room's visibility, and the lamp's bounced light."""
    view = setting.view
    scale = min(1, LONG_SIDE_PX / max(view.camera.size_px))
    width, height = (round(side * scale) for side in view.camera.size_px)
    lamp, room, total = cv2.split(render(blender, setting, "light", (width, height), samples))
    found, points_m, normals, _ = view.surface(view.camera.pinhole((width, height)))

    direct = setting.lighting.direct(points_m, normals).astype(np.float32)
    typical = float(np.percentile(direct[::4, ::4], 75)) + 1e-9
    sky = (1 + normals[..., 2]) / 2
    open_room = (sky + (1 - sky) * (setting.desk.colour @ LUMA)).astype(np.float32)
    layers = np.where(found < 0, DESK, np.where(found < len(view.sheet.mesh.faces), SHEET, PROPS))
    spread = 1 / np.sqrt(samples)

    maps = np.ones((3, height, width, 3), np.float32)
    for layer in (SHEET, DESK, PROPS):
        mask = (layers == layer).astype(np.float32)
        if mask.any():
            rough = 1 if layer == SHEET else 0.6  # blotches show on white paper, and hardly on a desk
            maps[layer, ..., 0] = _smoothed(
                lamp * mask / typical, direct * mask / typical, 0.9 * rough, spread * rough
            )
            maps[layer, ..., 1] = _smoothed(room * mask, open_room * mask, 2 * rough, spread * rough)
            bounced = np.clip((total - lamp) / typical, 0, 2) * mask
            maps[layer, ..., 2] = _smoothed(bounced, mask, 2.5 * rough, spread * rough) * typical
    return maps


def _blurred(image: Array, sigma_px: float) -> Array:
    if sigma_px < 3:
        return noise.blurred(image, sigma_px)
    box = (int(2 * sigma_px) | 1,) * 2
    return cv2.blur(cv2.blur(cv2.blur(image, box), box), box)


def _smoothed(values: Array, weights: Array, finest_px: float, spread: float) -> Array:
    """values / weights, from the widest blur down, adding finer detail only where it beats the noise."""
    both = cv2.merge([values, weights])
    result = None
    for sigma_px in finest_px * np.array([8.0, 4, 2, 1]):
        total, weight = cv2.split(_blurred(both, sigma_px))
        if result is None:
            result = (total + 1e-5 * values.sum() / (weights.sum() + 1e-9)) / (weight + 1e-5)
            continue
        detail = (total - result * weight) / (weight + 1e-3)
        # A share p of samples that reach the light has a variance of p (1 - p).
        variance = (
            np.maximum(result * (1 - result), 0.01) * (0.06 * spread**2 / sigma_px**2) / (weight + 0.02)
        )
        energy = _blurred(detail * detail, 1.5 * sigma_px)
        result = result + detail * np.maximum(1 - variance / (energy + 1e-12), 0)
    return np.maximum(result, 0)
