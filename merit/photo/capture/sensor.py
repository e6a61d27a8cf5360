"""What a lens and a phone do to a picture. Nothing here moves a pixel, so the labels stay true."""

import cv2
import numpy as np
from numpy.random import Generator

from merit.photo import noise
from merit.photo.capture.picture import Picture
from merit.photo.mesh import Array
from merit.photo.scene.view import View

_PIXEL_BLUR_PX = 0.5  # what resampling to pixels does


def fitted(ink: Array, view: View, scale: float = 1) -> Array:
    """The ink with no detail finer than `scale` times the photo can hold, so that thin rules stay whole."""
    shrink = ink.shape[1] / (1000 * view.sheet.size_m[0] * view.px_per_mm * scale)
    if shrink > 2:
        size = [max(2, round(side * 1.3 / shrink)) for side in ink.shape[:2]]
        ink, shrink = noise.resized(ink, tuple(size), cv2.INTER_AREA), 1.2
    return noise.blurred(ink, 0.36 * shrink) if shrink > 1 else ink


def develop(picture: Picture, view: View, rng: Generator) -> Picture:
    """The lens's softness, a shaking hand, depth of field, and the phone's sharpening."""
    settings, grey, colour = view.settings, picture.grey, picture.colour
    if settings["blur_px"] > 0.2:
        grey = noise.blurred(grey, settings["blur_px"])
    if settings["motion_px"] > 1:
        grey = cv2.filter2D(grey, -1, _streak(settings["motion_px"], rng.uniform(0, np.pi)))
    if "f_number" in settings:
        grey = _defocused(grey, view)
    if settings["sharpening"] or settings.get("denoising"):
        grey = _sharpened(grey, settings["sharpening"], settings.get("denoising", 0), rng)
    # The eye sees no detail in colour, so one blur will do for all of these.
    colour_px = float(blur_px(view, view.nearness).mean()) / 2
    return Picture(
        grey, noise.blurred(colour, colour_px) if colour is not None and colour_px > 0.45 else colour
    )


def _sharpened(grey: Array, strength: float, denoising: float, rng: Generator) -> Array:
    """An unsharp mask. Detail fainter than about `denoising` levels is taken for noise, and smoothed."""
    soft = cv2.GaussianBlur(grey, (7, 7), rng.uniform(1.1, 1.6))
    if not denoising:
        return cv2.addWeighted(grey, 1 + strength, soft, -strength, 0)
    detail = np.arange(-128, 128)
    added = detail * ((strength + 0.6) * noise.step(np.abs(detail), 0.5 * denoising, 2.5 * denoising) - 0.6)
    table = np.clip(added.round() + 128, 0, 255).astype(np.uint8)
    return cv2.addWeighted(grey, 1, cv2.LUT(cv2.addWeighted(grey, 1, soft, -1, 128), table), 1, -128)


def blur_px(view: View, nearness: Array) -> Array:
    """The deviation of all blur together, at points whose depth is one over `nearness`."""
    settings = view.settings
    defocus_px = _defocus_px(view, nearness) if "f_number" in settings else np.zeros_like(nearness)
    motion = (
        settings["motion_px"] ** 2 / 16
    )  # nearly a streak's variance along itself, where it does its harm
    coarse = max(1, 25.4 * view.px_per_mm / settings.get("dpi", np.inf))
    return np.sqrt((_PIXEL_BLUR_PX * coarse) ** 2 + settings["blur_px"] ** 2 + motion + defocus_px**2)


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


def _defocused(image: Array, view: View) -> Array:
    sigma_px = _defocus_px(view, view.nearness)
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
