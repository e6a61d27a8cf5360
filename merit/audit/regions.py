"""An annotation's regions against its entities, and a photo's against those of its flat page."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, product

from merit.audit.faults import Problem, quoted
from merit.geometry import around, holds, padded, shared
from merit.model import Annotation, Entity, Region

_SLACK_PX = 3
_FITTED = ("table", "picture")  # any other region is just as large as its words


def region_problems(annotation: Annotation) -> Iterator[Problem]:
    regions, form, flat = annotation.get("regions"), annotation["form"], "scene" not in annotation
    if regions is None:
        return
    if [region["id"] for region in regions] != list(range(len(regions))):
        yield "regions", "the regions' ids do not run from 0"
    owners = Counter(number for region in regions for number in region["entities"])
    if strangers := [number for number in owners if number >= len(form)]:
        yield "regions", f"a region lists entity {strangers[0]}, which does not exist"
        return
    for entity in form:
        if owners[entity["id"]] != 1:
            yield "regions", f"{quoted(entity['text'])} is in {owners[entity['id']]} regions, not in one"
    for region in regions:
        own, name = (
            [form[number] for number in region["entities"]],
            f"region {region['id']} ({region['type']})",
        )
        if (region["type"] == "table") != ("cells" in region):
            yield "regions", f"{name}: a table has cells, and nothing else has"
        elif "cells" in region:
            yield from _table_problems(region, form, name, flat)
        elif own:
            yield from _paragraph_problems(region, own, name, flat)
        elif region["type"] not in _FITTED:
            yield "regions", f"{name} has no entity"


def _paragraph_problems(region: Region, own: list[Entity], name: str, flat: bool) -> Iterator[Problem]:
    words, room = around(entity["box"] for entity in own), region["box"]
    overhang = [room[0] - words[0], room[1] - words[1], words[2] - room[2], words[3] - room[3]]
    if max(overhang) > _SLACK_PX or (flat and region["type"] not in _FITTED and min(overhang) < -_SLACK_PX):
        yield "regions", f"the box {room} of {name} is not that of its words"
    for first, second in pairwise(own) if flat and region["type"] not in (*_FITTED, "formula") else ():
        (ax, ay), (bx, by), *_ = second["words"][0]["quad"]
        height = max(entity["box"][3] - entity["box"][1] for entity in (first, second))
        if (
            ay == by
            and ax < bx
            and second["box"][3] < first["box"][1] - height / 2
            and shared(padded(first["box"], height), padded(second["box"], height))
        ):
            yield "regions", f"{name} reads {quoted(second['text'])} after the line below it"


def _table_problems(region: Region, form: list[Entity], name: str, flat: bool) -> Iterator[Problem]:
    cells = region["cells"]
    if sorted(number for cell in cells for number in cell["entities"]) != sorted(region["entities"]):
        yield "regions", f"the cells of {name} do not hold its entities, each once"
        return
    taken: set[tuple[int, int]] = set()
    starts = {(cell["row"], cell["column"]): cell for cell in cells}
    for cell in cells:
        row, column = cell["row"], cell["column"]
        where = f"row {row}, column {column} of {name}"
        last_row, last_column = row + min(cell["rows"], len(cells)), column + min(cell["columns"], len(cells))
        places = set(product(range(row, last_row), range(column, last_column)))
        if places & taken:
            yield "regions", f"two cells cover {where}"
        taken |= places
        if not holds(padded(region["box"], _SLACK_PX), cell["box"]):
            yield "regions", f"{where} lies outside the table"
        if not flat:
            continue
        for number in cell["entities"]:
            if not shared(padded(cell["box"], _SLACK_PX), form[number]["box"]):
                yield "regions", f"{quoted(form[number]['text'])} lies outside {where}"
        right, below = starts.get((row, last_column)), starts.get((last_row, column))
        for other, corner in ((right, 1), (below, 3)):
            if other and math.dist(cell["quad"][corner], other["quad"][0]) > _SLACK_PX:
                yield "regions", f"{where} does not meet the next cell"


def carried_problems(photo: Annotation, flat: Annotation) -> Iterator[Problem]:
    """The photo has the page's regions in their order, but for those that do not show."""

    def about(region: Region) -> tuple[object, ...]:
        cells = [
            (c["row"], c["column"], c["rows"], c["columns"], c["header"]) for c in region.get("cells", ())
        ]
        return region["type"], region.get("level"), region.get("type_known"), region.get("continued"), cells

    if "regions" in photo and "regions" in flat:
        rest = map(about, flat["regions"])
        if not all(about(region) in rest for region in photo["regions"]):
            yield "regions", "its regions are not those of the flat page, in their order"
