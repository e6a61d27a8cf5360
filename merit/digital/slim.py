"""Take out of a template, once, what LibreOffice would spend time on for every document."""

import io
import math

from lxml import etree
from PIL import Image

from merit.digital import wordml
from merit.digital.package import Package
from merit.digital.wordml import VAL, Element, W
from merit.errors import MeritError

MAX_PICTURE_MEGAPIXELS = 80
_A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
_EMBED = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}embed"
_PICTURE = "{http://schemas.openxmlformats.org/drawingml/2006/picture}pic"
_EMU_PER_INCH = 914400
_STYLE_USES = [W + name for name in ("pStyle", "rStyle", "tblStyle", "styleLink", "numStyleLink")]
_OVERSAMPLING = 1.25  # pictures keep a little more detail than the page has


def drop_unused_styles(package: Package) -> None:
    stories = [package.trees[name] for name in package.stories]
    numbered = any(root.find(f".//{W}numId") is not None for root in stories)
    for name in package.related(package.main, "styles"):
        root = package.trees[name]
        etree.strip_elements(root, W + "latentStyles")
        styles = {style.get(W + "styleId"): style for style in root.iter(W + "style")}
        used = _closure(styles, stories)
        numbered = numbered or any(styles[key].find(f".//{W}numId") is not None for key in used)
        numbering = [package.trees[part] for part in package.related(package.main, "numbering")]
        if numbered:
            used = _closure(styles, stories + numbering)
        else:
            for definitions in numbering:
                del definitions[:]
        for key in styles.keys() - used:
            wordml.remove(styles[key])


def _closure(styles: dict[str, Element], users: list[Element]) -> set[str]:
    pending = [use.get(VAL) for root in users for use in root.iter(*_STYLE_USES)]
    pending += [key for key, style in styles.items() if style.get(W + "default") in ("1", "true", "on")]
    if any(root.find(f".//{W}footnoteReference") is not None for root in users):
        pending += [key for key in styles if "footnote" in str(key).lower()]  # applied without being named
    used = set()
    while pending:
        key = pending.pop()
        if key in styles and key not in used:
            used.add(key)
            pending += [e.get(VAL) for e in styles[key].iterchildren(W + "basedOn", W + "link")]
    return used


def shrink_pictures(package: Package, dpi: int) -> None:
    """Resample each picture to the largest size at which it is printed."""
    needed_px: dict[str, tuple[float, float]] = {}
    for part in package.trees:
        for link, kind, target in package.relationships(part):
            if kind != "image":
                continue
            for use in package.trees[part].xpath("//*[@*=$id]", id=link.get("Id")):
                width, height = _printed_inches(use)
                before = needed_px.get(target, (0, 0))
                scale = dpi * _OVERSAMPLING
                needed_px[target] = max(before[0], width * scale), max(before[1], height * scale)
    for name, size_px in needed_px.items():
        package.blobs[name] = _resampled(package, name, size_px)


def _printed_inches(use: Element) -> tuple[float, float]:
    """The size of the whole, uncropped picture; unbounded where that is not plain to see."""
    picture = use.getparent().getparent()
    if use.get(_EMBED) is None or picture.tag != _PICTURE or picture.getparent().tag != _A + "graphicData":
        return math.inf, math.inf
    extent = picture.getparent().getparent().getparent().find("{*}extent")
    crop = picture.find(f".//{_A}srcRect")
    try:
        cut = {side: float(crop.get(side, 0)) / 1e5 if crop is not None else 0 for side in "lrtb"}
        return (
            int(extent.get("cx")) / _EMU_PER_INCH / (1 - cut["l"] - cut["r"]),
            int(extent.get("cy")) / _EMU_PER_INCH / (1 - cut["t"] - cut["b"]),
        )
    except (AttributeError, ValueError, ZeroDivisionError):
        return math.inf, math.inf


def _resampled(package: Package, name: str, size_px: tuple[float, float]) -> bytes:
    data = package.blobs[name]
    too_large = MeritError(f"{package.path}: {name} is over the limit of {MAX_PICTURE_MEGAPIXELS} megapixels")
    try:
        picture = Image.open(io.BytesIO(data), formats=("PNG", "JPEG"))
        if picture.width * picture.height > MAX_PICTURE_MEGAPIXELS * 1e6:
            raise too_large
        scale = max(size_px[0] / picture.width, size_px[1] / picture.height)
        if not 0 < scale < 0.9:
            return data
        size = max(1, round(picture.width * scale)), max(1, round(picture.height * scale))
        clear = picture.has_transparency_data and picture.convert("RGBA").getchannel("A").getextrema() != (
            255,
            255,
        )
        small = picture.convert("RGBA" if clear else "RGB").resize(size, Image.Resampling.LANCZOS)
    except Image.DecompressionBombError:
        raise too_large from None
    except OSError:  # a vector or unusual format, which is LibreOffice's to draw
        return data
    buffer = io.BytesIO()
    small.save(buffer, picture.format, quality=95, subsampling=0, compress_level=1)
    return buffer.getvalue()
