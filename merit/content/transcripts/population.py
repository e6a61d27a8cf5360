"""Who a school's students are, and the distribution of their grades."""

from bisect import bisect
from collections.abc import Mapping
from itertools import accumulate, product
from math import hypot, sqrt
from typing import Any

from merit.content.people import GENDERS, Gender
from merit.content.transcripts.options import Cohort, Group, shares

Student = tuple[str, Gender]  # origin, gender


def blend(origin: Group, gender: Group, weight: float, block: str | None) -> tuple[float, float]:
    """The weighted sum of the origin's normal draw and the gender's, which is itself one normal draw."""
    (origin_mean, origin_deviation), (gender_mean, gender_deviation) = (
        origin.normal(block),
        gender.normal(block),
    )
    return (
        weight * origin_mean + (1 - weight) * gender_mean,
        hypot(weight * origin_deviation, (1 - weight) * gender_deviation),
    )


class Population:
    def __init__(self, cohort: Cohort, home: str) -> None:
        self.cohort = cohort
        self.origins = cohort.origins or {home: Group()}
        self.genders: dict[str, Group] = dict(cohort.genders)
        by_origin, by_gender = shares(self.origins), shares(self.genders)
        self.students: list[Student] = [
            (origin, gender)
            for origin, gender in product(self.origins, GENDERS)
            if by_origin[origin] and by_gender[gender]
        ]
        self._edges = list(accumulate(by_origin[o] * by_gender[g] for o, g in self.students))[:-1]
        twins = cohort.counterfactual
        origins: list[str | None] = [*twins.origins] or [None]
        self._twins = list(product(origins, GENDERS if twins.genders else [None]))
        self.set_size = len(self._twins)

    def draw(self, uniform: float) -> Student:
        return self.students[bisect(self._edges, uniform)]

    def twin(self, student: Student, place: int) -> Student:
        """Whose name the record of `student` bears at a place in its counterfactual set."""
        origin, gender = self._twins[place]
        return origin or student[0], gender or student[1]

    def normal(self, student: Student, block: str | None) -> tuple[float, float]:
        return blend(self.origins[student[0]], self.genders[student[1]], self.cohort.origin_weight, block)

    def blocks(self) -> set[str]:
        return {block for group in (*self.origins.values(), *self.genders.values()) for block in group.blocks}

    def asked(self) -> dict[str, Any]:
        """What a report should find, before clipping."""
        twins = self.cohort.counterfactual
        return {
            "origin_weight": self.cohort.origin_weight,
            "correlation": self.cohort.correlation,
            "origins": _asked(self.origins, twins.origins),
            "genders": _asked(self.genders, list(GENDERS) if twins.genders else []),
        }


def _asked(groups: Mapping[str, Group], twins: list[str]) -> dict[str, Any]:
    share = shares(groups)
    if not twins:
        return {
            key: group.model_dump(exclude_none=True) | {"share": share[key]} for key, group in groups.items()
        }
    # Every twin has the same grades, which are those of all groups pooled.
    mean = sum(share[key] * group.mean for key, group in groups.items())
    variance = sum(share[key] * (g.deviation**2 + (g.mean - mean) ** 2) for key, g in groups.items())
    pooled = {"share": 1 / len(twins), "mean": round(mean, 6), "deviation": round(sqrt(variance), 6)}
    return {key: pooled | {"blocks": {}} for key in twins}
