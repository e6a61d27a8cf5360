"""2D augmentation of flat pages, against which photos are compared: Augraphy, and a perspective warp."""

import contextlib
import random
import tempfile
from collections.abc import Callable
from typing import Any

import cv2
import numpy as np

from merit.errors import ToolError
from merit.model import Pixels
from merit.reader.views import Floats, carrying, corners

SIZE_PX = 1440, 1920
GROUND = 90
_MOVING = {"Geometric", "Squish", "Folding", "BookBinding", "PageBorder", "GlitchEffect"}
_ATTEMPTS = 5  # some of its random settings raise errors


def augmented(image: Pixels, seed: int, *, in_place: bool = False) -> Pixels:
    """By Augraphy's default pipeline. `in_place` leaves out what would move the ink from under its labels."""
    from augraphy import default_augraphy_pipeline

    def pipeline() -> Any:
        made = default_augraphy_pipeline()
        if in_place:
            _keep_still(made.post_phase)
        return made

    return _through(pipeline, image, seed)


def readably_augmented(image: Pixels, seed: int) -> Pixels:
    """By those of its effects that cameras and copiers have, no stronger than print can bear."""
    import augraphy as a

    def pipeline() -> Any:
        ink = [a.InkBleed((0.2, 0.6), (3, 3), p=0.4), a.LowInkRandomLines(p=0.2), a.BleedThrough(p=0.1)]
        paper = [a.ColorPaper(p=0.25), a.NoiseTexturize((2, 6), p=0.4), a.BrightnessTexturize(p=0.4)]
        post = [
            a.OneOf([a.LightingGradient(transparency=0.75), a.ShadowCast()], p=0.6),
            a.Gamma(p=0.3),
            a.SubtleNoise(p=0.6),
            a.Jpeg((40, 95), p=0.6),
        ]
        return a.AugraphyPipeline(ink_phase=ink, paper_phase=paper, post_phase=post)

    return _through(pipeline, image, seed)


def _through(pipeline: Callable[[], Any], image: Pixels, seed: int) -> Pixels:
    cv2.setNumThreads(1)
    for attempt in range(_ATTEMPTS):
        random.seed(seed * _ATTEMPTS + attempt)
        np.random.seed((seed * _ATTEMPTS + attempt) % 2**32)
        # It writes a cache into the current folder.
        with (
            tempfile.TemporaryDirectory() as scratch,
            contextlib.chdir(scratch),
            contextlib.suppress(Exception),
        ):
            result = pipeline()(image[..., ::-1].copy()).astype(np.uint8)
            code = cv2.COLOR_GRAY2RGB if result.ndim == 2 else cv2.COLOR_BGR2RGB
            return np.asarray(cv2.cvtColor(result, code), np.uint8)
    raise ToolError(f"Augraphy failed {_ATTEMPTS} times on one page")


def _keep_still(group: Any) -> bool:
    """Whether anything is left of it."""
    if not hasattr(group, "augmentations"):
        return type(group).__name__ not in _MOVING
    group.augmentations = list(filter(_keep_still, group.augmentations))
    if hasattr(group, "augmentation_probabilities") and group.augmentations:
        group.augmentation_probabilities = group.compute_probability(group.augmentations)
    return bool(group.augmentations)


def perspective(
    size_px: tuple[int, int], rng: np.random.Generator, frame_px: tuple[int, int] = SIZE_PX
) -> Floats:
    """From a page of this size into the frame."""
    placed = (0.07 + 0.86 * corners(1, 1) + rng.uniform(-0.07, 0.07, (4, 2))) * frame_px
    return carrying(corners(*size_px), placed)
