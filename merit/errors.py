"""The errors that reach users as a message instead of a traceback."""

from collections.abc import Collection, Iterable
from difflib import SequenceMatcher

_CLOSE = 0.6
_MOST_LISTED = 30


class MeritError(Exception):
    """Bad input or a missing tool. The message names the file and the cause."""


class DocumentError(MeritError):
    """One document cannot be made right. It fails by name and the others go on."""


class ToolError(MeritError):
    """LibreOffice or Blender died or hung. A fresh process may succeed, so the work is retried."""


def nearest(name: str, valid: Iterable[str]) -> str:
    """A hint for a mistyped name: what is on offer, after the closest one if any is close."""
    names = sorted(set(map(str, valid)))
    likeness = {one: SequenceMatcher(None, one.lower(), name.lower()[:200]).ratio() for one in names}
    closest = sorted(names, key=lambda one: -likeness[one])[:_MOST_LISTED]
    listed = ", ".join(sorted(closest)) + (", ..." if len(names) > _MOST_LISTED else "")
    if closest and likeness[closest[0]] >= _CLOSE:
        return f"did you mean '{closest[0]}'?" + (f" Valid names: {listed}" if len(names) > 1 else "")
    return f"valid names: {listed or 'none'}"


def check_name(what: str, name: str, valid: Collection[str]) -> None:
    if name not in valid:
        raise MeritError(f"unknown {what} '{name}', {nearest(str(name), valid)}")
