"""A conversation about each page, in the form that TRL trains vision models on, as Parquet."""

from typing import Any

from datasets import Image, Sequence, Value

from merit.dataset.examples import Selection
from merit.dataset.questions import Question, questions
from merit.exports.destination import Destination
from merit.exports.shards import parquet_shards


def write(selection: Selection, destination: Destination) -> None:
    text = Value("string")
    with parquet_shards(
        destination,
        id=text,
        images=Sequence(Image()),
        messages=[{"role": text, "content": [{"type": text, "text": text}]}],
        questions=[
            {"question": text, "answer": text, "boxes": Sequence(Sequence(Value("int64"))), "field": text}
        ],
    ) as shards:
        for example in selection:
            asked = questions(example)
            if not asked:
                destination.skipped["images that answer no question"] += 1
                continue
            image = example.image()
            row = {
                "id": example.id,
                "images": [{"bytes": image, "path": example.image_name}],
                "messages": _messages(asked),
                "questions": list(map(vars, asked)),
            }
            shards.add("default", example.split, row, len(image))
            destination.done(example)


def _messages(asked: list[Question]) -> list[dict[str, Any]]:
    messages: list[dict[str, Any]] = [
        {"role": role, "content": [{"type": "text", "text": text}]}
        for one in asked
        for role, text in (("user", one.question), ("assistant", one.answer))
    ]
    messages[0]["content"].insert(0, {"type": "image"})
    return messages
