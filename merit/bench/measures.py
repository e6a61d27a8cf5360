"""Measures as fractions that add up over pages, so that any group of pages is scored alike."""

import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rapidfuzz.distance import Levenshtein
from seqeval.metrics.sequence_labeling import get_entities

_ANLS_THRESHOLD = 0.5


@dataclass(frozen=True)
class Tally:
    part: float = 0
    whole: float = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.part + other.part, self.whole + other.whole)

    @property
    def value(self) -> float | None:
        """None where there was nothing to measure."""
        return self.part / self.whole if self.whole else None


def f1(true: Iterable[Hashable], predicted: Iterable[Hashable]) -> Tally:
    wanted, given = Counter(true), Counter(predicted)
    return Tally(2 * (wanted & given).total(), wanted.total() + given.total())


def entity_f1(true: Sequence[str], predicted: Sequence[str]) -> Tally:
    """From BIO tags, by CoNLL's rules: label, first word and last word must all be right."""
    return f1(get_entities(list(true)), get_entities(list(predicted)))


def span_f1(true: Sequence[str], predicted: Sequence[str]) -> Tally:
    """As `entity_f1`, whatever the label."""
    return entity_f1(*([tag if tag == "O" else f"{tag[0]}-x" for tag in tags] for tags in (true, predicted)))


def field_f1(true: Any, predicted: Any) -> Tally:
    """Donut's: a field is a path of keys, without list positions, and its text."""
    return f1(fields(true), fields(predicted))


def anls(true: str, predicted: str) -> Tally:
    """DocVQA's similarity: case is ignored, and an answer that is half wrong or more scores 0."""
    distance = Levenshtein.normalized_distance(plain(true).lower(), plain(predicted).lower())
    return Tally(1 - distance if distance < _ANLS_THRESHOLD else 0, 1)


def error_rate(true: Sequence[Hashable], predicted: Sequence[Hashable]) -> Tally:
    """Insertions, deletions and substitutions, over the true length: of characters, or of tokens."""
    return Tally(Levenshtein.distance(true, predicted), len(true))


def edit_distance(true: str, predicted: str) -> Tally:
    """Over the longer of the two, and so from 0 to 1. Each page counts the same."""
    return Tally(Levenshtein.normalized_distance(plain(true), plain(predicted)), 1)


def plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def fields(parse: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], str]]:
    if isinstance(parse, dict):
        for key, child in parse.items():
            yield from fields(child, (*path, key))
    elif isinstance(parse, list):
        for child in parse:
            yield from fields(child, path)
    elif isinstance(parse, bool):
        yield path, str(parse).lower()
    elif parse is not None and (text := plain(str(parse))):
        yield path, text
