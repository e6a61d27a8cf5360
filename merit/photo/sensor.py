"""From light to a phone's picture. Nothing here moves a pixel, so the labels stay true."""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from merit.photo import noise
from merit.photo.camera import Camera
from merit.photo.colours import to_srgb
from merit.photo.compiled import fast
from merit.photo.mesh import Array
from merit.photo.setting import View
from merit.photo.shader import ONE
from merit.photo.shading import Plate

_STEP = 4  # of 16-bit light per entry of the tone curve
_GRAIN_PX = 512
_GRAIN_ONE = 24  # one deviation in the stored grain


def ink_in_view(ink: Array, view: View, uv: Array) -> Array:
    """The ink at each pixel, averaged over what the pixel covers, so that thin rules stay whole."""
    ink = fitted(ink, view)
    at = cv2.transform(uv, np.array([[ink.shape[1], 0, -0.5], [0, ink.shape[0], -0.5]]))
    return cv2.remap(ink, at, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)  # type: ignore[call-overload]


def fitted(ink: Array, view: View) -> Array:
    """The ink with no detail finer than the photo can hold."""
    depth_m = 1 / np.median(view.camera.project(view.sheet.mesh.points_m)[:, 2])
    shrink = ink.shape[1] / (view.sheet.size_m[0] * view.camera.focal_px / depth_m)
    if shrink > 2:
        size = [max(1, round(side * 1.3 / shrink)) for side in ink.shape[:2]]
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
    """Vignette, tone curve and sensor noise. `strength` is the noise in 8-bit levels at mid grey."""
    light = np.arange(65536 // _STEP) * _STEP / ONE
    knee = rng.uniform(0.6, 0.8)
    rolled = np.where(light < knee, light, knee + (1 - knee) * np.tanh((light - knee) / (1 - knee)))
    tone = to_srgb(rolled)
    tone -= rng.uniform(0.1, 0.45) * tone * (1 - tone) * (0.6 - tone) * 2  # deeper blacks
    spread = strength * (1.35 - 0.75 * tone) * np.minimum(1, 12 * (1.02 - tone)) / _GRAIN_ONE
    curve = np.c_[tone * 255 + 0.5, spread].astype(np.float32)
    x, y = (axis.ravel() - axis.mean() for axis in noise.coordinates(ink.shape))
    fall = np.float32(rng.uniform(0.04, 0.26) / (x[0] ** 2 + y[0] ** 2))
    image = np.empty_like(ink)
    starts = rng.integers(_GRAIN_PX, size=2)
    _expose(plate.base, plate.gain, ink, x * x * fall, 1 - y * y * fall, curve, _grain(), starts, image)
    return image


@fast
def _expose(
    base: Array,
    gain: Array,
    ink: Array,
    across: Array,
    down: Array,
    curve: Array,
    grain: Array,
    starts: Array,
    image: Array,
) -> None:
    for row in range(len(image)):
        y = np.uint32((row + starts[0]) % _GRAIN_PX)
        for column in range(image.shape[1]):
            kept = (down[row] - across[column]) * np.float32(1 / _STEP)
            x = np.uint32(column + starts[1]) & np.uint32(_GRAIN_PX - 1)
            for channel in range(3):
                light = np.float32(gain[row, column, channel]) * np.float32(ink[row, column, channel])
                light = light * np.float32(1 / 255) + np.float32(base[row, column, channel])
                entry = np.uint32(min(light * kept, np.float32(65536 // _STEP - 1)))
                level = curve[entry, 0] + curve[entry, 1] * np.float32(grain[y, x, channel])
                image[row, column, channel] = np.uint8(max(np.float32(0), min(np.float32(255), level)))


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


def _streak(length_px: float, angle: float) -> Array:
    """Symmetric about its centre, so the ink's middle stays where it was."""
    x, y = (
        np.arange(-(reach := int(length_px / 2 + 1)), reach + 1).reshape(shape)
        for shape in ((1, -1), (-1, 1))
    )
    along, across = x * np.cos(angle) + y * np.sin(angle), y * np.cos(angle) - x * np.sin(angle)
    kernel = np.clip(length_px / 2 + 0.5 - np.abs(along), 0, 1) * np.clip(1 - np.abs(across), 0, 1)
    kernel[kernel < 0.05] = 0
    return (kernel / kernel.sum()).astype(np.float32)


def _nearness(view: View, camera: Camera) -> Array:
    desk = -camera.rays(camera.pixel_centres())[..., 2] / camera.position_m[2]
    return np.maximum(view.triangles(camera).draw(*camera.size_px)[1], desk).astype(np.float32)


def _defocused(image: Array, view: View) -> Array:
    """A thin lens focused on the middle of the sheet."""
    camera = view.camera
    small = camera.pinhole((max(4, camera.size_px[0] // 16), max(4, camera.size_px[1] // 16)))
    focus = np.median(camera.project(view.sheet.mesh.points_m)[:, 2])
    aperture_m = camera.focal_mm / view.settings["f_number"] / 1000
    # A disc of diameter d blurs like a Gaussian of d / 4.
    sigma_px = np.abs(_nearness(view, small) - focus) * np.float32(aperture_m * camera.focal_px / 4)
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
