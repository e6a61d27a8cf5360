"""COCO's files, for the formats that have them."""

import shutil
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import count
from typing import Any

import cv2
import numpy as np
import orjson

from merit.dataset.examples import Example
from merit.exports.destination import Destination
from merit.geometry import corners_of
from merit.images import NOTICE
from merit.model import Area, Box, Cell, Mark, Outline, Region

Category = tuple[str, str]  # supercategory, name
Object = dict[str, Any]  # an annotation without its ids, and with its `category`


def annotations_file(split: str) -> str:
    return f"annotations/instances_{split}.json"


def coco_object(category: Category, box: Box, outline: Outline, **extras: Any) -> Object:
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
        "category": category,
        "iscrowd": 0,
        "bbox": [left, top, right - left, bottom - top],
        "area": round(abs(twice_area) / 2, 1),
        "segmentation": [flat],
        **extras,
    }


def crowd_object(category: Category, area: Area | Region, size_px: list[int]) -> Object:
    """An area in which that category is not scored. Its mask is runs outside and inside, column by column."""
    (left, top, right, bottom), (width, height), outline = area["box"], size_px, clipped(area)
    columns = np.zeros((right - left, height), np.uint8)
    cv2.fillPoly(columns, [(np.array(outline) - (left + 0.5, 0.5))[:, ::-1].round().astype(np.int32)], (1,))
    columns[:, :top] = columns[:, bottom:] = 0
    changes = np.flatnonzero(np.diff(columns.ravel(), prepend=0, append=0)) + left * height
    mask = {"size": [height, width], "counts": np.diff(changes, prepend=0, append=width * height).tolist()}
    return coco_object(category, area["box"], outline, iscrowd=1, segmentation=mask)


def clipped(thing: Mark | Area | Region | Cell) -> Outline:
    """The part of its quad that is in its box. A turned stamp's quad is larger, and a photo may cut one."""
    box = corners_of(thing["box"])
    area, both = cv2.intersectConvexConvex(
        cv2.convexHull(np.array(thing["quad"], np.float32)), np.array(box, np.float32)
    )
    return both.reshape(-1, 2).astype(float).round(2).tolist() if area > 0 else box


def write_coco(
    examples: Iterable[Example],
    row: Callable[[Example], list[Object]],
    known: list[Category],
    destination: Destination,
) -> None:
    categories = {category: number for number, category in enumerate(known, 1)}
    ids = count(1)
    for image_id, example in enumerate(examples, 1):
        width, height = example.size_px
        image = {"id": image_id, "file_name": example.image_name, "width": width, "height": height}
        annotations = [
            {
                "id": next(ids),
                "image_id": image_id,
                "category_id": categories.setdefault(one.pop("category"), len(categories) + 1),
                **one,
            }
            for one in row(example)
        ]
        destination.extend(annotations_file(example.split), annotations, b'{"annotations":[', b"")
        destination.extend(f"{example.split}.images", [image], b"", b"")
        destination.write(f"{example.split}/{example.image_name}", example.image())
        destination.done(example)
    rest = {"categories": _described(categories), "info": {"description": NOTICE}, "licenses": []}
    for split in destination.counts:
        file, images = destination.stream(annotations_file(split)), destination.path(f"{split}.images")
        destination.stream(images.name).flush()
        file.write(b'],\n"images":[')
        with images.open("rb") as listed:
            shutil.copyfileobj(listed, file)
        images.unlink()
        file.write(b"],\n" + orjson.dumps(rest)[1:])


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
