"""Every label that a template's rules can give, known before a document is made."""

import re
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

from merit.content.rules.draws import choices
from merit.content.rules.tree import Node
from merit.content.rules.values import exact
from merit.errors import MeritError, nearest
from merit.fields import label_for, pattern_of
from merit.model import OTHER
from merit.template import Template

MAX_LABELS = 10_000  # from one label with placeholders
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


def _printed_fields(group: Node, prefix: str = "") -> Iterator[tuple[str, Node]]:
    for name, node in group.children.items():
        if name.startswith("_"):
            continue
        pattern = prefix + ("*" if group.kind == "lines" else f"{name}.*" if node.is_list else name)
        if node.is_group:
            yield from _printed_fields(node, pattern + ".")
        else:
            yield pattern, node


def label_names(template: Template, root: Node, source: Path) -> list[str]:
    fields = list(_printed_fields(root))
    patterns = {pattern for pattern, _ in fields}
    names = [OTHER, *template.static.values()]
    for key, label in template.labels.items():
        read = key.replace("[]", ".*")  # a template's sum over a list
        if "+" not in key and pattern_of(read)[0] not in patterns and key.removesuffix(".*") not in patterns:
            raise MeritError(f"{source}: labels: no rule makes '{key}'; {nearest(key, patterns)}")
        owners = [node for pattern, node in fields if pattern == pattern_of(key)[0]]
        names += [name for node in owners for name in _expand(label, node, source)] if owners else [label]
    unlabelled = template.model_copy(update={"labels": {}})
    names += [label_for(unlabelled, {}, p.replace("*", "0")) for p, _ in fields if p not in template.labels]
    return list(dict.fromkeys(names))


def _expand(label: str, node: Node, source: Path) -> list[str]:
    parts: list[list[str]] = []
    count = 1
    for number, part in enumerate(_PLACEHOLDER.split(label)):
        options = _options(node, part) if number % 2 else [part]
        if options is None:
            raise MeritError(
                f"{source}: labels: '{label}' needs a value, choice or column '{part}' near '{node.path}'"
            )
        parts.append(options)
        count *= len(options)
    if count > MAX_LABELS:
        raise MeritError(f"{source}: labels: '{label}' gives more than the limit of {MAX_LABELS:,} labels")
    return list(map("".join, product(*parts)))


def _options(node: Node, key: str) -> list[str] | None:
    """What the nearest field called `key` can print, if that is known."""
    groups = [inner.parent for inner in reversed(node.lineage()) if inner.parent]
    found = next((group.children[key] for group in groups if key in group.children), None)
    if found is None or found.is_list or key.startswith("_"):
        return None
    values: list[Any]
    if found.rule is None and found.parent and found.parent.rows:
        values = found.parent.rows.columns[key]
    elif found.rule and found.kind in ("value", "choice"):
        values = choices(found.rule)[0] if found.kind == "choice" else [exact(found.rule.value)]
        values += [exact(found.rule.otherwise)] * bool(found.rule.when or found.rule.chance < 1)
    else:
        return None
    return sorted({str(found.printer.show(value)) for value in values})
