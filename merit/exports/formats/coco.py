"""COCO: words, entities, tables, cells, stamps and signatures, with boxes and outlines."""

import shutil
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count
from typing import Any

import cv2
import numpy as np
import orjson

from merit.dataset.examples import Example, Selection
from merit.exports.destination import Destination
from merit.fields import pattern_of
from merit.geometry import around, corners_of
from merit.images import NOTICE
from merit.model import Area, Box, Entity, Mark, Outline

Category = tuple[str, str]  # supercategory, name
Thing = tuple[Category, Box, Outline, dict[str, Any]]
_WORD, _TABLE, _CELL = ("text", "word"), ("layout", "table"), ("layout", "cell")
_GRID = 3  # rows and columns that make a table of a Word table without repeated records


def write(selection: Selection, destination: Destination) -> None:
    known = [_WORD, _TABLE, _CELL, ("mark", "stamp"), ("mark", "signature"), ("mark", "qr")]
    known += [("entity", label) for label in selection.labels]
    categories = {category: number for number, category in enumerate(known, 1)}
    ids = count(1)
    for image_id, example in enumerate(selection, 1):
        width, height = example.size_px
        image = {"id": image_id, "file_name": example.image_name, "width": width, "height": height}
        annotations = [
            {
                "id": next(ids),
                "image_id": image_id,
                "category_id": categories.setdefault(category, len(categories) + 1),
                "iscrowd": 0,
                **_shape(box, outline),
                **extras,
            }
            for category, box, outline, extras in _things(example)
        ]
        destination.extend(_file(example.split), annotations, b'{"annotations":[', b"")
        destination.extend(f"{example.split}.images", [image], b"", b"")
        destination.write(f"{example.split}/{example.image_name}", example.image())
        destination.done(example)
    rest = {"categories": _described(categories), "info": {"description": NOTICE}, "licenses": []}
    for split in destination.counts:
        file, images = destination.stream(_file(split)), destination.path(f"{split}.images")
        destination.stream(images.name).flush()
        file.write(b'],\n"images":[')
        with images.open("rb") as listed:
            shutil.copyfileobj(listed, file)
        images.unlink()
        file.write(b"],\n" + orjson.dumps(rest)[1:])


def _file(split: str) -> str:
    return f"annotations/instances_{split}.json"


def _described(categories: dict[Category, int]) -> list[dict[str, Any]]:
    """Readers look categories up by name, and a label may be called `table` too."""
    uses = Counter(name for _, name in categories)
    return [
        {
            "id": number,
            "name": f"{group}.{name}" if group == "entity" and uses[name] > 1 else name,
            "supercategory": group,
        }
        for (group, name), number in categories.items()
    ]


def _shape(box: Box, outline: Outline) -> dict[str, Any]:
    left, top, right, bottom = box
    flat, twice_area = [], 0.0
    last_x, last_y = outline[-1]
    for x, y in outline:
        twice_area += last_x * y - x * last_y
        flat += [
            left if x < left else right if x > right else x,
            top if y < top else bottom if y > bottom else y,
        ]
        last_x, last_y = x, y
    return {
        "bbox": [left, top, right - left, bottom - top],
        "area": round(abs(twice_area) / 2, 1),
        "segmentation": [flat],
    }


def _things(example: Example) -> Iterator[Thing]:
    bent = example.sample.stage == "photo"
    tables: dict[int, dict[tuple[int, int], list[Entity]]] = defaultdict(lambda: defaultdict(list))
    for entity in example.form:
        for word in entity["words"]:
            yield _WORD, word["box"], word["quad"], {"text": word["text"]}
        box, outline = _extent([entity], bent)
        yield ("entity", entity["label"]), box, entity.get("polygon", outline), {"text": entity["text"]}
        if "cell" in entity:
            table, row, column = entity["cell"]
            tables[table][row, column].append(entity)
    for table in sorted(tables.keys() & _data_tables(example.flat.annotation["form"])):
        cells = tables[table]
        rows = sorted({e["cell"][1] for e in example.flat.form if "cell" in e and e["cell"][0] == table})
        yield _TABLE, *_extent([entity for cell in cells.values() for entity in cell], bent), {"table": table}
        for (row, column), cell in cells.items():
            text = " ".join(entity["text"] for entity in cell)
            about = {
                "table": table,
                "row": rows.index(row),
                "column": column,
                "text": text,
            }  # rows of this page
            yield _CELL, *_extent(cell, bent), about
    for mark in example.annotation["marks"]:
        yield ("mark", mark["kind"]), mark["box"], _mark_outline(mark), {}
    for area in example.ignored:
        outline = _mark_outline(area)
        crowd = {"iscrowd": 1, "segmentation": _run_lengths(area["box"], outline, example.size_px)}
        yield _WORD, area["box"], outline, crowd


def _run_lengths(box: Box, outline: Outline, size_px: list[int]) -> dict[str, Any]:
    """COCO gives a crowd as a mask: runs outside and inside it by turns, column after column."""
    (left, top, right, bottom), (width, height) = box, size_px
    columns = np.zeros((right - left, height), np.uint8)
    cv2.fillPoly(columns, [(np.array(outline) - (left + 0.5, 0.5))[:, ::-1].round().astype(np.int32)], (1,))
    columns[:, :top] = columns[:, bottom:] = 0
    changes = np.flatnonzero(np.diff(columns.ravel(), prepend=0, append=0)) + left * height
    return {"size": [height, width], "counts": np.diff(changes, prepend=0, append=width * height).tolist()}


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


def _extent(entities: list[Entity], bent: bool) -> tuple[Box, Outline]:
    box = around([entity["box"] for entity in entities])
    if not bent:
        return box, corners_of(box)
    points = [point for entity in entities for word in entity["words"] for point in word["quad"]]
    hull = points if len(points) == 4 else _rounded(cv2.convexHull(np.array(points, np.float32)))
    return box, hull if len(hull) > 2 else corners_of(box)


def _mark_outline(mark: Mark | Area) -> Outline:
    """The quad is the turned picture's, and the box hugs its ink: the ink is inside both."""
    box = corners_of(mark["box"])
    area, both = cv2.intersectConvexConvex(np.array(mark["quad"], np.float32), np.array(box, np.float32))
    return _rounded(both) if area > 0 else box


def _rounded(points: np.ndarray) -> Outline:
    return points.reshape(-1, 2).astype(float).round(2).tolist()
