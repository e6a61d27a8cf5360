"""docTR: `images` and `labels.json` for each task and split."""

import hashlib

from merit.export.crops import cutter
from merit.export.destination import Destination
from merit.export.examples import Example, Selection
from merit.export.ocr import alphabet, quads_inside, with_words


def write(selection: Selection, destination: Destination) -> None:
    task = selection.options.task
    characters: set[str] = set()
    with cutter(destination.workers) as crops:
        for example in with_words(selection, destination):
            if task != "recognition":
                _detection(example, destination)
            if task != "detection":
                folder = f"recognition/{example.split}"
                # A folder for each page: file systems slow down with a million files in one.
                texts = crops.cut(
                    example.sample.image_path,
                    example.words,
                    destination.root / folder / "images" / example.id,
                )
                labels = {f"{example.id}/{name}": text for name, text in texts.items()}
                destination.extend(f"{folder}/labels.json", labels, b"{", b"}")
                characters.update(*texts.values())
    if characters:
        destination.write("recognition/vocab.txt", "".join(alphabet(characters)).encode())


def _detection(example: Example, destination: Destination) -> None:
    image, folder = example.image(), f"detection/{example.split}"
    label = {
        "img_dimensions": example.size_px[::-1],
        "img_hash": hashlib.sha256(image).hexdigest(),
        "polygons": quads_inside(example),
    }
    destination.write(f"{folder}/images/{example.image_name}", image)
    destination.extend(f"{folder}/labels.json", {example.image_name: label}, b"{", b"}")
