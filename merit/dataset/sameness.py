"""What makes two documents or two pages the same to a model, as keys that are equal if they are."""

import hashlib
import re
from pathlib import PurePath

import orjson

from merit import seeds
from merit.errors import MeritError
from merit.fields import along
from merit.images import image_bytes
from merit.model import Annotation, Document
from merit.run.folder import Run, Sample

_TELLING_WORDS = 20  # two pages of a user's files with fewer equal words may still show other pictures
_OWN_SPLIT = re.compile(
    r"(?:(?P<train>train(?:ing)?)|(?P<validation>val|valid|validation|dev)|(?P<test>test(?:ing)?))"
    r"(?:[ _-]?(?:data|set))?",
    re.IGNORECASE,
)


def own_split(document: Document) -> str | None:
    """The split that a FUNSD folder gave the page, by a name such as `testing_data`."""
    annotation = (document.source or {}).get("annotation")
    match = _OWN_SPLIT.fullmatch(PurePath(annotation).parent.parent.name) if annotation else None
    return match.lastgroup if match else None


def planned_ties(document: Document) -> list[int]:
    """Its twins, its file and its scene. A repeated record's group is the id of the first."""
    ties = {
        "group": document.group or document.id,
        "file": document.source and document.source["sha256"],
        "scene": None if own_split(document) else document.scene_group,
    }
    return [seeds.derive(*tie) for tie in ties.items() if tie[1]]


def printed_keys(run: Run, document: Document) -> list[list[int]]:
    """The keys of each page, or nothing for a document that is not printed or not whole."""
    try:
        first = run.sample(document, "digital", 1)
        opening = first.annotation()
        others = (run.sample(document, "digital", n) for n in range(2, opening["page"]["count"] + 1))
        return [_page_keys(first, opening), *(_page_keys(page, page.annotation()) for page in others)]
    except (MeritError, KeyError, TypeError):  # `verify` and `report` are for damaged runs too
        return []


def _page_keys(sample: Sample, page: Annotation) -> list[int]:
    """By what it says, since stamps and signatures fall differently on equal pages; else by its pixels."""
    words = [word["text"] for entity in page["form"] for word in entity["words"]]
    is_ours, keys = sample.document.source is None, []
    if len(words) >= (1 if is_ours else _TELLING_WORDS):
        filled = [
            mark["checked"] if "checked" in mark else [*along(sample.document.values, mark["field"])][-1]
            for mark in page["marks"]
            if "field" in mark
        ]
        keys.append(seeds.derive("text", "".join(words), orjson.dumps(filled)))
    if not (is_ours and keys):
        keys.append(seeds.derive("pixels", hashlib.sha256(image_bytes(sample.image_path)).hexdigest()))
    return keys
