"""2D augmentation of flat pages, against which photos are compared: Augraphy, and a perspective warp."""

import contextlib
import random
import tempfile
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
            pipeline = default_augraphy_pipeline()
            if in_place:
                _keep_still(pipeline.post_phase)
            result = pipeline(image[..., ::-1].copy()).astype(np.uint8)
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


def perspective(size_px: tuple[int, int], rng: np.random.Generator) -> Floats:
    """From a page of this size into a frame of SIZE_PX."""
    placed = (0.07 + 0.86 * corners(1, 1) + rng.uniform(-0.07, 0.07, (4, 2))) * SIZE_PX
    return carrying(corners(*size_px), placed)
