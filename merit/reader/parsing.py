"""A document's values as its fields, and as nested JSON like an export's `gt_parse`."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NotRequired, TypedDict

from merit.dataset.parses import nested
from merit.model import OTHER
from merit.reader.fields import Document, Value


class FieldValue(TypedDict):
    text: str  # of a checkbox, `yes` or `no`
    confidence: float
    entity: NotRequired[int]  # its first line's
    checked: NotRequired[bool]


def best(values: Iterable[Value]) -> Value | None:
    """The surest. Printings that agree back each other, and each word adds, so a whole name beats a part."""
    agreeing = defaultdict(list)
    for value in values:
        agreeing["".join(filter(str.isalnum, value.text.casefold()))].append(value)

    def weight(same: list[Value]) -> float:
        first, *others = sorted((value.confidence for value in same), reverse=True)
        return float((first + 0.3 * sum(others)) * len(same[0].text.split()) ** 0.1)

    return max(max(agreeing.values(), key=weight, default=[]), key=lambda one: one.confidence, default=None)


def described(value: Value | None) -> FieldValue | None:
    if value is None:
        return None
    if value.checked is None:
        return {"text": value.text, "entity": value.entities[0]["id"], "confidence": value.confidence}
    return {
        "text": "yes" if value.checked else "no",
        "checked": value.checked,
        "confidence": value.confidence,
    }


def singles(document: Document) -> dict[str, Value | None]:
    """Each of the model's fields that is in no list."""
    found: dict[str, list[Value]] = {
        one.path: [] for one in document.roles if one.path and "*" not in one.path
    }
    for value in document.values:
        found.get(value.role.path, []).append(value)
    return {path: best(values) for path, values in found.items()}


def parse(document: Document) -> dict[str, Any]:
    chosen = singles(document)
    kept = (
        value
        for value in document.values
        if value.role.path and (not value.role.is_single or chosen[value.role.path] is value)
    )
    result = nested((value.name, value.text if value.checked is None else value.checked) for value in kept)
    answers = [
        {"question": " ".join(key.text for key in value.keys), "answer": value.text}
        for value in document.values
        if value.keys and not value.role.path and value.role.label in (OTHER, "answer")
    ]
    has_fields = any(role.path for role in document.roles)
    return result if has_fields else {"form": answers}
