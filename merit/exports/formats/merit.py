"""The configs and columns of the MERIT dataset on the Hugging Face Hub."""

from functools import cache
from typing import Any

import orjson
from datasets import Image, Value

from merit.content.kind import Shown, kind_of
from merit.dataset.examples import Example, Selection
from merit.dataset.parses import parse
from merit.dataset.values import whole_values
from merit.exports.destination import Destination
from merit.exports.formats.funsd import plain_form
from merit.exports.shards import parquet_shards
from merit.template import safe_name

_STAGES = {"digital": "digital", "photo": "render"}


def write(selection: Selection, destination: Destination) -> None:
    with parquet_shards(destination, image=Image(), ground_truth=Value("string")) as shards:
        for example in selection:
            image = example.image()
            for config, row in rows(example).items():
                picture = {"bytes": image, "path": example.image_name}
                shards.add(
                    config, example.split, row | {"image": picture}, len(image) + len(row["ground_truth"])
                )
            destination.done(example)


def rows(example: Example) -> dict[str, dict[str, Any]]:
    """By config, without their `image`."""
    truths: dict[str, Any] = {"token-class": {"form": plain_form(example)}}
    if (sequence := sequence_of(example)) is not None:
        truths["seq"] = {"gt_parse": sequence}
    prefix = f"{safe_name(example.template.language)}-{_STAGES[example.sample.stage]}"
    return {f"{prefix}-{task}": {"ground_truth": orjson.dumps(one).decode()} for task, one in truths.items()}


def sequence_of(example: Example) -> dict[str, Any] | None:
    """In its kind's own shape, unless a map gives the user's."""
    if example.map.fields or example.map.labels:
        return parse(example)
    sequence = kind_of(example.template).sequence
    return sequence(_shown(example)) if sequence else None


def _shown(example: Example) -> Shown:
    document, values = example.sample.document, whole_values(example)

    @cache
    def printed_labels() -> set[str]:
        return {entity["label"] for page in example.flat_annotations() for entity in page["form"]}

    texts = {value.field: value.text for value in values if value.field}
    return Shown(document.values, texts, {value.label for value in values}, printed_labels)
