"""Layout analysis: regions as COCO, in DocLayNet's categories."""

from collections.abc import Collection, Iterator
from typing import get_args

from merit.dataset.examples import Example, Selection
from merit.dataset.renaming import UNKNOWN, type_name
from merit.exports.coco_files import Category, Object, clipped, coco_object, crowd_object, write_coco
from merit.exports.destination import Destination
from merit.model import Region, RegionType

_UNTYPED = "images whose source tells few types of region (a map with `regions: {unknown: text}` takes them)"
_LIKELY: tuple[RegionType, ...] = (
    "section_header",
    "text",
    "title",
)  # what a paragraph without a style turns out to be


def write(selection: Selection, destination: Destination) -> None:
    def typed() -> Iterator[Example]:
        for example in selection.with_regions():
            untyped = sum(len(one["entities"]) for one in example.regions if _is_untyped(one, example))
            if 2 * untyped > len(example.form):
                destination.skipped[_UNTYPED] += 1
            else:
                yield example

    types = selection.region_types
    write_coco(typed(), lambda example: row(example, types), list(map(_category, types)), destination)


def row(example: Example, types: Collection[str] | None = None) -> list[Object]:
    """In reading order. A region without a type is a crowd of each likely one that is among `types`."""
    likely = dict.fromkeys(example.map.regions.get(name, name) for name in _LIKELY)
    crowds = [_category(kind) for kind in likely if kind and (types is None or kind in types)]
    kept = [(kind, region) for region in example.regions if (kind := example.map.type_of(region))]
    objects = []
    for order, (kind, region) in enumerate(kept):
        if _is_untyped(region, example):
            objects += [crowd_object(one, region, example.size_px) | {"order": order} for one in crowds]
        else:
            objects.append(coco_object(_category(kind), region["box"], clipped(region), order=order))
    return objects


def _is_untyped(region: Region, example: Example) -> bool:
    return type_name(region) == UNKNOWN and UNKNOWN not in example.map.regions


def _category(kind: str) -> Category:
    """DocLayNet spells `list_item` as `List-item`. A user's own names stay as they are."""
    name = kind.capitalize().replace("_", "-") if kind in get_args(RegionType) else kind
    return name, name
