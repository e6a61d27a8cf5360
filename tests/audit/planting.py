"""Change an annotation and keep it consistent with itself, so that only the deeper checks can object."""

import json
from contextlib import contextmanager

import numpy as np


@contextmanager
def edited(sample):
    page = sample.annotation()
    yield page
    sample.annotation_path.write_text(json.dumps(page))


def entity_of(page, *fields):
    return next(entity for entity in page["form"] if entity.get("field") in fields)


def word_of(page, field):
    return entity_of(page, field)["words"][0]


def redraw(entity):
    boxes = np.array([word["box"] for word in entity["words"]])
    entity["box"] = [*boxes[:, :2].min(0).tolist(), *boxes[:, 2:].max(0).tolist()]
    entity["text"] = " ".join(word["text"] for word in entity["words"])


def move(entity, across, down, widen=0):
    for word in entity["words"]:
        quad = np.array(word["quad"]) + np.array([across, down])
        quad[1:3, 0] += widen
        word["quad"] = quad.tolist()
        word["box"] = np.r_[np.floor(quad.min(0)), np.ceil(quad.max(0))].astype(int).tolist()
    redraw(entity)


def renumber(page):
    ids = {entity["id"]: number for number, entity in enumerate(page["form"])}
    for entity in page["form"]:
        entity["id"] = ids[entity["id"]]
        entity["linking"] = [[ids[a], ids[b]] for a, b in entity["linking"] if a in ids and b in ids]

    for region in page["regions"]:
        for holder in (region, *region.get("cells", [])):
            holder["entities"] = [ids[old] for old in holder["entities"] if old in ids]
    page["regions"] = [region for region in page["regions"] if region["entities"] or region["type"] != "text"]
    for number, region in enumerate(page["regions"]):
        region["id"] = number
