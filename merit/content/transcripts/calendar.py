"""The dates of a school career, which agree with each other and never depend on today."""

from dataclasses import dataclass
from datetime import date
from functools import cache

from babel import Locale
from babel.dates import format_date

from merit.content.transcripts.details import Uniform
from merit.content.transcripts.school import School

SESSION_DAYS = 287
LATEST_ISSUE_DAYS = 200


@dataclass(frozen=True)
class Career:
    dates: dict[str, str]  # as printed
    years: dict[str, int]  # the calendar year of each date
    sessions: list[str]  # one for each school year


class Calendar:
    """A school's dates. Each is spelt once: Babel takes longer than the rest of a record."""

    def __init__(self, school: School, locale: Locale) -> None:
        self._settings = school.dates
        self._locale = locale
        keys, known = [year.year for year in school.taught()], list(school.subjects.years)
        levels = [known.index(key) for key in keys] if set(keys) <= set(known) else list(range(len(keys)))
        self._offsets = [level - min(levels) for level in levels]
        self._age = school.subjects.first_age + min(levels)
        self._day = cache(self._spell)
        self._frame = cache(self._lay_out)
        self._day(date(2000, 1, 1).toordinal())  # a bad pattern fails now

    def _spell(self, ordinal: int) -> tuple[str, str, int]:
        day = date.fromordinal(ordinal)
        long, short = (
            " ".join(format_date(day, pattern, self._locale).split())
            for pattern in (self._settings.format, self._settings.short_format)
        )
        return long, short, day.year

    def _lay_out(self, leaving: int) -> tuple[int, int, int, list[str]]:
        """The earliest birthday, first day, last day and sessions of those who leave in a year."""
        month = self._settings.first_month
        spill = date.fromordinal(date(2001, month, 3).toordinal() + SESSION_DAYS).year - 2001
        last = leaving - spill
        first = last - max(self._offsets)
        sessions = [
            self._settings.session.replace("{start}", str(first + offset))
            .replace("{end}", str(first + offset + spill))
            .replace("{yy}", f"{(first + offset + spill) % 100:02}")
            for offset in self._offsets
        ]
        return (
            date(first - self._age, 1, 1).toordinal(),
            _weekday(date(first, month, 3).toordinal()),
            _weekday(date(last, month, 3).toordinal() + SESSION_DAYS),
            sessions,
        )

    def career(self, uniform: Uniform) -> Career:
        earliest, latest = self._settings.leaving
        eldest, enrolled, left, sessions = self._frame(earliest + int(uniform() * (latest - earliest + 1)))
        born = eldest + int(uniform() * 365)
        issued = _weekday(left + 14 + int(uniform() * LATEST_ISSUE_DAYS))
        dates, years = {}, {}
        for key, day in (("born", born), ("enrolled", enrolled), ("left", left), ("issued", issued)):
            dates[key], dates[key + "_short"], years[key] = self._day(day)
        return Career(dates, years, sessions)


def _weekday(ordinal: int) -> int:
    """The day itself, or the Monday after a weekend."""
    return ordinal + {6: 2, 0: 1}.get(ordinal % 7, 0)
