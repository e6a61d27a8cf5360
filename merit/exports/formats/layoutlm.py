"""Token classification for the LayoutLM family, as Parquet."""

from collections.abc import Mapping
from typing import Any

from datasets import ClassLabel, Image, Sequence, Value

from merit.dataset.examples import Example, Selection
from merit.dataset.options import DatasetOptions
from merit.dataset.windows import Cost, tag_names, token_cost, windows
from merit.errors import MeritError
from merit.exports.destination import Destination
from merit.exports.shards import parquet_shards

_MODEL_TOKENS = 512
_RISKY_WORDS = 250  # codes, dates and amounts take about two tokens a word


def write(selection: Selection, destination: Destination) -> None:
    names = tag_names(selection.labels)
    numbers = {name: number for number, name in enumerate(names)}
    size, cost = budget(selection.options)
    boxes = Sequence(Sequence(Value("int64")))
    long_pages = 0
    with parquet_shards(
        destination,
        id=Value("string"),
        tokens=Sequence(Value("string")),
        bboxes=boxes,
        line_bboxes=boxes,
        ner_tags=Sequence(ClassLabel(names=names)),
        image=Image(),
        sample=Value("string"),
        first_word=Value("int64"),
    ) as shards:
        for example in selection:
            if not example.words:
                destination.skipped["images without a word"] += 1
                continue
            image = example.image()
            long_pages += len(example.words) > _RISKY_WORDS
            for row in rows(example, numbers, size, cost):
                picture = {"bytes": image, "path": example.image_name}
                shards.add("default", example.split, row | {"image": picture}, len(image))
            destination.done(example)
    if long_pages and not size:
        destination.notes.append(
            f"{long_pages:,} of the rows have over {_RISKY_WORDS} words and may pass {_MODEL_TOKENS} tokens; "
            "--tokenizer NAME cuts them into windows that fit"
        )


def rows(
    example: Example, numbers: Mapping[str, int], size: int | None = None, cost: Cost = lambda word: 1
) -> list[dict[str, Any]]:
    """One for each window, without its `image`. `numbers` are those of the tags."""
    return [
        {
            "id": f"{example.id}_{number}" if size else example.id,
            "tokens": window.tokens,
            "bboxes": window.bboxes,
            "line_bboxes": window.line_bboxes,
            "ner_tags": [numbers[tag] for tag in window.tags],
            "sample": example.id,
            "first_word": window.first_word,
        }
        for number, window in enumerate(windows(example, size, cost))
    ]


def budget(options: DatasetOptions) -> tuple[int | None, Cost]:
    if not options.tokenizer:
        return options.window, lambda word: 1
    cost, special = token_cost(str(options.tokenizer))
    size = (options.window or _MODEL_TOKENS) - special
    if size < 1:
        raise MeritError(f"the window must be longer than the tokenizer's {special} special tokens")
    return size, cost
