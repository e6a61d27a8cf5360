"""Names and small operations on WordprocessingML."""

from collections.abc import Iterator
from copy import copy
from typing import Any

from lxml import etree

Element = Any  # lxml's stubs reject much of its real interface

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
P, R, T, RPR, VAL = W + "p", W + "r", W + "t", W + "rPr", W + "val"
TEXT_BOX = W + "txbxContent"
SPACE = "{http://www.w3.org/XML/1998/namespace}space"

_PARSER = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)


def parse(xml: bytes | str) -> Element:
    return etree.fromstring(xml, _PARSER)


def serialise(root: Element) -> bytes:
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)


def remove(element: Element) -> None:
    element.getparent().remove(element)


def story_name(root: Element) -> str:
    name = etree.QName(root).localname
    return {"document": "the body", "hdr": "a header", "ftr": "a footer"}.get(name, f"the {name}")


def own_runs(paragraph: Element) -> Iterator[Element]:
    """A paragraph's runs, through links and content controls but not into its text boxes."""
    for child in paragraph:
        if child.tag == R:
            yield child
        elif child.tag != W + "pPr":
            yield from own_runs(child)


def run_like(run: Element) -> Element:
    """An empty run with the same formatting."""
    new, properties = run.makeelement(R), run.find(RPR)
    if properties is not None:
        new.append(copy(properties))
    return new


def own_texts(paragraph: Element) -> list[Element]:
    return [text for run in own_runs(paragraph) for text in run.iterchildren(T)]


def text_of(paragraph: Element) -> str:
    return "".join(text.text or "" for text in own_texts(paragraph))


def excerpt(paragraph: Element) -> str:
    """Enough of a paragraph to find it by."""
    return shortened(" ".join(text_of(paragraph).split()))


def shortened(text: str) -> str:
    return text if len(text) <= 50 else text[:47] + "..."


def replace_span(texts: list[Element], start: int, end: int, new: str) -> None:
    """Replace characters of the joined `texts`; `new` takes the formatting of the first one."""
    offset = 0
    for element in texts:
        text = element.text or ""
        if offset < end and offset + len(text) > start:
            element.text = text[: max(0, start - offset)] + new + text[end - offset :]
            element.set(SPACE, "preserve")
            new = ""
        offset += len(text)
