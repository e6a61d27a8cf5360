"""Conversations about images, in the form that TRL trains vision models on."""

from collections.abc import Iterable
from typing import Any

from datasets import Value

MESSAGES = [{"role": Value("string"), "content": [{"type": Value("string"), "text": Value("string")}]}]


def conversation(turns: Iterable[tuple[str, str]], images: int) -> list[dict[str, Any]]:
    """Each turn is a question and its answer. The images come with the first question."""
    messages: list[dict[str, Any]] = [
        {"role": role, "content": [{"type": "text", "text": text}]}
        for turn in turns
        for role, text in zip(("user", "assistant"), turn, strict=True)
    ]
    messages[0]["content"][:0] = [{"type": "image"} for _ in range(images)]
    return messages
