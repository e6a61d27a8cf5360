"""Layout analysis: regions as COCO, in DocLayNet's categories."""

from collections.abc import Iterator
from typing import get_args

from merit.dataset.examples import Example, Selection
from merit.dataset.renaming import UNKNOWN
from merit.exports.coco_files import Category, Object, clipped, coco_object, write_coco
from merit.exports.destination import Destination
from merit.model import RegionType

_UNTYPED = "images with regions whose source tells no type (a map with `regions: {unknown: text}` takes them)"


def write(selection: Selection, destination: Destination) -> None:
    def typed() -> Iterator[Example]:
        for example in selection.with_regions():
            if UNKNOWN in map(example.map.type_of, example.regions) and UNKNOWN not in example.map.regions:
                destination.skipped[_UNTYPED] += 1
            else:
                yield example

    write_coco(typed(), row, list(map(_category, selection.region_types)), destination)


def row(example: Example) -> list[Object]:
    """In reading order."""
    kept = [(kind, region) for region in example.regions if (kind := example.map.type_of(region))]
    return [
        coco_object(_category(kind), region["box"], clipped(region), order=order)
        for order, (kind, region) in enumerate(kept)
    ]


def _category(kind: str) -> Category:
    """DocLayNet spells `list_item` as `List-item`. A user's own names stay as they are."""
    name = kind.capitalize().replace("_", "-") if kind in get_args(RegionType) else kind
    return name, name
