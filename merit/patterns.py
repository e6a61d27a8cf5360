"""The one pattern language, for ids, codes and wording: see docs/patterns.md."""

import re
from collections.abc import Callable
from functools import lru_cache
from random import Random
from string import ascii_uppercase
from typing import Any, Literal

Field = Callable[[Any], str]  # from the caller's context to a text
Below = Callable[[int], int]  # draws a whole number from 0 to under its argument
Mode = Literal["pattern", "prose", "text"]
_Piece = str | Callable[[Below, Any], str]

_KEPT = re.compile(r"\\.|\{[^{}]*\}|[{}]")  # set aside while choices are made
_FIRST_PLACE = 0x10F000  # private-use characters hold their places
_INNERMOST = re.compile(r"<([^<>]*)>")
_RANGE = re.compile(r"(\d{1,18})-(\d{1,18})")
_TOKEN = re.compile(r"(#{1,18}|\?|\[[^\[\]]+\]|[\U0010f000-\U0010ffff])")
_CODE = re.compile(r"[#?]\S*[#\[]|#\S*\?|\[[^\s\]]*\w-\w[^\s\]]*\]|\]\S*#")  # in prose, a word that is a code
_CODE_CAPITALS = "ABDEFGHJLNPRSTUWXZ"  # none that codes avoid, such as I and O
_MAX_SPAN = 256  # of characters in a set


class Pattern:
    """`field` compiles what stands in braces; without it that is left as it is.

    In `prose`, `#`, `?` and `[` stay themselves unless their word is plainly a code. `text` has only fields.
    """

    def __init__(
        self, source: str, field: Callable[[str], Field] | None = None, mode: Mode = "pattern"
    ) -> None:
        self._field, self._mode = field, mode
        self._kept: list[_Piece] = []
        self._source = _KEPT.sub(self._set_aside, source)
        self._pieces = lru_cache(64)(self._split)
        self._pieces(self._source)  # a mistake shows now

    def draw(self, rng: Random, context: Any = None, below: Below | None = None) -> str:
        text = self._source
        while self._mode != "text" and "<" in text:
            before, text = text, _INNERMOST.sub(lambda match: _choose(match, rng), text)
            if text == before:
                break
        if self._mode == "prose":  # the outermost choice needs no brackets
            text = rng.choice(text.split("|"))
        below = below or rng.randrange
        return "".join([p if isinstance(p, str) else p(below, context) for p in self._pieces(text)])

    def _set_aside(self, match: re.Match[str]) -> str:
        token = match[0]
        if len(token) == 1:
            raise ValueError(f"a '{token}' stands alone; write a field as {{name}}, and a brace as \\{token}")
        if token[0] == "\\":
            self._kept.append(token[1])
        elif ends := _RANGE.fullmatch(token[1:-1]):
            low, high = sorted(map(int, ends.groups()))
            self._kept.append(_digits(low, high, len(ends[1])))
        else:
            field = self._field and self._field(token[1:-1])
            self._kept.append((lambda _, context: field(context)) if field else token)
        return chr(_FIRST_PLACE + len(self._kept) - 1)

    def _split(self, text: str) -> list[_Piece]:
        pieces: list[_Piece] = []
        for word in re.split("( )", text) if self._mode == "prose" else [text]:
            is_code = self._mode == "pattern" or (self._mode == "prose" and _CODE.search(word))
            for number, part in enumerate(_TOKEN.split(word)):
                if number % 2 and is_code and ord(part[0]) < _FIRST_PLACE:
                    pieces.append(self._mask(part))
                else:
                    pieces += self._restored(part)
        return pieces

    def _restored(self, text: str) -> list[_Piece]:
        parts = filter(None, re.split("([\U0010f000-\U0010ffff])", text))
        return [self._kept[ord(p[0]) - _FIRST_PLACE] if ord(p[0]) >= _FIRST_PLACE else p for p in parts]

    def _mask(self, token: str) -> _Piece:
        if token[0] == "#":
            return _digits(0, 10 ** len(token) - 1, len(token))
        listed = self._restored(re.sub(r"(.)-(.)", _span, token[1:-1]))
        letters = "".join(part for part in listed if isinstance(part, str)) or ascii_uppercase
        return lambda below, _: letters[below(len(letters))]


def _choose(match: re.Match[str], rng: Random) -> str:
    inside = match[1]
    if "|" in inside:
        return rng.choice(inside.split("|"))
    if ends := _RANGE.fullmatch(inside):
        return str(rng.randint(*sorted(map(int, ends.groups())))).zfill(len(ends[1]))
    if "#" not in inside and "?" not in inside:
        return match[0]
    return "".join(
        str(int(rng.random() * 10)) if c == "#" else rng.choice(_CODE_CAPITALS) if c == "?" else c
        for c in inside
    )


def _span(ends: re.Match[str]) -> str:
    codes = range(ord(ends[1]), ord(ends[2]) + 1)
    if not 0 < len(codes) <= _MAX_SPAN:
        raise ValueError(f"[{ends[0]}] must run forwards, over at most {_MAX_SPAN} characters")
    return "".join(map(chr, codes))


def _digits(low: int, high: int, width: int) -> _Piece:
    return lambda below, _: str(low + below(high - low + 1)).zfill(width)


@lru_cache(4096)
def prose(source: str) -> Pattern:
    return Pattern(source, mode="prose")


def expand(source: str, rng: Random) -> str:
    """One of the texts that a piece of wording stands for. Its fields are left in it."""
    plain = _plain_choices(source)
    return rng.choice(plain) if plain else prose(source).draw(rng)


@lru_cache(4096)
def _plain_choices(source: str) -> list[str] | None:
    """Most wording is no more than a list of alternatives, which is several times quicker to draw."""
    return None if re.search(r"[<#?\[\\]|\{\d", source) else source.split("|")
