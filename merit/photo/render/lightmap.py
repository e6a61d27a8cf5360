"""Shadows and bounced light, solved small by Cycles.

What is kept is the ratio of the solved light to the light that the same point would get with nothing
in the way. Shape drops out of that ratio, so it can be smoothed hard without a denoiser, and each of
the sheet, the desk and the props has its own map, so that none bleeds across an edge.
"""

import cv2
import numpy as np

from merit.photo import noise
from merit.photo.colours import LUMA
from merit.photo.mesh import Array
from merit.photo.render.blender import Blender, GpuQueue
from merit.photo.render.kernels import DESK, PROPS, SHEET
from merit.photo.render.requests import render_request
from merit.photo.scene.build import LitScene

LONG_SIDE_PX = 320
SAMPLES = 2
_EDGE_REACH_PX = 6


def solve(blender: Blender, lit: LitScene, samples: int, gpus: GpuQueue | None) -> Array:
    """Per layer and pixel: the lamp's visibility, the room's visibility, and the lamp's bounced light."""
    view = lit.view
    scale = min(1, LONG_SIDE_PX / max(view.camera.size_px))
    width, height = (round(side * scale) for side in view.camera.size_px)
    with blender.asking(render_request(blender, lit, "light", (width, height), samples), gpus) as answer:
        found, points_m, normals, _ = view.surface(view.camera.pinhole((width, height)))
        lamp, room, total = cv2.split(answer()["image"])

    direct = lit.lighting.direct(points_m, normals).astype(np.float32)
    typical = float(np.percentile(direct[::4, ::4], 75)) + 1e-9
    sky = (1 + normals[..., 2]) / 2
    open_room = (sky + (1 - sky) * (lit.desk.colour @ LUMA)).astype(np.float32)
    on_sheet = (found < len(view.sheet.mesh.faces)) & ~view.from_behind[found]
    layers = np.where(found < 0, DESK, np.where(on_sheet, SHEET, PROPS))
    bounced = np.clip((total - lamp) / typical, 0, 2)

    maps = np.ones((3, height, width, 3), np.float32)
    for layer in (SHEET, DESK, PROPS):
        mask = (layers == layer).astype(np.float32)
        if mask.any():
            # A shadow is sharp beside what casts it, and softens with distance.
            clear = layers != PROPS if layer == SHEET else layers == layer
            away_px = cv2.distanceTransform(clear.astype(np.uint8), cv2.DIST_L2, 3)
            lamp_px, room_px = (
                blur * (SAMPLES / samples) ** 0.25 for blur in _blurs(lit, layer, away_px, scale)
            )
            lights = cv2.merge(
                [light * mask for light in (lamp / typical, direct / typical, room, open_room)]
            )
            got, clear_lamp, sky_got, clear_sky = cv2.split(
                _along_edges(lights, mask) if layer == DESK else lights
            )
            maps[layer, ..., 0] = _ratio(got, clear_lamp, lamp_px)
            maps[layer, ..., 1] = _ratio(sky_got, clear_sky, room_px)
            maps[layer, ..., 2] = _ratio(bounced * mask, mask, 1.2 * room_px) * typical
    return maps


def _along_edges(lights: Array, mask: Array) -> Array:
    """Smooth along the mask's outline, not across it: a thin contact shadow is sampled as beads."""
    soft = noise.blurred(mask, 2.5)
    along_x, along_y = -cv2.Sobel(soft, -1, 0, 1), cv2.Sobel(soft, -1, 1, 0)
    reach = 1 / (np.hypot(along_x, along_y) + np.float32(0.05))  # falls to nothing away from the outline
    ys, xs = np.indices(mask.shape, np.float32)
    steps_px = np.linspace(-_EDGE_REACH_PX, _EDGE_REACH_PX, 9).tolist()
    shifted = (
        cv2.remap(lights, xs + step * reach * along_x, ys + step * reach * along_y, cv2.INTER_LINEAR)
        for step in steps_px
    )
    return np.asarray(sum(shifted), np.float32) / len(steps_px)


def _blurs(lit: LitScene, layer: int, away_px: Array, scale: float) -> tuple[Array, Array]:
    """How far the lamp's and the room's light can be blurred at each pixel before shadows lose shape."""
    lighting, camera = lit.lighting, lit.view.camera
    softness = lighting.lamp_radius_m / float(np.linalg.norm(lighting.lamp_m))
    px_per_m = scale * camera.focal_px / float(np.linalg.norm(camera.position_m))
    penumbra_px = 2 * lighting.shade_softness_m * px_per_m
    if layer == PROPS:
        return np.full_like(away_px, 1 + penumbra_px / 16), np.clip(0.5 * away_px, 2, 6)
    lamp_px = max(1.4, penumbra_px / 7) if penumbra_px else 1 + 5 * softness
    room_px = 9 if penumbra_px or layer == DESK else 3.5
    growth = 0.2 + softness + penumbra_px / 100
    return np.minimum(0.6 + growth * away_px, lamp_px), np.minimum(0.45 + 0.4 * away_px, room_px)


def _blurred(image: Array, sigma_px: float) -> Array:
    if sigma_px < 3:
        return noise.blurred(image, sigma_px)
    box = (int(2 * sigma_px) | 1,) * 2
    return cv2.blur(cv2.blur(cv2.blur(image, box), box), box)


def _ratio(values: Array, weights: Array, sigma_px: Array) -> Array:
    """Blurred values over blurred weights, each pixel by its own amount."""
    both, octave = cv2.merge([values, weights]), np.log2(sigma_px)
    low, high = float(octave.min()), float(octave.max())
    steps = int(np.ceil(high - low - 1e-3))
    gap = (high - low) / steps if steps else 1
    total, weight = np.zeros_like(values), np.zeros_like(values)
    for level in low + gap * np.arange(steps + 1):
        share = np.maximum(1 - np.abs(octave - float(level)) / gap, 0)
        level_total, level_weight = cv2.split(_blurred(both, 2**level))
        total += share * level_total
        weight += share * level_weight
    # A feature too thin for any sample takes its light from further around.
    wide_total, wide_weight = cv2.split(cv2.blur(both, (15, 15)))
    around = (wide_total + 1e-6 * values.sum() / (weights.sum() + 1e-9)) / (wide_weight + 1e-6)
    return np.maximum((total + 1e-3 * around) / (weight + 1e-3), 0)
