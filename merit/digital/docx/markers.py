"""Give each stretch of text a colour of its own, so that the PDF says who printed each glyph."""

import re
from collections.abc import Hashable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass, field
from itertools import count

from lxml import etree

from merit.digital.docx import wordml
from merit.digital.docx.package import Package, zip_parts
from merit.digital.docx.sandbox import CLOSE, MIDDLE, OPEN, Print
from merit.digital.docx.tags import BOX_NUMBER, Source, Tag
from merit.digital.docx.wordml import RPR, VAL, Element, P, R, T, W
from merit.errors import DocumentError

_FIRST_MARKER = 0x6B1D01  # far from any palette's colours
_HEX = re.compile(r"[0-9A-Fa-f]{6}")
_PIECES = re.compile(f"({OPEN}\\d+{MIDDLE}|{CLOSE}|\n|\t)")
_COLOUR, _SHADE, _TAB = W + "color", W + "shd", W + "tab"
_INKED = {
    T,
    _TAB,
    *(W + n for n in ("ptab", "sym", "noBreakHyphen", "softHyphen", "fldChar", "instrText", "br")),
}
_DECIDE_COLOUR = (W + "rStyle", W + "pStyle", W + "tblStyle", _SHADE, W + "highlight", _COLOUR, W + "framePr")


@dataclass(eq=False)
class Stretch:
    """One printing of a field, or the static text between fields and tabs in one paragraph."""

    text: str = ""
    printed: Print | None = None
    tag: Tag | None = None
    cell: tuple[int, int, int] | None = None  # table, row, column

    @property
    def field(self) -> str | None:
        return self.printed.field if self.printed else None


@dataclass(frozen=True)
class Ink:
    """What a marker colour stands for."""

    stretch: Stretch
    colour: int | None  # the true colour, where the run states it
    setting: Hashable  # otherwise all that decides it: equal settings give equal colours


@dataclass
class Marked:
    """A filled document."""

    parts: dict[str, bytes]
    roots: dict[str, Element] = field(default_factory=dict)
    inks: dict[int, Ink] = field(default_factory=dict)
    prints: list[Stretch] = field(default_factory=list)
    originals: list[tuple[Element, dict[str, str]]] = field(default_factory=list)

    def docx(self) -> bytes:
        return zip_parts(self.parts | {name: wordml.serialise(root) for name, root in self.roots.items()})

    def unmark(self) -> None:
        """Put the template's own colours back, for `docx`."""
        for colour, attributes in self.originals:
            colour.attrib.update(attributes)
            if not attributes:
                wordml.remove(colour)
        self.originals.clear()


def styles_with_positions(package: Package) -> bool:
    """Whether a table style colours cells by their row or column."""
    roots = [package.trees[name] for name in package.related(package.main, "styles")]
    rules = (rule for root in roots for rule in root.iter(W + "tblStylePr"))
    return any(next(rule.iter(_COLOUR, _SHADE), None) is not None for rule in rules)


def _setting(properties: Element | None) -> tuple[Hashable, ...]:
    if properties is None:
        return ()
    return tuple((e.tag, *e.attrib.values()) for e in properties.iterchildren(*_DECIDE_COLOUR))


def _within(element: Element, tag: str) -> Iterator[Element]:
    """Children with a tag, through content controls."""
    for child in element:
        if child.tag == tag:
            yield child
        elif child.tag in (W + "sdt", W + "sdtContent", W + "customXml"):
            yield from _within(child, tag)


class Marker:
    """Walks the stories of one filled document and colours their runs."""

    def __init__(
        self, parts: dict[str, bytes], positional_styles: bool, condensed: Mapping[str, int]
    ) -> None:
        self._condensed = condensed
        self._marked = Marked(parts)
        self._positional = positional_styles
        self._tables = count()
        self._runs: list[tuple[Element, Ink]] = []
        self._stretch = Stretch()

    def add(self, part: str, root: Element, prints: list[Print], source: Source) -> None:
        self._prints, self._source = prints, source
        self._marked.roots[part] = root
        self._blocks(root, (part,), None)

    def finish(self) -> Marked:
        marked = self._marked
        taken = {ink.colour for _, ink in self._runs}
        free = (colour for colour in count(_FIRST_MARKER) if colour not in taken)
        # Equal runs share a marker, so that LibreOffice still joins and kerns them.
        markers: dict[Ink, int] = {}
        for colour, ink in self._runs:
            marker = markers.get(ink) or markers.setdefault(ink, next(free))
            marked.originals.append((colour, dict(colour.attrib)))
            colour.attrib.clear()
            colour.set(VAL, f"{marker:06X}")
        marked.inks = {marker: ink for ink, marker in markers.items()}
        return marked

    def _blocks(
        self, parent: Element, setting: tuple[Hashable, ...], cell: tuple[int, int, int] | None
    ) -> None:
        for child in parent:
            if child.tag == P:
                self._paragraph(child, setting + _setting(child.find(W + "pPr")), cell)
            elif child.tag == W + "tbl":
                self._table(child, setting + _setting(child.find(W + "tblPr")))
            elif not child.tag.endswith("Pr"):
                self._blocks(child, setting, cell)

    def _table(self, table: Element, setting: tuple[Hashable, ...]) -> None:
        number = next(self._tables)
        rows = list(_within(table, W + "tr"))
        look = table.find(f"{W}tblPr/{W}tblLook") if self._positional else None
        for row_index, row in enumerate(rows):
            cells = list(_within(row, W + "tc"))
            before = row.find(f"{W}trPr/{W}gridBefore")
            column = 0 if before is None else int(before.get(VAL))
            row_setting = setting + _setting(row.find(W + "tblPrEx"))
            for cell in cells:
                properties = cell.find(W + "tcPr")
                own = row_setting + _setting(properties)
                if self._positional:
                    own += (row_index, row is rows[-1], column, cell is cells[-1])
                    own += () if look is None else tuple(look.attrib.values())
                self._blocks(cell, own, (number, row_index, column))
                span = None if properties is None else properties.find(W + "gridSpan")
                column += 1 if span is None else int(span.get(VAL))

    def _paragraph(
        self, paragraph: Element, setting: tuple[Hashable, ...], cell: tuple[int, int, int] | None
    ) -> None:
        self._stretch = Stretch(cell=cell)
        holders = []
        for run in list(wordml.own_runs(paragraph)):
            content = [child for child in run if child.tag != RPR]
            if len(content) == 1 and content[0].tag == T and not _PIECES.search(content[0].text or ""):
                self._colour(run, content[0], setting)
            else:
                holders += [child for child in content if child.tag not in _INKED]
                if any(child.tag in _INKED for child in content):  # moving a drawing is slow
                    self._split(run, content, setting)
        if self._stretch.printed:
            raise DocumentError(f"{self._stretch.tag}: its value was cut apart by a filter")
        for holder in holders:
            for box in list(holder.iter(wordml.TEXT_BOX)):
                if BOX_NUMBER in box.attrib:  # a box inside a box has been walked already
                    self._blocks(box, (*setting, box.attrib.pop(BOX_NUMBER)), None)

    def _split(self, run: Element, content: list[Element], setting: tuple[Hashable, ...]) -> None:
        """Replace a run by one run for each of its pieces."""
        properties, cell = run.find(RPR), self._stretch.cell

        def add(child: Element) -> None:
            new = run.makeelement(R)
            if properties is not None:
                new.append(copy(properties))
            new.append(child)
            run.addprevious(new)
            if child.tag in (_TAB, W + "ptab") and not self._stretch.printed:
                self._stretch = Stretch(cell=cell)  # so that its leader dots belong to no field
                self._colour(new, child, setting)
                self._stretch = Stretch(cell=cell)
            elif child.tag in _INKED:
                self._colour(new, child, setting)

        for child in content:
            if child.tag != T:
                add(child)
                continue
            for piece in filter(None, _PIECES.split(child.text or "")):
                if piece[0] == OPEN:
                    printed = self._prints[int(piece[1:-1])]
                    self._stretch = Stretch("", printed, self._source.tag_on(printed.line), cell)
                    self._marked.prints.append(self._stretch)
                elif piece == CLOSE:
                    self._stretch = Stretch(cell=cell)
                elif piece in "\n\t":
                    # A tab in a value would draw the paragraph's leader dots in the value's name.
                    add(run.makeelement(W + "br") if piece == "\n" else self._tab(run))
                else:
                    add(_text(run, piece))
        wordml.remove(run)

    def _tab(self, run: Element) -> Element:
        return _text(run, " ") if self._stretch.printed else run.makeelement(_TAB)

    def _colour(self, run: Element, child: Element, setting: tuple[Hashable, ...]) -> None:
        self._stretch.text += (child.text or "") if child.tag == T else "\n" if child.tag == W + "br" else ""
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
        self._runs.append((etree.SubElement(properties, _COLOUR) if colour is None else colour, ink))


def _text(sibling: Element, text: str) -> Element:
    element = sibling.makeelement(T, {wordml.SPACE: "preserve"})
    element.text = text
    return element
