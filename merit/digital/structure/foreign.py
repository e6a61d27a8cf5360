"""The parts of a page of a PDF from elsewhere: by its tags where it has them, or else by its geometry."""

from collections import Counter, defaultdict
from itertools import groupby, pairwise

import numpy as np

from merit.digital.docx.roles import Role
from merit.digital.pdf import tags
from merit.digital.pdf.device import TagPath
from merit.digital.pdf.glyphs import Drawing
from merit.digital.pdf.lines import Line
from merit.digital.pdf.raster import Layers
from merit.digital.structure.figures import find_figures
from merit.digital.structure.flow import Item, is_leftward, paragraphs, rows_in_order
from merit.digital.structure.grids import find_grids
from merit.digital.structure.parts import (
    UNTOLD,
    Arrangement,
    Part,
    Slot,
    doubt_headings,
    insert,
    swallow,
    table_of,
)
from merit.geometry import Rect, holds, joined, padded, shared, turned

_LEAST_FILLED = 0.2  # of a grid's cells; a chart's grid is emptier


def foreign_parts(lines: list[Line], drawing: Drawing, layers: Layers, px_per_mm: float) -> Arrangement:
    width, height = layers.size_px
    ways = Counter(word.clusters[0].span.face.direction for line in lines for word in line.words)
    direction = max([(1.0, 0.0), (0.0, 1.0), (0.0, -1.0), (-1.0, 0.0)], key=ways.__getitem__)
    page = _Page(direction, (0, 0, width, height))
    words = [word.bounds for line in lines for word in line.words]
    ruled = len(drawing.paints) > 3 or any(paint.kind in ("shape", "image") for paint in drawing.paints)
    tables = []
    for cells in find_grids(layers.ground, px_per_mm) if ruled and len(words) > 3 else ():
        if found := page.table(cells, lines):
            table, lines = found
            tables.append(table)
    covered = [padded(turned(table.rect, direction, back=True), px_per_mm) for table in tables]
    paints = [paint for paint in drawing.paints if not any(holds(rect, paint.rect) for rect in covered)]
    read = [line.bounds for line in lines if line.words[0].read]
    figures = find_figures(paints, (0, 0, width, height), px_per_mm, words, read)
    pictures = [Part(turned(rect, direction), Role("picture")) for rect in figures]
    lines = [line for line in lines if _block(line) or not swallow(pictures, line, page.item(line).rect)]
    for picture in pictures:
        picture.loose = page.in_order(picture.loose)

    tagged = [line for line in lines if _block(line)]
    if 2 * sum(len(line.words) for line in tagged) <= sum(len(line.words) for line in lines):
        items = [*map(page.item, lines), *(Item(part.rect, part) for part in tables + pictures)]
        return Arrangement(paragraphs(rows_in_order(items, page.rect)), direction)
    parts = page.tagged(tagged, pictures)
    doubt_headings(parts)
    untagged = paragraphs(rows_in_order([page.item(line) for line in lines if not _block(line)]))
    insert(parts, tables + [picture for picture in pictures if picture not in parts] + untagged)
    return Arrangement(parts, direction)


def _block(line: Line) -> TagPath:
    return tags.block_of(line.words[0].clusters[0].span.tags)


class _Page:
    def __init__(self, direction: tuple[float, float], rect: Rect) -> None:
        self._direction, self.rect = direction, turned(rect, direction)

    def item(self, line: Line) -> Item:
        return Item(turned(line.bounds, self._direction), line, line.words[0].clusters[0].glyphs.start)

    def in_order(self, lines: list[Line]) -> list[Line]:
        rows = rows_in_order(list(map(self.item, lines))) if len(lines) > 1 else []
        return [item.line for row in rows for item in row if item.line] or lines

    def table(self, cells: list[Rect], lines: list[Line]) -> tuple[Part, list[Line]] | None:
        """The table and the lines outside it; None if the rules are not those of its rows and columns."""
        rects, whole = np.array(cells), joined(cells)
        slots, outside, crossing = [Slot(turned(cell, self._direction)) for cell in cells], [], 0
        for line in lines:
            if not shared(whole, line.bounds):
                outside.append(line)
                continue
            bounds = np.array([word.bounds for word in line.words])
            middles = (bounds[:, None, :2] + bounds[:, None, 2:]) / 2
            inside = ((rects[:, :2] <= middles) & (middles < rects[:, 2:])).all(2)
            owners = np.where(inside.any(1), inside.argmax(1), -1)
            over = np.maximum(rects[owners, :2] - bounds[:, :2], bounds[:, 2:] - rects[owners, 2:]).max(1)
            crossing += np.count_nonzero((owners >= 0) & (over > 0.5 * line.words[0].size_px))
            for owner, pairs in groupby(zip(owners.tolist(), line.words, strict=True), lambda pair: pair[0]):
                (outside if owner < 0 else slots[owner].lines).append(Line(None, [word for _, word in pairs]))
        filled = [slot for slot in slots if slot.lines]
        if (
            len(filled) < max(3, _LEAST_FILLED * len(slots))
            or 10 * crossing > len(filled)
            or _hides_cells(filled)
        ):
            return None
        way = -1 if is_leftward([self.item(line) for slot in filled for line in slot.lines]) else 1
        slots.sort(key=lambda slot: (slot.rect[1], way * slot.rect[0]))
        top = [slot for slot in slots if slot.rect[1] == slots[0].rect[1]]
        bold = [
            all(word.is_bold for s in row for line in s.lines for word in line.words) for row in (top, slots)
        ]
        for slot in slots:
            slot.lines = self.in_order(slot.lines)
            tagged = tags.cell_of(_block(slot.lines[0])) if slot.lines else None
            slot.header = bool(tagged and tagged[3]) or (
                slot in top and bold == [True, False] and any(s.lines for s in top)
            )
        return table_of(slots), outside

    def tagged(self, lines: list[Line], pictures: list[Part]) -> list[Part]:
        blocks = defaultdict(list)
        for line in lines:
            blocks[_block(line)].append(line)
        parts: list[Part] = []
        for table, paths in groupby(sorted(blocks), lambda path: (cell := tags.cell_of(path)) and cell[0]):
            own = {path: self.in_order(blocks[path]) for path in paths}
            if table and (slots := self._unruled(own)):
                parts.append(table_of(slots, table))
                continue
            for path, block in (_by_rows(own) if table else own).items():
                role, last = UNTOLD if table else tags.role_of(path), None
                for line in block:
                    rect = self.item(line).rect
                    if role.type == "picture" and swallow(pictures, line, rect):
                        continue
                    if last is None or rect[3] < last[1]:
                        parts.append(Part(rect, role, source=path))
                    parts[-1].add(line, last := rect)
        return parts

    def _unruled(self, blocks: dict[TagPath, list[Line]]) -> list[Slot] | None:
        """Tags give no rectangles, so cells meet half way between their texts. None if spans confuse that."""
        cells: dict[tuple[TagPath, int], Slot] = {}
        for path, lines in blocks.items():
            _, row, column, header = tags.cell_of(path) or ((), (), 0, False)
            rect = joined(self.item(line).rect for line in lines)
            slot = cells.setdefault((row, column), Slot(rect, header))
            slot.rect, slot.lines = joined((slot.rect, rect)), slot.lines + lines
        cuts = []
        for key, axis in ((0, 1), (1, 0)):
            names = sorted({place[key] for place in cells})
            spans = [
                joined(s.rect for place, s in cells.items() if place[key] == name)[axis::2] for name in names
            ]
            if len(names) < 2 or any(a[1] > b[0] for a, b in pairwise(spans)):
                return None
            edges = [spans[0][0] - 2, *((a[1] + b[0]) / 2 for a, b in pairwise(spans)), spans[-1][1] + 2]
            cuts.append(list(zip(names, pairwise(edges), strict=True)))
        slots = []
        for row_name, (top, bottom) in cuts[0]:
            for column_name, (left, right) in cuts[1]:
                found = cells.get((row_name, column_name), Slot((0, 0, 0, 0)))  # type: ignore[arg-type]
                slots.append(Slot((left, top, right, bottom), found.header, found.lines))
        return slots


def _by_rows(blocks: dict[TagPath, list[Line]]) -> dict[TagPath, list[Line]]:
    """The blocks of a table whose cells are not known; a row of single lines is one."""
    found: dict[TagPath, list[Line]] = {}
    for row, group in groupby(blocks, lambda path: (cell := tags.cell_of(path)) and cell[1]):
        own = {path: blocks[path] for path in group}
        lines = [line for block in own.values() for line in block]
        found |= {row: lines} if row and len(lines) == len(own) else own
    return found


def _hides_cells(slots: list[Slot]) -> bool:
    """Whether many ruled boxes hold several rows of numbers, or several columns."""
    stacked = apart = 0
    for slot in slots:
        levels = {round(line.words[0].baseline / line.words[0].size_px) for line in slot.lines}
        numbers = sum(not any(c.isalpha() for word in line.words for c in word.text) for line in slot.lines)
        stacked += len(levels) > 2 and numbers > 2
        apart += len(slot.lines) >= 2 * len(levels) > 2
    return 4 * max(stacked, apart) > len(slots)
