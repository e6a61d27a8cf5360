"""Carry out a Word template's orders. Each gets a stand-in picture, which shows where it lands."""

import math
import posixpath
import zlib
from collections import Counter
from dataclasses import dataclass
from typing import Any

import pymupdf
from lxml import etree

from merit import seeds
from merit.blanks.settings import Blank
from merit.digital.docx.orders import Order, find_orders
from merit.digital.docx.package import Package
from merit.digital.docx.pictures import STAND_IN_HEIGHT_PX, Picture, put_back, stand_in
from merit.digital.forms.filler import naming, picture_of, text_of, value_at
from merit.digital.ink.codes import CODES
from merit.errors import DocumentError, MeritError
from merit.fields import along
from merit.geometry import box_of, rounded
from merit.model import Mark
from merit.template import Template

_A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
_RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_MM_PER_PT = 25.4 / 72
_RULE_PT = 0.6


@dataclass(frozen=True)
class Placed:
    """What the orders came to on one page."""

    marks: list[Mark]  # codes and pictures, which are in the PDF
    blanks: list[Blank]  # still to be filled


def prepare_orders(package: Package, pictures: dict[int, Picture]) -> dict[int, Order]:
    """Returns the orders, by the width of their stand-ins."""
    orders: dict[int, Order] = {}
    for order in find_orders(package):
        if order.fault:
            raise MeritError(f"{package.path}: the alt text '{order}' {order.fault}")
        width = STAND_IN_HEIGHT_PX + len(pictures) + len(orders)
        orders[width], name = order, f"order{width}.png"
        package.blobs[posixpath.join(posixpath.dirname(order.part), name)] = stand_in(width)
        other = package.relationships(order.part)[0][0]
        other.addnext(other.makeelement(other.tag, Id=name, Type=f"{_RELATIONSHIPS}/image", Target=name))
        order.blip.clear()
        order.blip.set(f"{{{_RELATIONSHIPS}}}embed", name)
        etree.strip_elements(order.blip.getparent(), _A + "srcRect")
    return orders


def place_orders(
    pdf: pymupdf.Document, orders: dict[int, Order], template: Template, values: dict[str, Any], dpi: int
) -> list[Placed]:
    """Put codes, pictures and the frames of blanks in the stand-ins' places."""
    pages, printings = [], Counter[int]()
    pictures: dict[int, Picture] = {}
    frames: dict[int, bytes] = {}
    for page in pdf.pages():
        pages.append(placed := Placed([], []))
        for image in page.get_image_info() if orders else ():
            if image["height"] != STAND_IN_HEIGHT_PX or (width := image["width"]) not in orders:
                continue
            order, quad = orders[width], pymupdf.Rect(0, 0, 1, 1).quad * pymupdf.Matrix(image["transform"])
            field = order.field.replace("*", str(printings[width]))
            printings[width] += 1
            if len(list(along(values, field))) < field.count(".") + 2:
                raise DocumentError(f"the record has no value '{field}' for the picture '{order}'")
            if order.kind not in (*CODES, "picture"):
                placed.blanks.append(_blank(order, field, page.number + 1, quad))
                frames[width] = _frame(order, quad.width, quad.height)
                continue
            quad *= pymupdf.Matrix(dpi / 72, dpi / 72)
            box = box_of(tuple(quad.rect), *(page.rect * pymupdf.Matrix(dpi / 72, dpi / 72)).irect[2:])
            with naming(field, value := value_at(values, field)):
                if not text_of(value):
                    raise DocumentError(f"it is empty, and so cannot be {order}; test it with `if`")
                if width not in pictures:
                    pictures[width] = _picture(template, order, text_of(value), quad, values)
            corners = rounded([quad.ul, quad.ur, quad.lr, quad.ll])
            placed.marks.append(Mark(kind=order.kind, field=field, box=box, quad=corners))
    put_back(pdf, pictures)
    for xref, _, width, height, *_ in (
        {image for page in pdf.pages() for image in page.get_images()} if frames else ()
    ):
        if height == STAND_IN_HEIGHT_PX and width in frames:
            pdf.update_object(xref, "<</Type/XObject/Subtype/Form/BBox[0 0 1 1]>>")
            pdf.update_stream(xref, frames[width], compress=False)
    return pages


def _picture(
    template: Template, order: Order, text: str, quad: pymupdf.Quad, values: dict[str, Any]
) -> Picture:
    size = round(quad.width), round(quad.height)
    if quad.is_rectangular and quad.ul.y == quad.ur.y:  # MuPDF draws an upright picture on whole pixels
        size = quad.rect.irect.width, quad.rect.irect.height
    pixels = picture_of(template, order.kind, text, size, seeds.derive(order.field, values))
    return Picture(size, zlib.compress(pixels.tobytes(), 1), None)


def _blank(order: Order, field: str, page: int, quad: pymupdf.Quad) -> Blank:
    left, top, width, height = (side * _MM_PER_PT for side in (*quad.ul, quad.width, quad.height))
    return Blank(
        field=field,
        kind="checkbox" if order.kind == "checkbox" else "signature" if order.kind == "signature" else "text",
        page=page,
        box_mm=(left, top, left + width, top + height),
        lines=order.count if order.kind == "lines" else 1 if order.kind == "comb" or height < 12 else 0,
        cells=order.count if order.kind == "comb" else 0,
        option=order.option,
        turn_degrees=round(math.degrees(math.atan2(quad.ur.y - quad.ul.y, quad.ur.x - quad.ul.x)), 1),
    )


def _frame(order: Order, width_pt: float, height_pt: float) -> bytes:
    """The printed lines of a blank, in the unit square that its picture had."""
    half = _RULE_PT / 2
    rules = []
    if order.kind in ("checkbox", "comb"):
        rules.append(f"{half} {half} {width_pt - _RULE_PT:.2f} {height_pt - _RULE_PT:.2f} re")
    for number in range(order.count):
        x, y = width_pt * number / order.count, height_pt * number / order.count + half
        if order.kind == "lines":
            rules.append(f"0 {y:.2f} m {width_pt:.2f} {y:.2f} l")
        elif number:
            rules.append(f"{x:.2f} 0 m {x:.2f} {height_pt:.2f} l")
    start = f"{1 / width_pt:.7f} 0 0 {1 / height_pt:.7f} 0 0 cm 0.15 G {_RULE_PT} w [] 0 d"
    return " ".join([start, *rules, "S" if rules else ""]).encode()
