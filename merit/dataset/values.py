"""What can be read whole on a page. A value with a hidden word, or a line on another page, cannot."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from merit.dataset.examples import Example
from merit.dataset.unwrapping import unwrapped
from merit.fields import along, leaves
from merit.model import Entity


@dataclass(frozen=True, eq=False)
class Value:
    """One printing of a field, or one line of other text."""

    text: str
    label: str
    field: str | None
    lines: list[Entity]


@dataclass(frozen=True)
class Pair:
    keys: list[Value]  # several where static text wraps
    value: Value

    @property
    def key_text(self) -> str:
        return " ".join(key.text for key in self.keys)


def whole_values(example: Example) -> list[Value]:
    """In reading order, with fine labels."""
    cut = {word.get("entity") for word in example.annotation["hidden"]}
    return [value for value in _with_all_lines(example) if cut.isdisjoint(line["id"] for line in value.lines)]


def whole_pairs(example: Example) -> list[Pair]:
    """Linked keys and values, both ends whole."""
    pairs = _linked(whole_values(example))
    if not example.is_obscured:
        return pairs
    # A link to a line that is wholly hidden is gone, so only the flat page shows that a key is short of one.
    printed = {(pair.key_text, pair.value.text) for pair in whole_pairs(example.flat)}
    return [pair for pair in pairs if (pair.key_text, pair.value.text) in printed]


def lookup(record: dict[str, Any], path: str) -> Any:
    """The blueprint's value of a field, or None."""
    steps = list(along(record, path))
    return steps[-1] if len(steps) == path.count(".") + 2 else None


def _with_all_lines(example: Example) -> list[Value]:
    printings: dict[Hashable, list[Entity]] = defaultdict(list)
    for entity in example.annotation["form"]:
        printings[(entity["wrap"][0],) if "wrap" in entity else entity["id"]].append(entity)
    values = []
    for lines in printings.values():
        first = lines[0]
        text, field = first["text"], first.get("field")
        if "wrap" in first:
            if len({line["wrap"][1] for line in lines}) < first["wrap"][2]:
                continue
            lines.sort(key=lambda line: line["wrap"][1])
            sources = _sources(example.sample.document.values, field or "")
            text = unwrapped([line["text"] for line in lines], sources)
        values.append(Value(text, first["label"], field, lines))
    return values


def _sources(record: dict[str, Any], field: str) -> list[str]:
    """The texts that a printing was made from. A computed one names several fields, or a whole list."""
    values = [lookup(record, name) for name in field.split("+")]
    return [str(value) for _, value in leaves(record if None in values else values)]


def _linked(values: list[Value]) -> list[Pair]:
    owners = {line["id"]: value for value in values for line in value.lines}
    pairs = []
    for value in values:
        starts = sorted(
            {start for line in value.lines for start, end in line["linking"] if end == line["id"]}
        )
        if starts and all(start in owners for start in starts):
            pairs.append(Pair(list(dict.fromkeys(owners[start] for start in starts)), value))
    return pairs
