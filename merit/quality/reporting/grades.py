"""Grades by origin and gender: the distribution that was asked for against the one obtained."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cache
from statistics import NormalDist
from typing import Any

from merit import resources, schema
from merit.errors import MeritError
from merit.model import Document
from merit.template import Template, settings_path

TOP = 10
Normal = tuple[float, float]  # mean, deviation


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
    def __init__(self, templates: dict[str, Template]) -> None:
        self._templates = {
            name: template for name, template in templates.items() if "asked" in template.facts
        }
        self._groups: dict[str, dict[tuple[str, str], Group]] = defaultdict(lambda: defaultdict(Group))
        self._students: Counter[str] = Counter()  # by template
        self._blocks = {name: _blocks_by_theme(template) for name, template in self._templates.items()}
        self._normal = cache(self._asked_normal)
        self.notes = [
            f"The subjects of {name} cannot be read, so what it asked of single blocks is left out."
            for name, blocks in self._blocks.items()
            if blocks is None
        ]

    def add(self, document: Document, pages: int) -> None:
        name, facts = document.template, document.facts
        if name not in self._templates or not facts.get("scores"):
            return
        asked, origin, gender = self._templates[name].facts["asked"], facts["origin"], facts["gender"]
        if origin not in asked["origins"] or gender not in asked["genders"]:
            return  # a resumed run keeps documents from before its requirements changed
        self._students[name] += 1
        blocks: list[str | None] = [None] * len(facts["scores"])
        if by_theme := self._blocks[name]:
            blocks = [
                by_theme.get(row["theme"]) for year in document.values["years"] for row in year["subjects"]
            ]
        grades = list(
            zip(facts["scores"], (self._normal(name, origin, gender, b) for b in blocks), strict=False)
        )
        groups = self._groups[self._templates[name].language]
        for key in (("origin", origin), ("gender", gender), ("both", f"{gender}, {origin}")):
            groups[key].add(document, pages, grades)
        for kind, own in (("origins", origin), ("genders", gender)) if by_theme else ():
            for block in {block for group in asked[kind].values() for block in group["blocks"]}:
                if within := [grade for grade, at in zip(grades, blocks, strict=False) if at == block]:
                    groups["block", f"{block}, {own}"].add(document, pages, within)

    def _asked_normal(self, template: str, origin: str, gender: str, block: str | None) -> Normal:
        asked = self._templates[template].facts["asked"]
        first, second = (
            group | {key: value for key, value in group["blocks"].get(block, {}).items() if value is not None}
            for group in (asked["origins"][origin], asked["genders"][gender])
        )
        weight = asked["origin_weight"]
        return (
            weight * first["mean"] + (1 - weight) * second["mean"],
            math.hypot(weight * first["deviation"], (1 - weight) * second["deviation"]),
        )

    def cohorts(self) -> list[Cohort]:
        found = []
        for language, groups in sorted(self._groups.items()):
            students = {
                n: count for n, count in self._students.items() if self._templates[n].language == language
            }
            shares = _asked_shares([(self._templates[n].facts["asked"], c) for n, c in students.items()])
            compared: dict[str, list[Comparison]] = {
                kind: [] for kind in ("origin", "gender", "block", "both")
            }
            for (kind, name), group in sorted(groups.items()):
                share = None if kind == "block" else group.students / sum(students.values())
                asked, obtained = _asked(group, shares.get((kind, name))), _obtained(group, share)
                compared[kind].append(
                    Comparison(name, group.students, group.pages, asked, obtained, _margin(group))
                )
            compared["origin"].sort(key=lambda comparison: -comparison.students)
            found.append(Cohort(language, compared))
        return found


def _blocks_by_theme(template: Template) -> dict[str, str] | None:
    """Empty where no block is biased, and None if the curriculum's file is gone."""
    asked = template.facts["asked"]
    if not any(group["blocks"] for kind in ("origins", "genders") for group in asked[kind].values()):
        return {}
    from merit.content.transcripts.school import School

    language = template.language.replace("-", "_").partition("_")[0]
    source = settings_path(resources.locate(template.docx or template.name))
    try:
        curriculum = schema.check({"subjects": language} | template.content, School, source).subjects
    except MeritError:
        return None
    return {theme: block for theme in curriculum.themes if (block := curriculum.block(theme))}


def _asked_shares(schools: list[tuple[dict[str, Any], int]]) -> dict[tuple[str, str], float]:
    shares: dict[tuple[str, str], float] = defaultdict(float)
    total = sum(students for _, students in schools)
    for asked, students in schools:
        for origin, first in asked["origins"].items():
            for gender, second in asked["genders"].items():
                for key in (("origin", origin), ("gender", gender), ("both", f"{gender}, {origin}")):
                    shares[key] += first["share"] * second["share"] * students / total
    return shares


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
