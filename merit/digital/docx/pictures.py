"""A template's pictures, prepared once.

LibreOffice would decode and deflate each one for every document. So it lays out a tiny stand-in, and the
picture, resampled to its printed size, takes that one's place in the PDF.
"""

import io
import math
import zlib
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass

import pymupdf
from PIL import Image

from merit.digital.docx.package import Package
from merit.digital.docx.wordml import Element
from merit.images import BrokenImageError, open_image

_ORIENTATION = 0x0112  # EXIF's tag
_A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
_PICTURE = "{http://schemas.openxmlformats.org/drawingml/2006/picture}pic"
_EMU_PER_INCH = 914400
_OVERSAMPLING = 1.25  # pictures keep a little more detail than the page has
STAND_IN_HEIGHT_PX = 37  # its width tells which picture it stands for
_STAND_IN_COLOUR = (107, 29, 3)


@dataclass(frozen=True)
class Picture:
    """Deflated samples, as a PDF stores them."""

    size_px: tuple[int, int]
    samples: bytes
    alpha: bytes | None
    space: str = "/DeviceRGB"


def prepare_pictures(package: Package, dpi: int) -> dict[int, Picture]:
    """Resample the pictures. Returns those that a stand-in has replaced, by its width."""
    uses: dict[str, list[Element]] = defaultdict(list)
    for part, root in package.trees.items():
        for link, kind, target in package.relationships(part):
            if kind == "image" and target in package.blobs:
                uses[target] += root.xpath("//*[@*=$id]", id=link.get("Id"))
    replaced: dict[int, Picture] = {}
    for name, blips in uses.items():
        image = _decode(package, name) if blips else None
        if image is None:
            continue
        needed = (
            side * dpi * _OVERSAMPLING for side in map(max, zip(*map(_printed_inches, blips), strict=True))
        )
        scale = max(side / own for side, own in zip(needed, image.size, strict=True))
        shrink = 0 < scale < 0.9
        if shrink:
            size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
            image = image.resize(size, Image.Resampling.LANCZOS, reducing_gap=3)
        if all(map(_is_plain, blips)):
            width = STAND_IN_HEIGHT_PX + len(replaced)
            alpha = zlib.compress(image.getchannel("A").tobytes(), 3) if image.mode == "RGBA" else None
            replaced[width] = Picture(image.size, zlib.compress(image.convert("RGB").tobytes(), 3), alpha)
            package.blobs[name] = stand_in(width)
        elif shrink:
            package.blobs[name] = _png(image)
    return replaced


def stand_in(width: int) -> bytes:
    return _png(Image.new("RGB", (width, STAND_IN_HEIGHT_PX), _STAND_IN_COLOUR))


def put_back(pdf: pymupdf.Document, pictures: dict[int, Picture]) -> None:
    found = {image[0]: image[2:4] for page in pdf.pages() for image in page.get_images()} if pictures else {}
    for xref, (width, height) in found.items():
        if (
            height == STAND_IN_HEIGHT_PX
            and width in pictures
            and pdf.xref_stream(xref)[:3] == bytes(_STAND_IN_COLOUR)
        ):
            picture, mask = pictures[width], ""
            if picture.alpha:
                mask_xref = pdf.get_new_xref()
                _store(pdf, mask_xref, picture.size_px, "/DeviceGray", picture.alpha)
                mask = f"/SMask {mask_xref} 0 R"
            _store(pdf, xref, picture.size_px, picture.space + mask, picture.samples)


def _store(pdf: pymupdf.Document, xref: int, size_px: tuple[int, int], space: str, deflated: bytes) -> None:
    size = f"/Width {size_px[0]}/Height {size_px[1]}"
    pdf.update_object(xref, f"<</Type/XObject/Subtype/Image{size}/BitsPerComponent 8/ColorSpace{space}>>")
    pdf.update_stream(xref, deflated, compress=False)
    pdf.xref_set_key(xref, "Filter", "/FlateDecode")


def _frame(blip: Element) -> Element | None:
    """The picture element around a use, if it stands alone and not in a group or as a shape's fill."""
    picture = blip.getparent().getparent()
    alone = (
        blip.tag == _A + "blip" and picture.tag == _PICTURE and picture.getparent().tag == _A + "graphicData"
    )
    return picture if alone else None


def _crop(picture: Element) -> dict[str, float]:
    area = picture.find(f".//{_A}srcRect")
    return {side: 0 if area is None else float(area.get(side, "0").rstrip("%")) / 1e5 for side in "lrtb"}


def _is_plain(blip: Element) -> bool:
    """Whether LibreOffice would pass the pixels on as they are: no crop, turn, mask or colour effect."""
    picture = _frame(blip)
    if picture is None or any(_crop(picture).values()) or any(e.tag != _A + "extLst" for e in blip):
        return False
    turned = any(
        value not in ("0", "false") for e in picture.iter(_A + "xfrm") for value in e.attrib.values()
    )
    shaped = any(e.get("prst") != "rect" for e in picture.iter(_A + "prstGeom", _A + "custGeom"))
    effects = any(len(e) for e in picture.iter(_A + "effectLst")) or picture.find(f".//{_A}tile") is not None
    return not (turned or shaped or effects)


def _printed_inches(blip: Element) -> tuple[float, float]:
    """The size of the whole, uncropped picture; unbounded where that is not plain to see."""
    picture = _frame(blip)
    extent = None if picture is None else picture.getparent().getparent().getparent().find("{*}extent")
    if extent is None:
        return math.inf, math.inf
    cut = _crop(picture)
    return (
        int(extent.get("cx")) / _EMU_PER_INCH / max(1e-3, 1 - cut["l"] - cut["r"]),
        int(extent.get("cy")) / _EMU_PER_INCH / max(1e-3, 1 - cut["t"] - cut["b"]),
    )


def _decode(package: Package, name: str) -> Image.Image | None:
    """None for a vector or unusual picture, which is LibreOffice's to draw."""
    with suppress(BrokenImageError), open_image(package.path / name, package.blobs[name]) as image:
        upright = image.format in ("PNG", "JPEG", "MPO") and image.getexif().get(_ORIENTATION, 1) == 1
        if upright and not image.mode.startswith("I"):  # not of 16 bits
            rgba = image.convert("RGBA" if image.has_transparency_data else "RGB")
            return rgba.convert("RGB") if rgba.getextrema()[3:] == ((255, 255),) else rgba
    return None


def _png(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG", compress_level=1)
    return buffer.getvalue()
