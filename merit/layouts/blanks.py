"""Leaves of a form: captions with the lines, boxes, combs and squares that are then filled in."""

from itertools import accumulate
from math import ceil, inf

from merit.layouts.arranging import row, stack
from merit.layouts.grammar import Node
from merit.layouts.offer import Block
from merit.layouts.setter import Box, Laid, Setter

_LETTER_MM = 2.5  # of ordinary handwriting
_WIDEST_MM = 85  # that a line asks for; longer writing is squeezed
_SQUARE_MM = 3.8
_GAP_MM = 5  # between two options
_CAPTION_WRAPS_MM = 60
_NESTED_MM = 1  # the rules and the closing paragraph of a table in a table


def blanks_box(node: Node, setter: Setter) -> Box | None:
    rng, style = setter.rng, setter.look.blanks
    names = [name for name in node.blanks if name in setter.offer.samples and name not in setter.printed]
    if not names:
        return None
    setter.printed |= dict.fromkeys(names)
    pairs = [(_caption(name, setter), _blank(name, rng.choice(node.blanks[name]), setter)) for name in names]
    most, spacing_mm = rng.choice(node.abreast), rng.uniform(*node.spacing_mm or (1.5, 3))
    gutter_mm = 1.2 if style == "cells" else 4

    def entry(caption: Box, blank: Box, caption_mm: float) -> Box:
        if style in ("ruled", "boxed"):
            caption = caption._replace(size=0.001, need_mm=max(caption.need_mm, caption_mm))
            joined = row(
                [caption, blank._replace(size=1)],
                2,
                "bottom" if style == "ruled" and blank.size == 1 else "centre",
                False,
            )
        else:
            joined = stack([caption, blank._replace(size=1)], 0.5, False)._replace(
                whole_mm=inf, ranges_right=False
            )
        return joined._replace(size=joined.need_mm, frame="cell" if style == "cells" else "none")

    def lay(width_mm: float, side: str) -> Laid:
        # The first captions of all rows are as wide, so that their blanks line up.
        first_mm = min(max(c.need_mm for c, _ in pairs), width_mm - max(b.need_mm for _, b in pairs) - 3)
        rows: list[list[Box]] = []
        for caption, blank in pairs:
            beside = entry(caption, blank, 0)
            if (
                rows
                and len(rows[-1]) < most
                and row([*rows[-1], beside], gutter_mm, "top", False).need_mm < width_mm
            ):
                rows[-1].append(beside)
            else:
                rows.append([entry(caption, blank, first_mm)])
        lines = [row(one, gutter_mm, "top" if style == "cells" else "bottom", False) for one in rows]
        blocks, height_mm = stack(lines, gutter_mm if style == "cells" else spacing_mm, False).lay(
            width_mm, "left"
        )
        return Laid(blocks, height_mm + _NESTED_MM * len(lines) * (style == "cells"))

    return Box(max(entry(*pair, 0).need_mm for pair in pairs) + 4, lay, ranges_right=False)


def _caption(name: str, setter: Setter) -> Box:
    look = setter.look
    beside = look.blanks in ("ruled", "boxed")
    key = setter.key(name, colon=look.colon and beside, capitals="key" in look.capitals)
    role = "body" if beside else "small"
    type_ = look.types["key"]._replace(size_pt=look.types[role].size_pt)

    def lay(width_mm: float, side: str) -> Laid:
        height_mm = setter.lines(key, type_, width_mm) * look.line_mm(type_)
        return Laid([{"lines": [[key, ""]], "role": role}], height_mm)

    return Box(min(setter.width_mm(key, type_) + 0.5, _CAPTION_WRAPS_MM), lay)


def _blank(name: str, kind: str, setter: Setter) -> Box:
    """Its `size` is 1 if it stands on one line."""
    look, rng, letters = setter.look, setter.rng, len(setter.offer.samples[name])
    if kind in ("tick", "options"):
        return _squares(name, kind, setter)
    high_mm = look.blank_mm
    if kind == "comb":
        cells, cell_mm = letters + rng.randint(0, 2), round(high_mm * 0.72, 1)
        comb = {
            "picture": f"comb:{name}:{cells}",
            "width": cells * cell_mm,
            "height": round(high_mm * 0.9, 1),
            "align": "left",
        }
        return Box(cells * cell_mm + 0.5, lambda width_mm, side: Laid([dict(comb)], high_mm + 0.5))
    need_mm = 55 if kind == "signature" else min(letters * _LETTER_MM + 8, _WIDEST_MM)
    frame = {"ruled": "rule", "cells": None}.get(look.blanks, "field")

    def lay(width_mm: float, side: str) -> Laid:
        lines = ceil(1.25 * letters * _LETTER_MM / width_mm) + 1 if kind == "lines" else 1
        height_mm = round(high_mm * (1.7 if kind == "signature" else lines), 1)
        order = (
            f"lines:{name}:{lines}"
            if kind == "lines"
            else f"{'signature' if kind == 'signature' else 'blank'}:{name}"
        )
        block: Block = {
            "picture": order,
            "width": round(width_mm - 2.2, 1),
            "height": height_mm,
            "align": "centre",
        }
        if frame and (kind != "lines" or frame != "rule"):
            block = {"row": [{"width": round(width_mm - 0.2, 1), "blocks": [block], "frame": frame}]}
        return Laid([block], height_mm + 1)

    return Box(100 if kind == "lines" else need_mm, lay, size=2 if kind == "lines" else 1)


def _squares(name: str, kind: str, setter: Setter) -> Box:
    """One square, or one before each of the field's options."""
    look, offer = setter.look, setter.offer
    options = offer.options.get(name, ()) if kind == "options" else ()
    squares = [[f"checkbox:{name}={option}", option] for option in options] or [[f"checkbox:{name}", ""]]
    widths = [_SQUARE_MM + look.types["body"].width_mm(f" {option}") + _GAP_MM for _, option in squares]
    line_mm = max(_SQUARE_MM + 2.2, look.line_mm(look.types["body"]))

    def lay(width_mm: float, side: str) -> Laid:
        # Options that need several lines stand in columns.
        each = len(squares) if sum(widths) <= width_mm else max(1, int(width_mm // max(widths)))
        stops = list(accumulate(widths if each == len(squares) else [max(widths)] * each))[:-1]
        common = {"side": _SQUARE_MM, "stops": [round(stop, 1) for stop in stops]}
        blocks = [{"squares": squares[at : at + each]} | common for at in range(0, len(squares), each)]
        return Laid(blocks, len(blocks) * line_mm)

    return Box(min(sum(widths), max(*widths, _WIDEST_MM)), lay, size=2)
