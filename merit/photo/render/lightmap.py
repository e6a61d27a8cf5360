"""The room's shadows and the bounced light, solved small by Cycles, joined with the lamp's shadows.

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
from merit.photo.render.shadowmap import SHRINK, blurred, lamp_seen
from merit.photo.scene.build import LitScene

LONG_SIDE_PX = 120
SAMPLES = 1
_EDGE_REACH_PX = 4
_F = np.float32


def solve(blender: Blender, lit: LitScene, samples: int, gpus: GpuQueue | None) -> Array:
    """Per layer and pixel: the lamp's visibility, the room's visibility, and the lamp's bounced light."""
    view = lit.view
    scale = min(1, LONG_SIDE_PX / max(view.camera.size_px))
    width, height = (round(side * scale) for side in view.camera.size_px)
    on_front = (np.arange(len(view.mesh.faces)) < len(view.sheet.mesh.faces)) & ~view.from_behind
    layer_of = np.r_[np.where(on_front, SHEET, PROPS), DESK].astype(np.uint8)

    def surface(times: int) -> tuple[Array, Array, Array]:
        found, points_m, normals, _ = view.surface(view.camera.pinhole((times * width, times * height)))
        return points_m, normals, layer_of.take(found)

    with blender.asking(render_request(blender, lit, "light", (width, height), samples), gpus) as answer:
        seen, (points_m, normals, layers) = lamp_seen(lit, *surface(SHRINK)), surface(1)
        lamp, room, total = cv2.split(answer()["image"])

    maps = np.ones((3, SHRINK * height, SHRINK * width, 3), _F)
    typical = float(np.percentile(lit.lighting.direct(points_m[::4, ::4], normals[::4, ::4]), 75)) + 1e-9
    sky = (1 + normals[..., 2]) / 2
    open_room = sky + (1 - sky) * _F(lit.desk.colour @ LUMA)
    bounced = np.clip(total - lamp, 0, 2 * typical)
    for layer, lamp_map in seen.items():
        mask = (layers == layer).astype(_F)
        lights = cv2.merge([room * mask, open_room * mask, bounced * mask, mask])
        clear = layers != PROPS if layer == SHEET else layers == layer
        if layer != PROPS and not clear.all():
            lights = _along_edges(lights, clear.astype(_F))
        sigma_px = _blur_px(lit, clear, layer) * _F((SAMPLES / samples) ** 0.25)
        got, whole, bounce, area = cv2.split(_smoothed(lights, sigma_px))
        room_map, bounce_map = (
            noise.resized(ratio, lamp_map.shape, cv2.INTER_LINEAR) for ratio in (got / whole, bounce / area)
        )
        cv2.merge([lamp_map, room_map, bounce_map], maps[layer])
    return maps


def _along_edges(lights: Array, mask: Array) -> Array:
    """Smooth along the mask's outline, not across it: a thin contact shadow is sampled as beads."""
    soft = noise.blurred(mask, 1.5)
    along_x, along_y = -cv2.Sobel(soft, -1, 0, 1), cv2.Sobel(soft, -1, 1, 0)
    reach = 1 / (np.hypot(along_x, along_y) + np.float32(0.05))  # falls to nothing away from the outline
    ys, xs = np.indices(mask.shape, np.float32)
    steps_px = np.linspace(-_EDGE_REACH_PX, _EDGE_REACH_PX, 5).tolist()
    shifted = (
        cv2.remap(lights, xs + step * reach * along_x, ys + step * reach * along_y, cv2.INTER_LINEAR)
        for step in steps_px
    )
    return np.asarray(sum(shifted), np.float32) / len(steps_px)


def _blur_px(lit: LitScene, clear: Array, layer: int) -> Array:
    """A shadow is sharp beside what casts it, and can be blurred more further off."""
    away_px = cv2.distanceTransform(clear.view(np.uint8), cv2.DIST_L2, 3)
    if layer == PROPS:
        return np.clip(0.5 * away_px, 2, 4)
    widest_px = 6.5 if len(lit.lighting.shade.faces) or layer == DESK else 2.6
    return np.minimum((0.4 if layer == DESK else 0.8) + 0.5 * away_px, widest_px)


def _smoothed(lights: Array, sigma_px: Array) -> Array:
    """Each pixel blurred by its own amount."""
    octave = np.log2(sigma_px)
    low, high = float(octave.min()), float(octave.max())
    steps = int(np.ceil((high - low) / 1.4 - 1e-3))
    gap = (high - low) / steps if steps else 1
    # A feature too thin for any sample takes its light from further around.
    total = cv2.blur(lights, (9, 9)) * _F(1e-3) + _F(1e-7) * np.array(cv2.mean(lights), _F)
    total += np.array([1, 1, 0, 1], _F) * _F(1e-12)
    for level in low + gap * np.arange(steps + 1):
        share = np.maximum(1 - np.abs(octave - float(level)) / gap, 0)
        total += cv2.merge([share] * 4) * blurred(lights, 2**level)
    return total
