"""Self-BLEU from n-grams that are counted once, instead of once for each pair of texts."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

ORDER = 4
FLOOR = 0.1  # matches credited to an order that has none, so that it does not zero the others


@lru_cache(maxsize=1 << 16)
def _bare(word: str) -> str:
    kept = "".join(character for character in word if unicodedata.category(character)[0] != "P")
    return kept if any(map(str.isalnum, kept)) else ""


def words_of(text: str) -> list[str]:
    """Whole words without their punctuation. A lone sign, such as €, is no word."""
    return list(filter(None, map(_bare, text.split())))


class SelfBleu:
    """Scores each text with all the others as its references, in any subset of the texts."""

    def __init__(self, texts: Sequence[str]) -> None:
        vocabulary: dict[str, int] = {}
        coded = [
            np.array([vocabulary.setdefault(word, len(vocabulary)) for word in words_of(text)], np.int64)
            for text in texts
        ]
        self._lengths = np.array([len(words) for words in coded])
        words = np.concatenate(coded)
        owners = np.repeat(np.arange(len(texts)), self._lengths)
        # For each order: gram, text and count, with each gram's highest count first.
        self._counts = []
        grams = words
        for skip in range(ORDER):
            if skip:
                grams = np.unique(grams[:-1] * len(vocabulary) + words[skip:], return_inverse=True)[1]
            starts = owners[: len(grams)]
            pairs, counts = np.unique(
                (grams * len(texts) + starts)[starts == owners[skip:]], return_counts=True
            )
            gram, text = np.divmod(pairs, len(texts))
            order = np.lexsort((-counts, gram))
            self._counts.append((gram[order], text[order], counts[order]))

    def scores(self, chosen: NDArray[np.bool_]) -> NDArray[np.float64]:
        """The BLEU of each chosen text that has words. Empty if there are not two of them."""
        chosen = chosen & (self._lengths > 0)
        lengths = self._lengths[chosen]
        if len(lengths) < 2:
            return np.empty(0)
        matches = np.array([self._matches(order, chosen) for order in range(ORDER)])
        totals = lengths - np.arange(ORDER)[:, None]
        # A text of under four words is scored on the orders that it has, so that a copy of it scores 1.
        logs = np.log(np.maximum(matches, FLOOR) / np.maximum(totals, 1)) * (totals > 0)
        precision = np.exp(logs.sum(axis=0) / np.minimum(lengths, ORDER))
        brevity = np.exp(np.minimum(0, 1 - _closest_other(lengths) / lengths))
        return np.where(matches[0] > 0, precision * brevity, 0)

    def _matches(self, order: int, chosen: NDArray[np.bool_]) -> NDArray[np.float64]:
        """A count is clipped to the highest in another text, which lowers only each gram's top count."""
        kept = chosen[self._counts[order][1]]
        gram, text, count = (column[kept] for column in self._counts[order])
        is_top = np.diff(gram, prepend=-1) != 0
        runner_up = np.where(np.diff(gram, append=-1) == 0, np.roll(count, -1), 0)
        return np.bincount(text, np.where(is_top, runner_up, count), len(chosen))[chosen].astype(float)


def _closest_other(lengths: NDArray[np.int64]) -> NDArray[np.float64]:
    """For each length, the nearest among the others; of two as near, the shorter."""
    order = np.argsort(lengths)
    padded = np.concatenate([[-np.inf], lengths[order], [np.inf]])
    below, own, above = padded[:-2], padded[1:-1], padded[2:]
    closest = np.empty(len(lengths))
    closest[order] = np.where(own - below <= above - own, below, above)
    return closest
