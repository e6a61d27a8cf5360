"""Text with fields in it, and patterns that also draw digits and letters."""

import re
from collections.abc import Callable
from string import ascii_uppercase

from merit.content.rules.values import Draw, Place, check_length

_TEXT = re.compile(r"(\\.|\{[^{}]*\}|[{}])")
_PATTERN = re.compile(r"(\\.|\{[^{}]*\}|[{}]|#{1,18}|\?|\[[^\[\]]+\])")
_RANGE = re.compile(r"\{(\d{1,18})-(\d{1,18})\}")
_MAX_SPAN = 256  # of characters in a set


def text_draw(source: str, printed: Callable[[str], Draw], *, pattern: bool) -> Draw:
    """`printed` compiles an expression into what gives its text."""
    check_length(len(source))
    parts = (_PATTERN if pattern else _TEXT).split(source)
    pieces = [_piece(part, printed) if number % 2 else part for number, part in enumerate(parts) if part]

    def draw(place: Place) -> str:
        texts = [piece if isinstance(piece, str) else piece(place) for piece in pieces]
        check_length(sum(map(len, texts)))
        return "".join(texts)

    return draw


def _piece(token: str, printed: Callable[[str], Draw]) -> str | Draw:
    if token[0] == "\\":
        return token[1]
    if token[0] == "#":
        return _digits(0, 10 ** len(token) - 1, len(token))
    if token[0] in "?[":
        letters = ascii_uppercase if token == "?" else re.sub(r"(.)-(.)", _span, token[1:-1])
        return lambda place: place.work.rng.choice(letters)
    if len(token) == 1:
        raise ValueError(f"a '{token}' stands alone; write a field as {{name}}, and a brace as \\{token}")
    if ends := _RANGE.fullmatch(token):
        low, high = sorted(map(int, ends.groups()))
        return _digits(low, high, len(ends[1]))
    return printed(token[1:-1])


def _span(ends: re.Match[str]) -> str:
    codes = range(ord(ends[1]), ord(ends[2]) + 1)
    if not 0 < len(codes) <= _MAX_SPAN:
        raise ValueError(f"[{ends[0]}] must run forwards, over at most {_MAX_SPAN} characters")
    return "".join(map(chr, codes))


def _digits(low: int, high: int, width: int) -> Draw:
    return lambda place: str(place.work.rng.randint(low, high)).zfill(width)
