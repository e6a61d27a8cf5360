"""FUNSD: a folder of images and one of annotations for each split."""

from typing import Any

import orjson

from merit.dataset.examples import Example, Selection
from merit.exports.destination import Destination

_FOLDERS = {"train": "training_data", "validation": "validation_data", "test": "testing_data"}


def write(selection: Selection, destination: Destination) -> None:
    for example in selection:
        folder = _FOLDERS[example.split]
        destination.write(f"{folder}/images/{example.image_name}", example.image())
        destination.write(f"{folder}/annotations/{example.id}.json", orjson.dumps(row(example)))
        destination.done(example)


def row(example: Example) -> dict[str, Any]:
    return {"form": plain_form(example)}


def plain_form(example: Example) -> list[dict[str, Any]]:
    """FUNSD's keys alone. An entity's text is its words, since XFUND's loader aligns the two by length."""
    return [
        {
            "id": entity["id"],
            "text": " ".join(word["text"] for word in entity["words"]),
            "box": entity["box"],
            "label": entity["label"],
            "linking": entity["linking"],
            "words": [{"text": word["text"], "box": word["box"]} for word in entity["words"]],
        }
        for entity in example.form
    ]
