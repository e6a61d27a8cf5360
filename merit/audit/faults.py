"""What an audit finds."""

from dataclasses import dataclass
from typing import Literal

Check = Literal[
    "files", "schema", "bounds", "links", "values", "labels", "ink", "regions", "photo", "ocr", "splits"
]
Problem = tuple[Check, str]  # a fault whose file the caller knows


@dataclass(frozen=True)
class Fault:
    check: Check
    file: str  # relative to the run
    message: str


def quoted(text: object) -> str:
    """Document text in a message: short, and with its control characters escaped."""
    text = str(text)
    return repr(text if len(text) <= 60 else text[:57] + "...")
