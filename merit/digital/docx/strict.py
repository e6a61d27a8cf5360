"""Strict Open XML is the usual .docx under other names, with units on its measures."""

import re

from merit.digital.docx.wordml import Element, W

_STRICT = re.compile(rb"""(?<=["'])http://purl\.oclc\.org/ooxml/(\w+)/([\w/]+)(?=["'])""")
_HYPHENATED = {b"extendedProperties": b"extended-properties", b"customProperties": b"custom-properties"}
_MEASURE = re.compile(r"(-?\d+(?:\.\d+)?)(pt|mm|cm|in|pc|pi|%)")
_POINTS = {"pt": 1, "mm": 72 / 25.4, "cm": 72 / 2.54, "in": 72, "pc": 12, "pi": 12}
_IN_HALF_POINTS = {W + name for name in ("sz", "szCs", "kern", "position", "hps", "hpsRaise", "hpsBaseText")}
_TEXT = {W + name for name in ("lvlText", "listEntry", "default", "name", "styleId", "pStyle", "rStyle")}
_DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
_OFFICE_DRAWING = "{http://schemas.microsoft.com/office/word/2010/wordprocessingDrawing}"


def is_strict(xml: bytes) -> bool:
    return bool(_STRICT.search(xml))


def usual_names(xml: bytes) -> bytes:
    def usual(match: re.Match[bytes]) -> bytes:
        folder, slash, name = match[2].rpartition(b"/")
        name = folder + slash + _HYPHENATED.get(name, name)
        return b"http://schemas.openxmlformats.org/%s/2006/%s" % (match[1], name)

    return _STRICT.sub(usual, xml)


def drop_units(root: Element) -> None:
    root.attrib.pop(W + "conformance", None)
    for element in root.iter(W + "*", _DRAWING + "*"):
        for name, value in () if element.tag in _TEXT else element.attrib.items():
            if measure := _MEASURE.fullmatch(value):
                element.set(name, str(round(float(measure[1]) * _factor(element.tag, name, measure[2]))))
    for element in root.iter(_OFFICE_DRAWING + "*"):
        if (measure := _MEASURE.fullmatch(element.text or "")) and measure[2] == "%":
            element.text = str(round(float(measure[1]) * 1000))


def _factor(tag: str, attribute: str, unit: str) -> float:
    if tag.startswith(_DRAWING):
        return 1000 if unit == "%" else _POINTS[unit] * (100 if attribute == "spc" else 12700)
    if unit == "%":
        return 50 if attribute == W + "w" else 1  # a table's width is in fiftieths
    return _POINTS[unit] * (2 if tag in _IN_HALF_POINTS else 20)
