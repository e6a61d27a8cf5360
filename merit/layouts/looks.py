"""The look of one layout: its fonts, sizes, colours and table style, and how much room its text takes."""

from dataclasses import dataclass
from functools import cache, lru_cache
from random import Random
from string import digits
from typing import Annotated, Any, NamedTuple, Self
from unicodedata import normalize

import orjson
from pydantic import Field, model_validator

from merit import resources
from merit.errors import nearest
from merit.schema import Range, Section, asset

MM_PER_PT = 25.4 / 72
_MARGIN_OF_ERROR = 1.03  # for rounding and kerning


class Looks(Section):
    """What a grammar allows. An empty list allows all that ship."""

    fonts: list[str] = []
    size_pt: Range[float] = (8, 11)
    colours: list[Annotated[str, Field(pattern=r"^[0-9A-Fa-f]{6}$")]] = []
    tables: list[str] = []

    @model_validator(mode="after")
    def _known(self) -> Self:
        for key in ("fonts", "tables"):
            for name in getattr(self, key):
                if name not in asset("layouts/looks")[key]:
                    raise ValueError(
                        f"{key}: unknown name '{name}', {nearest(name, list(asset('layouts/looks')[key]))}"
                    )
        if not 5 <= self.size_pt[0] <= self.size_pt[1] <= 20:
            raise ValueError("size_pt lies between 5 and 20")
        return self


class Type(NamedTuple):
    font: str
    size_pt: float
    bold: bool
    colour: str

    def width_mm(self, text: str) -> float:
        return _ems(self.font, self.bold, text) * self.size_pt * MM_PER_PT * _MARGIN_OF_ERROR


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
    return sum(advances.get(c) or advances.get(normalize("NFKD", c)[0], 100) for c in text) / 100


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

    def line_mm(self, type_: Type) -> float:
        return float(
            max(self.leading, asset("layouts/looks")["fonts"][type_.font]) * type_.size_pt * MM_PER_PT
        )


def draw_look(allowed: Looks, wording: str, rng: Random) -> Look:
    unfit = {
        font
        for text, fonts in asset("layouts/looks")["misprints"].items()
        if text in wording
        for font in fonts
    }
    fonts = [font for font in allowed.fonts if font not in unfit]
    fonts = fonts or [font for font in asset("layouts/looks")["fonts"] if font not in unfit]
    font, other = rng.choices(
        fonts, [1 if name in asset("layouts/looks")["seldom"] else 3 for name in fonts], k=2
    )
    display = font if rng.random() < 0.7 or other in asset("layouts/looks")["seldom"] else other
    # Fonts of one nominal size differ in how large they look.
    size = rng.uniform(*allowed.size_pt) * (2.2 / _ems(font, False, "nose")) ** 0.6
    size = round(2 * min(max(size, allowed.size_pt[0]), allowed.size_pt[1])) / 2
    accent, ink = (
        rng.choice(allowed.colours or asset("layouts/looks")["colours"]).upper(),
        rng.choice(asset("layouts/looks")["inks"]),
    )
    while sum(w * c for w, c in zip((0.3, 0.59, 0.11), bytes.fromhex(accent), strict=True)) > 125:
        accent = mix(accent, "000000", 0.1)  # it must be readable on white, and white on it
    muted = mix(ink, "FFFFFF", rng.uniform(0.2, 0.35))
    key_bold, key_ink = rng.choice([(True, ink), (True, ink), (False, muted), (False, ink), (True, accent)])
    small = max(size - rng.choice([1, 1.5, 2]), min(size, 6.5))
    types = {
        "body": Type(font, size, False, ink),
        "key": Type(font, size, key_bold, key_ink),
        "small": Type(font, small, False, rng.choice([ink, muted])),
        "bold": Type(font, size + rng.choice([0, 0, 0.5, 1]), True, ink),
        "heading": Type(
            font, size + rng.choice([-0.5, 0, 0, 1]), True, rng.choice([accent, accent, muted, ink])
        ),
        "name": Type(display, size + rng.randint(2, 7), True, rng.choice([accent, accent, ink])),
        "title": Type(display, rng.randint(14, 28), rng.random() < 0.75, rng.choice([accent, accent, ink])),
        "cell": Type(font, size - rng.choice([0, 0, 0.5]), False, ink),
    }
    table = asset("layouts/looks")["tables"][
        rng.choice(allowed.tables or list(asset("layouts/looks")["tables"]))
    ]
    return Look(
        types=types,
        leading=round(rng.uniform(1.15, 1.45), 2),
        accent=accent,
        tint=mix(rng.choice([accent, accent, "555555"]), "FFFFFF", rng.uniform(0.86, 0.94)),
        rule=rng.choice([ink, accent, "999999", "BBBBBB", mix(accent, "FFFFFF", 0.55)]),
        table=table | {"padding": round(rng.uniform(0.3, 1.6), 1)},
        colon=rng.random() < 0.6,
        capitals=[
            role
            for role, p in (("title", 0.6), ("heading", 0.45), ("cell", 0.3), ("key", 0.15))
            if rng.random() < p
        ],
        flush_right=rng.random() < 0.55,
        strong=rng.choice(["plain", "above", "above", "both", "tint", "solid"]),
    )
