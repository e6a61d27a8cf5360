"""PaddleOCR: label files for detection, recognition and key information extraction."""

from collections.abc import Iterable
from typing import Any

import orjson

from merit.dataset.examples import Example, Selection
from merit.dataset.roles import FUNSD_LABELS
from merit.exports.destination import Destination
from merit.exports.ocr import quads_inside, with_words
from merit.geometry import corners_of

_IGNORED = "###"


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
        destination.write("dict.txt", _lines(sorted(characters - {" "})))  # `use_space_char` adds that
    if task != "recognition":
        destination.write("class_list.txt", _lines(selection.labels))
        destination.write("class_list_relation.txt", _lines(FUNSD_LABELS))


def _crop_folder(example: Example) -> str:
    return f"words/{example.split}/{example.id}"


def rows(example: Example) -> dict[str, list[dict[str, Any]]]:
    """The labels of an image, for each task."""
    texts = [*(word["text"] for word in example.words), *[_IGNORED] * len(example.ignored)]
    quads = quads_inside([*example.words, *example.ignored], example.size_px)
    entities = [
        {
            "transcription": entity["text"],
            "points": [[int(x), int(y)] for x, y in corners_of(entity["box"])],
            "label": entity["label"],
            "id": entity["id"],
            "linking": entity["linking"],
        }
        for entity in example.form
    ]
    roles = (entity["label"] for entity in example.funsd_form)
    return {
        "det": [{"transcription": text, "points": quad} for text, quad in zip(texts, quads, strict=True)],
        "kie": entities,
        # Its relation extraction knows FUNSD's labels alone.
        "relation": [entity | {"label": role} for entity, role in zip(entities, roles, strict=True)],
    }


def _page(example: Example, destination: Destination) -> None:
    name = f"images/{example.split}/{example.image_name}"
    destination.write(name, example.image())
    for task, items in rows(example).items():
        destination.stream(f"{task}_{example.split}.txt").write(
            f"{name}\t".encode() + orjson.dumps(items) + b"\n"
        )


def _lines(names: Iterable[str]) -> bytes:
    return "".join(f"{name}\n" for name in names).encode()
