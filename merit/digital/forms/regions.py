"""The reading order of a form: each caption, and then its value."""

from merit.blanks.settings import CAPTION
from merit.geometry import around, corners_of
from merit.model import Annotation, Entity, Region


def part_at_captions(annotation: Annotation) -> None:
    """Captions that stand side by side can pass for one paragraph. Each ends a region here."""
    form, regions = annotation["form"], []
    for region in annotation["regions"]:
        parts: list[list[int]] = [[]]
        for number in region["entities"]:
            parts[-1].append(number)
            if form[number]["label"] == CAPTION and number != region["entities"][-1]:
                parts.append([])
        is_whole = len(parts) == 1 or "cells" in region
        regions += [region] if is_whole else [_of(region, [form[n] for n in part]) for part in parts]
    _number(annotation, regions)


def follow_captions(annotation: Annotation, written: list[list[Entity]]) -> None:
    """Give the lines of each value one region, after its caption's. A value in a table's cell stays there."""
    regions = annotation["regions"]
    owners = {number: region for region in regions for number in region["entities"]}
    moved: set[int] = set()
    after: dict[int, list[Region]] = {}
    for lines in written:
        own = [owners[line["id"]] for line in lines]
        if not lines or any("cells" in region for region in own):
            continue
        keys = (owners[key] for key, value in lines[0]["linking"] if value == lines[0]["id"])
        # Without a caption, or under a head that others share, it keeps its place.
        anchor = next((key for key in keys if key["id"] not in after and "cells" not in key), own[0])
        after.setdefault(anchor["id"], []).append(_of(own[0], lines))
        moved |= {region["id"] for region in own}
    ordered = [[region] * (region["id"] not in moved) + after.get(region["id"], []) for region in regions]
    _number(annotation, [region for group in ordered for region in group])


def _of(region: Region, entities: list[Entity]) -> Region:
    box = around(entity["box"] for entity in entities)
    return region | {"box": box, "quad": corners_of(box), "entities": [entity["id"] for entity in entities]}


def _number(annotation: Annotation, regions: list[Region]) -> None:
    for number, region in enumerate(regions):
        region["id"] = number
    annotation["regions"] = regions
