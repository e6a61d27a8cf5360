"""From light to a phone's picture. Nothing here moves a pixel, so the labels stay true."""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from merit.photo import noise
from merit.photo.colours import to_srgb
from merit.photo.compiled import fast
from merit.photo.mesh import Array
from merit.photo.render.kernels import ONE, between, mix
from merit.photo.render.shading import Plate
from merit.photo.scene.build import View
from merit.photo.scene.camera import Camera

_F, _U = np.float32, np.uint32
_PIXEL_BLUR_PX = 0.5  # what resampling to pixels does
_STEP = 4  # of 16-bit light per entry of the tone curve
_GRAIN_PX = 512
_GRAIN_ONE = 24  # one deviation in the stored grain


def fitted(ink: Array, view: View) -> Array:
    """The ink with no detail finer than the photo can hold, so that thin rules stay whole."""
    shrink = ink.shape[1] / (view.sheet.size_m[0] * view.camera.focal_px * view.focus)
    if shrink > 2:
        size = [max(2, round(side * 1.3 / shrink)) for side in ink.shape[:2]]
        ink, shrink = noise.resized(ink, tuple(size), cv2.INTER_AREA), 1.2
    return noise.blurred(ink, 0.36 * shrink) if shrink > 1 else ink


@cache
def _grain() -> Array:
    """Mostly in brightness, with softer blotches of colour."""
    rng, shape = np.random.default_rng(0), (_GRAIN_PX, _GRAIN_PX)
    brightness = noise.white(rng, shape)
    grain = cv2.merge([brightness + noise.smooth(rng, shape, 4) * share for share in (0.2, 0.08, 0.25)])
    return np.clip(grain * _GRAIN_ONE, -127, 127).astype(np.int8)


def expose(plate: Plate, ink: Array, strength: float, rng: Generator) -> Array:
    """Ink, vignette, tone curve and sensor noise. `strength` is the noise in 8-bit levels at mid grey."""
    light = np.arange(65536 // _STEP) * _STEP / ONE
    knee = rng.uniform(0.6, 0.8)
    rolled = np.where(light < knee, light, knee + (1 - knee) * np.tanh((light - knee) / (1 - knee)))
    tone = to_srgb(rolled)
    tone -= rng.uniform(0.1, 0.45) * tone * (1 - tone) * (0.6 - tone) * 2  # deeper blacks
    spread = strength * (1.35 - 0.75 * tone) * np.minimum(1, 12 * (1.02 - tone)) / _GRAIN_ONE
    curve = np.c_[tone * 255 + 0.5, spread].astype(np.float32)
    x, y = (axis.ravel() - axis.mean() for axis in noise.coordinates(plate.base.shape))
    fall = np.float32(rng.uniform(0.04, 0.26) / (x[0] ** 2 + y[0] ** 2))
    image, starts = np.empty(plate.base.shape, np.uint8), rng.integers(_GRAIN_PX, size=2)
    vignette = x * x * fall, 1 - y * y * fall
    _expose(plate.base, plate.gain, plate.uv, ink, *vignette, curve, _grain(), starts, image)
    return image


@fast
def _expose(
    base: Array,
    gain: Array,
    uv: Array,
    ink: Array,
    across: Array,
    down: Array,
    curve: Array,
    grain: Array,
    starts: Array,
    image: Array,
) -> None:
    height, width = ink.shape[:2]
    for row in range(len(image)):
        grain_y = _U((row + starts[0]) % _GRAIN_PX)
        for column in range(image.shape[1]):
            kept = (down[row] - across[column]) * _F(1 / _STEP)
            grain_x = _U(column + starts[1]) & _U(_GRAIN_PX - 1)
            x, s = between(uv[row, column, 0] * _F(width), width)
            y, t = between(uv[row, column, 1] * _F(height), height)
            for e in range(3):
                light = _F(base[row, column, e])
                if gain[row, column, e]:
                    upper_left, upper_right = _F(ink[y, x, e]), _F(ink[y, x + 1, e])
                    lower_left, lower_right = _F(ink[y + 1, x, e]), _F(ink[y + 1, x + 1, e])
                    through = mix(upper_left, upper_right, lower_left, lower_right, s, t)
                    light += _F(gain[row, column, e]) * through * _F(1 / 255)
                entry = _U(min(light * kept, _F(65536 // _STEP - 1)))
                level = curve[entry, 0] + curve[entry, 1] * _F(grain[grain_y, grain_x, e])
                image[row, column, e] = np.uint8(max(_F(0), min(_F(255), level)))


def develop(image: Array, view: View, rng: Generator) -> Array:
    """The lens's softness, a shaking hand, depth of field, and the phone's sharpening."""
    settings = view.settings
    if settings["blur_px"] > 0.2:
        image = noise.blurred(image, settings["blur_px"])
    if settings["motion_px"] > 1:
        image = cv2.filter2D(image, -1, _streak(settings["motion_px"], rng.uniform(0, np.pi)))
    if "f_number" in settings:
        image = _defocused(image, view)
    if settings["sharpening"]:
        soft = cv2.GaussianBlur(image, (7, 7), rng.uniform(1.1, 1.6))
        image = cv2.addWeighted(image, 1 + settings["sharpening"], soft, -settings["sharpening"], 0)
    return image


def blur_px(view: View, nearness: Array) -> Array:
    """The deviation of all blur together, at points whose depth is one over `nearness`."""
    settings = view.settings
    defocus_px = _defocus_px(view, nearness) if "f_number" in settings else np.zeros_like(nearness)
    motion = settings["motion_px"] ** 2 / 24  # a streak's variance, shared between the two axes
    return np.sqrt(_PIXEL_BLUR_PX**2 + settings["blur_px"] ** 2 + motion + defocus_px**2)


def _defocus_px(view: View, nearness: Array) -> Array:
    """A thin lens focused on the middle of the sheet. A disc of diameter d blurs like a Gaussian of d / 4."""
    aperture_m = view.camera.focal_mm / view.settings["f_number"] / 1000
    return np.abs(nearness - view.focus) * (aperture_m * view.camera.focal_px / 4)


def _streak(length_px: float, angle: float) -> Array:
    """Symmetric about its centre, so the ink's middle stays where it was."""
    reach = int(length_px / 2 + 1)
    y, x = np.ogrid[-reach : reach + 1, -reach : reach + 1]
    along, across = x * np.cos(angle) + y * np.sin(angle), y * np.cos(angle) - x * np.sin(angle)
    kernel = np.clip(length_px / 2 + 0.5 - np.abs(along), 0, 1) * np.clip(1 - np.abs(across), 0, 1)
    kernel[kernel < 0.05] = 0
    return (kernel / kernel.sum()).astype(np.float32)


def _nearness(view: View, camera: Camera) -> Array:
    desk = -camera.rays(camera.pixel_centres())[..., 2] / camera.position_m[2]
    return np.maximum(view.triangles(camera).draw(*camera.size_px)[1], desk).astype(np.float32)


def _defocused(image: Array, view: View) -> Array:
    camera = view.camera
    small = camera.pinhole((max(4, camera.size_px[0] // 16), max(4, camera.size_px[1] // 16)))
    sigma_px = _defocus_px(view, _nearness(view, small))
    sigma_px = noise.blurred(cv2.dilate(sigma_px, np.ones((3, 3), np.uint8)), 1)
    sharp, previous = image, 0.3
    for level in (1.3, 3.5, 9):
        share = np.clip((sigma_px**2 - previous**2) / (level**2 - previous**2), 0, 1)
        left, top, width, height = (16 * side for side in cv2.boundingRect((share > 0.12).astype(np.uint8)))
        if not width:
            break
        part = np.s_[top : top + height + 16, left : left + width + 16]
        image = image.copy() if image is sharp else image
        weight = noise.resized(np.maximum(share - 0.12, 0) / 0.88, image.shape, cv2.INTER_LINEAR)[part]
        soft = (
            noise.blurred(sharp[part], level)
            if level < 2
            else cv2.stackBlur(sharp[part].copy(), (int(4.9 * level) | 1,) * 2)
        )
        image[part], previous = cv2.blendLinear(soft, image[part], weight, 1 - weight), level
    return image
