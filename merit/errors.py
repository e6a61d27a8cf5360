"""The errors that reach users as a message instead of a traceback."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches


class MeritError(Exception):
    """Bad input or a missing tool. The message names the file and the cause."""


class DocumentError(MeritError):
    """One document cannot be made right. It fails by name and the others go on."""


class ToolError(MeritError):
    """LibreOffice or Blender died or hung. A fresh process may succeed, so the work is retried."""


def nearest(name: str, valid: Iterable[str]) -> str:
    """A hint for a mistyped name: the closest valid one, or else what is on offer."""
    names = sorted(valid)
    close = get_close_matches(name.lower(), names, n=1, cutoff=0.5)
    if close:
        return f"did you mean '{close[0]}'?"
    return "valid names: " + ", ".join(names[:30]) + (", ..." if len(names) > 30 else "")


def check_name(what: str, name: str, valid: Collection[str]) -> None:
    if name not in valid:
        raise MeritError(f"unknown {what} '{name}', {nearest(str(name), valid)}")
