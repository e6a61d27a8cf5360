"""Grades by origin and gender: the distribution that was asked for against the one obtained."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from statistics import NormalDist

from merit.content.kind import GroupName, Normal, kind_of
from merit.model import Document
from merit.template import Template

TOP = 10


@dataclass
class Group:
    """A language's students of one origin, one gender or both, perhaps in one block of subjects."""

    students: int = 0
    pages: int = 0
    scores: Counter[float] = field(default_factory=Counter)
    normals: Counter[Normal] = field(default_factory=Counter)  # how many grades were drawn from each
    # Sums over independent records. A student's grades may be correlated, and twins' are equal.
    records: int = 0
    means: float = 0
    squares: float = 0
    last_record: str = ""

    def add(self, document: Document, pages: int, grades: list[tuple[float, Normal]]) -> None:
        scores, normals = zip(*grades, strict=True)
        self.students, self.pages = self.students + 1, self.pages + pages
        self.scores.update(scores)
        self.normals.update(normals)
        if (record := document.group or document.id) != self.last_record:
            mean = sum(scores) / len(scores)
            self.records, self.means, self.squares = (
                self.records + 1,
                self.means + mean,
                self.squares + mean**2,
            )
            self.last_record = record


@dataclass(frozen=True)
class Distribution:
    share: float | None  # of the language's students
    mean: float
    deviation: float
    bins: list[float]  # the share of grades nearest to each of 0 to 10


@dataclass(frozen=True)
class Comparison:
    name: str
    students: int
    pages: int
    asked: Distribution
    obtained: Distribution
    margin: float | None  # half the 95% interval of the obtained mean


@dataclass(frozen=True)
class Cohort:
    language: str
    groups: dict[str, list[Comparison]]  # origin, gender, block, both


class Grades:
    def __init__(self, templates: Mapping[str, Template]) -> None:
        self._templates = templates
        self._biases = {name: bias(one) for name, one in templates.items() if (bias := kind_of(one).bias)}
        self._groups: dict[str, dict[GroupName, Group]] = defaultdict(lambda: defaultdict(Group))
        self._students: Counter[str] = Counter()  # by language
        self._asked: dict[str, dict[GroupName, float]] = defaultdict(lambda: defaultdict(float))  # students
        self.notes = [bias.note for bias in self._biases.values() if bias.note]

    def add(self, document: Document, pages: int) -> None:
        bias, language = self._biases.get(document.template), self._templates[document.template].language
        if bias and (scores := bias.scores(document)):
            self._students[language] += 1
            for name, grades in scores.items():
                self._groups[language][name].add(document, pages, grades)
            for name, share in bias.shares.items():
                self._asked[language][name] += share

    def cohorts(self) -> list[Cohort]:
        found = []
        for language, groups in sorted(self._groups.items()):
            students, compared = self._students[language], defaultdict(list)
            for (by, name), group in sorted(groups.items(), key=lambda item: (-item[1].students, item[0])):
                planned = self._asked[language].get((by, name))
                asked = _asked(group, planned and planned / students)
                obtained = _obtained(group, planned and group.students / students)
                compared[by].append(
                    Comparison(name, group.students, group.pages, asked, obtained, _margin(group))
                )
            found.append(Cohort(language, compared))
        return found


def _asked(group: Group, share: float | None) -> Distribution:
    """The mixture of normal draws, clipped to the scale as grades are."""
    bins, mean, square, unit = [0.0] * (TOP + 1), 0.0, 0.0, NormalDist()
    for (centre, spread), count in group.normals.items():
        weight, spread = count / group.normals.total(), max(spread, 1e-9)
        edges = [0, *(unit.cdf((point + 0.5 - centre) / spread) for point in range(TOP)), 1]
        bins = [
            before + weight * (high - low) for before, low, high in zip(bins, edges, edges[1:], strict=False)
        ]
        low, high = -centre / spread, (TOP - centre) / spread
        above, inside = 1 - unit.cdf(high), unit.cdf(high) - unit.cdf(low)
        mean += weight * (TOP * above + centre * inside + spread * (unit.pdf(low) - unit.pdf(high)))
        tails = spread * (centre * unit.pdf(low) - (centre + TOP) * unit.pdf(high))
        square += weight * (TOP**2 * above + (centre**2 + spread**2) * inside + tails)
    return Distribution(share, mean, math.sqrt(max(0, square - mean**2)), bins)


def _obtained(group: Group, share: float | None) -> Distribution:
    total, bins = group.scores.total(), [0.0] * (TOP + 1)
    for score, count in group.scores.items():  # a grade half way between two points counts half for each
        for point in (math.floor(score + 0.5), math.ceil(score - 0.5)):
            bins[min(max(point, 0), TOP)] += count / total / 2
    mean = sum(score * count for score, count in group.scores.items()) / total
    variance = sum((score - mean) ** 2 * count for score, count in group.scores.items()) / total
    return Distribution(share, mean, math.sqrt(variance), bins)


def _margin(group: Group) -> float | None:
    from scipy.special import stdtrit

    count = group.records
    if count < 2:
        return None
    variance = max(0, group.squares - group.means**2 / count) / (count - 1)
    return float(stdtrit(count - 1, 0.975)) * math.sqrt(variance / count)
