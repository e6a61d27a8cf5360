"""Boxes under, beside and around one another."""

from math import inf

from merit.layouts.offer import Block
from merit.layouts.setter import PLACES, Box, Laid, inset

_PADDING_MM = {  # inside a frame: top, right, bottom, left
    "box": (2, 2.5, 2, 2.5),
    "tint": (2.5, 3, 2.5, 3),
    "solid": (3.5, 4, 3.5, 4),
    "above": (1.5, 0, 0, 0),
    "below": (0, 0, 2, 0),
    "strip": (0.8, 2, 0.8, 2),
    "pale_strip": (0.8, 2, 0.8, 2),
    "cell": (0.6, 1, 0.6, 1.5),
    "bar": (0, 0, 0, 3),
}


def space(height_mm: float) -> list[Block]:
    return [{"space": round(height_mm, 1)}] if height_mm >= 0.3 else []


def stack(boxes: list[Box], spacing_mm: float, flush_right: bool, *, divisible: bool = False) -> Box:
    """One under another. Each takes the height that it needs, and its `size` of the width.

    A page may end between `divisible` boxes: the space there notes how much stands `below` it.
    """
    boxes = [framed(box) for box in boxes]

    def lay(width_mm: float, side: str) -> Laid:
        blocks: list[Block] = []
        height_mm = spacing_mm * (len(boxes) - 1)
        for box in boxes:
            own_mm = min(width_mm, max(box.need_mm, width_mm * box.size))
            spare_mm = width_mm - own_mm
            if box.place == 1:
                laid = _at_right(box, own_mm, flush_right)
            else:
                laid = box.lay(own_mm, "centre" if box.place == 0.5 else side if box.size >= 1 else "left")
            inset(laid, spare_mm * box.place, spare_mm * (1 - box.place))
            for block in blocks:
                if "below" in block:
                    block["below"] += spacing_mm + laid.height_mm
            if blocks:
                blocks += [one | {"below": laid.height_mm} if divisible else one for one in space(spacing_mm)]
            blocks += laid.blocks
            height_mm += laid.height_mm
        return Laid(blocks, height_mm)

    whole_mm = max(inf if box.place else box.whole_mm for box in boxes)
    ranges_right = all(box.ranges_right for box in boxes)
    return Box(max(box.need_mm for box in boxes), lay, whole_mm, ranges_right=ranges_right)


def row(boxes: list[Box], gutter_mm: float, valign: str, flush_right: bool) -> Box:
    """Side by side, in the ratio of their sizes as far as their needs allow."""
    boxes = [framed(box) for box in boxes]
    needs, gutters_mm = [box.need_mm + 0.2 for box in boxes], gutter_mm * (len(boxes) - 1)

    def lay(width_mm: float, side: str) -> Laid:
        widths = _divide(width_mm - gutters_mm, [box.size for box in boxes], needs)
        laid = [box.lay(width, "left") for box, width in zip(boxes[:-1], widths, strict=False)]
        laid.append(_at_right(boxes[-1], widths[-1], flush_right))
        cells = [{"width": round(w, 1), "blocks": one.blocks} for w, one in zip(widths, laid, strict=True)]
        block = {"row": cells, "gutter": round(gutter_mm, 1), "valign": valign}
        return Laid([block], max(one.height_mm for one in laid))

    return Box(sum(needs) + gutters_mm, lay)


def enclosed(box: Box, opening: str, closing: str, times: int = 1, spacing_mm: float = 0) -> Box:
    """`box` between the tags of a condition, or of a loop that prints it about so many times."""
    inner = framed(box)

    def lay(width_mm: float, side: str) -> Laid:
        blocks, height_mm = inner.lay(width_mm, side)
        blocks += [one | {"rigid": True} for one in space(spacing_mm)]
        return Laid([{"tag": opening}, *blocks, {"tag": closing}], times * (height_mm + spacing_mm))

    return inner._replace(lay=lay)


def _at_right(box: Box, width_mm: float, flush_right: bool) -> Laid:
    """Against the right edge, with its lines ranged right or left."""
    if flush_right and box.ranges_right:
        return box.lay(width_mm, "right")
    own_mm = min(width_mm, max(box.whole_mm, box.need_mm))
    return inset(box.lay(own_mm, "left"), width_mm - own_mm, 0)


def _divide(width_mm: float, sizes: list[float], needs: list[float]) -> list[float]:
    free = list(range(len(sizes)))
    while free:
        taken_mm = sum(need for at, need in enumerate(needs) if at not in free)
        unit = (width_mm - taken_mm) / sum(sizes[at] for at in free)
        roomy = [at for at in free if sizes[at] * unit >= needs[at]]
        if roomy == free:
            break
        free = roomy
    return [sizes[at] * unit if at in free else need for at, need in enumerate(needs)]


def framed(box: Box) -> Box:
    """`box` inside its frame, which is no wider than the content calls for."""
    if box.frame == "none":
        return box
    top, right, bottom, left = _PADDING_MM[box.frame]
    whole_mm = max(box.whole_mm, box.need_mm) + left + right + 3

    def lay(width_mm: float, side: str) -> Laid:
        own_mm = min(width_mm, whole_mm)
        blocks, height_mm = box.lay(own_mm - left - right, side if whole_mm == inf else "left")
        cell = {
            "width": round(own_mm, 1),
            "blocks": blocks,
            "frame": box.frame,
            "padding": [top, right, bottom, left],
        }
        return inset(Laid([{"row": [cell]}], height_mm + top + bottom), (width_mm - own_mm) * PLACES[side], 0)

    return box._replace(need_mm=box.need_mm + left + right, lay=lay, whole_mm=whole_mm, frame="none")
