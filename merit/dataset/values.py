"""What can be read whole on a page. A value with a hidden word, or a line on another page, cannot."""

from collections import defaultdict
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


def whole_values(*pages: Example) -> list[Value]:
    """Of one image, or of the pages of one document. In reading order, with fine labels."""
    cut: set[int] = set()
    printings: list[list[Entity]] = []
    unfinished: dict[int, list[Entity]] = {}
    for page in pages:
        form, wrapped = page.annotation["form"], defaultdict(list)
        short = {word.get("entity") for word in page.annotation["hidden"]}
        cut.update(id(entity) for entity in form if entity["id"] in short)
        for entity in form:
            if "wrap" in entity:
                wrapped[entity["wrap"][0]].append(entity)
        for entity in form:
            if "wrap" not in entity:
                printings.append([entity])
            elif lines := wrapped.pop(entity["wrap"][0], None):
                lines.sort(key=lambda line: line["wrap"][1])
                begun = unfinished.get(entity["wrap"][0])
                # A value in a header has one serial too, but starts anew on each page.
                if begun and begun[-1]["wrap"][1] + 1 == lines[0]["wrap"][1]:
                    begun += lines
                else:
                    printings.append(lines)
                    unfinished[entity["wrap"][0]] = lines
    record = pages[0].sample.document.values
    return [
        _value(lines, record) for lines in printings if _is_complete(lines) and cut.isdisjoint(map(id, lines))
    ]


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


def _is_complete(lines: list[Entity]) -> bool:
    return "wrap" not in lines[0] or len({line["wrap"][1] for line in lines}) >= lines[0]["wrap"][2]


def _value(lines: list[Entity], record: dict[str, Any]) -> Value:
    first = lines[0]
    sources = sources_of(first, record) if len(lines) > 1 else ()
    return Value(
        unwrapped([line["text"] for line in lines], sources), first["label"], first.get("field"), lines
    )


def sources_of(first: Entity, record: dict[str, Any]) -> list[str]:
    """The texts that a printing was made from. A computed one names several fields, or a whole list."""
    if "unwrapped" in first:
        return [first["unwrapped"]]
    values = [lookup(record, name) for name in first.get("field", "").split("+")]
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
