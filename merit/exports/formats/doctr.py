"""docTR: `images` and `labels.json` for each task and split."""

import hashlib
from typing import Any

from merit.dataset.examples import Example, Selection
from merit.exports.destination import Destination
from merit.exports.ocr import quads_inside, with_words


def write(selection: Selection, destination: Destination) -> None:
    task = selection.options.task
    characters: set[str] = set()
    # A folder for each page: file systems slow down with a million files in one.
    for example, texts in with_words(
        selection, destination, lambda e: f"recognition/{e.split}/images/{e.id}"
    ):
        if task != "recognition":
            _detection(example, destination)
        if task != "detection":
            labels = {f"{example.id}/{name}": text for name, text in texts.items()}
            destination.extend(f"recognition/{example.split}/labels.json", labels, b"{", b"}")
            characters.update(*texts.values())
    if characters:
        destination.write("recognition/vocab.txt", "".join(sorted(characters)).encode())
    if destination.with_ignored and task != "recognition" and not selection.options.erase_ignored:
        destination.notes.append(
            f"{destination.with_ignored:,} of the images have stamps or logos whose lettering has no labels, "
            "which docTR learns to miss; --erase-ignored paints them out"
        )


def row(example: Example, image: bytes) -> dict[str, Any]:
    """For detection. `image` is its file."""
    return {
        "img_dimensions": example.size_px[::-1],
        "img_hash": hashlib.sha256(image).hexdigest(),
        "polygons": quads_inside(example.words, example.size_px),
    }


def _detection(example: Example, destination: Destination) -> None:
    image, folder = example.image(), f"detection/{example.split}"
    label = row(example, image)
    destination.write(f"{folder}/images/{example.image_name}", image)
    destination.extend(f"{folder}/labels.json", {example.image_name: label}, b"{", b"}")
