"""Lines of type as ink, with a label for each word."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from merit.digital.ink.pen import Patch, turned
from merit.geometry import boxes_around, corners_of, rounded
from merit.model import Outline, Word
from merit.photo.mesh import Array, rotation


@dataclass(frozen=True)
class Lettering:
    """Ink and its words, in the pixels of a page."""

    patches: list[Patch]
    lines: list[list[Word]] = field(default_factory=list)
    outline: Outline | None = None  # of a stamp

    def moved(self, degrees: float, to_px: Array, page_px: Sequence[int]) -> "Lettering":
        """Turned clockwise about the origin, which then goes to a whole pixel."""
        turn, (x, y) = rotation(2, np.radians(degrees))[:2, :2], to_px.tolist()

        def quad(points: Outline) -> Outline:
            return rounded((np.array(points) @ turn.T + to_px).tolist())

        def word(old: Word) -> Word:
            new = old | {"quad": quad(old["quad"])}
            new["box"] = boxes_around(np.array([new["quad"]]), page_px)[0]
            if "characters" in old:
                new["characters"] = [one | {"quad": quad(one["quad"])} for one in old["characters"]]
            return new

        patches = (turned(patch, degrees, (0, 0)) for patch in self.patches)
        return Lettering(
            [replace(patch, left=patch.left + x, top=patch.top + y) for patch in patches],
            [list(map(word, line)) for line in self.lines],
            self.outline and quad(self.outline),
        )


@lru_cache(32)
def _font(face: str, size_px: int) -> ImageFont.FreeTypeFont:
    import pymupdf  # slow to import. Its own faces are the same on every machine

    return ImageFont.truetype(
        io.BytesIO(pymupdf.Font(face).buffer), size_px, layout_engine=ImageFont.Layout.BASIC
    )


def typeset(lines: Sequence[tuple[str, str, float]], margin_px: int) -> tuple[Array, list[list[Word]]]:
    """Centred lines, each a text, a face of MuPDF's and a size in pixels: the ink's cover, and the words."""
    fonts = [_font(face, max(6, round(size_px))) for _, face, size_px in lines]
    lengths = [font.getlength(text) for font, (text, _, _) in zip(fonts, lines, strict=True)]
    size = int(max(lengths)) + 2 * margin_px, int(sum(1.15 * font.size for font in fonts)) + 2 * margin_px
    canvas, rows, top = Image.new("L", size), list[list[Word]](), float(margin_px)
    for font, length, (text, _, _) in zip(fonts, lengths, lines, strict=True):
        rows.append([])
        x, baseline = (size[0] - length) / 2, round(top + 0.93 * font.size)
        for spelt in text.split(" "):
            boxes = []
            for letter in spelt:
                mask, (left, above) = font.getmask2(letter, "L", anchor="ls")
                boxes.append(np.add(mask.getbbox(), (round(x) + left, baseline + above) * 2))
                ImageDraw.Draw(canvas).text((round(x), baseline), letter, 255, font, "ls")
                x += font.getlength(letter)
            x += font.getlength(" ")
            if boxes:
                box = [*np.min(boxes, 0)[:2].tolist(), *np.max(boxes, 0)[2:].tolist()]
                word = Word(text=spelt, box=box, quad=corners_of(box))
                word["characters"] = [
                    {"text": c, "quad": corners_of(b.tolist())} for c, b in zip(spelt, boxes, strict=True)
                ]
                rows[-1].append(word)
        top += 1.15 * font.size
    return np.array(canvas), rows
