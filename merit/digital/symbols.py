"""What the codes of symbol fonts mean: in Symbol, `m` draws μ."""

import re
import unicodedata
from functools import cache
from typing import Any

from merit import resources, schema

_FONTS = {
    r"(standard)?symbol(mt|sps|sl)?": "Symbol",
    r"wingdings": "Wingdings",
    r"wingdings2": "Wingdings 2",
    r"wingdings3": "Wingdings 3",
    r"webdings": "Webdings",
    r"(itc)?(zapf)?dingbats(itc|std)?|d050000l|zadb": "Zapf Dingbats",
    r"opensymbol": "OpenSymbol",
}
_PRIVATE = 0xF000  # Windows keeps a symbol font's codes from here on


@cache
def font_named(name: str) -> str | None:
    """The symbol font that a name in a PDF or a Word file means."""
    plain = re.sub(r"[ _]|[-,].*", "", name.lower())
    return next((font for pattern, font in _FONTS.items() if re.fullmatch(pattern, plain)), None)


@cache
def _table() -> dict[tuple[str, int], str]:
    from mammoth.docx.dingbats import dingbats

    ours: Any = schema.read_yaml(resources.ASSETS / "symbols.yaml")
    table = {key: ours["usual"].get(chr(point), chr(point)) for key, point in dingbats.items()}
    for first, point in ours["zapf"]["runs"].items():
        table |= {("Zapf Dingbats", code): chr(point + code - first) for code in range(first, 0xFF)}
    table |= {("Zapf Dingbats", code): sign for code, sign in ours["zapf"]["others"].items()}
    return table | {("OpenSymbol", code): sign for code, sign in ours["bullets"].items()}


def sign_of(font: str, character: str) -> str:
    """The sign that a character typed in a symbol font draws, or the character itself."""
    code = ord(character) - _PRIVATE if ord(character) >= _PRIVATE else ord(character)
    return character if code == 0x20 else _table().get((font, code), character)


def as_drawn(font: str, character: str, code: int) -> str:
    """The sign of a PDF's glyph. `character` is what the PDF says, which is right if it looks like a sign."""
    if unicodedata.category(character) == "Co":
        return sign_of(font, character)
    if font == "OpenSymbol" or character == " ":
        return character
    if font == "Symbol":
        return sign_of(font, character) if character.isascii() and character.isalpha() else character
    if character > "\xff" and character != "\ufffd":
        return character
    by_code = font == "Zapf Dingbats" or not character.isprintable() or character == "\ufffd"
    return _table().get((font, code if by_code else ord(character)), "\ufffd")
