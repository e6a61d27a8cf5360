"""Reading order and paragraphs from geometry alone."""

from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from merit.digital.pdf.bidi import right_to_left
from merit.digital.pdf.lines import Line
from merit.digital.structure.parts import UNTOLD, Part, lattice
from merit.geometry import Rect, joined

# In ems.
_GUTTER = 0.5  # the narrowest
_PROSE = 10  # the least width of a line of running text
_BLOCK_GAP, _SECTION_GAP = 1.3, 3.5  # space across the page that ends blocks side by side, and columns
_MARGIN = 0.1  # of the page's height, at its top and bottom: headers and footers are in no column
_MOST_BLOCKS = 3  # side by side
_BULLETS = tuple("•◦▪▫■□●○‣⁃➢")


@dataclass(eq=False)
class Item:
    """A line, or a table or a picture."""

    rect: Rect
    thing: Line | Part
    drawn: int | None = None  # its place in the order of drawing

    @property
    def line(self) -> Line | None:
        return self.thing if isinstance(self.thing, Line) else None

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.line.words) if self.line else ""


Row = list[Item]


def is_leftward(items: list[Item]) -> bool:
    texts = [word.text for item in items if item.line for word in item.line.words]
    leftward = sum(map(right_to_left, texts))
    return leftward > 0 and 2 * leftward > sum(any(map(str.isalpha, text)) for text in texts)


def rows_in_order(items: list[Item], page: Rect | None = None) -> list[Row]:
    """Columns one after the other, and anything else row by row."""
    sizes = [item.line.words[0].size_px for item in items if item.line]
    return _Cutter(median(sizes) if sizes else 1, is_leftward(items), page).order(items)


class _Cutter:
    def __init__(self, em: float, leftward: bool, page: Rect | None) -> None:
        self._em, self._leftward = em, leftward
        top, bottom = page[1::2] if page else (-1e9, 1e9)
        self._body = top + _MARGIN * (bottom - top), bottom - _MARGIN * (bottom - top)

    def order(self, items: list[Item]) -> list[Row]:
        strips = _strips(items)
        rects = [joined(item.rect for item in strip) for strip in strips]
        gaps = [0.0]
        for upper, lower in pairwise(rects):
            gap = (lower[1] - upper[3]) / self._em
            marginal = upper[3] < self._body[0] or lower[1] > self._body[1]
            gaps.append(2 * _SECTION_GAP if marginal and gap > _BLOCK_GAP else gap)
        rows, at = [], 0
        tried: dict[int, int] = {}  # for a gutter that parts no prose, the strip at which it ends
        while at < len(strips):
            zones = (self._zone(strips, gaps, at, x, tried) for x in self._gutters(strips[at : at + 4]))
            end, x = max(zones, key=lambda zone: zone[0], default=(at, 0))
            if end > at:
                for side in self._sides([item for strip in strips[at:end] for item in strip], x):
                    rows += self.order(side)
            else:
                rows += _rows(strips[at])
            at = max(end, at + 1)
        return rows

    def _gutters(self, strips: list[Row]) -> list[float]:
        """The middles of those that begin or end where a line does."""
        reach = _GUTTER * self._em / 2 + 2
        edges = {
            x for strip in strips for item in strip for x in (item.rect[0] - reach, item.rect[2] + reach)
        }
        return sorted({2.0 * round(x / 2) for x in edges}, reverse=self._leftward)

    def _sides(self, items: list[Item], x: float) -> tuple[Row, Row]:
        left, right = [i for i in items if i.rect[0] < x], [i for i in items if i.rect[0] >= x]
        return (right, left) if self._leftward else (left, right)

    def _zone(
        self, strips: list[Row], gaps: list[float], at: int, x: float, tried: dict[int, int]
    ) -> tuple[int, float]:
        """The strip before which the columns on both sides of `x` end; `at` if there are none."""
        reach = _GUTTER * self._em / 2
        first: Row = []
        second: Row = []
        end = block = in_turn = at
        last_drawn, next_drawn, fresh = -1, 1 << 62, tried.get(round(x), 0) <= at
        while end < len(strips) and (end == at or gaps[end] < _SECTION_GAP) and (fresh or in_turn == end):
            if any(item.rect[0] < x + reach and item.rect[2] > x - reach for item in strips[end]):
                break
            ours, theirs = self._sides(strips[end], x)
            first, second = first + ours, second + theirs
            last_drawn = max([last_drawn, *(item.drawn for item in ours if item.drawn is not None)])
            next_drawn = min([next_drawn, *(item.drawn for item in theirs if item.drawn is not None)])
            in_turn += in_turn == end and last_drawn < next_drawn
            block += block == end and (end == at or gaps[end] < _BLOCK_GAP)
            end += 1
        if not first or not second:
            return at, x
        if fresh and self._is_prose(first) and self._is_prose(second) and len(first) + len(second) > 3:
            return end, x
        tried[round(x)] = max(end, tried.get(round(x), 0))
        for stop, drawn_so in ((in_turn, True), (block, False)):
            first, second = self._sides([item for strip in strips[at:stop] for item in strip], x)
            # Many lines on a level are a table's row, unless its cells were drawn one by one.
            tabular = not drawn_so and len(first) + len(second) > _MOST_BLOCKS * _levels(
                first + second, self._em
            )
            if first and second and not tabular and self._are_blocks(first, second, drawn_so):
                return stop, x
        return at, x

    def _is_prose(self, items: Row) -> bool:
        lines = [item for item in items if item.line]
        wide = [item for item in lines if item.rect[2] - item.rect[0] > _PROSE * self._em]
        return 2 * sum(sum(map(str.isalpha, item.text[:40])) > 10 for item in wide) > len(lines)

    def _are_blocks(self, first: Row, second: Row, drawn_in_turn: bool) -> bool:
        """Blocks side by side, such as two addresses; not captions and values, or a table's columns."""
        baselines = ([item.line.words[0].baseline for item in side if item.line] for side in (first, second))
        lines = [lattice(side, 0.4 * self._em) for side in baselines]
        fewer, more = sorted(lines, key=len)
        if not fewer:
            return len(more) != 1
        level = sum(any(abs(a - b) < 0.4 * self._em for b in more) for a in fewer)
        if len(more) < 2 or (2 * level > len(fewer) and not drawn_in_turn):
            return False
        captions = sum(item.text.endswith(":") for item in first)
        numbers = max(
            sum(not any(map(str.isalpha, item.text)) for item in side) / len(side) for side in (first, second)
        )
        return 2 * level <= len(fewer) or (2 * captions < len(first) and (numbers < 0.5 or len(fewer) == 1))


def _levels(items: Row, em: float) -> int:
    return len(lattice([item.rect[3] for item in items], 0.6 * em))


def _strips(items: list[Item]) -> list[Row]:
    """Parted wherever a line can be drawn across them all."""
    strips: list[Row] = []
    bottom = 0.0
    for top, low, item in sorted(((*_core(item), item) for item in items), key=lambda entry: entry[0]):
        if not strips or top > bottom:
            strips.append([])
            bottom = low
        strips[-1].append(item)
        bottom = max(bottom, low)
    return strips


def _core(item: Item) -> tuple[float, float]:
    """Its top and bottom, without the tips that lines set closely share."""
    _, top, _, bottom = item.rect
    tip = 0.2 * min(bottom - top, item.line.words[0].size_px) if item.line else 0
    return top + tip, bottom - tip


def _rows(strip: Row) -> list[Row]:
    rows: list[Row] = []
    for item in sorted(
        strip, key=lambda item: item.rect[1] + item.rect[3] if item.line else 2 * item.rect[1]
    ):
        if rows and _level(rows[-1][0], item):
            rows[-1].append(item)
        else:
            rows.append([item])
    return [
        sorted(row, key=lambda item: item.rect[0], reverse=len(row) > 1 and is_leftward(row)) for row in rows
    ]


def _level(first: Item, second: Item) -> bool:
    if not first.line or not second.line:
        return not first.line and not second.line
    a, b = first.line.words[0], second.line.words[0]
    if a.clusters[0].span.face.direction != b.clusters[0].span.face.direction:
        return False
    return abs(a.baseline - 0.3 * a.size_px - b.baseline + 0.3 * b.size_px) < 0.5 * min(a.size_px, b.size_px)


def paragraphs(rows: list[Row]) -> list[Part]:
    """Of no known type, with the tables and pictures between them."""
    steps = [step for upper, lower in pairwise(rows) if 0.8 < (step := _step(upper, lower)) < 3]
    widest_step = 1.2 * min(max(median(steps) if steps else 0, 1.2), 2.5)
    parts: list[Part] = []
    for before, row in zip([[], *rows], rows, strict=False):
        if not row[0].line:
            parts += [item.thing for item in row if isinstance(item.thing, Part)]
            continue
        if not (0.8 < _step(before, row) < widest_step and _runs_on(parts[-1].rect, before, row)):
            parts.append(Part(row[0].rect, UNTOLD))
        for item in row:
            assert item.line
            parts[-1].add(item.line, item.rect)
    return parts


def _step(upper: Row, lower: Row) -> float:
    """From baseline to baseline in ems, between rows of running text in one size; otherwise 0."""
    if not upper or not upper[-1].line or not lower[0].line:
        return 0
    a, b = upper[-1].line.words[-1], lower[0].line.words[0]
    sizes = [
        median(word.size_px for item in row if item.line for word in item.line.words)
        for row in (upper, lower)
    ]
    spaces = [
        max(q.rect[0] - p.rect[2], p.rect[0] - q.rect[2]) for row in (upper, lower) for p, q in pairwise(row)
    ]
    if not 0.88 < sizes[0] / sizes[1] < 1.14 or max(spaces, default=0) > 2.5 * sizes[0]:
        return 0
    return (b.baseline - a.baseline) / sizes[0]


def _runs_on(paragraph: Rect, upper: Row, lower: Row) -> bool:
    above, below = joined(item.rect for item in upper), joined(item.rect for item in lower)
    words = [[word for item in row if item.line for word in item.line.words] for row in (upper, lower)]
    word = words[1][0]
    if above[2] < below[0] or below[2] < above[0] or word.text.startswith(_BULLETS):
        return False
    if all(w.is_bold for w in words[0]) != all(w.is_bold for w in words[1]):
        return False
    # A paragraph has ended if the next word would have fitted on its last line.
    room = max(paragraph[2] - paragraph[0], below[2] - below[0]) - (above[2] - above[0])
    if not is_leftward(upper):
        room = min(room, max(paragraph[2], below[2]) - above[2] + max(0, above[0] - below[0]))
    indented = (
        above[1] > paragraph[1] and above[0] < paragraph[0] + 2 and below[0] - above[0] > 0.8 * word.size_px
    )
    return room < word.end - word.start + 2 * word.size_px and not indented
