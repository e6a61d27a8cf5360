"""The pen strokes of assets/handwriting/letters.yaml, as arrays."""

import unicodedata
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from merit import schema

Points = NDArray[np.float64]  # n x 2
CAPITAL = 10  # the height of a capital, in the units of all strokes
SMALL = 5  # and of a small letter


@dataclass(frozen=True)
class Shape:
    """One way to write a character. Its points are rows of the alphabet's arrays."""

    number: int
    body: range
    late: range  # dots and bars, added once the joined letters are written
    tags: frozenset[str]
    joins_before: bool
    joins_after: bool


@dataclass(frozen=True)
class Alphabet:
    shapes: dict[str, list[Shape]]  # by character, by combining accent, or by the name of a mark
    below: frozenset[str]  # the accents that hang under a letter
    points: Points
    corner: NDArray[np.bool_]  # for each point, as are the rest
    starts_stroke: NDArray[np.bool_]
    is_late: NDArray[np.bool_]
    is_small: NDArray[np.bool_]  # of a small letter
    shape: NDArray[np.intp]


@cache
def alphabet() -> Alphabet:
    data = schema.asset("handwriting/letters")
    above, below = (
        {unicodedata.lookup(f"COMBINING {name}"): texts for name, texts in data[key].items()}
        for key in ("accents", "accents_below")
    )
    shapes: dict[str, list[Shape]] = {}
    rows: list[tuple[float, ...]] = []
    number = 0
    for name, texts in (data["letters"] | above | below | data["marks"]).items():
        for text in texts:
            tokens, first, late, starts = text.split(), len(rows), None, True
            for token in tokens:
                if token in "|+":
                    late, starts = late or (len(rows) if token == "+" else None), True
                elif "," in token:
                    x, y = map(float, token.rstrip("!").split(","))
                    rows.append(
                        (x, y, "!" in token, starts, bool(late), len(name) == 1 and name.islower(), number)
                    )
                    starts = False
            split, tags = late or len(rows), frozenset(filter(str.isalpha, tokens))
            shape = Shape(
                number, range(first, split), range(split, len(rows)), tags, "<" in tokens, ">" in tokens
            )
            shapes.setdefault(name, []).append(shape)
            number += 1
    shapes |= {name: shapes[other] for name, other in data["alike"].items()}
    table = np.array(rows)
    corner, starts_stroke, is_late, is_small = table[:, 2:6].T.astype(bool)
    return Alphabet(
        shapes,
        frozenset(below),
        table[:, :2],
        corner,
        starts_stroke,
        is_late,
        is_small,
        table[:, 6].astype(np.intp),
    )


def letters_of(word: str) -> list[str]:
    """Each character of a word, with the loose accents that follow it."""
    letters: list[str] = []
    for character in word:
        if letters and unicodedata.combining(character):
            letters[-1] += character
        else:
            letters.append(character)
    return letters


@cache
def parts_of(letter: str) -> str:
    """The plain character and then its accents, or nothing if no stroke is known for one of them."""
    shapes = alphabet().shapes
    parts = letter if len(letter) == 1 and letter in shapes else unicodedata.normalize("NFD", letter)
    return parts if all(part in shapes for part in parts) and not unicodedata.combining(parts[0]) else ""


def unwritable(text: str) -> str:
    """The characters of a text that cannot be written by hand, named for a message."""
    missing = dict.fromkeys(
        letter for word in text.split() for letter in letters_of(word) if not parts_of(letter)
    )
    return ", ".join(f"{letter!r} (U+{ord(letter[-1]):04X})" for letter in list(missing)[:5])
