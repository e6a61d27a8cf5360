"""What the leaves of one layout share while it is drawn, and the boxes that they become."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from math import ceil, inf
from random import Random
from typing import Any, NamedTuple

from merit.layouts.looks import Look, Type
from merit.layouts.offer import FIELD, Block, Offer

PLACES = {"left": 0.0, "centre": 0.5, "right": 1.0, "justify": 0.0}
_LEAST_MEASURE_EMS = 13  # text that may wrap still gets a line of about this length
_MOST_MEASURE = 0.3  # or, on a card or a roll, this share of its width


class TooTight(Exception):
    """These choices do not fit the page, so the layout is drawn again."""


class Laid(NamedTuple):
    blocks: list[Block]
    height_mm: float


class Box(NamedTuple):
    """A node whose choices are made. `lay(width_mm, side)` sets it in any width from `need_mm` up."""

    need_mm: float
    lay: Callable[[float, str], Laid]
    whole_mm: float = inf  # the width in which nothing wraps; a row or a table fills any width
    size: float = 1
    place: float = 0  # in a wider parent, from 0 (left) to 1 (right)
    frame: str = "none"
    blank: bool = False  # it only parts or adorns others, and is not printed without them
    ranges_right: bool = True  # false where lines hang from a tab


def inset(laid: Laid, left_mm: float, right_mm: float) -> Laid:
    for block in laid.blocks:
        for edge, more in (("left", left_mm), ("right", right_mm)):
            if more >= 0.05 and "space" not in block and "tag" not in block:
                block[edge] = round(block.get(edge, 0) + more, 1)
    return laid


@dataclass
class Setter:
    offer: Offer
    look: Look
    rng: Random
    page_mm: float  # the width of the paper
    entries: dict[str, str] = field(default_factory=dict)  # in a list: `items.*` -> what stands for it
    printed: dict[str, None] = field(default_factory=dict)
    keys: dict[str, str] = field(default_factory=dict)
    marks: list[dict[str, Any]] = field(default_factory=list)
    _key_texts: dict[str, str] = field(default_factory=dict)

    def key(self, name: str, *, colon: bool = False, capitals: bool = False) -> str:
        """The text that prints a field's key."""
        wording = self.offer.keys.get(name, "")
        if not wording:
            return ""
        capitals = capitals or "body" in self.look.capitals
        if colon and wording[-1] not in "#:?":
            wording += "\xa0:" if self.offer.locale.startswith("fr") else ":"
        wording = wording.upper() if capitals else wording
        if self.offer.key_field is None:
            return wording
        key_field = self.offer.key_field(name)
        self._key_texts[key_field] = self.keys.setdefault(name, wording)
        return f"{{{key_field}}}"

    def reference(self, name: str) -> str:
        """A field as the template names it: in the entry that is being repeated, if it is in a list."""
        keys, named = name.split("."), ""
        for count, key in enumerate(keys, 1):
            path = ".".join(keys[:count])
            named = self.entries.get(path) or f"{named}.{key}".lstrip(".")
            named += "?" * (count < len(keys) and path in self.offer.optional and keys[count] != "*")
        return named

    def use(self, text: str) -> str:
        """Note that `text` is printed, and name its fields as the template does."""
        self.printed |= {name: None for name in FIELD.findall(text) if name in self.offer.samples}
        return FIELD.sub(lambda match: f"{{{self.reference(match[1])}}}", text)

    def within(self, listed: str, entry: str) -> "Setter":
        return replace(self, entries=self.entries | {f"{listed}.*": entry})

    def sample(self, text: str) -> str:
        if text[:1] == "{" and (known := self.offer.samples.get(text[1:-1])):  # most texts are one field
            return known
        return FIELD.sub(
            lambda match: self._key_texts.get(match[1]) or self.offer.samples.get(match[1], "00"), text
        )

    def width_mm(self, text: str, type_: Type) -> float:
        return type_.width_mm(self.sample(text))

    def word_mm(self, text: str, type_: Type) -> float:
        return max(map(type_.width_mm, self.sample(text).replace("\n", " ").split(" ")))

    def need_mm(self, text: str, type_: Type) -> float:
        """The width in which `text` breaks only where it may."""
        whole = self.width_mm(text, type_)
        names = FIELD.findall(text)
        if len(names) == 1 and text == f"{{{names[0]}}}" and names[0] not in self.offer.wrapping:
            return whole
        measure_mm = min(type_.width_mm("n" * 2 * _LEAST_MEASURE_EMS), self.page_mm * _MOST_MEASURE)
        return min(whole, max(self.word_mm(text, type_), measure_mm))

    def lines(self, text: str, type_: Type, width_mm: float) -> int:
        widths = map(type_.width_mm, self.sample(text).split("\n"))
        return sum(max(1, ceil(whole_mm / max(width_mm, 1) - 0.01)) for whole_mm in widths)
