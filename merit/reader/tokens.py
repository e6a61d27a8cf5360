"""What is read on a page: words, parts of words and checkboxes, each with its place in its line."""

import re
from dataclasses import dataclass, replace

import numpy as np

from merit.reader.glyphs import reach
from merit.reader.views import Floats, moved

Rivals = tuple[tuple[float, str], ...]  # other readings of a doubtful word, each after its odds, from 0 to 1

CHECKBOX = "☐"
# Where a value may begin or end inside a word: `Tel:123`, `#123`, `No.123`, `(123)`, `123,`.
_SEAM = re.compile(
    r"(?<=^:)(?=\w)|(?<=\D:)(?=[^/:])|(?<=#)(?=\w)|(?<=[^\W\d]{2}\.)(?=\d)|(?<=^\()(?=.)"
    r"|(?<=.)(?=\)[,;.:]?$)|(?<=.)(?=[,;]$)|(?<=\d)(?=\.$)"
)


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    ends_px: Floats  # where it starts and ends, at half a capital's height
    height_px: float  # of a capital
    confidence: float = 1
    attached: bool = False  # no space parts it from the token before it
    checked: bool | None = None  # of a checkbox
    rivals: Rivals = ()

    @property
    def quad_px(self) -> Floats:
        """Around its ink, as in labels."""
        onward = self.ends_px[1] - self.ends_px[0]
        up = onward[::-1] * (1, -1) * self.height_px / max(float(np.hypot(*onward)), 1e-6)
        bottom, top = (self.ends_px + (edge - 0.5) * up for edge in reach(self.text))
        return np.vstack([top, bottom[::-1]])

    def moved(self, matrix: Floats) -> "Token":
        middle = self.ends_px.mean(0)
        points = moved(np.vstack([self.ends_px, middle, np.add(middle, (0, self.height_px))]), matrix)
        return replace(self, ends_px=points[:2], height_px=float(np.hypot(*points[3] - points[2])))

    def parts(self) -> list["Token"]:
        texts = parts_of(self.text)
        if len(texts) == 1:
            return [self]
        shares = np.cumsum([0, *map(len, texts)])[:, None] / len(self.text)
        cuts = self.ends_px[0] * (1 - shares) + self.ends_px[1] * shares
        return [
            replace(self, text=text, ends_px=cuts[number : number + 2], attached=number > 0, rivals=())
            for number, text in enumerate(texts)
        ]


def parts_of(word: str) -> list[str]:
    return [word] if word.isalnum() else list(filter(None, _SEAM.split(word)))


def joined(tokens: list[Token]) -> list[Token]:
    """The words that these tokens of one line make."""
    words: list[Token] = []
    for token in tokens:
        if words and token.attached:
            ends = np.array([words[-1].ends_px[0], token.ends_px[1]])
            words[-1] = replace(words[-1], text=words[-1].text + token.text, ends_px=ends)
        else:
            words.append(token)
    return words
