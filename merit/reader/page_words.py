"""A page's tokens as the field network takes them: hashed spellings, and boxes on levelled rows."""

import re
import zlib
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import NDArray

from merit.reader.views import Floats, moved, turning
from merit.reader.word_hashes import hashes

BUCKETS = 12_000
MOST_TOKENS = 1000  # at once, as each attends to all
_FEATURES = 20
_MONEY = re.compile(r"\D{0,4}(\d[\d.,']{0,12}[.,]\d\d)[^\d%]{0,4}")
_MOST_SUMMED = 60  # of the largest amounts
_RANKS = 5


def inputs(texts: Sequence[str], ends_px: Floats, heights_px: Floats) -> dict[str, NDArray[Any]]:
    """`sames` gives one number to tokens that say the same, such as a total that is printed twice."""
    spelt = list(map(_spelt, texts))
    counts = Counter(meaning for meaning, _ in spelt)
    amounts = sorted((one for one in counts if isinstance(one, int) and one), reverse=True)[:_MOST_SUMMED]
    sums = set(map(sum, combinations_with_replacement(amounts, 2)))
    ranks = {amount: rank for rank, amount in enumerate(amounts[:_RANKS])}
    features = np.zeros((len(texts), _FEATURES), np.int64)  # 0 is padding
    for row, (meaning, own) in zip(features, spelt, strict=True):
        facts = [f"printed {min(counts[meaning], 3)} times"]
        if isinstance(meaning, int):
            facts += [f"largest {ranks.get(meaning)}", "zero" if not meaning else f"sum {meaning in sums}"]
        own = (*map(_bucket_of, facts), *own)[:_FEATURES]
        row[: len(own)] = own
    numbers = {meaning: number for number, meaning in enumerate(counts)}
    sames = np.array([numbers[meaning] for meaning, _ in spelt], np.int64)
    return {"features": features, "sames": sames, "boxes": levelled(ends_px, heights_px)}


@lru_cache(maxsize=1 << 16)
def _spelt(text: str) -> tuple[int | str, tuple[int, ...]]:
    """What it says, in cents if it is money; and the buckets of its spelling."""
    bare, money = re.sub(r"\W", "", text).casefold() or text, _MONEY.fullmatch(text)
    meaning = int(re.sub(r"\D", "", money[1])) if money else bare
    return meaning, tuple(1 + number % (BUCKETS - 1) for number in (hashes(bare)[0], *hashes(text)[1:]))


@lru_cache
def _bucket_of(fact: str) -> int:
    return 1 + zlib.crc32(fact.encode()) % (BUCKETS - 1)


def levelled(ends_px: Floats, heights_px: Floats) -> Floats:
    """Boxes with the page's bend taken out, so that a row's words are level. In median capital heights."""
    x, y = (ends_px[:, 1] - ends_px[:, 0]).sum(0)
    ends = moved(ends_px, turning(np.arctan2(y, x), 1))
    onward = ends[:, 1] - ends[:, 0]
    widths = np.maximum(np.hypot(*onward.T), 1e-3)
    unit, middles = max(float(np.median(heights_px)), 1), ends.mean(1)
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
    middles, halves = np.column_stack([x, level]) * span, np.column_stack([widths, heights_px]) / 2
    boxes = np.hstack([middles - halves, middles + halves])
    return ((boxes - np.tile(boxes[:, :2].min(0), 2)) / unit).astype(np.float32)
