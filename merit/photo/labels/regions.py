"""A page's regions and areas to ignore, carried into its photo."""

from collections.abc import Callable
from typing import Any

from merit.geometry import around, boxes_around
from merit.model import Area, Entity, Region
from merit.photo.labels import quads
from merit.photo.mesh import Array
from merit.photo.scene.view import View

_LEAST_SHOWN = 0.5  # of a region without words


def carried(things: list[Any], size_px: Array, view: View, points: int) -> list[Any]:
    """Each with the box and the quad that hug it in the photo, judged at `points` along each side."""
    outlines = (
        quads.hugging(view.in_photo(quads.spread(quads.of(things) / size_px, points, points))).round(2) + 0.0
    )
    places = zip(things, boxes_around(outlines, view.camera.size_px), outlines.tolist(), strict=True)
    return [thing | {"box": box, "quad": quad} for thing, box, quad in places]


def areas_in_photo(
    areas: list[Area], size_px: Array, view: View, shown: Callable[[list[Any]], Array]
) -> list[Area]:
    return [area for area, share in zip(carried(areas, size_px, view, 5), shown(areas), strict=True) if share]


def regions_in_photo(
    flat: list[Region],
    kept: dict[int, Entity],
    whole: set[int],
    size_px: Array,
    view: View,
    shown: Callable[[list[Any]], Array],
) -> list[Region]:
    """`kept` gives the photo's entities by their flat ids; `whole` are those that lost no word."""
    wordless = [region for region in flat if not region["entities"]]
    shares = dict(zip((region["id"] for region in wordless), shown(wordless), strict=True))
    flat = [
        r
        for r in flat
        if kept.keys() & r["entities"] or (not r["entities"] and shares[r["id"]] > _LEAST_SHOWN)
    ]
    cells = iter(carried([cell for region in flat for cell in region.get("cells", ())], size_px, view, 3))
    regions = carried(flat, size_px, view, 7)
    for number, region in enumerate(regions):
        if not whole.issuperset(region["entities"]):
            region.pop("latex", None)
        if "cells" in region:
            region["cells"] = [next(cells) for _ in region["cells"]]
        for holder in (*region.get("cells", ()), region):
            words = [kept[old] for old in holder["entities"] if old in kept]
            holder["entities"] = [entity["id"] for entity in words]
            # A fold between the points that were tried can lift a word or a cell out of it.
            holder["box"] = around(one["box"] for one in (holder, *words, *holder.get("cells", ())))
        region["id"] = number
    return regions
