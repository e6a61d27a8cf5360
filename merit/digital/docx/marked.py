"""A filled document, and what each of its marker colours stands for."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from merit.digital.docx import wordml
from merit.digital.docx.package import zip_parts
from merit.digital.docx.roles import Role
from merit.digital.docx.sandbox import Print
from merit.digital.docx.tags import Tag
from merit.digital.docx.wordml import Element

BODY = 1  # among the stories
CLEAR = -1  # the colour of a cell without shading


@dataclass(frozen=True)
class Place:
    """Where in the reading order something stands."""

    story: int  # headers, the body, endnotes, footnotes, footers
    box: tuple[int, int] | None = None  # in a text box: the serial of its anchor, and its own


@dataclass(eq=False)
class TableCell:
    """A cell of a table that holds data."""

    table: int
    header: bool
    place: Place
    serial: int


@dataclass(eq=False)
class Block:
    """A paragraph."""

    role: Role
    place: Place
    serial: int
    cell: TableCell | None = None


@dataclass(eq=False)
class Stretch:
    """One printing of a field, or the static text between fields and tabs in one paragraph."""

    block: Block
    serial: int  # stretches, paragraphs and cells are counted together, in the order of the document
    cell: tuple[int, int, int] | None = None  # table, row, column
    text: str = ""
    printed: Print | None = None
    tag: Tag | None = None
    latex: str | None = None  # it is an equation
    turn_degrees: float | None = None  # it is WordArt, which is drawn as shapes

    @property
    def field(self) -> str | None:
        return self.printed.field if self.printed else None


@dataclass(frozen=True)
class Ink:
    """What a marker colour stands for."""

    stretch: Stretch
    colour: int | None  # the true colour, where the run states it
    setting: Hashable  # otherwise all that decides it: equal settings give equal colours


@dataclass(frozen=True)
class Shade:
    """What the marker colour of a cell's shading stands for."""

    cell: TableCell
    colour: int | None
    setting: Hashable


@dataclass
class Marked:
    parts: dict[str, bytes]
    roots: dict[str, Element] = field(default_factory=dict)
    inks: dict[int, Ink] = field(default_factory=dict)
    shades: dict[int, Shade] = field(default_factory=dict)
    true_colours: dict[int, int] = field(default_factory=dict)  # by marker, once they are known
    prints: list[Stretch] = field(default_factory=list)
    formulas: list[Stretch] = field(default_factory=list)
    originals: list[tuple[Element, dict[str, str]]] = field(default_factory=list)

    def docx(self) -> bytes:
        return zip_parts(self.parts | {name: wordml.serialise(root) for name, root in self.roots.items()})

    def unmark(self) -> None:
        """Put the template's own colours back, for `docx`."""
        for colour, attributes in self.originals:
            colour.attrib.clear()
            colour.attrib.update(attributes)
            if not attributes:
                wordml.remove(colour)
        self.originals.clear()
