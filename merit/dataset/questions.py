"""Questions that a page answers in one way only, with the boxes of their answers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from merit.dataset.examples import Example
from merit.dataset.parses import is_unlabelled, name_of, page_text, targets
from merit.dataset.roles import is_caption, is_heading, is_key
from merit.dataset.values import Value, whole_pairs
from merit.dataset.windows import text_lines
from merit.fields import pattern_of
from merit.geometry import around
from merit.model import Box
from merit.schema import asset
from merit.template import Template


@dataclass(frozen=True)
class Question:
    question: str
    answer: str
    boxes: list[Box]  # one for each line of the answer, in pixels
    field: str | None


def questions(example: Example) -> list[Question]:
    if is_unlabelled(example.template):
        boxes = [around([word["box"] for word in line]) for line in text_lines(example.words)]
        return (
            [Question(asset("export/questions")["whole_page"], page_text(example, "\n"), boxes, None)]
            if boxes
            else []
        )
    asked = _unambiguous(example)
    if not example.is_obscured:
        return asked
    # A question with two answers on the page stays unasked, even if the photo hides one.
    fair = {(one.question, one.answer) for one in _unambiguous(example.flat)}
    return [one for one in asked if (one.question, one.answer) in fair]


def _unambiguous(example: Example) -> list[Question]:
    answers: dict[str, list[Value]] = defaultdict(list)
    for question, value in _candidates(example):
        answers[question].append(value)
    return [
        Question(
            question,
            first.text,
            [line["box"] for line in first.lines],
            example.map.rename(first.field, first.label).field,
        )
        for question, (first, *others) in answers.items()
        if all(other.text == first.text for other in others)
    ]


def _candidates(example: Example) -> Iterator[tuple[str, Value]]:
    template, wording = example.template, asset("export/questions")
    records: dict[str, list[Value]] = defaultdict(list)
    for value in targets(example):
        if value.field and pattern_of(value.field)[1]:
            records[_record_of(value.field)].append(value)
        elif name := name_of(value, example):
            yield wording["named"].format(name=_spoken(name)), value
    rows = {record: _row_name(values, template) for record, values in records.items()}
    for record, values in records.items():
        row, outer = rows[record], rows.get(_record_of(record.rpartition(".")[0]))
        for value in values:
            if row and value is not row and (path := name_of(value, example)):
                name = _spoken(path.removeprefix(_record_of(path)))
                form = wording["in_row_under" if outer else "in_row"]
                yield (
                    form.format(name=name, row=_quoted(row.text), heading=outer and _quoted(outer.text)),
                    value,
                )
    for pair in whole_pairs(example):
        captioned = all(is_caption(key.lines[0], template) for key in pair.keys)
        heads_column = _record_of(pair.value.field or "") != _record_of(pair.keys[0].field or "")
        if captioned and not heads_column and pair.value.label != "question" and name_of(pair.value, example):
            yield wording["keyed"].format(key=_quoted(pair.key_text).rstrip(": ")), pair.value


def _record_of(field: str) -> str:
    """`years.0.subjects.2` for `years.0.subjects.2.name`; nothing for a field in no list."""
    match = re.match(r"(?:.*\.)?\d+(?=\.|$)", field)
    return match[0] if match else ""


def _row_name(values: list[Value], template: Template) -> Value | None:
    """What a person would call the record by: its key, its heading, or else its wordiest value."""
    for value in values:
        if is_key(value.lines[0], template) or is_heading(value.lines[0], template):
            return value
    wordiest = max(values, key=lambda value: sum(map(str.isalpha, value.text)))
    return wordiest if any(map(str.isalpha, wordiest.text)) else None


def _spoken(name: str) -> str:
    return " ".join(re.sub(r"[._+]", " ", name).split())


def _quoted(text: str) -> str:
    return " ".join(text.split())
