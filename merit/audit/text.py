"""Compare texts as print shows them."""

import unicodedata

_SAME = str.maketrans({"\u2010": "-", "\u2011": "-"} | dict.fromkeys(map(chr, range(0xFE00, 0xFE10))))
_INKLESS = {"Cc", "Cf", "Zs", "Zl", "Zp"}


def inked(text: str) -> str:
    """`text` without spaces and joiners, and with ligatures and accents taken apart."""
    if text.isascii() and text.isprintable():
        return text.replace(" ", "")
    plain = unicodedata.normalize("NFKD", text).translate(_SAME)
    return "".join(c for c in plain if unicodedata.category(c) not in _INKLESS)


def caseless(text: str) -> str:
    """Turkish has two letters i, and which one a capital stands for depends on the template's language."""
    return inked(text).casefold().replace("ı", "i").replace("i\u0307", "i")


def shows(lines: list[str], value: str) -> bool:
    """Whether the lines are the value: as typed or all in capitals, perhaps hyphenated at their ends."""
    capitals = not any(c.islower() and c.upper() != c != "ß" for line in lines for c in line)
    fold = caseless if capitals else inked
    rest = fold(value)
    for number, line in enumerate(map(fold, lines), 1):
        if not rest.startswith(line) and number < len(lines):
            line = line.removesuffix("-")
        if not rest.startswith(line):
            return False
        rest = rest[len(line) :]
    return not rest
