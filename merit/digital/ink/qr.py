"""QR codes: a picture whose alt text is `qr:FIELD` shows that field's value, in each document."""

import posixpath
import zlib
from typing import Any

import numpy as np
import pymupdf
from lxml import etree

from merit.digital.docx.orders import find_orders
from merit.digital.docx.package import Package
from merit.digital.docx.pictures import STAND_IN_HEIGHT_PX, Picture, stand_in
from merit.errors import DocumentError
from merit.fields import along
from merit.geometry import box_of, rounded
from merit.model import Mark

_PX_PER_MODULE = 8
_A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
_RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def prepare_codes(package: Package, pictures: dict[int, Picture]) -> dict[int, str]:
    """Give each such picture a stand-in of its own. Returns the fields, by the stand-in's width."""
    fields: dict[int, str] = {}
    for order in find_orders(package):
        if order.kind != "qr":
            continue
        width = STAND_IN_HEIGHT_PX + len(pictures) + len(fields)
        fields[width], name = order.field, f"qr{width}.png"
        package.blobs[posixpath.join(posixpath.dirname(order.part), name)] = stand_in(width)
        other = package.relationships(order.part)[0][0]
        other.addnext(other.makeelement(other.tag, Id=name, Type=f"{_RELATIONSHIPS}/image", Target=name))
        order.blip.clear()
        order.blip.set(f"{{{_RELATIONSHIPS}}}embed", name)
        etree.strip_elements(order.blip.getparent(), _A + "srcRect")
    return fields


def draw_code(values: dict[str, Any], field: str) -> Picture:
    import segno

    trail = list(along(values, field))
    if len(trail) <= field.count(".") + 1 or isinstance(trail[-1], dict | list) or trail[-1] in (None, ""):
        raise DocumentError(f"the record has no value '{field}' for its QR code")
    text = str(trail[-1])
    try:  # any mask reads; scoring all eight would take as long as the rest of the page
        code = segno.make_qr(text, error="m", encoding="utf-8", mask=zlib.crc32(text.encode()) % 8)
    except segno.DataOverflowError:
        raise DocumentError(f"'{field}' is too long for a QR code") from None
    light = np.pad(255 - 255 * np.array(code.matrix, np.uint8), 2, constant_values=255)
    grey = light.repeat(_PX_PER_MODULE, 0).repeat(_PX_PER_MODULE, 1)
    return Picture((len(grey), len(grey)), zlib.compress(grey.tobytes(), 1), None, "/DeviceGray")


def find_codes(page: pymupdf.Page, fields: dict[int, str], scale: float) -> list[tuple[int, Mark]]:
    """The stand-ins on a page: the width of each, and its place."""
    size = page.rect * pymupdf.Matrix(scale, scale)
    found = []
    for image in page.get_image_info() if fields else ():
        if image["height"] == STAND_IN_HEIGHT_PX and image["width"] in fields:
            matrix = pymupdf.Matrix(image["transform"]) * pymupdf.Matrix(scale, scale)
            quad = pymupdf.Rect(0, 0, 1, 1).quad * matrix
            box = box_of(tuple(quad.rect), size.irect.width, size.irect.height)
            corners = rounded([quad.ul, quad.ur, quad.lr, quad.ll])
            found.append((image["width"], Mark(kind="qr", box=box, quad=corners)))
    return found
