"""Exports are made to be shared, so they name files without the folders that held them."""

import os
import re
from pathlib import PurePosixPath
from typing import Any

_ABSOLUTE = re.compile(r"~?/[^\s/]")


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
