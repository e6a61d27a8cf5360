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
    "code128": "a Code 128 barcode",
    "ean13": "an EAN-13 barcode",
    "pdf417": "a PDF417 barcode",
    "datamatrix": "a Data Matrix code",
    "picture": "the picture file that the field names",
    "checkbox": "a square, ticked or not",
    "comb": "a row of cells",
    "lines": "ruled lines to write on",
    "blank": "room to write in",
    "signature": "the signature of the person whom the field names",
}
_COUNTED = ("comb", "lines")  # comb:number:10
_FILLED_LATER = ("checkbox", "signature", "blank", *_COUNTED)
_MOST = 200
_PARTS = re.compile(r"(.*?)(?:=(.*)|:(\d{1,9}))?", re.DOTALL)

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
    option: str | None = None  # checkbox:cover=full
    count: int = 0

    def __str__(self) -> str:
        more = f"={self.option}" if self.option else f":{self.count}" if self.count else ""
        return f"{self.kind}:{self.field}{more}"

    @property
    def fault(self) -> str | None:
        if self.kind in _COUNTED and not 0 < self.count <= _MOST:
            return f"needs a count of 1 to {_MOST}, as in {self.kind}:{self.field}:8"
        if (self.count and self.kind not in _COUNTED) or (self.option and self.kind != "checkbox"):
            return f"should be {self.kind}:{self.field}"
        if self.field.count("*") > (self.kind in _FILLED_LATER):
            return "has a * too many: a blank may have one, and a code or a picture none"
        return None


def _split(alt_text: str) -> tuple[str, str]:
    kind, colon, field = alt_text.partition(":")
    kind = kind.strip().lower() if colon else ""
    # "Signature: the director" describes a picture.
    return "" if kind in ORDERS and kind != "qr" and not field[:1].strip() else kind, field.strip()


def find_orders(package: Package) -> list[Order]:
    found = []
    for part in package.stories:
        for about in package.trees[part].iterfind(".//{*}docPr[@descr]"):
            kind, field = _split(about.get("descr"))
            blip = about.getparent().find(f".//{_BLIP}")
            if kind in ORDERS and blip is not None and package.relationships(part):
                parts = _PARTS.fullmatch(field)
                assert parts
                found.append(Order(kind, parts[1], part, blip, parts[2] or None, int(parts[3] or 0)))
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
