"""Changes to a small part of an image, so that it is never seen twice the same. Sizes follow the print's."""

from collections.abc import Callable

import cv2
import numpy as np

from merit.reader.train.task import Rng
from merit.reader.views import Floats, Grey

_UNTOUCHED = 0.25  # the share of parts


def worn(grey: Grey, height_px: float, fine: bool, rng: Rng) -> Grey:
    """`height_px` is a capital's. Print can take more harm if it is `fine`, with pixels to spare."""
    image = grey.astype(np.float32)
    if rng.random() < _UNTOUCHED:
        return image
    room = 1.6 if fine and _is_sharp(image, height_px) else 0.6
    drawn = [(change, harm) for change, chance, harm in _CHANGES if rng.random() < chance]
    kept = set()
    for number in rng.permutation(len(drawn)).tolist():
        if drawn[number][1] <= room:
            room -= drawn[number][1]
            kept.add(number)
    for number in sorted(kept):
        image = drawn[number][0](image, height_px, rng)
    return image.clip(0, 255)


def _is_sharp(image: Grey, height_px: float) -> bool:
    steps = np.abs(image[::2, 1:] - image[::2, :-1])
    return bool(steps.max() * height_px > 5.5 * np.ptp(image[::2]))


def waves(shape: tuple[int, ...], length_px: float, rng: Rng) -> Floats:
    """Smooth noise with a deviation of about 1."""
    coarse = rng.standard_normal([2 + int(side / length_px) for side in shape[:2]] + [*shape[2:]], np.float32)
    return np.asarray(cv2.resize(coarse, shape[1::-1], interpolation=cv2.INTER_CUBIC), np.float32)


def ink_of(image: Grey) -> float:
    """The level of the print, which is the far end from the ground's."""
    low, middle, high = np.sort(image[::2, ::3], None)[[image[::2, ::3].size * k // 100 for k in (2, 50, 98)]]
    return float(low if middle - low > high - middle else high)


def rule(image: Grey, start_px: Floats, end_px: Floats, height_px: float, rng: Rng) -> None:
    """Draw a form's line, solid or dashed, in the print's ink."""
    ink, width = ink_of(image), max(1, round(height_px * rng.uniform(0.04, 0.14)))
    ends = np.array([start_px, end_px])
    if rng.random() < 0.2:
        count = 2 + 2 * int(np.hypot(*end_px - start_px) / (height_px * rng.uniform(0.3, 1)))
        ends = np.linspace(start_px, end_px, count)
    cv2.polylines(
        image, list((ends * 16).astype(np.int32).reshape(-1, 2, 2)), False, (ink,), width, cv2.LINE_AA, 4
    )


def crowded(strip: Grey, height_px: float, rng: Rng) -> Grey:
    """With a line close above or below it, which is its own mirror image."""
    image = strip.astype(np.float32)
    shift = np.array([[-1, 0, rng.uniform(0.6, 1.4) * image.shape[1]], [0, 1, 0]])
    shift[1, 2] = rng.choice([-1, 1]) * height_px * rng.uniform(1.1, 1.55)
    return image - cv2.warpAffine(_parted(image, height_px)[1], shift, image.shape[::-1])


def _parted(image: Grey, height_px: float) -> tuple[Grey, Grey]:
    """The ground, and how much darker the print is than that."""
    light = ink_of(image) > image.mean()
    window = np.ones((int(0.7 * height_px) | 1,) * 2, np.uint8)
    ground = cv2.morphologyEx(image, cv2.MORPH_OPEN if light else cv2.MORPH_CLOSE, window)
    return ground, ground - image


def _weighted(image: Grey, height_px: float, rng: Rng) -> Grey:
    """Bolder or lighter, in one direction or in both."""
    window = np.ones([(3, 3), (1, 3), (3, 1)][rng.integers(3)], np.uint8)
    changed = (cv2.erode if rng.random() < 0.55 else cv2.dilate)(image, window)
    return image + np.float32(rng.uniform(0.3, 0.85) * min(1, height_px / 16)) * (changed - image)


def _copied(image: Grey, height_px: float, rng: Rng) -> Grey:
    """In black and white: strokes swell and clot, or starve and break."""
    ink: Grey = cv2.GaussianBlur(
        np.abs(_parted(image, height_px)[1]), (0, 0), height_px * rng.uniform(0.025, 0.06)
    )
    window = (int(2 * height_px), int(2 * height_px))
    ink /= np.maximum(cv2.blur(cv2.dilate(ink, np.ones(window, np.uint8)), window), 0.5 * ink.max() + 8)
    ink *= 1 + np.float32(rng.uniform(0, 0.22)) * waves(ink.shape, height_px * rng.uniform(0.3, 1.2), rng)
    ink += np.float32(rng.uniform(0.02, 0.1)) * waves(ink.shape, height_px * rng.uniform(0.08, 0.2), rng)
    return 255 * (0.5 + (np.float32(rng.uniform(0.28, 0.6)) - ink) * 6).clip(0, 1)


def _faded(image: Grey, height_px: float, rng: Rng) -> Grey:
    """In patches, and down the lines where a print head's dots are dead."""
    ground, ink = _parted(image, height_px)
    kept = 0.7 + np.float32(rng.uniform(0.1, 0.4)) * waves(ink.shape, height_px * rng.uniform(0.12, 1.5), rng)
    for column in rng.integers(
        ink.shape[1], size=rng.poisson(0.25 * ink.shape[1] / height_px) * rng.integers(2)
    ):
        kept[:, column : column + max(1, round(height_px * rng.uniform(0.04, 0.12)))] *= rng.uniform(0, 0.4)
    return ground - ink * kept.clip(0.08, 1)


def _specked(image: Grey, height_px: float, rng: Rng) -> Grey:
    ink, count = ink_of(image), 1 + int(rng.exponential(0.25) * image.size / height_px**2)
    for x, y, size in (rng.random((count, 3)) * (*image.shape[::-1], 1)).tolist():
        cv2.circle(image, (int(x), int(y)), int(size**3 * 0.13 * height_px), (ink,), -1)
    return image


def _shaded(image: Grey, height_px: float, rng: Rng) -> Grey:
    edges = np.tanh(waves(image.shape, height_px * rng.uniform(2, 6), rng) * np.float32(rng.uniform(1, 12)))
    return image * (1 - np.float32(rng.uniform(0.1, 0.3)) * (1 + edges))


def _blurred(image: Grey, height_px: float, rng: Rng) -> Grey:
    across, down = height_px * rng.uniform(0.02, 0.09, 2)
    return cv2.GaussianBlur(image, (0, 0), across, sigmaY=down)


def _shrunk(image: Grey, height_px: float, rng: Rng) -> Grey:
    """To capitals of 5 to 11 pixels, often as a JPEG."""
    zoom = min(1, rng.triangular(4.8, 6.5, 11) / height_px)
    size = [max(2, round(side * zoom)) for side in image.shape[::-1]]
    small = cv2.resize(image, size, interpolation=cv2.INTER_AREA if rng.random() < 0.8 else cv2.INTER_LINEAR)
    if rng.random() < 0.35:
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(45, 90))]
        stored = cv2.imencode(".jpg", small.clip(0, 255).astype(np.uint8), quality)[1]
        small = cv2.imdecode(stored, cv2.IMREAD_GRAYSCALE).astype(np.float32)
    return cv2.resize(small, image.shape[::-1])


def _pale(image: Grey, height_px: float, rng: Rng) -> Grey:
    """With less contrast, and so with more grain."""
    mean = image.mean()
    image = mean + (image - mean) * np.float32(rng.uniform(0.2, 1))
    grain = np.float32(rng.uniform(0.05, 0.35) * min(30, float(image.std())))
    return image + grain * waves(image.shape, height_px * rng.uniform(0.06, 0.16), rng)


def _inverted(image: Grey, height_px: float, rng: Rng) -> Grey:
    return image.max() + image.min() - image


# In their order, each with its chance and its harm. A part takes only so much, or it could not be read.
_CHANGES: list[tuple[Callable[[Grey, float, Rng], Grey], float, float]] = [
    (_weighted, 0.3, 0.35),
    (_copied, 0.36, 0.75),
    (_faded, 0.25, 0.55),
    (_specked, 0.1, 0.05),
    (_shaded, 0.06, 0.05),
    (_blurred, 0.14, 0.9),
    (_shrunk, 0.5, 0.75),
    (_pale, 0.2, 0.25),
    (_inverted, 0.03, 0),
]
