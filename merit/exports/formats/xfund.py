"""XFUND: one JSON file and one folder of images for each language and split."""

from typing import Any

import orjson

from merit.dataset.examples import Example, Selection
from merit.exports.destination import Destination
from merit.exports.formats.funsd import plain_form
from merit.template import safe_name

_SPLITS = {"train": "train", "validation": "val", "test": "test"}


def write(selection: Selection, destination: Destination) -> None:
    for example in selection:
        language, split = safe_name(example.template.language), _SPLITS[example.split]
        opening = orjson.dumps({"lang": language, "split": split})[:-1] + b',"documents":['
        destination.extend(f"{language}.{split}.json", [row(example)], opening, b"]}")
        destination.write(f"{language}.{split}/{example.image_name}", example.image())
        destination.done(example)


def row(example: Example) -> dict[str, Any]:
    width, height = example.size_px
    return {
        "id": example.id,
        "uid": example.id,
        "img": {"fname": example.image_name, "width": width, "height": height},
        "document": plain_form(example),
    }
