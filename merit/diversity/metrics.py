"""How varied a set of documents is: Alignment, Overlap and Self-BLEU, as Gricius and Belovas define them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from merit import seeds
from merit.diversity.bertscore import MODEL, Encoder, class_score
from merit.diversity.bleu import SelfBleu
from merit.diversity.blocks import Blocks, Corpus, read_corpus
from merit.errors import MeritError

MIN_REPEATS = 3  # the fewest that a normality test takes
MAX_REPEATS = 5000  # the most for which its p-value holds
_MAX_OFFSETS = 1000  # so Overlap takes every pair of up to 2,001 blocks, and grows linearly from there
_PAIRS_AT_ONCE = 1 << 15

Boxes = NDArray[np.float64]


@dataclass(frozen=True)
class ClassFigures:
    blocks: int
    alignment: float
    overlap: float
    self_bleu: float | None  # None unless two of the blocks have words
    bertscore: float | None


@dataclass(frozen=True)
class Spread:
    """One figure over the resamples."""

    mean: float
    deviation: float
    interval: tuple[float, float]  # holds 95% of resamples, if they are normal
    normality_p: float | None  # Shapiro-Wilk; None if the figure never changes
    normal: bool | None  # not rejected at 5%


@dataclass(frozen=True)
class Repeats:
    count: int
    documents: int  # in each resample
    alignment: Spread | None
    overlap: Spread | None
    self_bleu: Spread | None


@dataclass(frozen=True)
class Diversity:
    documents: int
    alignment: float
    overlap: float
    self_bleu: float | None
    bertscore: float | None
    classes: dict[str, ClassFigures]
    repeats: Repeats | None


def metrics(
    source: str | Path,
    *,
    repeats: int | None = None,
    sample: int | None = None,
    seed: int = 0,
    bertscore: bool = False,
    model: str | None = None,
) -> Diversity:
    """The diversity of a run's digital pages, or of a FUNSD folder.

    Each of the `repeats` draws `sample` documents, by default half. `model` is BERTScore's encoder.
    """
    if repeats is not None and not MIN_REPEATS <= repeats <= MAX_REPEATS:
        raise MeritError(f"repeats must be between {MIN_REPEATS} and {MAX_REPEATS:,}")
    if sample is not None and repeats is None:
        raise MeritError("sample is the size of a resample; give repeats too")
    corpus = read_corpus(Path(source))
    scorers = {
        name: _Scorer(blocks, seed) for name, blocks in corpus.classes.items() if len(blocks.texts) > 1
    }
    if not scorers:
        cause = f"it has {corpus.documents}" if corpus.documents < 2 else "none of its labels is in two"
        raise MeritError(f"{source}: diversity takes two documents with a labelled block in common; {cause}")
    size = corpus.documents // 2 if sample is None else sample
    if repeats and not 2 <= size < corpus.documents:
        raise MeritError(
            f"{source}: a resample takes at least 2 of its {corpus.documents:,} documents and not all, "
            f"but would take {size:,}"
        )
    encoder = Encoder(model or MODEL) if bertscore or model else None
    classes = {name: scorer.whole(corpus.documents, encoder) for name, scorer in scorers.items()}
    return Diversity(
        documents=corpus.documents,
        alignment=float(np.mean([figures.alignment for figures in classes.values()])),
        overlap=float(np.mean([figures.overlap for figures in classes.values()])),
        self_bleu=_mean(figures.self_bleu for figures in classes.values()),
        bertscore=_mean(figures.bertscore for figures in classes.values()),
        classes=classes,
        repeats=_resample(corpus, list(scorers.values()), repeats, size, seed) if repeats else None,
    )


def alignment(boxes: Boxes) -> float:
    """The mean over all pairs, for boxes on a page whose width and height add up to 1."""
    count = len(boxes)
    # In sorted order a coordinate is added once for each below it and subtracted once for each above it.
    weights = 2 * np.arange(count) - (count - 1)
    ordered = np.sort(boxes, axis=0)
    return float((weights @ (ordered - ordered[0])).sum() / (count * (count - 1)))


def overlap(boxes: Boxes, seed: int = 0) -> float:
    """The mean over pairs. The boxes stand in a shuffled ring, and each meets those that follow it."""
    count = len(boxes)
    ring = np.random.default_rng(seeds.derive(seed, "overlap")).permutation(boxes).T
    own = np.vstack([ring, (ring[2] - ring[0]) * (ring[3] - ring[1])])
    shifted = sliding_window_view(np.hstack([own, own]), count, axis=1)
    offsets = np.arange(1, min(count // 2, _MAX_OFFSETS) + 1)
    step = max(1, _PAIRS_AT_ONCE // count)
    shared: list[float] = []
    for first in offsets[::step]:
        left, top, right, bottom, area = shifted[:, first : min(first + step, offsets[-1] + 1)]
        across = np.maximum(np.minimum(right, own[2]) - np.maximum(left, own[0]), 0)
        down = np.maximum(np.minimum(bottom, own[3]) - np.maximum(top, own[1]), 0)
        shared.extend((2 * across * down / np.maximum(area + own[4], 1e-30)).mean(axis=1))
    # Half-way round the ring, each pair meets twice.
    return 1 - float(np.average(shared, weights=np.where(2 * offsets == count, 0.5, 1)))


class _Scorer:
    """The figures of one class, in any subset of the documents."""

    def __init__(self, blocks: Blocks, seed: int) -> None:
        self._blocks, self._seed = blocks, seed
        self._bleu = SelfBleu(blocks.texts)

    def figures(self, documents: NDArray[np.bool_]) -> tuple[float, float, float]:
        chosen = documents[self._blocks.documents]
        boxes = self._blocks.boxes[chosen]
        if len(boxes) < 2:
            return math.nan, math.nan, math.nan
        scores = self._bleu.scores(chosen)
        return alignment(boxes), overlap(boxes, self._seed), float(scores.mean()) if len(scores) else math.nan

    def whole(self, documents: int, encoder: Encoder | None) -> ClassFigures:
        aligned, overlapped, bleu = self.figures(np.ones(documents, bool))
        rng = np.random.default_rng(seeds.derive(self._seed, "bertscore"))
        bert = class_score(encoder, self._blocks.texts, rng) if encoder else None
        return ClassFigures(len(self._blocks.texts), aligned, overlapped, _mean([bleu]), _mean([bert]))


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None and not math.isnan(value)]
    return sum(known) / len(known) if known else None


def _resample(corpus: Corpus, scorers: list[_Scorer], repeats: int, size: int, seed: int) -> Repeats:
    """Without replacement: a document that is drawn twice would match itself in every figure."""
    rng = np.random.default_rng(seeds.derive(seed, "resamples"))
    rows = []
    for _ in range(repeats):
        chosen = rng.permutation(corpus.documents) < size
        by_figure = zip(*(scorer.figures(chosen) for scorer in scorers), strict=True)
        rows.append([_mean(values) for values in by_figure])
    spreads = [
        _spread([value for value in column if value is not None]) for column in zip(*rows, strict=True)
    ]
    return Repeats(repeats, size, *spreads)


def _spread(values: list[float]) -> Spread | None:
    from scipy import stats

    if len(values) < MIN_REPEATS:
        return None
    mean, deviation = float(np.mean(values)), float(np.std(values, ddof=1))
    reach = float(stats.t.ppf(0.975, len(values) - 1)) * deviation
    p = float(stats.shapiro(values).pvalue) if deviation > 1e-12 else None
    interval = (max(0.0, mean - reach), min(1.0, mean + reach))
    return Spread(mean, deviation, interval, p, None if p is None else p >= 0.05)
