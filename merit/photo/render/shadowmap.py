"""The lamp's shadows, from a picture of the scene as the lamp sees it.

Cycles would need many times the paths to draw the sun's edges as cleanly. Each shadowed pixel is spread over
the width of its own penumbra, which grows with the distance from what casts it.
"""

import math

import cv2
import numpy as np

from merit.photo import noise
from merit.photo.compiled import between, fast, mix
from merit.photo.mesh import Array, bounds
from merit.photo.raster import Triangles
from merit.photo.scene.build import LitScene

SHRINK = 4  # all but the sharpest shadows are spread at this fraction of the size
_SPREADS_PX = 0.7 * 2.7 ** np.arange(5)
_DETAIL = 1.5  # the lamp's pixels to one of the camera's
_F = np.float32


def lamp_seen(lit: LitScene, points_m: Array, normals: Array, layers: Array) -> dict[int, Array]:
    """For each layer that shows, how much of the lamp each pixel sees, carried past the layer's edge."""
    view, lamp_m, (height, width) = lit.view, lit.lighting.lamp_m, layers.shape

    def on_desk(at_m: Array) -> Array:
        """Where their shadows fall, and their nearness to the lamp."""
        below_m = lamp_m[2] - at_m[:, 2:]
        nearness = np.where(below_m > 0.01, 1 / np.maximum(below_m, 0.01), 0)
        return np.hstack([lamp_m[:2] + (at_m[:, :2] - lamp_m[:2]) * lamp_m[2] * nearness, nearness])

    reach_m = 1.5 * float(np.linalg.norm(view.camera.position_m))
    low_m, high_m = bounds(on_desk(points_m[::8, ::8].reshape(-1, 3))[:, :2].clip(-reach_m, reach_m))
    low_m, span_m = low_m - 0.03 * (high_m - low_m), 1.06 * (high_m - low_m)
    px_per_m = _DETAIL * math.sqrt(layers.size / span_m.prod())
    shade = lit.lighting.shade
    screen = (on_desk(np.vstack([view.mesh.points_m, shade.points_m])) - (*low_m, 0)) * (
        px_per_m,
        px_per_m,
        1,
    )
    faces = np.vstack([view.mesh.faces, shade.faces + len(view.mesh.points_m)]).astype(np.int32)
    _, nearest = view.with_holes(Triangles(screen, faces)).draw(*(span_m * px_per_m + 2).astype(int))

    # A disc of radius r blurs like a Gaussian of r / 2.
    spread_px = (
        lit.lighting.lamp_radius_m / 2 * width / view.camera.size_px[0] * view.camera.focal_px * view.focus
    )
    sharp = np.zeros((3, height, width), _F)
    soft = np.zeros((3, height // SHRINK, width // SHRINK, len(_SPREADS_PX)), _F)
    _shadows(
        points_m, normals, layers, nearest, np.array([*lamp_m, *low_m, px_per_m, spread_px], _F), sharp, soft
    )
    present = np.flatnonzero(soft[..., 0].any((1, 2))).tolist()
    return {layer: _spread(sharp[layer], soft[layer], layers == layer) for layer in present}


@fast
def _shadows(
    points_m: Array, normals: Array, layers: Array, nearest: Array, lamp: Array, sharp: Array, soft: Array
) -> None:
    """Share each pixel's shadow between the two spreads around its own. `soft` begins with the area."""
    lamp_x, lamp_y, lamp_z, low_x, low_y, px_per_m = lamp[0], lamp[1], lamp[2], lamp[3], lamp[4], lamp[5]
    lift_m = _F(1.2) / px_per_m  # or a slope would shadow itself, as the lamp's picture has steps
    for row in range(layers.shape[0]):
        for column in range(layers.shape[1]):
            layer, small_y, small_x = layers[row, column], row // SHRINK, column // SHRINK
            soft[layer, small_y, small_x, 0] += 1
            lifted = lift_m if points_m[row, column, 2] > 1e-4 else _F(0)
            px = points_m[row, column, 0] + normals[row, column, 0] * lifted
            py = points_m[row, column, 1] + normals[row, column, 1] * lifted
            near = _F(1) / (lamp_z - points_m[row, column, 2] - normals[row, column, 2] * lifted)
            x, s = between((lamp_x + (px - lamp_x) * lamp_z * near - low_x) * px_per_m, nearest.shape[1])
            y, t = between((lamp_y + (py - lamp_y) * lamp_z * near - low_y) * px_per_m, nearest.shape[0])
            a, b, c, d = nearest[y, x], nearest[y, x + 1], nearest[y + 1, x], nearest[y + 1, x + 1]
            caster = max(a, b, c, d)
            if caster > near:
                shadow = mix(_F(a > near), _F(b > near), _F(c > near), _F(d > near), s, t)
                spread_px = max(lamp[6] * (caster / near - _F(1)) / _F(_SPREADS_PX[0]), _F(1))
                level = min(math.log(spread_px) / _F(math.log(2.7)), _F(len(_SPREADS_PX) - 1.001))
                lower, upper = int(level), shadow * (level - _F(int(level)))
                soft[layer, small_y, small_x, lower + 1] += upper
                if lower:
                    soft[layer, small_y, small_x, lower] += shadow - upper
                else:
                    sharp[layer, row, column] = shadow - upper


def _spread(sharp: Array, soft: Array, mask: Array) -> Array:
    area, *levels = cv2.split(soft)
    shadow: Array = np.zeros_like(area)
    for level, spread_px in zip(levels, _SPREADS_PX[1:] / SHRINK, strict=True):
        if level.any():
            shadow += within(level, area, spread_px)
    shadow = noise.resized(shadow, mask.shape, cv2.INTER_LINEAR)
    left, top, width, height = cv2.boundingRect(mask.view(np.uint8))
    part = np.s_[max(0, top - 3) : top + height + 3, max(0, left - 3) : left + width + 3]
    shadow[part] += within(sharp[part], mask[part].astype(_F), _SPREADS_PX[0])
    return np.maximum(1 - shadow, 0)


def within(values: Array, weights: Array, sigma_px: float) -> Array:
    """Blurred values over blurred weights, so that what lies outside a layer does not count."""
    return blurred(values, sigma_px) / (blurred(weights, sigma_px) + _F(1e-5))


def blurred(image: Array, sigma_px: float) -> Array:
    if sigma_px < 3:
        return cv2.GaussianBlur(image, (2 * round(2.5 * sigma_px) + 1,) * 2, sigma_px)
    box = (int(2 * sigma_px) | 1,) * 2
    return cv2.blur(cv2.blur(cv2.blur(image, box), box), box)
