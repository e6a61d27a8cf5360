"""The lines of text in an annotation, as the networks are to find them."""

from dataclasses import dataclass
from functools import cached_property
from unicodedata import normalize

import numpy as np
from scipy.spatial import KDTree

from merit.model import Annotation, Entity
from merit.reader.glyphs import reach
from merit.reader.lines import Line
from merit.reader.views import Floats

_WIDEST_GAP, _HIGHEST_STEP = 1.5, 0.35  # between words of one line, in capital heights
_TELLING_REACH = 0.7  # a word whose ink is flatter says little of its font's size


@dataclass(frozen=True)
class Truth:
    texts: list[str]
    ends_px: Floats  # words x 2 x 2: where each starts and ends, at half a capital's height
    heights_px: Floats

    @cached_property
    def lines(self) -> list[list[int]]:
        """The words of each, in order."""
        return _chained(self.ends_px, self.heights_px)

    def line(self, words: list[int]) -> Line:
        return Line.through(self.ends_px[words].reshape(-1, 2), self.heights_px[words].repeat(2))

    def gap(self, first: int, second: int) -> float:
        """In capital heights."""
        return float(np.hypot(*self.ends_px[second, 0] - self.ends_px[first, 1]) / self.heights_px[first])


def truth_of(annotation: Annotation) -> Truth | None:
    """None for a page without words."""
    entities = [entity for entity in annotation["form"] if entity["words"]]
    if not entities:
        return None
    texts = [normalize("NFC", word["text"]) for entity in entities for word in entity["words"]]
    quads = np.array([word["quad"] for entity in entities for word in entity["words"]], float)
    reaches = np.array([reach(text) for text in texts])
    starts, ends = quads[:, [0, 3]].mean(1), quads[:, [1, 2]].mean(1)
    onward = (ends - starts) / np.maximum(np.hypot(*(ends - starts).T), 1e-6)[:, None]
    ups = onward[:, ::-1] * (1, -1)
    inks = ((quads[:, :2].mean(1) - quads[:, 2:].mean(1)) * ups).sum(1)
    heights = np.maximum(2, _heights(entities, inks, reaches[:, 1] - reaches[:, 0]))
    lift = ups * ((0.5 - reaches.mean(1)) * heights)[:, None]
    both = np.stack([starts + lift, ends + lift + 0.01 * onward], 1)
    return Truth(texts, both, heights)


def _heights(entities: list[Entity], inks_px: Floats, spans: Floats) -> Floats:
    """Each word's own estimate is noisy, so it is drawn toward its entity's."""
    own, telling = inks_px / spans, spans >= _TELLING_REACH
    owners = np.repeat(np.arange(len(entities)), [len(entity["words"]) for entity in entities])
    counts = np.bincount(owners, telling)
    usual = np.median(own[telling] if telling.any() else own)
    shared = np.where(counts > 0, np.bincount(owners, own * telling) / np.maximum(counts, 1), usual)[owners]
    return np.where(telling, (own + 2 * shared) / 3, shared)


def _chained(ends_px: Floats, heights_px: Floats) -> list[list[int]]:
    reach_px = 1.5 * _WIDEST_GAP * heights_px
    nearby = KDTree(ends_px[:, 0]).query_ball_point(ends_px[:, 1], reach_px)
    firsts, seconds = np.repeat(range(len(nearby)), list(map(len, nearby))), np.hstack(nearby).astype(int)
    onward = (ends_px[:, 1] - ends_px[:, 0]) @ (1, 1j)
    heights = (heights_px[firsts] + heights_px[seconds]) / 2
    level = np.conj(onward / np.abs(onward))[firsts] / heights
    steps, to_middle = (
        (points[seconds] - ends_px[firsts, 1]) @ (1, 1j) * level
        for points in (ends_px[:, 0], ends_px.mean(1))
    )
    alike = np.abs(heights_px[firsts] - heights_px[seconds]) < 0.45 * heights
    near = alike & (to_middle.real > 0) & (np.abs(steps.imag) < _HIGHEST_STEP)
    near &= (steps.real > -0.4) & (steps.real < _WIDEST_GAP)
    following: dict[int, int] = {}
    taken: set[int] = set()
    for first, second in np.column_stack([firsts, seconds])[near][steps.real[near].argsort()].tolist():
        if first not in following and second not in taken:
            following[first] = second
            taken.add(second)
    lines = [[first] for first in range(len(heights_px)) if first not in taken]
    for line in lines:
        while line[-1] in following:
            line.append(following[line[-1]])
    return lines


def sides_of(quads_px: Floats) -> tuple[Floats, Floats]:
    """Of squares such as checkboxes: the middles of their left and right sides, and their heights."""
    ends = np.stack([quads_px[:, [0, 3]].mean(1), quads_px[:, 1:3].mean(1)], 1)
    return ends, np.hypot(*(quads_px[:, 0] - quads_px[:, 3]).T).clip(2)
