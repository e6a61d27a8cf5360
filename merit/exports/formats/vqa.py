"""A conversation about each page, in the form that TRL trains vision models on, as Parquet."""

from typing import Any

from datasets import Image, Sequence, Value

from merit.dataset.examples import Example, Selection
from merit.dataset.questions import questions
from merit.exports.conversations import MESSAGES, conversation
from merit.exports.destination import Destination
from merit.exports.shards import parquet_shards


def write(selection: Selection, destination: Destination) -> None:
    text = Value("string")
    with parquet_shards(
        destination,
        id=text,
        images=Sequence(Image()),
        messages=MESSAGES,
        questions=[
            {"question": text, "answer": text, "boxes": Sequence(Sequence(Value("int64"))), "field": text}
        ],
    ) as shards:
        for example in selection:
            if not (made := row(example)):
                destination.skipped["images that answer no question"] += 1
                continue
            image = example.image()
            images = [{"bytes": image, "path": example.image_name}]
            shards.add("default", example.split, made | {"images": images}, len(image))
            destination.done(example)


def row(example: Example) -> dict[str, Any] | None:
    """Without its `images`. None if the image answers no question."""
    if not (asked := questions(example)):
        return None
    messages = conversation(((one.question, one.answer) for one in asked), images=1)
    return {"id": example.id, "messages": messages, "questions": list(map(vars, asked))}
