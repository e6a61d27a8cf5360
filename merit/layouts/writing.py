"""What the writers of a layout's blocks share: where a block stands, and the type that it is set in."""

from dataclasses import dataclass
from typing import Any

from merit.layouts import markup
from merit.layouts.looks import Type
from merit.layouts.markup import WHITE, twips

EDGES = ("top", "left", "bottom", "right")
KEEP = "<w:keepNext/>"
JUSTIFY = {
    "left": "",
    "centre": '<w:jc w:val="center"/>',
    "right": '<w:jc w:val="right"/>',
    "justify": '<w:jc w:val="both"/>',
}


@dataclass(frozen=True)
class Region:
    width_mm: float
    dark: bool = False
    keep: bool = False  # its paragraphs stay on the page of what follows them


class Typesetter:
    def __init__(self, look: dict[str, Any]) -> None:
        self.look = look
        self.types = {role: Type(*type_) for role, type_ in look["types"].items()}

    def run(self, text: str, type_: Type, dark: bool) -> str:
        return markup.run(text, type_._replace(colour=WHITE) if dark else type_, self.types["body"])

    def leading(self, type_: Type, before_mm: float = 0, after_mm: float = 0) -> str:
        line = round(type_.size_pt * 20 * self.look["leading"])
        around = (
            f' w:before="{twips(before_mm)}" w:after="{twips(after_mm)}"' if before_mm or after_mm else ""
        )
        rule = "exact" if self.look.get("exact") else "atLeast"
        return f'<w:spacing{around} w:line="{line}" w:lineRule="{rule}"/>'

    def border(self, edge: str, colour: str, weight_pt: float, space_pt: int = 0) -> str:
        """A rule of the layout's own sort: a till's are dashed."""
        return markup.border(edge, colour, weight_pt, space_pt, self.look.get("stroke", "solid"))
