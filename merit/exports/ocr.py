"""What the formats for text detection and recognition share."""

from collections.abc import Callable, Iterable, Iterator

from merit.dataset.examples import Example, Selection
from merit.exports.crops import with_crops
from merit.exports.destination import Destination
from merit.model import Area, Outline, Word


def with_words(
    selection: Selection, destination: Destination, crop_folder: Callable[[Example], str]
) -> Iterator[tuple[Example, dict[str, str]]]:
    """Examples that have a word, as their loaders need, with the crops for recognition if that is wanted."""

    def worded() -> Iterator[Example]:
        for example in selection:
            destination.skipped["images without a word"] += not example.words
            yield from [example] if example.words else ()

    uncut: Iterator[tuple[Example, dict[str, str]]] = ((example, {}) for example in worded())
    only_detection = selection.options.task == "detection"
    for example, texts in uncut if only_detection else with_crops(worded(), destination, crop_folder):
        yield example, texts
        destination.done(example)


def quads_inside(things: Iterable[Word | Area], size_px: list[int]) -> list[Outline]:
    width, height = size_px
    return [
        [
            [0 if x < 0 else width if x > width else x, 0 if y < 0 else height if y > height else y]
            for x, y in thing["quad"]
        ]
        for thing in things
    ]
