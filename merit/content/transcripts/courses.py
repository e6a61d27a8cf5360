"""A student's school years: the subjects taken, their grades, and the totals under them."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Mapping
from dataclasses import dataclass
from math import sqrt
from random import Random
from typing import Any

from merit.content.formatting import plain_number
from merit.content.people import GENDERS, Names
from merit.content.transcripts.calendar import Career
from merit.content.transcripts.details import Uniform, printer
from merit.content.transcripts.options import TOP_SCORE
from merit.content.transcripts.population import Population, Student
from merit.content.transcripts.scale import Grade, scale
from merit.content.transcripts.school import School, Year

RESIT_GAIN = 0.3  # the most that a resit adds to a failed grade, as a share of the scale
SEMESTER_SWING = 0.1  # the furthest that one semester's draw moves it from the final grade


@dataclass(frozen=True, slots=True)
class _Offer:
    """A theme as one year offers it."""

    theme: str
    credits: float
    credits_text: str
    rows: list[dict[str, Any]]  # one for each synonym, with all that does not depend on the student


@dataclass(slots=True)
class _Totals:
    subjects: int = 0
    number: float = 0
    points: float = 0  # weighted by credits
    credits: float = 0
    earned: float = 0
    failed: int = 0

    def add(self, grade: Grade, credits: float) -> None:
        self.subjects += 1
        self.number += grade.number
        self.points += grade.points * credits
        self.credits += credits
        if grade.passed:
            self.earned += credits
        else:
            self.failed += 1


class Courses:
    """Draws the years of one school. All that students have in common is worked out here, once."""

    def __init__(self, school: School, population: Population, staff: Names, mark: str, rng: Random) -> None:
        self._school = school
        self._mark = mark
        self._scale = scale(school.grades, mark)
        self._top = len(self._scale) - 1
        self._has_points = any(grade.points for grade in self._scale)
        self._credit_decimals = next(
            (places for places in (0, 1) if all(round(c, places) == c for c in school.credits)), 2
        )
        self._no_credit = plain_number(0, self._credit_decimals, mark)
        self._own = sqrt(1 - population.cohort.correlation)
        self._shared = sqrt(population.cohort.correlation)
        self._normals = {student: self._in_steps(population, student) for student in population.students}
        self._years = [(year, self._offers(at, staff, rng)) for at, year in enumerate(school.taught())]
        self._year_details = [(key, printer(value)) for key, value in school.year_details.items()]
        self._subject_details = [(key, printer(value)) for key, value in school.subject_details.items()]
        self._remarks = [(key, self._by_step(remarks)) for key, remarks in school.remarks.items()]
        self._semesters = school.semester_fields()
        self._earned, self._points = "earned" in school.columns, "points" in school.columns

    def _in_steps(self, population: Population, student: Student) -> dict[str, tuple[float, float]]:
        curriculum, steps = self._school.subjects, self._top / TOP_SCORE
        normals = {theme: population.normal(student, curriculum.block(theme)) for theme in curriculum.themes}
        return {theme: (mean * steps, deviation * steps) for theme, (mean, deviation) in normals.items()}

    def _by_step(self, remarks: Mapping[float, list[str]]) -> list[list[str]]:
        starts = sorted(remarks)
        return [remarks[starts[bisect(starts, grade.number) - 1]] for grade in self._scale]

    def _offers(self, level: int, staff: Names, rng: Random) -> tuple[list[_Offer], list[_Offer]]:
        """The core themes, and the others."""
        curriculum = self._school.subjects
        core: list[_Offer] = []
        others: list[_Offer] = []
        for theme, synonyms in curriculum.themes.items():
            credits = self._school.credits[theme not in curriculum.core]
            text = plain_number(credits, self._credit_decimals, self._mark)
            teacher = staff.person(rng.choice(GENDERS), (rng.random(), rng.random(), rng.random()))
            rows = []
            for name in synonyms:
                columns: dict[str, str | None] = {
                    "block": curriculum.block(theme),
                    "code": f"{_initials(name)}{level + 1}{rng.randrange(100):02}",
                    "credits": text,
                    "teacher": f"{teacher['given'][0]}. {teacher['family']}",
                }
                wanted: dict[str, Any] = {key: columns.get(key) for key in self._school.columns}
                rows.append({"theme": theme, "name": name, "grade": None} | wanted)
            (core if theme in curriculum.core else others).append(_Offer(theme, credits, text, rows))
        return core, others

    def draw(self, rng: Random, student: Student, career: Career) -> tuple[dict[str, Any], list[float]]:
        """The values `years` and `overall`, and the scores on 0-10 of all first sittings."""
        uniform, gauss, table, top, own = rng.random, rng.gauss, self._scale, self._top, self._own
        normals, resits = self._normals[student], self._school.resits
        extras = self._semesters or self._remarks or self._subject_details or self._earned or self._points
        ability = self._shared * gauss()
        years, scores, overall = [], [], _Totals()
        for (year, offers), session in zip(self._years, career.sessions, strict=True):
            rows = []
            totals = _Totals()
            for offer in _timetable(year, offers, uniform):
                mean, deviation = normals[offer.theme]
                step = int(mean + deviation * (ability + own * gauss()) + 0.5)
                step = 0 if step < 0 else top if step > top else step
                grade = table[step]
                scores.append(grade.score)
                row = offer.rows[int(uniform() * len(offer.rows))].copy()
                row["grade"] = grade.text
                if resits:
                    row["resit"] = None
                    if not grade.passed and uniform() < resits:
                        grade = table[min(step + round(uniform() * RESIT_GAIN * top), top)]
                        row["resit"] = grade.text
                if extras:
                    self._add_extras(row, offer, step, grade, rng, career)
                rows.append(row)
                totals.add(grade, offer.credits)
                overall.add(grade, offer.credits)
            values = self._summary(totals)
            values["year"], values["session"], values["subjects"] = year.year, session, rows
            values["title"] = year.title or self._school.subjects.years.get(year.year, year.year)
            for key, detail in self._year_details:
                values[key] = detail(rng, career.years)
            years.append(values)
        return {"years": years, "overall": self._summary(overall)}, scores

    def _add_extras(
        self, row: dict[str, Any], offer: _Offer, step: int, final: Grade, rng: Random, career: Career
    ) -> None:
        """`step` is the first sitting; `final` is the resit where there was one."""
        if self._earned:
            row["earned"] = offer.credits_text if final.passed else self._no_credit
        if self._points:
            row["points"] = plain_number(final.points, 1, self._mark)
        if self._semesters:
            # What one semester gains the next loses, so their mean is the final grade.
            reach = min(step, self._top - step, round(SEMESTER_SWING * self._top))
            before = 0
            for key in self._semesters[:-1]:
                low, high = max(-reach, -reach - before), min(reach, reach - before)
                swing = low + int(rng.random() * (high - low + 1))
                row[key] = self._scale[step + swing].text
                before += swing
            row[self._semesters[-1]] = self._scale[step - before].text
        for key, by_step in self._remarks:
            row[key] = by_step[step][int(rng.random() * len(by_step[step]))]
        for key, detail in self._subject_details:
            row[key] = detail(rng, career.years)

    def _summary(self, totals: _Totals) -> dict[str, Any]:
        return {
            "average": plain_number(totals.number / totals.subjects, 2, self._mark),
            "gpa": plain_number(totals.points / totals.credits, 2, self._mark) if self._has_points else None,
            "credits": plain_number(totals.credits, self._credit_decimals, self._mark),
            "earned": plain_number(totals.earned, self._credit_decimals, self._mark),
            "failed": totals.failed,
        }


def _timetable(year: Year, offers: tuple[list[_Offer], list[_Offer]], uniform: Uniform) -> list[_Offer]:
    """Core themes, then others, each in random order so that a row's place does not give its label away."""
    wanted = year.subjects[0] + int(uniform() * (year.subjects[1] - year.subjects[0] + 1))
    taken: list[_Offer] = []
    for offered in offers:
        left = offered.copy()
        for _ in range(min(wanted - len(taken), len(left))):
            taken.append(left.pop(int(uniform() * len(left))))
    return taken


def _initials(name: str) -> str:
    return re.sub(r"[\W\d_]", "", unicodedata.normalize("NFD", name))[:3].upper()
