"""What the report and the exports need to know of transcripts."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from itertools import product
from typing import Any

from merit.content.kind import Bias, GroupName, Normal, Shown
from merit.content.transcripts.options import Group
from merit.content.transcripts.population import blend
from merit.content.transcripts.series import school_of
from merit.errors import MeritError
from merit.model import Document
from merit.template import Template

UNKNOWN_YEAR = "unknown"


def bias(template: Template) -> Bias:
    asked = template.asked or {}
    origins, genders = (
        {name: Group(**one) for name, one in asked[key].items()} for key in ("origins", "genders")
    )
    block_of: Callable[[str], str | None] = dict[str, str]().get
    note = None
    try:
        if any(group.blocks for group in (*origins.values(), *genders.values())):
            block_of = cache(school_of(template).subjects.block)
    except MeritError:
        note = (
            f"The subjects of {template.name} cannot be read, so what it asked of single blocks is left out."
        )
    normal = cache(
        lambda origin, gender, block: blend(origins[origin], genders[gender], asked["origin_weight"], block)
    )
    shares: dict[GroupName, float] = defaultdict(float)
    for origin, gender in product(origins, genders):
        for group in _groups(origin, gender):
            shares[group] += (origins[origin].share or 0) * (genders[gender].share or 0)

    def scores(document: Document) -> dict[GroupName, list[tuple[float, Normal]]]:
        origin, gender = document.facts["origin"], document.facts["gender"]
        if origin not in origins:  # a resumed run keeps documents from before its requirements changed
            return {}
        found = defaultdict(list)
        rows = (row for year in document.values["years"] for row in year["subjects"])
        for score, row in zip(document.facts["scores"], rows, strict=True):
            block = block_of(row["theme"])
            sides = (origin, origins), (gender, genders)
            biased = [own for own, groups in sides if any(block in one.blocks for one in groups.values())]
            for group in (*_groups(origin, gender), *(("block", f"{block}, {own}") for own in biased)):
                found[group].append((score, normal(origin, gender, block)))
        return found

    return Bias(shares, scores, note)


def _groups(origin: str, gender: str) -> tuple[GroupName, ...]:
    return ("origin", origin), ("gender", gender), ("both", f"{gender}, {origin}")


def grades_by_year(shown: Shown) -> dict[str, Any]:
    """Each year's subjects of which both name and grade can be read."""
    years = defaultdict(list)
    for number, year in enumerate(shown.values["years"]):
        for row in range(len(year["subjects"])):
            subject, grade = (
                shown.texts.get(f"years.{number}.subjects.{row}.{key}") for key in ("name", "grade")
            )
            if subject and grade:
                # Where no page labels the year's heading it is static text, which cannot be seen to be lost.
                known = year["year"] in shown.labels or year["year"] not in shown.printed_labels()
                years[year["year"] if known else UNKNOWN_YEAR].append({"subject": subject, "grade": grade})
    return dict(years)
