"""A layout grammar: a tree of chances, read from YAML."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Annotated, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from merit import resources, schema
from merit.blanks.settings import Code
from merit.errors import MeritError, nearest
from merit.layouts.captions import Captions, Wording
from merit.layouts.looks import Looks
from merit.layouts.offer import FIELD, PAGE_FIELDS
from merit.layouts.paper import PaperName
from merit.schema import Chance, Choices, Range, Section

SHIPPED = resources.ASSETS / "layouts" / "grammars"
MAX_NODES = 5000  # with every part counted at each use
MAX_DEPTH = 40


Chances = Annotated[
    dict[str, Chance],
    BeforeValidator(lambda value: dict.fromkeys(map(str, value), 1) if isinstance(value, list) else value),
]
Side = Literal["left", "centre", "right"]
Role = Literal["body", "small", "bold", "heading", "name", "title", "strong"]
Frame = Literal["none", "box", "tint", "solid", "above", "below", "bar", "section"]
Form = Literal["columns", "spread", "inline", "stacked", "strip", "grid", "run", "bare", "colons", "ranged"]
_CONTENTS = ("children", "one_of", "use", "text", "pairs", "table", "bullets", "prose", "blanks", "picture")
Millimetres = Range[Annotated[float, Field(ge=0, le=200)]]
Share = Annotated[float, Field(gt=0, le=100)]


class Node(Section):
    chance: Chance = 1
    weight: float = Field(1, gt=0)  # among the `one_of` that it stands in
    when: str | None = None  # a field that the issuer must have
    unless: str | None = None
    only_if: str | None = None  # a field that the document must have
    alone: bool = True  # false for a heading, which is left out where all beside it are
    size: Range[Share] = (1, 1)
    place: Choices[Side | Literal["anywhere"]] = ["left"]  # where it is narrower than its parent
    offset_mm: Millimetres = (0, 0)  # above it
    indent_mm: Millimetres = (0, 0)
    align: Choices[Side | Literal["justify"]] | None = None  # by default its parent's, or as suits its place
    frame: Choices[Frame] = ["none"]

    children: list["Node"] = []
    split: Literal["horizontal", "vertical", "either"] = "vertical"
    shuffle: bool = False
    spacing_mm: Millimetres | None = None  # between children
    valign: Choices[Literal["top", "centre", "bottom"]] = ["top"]
    repeat: str | None = None  # a list: the children are laid out once for each of its entries
    abreast: Choices[Annotated[int, Field(ge=1, le=4)]] = [1]
    one_of: list["Node"] = []
    use: str | None = None

    text: Choices[Wording] | None = None  # its lines
    role: Choices[Role] = ["body"]
    level: Annotated[int, Field(ge=0, le=6)] | None = None  # as a heading; 0 for none, whatever its role
    pairs: Chances = {}
    form: Choices[Form] = ["columns"]
    strong: list[str] = []  # pairs that stand out, such as the total
    table: str | None = None
    columns: Chances = {}
    least_rows: Choices[Annotated[int, Field(ge=0, le=60)]] = [0]  # empty rows make up the number
    head: Chance = 1  # of a row of headings
    cells: dict[str, Wording] = {}  # a column's text, where that is more than its field
    over: Wording | None = None  # a line across the table, above each row
    foot: list[str] = []  # totals, as its last rows
    blanks: dict[str, Choices[Literal["line", "lines", "comb", "tick", "options", "signature"]]] = {}
    bullets: str | None = None  # a list of values
    prose: bool = False  # the layout's running text, in `abreast` columns
    picture: Literal["logo", "signature", "portrait", "chip", "stripe", "rule", "blank", Code] | None = None
    field: str | None = None  # what a code holds, or who signs
    width_mm: Range[float] = (18, 26)
    stamp: Chance = 0  # beside a signature

    @model_validator(mode="after")
    def _one_content(self) -> Self:
        if sum(bool(getattr(self, key)) for key in _CONTENTS) != 1:
            raise ValueError(f"give exactly one of {', '.join(_CONTENTS)}")
        if bool(self.table) != bool(self.columns):
            raise ValueError("table and columns go together")
        if (self.picture in (*get_args(Code), "signature")) != bool(self.field):
            raise ValueError("codes and signatures need a field, and nothing else takes one")
        if self.repeat and not self.children:
            raise ValueError("repeat needs children")
        if not 5 <= self.width_mm[0] <= self.width_mm[1] <= 100:
            raise ValueError("width_mm lies between 5 and 100")
        if not self.table and self.model_fields_set & {"head", "cells", "over", "foot"}:
            raise ValueError("head, cells, over and foot go with a table")
        return self

    def names(self) -> Iterator[str]:
        """The fields, phrases and lists that this node itself names."""
        lists = (self.repeat, self.table, self.bullets)
        yield from filter(None, (self.when, self.unless, self.only_if, self.field, *lists))
        yield from (*self.pairs, *self.strong, *self.foot, *self.blanks)
        yield from (f"{self.table}.*.{column}" for column in (*self.columns, *self.cells))
        for line in (*(self.text or ()), *self.cells.values(), self.over or ""):
            yield from (name.removeprefix("key.") for name in FIELD.findall(line) if name not in PAGE_FIELDS)


class Page(Section):
    """One way to divide the sheet."""

    weight: float = Field(1, gt=0)
    when: str | None = None  # a field that the issuer must have
    paper: Choices[PaperName] | None = None  # by default the issuer's
    landscape: bool = False
    looks: Looks | None = None  # its keys replace the grammar's
    ground: Choices[Literal["white", "light", "dark"]] = ["white"]
    runs_on: bool = False  # the body need not fit one page
    margin_mm: Millimetres = (14, 24)  # left and right
    top_mm: Millimetres = (12, 24)
    bottom_mm: Millimetres = (8, 18)
    fill: Range[Chance] = (0, 0)
    body: Node
    band: Node | None = None  # in white on a colour, across the top of the first page
    header: Node | None = None  # at the head of every page
    footer: Node | None = None  # at the foot of every page
    sidebar: Node | None = None  # down one edge of the first page
    sidebar_mm: Millimetres = (50, 66)

    @model_validator(mode="after")
    def _one_head(self) -> Self:
        if self.header and (self.band or self.sidebar or self.ground != ["white"]):
            raise ValueError("a header does not go with a band, a sidebar or a ground")
        return self


class Grammar(Section):
    looks: Looks = Field(default_factory=Looks)
    captions: Captions = {}
    pages: Choices[Page]
    parts: dict[str, Node] = {}  # each is drawn once at most, at the first `use` that comes up


def load_grammar(path: Path, names: Collection[str]) -> Grammar:
    """`names` are the fields, lists and `say.` phrases of the document kind."""
    grammar = schema.load(path, Grammar)
    names = {*names, *(f"say.{name}" for name in grammar.captions)}
    for page in grammar.pages:
        if page.when and page.when not in names:
            raise MeritError(f"{path}: unknown field '{page.when}', {nearest(page.when, names)}")
    roots = (
        getattr(page, key)
        for page in grammar.pages
        for key in ("body", "band", "header", "footer", "sidebar")
    )
    pending: list[tuple[Node, int, tuple[str, ...]]] = [(root, 0, ()) for root in roots if root]
    for _ in range(MAX_NODES):
        if not pending:
            return grammar
        node, depth, repeated = pending.pop()
        if depth > MAX_DEPTH:
            raise MeritError(
                f"{path}: a part uses itself, or nodes nest deeper than the limit of {MAX_DEPTH}"
            )
        if node.use and node.use not in grammar.parts:
            raise MeritError(f"{path}: unknown part '{node.use}', {nearest(node.use, grammar.parts)}")
        for name in node.names():
            if name not in names:
                raise MeritError(f"{path}: unknown field '{name}', {nearest(name, names)}")
            if "*" in name and name.rpartition(".*")[0] not in (node.table, *repeated):
                raise MeritError(f"{path}: '{name}' needs a `repeat` or a `table` over its list")
        if any("*" in name for name in node.blanks):
            raise MeritError(f"{path}: blanks cannot stand in a list; name the fields of a group instead")
        if (listed := node.repeat or node.bullets) and not any(n.startswith(f"{listed}.*") for n in names):
            raise MeritError(f"{path}: '{listed}' is not a list")
        below = [grammar.parts[node.use]] if node.use else node.children + node.one_of
        pending += [
            (child, depth + 1, (*repeated, node.repeat) if node.repeat else repeated) for child in below
        ]
    raise MeritError(f"{path}: more than the limit of {MAX_NODES:,} nodes, with parts counted at each use")
