"""All that the report takes from the files of one document."""

import base64
from collections import Counter
from itertools import chain
from typing import Any, TypedDict

import numpy as np
import orjson
from isal import isal_zlib

from merit.dataset.renaming import type_name
from merit.errors import MeritError
from merit.model import Annotation, Document
from merit.run.folder import Run, Sample


class PageFacts(TypedDict):
    number: int
    photographed: bool
    words: int
    labels: dict[str, int]  # entities
    regions: dict[str, int]  # by type
    hidden: dict[str, int]  # words by reason, in the photo if there is one
    measured: dict[str, float | None]  # of the photo
    boxes: str  # what gallery.js draws: JSON, deflated, in base 64


class DocumentFacts(TypedDict):
    pages: list[PageFacts]
    unreadable: str | None


def read_document(run: Run, document: Document) -> DocumentFacts:
    pages: list[PageFacts] = []
    count, sample = 1, run.sample(document, "digital", 1)
    try:
        while len(pages) < count and sample.exists():
            flat = sample.annotation()
            count = flat["page"]["count"]
            pages.append(_page(flat, run.sample(document, "photo", sample.number)))
            sample = run.sample(document, "digital", sample.number + 1)
    except (MeritError, KeyError, TypeError, ValueError):  # a damaged run is when a report is most wanted
        return DocumentFacts(pages=pages, unreadable=sample.name)
    return DocumentFacts(pages=pages, unreadable=sample.name if 0 < len(pages) < count else None)


def _page(flat: Annotation, sample: Sample) -> PageFacts:
    photo = sample.annotation() if sample.exists() else None
    drawn = orjson.dumps([_drawn(annotation) for annotation in (flat, photo) if annotation])
    scene = photo["scene"] if photo else {}
    return PageFacts(
        number=sample.number,
        photographed=photo is not None,
        words=sum(len(entity["words"]) for entity in flat["form"]),
        labels=Counter(entity["label"] for entity in flat["form"]),
        regions=Counter(map(type_name, flat.get("regions", ()))),
        hidden=Counter(word["reason"] for word in (photo or flat)["hidden"]),
        measured={"waviness": scene.get("waviness"), "min_text_height_px": scene.get("min_text_height_px")},
        boxes=base64.b64encode(isal_zlib.compress(drawn, 2)).decode(),
    )


def _drawn(annotation: Annotation) -> dict[str, Any]:
    form = annotation["form"]
    regions, ignored = annotation.get("regions", []), annotation.get("ignore", [])
    things: list[Any] = [word for entity in form for word in entity["words"]]
    things += [*annotation["marks"], *ignored]
    things += [thing for region in regions for thing in (region, *region.get("cells", ()))]
    corners = chain.from_iterable(thing["quad"] for thing in things)
    quads = np.fromiter(chain.from_iterable(corners), float)
    return {
        "size": annotation["page"]["size_px"],
        "entities": [[e["text"], e["label"], e.get("field"), len(e["words"])] for e in form],
        "marks": [[mark["kind"], mark.get("field"), mark.get("checked")] for mark in annotation["marks"]],
        "ignored": [area["reason"] for area in ignored],
        "regions": [
            [
                type_name(region),
                [
                    [c["row"], c["column"], c["rows"], c["columns"], c["header"]]
                    for c in region.get("cells", ())
                ],
            ]
            for region in regions
        ],
        "links": [link for entity in form for link in entity["linking"] if link[0] == entity["id"]],
        "hidden": [[word["text"], word["reason"]] for word in annotation["hidden"]],
        # Each corner as a step from the one before, which deflates to half the size.
        "steps": np.diff(quads.round().astype(int).reshape(-1, 2), axis=0, prepend=0).ravel().tolist(),
    }
