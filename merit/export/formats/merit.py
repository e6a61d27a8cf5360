"""The configs and columns of the MERIT dataset on the Hugging Face Hub."""

from collections import defaultdict
from typing import Any

import orjson
from datasets import Image, Value

from merit.export.destination import Destination
from merit.export.examples import Example, Selection
from merit.export.formats.funsd import plain_form
from merit.export.shards import parquet_shards
from merit.export.values import lookup, whole_values
from merit.fields import pattern_of
from merit.template import safe_name

UNKNOWN_YEAR = "unknown"
_STAGES = {"digital": "digital", "photo": "render"}
_SUBJECT, _GRADE = "years.*.subjects.*.name", "years.*.subjects.*.grade"


def write(selection: Selection, destination: Destination) -> None:
    with parquet_shards(destination, image=Image(), ground_truth=Value("string")) as shards:
        for example in selection:
            truths: dict[str, Any] = {"token-class": {"form": plain_form(example)}}
            if (_SUBJECT, _GRADE) in example.template.links:
                truths["seq"] = {"gt_parse": grades(example)}
            prefix = f"{safe_name(example.template.language)}-{_STAGES[example.sample.stage]}"
            image = example.image()
            for task, truth in truths.items():
                text = orjson.dumps(truth).decode()
                row = {"image": {"bytes": image, "path": example.image_name}, "ground_truth": text}
                shards.add(f"{prefix}-{task}", example.split, row, len(image) + len(text))
            destination.done(example)


def grades(example: Example) -> dict[str, list[dict[str, str]]]:
    """Each year's subjects of which both name and grade can be read."""
    values = whole_values(example)
    read: dict[str, dict[tuple[int, ...], str]] = defaultdict(dict)
    for value in values:
        pattern, indexes = pattern_of(value.field or "")
        read[pattern][indexes] = value.text
    by_year = defaultdict(list)
    for row in sorted(read[_SUBJECT].keys() & read[_GRADE].keys()):
        by_year[row[0]].append({"subject": read[_SUBJECT][row], "grade": read[_GRADE][row]})
    years: dict[str, list[dict[str, str]]] = defaultdict(list)
    for index, pairs in by_year.items():
        year = lookup(example.sample.document.values, f"years.{index}.year")
        shown = any(value.label == year for value in values)
        years[str(year) if year and (shown or not _has_heading(example, year)) else UNKNOWN_YEAR] += pairs
    return dict(years)


def _has_heading(example: Example, year: str) -> bool:
    """Where no page labels the year's heading it is static text, and we cannot tell that it is lost."""
    document = example.sample.document
    numbers = range(1, example.annotation["page"]["count"] + 1)
    forms = (example.run.sample(document, "digital", number).annotation()["form"] for number in numbers)
    return any(entity["label"] == year for form in forms for entity in form)
