"""Watermarks and WordArt: text that LibreOffice draws as shapes."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from PIL import ImageColor

from merit.digital.docx.roles import Role
from merit.digital.docx.wordml import Element

_V = "{urn:schemas-microsoft-com:vml}"
_STRAIGHT = "#_x0000_t136"  # the other kinds bend their text


class Art(NamedTuple):
    shape: Element
    text: str
    colour: int
    turn_degrees: float
    role: Role = Role(None)


def find(holder: Element) -> Iterator[Art]:
    """Those of one line and one plain colour. The others become areas to ignore."""
    for path in holder.iter(_V + "textpath"):
        shape, text = path.getparent(), path.get("string", "").strip()
        fill = shape.find(_V + "fill")
        plain = fill is None or (fill.get("type", "solid") == "solid" and "color" not in fill.attrib)
        if shape.get("type") == _STRAIGHT and plain and text and text.isprintable():
            turn = re.search(r"rotation:(-?\d+(?:\.\d+)?)(fd)?", shape.get("style", ""))
            degrees = float(turn[1]) / (65536 if turn[2] else 1) if turn else 0
            with suppress(ValueError):  # a colour such as `windowText`
                colour = ImageColor.getrgb(shape.get("fillcolor", "white").split(" ")[0])
                yield Art(shape, text, int.from_bytes(colour[:3]), degrees)
