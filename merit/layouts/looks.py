"""The look of one layout: its fonts, sizes, colours and table style, and how much room its text takes."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache
from random import Random
from string import digits
from typing import Annotated, Any, Literal, NamedTuple, Self
from unicodedata import normalize

import orjson
from pydantic import Field, model_validator

from merit import resources
from merit.errors import nearest
from merit.schema import Chance, Choices, Range, Section, asset

MM_PER_PT = 25.4 / 72
_MARGIN_OF_ERROR = 1.03  # for rounding and kerning
CELL_PADDING_MM = 1.5  # beside a cell's text
_Points = Annotated[float, Field(ge=4, le=72)]


class Looks(Section):
    """What a grammar allows. An empty list allows the usual ones."""

    fonts: list[str] = []  # or sets of them
    size_pt: Range[Annotated[float, Field(ge=4, le=20)]] = (8, 11)
    title_pt: Range[_Points] = (14, 28)
    name_pt: Range[_Points] | None = None  # by default a little larger than the text
    pitch_mm: Range[Annotated[float, Field(gt=0)]] | None = None  # type is stretched to digits of this width
    leading: Range[Annotated[float, Field(ge=0.95, le=3)]] | None = None  # exactly, whatever the font's own
    colours: list[Annotated[str, Field(pattern=r"^[0-9A-Fa-f]{6}$")]] = []
    tables: list[str] = []
    strokes: Choices[Literal["solid", "dashed", "dotted", "double"]] = ["solid"]
    blanks: Choices[Literal["ruled", "boxed", "above", "cells"]] = ["ruled", "boxed", "above", "cells"]
    italics: Chance = 0
    coloured: Chance = 0  # all text has the colour of the headings
    capitals: Chance = 0  # all wording is in capitals
    till: bool = False  # one ink and one face, which stands out by double height or width

    @model_validator(mode="after")
    def _known(self) -> Self:
        shipped = asset("layouts/looks")
        for key, valid in (("fonts", [*shipped["sets"], *shipped["fonts"]]), ("tables", shipped["tables"])):
            for name in getattr(self, key):
                if name not in valid:
                    raise ValueError(f"{key}: unknown name '{name}', {nearest(name, valid)}")
        return self


class Type(NamedTuple):
    font: str
    size_pt: float
    bold: bool
    colour: str
    italic: bool = False
    stretch: int = 100  # per cent

    def width_mm(self, text: str) -> float:
        """Of its longest line."""
        ems = _ems(self.font, self.bold, text) * self.stretch / 100
        return ems * self.size_pt * MM_PER_PT * _MARGIN_OF_ERROR


@cache
def _advances(font: str, bold: bool) -> dict[str, int]:
    """Every digit counts as the widest, so that a sample stands for any number of its length."""
    table = _widths()
    advances = dict(zip(table["characters"], table["fonts"][font][bold], strict=True))
    return advances | dict.fromkeys(digits, max(advances[digit] for digit in digits))


@cache
def _widths() -> Any:
    return orjson.loads((resources.ASSETS / "layouts" / "widths.json").read_bytes())


@lru_cache(maxsize=1 << 14)
def _ems(font: str, bold: bool, text: str) -> float:
    """An accent adds no width, and a letter of another script counts as a whole em."""
    advances = _advances(font, bold)
    lines = text.split("\n")
    return (
        max(sum(advances.get(c) or advances.get(normalize("NFKD", c)[0], 100) for c in one) for one in lines)
        / 100
    )


def mix(colour: str, other: str, share: float) -> str:
    """`colour` with a share of `other` in it."""
    channels = zip(bytes.fromhex(colour), bytes.fromhex(other), strict=True)
    return bytes(round(a + (b - a) * share) for a, b in channels).hex().upper()


@dataclass(frozen=True)
class Look:
    types: dict[str, Type]  # by role
    leading: float  # the least height of a line, in ems
    accent: str
    tint: str
    rule: str
    table: dict[str, Any]
    colon: bool  # after a key that has its value beside it
    capitals: list[str]  # the roles that are set in capitals
    flush_right: bool  # text at the right edge is ranged right
    strong: str  # how a total stands out
    exact: bool = False  # lines are no higher than `leading` either
    stroke: str = "solid"
    blanks: str = "ruled"  # how a form sets its captions and blanks
    section: str = "none"  # the frame of all headings that ask for one alike
    blank_mm: float = 7  # the height of a line to write on

    @property
    def side_mm(self) -> float:
        return float(self.table.get("side", CELL_PADDING_MM))

    def line_mm(self, type_: Type) -> float:
        own = 0 if self.exact else asset("layouts/looks")["fonts"][type_.font]
        return float(max(self.leading, own) * type_.size_pt * MM_PER_PT)

    def stored(self) -> dict[str, Any]:
        """What is needed to write the layout."""
        stored = {key: getattr(self, key) for key in ("leading", "accent", "tint", "rule", "table")}
        stored["types"] = {role: list(type_) for role, type_ in self.types.items()}
        stroke = {} if self.stroke == "solid" else {"stroke": self.stroke}
        return stored | stroke | ({"exact": True} if self.exact else {})


def draw_look(allowed: Looks, wording: str, rng: Random) -> Look:
    shipped = asset("layouts/looks")
    unfit = {font for text, fonts in shipped["misprints"].items() if text in wording for font in fonts}
    named = [font for name in allowed.fonts for font in shipped["sets"].get(name, [name])]
    fonts = [font for font in named if font not in unfit] or [
        f for f in shipped["sets"]["office"] if f not in unfit
    ]
    font, other = rng.choices(fonts, [1 if name in shipped["seldom"] else 3 for name in fonts], k=2)
    display = font if rng.random() < 0.7 or other in shipped["seldom"] else other
    # Fonts of one nominal size differ in how large they look.
    size = rng.uniform(*allowed.size_pt) * (
        1 if allowed.pitch_mm else (2.2 / _ems(font, False, "nose")) ** 0.6
    )
    body = Type(font, _halves(min(max(size, allowed.size_pt[0]), allowed.size_pt[1])), False, "000000")
    if allowed.pitch_mm:
        stretch = round(100 * rng.uniform(*allowed.pitch_mm) / body.width_mm("0") * _MARGIN_OF_ERROR)
        body = body._replace(stretch=min(max(stretch, 60), 130))
    table = shipped["tables"][rng.choice(allowed.tables or shipped["usual_tables"])]
    look = _till(body, table, rng) if allowed.till else _office(allowed, body, display, table, rng)
    return replace(
        look,
        leading=round(rng.uniform(*allowed.leading or (1.15, 1.45)), 2),
        exact=bool(allowed.leading),
        stroke=rng.choice(allowed.strokes),
        blanks=rng.choice(allowed.blanks),
        section=rng.choice(["none", "strip", "strip", "pale_strip", "below"]),
        blank_mm=round(rng.uniform(6.2, 8), 1),
        capitals=[*look.types] if rng.random() < allowed.capitals else look.capitals,
    )


def _halves(size_pt: float) -> float:
    return round(2 * size_pt) / 2


def _office(allowed: Looks, body: Type, display: str, table: dict[str, Any], rng: Random) -> Look:
    shipped, size = asset("layouts/looks"), body.size_pt
    accent = rng.choice(allowed.colours or shipped["colours"]).upper()
    while sum(w * c for w, c in zip((0.3, 0.59, 0.11), bytes.fromhex(accent), strict=True)) > 125:
        accent = mix(accent, "000000", 0.1)  # it must be readable on white, and white on it
    ink = accent if rng.random() < allowed.coloured else rng.choice(shipped["inks"])
    muted = mix(ink, "FFFFFF", rng.uniform(0.2, 0.35) if ink != accent else 0)
    key_bold, key_ink = rng.choice([(True, ink), (True, ink), (False, muted), (False, ink), (True, accent)])
    body = body._replace(colour=ink, italic=rng.random() < allowed.italics)

    def set_in(size_pt: float, bold: bool, *colours: str, font: str = body.font) -> Type:
        return body._replace(font=font, size_pt=_halves(size_pt), bold=bold, colour=rng.choice(colours))

    bold = set_in(size + rng.choice([0, 0, 0.5, 1]), True, ink)
    name_pt = rng.uniform(*allowed.name_pt or (size + 2, size + 7))
    types = {
        "body": body,
        "key": set_in(size, key_bold, key_ink),
        "small": set_in(max(size - rng.choice([1, 1.5, 2]), min(size - 0.5, 6.5)), False, ink, muted),
        "bold": bold,
        "strong": bold._replace(size_pt=bold.size_pt + rng.choice([0, 0, 0, 1, 3])),
        "heading": set_in(size + rng.choice([-0.5, 0, 0, 1]), True, accent, accent, muted, ink),
        "name": set_in(name_pt, True, accent, accent, ink, font=display),
        "title": set_in(
            round(rng.uniform(*allowed.title_pt)), rng.random() < 0.75, accent, accent, ink, font=display
        ),
        "cell": set_in(size - rng.choice([0, 0, 0.5]), False, ink),
    }
    in_capitals = (("title", 0.6), ("heading", 0.45), ("cell", 0.3), ("key", 0.15))
    return Look(
        types=types,
        leading=1,
        accent=accent,
        tint=mix(rng.choice([accent, accent, "555555"]), "FFFFFF", rng.uniform(0.86, 0.94)),
        rule=rng.choice([ink, accent, "999999", "BBBBBB", mix(accent, "FFFFFF", 0.55)]),
        table=table | {"padding": round(rng.uniform(0.3, 1.6), 1)},
        colon=rng.random() < 0.6,
        capitals=[role for role, chance in in_capitals if rng.random() < chance],
        flush_right=rng.random() < 0.55,
        strong=rng.choice(["plain", "above", "above", "both", "tint", "solid"]),
    )


def _till(body: Type, table: dict[str, Any], rng: Random) -> Look:
    has_bold = body.font not in asset("layouts/looks")["one_weight"]
    body = body._replace(bold=has_bold and rng.random() < 0.12)
    bold = body._replace(bold=has_bold)

    def doubled(height: float, width: float) -> Type:
        stretch = round(body.stretch * width / height)
        return rng.choice([body, bold])._replace(size_pt=_halves(body.size_pt * height), stretch=stretch)

    tall, wide, large = doubled(1.8, 1), doubled(1, 1.7), doubled(1.4, 1.4)
    types = {
        **dict.fromkeys(("body", "key", "cell"), body),
        "small": rng.choice([body, body, doubled(0.85, 0.85)._replace(bold=False)]),
        "column": rng.choice([body, body, bold]),
        "bold": rng.choice([body, bold, bold]),
        "heading": rng.choice([body, bold]),
        "strong": rng.choice([body, bold, bold, tall, wide, large]),
        "name": rng.choice([body, body, body, bold, bold, tall, tall, large, doubled(1.2, 1.2)]),
        "title": rng.choice([body, bold, bold, tall, wide, large]),
    }
    return Look(
        types=types,
        leading=1,
        accent=body.colour,
        tint="FFFFFF",
        rule=body.colour,
        table=table | {"padding": rng.choice([0, 0, 0.1, 0.3]), "side": 0.8, "flush": True},
        colon=rng.random() < 0.6,
        capitals=[role for role, chance in (("title", 0.7), ("cell", 0.3)) if rng.random() < chance],
        flush_right=True,
        strong=rng.choice(["plain", "plain", "plain", "above", "both"]),
    )
