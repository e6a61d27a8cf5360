"""Give each stretch of text and each cell a colour of its own, so that the PDF says who drew what."""

import re
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from itertools import count

from lxml import etree

from merit.digital.docx import formulas, signs, wordart, wordml
from merit.digital.docx.marked import CLEAR, Block, Ink, Marked, Place, Shade, Stretch, TableCell
from merit.digital.docx.package import Package
from merit.digital.docx.roles import Roles, grid_of
from merit.digital.docx.sandbox import CLOSE, MIDDLE, OPEN, Print
from merit.digital.docx.styles import Styles
from merit.digital.docx.tags import BOX_NUMBER, Source
from merit.digital.docx.wordml import RPR, VAL, Element, P, T, W
from merit.errors import DocumentError

# Far from any palette's colours. Text of automatic colour is white on a dark shading, so those stay dark.
_DARK_MARKERS, _LIGHT_MARKERS = 0x6B1D01, 0xF3C801
_NO_LIGATURE = "\u200c"  # or one glyph would belong to two stretches
_STORY_ORDER = [W + name for name in ("hdr", "document", "endnotes", "footnotes", "ftr")]
_HEX = re.compile(r"[0-9A-Fa-f]{6}")
_PIECES = re.compile(f"({OPEN}\\d+{MIDDLE}|{CLOSE}|\n|\t)")
_COLOUR, _SHADE, _TAB = W + "color", W + "shd", W + "tab"
_INKED = {
    T,
    _TAB,
    *(W + n for n in ("ptab", "sym", "noBreakHyphen", "softHyphen", "fldChar", "instrText", "br")),
    *(W + n for n in ("footnoteReference", "endnoteReference")),
}
_DECIDE_COLOUR = (W + "rStyle", W + "pStyle", W + "tblStyle", _SHADE, W + "highlight", _COLOUR, W + "framePr")


class Design:
    """What marking has to know of a template, worked out once."""

    def __init__(self, package: Package) -> None:
        signs.spell_bullets(package)
        self.parts = package.parts()
        self.roles = Roles(package)
        self.signs = Styles(package) if signs.uses_symbol_fonts(package) else None
        styles = [package.trees[name] for name in package.related(package.main, "styles")]
        rules = [rule for root in styles for rule in root.iter(W + "tblStylePr")]
        # Whether a table style colours cells by their row or column, and whether any shades them.
        self.positional = any(next(rule.iter(_COLOUR, _SHADE), None) is not None for rule in rules)
        self.shading = any(root.find(f"{W}style[@{W}type='table']//{_SHADE}") is not None for root in styles)
        stated = (re.findall(rb'[="#]([0-9A-Fa-f]{6})\b', self.parts[name]) for name in package.trees)
        self.colours = {int(colour, 16) for colours in stated for colour in colours}


@dataclass(frozen=True)
class _Context:
    """What surrounds a paragraph."""

    setting: tuple[Hashable, ...]
    place: Place
    cell: tuple[int, int, int] | None = None
    data_cell: TableCell | None = None


def _setting(properties: Element | None) -> tuple[Hashable, ...]:
    if properties is None:
        return ()
    return tuple((e.tag, *e.attrib.values()) for e in properties.iterchildren(*_DECIDE_COLOUR))


class Marker:
    """Walks the stories of one filled document and colours their runs and cells."""

    _stretch: Stretch  # the one that is being walked
    _last = ""  # the character before

    def __init__(self, design: Design, condensed: Mapping[str, int]) -> None:
        self._design, self._condensed = design, condensed
        self._marked = Marked(design.parts)
        self._tables, self._serials = count(), count()
        self._dark, self._light = (
            (colour for colour in count(first) if colour not in design.colours)
            for first in (_DARK_MARKERS, _LIGHT_MARKERS)
        )
        # Equal runs share a marker, so that LibreOffice still joins and kerns them.
        self._markers: dict[Ink, int] = {}

    def add(self, part: str, root: Element, prints: list[Print], source: Source) -> None:
        self._prints, self._source, self._story = prints, source, root.tag
        self._marked.roots[part] = root
        if self._design.signs:
            signs.spell_signs(root, self._design.signs)
        self._has_formulas = next(root.iter(formulas.M + "oMath"), None) is not None
        self._blocks(root, _Context((part,), Place(_STORY_ORDER.index(root.tag))))

    def finish(self) -> Marked:
        self._marked.inks = {marker: ink for ink, marker in self._markers.items()}
        return self._marked

    def _marker(self, ink: Ink) -> str:
        return f"{self._markers.get(ink) or self._markers.setdefault(ink, next(self._dark)):06X}"

    def _replace(self, element: Element, attributes: dict[str, str]) -> None:
        self._marked.originals.append((element, dict(element.attrib)))
        element.attrib.clear()
        element.attrib.update(attributes)

    def _blocks(self, parent: Element, context: _Context) -> None:
        for child in parent:
            if child.tag == P:
                self._paragraph(child, context)
            elif child.tag == W + "tbl":
                self._table(child, context)
            elif not child.tag.endswith("Pr"):
                self._blocks(child, context)

    def _table(self, table: Element, context: _Context) -> None:
        number, grid, roles = next(self._tables), grid_of(table), self._design.roles
        holds_data = context.data_cell is None and roles.holds_data(grid)
        header_rows = roles.header_rows(grid) if holds_data else 0
        setting = context.setting + _setting(table.find(W + "tblPr"))
        look = table.find(f"{W}tblPr/{W}tblLook") if self._design.positional else None
        for row_index, (row, cells) in enumerate(zip(grid.rows, grid.cells, strict=True)):
            before = row.find(f"{W}trPr/{W}gridBefore")
            column = 0 if before is None else int(before.get(VAL))
            row_setting = setting + _setting(row.find(W + "tblPrEx"))
            for cell in cells:
                properties = cell.find(W + "tcPr")
                own, data_cell = row_setting + _setting(properties), context.data_cell
                if self._design.positional:
                    own += (row_index, row is grid.rows[-1], column, cell is cells[-1])
                    own += () if look is None else tuple(look.attrib.values())
                if holds_data:
                    data_cell = TableCell(number, row_index < header_rows, context.place, next(self._serials))
                    self._shade(cell, properties, data_cell, own)
                self._blocks(cell, _Context(own, context.place, (number, row_index, column), data_cell))
                span = None if properties is None else properties.find(W + "gridSpan")
                column += 1 if span is None else int(span.get(VAL))

    def _shade(
        self, cell: Element, properties: Element | None, owner: TableCell, setting: tuple[Hashable, ...]
    ) -> None:
        """LibreOffice then paints the cell's rectangle, even where it is empty and has no rules."""
        if properties is None:
            cell.insert(0, properties := cell.makeelement(W + "tcPr"))
        shade, colour = properties.find(_SHADE), None
        if shade is None:
            shade = etree.SubElement(properties, _SHADE)
            inherited = self._design.shading or any(isinstance(s, tuple) and s[0] == _SHADE for s in setting)
            colour = None if inherited else CLEAR
        elif shade.get(VAL) == "clear" and _HEX.fullmatch(shade.get(W + "fill", "")):
            colour = int(shade.get(W + "fill"), 16)
        dark = colour not in (None, CLEAR) and sum((colour or 0).to_bytes(3)) < 3 * 96
        marker = next(self._dark if dark else self._light)
        self._marked.shades[marker] = Shade(owner, colour, ("cell", *setting))
        self._replace(shade, {VAL: "clear", W + "color": "auto", W + "fill": f"{marker:06X}"})

    def _begin(self) -> Stretch:
        """The next stretch of the same paragraph."""
        self._stretch = Stretch(self._stretch.block, next(self._serials), self._stretch.cell)
        return self._stretch

    def _paragraph(self, paragraph: Element, context: _Context) -> None:
        properties = paragraph.find(W + "pPr")
        setting, role = (
            context.setting + _setting(properties),
            self._design.roles.paragraph(properties, self._story),
        )
        block = Block(role, context.place, next(self._serials), context.data_cell)
        self._stretch = Stretch(block, next(self._serials), context.cell)
        holders, self._last = [], ""
        for run in list(
            formulas.runs_and_formulas(paragraph) if self._has_formulas else wordml.own_runs(paragraph)
        ):
            content = [child for child in run if child.tag != RPR]
            if run.tag != wordml.R:
                self._marked.formulas.append(self._begin())
                self._stretch.text, self._stretch.latex = formulas.characters_of(run), formulas.latex_of(run)
                self._begin()
            elif len(content) == 1 and content[0].tag == T and not _PIECES.search(content[0].text or ""):
                self._colour(run, content[0], setting)
            else:
                holders += [child for child in content if child.tag not in _INKED]
                if any(child.tag in _INKED for child in content):  # moving a drawing is slow
                    self._split(run, content, setting)
        if self._stretch.printed:
            raise DocumentError(f"{self._stretch.tag}: its value was cut apart by a filter")
        after = next(self._serials)
        for holder in holders:
            self._drawing(holder, setting, block, after)

    def _drawing(self, holder: Element, setting: tuple[Hashable, ...], anchor: Block, after: int) -> None:
        for art in wordart.find(holder):
            block = Block(art.role, anchor.place, next(self._serials))
            stretch = Stretch(block, next(self._serials), text=art.text, turn_degrees=art.turn_degrees)
            marker = self._marker(Ink(stretch, art.colour, None))
            self._replace(art.shape, dict(art.shape.attrib) | {"fillcolor": f"#{marker}"})
        for box in list(holder.iter(wordml.TEXT_BOX)):
            if BOX_NUMBER in box.attrib:  # a box inside a box has been walked already
                place = replace(anchor.place, box=anchor.place.box or (after, next(self._serials)))
                self._blocks(box, _Context((*setting, box.attrib.pop(BOX_NUMBER)), place))

    def _split(self, run: Element, content: list[Element], setting: tuple[Hashable, ...]) -> None:
        """Replace a run by one run for each of its pieces."""

        def add(child: Element) -> None:
            new = wordml.run_like(run)
            new.append(child)
            run.addprevious(new)
            if child.tag in (_TAB, W + "ptab") and not self._stretch.printed:
                self._begin()  # so that its leader dots belong to no field
                self._colour(new, child, setting)
                self._begin()
            elif child.tag in _INKED:
                self._colour(new, child, setting)

        for child in content:
            if child.tag != T:
                add(child)
                continue
            for piece in filter(None, _PIECES.split(child.text or "")):
                if piece[0] == OPEN:
                    printed = self._prints[int(piece[1:-1])]
                    self._marked.prints.append(self._begin())
                    self._stretch.printed, self._stretch.tag = printed, self._source.tag_on(printed.line)
                elif piece == CLOSE:
                    self._begin()
                elif piece in "\n\t":
                    # A tab in a value would draw the paragraph's leader dots in the value's name.
                    add(run.makeelement(W + "br") if piece == "\n" else self._tab(run))
                else:
                    add(_text(run, piece))
        wordml.remove(run)

    def _tab(self, run: Element) -> Element:
        return _text(run, " ") if self._stretch.printed else run.makeelement(_TAB)

    def _colour(self, run: Element, child: Element, setting: tuple[Hashable, ...]) -> None:
        if child.tag == T and child.text:
            if not self._stretch.text and self._last == "f" and child.text[0] in "bfhijklt":
                child.text = _NO_LIGATURE + child.text
            self._last = child.text[-1]
        self._stretch.text += (
            (child.text or "").lstrip(_NO_LIGATURE)
            if child.tag == T
            else "\n"
            if child.tag == W + "br"
            else ""
        )
        properties = run[0]
        if properties.tag != RPR:
            run.insert(0, properties := run.makeelement(RPR))
        if self._condensed and (percent := self._condensed.get(self._stretch.field or "")):
            etree.strip_elements(properties, W + "w")
            etree.SubElement(properties, W + "w", {VAL: str(percent)})
        colour = properties.find(_COLOUR)
        if colour is not None and _HEX.fullmatch(colour.get(VAL, "")):
            ink = Ink(self._stretch, int(colour.get(VAL), 16), None)
        else:
            ink = Ink(self._stretch, None, setting + _setting(properties))
        self._replace(
            etree.SubElement(properties, _COLOUR) if colour is None else colour, {VAL: self._marker(ink)}
        )


def _text(sibling: Element, text: str) -> Element:
    element = sibling.makeelement(T, {wordml.SPACE: "preserve"})
    element.text = text
    return element
