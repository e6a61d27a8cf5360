"""Write a text by hand into a place on a page.

writer = draw_writer(seed)
words = write_on(image, "Call back", Place((200, 300, 700, 360)), writer, dpi, rng)
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from merit.digital.ink.alphabet import Points, letters_of, unwritable
from merit.digital.ink.motion import Trace
from merit.digital.ink.pen import Patch, ink
from merit.digital.ink.placing import Place, in_cells, on_lines
from merit.digital.ink.writers import Writer
from merit.errors import DocumentError
from merit.geometry import around, box_of, corners_of, rounded
from merit.model import Character, Outline, Pixels, Word

_UPRIGHT_DEGREES = 3  # a hand drifts as much
_MOST_CHARACTERS = 20_000


@dataclass(frozen=True)
class Inked:
    """A word and its ink."""

    word: Word
    patch: Patch


@dataclass(frozen=True)
class Writing:
    lines: list[list[Inked]]
    struck: list[Patch] = field(default_factory=list)  # false starts, each with the strokes through it

    @property
    def patches(self) -> list[Patch]:
        return [inked.patch for line in self.lines for inked in line] + self.struck


def write_on(
    image: Pixels, text: str, place: Place, writer: Writer, dpi: float, rng: np.random.Generator
) -> list[Word]:
    """Write into the image. The words' texts are as written, so in capitals if the writer's style is."""
    writing = write(text, place, writer, dpi, rng, (image.shape[1], image.shape[0]))
    for patch in writing.patches:
        patch.lay(image)
    return [inked.word for line in writing.lines for inked in line]


def write(
    text: str,
    place: Place,
    writer: Writer,
    dpi: float,
    rng: np.random.Generator,
    page_px: Sequence[int],
    *,
    corrections: float = 0,
    characters: bool = False,
) -> Writing:
    """The ink of a text, which lies wholly on the page. `corrections` is the chance of a false start."""
    text = writer.spelling(text)
    if missing := unwritable(text):
        raise DocumentError(
            f"{missing} cannot be written by hand: only Latin letters, digits and punctuation can"
        )
    if len(text) > _MOST_CHARACTERS:
        raise DocumentError(f"it is longer than the limit of {_MOST_CHARACTERS:,} handwritten characters")
    if not text.split():
        return Writing([])
    px_per_mm = dpi / 25.4
    if place.cells:
        rows, struck, size_px = (
            [in_cells(text, place, writer, px_per_mm, rng)],
            None,
            writer.size_mm * px_per_mm,
        )
    else:
        rows, struck, size_px = on_lines(text, place, writer, px_per_mm, rng, rng.random() < corrections)
    # People who must write small press less.
    nib_px = min(writer.pen.width_mm * px_per_mm * rng.uniform(0.94, 1.06), 0.16 * size_px)
    turn = place.turn

    def inked(trace: Trace) -> tuple[Trace, Patch]:
        trace = trace.moved(place.turned(trace.points))
        drawn = ink(trace, writer.pen, nib_px, rng)
        patch = drawn.within(*page_px)
        if patch.box[2] > page_px[0] or patch.box[3] > page_px[1]:
            raise DocumentError("it is larger than the page")
        return trace.moved(trace.points + np.subtract(patch.box[:2], drawn.box[:2])), patch

    lines: list[list[Inked]] = []
    for row in rows:
        lines.append([])
        for spelt, placed in row:
            trace, patch = inked(placed)
            word, patch = word_of(spelt, patch, place, page_px)
            word["hand"] = True
            if characters:
                word["characters"] = [
                    Character(
                        text=letter,
                        quad=_quad(trace.points[(trace.letter == at) & (trace.pressure > 0)], turn, nib_px),
                    )
                    for at, letter in enumerate(letters_of(spelt))
                ]
            lines[-1].append(Inked(word, patch))
    return Writing(lines, [inked(struck)[1]] if struck else [])


def word_of(text: str, patch: Patch, place: Place, page_px: Sequence[int]) -> tuple[Word, Patch]:
    """A turned word's box is that of its quad, and so its patch grows to fill it."""
    quarters = round(place.turn_degrees / 90)
    if abs(place.turn_degrees - 90 * quarters) < _UPRIGHT_DEGREES:
        corners = corners_of(patch.box)
        return Word(text=text, box=patch.box, quad=corners[quarters % 4 :] + corners[: quarters % 4]), patch
    quad = _quad(np.argwhere(patch.cover)[:, ::-1] + np.add(patch.box[:2], 0.5), place.turn, 1.5)
    box = around([box_of([*np.min(quad, 0), *np.max(quad, 0)], *page_px), patch.box])
    left, top, right, bottom = np.abs(np.subtract(box, patch.box)).tolist()
    cover = np.pad(patch.cover, ((top, bottom), (left, right)))
    return Word(text=text, box=box, quad=quad), Patch(box[0], box[1], cover, patch.colour)


def _quad(points: Points, turn: Points, nib_px: float) -> Outline:
    level = points @ turn.T
    return rounded((corners_of([*level.min(0) - nib_px / 2, *level.max(0) + nib_px / 2]) @ turn).tolist())
