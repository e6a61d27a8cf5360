"""COCO: words, entities, tables, cells, stamps and signatures, with boxes and outlines."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import cv2
import numpy as np

from merit.dataset.examples import Example, Selection
from merit.dataset.passages import Passages
from merit.dataset.tables import is_in_frame
from merit.exports.coco_files import Object, clipped, coco_object, crowd_object, write_coco
from merit.exports.destination import Destination
from merit.fields import pattern_of
from merit.geometry import around, corners_of
from merit.model import Box, Entity, Outline

_WORD, _TABLE, _CELL = ("text", "word"), ("layout", "table"), ("layout", "cell")
_GRID = 3  # rows and columns that make a table of a Word table without repeated records


def write(selection: Selection, destination: Destination) -> None:
    known = [_WORD, _TABLE, _CELL, ("mark", "stamp"), ("mark", "signature"), ("mark", "qr")]
    write_coco(selection, row, known + [("entity", label) for label in selection.labels], destination)
    if destination.without_regions:
        destination.notes.append(
            f"{destination.without_regions:,} of the images have no regions, as in runs of release 0.1, so "
            "their tables and cells hug the text and empty cells are absent"
        )


def row(example: Example) -> list[Object]:
    objects = []
    for entity in example.form:
        objects += [coco_object(_WORD, one["box"], one["quad"], text=one["text"]) for one in entity["words"]]
        box, outline = _extent([entity], example)
        outline = entity.get("polygon", outline)
        objects.append(coco_object(("entity", entity["label"]), box, outline, text=entity["text"]))
    objects += _tables(example) if example.has_regions else _tables_of_text(example)
    for mark in example.annotation["marks"]:
        state = {"checked": mark["checked"]} if "checked" in mark else {}
        objects.append(coco_object(("mark", mark["kind"]), mark["box"], clipped(mark), **state))
    return objects + [crowd_object(_WORD, area, example.size_px) for area in example.ignored]


def _tables(example: Example) -> Iterator[Object]:
    passages = Passages(example)
    for number, table in enumerate(region for region in example.regions if region["type"] == "table"):
        if example.map.type_of(table):
            yield coco_object(_TABLE, table["box"], clipped(table), table=number)
            for cell in (cell for cell in table.get("cells", ()) if is_in_frame(cell, example.size_px)):
                about = {key: value for key, value in cell.items() if key not in ("box", "quad", "entities")}
                text = passages.text([cell])
                yield coco_object(_CELL, cell["box"], clipped(cell), table=number, text=text, **about)


def _tables_of_text(example: Example) -> Iterator[Object]:
    """Without regions, all that is known of a cell is its text."""
    tables: dict[int, dict[tuple[int, int], list[Entity]]] = defaultdict(lambda: defaultdict(list))
    for entity in (entity for entity in example.form if "cell" in entity):
        table, row, column = entity["cell"]
        tables[table][row, column].append(entity)
    flat = example.flat.annotation["form"] if tables else []
    for table in sorted(tables.keys() & _data_tables(flat)):
        cells = tables[table]
        rows = sorted({e["cell"][1] for e in flat if "cell" in e and e["cell"][0] == table})  # of this page
        yield coco_object(
            _TABLE, *_extent([e for cell in cells.values() for e in cell], example), table=table
        )
        for (row, column), cell in cells.items():
            text = " ".join(entity["text"] for entity in cell)
            yield coco_object(
                _CELL, *_extent(cell, example), table=table, row=rows.index(row), column=column, text=text
            )


def _data_tables(form: list[Entity]) -> set[int]:
    """Word tables also lay out letterheads and signatures. Those have no rows of records, and no grid."""
    columns: dict[tuple[int, int], set[int]] = defaultdict(set)
    listed: dict[tuple[int, int, tuple[int, ...]], set[int]] = defaultdict(set)
    for entity in form:
        if "cell" in entity:
            table, row, column = entity["cell"]
            columns[table, row].add(column)
            if indexes := pattern_of(entity.get("field", ""))[1]:
                listed[table, row, indexes].add(column)
    wide_rows = Counter(table for (table, _), filled in columns.items() if len(filled) >= _GRID)
    grids = {table for table, rows in wide_rows.items() if rows >= _GRID}
    return grids | {table for (table, _, _), filled in listed.items() if len(filled) > 1}


def _extent(entities: list[Entity], example: Example) -> tuple[Box, Outline]:
    box = around([entity["box"] for entity in entities])
    if example.sample.stage == "digital":
        return box, corners_of(box)
    hull = [point for entity in entities for word in entity["words"] for point in word["quad"]]
    if len(hull) > 4:
        hull = cv2.convexHull(np.array(hull, np.float32)).reshape(-1, 2).astype(float).round(2).tolist()
    return box, hull if len(hull) > 2 else corners_of(box)
