"""The regions of an annotation."""

from collections.abc import Hashable, Iterable, Mapping

from merit.digital.pdf.lines import Line
from merit.digital.structure.parts import Arrangement, Part, lattice, nearest
from merit.geometry import Rect, around, corners_of, holds, rounded, turned
from merit.model import Annotation, Box, Cell, Entity, Region

_SAME_EDGE_PX = 1.5


def regions_of(
    arrangement: Arrangement, entities: Mapping[Line, Entity], size_px: list[int], begun: set[Hashable]
) -> list[Region]:
    """`begun` holds the sources of the document's earlier regions, and gains those of this page."""
    regions: list[Region] = []
    for part in arrangement.parts:
        own = [entities[line] for line in part.lines if line in entities]
        drawn = part.slots or part.role.type == "picture"
        if not own and not drawn:
            continue
        box = _box(turned(part.rect, arrangement.direction, back=True), size_px)
        if not part.slots and own:
            box = around([*(entity["box"] for entity in own), *([box] if drawn else [])])
        region = Region(
            id=len(regions),
            type=part.role.type or "text",
            box=box,
            quad=_quad(box, arrangement),
            entities=[entity["id"] for entity in own],
        )
        if part.role.type is None:
            region["type_known"] = False
        if part.role.level:
            region["level"] = part.role.level
        if part.slots:
            region["cells"] = _cells(part, arrangement, entities, size_px)
        if part.role.type == "formula" and (latex := [e["latex"] for e in own if "latex" in e]):
            region["latex"] = r" \\ ".join(latex)
        if part.source is not None and part.source in begun:
            region["continued"] = True
        begun.add(part.source)
        regions.append(region)
    return regions


def _box(rect: Rect, size_px: list[int]) -> Box:
    width, height = size_px
    left, top = min(max(0, round(rect[0])), width - 1), min(max(0, round(rect[1])), height - 1)
    return [left, top, min(max(left + 1, round(rect[2])), width), min(max(top + 1, round(rect[3])), height)]


def _quad(rect: Iterable[float], arrangement: Arrangement) -> list[list[float]]:
    corners = rounded(corners_of(list(rect)))
    first = [(1, 0), (0, 1), (-1, 0), (0, -1)].index(arrangement.direction)  # type: ignore[arg-type]
    return corners[first:] + corners[:first]


def _cells(
    part: Part, arrangement: Arrangement, entities: Mapping[Line, Entity], size_px: list[int]
) -> list[Cell]:
    """Rows and columns are counted where a cell begins, since Word's own grid has many that none does."""
    starts = [lattice([slot.rect[axis] for slot in part.slots], _SAME_EDGE_PX) for axis in (0, 1)]
    cells = []
    for slot in part.slots:
        column, row = (nearest(starts[axis], slot.rect[axis]) for axis in (0, 1))
        columns, rows = (
            1
            + sum(
                start < slot.rect[axis + 2] - _SAME_EDGE_PX for start in starts[axis][first + 1 : first + 256]
            )
            for axis, first in enumerate((column, row))
        )
        rect = turned(slot.rect, arrangement.direction, back=True)
        box = _box(rect, size_px)
        inside = min(rect[:2]) >= 0 and rect[2] <= size_px[0] and rect[3] <= size_px[1]
        cells.append(
            Cell(
                row=row,
                column=column,
                rows=rows,
                columns=columns,
                header=slot.header,
                box=box,
                quad=_quad(rect if inside else box, arrangement),
                entities=[entities[line]["id"] for line in slot.lines if line in entities],
            )
        )
    return sorted(cells, key=lambda cell: (cell["row"], cell["column"]))


def add_entities(annotation: Annotation, entities: list[Entity]) -> None:
    """Add entities to a page, each in the cell that holds it or in a region of its own.

    The regions' boxes are fitted anew, so call it also when words have moved.
    """
    form, regions = annotation["form"], annotation.setdefault("regions", [])
    for region in regions:
        if region["entities"] and region["type"] not in ("table", "picture"):
            box = around(form[number]["box"] for number in region["entities"])
            if box != region["box"]:
                region["box"], region["quad"] = box, corners_of(box)
    for entity in entities:
        entity["id"] = len(form)
        form.append(entity)
        if "wrap" in entity and entity["wrap"][1] and (last := _text_ending_with(regions, entity["id"] - 1)):
            last["entities"].append(entity["id"])
            last["box"] = around((last["box"], entity["box"]))
            last["quad"] = corners_of(last["box"])
            continue
        cells = (
            (r, cell) for r in regions for cell in r.get("cells", ()) if holds(cell["box"], entity["box"])
        )
        table, cell = next(cells, (None, None))
        if table and cell:
            own = table["cells"].index(cell)
            before = {number for other in table["cells"][: own + 1] for number in other["entities"]}
            place = max((at for at, number in enumerate(table["entities"], 1) if number in before), default=0)
            table["entities"].insert(place, entity["id"])
            cell["entities"].append(entity["id"])
        else:
            box = entity["box"]
            region = Region(
                id=0, type="text", box=box, quad=corners_of(box), entities=[entity["id"]], type_known=False
            )
            regions.insert(_after_caption(regions, box), region)
    for number, region in enumerate(regions):
        region["id"] = number


def _text_ending_with(regions: list[Region], number: int) -> Region | None:
    return next((r for r in regions if r["entities"][-1:] == [number] and "cells" not in r), None)


def _after_caption(regions: list[Region], box: Box) -> int:
    """The place after the nearest region that stands above the box, or on its line before it."""
    middle, gaps = (box[1] + box[3]) / 2, {}
    for place, region in enumerate(regions, 1):
        left, top, right, bottom = region["box"]
        if bottom < middle or (top < middle and left < box[0]):
            gaps[place] = max(0, left - box[2], box[0] - right) + 2 * max(0, box[1] - bottom)
    return min(reversed(gaps), key=gaps.__getitem__, default=0)
