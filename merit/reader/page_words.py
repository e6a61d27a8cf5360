"""A page's words as the field network takes them: hashed spellings, and boxes on levelled rows."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from merit.reader.views import Floats, moved, turning
from merit.reader.word_hashes import hashes

BUCKETS = 1 << 13
MOST_WORDS = 1000  # at once, as each attends to all
_FEATURES = 14


def features(texts: Sequence[str]) -> NDArray[np.int64]:
    """0 is padding."""
    table = np.zeros((len(texts), _FEATURES), np.int64)
    for row, text in zip(table, texts, strict=True):
        own = hashes(text)[:_FEATURES]
        row[: len(own)] = [1 + number % (BUCKETS - 1) for number in own]
    return table


def levelled(quads_px: Floats) -> Floats:
    """Boxes with the page's bend taken out, so that a row's words are level. In median word heights."""
    x, y = (quads_px[:, 1] - quads_px[:, 0]).sum(0)
    quads = moved(quads_px, turning(np.arctan2(y, x), 1))
    onward = (quads[:, 1:3] - quads[:, [0, 3]]).mean(1)
    widths = np.maximum(np.hypot(*onward.T), 1e-3)
    upward = (quads[:, :2] - quads[:, 2:]).mean(1)
    heights = np.abs(upward[:, 0] * onward[:, 1] - upward[:, 1] * onward[:, 0]) / widths
    unit, middles = max(float(np.median(heights)), 1), quads.mean(1)
    middles -= (middles.min(0) + middles.max(0)) / 2
    span = max(float(np.abs(middles).max()), unit)
    x, y = middles.T / span
    weights = np.minimum(widths / unit, 6)
    terms = np.column_stack([np.ones_like(x), y, y * y, x, x * y]) * weights[:, None]
    slopes = onward[:, 1] / np.maximum(onward[:, 0], widths / 2) * weights
    fit = np.linalg.solve(terms.T @ terms + 2 * np.eye(5), terms.T @ slopes)
    level = y
    for _ in range(3):  # a row's slope is taken halfway between the word and the middle
        halfway = (y + level) / 2
        level = y - x * (
            fit[0] + fit[1] * halfway + fit[2] * halfway**2 + x / 2 * (fit[3] + fit[4] * halfway)
        )
    middles, halves = np.column_stack([x, level]) * span, np.column_stack([widths, heights]) / 2
    boxes = np.hstack([middles - halves, middles + halves])
    return ((boxes - np.tile(boxes[:, :2].min(0), 2)) / unit).astype(np.float32)
