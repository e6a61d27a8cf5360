"""Orders: a picture whose alt text is `KIND:FIELD` stands for something that is made from that field."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches

from merit.digital.docx import wordml
from merit.digital.docx.package import Package
from merit.digital.docx.wordml import Element

# Every kind of order that is carried out, and what it prints.
ORDERS = {
    "qr": "a QR code",
}

_BLIP = "{http://schemas.openxmlformats.org/drawingml/2006/main}blip"
# "Logo: Acme" describes a picture. An order has no space after its colon, or a field's small first letter.
_LIKE_AN_ORDER = re.compile(r"[^\W\d][\w-]+ ?:(?:[^\W\d]| [a-z_]| ?\{\{ ?)[\w.\[\]:]*(?: ?\}\})?")
_FILE_NAME = re.compile(r"\.(png|jpe?g|gif|bmp|tiff?|svg|[ew]mf)$", re.IGNORECASE)


@dataclass(frozen=True)
class Order:
    kind: str
    field: str
    part: str
    blip: Element  # the picture's reference to its image

    def __str__(self) -> str:
        return f"{self.kind}:{self.field}"


def _split(alt_text: str) -> tuple[str, str]:
    kind, colon, field = alt_text.partition(":")
    return kind.strip().lower() if colon else "", field.strip()


def find_orders(package: Package) -> list[Order]:
    found = []
    for part in package.stories:
        for about in package.trees[part].iterfind(".//{*}docPr[@descr]"):
            kind, field = _split(about.get("descr"))
            blip = about.getparent().find(f".//{_BLIP}")
            if kind in ORDERS and blip is not None and package.relationships(part):
                found.append(Order(kind, field, part, blip))
    return found


def idle_orders(package: Package) -> Iterator[str]:
    """A message for each alt text that looks like an order and is not carried out."""
    obeyed = {str(order) for order in find_orders(package)}
    known = ", ".join(f"{kind}:FIELD" for kind in ORDERS)
    for root in map(package.trees.__getitem__, package.stories):
        texts = root.xpath("//@descr | //@alt | //*[local-name() = 'docPr']/@title")
        for text in dict.fromkeys(text.strip() for text in texts):
            kind, field = _split(text)
            where = f"the alt text '{wordml.shortened(text)}' in {wordml.story_name(root)}"
            if kind in ORDERS and not field:
                yield f"{where} names no field"
            elif kind in ORDERS and f"{kind}:{field}" not in obeyed:
                yield f"{where} does nothing: it must be the description of one picture, outside any group"
            elif kind not in ORDERS and _is_like_an_order(text):
                yield f"{where} is no order; there are {known}. If it is a description, reword it"


def _is_like_an_order(text: str) -> bool:
    if _LIKE_AN_ORDER.fullmatch(text) and not _FILE_NAME.search(text):
        return True
    kind, field = _split(text)
    return " " not in field and bool(
        get_close_matches(kind.removesuffix("code").strip(" -_"), ORDERS, 1, 0.8)
    )
