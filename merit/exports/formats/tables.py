"""Table recognition, as PubTabNet: each table cut out, with its structure and its cells' text."""

import math
from itertools import count
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from merit.dataset.examples import Example, Selection
from merit.dataset.passages import Passages
from merit.dataset.tables import TextCell, table_of
from merit.exports.destination import Destination
from merit.geometry import boxes_around, corners_of
from merit.images import encode_png
from merit.model import Box, Outline, Region

FOLDERS = {"train": "train", "validation": "val", "test": "test"}
_MARGIN_PX = 4  # so that the outer rules are whole


def write(selection: Selection, destination: Destination) -> None:
    ids = count()
    for example in selection.with_regions():
        folder, found = FOLDERS[example.split], rows(example)
        destination.skipped["tables that a photo does not show whole"] += len(_tables(example)) - len(found)
        destination.skipped["images without a table"] += not _tables(example)
        for row in found:
            destination.write(f"{folder}/{row['filename']}", encode_png(row.pop("image")))
            destination.line(f"{folder}.jsonl", row | {"split": folder, "imgid": next(ids)})
        if found:
            destination.done(example)


def rows(example: Example) -> list[dict[str, Any]]:
    """One for each table that is whole in the image. Its `image` is an array."""
    whole = {number: table for number, table in enumerate(_tables(example)) if example.shows_all_of(table)}
    if not whole:
        return []
    pixels, passages, found = example.pixels(), Passages(example), []
    for number, region in whole.items():
        matrix, size_px = _upright(region)
        table = table_of(region, passages, example.size_px)
        cells = [_cell(cell, example, matrix, size_px) for cell in table.cells]
        to_centres = np.array([[1, 0, -0.5], [0, 1, -0.5], [0, 0, 1]])  # OpenCV counts from a pixel's centre
        warp = to_centres @ matrix @ np.linalg.inv(to_centres)
        found.append(
            {
                "filename": f"{example.id}_{number}.png",
                "sample": example.id,
                "html": {"structure": {"tokens": table.tokens()}, "cells": cells},
                "image": cv2.warpPerspective(pixels, warp, size_px, borderMode=cv2.BORDER_REPLICATE),
            }
        )
    return found


def _tables(example: Example) -> list[Region]:
    return [region for region in example.regions if region.get("cells") and example.map.type_of(region)]


def _upright(table: Region) -> tuple[NDArray[np.float64], tuple[int, int]]:
    """From the image to the table's crop, and the crop's size. Bent paper takes cells past the corners."""
    a, b, c, d = table["quad"]
    width, height = max(1, math.dist(a, b), math.dist(d, c)), max(1, math.dist(a, d), math.dist(b, c))
    square = np.array(corners_of([0, 0, width, height]), np.float32)
    matrix = cv2.getPerspectiveTransform(np.array(table["quad"], np.float32), square)
    # Whole pixels of a flat page stay whole, so that its crop is not blurred.
    phase = np.array(a) % 1
    corners = _moved([table["quad"], *(cell["quad"] for cell in table["cells"])], matrix).round(2) + phase
    low, high = np.floor(corners.min(0)) - _MARGIN_PX, np.ceil(corners.max(0)) + _MARGIN_PX
    shift = np.eye(3)
    shift[:2, 2] = phase - low
    return shift @ matrix, (int(high[0] - low[0]), int(high[1] - low[1]))


def _cell(cell: TextCell, example: Example, matrix: NDArray[Any], size_px: tuple[int, int]) -> dict[str, Any]:
    """`bbox` is around its text, as in PubTabNet, and `cell_bbox` around the cell."""

    def box(quads: list[Outline]) -> Box:
        return boxes_around(_moved(quads, matrix).round(2)[None], size_px)[0]

    found: dict[str, Any] = {"tokens": list(cell.text)}
    if cell.cell:
        form = example.annotation["form"]
        quads = [word["quad"] for number in cell.cell["entities"] for word in form[number]["words"]]
        found |= {"bbox": box(quads or [cell.cell["quad"]])} if cell.text else {}
        found["cell_bbox"] = box([cell.cell["quad"]])
    return found


def _moved(quads: list[Outline], matrix: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(cv2.perspectiveTransform(np.array(quads, float).reshape(1, -1, 2), matrix)[0])
