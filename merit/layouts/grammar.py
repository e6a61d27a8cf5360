"""A layout grammar: a tree of chances, read from YAML."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Annotated, Literal, Self, TypeVar

from pydantic import BeforeValidator, Field, model_validator

from merit import resources, schema
from merit.errors import MeritError, nearest
from merit.layouts.looks import Looks
from merit.layouts.offer import FIELD, PAGE_FIELDS
from merit.patterns import prose
from merit.schema import Chance, Range, Section

SHIPPED = resources.ASSETS / "layouts" / "grammars"
MAX_NODES = 5000  # with every part counted at each use
MAX_DEPTH = 40

_NUMBER_OR_FIELD = re.compile(r"\{\d+-\d+\}|" + FIELD.pattern)

T = TypeVar("T")
Choices = Annotated[
    list[T], Field(min_length=1), BeforeValidator(lambda value: value if isinstance(value, list) else [value])
]
"""One value, or a list from which one is drawn. A value given twice is twice as likely."""

Chances = Annotated[
    dict[str, Chance],
    BeforeValidator(lambda value: dict.fromkeys(map(str, value), 1) if isinstance(value, list) else value),
]
Side = Literal["left", "centre", "right"]
Role = Literal["body", "small", "bold", "heading", "name", "title"]
Frame = Literal["none", "box", "tint", "solid", "above", "below", "bar"]
Form = Literal["columns", "spread", "inline", "stacked", "strip", "grid", "run", "bare"]
_CONTENTS = ("children", "one_of", "use", "text", "pairs", "table", "picture")
Millimetres = Range[Annotated[float, Field(ge=0, le=200)]]
Share = Annotated[float, Field(gt=0, le=100)]


class Node(Section):
    chance: Chance = 1
    weight: float = Field(1, gt=0)  # among the `one_of` that it stands in
    when: str | None = None  # a field that the issuer must have
    unless: str | None = None
    size: Range[Share] = (1, 1)
    place: Choices[Side | Literal["anywhere"]] = ["left"]  # where it is narrower than its parent
    offset_mm: Millimetres = (0, 0)  # above it
    indent_mm: Millimetres = (0, 0)
    align: Choices[Side] | None = None  # by default its parent's, or as suits its place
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

    text: Choices[str] | None = None  # its lines
    role: Choices[Role] = ["body"]
    pairs: Chances = {}
    form: Choices[Form] = ["columns"]
    strong: list[str] = []  # pairs that stand out, such as the total
    table: str | None = None
    columns: Chances = {}
    least_rows: Choices[Annotated[int, Field(ge=0, le=60)]] = [0]  # empty rows make up the number
    picture: Literal["logo", "qr", "signature", "rule", "blank"] | None = None
    field: str | None = None  # what a QR code holds, or who signs
    width_mm: Range[float] = (18, 26)
    stamp: Chance = 0  # beside a signature

    @model_validator(mode="after")
    def _one_content(self) -> Self:
        if sum(bool(getattr(self, key)) for key in _CONTENTS) != 1:
            raise ValueError(f"give exactly one of {', '.join(_CONTENTS)}")
        if bool(self.table) != bool(self.columns):
            raise ValueError("table and columns go together")
        if (self.picture in ("qr", "signature")) != bool(self.field):
            raise ValueError("the pictures qr and signature need a field, and nothing else takes one")
        if self.repeat and not self.children:
            raise ValueError("repeat needs children")
        if not 5 <= self.width_mm[0] <= self.width_mm[1] <= 100:
            raise ValueError("width_mm lies between 5 and 100")
        for line in self.text or ():
            prose(line)
            if set("{}") & set(_NUMBER_OR_FIELD.sub("", line)) or not line.replace("\xa0", " ").isprintable():
                raise ValueError(f"text: {line!r} must be one line, with braces only around a field")
        return self

    def names(self) -> Iterator[str]:
        """The fields, phrases and lists that this node itself names."""
        yield from filter(None, (self.when, self.unless, self.field, self.repeat, self.table))
        yield from (*self.pairs, *self.strong, *(f"{self.table}.*.{column}" for column in self.columns))
        for line in self.text or ():
            yield from (name.removeprefix("key.") for name in FIELD.findall(line) if name not in PAGE_FIELDS)


class Page(Section):
    """One way to divide the sheet."""

    weight: float = Field(1, gt=0)
    when: str | None = None  # a field that the issuer must have
    landscape: bool = False
    margin_mm: Millimetres = (14, 24)  # left and right
    top_mm: Millimetres = (12, 24)
    bottom_mm: Millimetres = (8, 18)
    fill: Range[Chance] = (0, 0)
    body: Node
    footer: Node | None = None  # at the foot of every page
    sidebar: Node | None = None  # down one edge of the first page
    sidebar_mm: Millimetres = (50, 66)


class Grammar(Section):
    looks: Looks = Field(default_factory=Looks)
    pages: Choices[Page]
    parts: dict[str, Node] = {}  # each is drawn once at most, at the first `use` that comes up


def load_grammar(path: Path, names: Collection[str], repeatable: Collection[str] = ()) -> Grammar:
    """`names` are the fields, lists and `say.` phrases of the document kind.

    A `repeatable` list has one length in all of an issuer's documents.
    """
    grammar = schema.load(path, Grammar)
    for page in grammar.pages:
        if page.when and page.when not in names:
            raise MeritError(f"{path}: unknown field '{page.when}', {nearest(page.when, names)}")
    roots = (root for page in grammar.pages for root in (page.body, page.footer, page.sidebar) if root)
    pending: list[tuple[Node, int, str | None]] = [(root, 0, None) for root in roots]
    for _ in range(MAX_NODES):
        if not pending:
            return grammar
        node, depth, repeated = pending.pop()
        repeated = node.repeat or repeated
        if depth > MAX_DEPTH:
            raise MeritError(
                f"{path}: a part uses itself, or nodes nest deeper than the limit of {MAX_DEPTH}"
            )
        if node.use and node.use not in grammar.parts:
            raise MeritError(f"{path}: unknown part '{node.use}', {nearest(node.use, grammar.parts)}")
        if node.repeat and node.repeat not in repeatable:
            raise MeritError(f"{path}: '{node.repeat}' is no list of a fixed length; print it as a `table`")
        for name in node.names():
            if name not in names:
                raise MeritError(f"{path}: unknown field '{name}', {nearest(name, names)}")
            inner = name.removeprefix(f"{node.table}.*").removeprefix(f"{repeated}.*")
            if "*" in inner:
                raise MeritError(f"{path}: '{name}' needs a `repeat` or a `table` over its list")
        below = [grammar.parts[node.use]] if node.use else node.children + node.one_of
        pending += [(child, depth + 1, repeated) for child in below]
    raise MeritError(f"{path}: more than the limit of {MAX_NODES:,} nodes, with parts counted at each use")
