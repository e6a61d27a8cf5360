"""What each paragraph and table of a Word file is, as its styles and its structure tell."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from merit.digital.docx.package import Package
from merit.digital.docx.styles import Styles
from merit.digital.docx.wordml import VAL, Element, P, T, W
from merit.model import RegionType

_STORIES: dict[str, RegionType] = {
    W + "hdr": "page_header",
    W + "ftr": "page_footer",
    W + "footnotes": "footnote",
    W + "endnotes": "footnote",
}
_BODY_TEXT = 9  # the outline level of what is no heading
_OFF = ("0", "false", "off")
_FIRST_ROW = 0x20  # in a table's `tblLook`


class Role(NamedTuple):
    type: RegionType | None  # None: the file does not tell
    level: int | None = None
    numbered: bool = False  # LibreOffice prints a number or a bullet before it
    stated: bool = True  # false in a file that uses no styles for its headings


@dataclass(frozen=True)
class Grid:
    """A table's rows, each with its cells."""

    table: Element
    rows: list[Element]
    cells: list[list[Element]]


def grid_of(table: Element) -> Grid:
    rows = list(_within(table, W + "tr"))
    return Grid(table, rows, [list(_within(row, W + "tc")) for row in rows])


def _within(element: Element, tag: str) -> Iterator[Element]:
    """Children with a tag, through custom markup."""
    for child in element:
        if child.tag == tag:
            yield child
        elif child.tag == W + "customXml":
            yield from _within(child, tag)


def _is_on(element: Element | None) -> bool:
    return element is not None and element.get(VAL) not in _OFF


class Roles:
    def __init__(self, package: Package) -> None:
        self._styles = Styles(package)
        self._known: dict[str | None, tuple[RegionType, int | None, Element | None]] = {}
        used = {use.get(VAL) for part in package.stories for use in package.trees[part].iter(W + "pStyle")}
        self._stated = any(self._of_style(key)[0] in ("title", "section_header") for key in used)

    def _of_style(self, key: str | None) -> tuple[RegionType, int | None, Element | None]:
        """Its type, its level, and its list."""
        if key not in self._known:
            chain = self._styles.chain(key)
            lists = (style.find(f"{W}pPr/{W}numPr") for style in chain)
            listed = next((found for found in lists if found is not None), None)
            kind, level = next(filter(None, map(_type_of, chain)), ("text", None))
            self._known[key] = kind, level, listed
        return self._known[key]

    def paragraph(self, properties: Element | None, story: str) -> Role:
        own = {} if properties is None else {child.tag: child for child in properties}
        style = own.get(W + "pStyle")
        kind, level, listed = self._of_style(None if style is None else style.get(VAL))
        if outline := _outline_level(own.get(W + "outlineLvl")):
            kind, level = ("section_header", outline) if kind == "text" else (kind, level)
        listed = own.get(W + "numPr", listed)
        numbering = {} if listed is None else {child.tag: child.get(VAL, "0") for child in listed}
        numbered = listed is not None and numbering.get(W + "numId") != "0"
        if story in _STORIES:
            return Role(_STORIES[story], None, numbered or _STORIES[story] == "footnote")
        if numbered and kind in ("text", "list_item"):
            depth = numbering.get(W + "ilvl", "0")
            return Role("list_item", max(level or 1, int(depth) + 1 if depth.isdigit() else 1), True)
        if kind in ("text", "list_item"):
            return Role("text", stated=self._stated)
        return Role(kind, level, numbered)

    def holds_data(self, grid: Grid) -> bool:
        """Whether it is a table to a reader, and not only a means of placing blocks."""
        caption = grid.table.find(f"{W}tblPr/{W}tblCaption")
        if caption is not None and (said := caption.get(VAL, "").lower()) in ("data", "layout"):
            return said == "data"
        rows, columns = len(grid.rows), max(map(len, grid.cells), default=0)
        cells = [cell for row in grid.cells for cell in row]
        if len(cells) < 2:
            return False
        nested = [inner for cell in cells for inner in cell.iterchildren(W + "tbl")]
        if nested and 2 * sum(len(_text(inner)) for inner in nested) > len(_text(grid.table)):
            return False
        if _is_on(grid.rows[0].find(f"{W}trPr/{W}tblHeader")):
            return True
        across, down = self._rules(grid, cells)
        if across and down:
            return rows > 1 or not nested
        if rows < 2 or columns < 2 or nested:
            return False
        texts = list(map(_text, cells))
        filled = sum(map(bool, texts))
        full = 2 * filled > len(cells)
        plain = full and sum(len(cell.findall(P)) == 1 for cell in cells) >= 0.8 * len(cells)
        if across or down or self.header_rows(grid):
            return plain or (across and full and rows > 2)
        captions = sum(text.endswith(":") for text in texts)
        return plain and columns > 2 and 4 * captions < filled

    def _rules(self, grid: Grid, cells: list[Element]) -> tuple[bool, bool]:
        """Whether most cells have a rule above or below them, and whether most have one beside them."""
        sides: dict[str, bool] = {}
        for holder in (*reversed(self._table_styles(grid)), grid.table):
            for borders in (holder.find(f"{W}tblPr/{W}tblBorders"), holder.find(f"{W}tcPr/{W}tcBorders")):
                sides |= _sides(borders)
        inherited = {"top": "insideH", "bottom": "insideH", "left": "insideV", "right": "insideV"}
        if len(grid.rows) == 1:
            inherited |= {"top": "top", "bottom": "bottom"}
        if len(grid.rows) == len(cells):
            inherited |= {"left": "left", "right": "right"}
        usual = {side: sides.get(name, False) for side, name in inherited.items()}
        ruled = [usual | _sides(cell.find(f"{W}tcPr/{W}tcBorders")) for cell in cells]
        across, down = (sum(r[a] or r[b] for r in ruled) for a, b in (("top", "bottom"), ("left", "right")))
        return 2 * across > len(cells), 2 * down > len(cells)

    def _table_styles(self, grid: Grid) -> list[Element]:
        style = grid.table.find(f"{W}tblPr/{W}tblStyle")
        return [] if style is None else self._styles.chain(style.get(VAL))

    def header_rows(self, grid: Grid) -> int:
        """Those that are declared so, or else a first row that is set apart from the second."""
        declared = [_is_on(row.find(f"{W}trPr/{W}tblHeader")) for row in grid.rows]
        if declared[0] or len(grid.rows) < 2:
            return [*declared, False].index(False)
        look = grid.table.find(f"{W}tblPr/{W}tblLook")
        styled = any(
            s.find(f"{W}tblStylePr[@{W}type='firstRow']") is not None for s in self._table_styles(grid)
        )
        if styled and look is not None and _shows_first_row(look):
            return 1
        return int(any(test(grid.cells[0]) and not test(grid.cells[1]) for test in (_all_bold, _all_shaded)))


def _text(element: Element) -> str:
    return "".join(element.itertext(T)).strip()


def _type_of(style: Element) -> tuple[RegionType, int | None] | None:
    """Word keeps the English names of its own styles in every language."""
    named = style.find(W + "name")
    name = "" if named is None else named.get(VAL, "").lower()
    outline = style.find(f"{W}pPr/{W}outlineLvl")
    if name == "title":
        return "title", None
    if name == "caption":
        return "caption", None
    if heading := re.fullmatch(r"heading ([1-9])|toc heading", name):
        return "section_header", int(heading[1] or 1)
    if listed := re.fullmatch(r"list (?:bullet|number) ?([2-9])?", name):
        return "list_item", int(listed[1] or 1)
    if level := _outline_level(outline):
        return "section_header", level
    return ("text", None) if outline is not None or name == "subtitle" else None


def _outline_level(element: Element | None) -> int | None:
    value = "" if element is None else element.get(VAL, "")
    return int(value) + 1 if value.isdigit() and int(value) < _BODY_TEXT else None


def _sides(borders: Element | None) -> dict[str, bool]:
    """Whether each side that is named has a rule that shows."""
    names = {"start": "left", "end": "right"}
    return {
        names.get(side := edge.tag.removeprefix(W), side): edge.get(VAL) not in ("nil", "none")
        and edge.get(W + "color", "").upper() != "FFFFFF"
        for edge in (() if borders is None else borders)
    }


def _shows_first_row(look: Element) -> bool:
    if W + "firstRow" in look.attrib:
        return look.get(W + "firstRow") not in _OFF
    return bool(re.fullmatch("[0-9A-Fa-f]+", look.get(VAL, "")) and int(look.get(VAL), 16) & _FIRST_ROW)


def _all_bold(cells: list[Element]) -> bool:
    runs = [text.getparent() for cell in cells for text in cell.iter(T) if (text.text or "").strip()]
    return bool(runs) and all(_is_on(run.find(f"{W}rPr/{W}b")) for run in runs)


def _all_shaded(cells: list[Element]) -> bool:
    shades = [cell.find(f"{W}tcPr/{W}shd") for cell in cells]
    return all(
        shade is not None and shade.get(W + "fill", "auto").lower() not in ("auto", "ffffff")
        for shade in shades
    )
