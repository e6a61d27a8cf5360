"""From the path of a pen to ink on the page."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from merit.digital.ink.motion import Trace
from merit.digital.ink.writers import Pen
from merit.geometry import corners_of
from merit.model import Box, Pixels

_LEAST_NIB_PX = 2.2  # a thinner line is drawn larger and then reduced
_STEP_PX = 0.7
_POOLING = 0.1  # ink that flows in a step of time, in nib widths of line: it gathers where the pen slows
_LEAST_AMOUNT, _LEAST_COVER = 0.5, 80  # at the darkest point, so that even a lone dot shows
_FAINT = 20  # of 255. Less ink is dropped, so that a box holds only what shows
_GRAIN_PX = 256


@dataclass(frozen=True)
class Patch:
    """Ink of one colour. It touches all four sides of its box."""

    left: int
    top: int
    cover: NDArray[np.uint8]
    colour: tuple[int, int, int]

    @property
    def box(self) -> Box:
        return [self.left, self.top, self.left + self.cover.shape[1], self.top + self.cover.shape[0]]

    def within(self, width: int, height: int) -> "Patch":
        """Moved just enough to lie on a page of this size, which must be large enough."""
        left = max(0, min(self.left, width - self.cover.shape[1]))
        top = max(0, min(self.top, height - self.cover.shape[0]))
        return Patch(left, top, self.cover, self.colour)

    def lay(self, image: Pixels) -> None:
        """Ink only takes light away, so print shows through it. What is off the image is lost."""
        area = image[max(0, self.top) : max(0, self.box[3]), max(0, self.left) : max(0, self.box[2])]
        if area.size:
            cover = self.cover[max(0, -self.top) :, max(0, -self.left) :][: len(area), : area.shape[1]]
            light = cv2.LUT(cv2.cvtColor(cover, cv2.COLOR_GRAY2RGB), tints(self.colour))
            area[:] = cv2.multiply(area, light, scale=1 / 255)


@lru_cache(maxsize=64)
def tints(colour: tuple[int, int, int]) -> NDArray[np.uint8]:
    """White paper under each of the 256 amounts of an ink."""
    return np.linspace((255, 255, 255), colour, 256).round().astype(np.uint8)[None]


def trimmed(left: int, top: int, cover: NDArray[np.generic], colour: tuple[int, int, int]) -> Patch:
    shown = cv2.threshold(cover, _FAINT, 0, cv2.THRESH_TOZERO)[1]  # type: ignore[arg-type]
    x, y, width, height = cv2.boundingRect(shown)
    return Patch(left + x, top + y, np.asarray(shown[y : y + height, x : x + width], np.uint8), colour)


def turned(patch: Patch, degrees: float, about: Sequence[float]) -> Patch:
    """Clockwise, about a point of the page."""
    if not degrees:
        return patch
    # OpenCV puts (0, 0) at the middle of the first pixel.
    matrix = cv2.getRotationMatrix2D((about[0] - patch.left - 0.5, about[1] - patch.top - 0.5), -degrees, 1)
    corners = np.array(corners_of([-1, -1, *patch.cover.shape[::-1]])) @ matrix[:, :2].T + matrix[:, 2]
    low, high = np.floor(corners.min(0)).astype(int), np.ceil(corners.max(0)).astype(int)
    matrix[:, 2] = matrix[:, 2] - low
    cover = cv2.warpAffine(patch.cover, matrix, (high - low + 1).tolist())
    return trimmed(patch.left + int(low[0]), patch.top + int(low[1]), cover, patch.colour)


def ink(trace: Trace, pen: Pen, nib_px: float, rng: np.random.Generator) -> Patch:
    """The line that a pen leaves along a trace whose points are in pixels."""
    zoom = math.ceil(_LEAST_NIB_PX / nib_px)
    nib = _nib(round(nib_px * zoom, 1), pen.flat)
    margin, inked = nib_px / 2 + 2, trace.inked
    corner = np.floor(inked.min(0) - margin)
    width, height = (np.ceil(inked.max(0) + margin - corner).astype(int) * zoom).tolist()

    down = trace.pressure > 0
    moves = np.flatnonzero(down[:-1] & down[1:])
    points = (trace.points - corner) * zoom - 0.5
    steps = points[moves + 1] - points[moves]
    lengths = np.hypot(*steps.T)
    counts = (lengths / _STEP_PX).astype(np.intp) + 1
    flow = (
        (trace.pressure[moves] + trace.pressure[moves + 1])
        / 2
        * (lengths + _POOLING * nib_px * zoom)
        / counts
    )
    move = np.repeat(np.arange(len(moves)), counts)
    share = (np.arange(len(move)) + 0.5 - (np.cumsum(counts) - counts)[move]) / counts[move]
    places = points[moves][move] + steps[move] * share[:, None]

    # Each drop is shared among the four pixels around it, and then spread by the nib.
    pixels = places.astype(np.intp)
    (across, below), at, drops = (places - pixels).T, pixels[:, 1] * width + pixels[:, 0], flow[move]
    lower = drops * below
    upper = drops - lower
    laid = np.bincount(
        np.concatenate([at, at + 1, at + width, at + width + 1]),
        np.concatenate([upper * (1 - across), upper * across, lower * (1 - across), lower * across]),
        width * height,
    )
    amount = cv2.filter2D(laid.astype(np.float32).reshape(height, width), -1, nib)
    amount = amount * max(1, _LEAST_AMOUNT / max(float(amount.max()), 1e-6))
    rows = np.arange(height) + rng.integers(_GRAIN_PX)
    grain = _grain().take(rows, 0, mode="wrap").take(np.arange(width), 1, mode="wrap")
    cover = cv2.LUT(
        cv2.convertScaleAbs(amount * (1 + pen.grain * grain), alpha=100),
        _response(pen.give, round(pen.strength, 2)),
    )
    if zoom > 1:
        cover = cv2.resize(cover, (width // zoom, height // zoom), interpolation=cv2.INTER_AREA)
    cover = cv2.convertScaleAbs(cover, alpha=max(1, _LEAST_COVER / max(int(cover.max()), 1)))
    return trimmed(int(corner[0]), int(corner[1]), cover, pen.colour)


@lru_cache(maxsize=256)
def _nib(width_px: float, flat: float) -> NDArray[np.float32]:
    """A disc, or an ellipse held at 45 degrees. A firm, straight line leaves about 1 at its middle."""
    reach = math.ceil(width_px / 2 - 0.4)
    y, x = np.mgrid[-reach : reach + 1, -reach : reach + 1]
    distance = np.hypot(x - y, (x + y) / flat) / math.sqrt(2)
    disc = (width_px / 2 + 0.4 - distance).clip(0, 1)
    return np.asarray(disc / disc[reach].sum(), np.float32)


@lru_cache(maxsize=256)
def _response(give: float, strength: float) -> NDArray[np.uint8]:
    """How much of the paper is hidden by each amount of ink, in hundredths."""
    amount = (np.arange(256) / 100 - 0.08).clip(0) / (0.38 + 0.42 * give)
    return np.asarray(255 * strength * np.tanh(amount**1.25), np.uint8)


@cache
def _grain() -> NDArray[np.float32]:
    noise = cv2.GaussianBlur(
        np.random.default_rng(0).standard_normal((_GRAIN_PX, _GRAIN_PX), np.float32), (0, 0), 0.7
    )
    return np.asarray((noise / noise.std()).clip(-2, 2), np.float32)
