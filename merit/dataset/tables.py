"""Tables as rows of cells with their text, as HTML, and as PubTabNet's tokens."""

import html
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

import cv2
import numpy as np

from merit.dataset.passages import MATH, Passages
from merit.geometry import corners_of
from merit.model import Cell, Region


@dataclass(frozen=True)
class TextCell:
    text: str = ""
    rows: int = 1
    columns: int = 1
    cell: Cell | None = None  # None fills a gap, as before an indented row


@dataclass(frozen=True)
class Table:
    head: list[list[TextCell]]
    body: list[list[TextCell]]

    @property
    def cells(self) -> list[TextCell]:
        return [cell for row in (*self.head, *self.body) for cell in row]

    def tokens(self) -> list[str]:
        """Its structure, as PubTabNet spells it."""
        return [token for token, _ in self._parts()]

    def html(self) -> str:
        """With a line for each row."""
        parts = []
        for token, cell in self._parts():
            text = html.escape(cell.text, quote=False).replace(MATH, "$") if cell else ""
            parts += [text, token, "\n" * (token in ("<thead>", "</thead>", "<tbody>", "</tbody>", "</tr>"))]
        return f"<table>\n{''.join(parts)}</table>"

    def _parts(self) -> Iterator[tuple[str, TextCell | None]]:
        """Each token, with the cell that it closes."""
        for tag, rows in (("thead", self.head), ("tbody", self.body)):
            yield from [(f"<{tag}>", None)] * bool(rows)
            for row in rows:
                yield "<tr>", None
                for cell in row:
                    counts = {"rowspan": cell.rows, "colspan": cell.columns}
                    spans = [f' {name}="{count}"' for name, count in counts.items() if count > 1]
                    yield from ((token, None) for token in (["<td", *spans, ">"] if spans else ["<td>"]))
                    yield "</td>", cell
                yield "</tr>", None
            yield from [(f"</{tag}>", None)] * bool(rows)


def table_of(region: Region, passages: Passages, size_px: list[int]) -> Table:
    """Without the rows and columns that lie outside the image."""
    shown = [cell for cell in region.get("cells", ()) if cell["entities"] or is_in_frame(cell, size_px)]
    tops, lefts = sorted({cell["row"] for cell in shown}), sorted({cell["column"] for cell in shown})
    rows: list[list[TextCell]] = [[] for _ in tops]
    taken: set[tuple[int, int]] = set()
    for cell in sorted(shown, key=lambda cell: (cell["row"], cell["column"])):
        top, bottom = (bisect_left(tops, cell["row"] + more) for more in (0, cell["rows"]))
        left, right = (bisect_left(lefts, cell["column"] + more) for more in (0, cell["columns"]))
        text = " ".join(filter(None, [passages.text([cell]), passages.boxes_after(cell)]))
        rows[top] += [TextCell() for column in range(left) if (top, column) not in taken]
        rows[top].append(TextCell(text, bottom - top, right - left, cell))
        taken.update((top, column) for column in range(left))
        taken.update((row, column) for row in range(top, bottom) for column in range(left, right))
    heading = len(list(takewhile(lambda row: all(one.cell["header"] for one in row if one.cell), rows)))
    # HTML ends a span with its section.
    while any(at + cell.rows > heading for at, row in enumerate(rows[:heading]) for cell in row):
        heading -= 1
    return Table(rows[:heading], rows[heading:])


def is_in_frame(thing: Cell | Region, size_px: list[int]) -> bool:
    """Whether any of it is."""
    frame, hull = np.array(corners_of([0, 0, *size_px]), np.float32), np.array(thing["quad"], np.float32)
    return cv2.intersectConvexConvex(frame, cv2.convexHull(hull))[0] > 1
