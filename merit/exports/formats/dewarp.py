"""Dewarping: a folder for each photo, with its flat page, the words on both, and the maps between them."""

from typing import Any

import orjson

from merit.dataset.examples import Example, Selection
from merit.exports.destination import Destination
from merit.files import reading

_DENSE = ".dense.npz"


def write(selection: Selection, destination: Destination) -> None:
    mapped = bool(set(selection.run.header.photos.dense) - {"characters"})
    for example in selection:
        folder = f"{example.split}/{example.id}"
        destination.write(f"{folder}/photo.jpg", example.image())
        destination.write(f"{folder}/flat.png", example.flat.image())
        destination.write(
            f"{folder}/words.json", orjson.dumps({"photo": _words(example), "flat": _words(example.flat)})
        )
        if mapped:
            with reading(example.sample.extra_path(_DENSE)):
                maps = example.sample.extra_path(_DENSE).read_bytes()
            destination.write(f"{folder}/maps.npz", maps)
        destination.done(example)
    if not mapped:
        destination.notes.append(
            "the run has no maps, so photos come with their flat pages alone; "
            "for maps, generate with `photos: {dense: [uv, backward, mask]}`"
        )


def _words(example: Example) -> list[dict[str, Any]]:
    return [{"text": word["text"], "quad": word["quad"]} for word in example.words]
