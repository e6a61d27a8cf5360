"""The leaf of running text.

Its blocks are paragraphs (`runs`, and perhaps one of `heading`, `item`, `caption`, `quote` and `code`),
tables (`cells`) and pictures (`figure`). A run is a text with its emphasis, of the letters b, i and c
(code), or a footnote (`note`).
"""

from collections.abc import Iterator
from math import ceil

from merit.layouts.grammar import Node
from merit.layouts.looks import Type
from merit.layouts.offer import Block
from merit.layouts.setter import Box, Laid, Setter, TooTight
from merit.layouts.styles import BULLETS
from merit.layouts.tables import Column, column_widths

_LEAST_EMS = 17  # in a column
_TALLEST_FIGURE_MM = 110


def plain_text(runs: list[list[str] | Block]) -> str:
    return "".join(run[0] for run in runs if isinstance(run, list))


def placed(rows: list[list[Block]]) -> Iterator[tuple[int, int, Block]]:
    """Each cell of a table with its row and column, as spans move it."""
    covered: set[tuple[int, int]] = set()
    for row, cells in enumerate(rows):
        column = 0
        for cell in cells:
            while (row, column) in covered:
                column += 1
            yield row, column, cell
            covered |= {(row + r, column + c) for r in range(cell["rows"]) for c in range(cell["columns"])}


def prose_box(node: Node, setter: Setter) -> Box | None:
    rng, look, body = setter.rng, setter.look, setter.look.types["body"]
    if not setter.offer.prose:
        return None
    count, gutter_mm, indented = rng.choice(node.abreast), rng.randint(5, 9), rng.random() < 0.4
    first_pt = body.size_pt + rng.choice([0, 1, 2, 3, 4, 5]) / count**0.5
    settings = {
        "columns": count,
        "gutter": gutter_mm,
        "indent": rng.randint(4, 8) * indented,
        "after": 0 if indented else round(look.line_mm(body) * rng.uniform(0.4, 0.9), 1),
        "heading_pt": [round(2 * (body.size_pt + (first_pt - body.size_pt) / n)) / 2 for n in (1, 2, 6)],
        "bullet": rng.choice(BULLETS),
        "caption": {"align": rng.choice(["left", "centre"]), "italic": rng.random() < 0.4},
    }

    def lay(width_mm: float, side: str) -> Laid:
        column_mm = (width_mm - gutter_mm * (count - 1)) / count
        blocks, height_mm = [], 0.0
        for block in setter.offer.prose:
            if "cells" in block:
                block = block | {"widths": _widths(block["cells"], column_mm, count, setter)}
                height_mm += (len(block["cells"]) + 1) * (look.line_mm(body) + 2 * look.table["padding"])
            elif "figure" in block:
                own_mm = min(
                    column_mm * (0.98 if column_mm < 100 else rng.uniform(0.55, 0.9)),
                    _TALLEST_FIGURE_MM / block["shape"],
                )
                block = block | {"width": round(own_mm, 1), "height": round(own_mm * block["shape"], 1)}
                height_mm += block["height"]
            else:
                lines = ceil(body.width_mm(plain_text(block["runs"])) / column_mm)
                height_mm += (lines + ("heading" in block) + 0.5 * (not indented)) * look.line_mm(body)
            blocks.append(block)
        return Laid([{"prose": blocks, "align": side} | settings], height_mm / count)

    return Box(count * body.width_mm("n" * 2 * _LEAST_EMS) * 0.9 + gutter_mm * (count - 1), lay)


def _widths(rows: list[list[Block]], room_mm: float, columns_of_text: int, setter: Setter) -> list[float]:
    cells = list(placed(rows))
    count = max(column + cell["columns"] for _, column, cell in cells)
    needs, wholes = [3.0] * count, [3.0] * count
    for _, column, cell in cells:
        type_: Type = setter.look.types["cell"]._replace(bold=cell["header"])
        text, sides_mm = plain_text(cell["runs"]), 2 * setter.look.side_mm + 0.5
        for at in range(column, column + cell["columns"]):
            longest_mm = max(map(type_.width_mm, text.split() or [""]))
            needs[at] = max(needs[at], (longest_mm + sides_mm) / cell["columns"])
            wholes[at] = max(wholes[at], (type_.width_mm(text) + sides_mm) / cell["columns"])
    if sum(needs) > room_mm:
        if columns_of_text > 1:
            raise TooTight(f"a table needed {sum(needs):.0f} mm, in a column of {room_mm:.0f} mm")
        return [round(need * room_mm / sum(needs), 1) for need in needs]  # its longest words break
    columns = [Column("", "", need, whole, True) for need, whole in zip(needs, wholes, strict=True)]
    own_mm = min(room_mm - 0.5, max(1.5 * sum(wholes), 85))
    return [round(width, 1) for width in column_widths(columns, max(own_mm, sum(needs)), [False] * count)]
