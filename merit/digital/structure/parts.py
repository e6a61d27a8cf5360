"""The parts of a page, before they become the regions of an annotation."""

from bisect import bisect_left
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from statistics import median

from merit.digital.docx.roles import Role
from merit.digital.pdf.lines import Line
from merit.geometry import Rect, holds, joined

UNTOLD = Role(None)
_LARGER = 1.15  # than the page's usual text


@dataclass(eq=False)
class Slot:
    """A table's cell, as it is drawn."""

    rect: Rect
    header: bool = False
    lines: list[Line] = field(default_factory=list)


@dataclass(eq=False)
class Part:
    rect: Rect
    role: Role
    loose: list[Line] = field(default_factory=list)  # the lines of what is no table
    slots: list[Slot] = field(default_factory=list)  # in reading order
    source: Hashable = None  # the same for the parts of one paragraph or table

    @property
    def lines(self) -> list[Line]:
        return self.loose + [line for slot in self.slots for line in slot.lines]

    def add(self, line: Line, rect: Rect) -> None:
        self.loose.append(line)
        self.rect = joined((self.rect, rect))


@dataclass(frozen=True)
class Arrangement:
    """Rectangles are measured along `direction`, in which most of the text runs, and down across it."""

    parts: list[Part]
    direction: tuple[float, float] = (1, 0)


def table_of(slots: list[Slot], source: Hashable = None) -> Part:
    return Part(joined(slot.rect for slot in slots), Role("table"), slots=slots, source=source)


def swallow(parts: list[Part], line: Line, rect: Rect) -> bool:
    """Put a line into the cell or the picture in which it lies, if any."""
    for part in parts:
        if holds(part.rect, rect):
            if part.role.type == "picture":
                part.add(line, rect)
                return True
            for slot in part.slots:
                if holds(slot.rect, rect):
                    slot.lines.append(line)
                    return True
    return False


def doubt_headings(parts: list[Part]) -> None:
    """Where no style marks headings, a short paragraph in large or bold type may be one, or may not."""
    unstated = [part for part in parts if not part.role.stated]
    sizes = [word.size_px for part in parts for line in part.lines for word in line.words] if unstated else []
    usual = median(sizes) if sizes else 0
    for part in unstated:
        words = [word for line in part.loose for word in line.words]
        if len(words) < 20 and all(word.size_px > _LARGER * usual or word.is_bold for word in words):
            part.role = UNTOLD


def lattice(edges: Sequence[float], tolerance: float) -> list[float]:
    """The lines on which edges lie."""
    groups: list[list[float]] = []
    for edge in sorted(edges):
        if not groups or edge - groups[-1][0] > tolerance:
            groups.append([])
        groups[-1].append(edge)
    return [(group[0] + group[-1]) / 2 for group in groups]


def nearest(lines: Sequence[float], edge: float) -> int:
    """The index of the nearest of some sorted lines."""
    after = min(bisect_left(lines, edge), len(lines) - 1)
    return after - 1 if after and edge - lines[after - 1] < lines[after] - edge else after


def place_among(rects: Sequence[Sequence[float]], new: Sequence[float]) -> int:
    """Where in a reading order something belongs: beside its nearest neighbour in the same column."""
    middle = (new[1] + new[3]) / 2
    column = [(i, r) for i, r in enumerate(rects) if r[0] < new[2] and new[0] < r[2]] or list(
        enumerate(rects)
    )
    above = [(new[1] - r[3], i) for i, r in column if r[1] + r[3] < 2 * middle]
    below = [(r[1] - new[3], i) for i, r in column if r[1] + r[3] >= 2 * middle]
    level = [i for i, r in enumerate(rects) if r[1] < middle < r[3] or new[1] < (r[1] + r[3]) / 2 < new[3]]
    if above and (not below or min(above)[0] <= min(below)[0]):
        place = max(i for _, i in above) + 1
        while place in level and rects[place][2] <= new[0]:
            place += 1
        return place
    place = min((i for _, i in below), default=0)
    while place - 1 in level and rects[place - 1][0] >= new[2]:
        place -= 1
    return place


def insert(parts: list[Part], others: list[Part]) -> None:
    for other in others:
        parts.insert(place_among([part.rect for part in parts], other.rect), other)


def order_of(rects: Sequence[Sequence[float]]) -> list[int]:
    """Indexes, row by row from the top left: the order of blocks of which nothing else is known."""
    rows: list[list[int]] = []
    for index in sorted(range(len(rects)), key=lambda index: rects[index][1]):
        _, top, _, bottom = rects[index]
        first = rects[rows[-1][0]] if rows else None
        if first is None or top - first[1] > min(bottom - top, first[3] - first[1]) / 2:
            rows.append([])
        rows[-1].append(index)
    return [index for row in rows for index in sorted(row, key=lambda index: rects[index][0])]
