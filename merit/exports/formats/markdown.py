"""A folder for each split, with images and their Markdown in `metadata.jsonl`."""

from merit.dataset.examples import Example, Selection
from merit.dataset.markdown import markdown
from merit.dataset.renaming import UNKNOWN
from merit.exports.destination import Destination


def write(selection: Selection, destination: Destination) -> None:
    untyped = 0
    for example in selection.with_regions():
        destination.write(f"{example.split}/{example.image_name}", example.image())
        destination.line(f"{example.split}/metadata.jsonl", {"file_name": example.image_name} | row(example))
        destination.done(example)
        untyped += UNKNOWN in map(example.map.type_of, example.regions)
    if untyped:
        destination.notes.append(
            f"{untyped:,} of the images have regions whose source tells no type, which are plain paragraphs; "
            "Word tells headings by its styles, and a PDF by its tags"
        )


def row(example: Example) -> dict[str, str]:
    return {"markdown": markdown(example)}
