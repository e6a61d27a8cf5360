"""Donut: a folder for each split, with images and `metadata.jsonl`."""

import orjson

from merit.dataset.examples import Example, Selection
from merit.dataset.parses import parse
from merit.exports.destination import Destination


def write(selection: Selection, destination: Destination) -> None:
    for example in selection:
        destination.write(f"{example.split}/{example.image_name}", example.image())
        destination.line(f"{example.split}/metadata.jsonl", {"file_name": example.image_name} | row(example))
        destination.done(example)


def row(example: Example) -> dict[str, str]:
    return {"ground_truth": orjson.dumps({"gt_parse": parse(example)}).decode()}
