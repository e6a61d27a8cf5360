"""Exports are made to be shared: they name files without their folders, and no value that is not printed."""

import os
import re
from collections.abc import Collection
from pathlib import PurePosixPath
from typing import Any

from merit.content.kind import kind_names, load_kind
from merit.fields import leaves
from merit.template import Template

_ABSOLUTE = re.compile(r"~?/[^\s/]")
_OWN_TEXT = ("fields", "names")  # keys of requirements under which users write rows, values and lists
_LEFT_OUT = "(not published)"


def without_own_text(requirements: dict[str, Any]) -> dict[str, Any]:
    """Nothing is known of what the options of another package's kind hold, so none of them is shown."""
    return {kind: _settings(block) if _is_ours(kind) else _LEFT_OUT for kind, block in requirements.items()}


def has_own_text(requirements: dict[str, Any], templates: Collection[Template]) -> bool:
    """Whether anything printed may come from the user. Shipped files are named without a path."""
    files = [
        *(value for _, value in leaves(requirements)),
        *(template.docx or template.form for template in templates),
    ]
    return (
        without_own_text(requirements) != requirements
        or any(template.kind not in requirements for template in templates)
        or any(isinstance(name, str) and _ABSOLUTE.match(name) for name in files)
    )


def _is_ours(kind: str) -> bool:
    return kind in kind_names() and load_kind(kind).options.__module__.startswith("merit.")


def _settings(block: Any) -> Any:
    if isinstance(block, dict):
        return {key: _LEFT_OUT if key in _OWN_TEXT and one else _settings(one) for key, one in block.items()}
    return list(map(_settings, block)) if isinstance(block, list) else block


def without_paths(settings: Any) -> Any:
    if isinstance(settings, dict):
        return {without_paths(key): without_paths(value) for key, value in settings.items()}
    if isinstance(settings, list | tuple):
        return [without_paths(value) for value in settings]
    return (
        PurePosixPath(settings).name if isinstance(settings, str) and _ABSOLUTE.match(settings) else settings
    )


def without_real_path(value: Any) -> Any:
    """For a document's values, where "/month" is text and only a file that exists is a path."""
    # os.path, because it takes text of any length for no file instead of raising.
    is_path = isinstance(value, str) and _ABSOLUTE.match(value) and os.path.isfile(value)  # noqa: PTH113
    return without_paths(value) if is_path else value
