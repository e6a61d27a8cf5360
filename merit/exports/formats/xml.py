"""An XML file beside each image: whole fields, then entities with their words, links and marks."""

import re
from collections.abc import Iterable
from typing import Any

from lxml import etree

from merit.dataset.examples import Example, Selection
from merit.dataset.values import whole_values
from merit.exports.destination import Destination
from merit.model import OTHER, Box, Outline

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write(selection: Selection, destination: Destination) -> None:
    for example in selection:
        destination.write(f"{example.split}/{example.id}.xml", document(example))
        destination.write(f"{example.split}/{example.image_name}", example.image())
        destination.done(example)


def document(example: Example) -> bytes:
    return etree.tostring(row(example), encoding="utf-8", xml_declaration=True, pretty_print=True)


def row(example: Example) -> Any:
    sample, (width, height) = example.sample, example.size_px
    about = {
        "image": example.image_name,
        "width": width,
        "height": height,
        "document": sample.document.id,
        "number": sample.number,
        "stage": sample.stage,
        "template": sample.document.template,
        "language": example.template.language,
    }
    page = etree.Element("page", {key: _text(value) for key, value in about.items()})
    fields, entities, links, marks, ignore = (
        etree.SubElement(page, tag) for tag in ("fields", "entities", "links", "marks", "ignore")
    )
    for value in whole_values(example):
        ids = [line["id"] for line in value.lines]
        if name := (first := example.form[ids[0]]).get("field"):
            _add(
                fields,
                "field",
                value.text,
                name=_text(name),
                label=_text(first["label"]),
                entities=_listed(ids),
            )
    for entity in example.form:
        element = _add(
            entities, "entity", id=str(entity["id"]), label=_text(entity["label"]), box=_listed(entity["box"])
        )
        if "field" in entity:
            element.set("field", _text(entity["field"]))
        if "cell" in entity:
            element.set("cell", _listed(entity["cell"]))
        for word in entity["words"]:
            _add(element, "word", word["text"], **_place(word["box"], word["quad"]))
        for key, end in entity["linking"]:
            if key == entity["id"]:
                _add(links, "link", key=str(key), value=str(end))
    for mark in example.annotation["marks"]:
        element = _add(marks, "mark", kind=_text(mark["kind"]), **_place(mark["box"], mark["quad"]))
        if "field" in mark and (name := example.map.rename(mark["field"], OTHER).field):
            element.set("field", _text(name))
        if "checked" in mark:
            element.set("checked", str(mark["checked"]).lower())
    for area in example.ignored:
        _add(ignore, "area", reason=_text(area["reason"]), **_place(area["box"], area["quad"]))
    return page


def _add(parent: Any, tag: str, text: str | None = None, /, **attributes: str) -> Any:
    element = etree.SubElement(parent, tag, attributes)
    element.text = text and _text(text)
    return element


def _text(value: object) -> str:
    return _NOT_XML.sub("\ufffd", str(value))


def _listed(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))


def _place(box: Box, quad: Outline) -> dict[str, str]:
    return {"box": _listed(box), "quad": " ".join([f"{x},{y}" for x, y in quad])}
