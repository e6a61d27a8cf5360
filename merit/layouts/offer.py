"""What a document kind gives to a layout, and what it gets back."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypedDict

from merit.schema import asset

FIELD = re.compile(r"\{([\w.*?]+)\}")
"""A field in a layout's text, such as `{buyer.name}`. Once drawn, `?` follows a group that may be absent."""

PAGE_FIELDS = {"page": "PAGE", "pages": "NUMPAGES"}
"""What any text may hold besides the kind's fields, and Word's name for each."""

Block = dict[str, Any]
"""A piece of a drawn layout, as plain data: see `merit.layouts.body`."""


@dataclass(frozen=True)
class Issuer:
    """Whose logo and stamp a layout bears."""

    name: str
    initials: str
    stamp_lines: list[str]  # under or around the name, such as the town
    crest: bool = False  # a shield or seal, not a trade mark


def initials_of(name: str) -> str:
    """For a logo: of its first two long words, unless those are shunned."""
    initials = "".join(word[0] for word in re.findall(r"[^\W\d_]{3,}", name)[:2]).upper()
    return initials[0] if initials in asset("layouts/looks")["shunned_initials"] else initials


@dataclass(frozen=True)
class Offer:
    """The content that one issuer can print. In a field, `*` stands for a list index."""

    issuer: Issuer
    locale: str
    paper: str
    samples: Mapping[str, str]  # field -> its widest value; a leaf leaves out any other field
    keys: Mapping[str, str]  # field -> the wording of its key
    phrases: Mapping[str, str]  # static wording, which may hold fields
    lists: Mapping[str, int]  # list -> the length to leave room for
    pages: int  # the most that lists of those lengths may fill
    wrapping: Collection[str] = ()  # fields that may run onto another line
    optional: Collection[str] = ()  # fields and groups that some documents leave empty
    figures: Collection[str] = ()  # fields that stand flush right in a column
    key_field: Callable[[str], str] | None = None  # where a field's key is a field too, so as to be labelled
    fixed: Collection[str] = ()  # lists that have their length in all of the issuer's documents
    constants: Mapping[str, str] = field(default_factory=dict)  # what is true of the issuer, and no field
    options: Mapping[str, Sequence[str]] = field(default_factory=dict)  # all values of a field that has few
    prose: Sequence[Block] = ()  # running text: see `merit.layouts.prose`

    def has(self, name: str | None) -> bool:
        return name in self.samples or name in self.lists or name in self.constants


class Layout(TypedDict, total=False):
    """A drawn layout, as a blueprint stores it. Lengths are millimetres."""

    locale: str
    size: list[float]
    margins: list[float]  # top, right, bottom, left
    foot: float  # from the sheet's edge to the footer
    head: float  # and to the header
    look: dict[str, Any]
    ground: dict[str, Any]  # a picture behind the first page
    header: list[Block]
    sidebar: dict[str, Any]
    body: list[Block]
    footer: list[Block]
    issuer: dict[str, Any]
    marks: list[dict[str, Any]]


@dataclass(frozen=True)
class Drawn:
    layout: Layout  # for `Template.layout`
    fields: list[str]  # those that it prints
    keys: dict[str, str]  # field -> its key as printed, with the layout's capitals and colon
    pages: int
    cut_mm: float | None  # see `Template.cut_mm`
