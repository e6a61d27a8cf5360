"""The sizes of sheets, cards and rolls."""

import re
from typing import Annotated, NamedTuple

from pydantic import AfterValidator

from merit.errors import nearest

_SHEETS_MM = {
    "a3": (297, 420),
    "a4": (210, 297),
    "a5": (148, 210),
    "a6": (105, 148),
    "letter": (215.9, 279.4),
    "legal": (215.9, 355.6),
    "id1": (85.6, 54),
}
_SIDES_MM = (25, 558)  # Word opens no longer page
_MEASURED = re.compile(r"(?:roll|(\d+\.?\d*) ?x) ?(\d+\.?\d*)")


class Paper(NamedTuple):
    width_mm: float
    height_mm: float
    is_roll: bool = False  # it is cut to the length of what is printed


def paper(name: str) -> Paper:
    """Of a name such as `a5`, `100x150` or `roll 80`."""
    if name in _SHEETS_MM:
        return Paper(*_SHEETS_MM[name])
    if not (sides := _MEASURED.fullmatch(name)):
        raise ValueError(
            f"unknown paper '{name}'; give 100x150 or roll 80 in mm, or {nearest(name, _SHEETS_MM)}"
        )
    found = (
        Paper(float(sides[1]), float(sides[2])) if sides[1] else Paper(float(sides[2]), _SIDES_MM[1], True)
    )
    if not all(_SIDES_MM[0] <= side <= _SIDES_MM[1] for side in found[:2]):
        raise ValueError(f"a side of the paper lies between {_SIDES_MM[0]} and {_SIDES_MM[1]} mm")
    return found


PaperName = Annotated[str, AfterValidator(lambda name: paper(name) and name)]
