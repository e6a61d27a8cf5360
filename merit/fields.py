"""Field paths such as `years.0.subjects.2.name`, and the labels that templates give them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from merit.errors import DocumentError
from merit.template import Template

_PLACEHOLDER = re.compile(r"\{(\w+)\}")


@lru_cache(maxsize=8192)
def pattern_of(path: str) -> tuple[str, tuple[int, ...]]:
    """The path with `*` for each index, and those indexes."""
    keys = path.split(".")
    return ".".join("*" if key.isdecimal() else key for key in keys), tuple(
        int(k) for k in keys if k.isdecimal()
    )


def along(values: Any, path: str) -> Iterator[Any]:
    """`values`, then each thing inside it on the way down `path`, for as far as the path exists."""
    yield values
    for key in path.split("."):
        if isinstance(values, list) and key.isdecimal() and int(key) < len(values):
            values = values[int(key)]
        elif isinstance(values, dict) and key in values:
            values = values[key]
        else:
            return
        yield values


def leaves(values: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Every field that holds one value, with that value."""
    if isinstance(values, dict | list):
        for key, value in values.items() if isinstance(values, dict) else enumerate(values):
            yield from leaves(value, f"{path}.{key}" if path else str(key))
    else:
        yield path, values


def label_for(template: Template, values: dict[str, Any], path: str) -> str:
    pattern, _ = pattern_of(path)
    label = template.labels.get(path) or template.labels.get(pattern)
    if label is None:
        bare = (".".join(k for k in part.split(".") if not k.isdecimal()) or part for part in path.split("+"))
        return template.default_label or "+".join(dict.fromkeys(bare))
    if "{" not in label:
        return label
    records = [record for record in along(values, path) if isinstance(record, dict)]

    def look_up(match: re.Match[str]) -> str:
        for record in reversed(records):
            if match[1] in record:
                return str(record[match[1]])
        raise DocumentError(
            f"the label '{label}' of '{path}' needs '{match[1]}', which no record around it has"
        )

    return _PLACEHOLDER.sub(look_up, label)
