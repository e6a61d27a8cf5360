"""Every grade that a school can give, spelt once."""

from dataclasses import dataclass

from merit.content.formatting import plain_number
from merit.content.transcripts.options import TOP_SCORE
from merit.content.transcripts.school import Grades


@dataclass(frozen=True, slots=True)
class Grade:
    text: str
    number: float  # on the school's scale
    score: float  # on 0-10
    passed: bool
    points: float


def scale(grades: Grades, mark: str) -> list[Grade]:
    """The grades from lowest to highest, one for each step of the last printed digit."""
    system = grades.system
    span = system.max - system.min
    pass_mark = system.min + span / 2 if system.pass_mark is None else system.pass_mark
    bands = sorted(system.bands, key=lambda band: -band.min)
    steps = round(span * 10**grades.decimals)
    table = []
    for step in range(steps + 1):
        # The band goes by the printed number, so that 4.996 is never "Fail - 5.00".
        number = round(system.min + span * step / steps, grades.decimals) + 0.0
        text = grades.format.replace("{number}", plain_number(number, grades.decimals, mark))
        band = next((band for band in bands if number >= band.min), None)
        if band:
            short = grades.synonym is not None and grades.synonym < len(band.synonyms)
            text = text.replace("{band}", band.synonyms[grades.synonym or 0] if short else band.name)
        score = round(TOP_SCORE * step / steps, 4)
        table.append(Grade(text, number, score, number >= pass_mark, band.points if band else 0))
    return table
