"""The parts of a filled template's page, in the order of the document."""

from bisect import bisect
from collections import defaultdict
from itertools import groupby

from merit.digital.docx.marked import BODY, Block, Marked, Place, TableCell
from merit.digital.docx.roles import Role
from merit.digital.pdf.device import Paint
from merit.digital.pdf.glyphs import Drawing
from merit.digital.pdf.lines import Line
from merit.digital.pdf.raster import Layers
from merit.digital.structure.figures import BACKGROUND, find_figures
from merit.digital.structure.flow import Item, paragraphs, rows_in_order
from merit.digital.structure.parts import (
    Arrangement,
    Part,
    Slot,
    doubt_headings,
    insert,
    lattice,
    nearest,
    order_of,
    swallow,
    table_of,
)
from merit.geometry import Rect, area_of, holds, joined, padded, shared

_RULE_MM = 1.1  # a cell's side moves this far at most, to the middle of its rule


def template_parts(
    lines: list[Line], drawing: Drawing, marked: Marked, layers: Layers, px_per_mm: float
) -> Arrangement:
    owned, loose = _owned(lines)
    placed, slots = _tables(drawing.paints, marked, px_per_mm)
    tables = [part for _, _, part in placed]
    for block, line in owned:
        if own := slots.get(block.cell):
            (next((slot for slot in own[1:] if holds(slot.rect, line.bounds)), None) or own[0]).lines.append(
                line
            )
    parts = _in_document_order(placed + _paragraphs([entry for entry in owned if entry[0].cell not in slots]))
    doubt_headings(parts)

    width, height = layers.size_px
    paints = _drawings(drawing.paints, marked, tables, loose)
    prose = [line.bounds for _, line in owned if not line.words[0].outlined] if paints else []
    pictures = [
        Part(rect, Role("picture"))
        for rect in find_figures(paints, (0, 0, width, height), px_per_mm, [], prose)
        if not prose or area_of(rect) < BACKGROUND * width * height
    ]
    rows = [
        [item for item in row if item.line and not swallow(pictures + tables, item.line, item.rect)]
        for row in rows_in_order([Item(line.bounds, line) for line in loose])
    ]
    insert(parts, pictures + paragraphs([row for row in rows if row]))
    return Arrangement(parts)


def _paragraphs(owned: list[tuple[Block, Line]]) -> list[tuple[Place, int, Part]]:
    """A part for each paragraph in each column."""
    placed, latest = [], dict[Block, Part]()
    for block, line in owned:
        if block not in latest or _begins_column(line, latest[block]):
            repeats = block.role.type in ("page_header", "page_footer", None)
            latest[block] = Part(line.bounds, block.role, source=None if repeats else block)
            placed.append((block.place, block.serial, latest[block]))
        latest[block].add(line, line.bounds)
    for _, _, part in placed:
        if all(line.stretch and line.stretch.latex is not None for line in part.loose):
            part.role = Role("formula")
    return placed


def _drawings(paints: list[Paint], marked: Marked, tables: list[Part], loose: list[Line]) -> list[Paint]:
    """What may be part of a picture."""
    found = []
    for paint in paints:
        if paint.kind == "image":
            found.append(paint)
        elif paint.kind == "rule" or paint.colour in marked.shades or paint.colour in marked.inks:
            continue
        elif sum(holds(paint.rect, line.bounds) for line in loose) > 1:
            found.append(paint._replace(kind="shape"))  # a chart, whose bars alone would pass for shading
        elif not any(holds(table.rect, paint.rect) for table in tables):
            found.append(paint)
    return found


def _begins_column(line: Line, part: Part) -> bool:
    """Whether it stands beside the part, and above its last line."""
    (left, _, right, bottom), word = line.bounds, line.words[0]
    beside = word.clusters[0].span.face.direction == (1, 0) and (left > part.rect[2] or right < part.rect[0])
    return beside and bottom < part.loose[-1].bounds[1] - 0.3 * word.size_px


def _owned(lines: list[Line]) -> tuple[list[tuple[Block, Line]], list[Line]]:
    """The lines of paragraphs in their order, with the numbers that LibreOffice adds; and the other lines."""
    entries: list[tuple[float, Block, Line]] = [
        (s.serial, s.block, line) for line in lines if (s := line.stretch)
    ]
    unmarked, loose = [line for line in lines if not line.stretch], []
    by_drawing = sorted(entries if unmarked else (), key=lambda entry: _order(entry[2]))
    orders = [_order(line) for _, _, line in by_drawing]
    for line in unmarked:
        at = bisect(orders, _order(line))
        after, before = by_drawing[at : at + 1], by_drawing[max(0, at - 1) : at]
        if (
            after
            and after[0][1].role.numbered
            and not (before and before[0][1] is after[0][1])
            and _level(line, after[0][2])
        ):
            entries.append((after[0][1].serial, after[0][1], line))
        elif before and _beside(line, before[0][2]):
            entries.append((before[0][0] + 0.5, before[0][1], line))
        elif after and _beside(line, after[0][2]):
            entries.append((after[0][0] - 0.5, after[0][1], line))
        else:
            loose.append(line)
    entries.sort(key=lambda entry: entry[0])
    return [(block, line) for _, block, line in entries], loose


def _order(line: Line) -> int:
    return line.words[0].clusters[0].span.order


def _level(line: Line, other: Line) -> bool:
    return abs(line.words[0].baseline - other.words[0].baseline) < 0.6 * other.words[0].size_px


def _beside(line: Line, other: Line) -> bool:
    return _level(line, other) and bool(shared(padded(line.bounds, other.words[0].size_px), other.bounds))


def _tables(
    paints: list[Paint], marked: Marked, px_per_mm: float
) -> tuple[list[tuple[Place, int, Part]], dict[TableCell | None, list[Slot]]]:
    """A part for each table in each column, and the places at which each cell is drawn."""
    slots: dict[TableCell | None, list[Slot]] = {}
    tables: dict[int, list[tuple[TableCell, Slot]]] = defaultdict(list)
    for paint in paints if marked.shades else ():
        if shade := marked.shades.get(paint.colour or 0):
            own = slots.setdefault(shade.cell, [])
            if same := next(
                (slot for slot in own if slot.rect == paint.rect or shared(padded(slot.rect, 1), paint.rect)),
                None,
            ):
                same.rect = joined((same.rect, paint.rect))
            else:
                own.append(Slot(paint.rect, shade.cell.header))
                tables[shade.cell.table].append((shade.cell, own[-1]))
    rules = [paint.rect for paint in paints if paint.kind == "rule"]
    placed = []
    for number, cells in tables.items():
        for column in _columns(cells):
            column.sort(key=lambda entry: entry[0].serial)
            first = next((cell for cell, _ in column if not cell.header), column[0][0])
            repeats = first.place.story != BODY
            _snap([slot for _, slot in column], rules, _RULE_MM * px_per_mm)
            placed.append(
                (
                    first.place,
                    first.serial,
                    table_of([slot for _, slot in column], None if repeats else number),
                )
            )
    return placed, slots


def _columns(cells: list[tuple[TableCell, Slot]]) -> list[list[tuple[TableCell, Slot]]]:
    columns: list[list[tuple[TableCell, Slot]]] = []
    right = 0.0
    for entry in sorted(cells, key=lambda entry: entry[1].rect[0]):
        if not columns or entry[1].rect[0] > right + 2:
            columns.append([])
        columns[-1].append(entry)
        right = max(right, entry[1].rect[2])
    return columns


def _snap(slots: list[Slot], rules: list[Rect], reach: float) -> None:
    """Neighbours share their sides, and a side lies on the middle of its rule."""
    whole = padded(joined(slot.rect for slot in slots), reach)
    near = [rule for rule in rules if holds(whole, rule)]
    moved = []
    for axis in (0, 1):
        sides = {side for slot in slots for side in slot.rect[axis::2]}
        lines = lattice(list(sides), 1.5)
        drawn = sorted({rule[axis] for rule in near if rule[axis + 2] - rule[axis] < 0.5})
        rooms = [
            min(
                reach, 0.45 * min((abs(a - b) for b in lines[max(0, i - 1) : i + 2] if b != a), default=reach)
            )
            for i, a in enumerate(lines)
        ]
        middles = [
            _middle(drawn[bisect(drawn, a - room) : bisect(drawn, a + room)], a)
            for a, room in zip(lines, rooms, strict=True)
        ]
        moved.append({side: middles[nearest(lines, side)] for side in sides})
    for slot in slots:
        left, top, right, bottom = slot.rect
        slot.rect = moved[0][left], moved[1][top], moved[0][right], moved[1][bottom]


def _middle(rules: list[float], default: float) -> float:
    """Of a single rule or a double one."""
    return (rules[0] + rules[-1]) / 2 if rules else default


def _in_document_order(placed: list[tuple[Place, int, Part]]) -> list[Part]:
    """Text boxes follow their anchor; those of one anchor stand as they do on the page."""
    boxes: dict[tuple[int, int], list[Rect]] = defaultdict(list)
    for place, _, part in placed:
        if place.box:
            boxes[place.box].append(part.rect)
    ranks: dict[tuple[int, int], int] = {}
    for _, group in groupby(sorted(boxes), lambda box: box[0]):
        own = list(group)
        ranks |= {
            own[index]: rank for rank, index in enumerate(order_of([joined(boxes[box]) for box in own]))
        }

    def key(entry: tuple[Place, int, Part]) -> tuple[int, ...]:
        place, serial, _ = entry
        return (place.story, place.box[0], ranks[place.box], serial) if place.box else (place.story, serial)

    return [part for _, _, part in sorted(placed, key=key)]
