"""PaddleOCR: label files for detection, recognition and key information extraction."""

from typing import Any

import orjson

from merit.dataset.examples import Example, Selection
from merit.exports.destination import Destination
from merit.exports.ocr import alphabet, quads_inside, with_words
from merit.geometry import corners_of


def write(selection: Selection, destination: Destination) -> None:
    task = selection.options.task
    characters: set[str] = set()
    for example, texts in with_words(selection, destination, _crop_folder):
        if task != "recognition":
            _page(example, destination)
        if task != "detection":
            lines = "".join(f"{_crop_folder(example)}/{name}\t{text}\n" for name, text in texts.items())
            destination.stream(f"rec_{example.split}.txt").write(lines.encode())
            characters.update(*texts.values())
    if task != "detection":
        destination.write("dict.txt", "".join(f"{one}\n" for one in alphabet(characters)).encode())
    if task != "recognition":
        destination.write("class_list.txt", "".join(f"{label}\n" for label in selection.labels).encode())


def _crop_folder(example: Example) -> str:
    return f"words/{example.split}/{example.id}"


def _page(example: Example, destination: Destination) -> None:
    name = f"images/{example.split}/{example.image_name}"
    destination.write(name, example.image())
    labels: dict[str, list[dict[str, Any]]] = {
        "det": [
            {"transcription": word["text"], "points": quad}
            for word, quad in zip(example.words, quads_inside(example), strict=True)
        ],
        "kie": [
            {
                "transcription": entity["text"],
                "points": [[int(x), int(y)] for x, y in corners_of(entity["box"])],
                "label": entity["label"],
                "id": entity["id"],
                "linking": entity["linking"],
            }
            for entity in example.form
        ],
    }
    for task, items in labels.items():
        destination.stream(f"{task}_{example.split}.txt").write(
            f"{name}\t".encode() + orjson.dumps(items) + b"\n"
        )
