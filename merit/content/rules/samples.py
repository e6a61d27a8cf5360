"""What a template's rules offer to a layout, as its first few documents show it."""

from collections import defaultdict
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import count
from statistics import median_high
from typing import Any

from merit.content.rules.draws import choices
from merit.content.rules.records import Records
from merit.content.rules.tree import Node, flat
from merit.layouts.looks import Type

_DOCUMENTS = (3, 16)  # the fewest and the most
_ENOUGH_STEPS = 5000
_MOST_ROWS = 6  # that a layout must hold on its first page
_RULER = Type("Liberation Sans", 10, False, "000000")
_UNSEEN = "0,000.00"  # stands for a rare field that none of those documents has


@dataclass
class Sampled:
    """By field pattern, such as `items.*.price`, in the rules' order."""

    samples: dict[str, str] = field(default_factory=dict)
    lists: dict[str, int] = field(default_factory=dict)
    groups: list[str] = field(default_factory=list)
    constants: dict[str, str] = field(default_factory=dict)  # steady fields whose name starts with _
    steady: set[str] = field(default_factory=set)
    optional: set[str] = field(default_factory=set)
    figures: set[str] = field(default_factory=set)
    wrapping: set[str] = field(default_factory=set)
    truths: set[str] = field(default_factory=set)
    options: dict[str, list[str]] = field(default_factory=dict)  # of a choice


def _pattern_in(group: Node, node: Node, prefix: str) -> str:
    """The lines of a `lines` rule are the entries of one list."""
    return prefix + ("*" if group.kind == "lines" else node.name)


def all_names(group: Node, prefix: str = "") -> set[str]:
    """All that a grammar may name, whether an issuer has it or not."""
    names = set()
    for node in group.children.values():
        pattern = _pattern_in(group, node, prefix)
        entry = pattern + ".*" * (node.is_list and group.kind != "lines")
        names |= {pattern, entry} | all_names(node, f"{entry}.")
    return names


def take_samples(records: Records) -> Sampled:
    documents, steps = [], 0
    for index in count():
        if index >= _DOCUMENTS[1] or (index >= _DOCUMENTS[0] and steps > _ENOUGH_STEPS):
            break
        document = records.draw(index)
        documents.append(document.values)
        steps += document.work.steps
    sampler = _Sampler(records)
    sampler.group(records.root, documents, "", False)
    return sampler.finish()


class _Sampler:
    def __init__(self, records: Records) -> None:
        self._records, self._found = records, Sampled()
        self._values: dict[str, list[tuple[Node, Any]]] = defaultdict(list)

    def group(self, group: Node, records: list[dict[str, Any]], prefix: str, optional: bool) -> None:
        found = self._found
        for node in group.children.values():
            pattern, values = _pattern_in(group, node, prefix), [record[node.name] for record in records]
            present = [value for value in flat(values) if value is not None]
            if records and not present and self._records.is_settled(node):
                continue
            if node.name[0] == "_":
                self._constant(node, pattern, present)
                continue
            is_line, varies = group.kind == "lines", node in self._records.varying
            may_lack = None in values or (_may_be_null(node) and not self._records.is_settled(node))
            lacks = not is_line and (optional or may_lack)
            found.optional |= {pattern} if lacks or (node.is_list and not is_line) else set()
            found.steady |= set() if varies else {pattern}
            if node.kind == "lines":
                found.lists[pattern] = min(len(node.children), _MOST_ROWS)
            elif (node.is_list or any(isinstance(value, list) for value in values)) and not is_line:
                found.lists[pattern] = (
                    min(median_high([len(value or ()) for value in values] or [2]), _MOST_ROWS) or 1
                )
                pattern, lacks = f"{pattern}.*", False
            elif node.is_group and not is_line:
                found.groups.append(pattern)
            if node.is_group:
                self.group(node, present, f"{pattern}.", lacks and node.kind != "lines")
            else:
                if node.rule and node.kind == "choice":
                    found.options[pattern.removesuffix(".*")] = [
                        _option(node, one) for one in choices(node.rule)[0]
                    ]
                self._values[pattern] += [(node, value) for value in present]

    def _constant(self, node: Node, pattern: str, present: list[Any]) -> None:
        if node in self._records.varying or node.is_list or not present or not present[0]:
            return
        self._found.constants[pattern] = "" if node.is_group else str(node.printer.show(present[0]))
        for child in node.children.values():
            self._constant(child, f"{pattern}.{child.name}", [present[0][child.name]])

    def finish(self) -> Sampled:
        found = self._found
        for pattern, seen in self._values.items():
            values = [value for _, value in seen]
            texts = [str(node.printer.show(value)) for node, value in _extremes(seen)] or [_UNSEEN]
            widest = max(texts, key=_RULER.width_mm)
            if all(isinstance(value, Decimal) for value in values):
                found.figures.add(pattern)
            elif all(isinstance(value, bool) for value in values):
                found.truths.add(pattern)
            elif any(
                isinstance(value, str) and " " in value and any(map(str.isalpha, value)) for value in values
            ):
                found.wrapping.add(pattern)
            is_alike = pattern in found.steady or (
                len(texts) > 2 and len(set(map(len, texts))) == 1 and widest.isdecimal()
            )
            found.samples[pattern] = widest if is_alike else widest + "0"  # a later document may be wider
        return found


def _option(node: Node, value: Any) -> str:
    return (
        ("Yes" if value else "No")
        if isinstance(value, bool)
        else str(node.printer.show(node.printer.settle(value)))
    )


def _may_be_null(node: Node) -> bool:
    if node.rule is None:
        return bool(node.parent and node.parent.rows and None in node.parent.rows.columns[node.name])
    sometimes = node.rule.chance < 1 or node.rule.when
    return bool(sometimes and node.rule.otherwise is None) or "null" in (node.rule.compute or "")


def _extremes(seen: list[tuple[Node, Any]]) -> list[tuple[Node, Any]]:
    """Those that may print widest. Printing them all would take longer than drawing the layout."""
    if seen and all(isinstance(value, Decimal) for _, value in seen):
        ordered = sorted(seen, key=lambda one: one[1])
        return [ordered[0], ordered[len(ordered) // 2], ordered[-1]]
    return seen if seen and isinstance(seen[0][1], str) else seen[:: 1 + len(seen) // 12]
