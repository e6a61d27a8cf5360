"""What the formats for text detection and recognition share."""

from collections.abc import Iterable, Iterator

from merit.export.destination import Destination
from merit.export.examples import Example, Selection
from merit.model import Outline


def with_words(selection: Selection, destination: Destination) -> Iterator[Example]:
    """Their loaders fail on an image without a word."""
    for example in selection:
        if example.words:
            yield example
            destination.done(example)
        else:
            destination.skipped["images without a word"] += 1


def quads_inside(example: Example) -> list[Outline]:
    width, height = example.size_px
    return [
        [
            [0 if x < 0 else width if x > width else x, 0 if y < 0 else height if y > height else y]
            for x, y in word["quad"]
        ]
        for word in example.words
    ]


def alphabet(characters: Iterable[str]) -> list[str]:
    return sorted(character for character in characters if not character.isspace())
