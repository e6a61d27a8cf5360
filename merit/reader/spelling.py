"""How likely a word is, by the words and runs of characters on the pages that the recogniser learnt from."""

import io
import math
import re
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from merit.errors import MeritError
from merit.files import reading

_ORDER = 4  # a character is foretold from the three before it
_STEPS = 8  # costs are stored in eighths of a nat
_BACK_OFF, _UNSEEN, _DIGIT = 1.2, 10.0, math.log(10)
_MOST_WORDS = 150_000
_LETTERS = re.compile(r"[^\W\d_]{2,}")


class Spelling:
    """Costs are negative log probabilities. Words are kept as hashes, and all digits are alike."""

    def __init__(self, costs: dict[int, int]) -> None:
        self._costs = costs
        self.begun = lru_cache(maxsize=1 << 16)(self._begun)

    @classmethod
    def learnt(cls, words: Mapping[str, int]) -> "Spelling":
        """From each word's number of pages. Roots are taken, or captions would drown all else."""
        runs: Counter[str] = Counter()
        for word, count in _merged(words).items():
            padded = f" {word} "
            for end in range(2, len(padded) + 1):
                for start in range(max(0, end - _ORDER), end):
                    runs[padded[start:end]] += math.isqrt(count)
        before: Counter[str] = Counter()
        for run, count in runs.items():
            before[run[:-1]] += count
        chances = {run: count / (before[run[:-1]] + 2) for run, count in runs.items() if count > 1}
        listed: Counter[str] = Counter()
        for word, count in words.items():
            listed.update(dict.fromkeys(_LETTERS.findall(word.casefold()), count))
        common = [(word, count**0.8) for word, count in listed.most_common(_MOST_WORDS) if count > 1]
        total = sum(weight for _, weight in common)
        chances |= {f"\t{word}": weight / total for word, weight in common}
        return cls({_key(text): min(255, round(-_STEPS * math.log(p))) for text, p in chances.items()})

    @classmethod
    def load(cls, path: Path) -> "Spelling":
        try:
            with reading(path), np.load(path) as stored:
                return cls(
                    dict(zip(stored["steps"].cumsum().tolist(), stored["costs"].tolist(), strict=True))
                )
        except (BadZipFile, EOFError, KeyError, ValueError):
            raise MeritError(f"{path}: not written by `merit train`") from None

    def stored(self) -> bytes:
        keys, file = sorted(self._costs), io.BytesIO()
        costs = np.array([self._costs[key] for key in keys], np.uint8)
        np.savez_compressed(file, steps=np.diff(keys, prepend=0).astype(np.uint32), costs=costs)
        return file.getvalue()

    def cost(self, word: str) -> float:
        """Of a whole word. A run of letters that is a known word costs no more than that word does."""
        cost = self.begun(word + " ")
        for letters in _LETTERS.findall(word.casefold()):
            if (known := self._costs.get(_key(f"\t{letters}"))) is not None:
                cost -= max(0, self.begun(letters + " ") - known / _STEPS)
        return cost

    def _begun(self, text: str) -> float:
        """Of the characters of a text that may go on."""
        cost = 0.0
        if len(text) > 1:
            cost = self.begun(text[:-1])
        tail = _plain(f" {text}"[-_ORDER:])
        for dropped, run in enumerate(_endings(tail[tail.rfind(" ", 0, -1) :] if " " in tail[:-1] else tail)):
            if (known := self._costs.get(_key(run))) is not None:
                return cost + known / _STEPS + dropped * _BACK_OFF + _DIGIT * text[-1:].isdigit()
        return cost + _UNSEEN


def _endings(run: str) -> Iterator[str]:
    return (run[start:] for start in range(len(run)))


def _merged(words: Mapping[str, int]) -> Counter[str]:
    merged: Counter[str] = Counter()
    for word, count in words.items():
        merged[_plain(word)] += count
    return merged


def _plain(text: str) -> str:
    return re.sub(r"\d", "0", text.lower())


def _key(text: str) -> int:
    return zlib.crc32(text.encode())
