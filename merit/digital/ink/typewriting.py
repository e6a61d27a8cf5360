"""Type a text into a place on a printed form, as a printer or a typewriter does: a little off its lines."""

import subprocess
import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont, features

from merit import schema
from merit.digital.ink.alphabet import letters_of
from merit.digital.ink.handwriting import Inked, Writing, word_of
from merit.digital.ink.pen import trimmed, turned
from merit.digital.ink.placing import Place, comb_letters, wrapped
from merit.errors import DocumentError, MeritError
from merit.geometry import corners_of, rounded
from merit.model import Character

_SMALLEST_PT = 5.5
_CAPITAL_EM, _PITCH_EM = 0.7, 1.15
_FIRST_SHAPED = "\u0590"  # from Hebrew on, letters change with their neighbours


@dataclass(frozen=True)
class Machine:
    font: str
    size_pt: float
    colour: tuple[int, int, int]
    off_mm: tuple[float, float]
    skew: float
    wobble_mm: float
    unevenness: float


def draw_machine(seed: int, names: Sequence[str] | None = None) -> Machine:
    rng, table = Random(seed), schema.asset("handwriting/machines")
    kinds = [table[name] for name in names or table]
    [kind] = rng.choices(kinds, [kind["share"] for kind in kinds])
    red, green, blue = bytes.fromhex(rng.choice(kind["colours"]))
    return Machine(
        font=rng.choice(kind["fonts"]),
        size_pt=round(rng.uniform(*kind["size_pt"])),
        colour=(red, green, blue),
        off_mm=(rng.uniform(-1, 1) * kind["off_mm"], rng.uniform(-1, 1) * kind["off_mm"]),
        skew=rng.uniform(-1, 1) * kind["skew"] / 100,
        wobble_mm=kind["wobble_mm"],
        unevenness=kind["unevenness"],
    )


@dataclass(frozen=True)
class _Type:
    """A letter, or a whole word of a script that is shaped."""

    text: str
    cover: NDArray[np.uint8]
    left: int  # from its place on the baseline
    top: int
    advance: float


@dataclass(frozen=True)
class _Face:
    file: str
    index: int
    bounds: tuple[int, ...]  # of its characters: start, end, start, end...

    def has(self, text: str) -> bool:
        return all(bisect_right(self.bounds, ord(c)) % 2 or unicodedata.category(c) == "Cf" for c in text)


def _match(pattern: str) -> _Face:
    command = ["fc-match", "--format", "%{file}\n%{index}\n%{charset}", pattern + ":color=false:outline=true"]
    try:
        file, index, spans = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split(
            "\n"
        )
    except (OSError, ValueError, subprocess.CalledProcessError):
        raise MeritError(
            "fontconfig's fc-match does not run; `merit doctor` says how to install it"
        ) from None
    ends = [(span.partition("-")[0], span.rpartition("-")[2]) for span in spans.split()]
    return _Face(file, int(index), tuple(n for low, high in ends for n in (int(low, 16), int(high, 16) + 1)))


@cache
def _own_face(font: str) -> _Face:
    return _match(font)


@lru_cache(maxsize=1024)
def _face_of_script(first: str) -> _Face:
    return _match(f"Noto Sans:charset={ord(first):x}")


def _face(font: str, text: str) -> _Face:
    if (own := _own_face(font)).has(text):
        return own
    for character in text:
        if not own.has(character):
            # Asking for the start of a character's block first spares a look-up for each ideograph.
            for asked in (chr(ord(character) & ~0xFF), character):
                if (other := _face_of_script(max(asked, " "))).has(text):
                    return other
    raise DocumentError(f"no installed font can type {text!r}")


@lru_cache(maxsize=64)
def _font(face: _Face, size_px: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(face.file, size_px, face.index)


@lru_cache(maxsize=8192)
def _type(font: str, size_px: int, text: str) -> _Type:
    opened = _font(_face(font, text), size_px)
    left, top, right, bottom = map(int, opened.getbbox(text, anchor="ls"))
    image = Image.new("L", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(image).text((-left, -top), text, 255, opened, anchor="ls")
    return _Type(text, np.asarray(image), left, top, opened.getlength(text))


def _pieces(word: str) -> list[str]:
    if word.isascii() or not any(_FIRST_SHAPED <= c < "\u1e00" or "\ufb1d" <= c < "\uff00" for c in word):
        return letters_of(word)
    if not features.check("raqm"):
        raise MeritError(f"typing {word!r} needs the library FriBiDi, which Pillow does not find")
    return [word]


def _leftward(word: str) -> bool:
    return not word.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in word)


Set = list[tuple[_Type, float, float]]  # a word's types, each with its place on the baseline


def type_in(
    text: str,
    place: Place,
    machine: Machine,
    dpi: float,
    rng: np.random.Generator,
    page_px: Sequence[int],
    *,
    characters: bool = False,
) -> Writing:
    """As `handwriting.write`."""
    if not text.split():
        return Writing([])
    rows = (_in_cells if place.cells else _on_lines)(text, place, machine, dpi)
    px_per_mm = dpi / 25.4
    dx, dy = np.multiply(machine.off_mm, px_per_mm * (0.5 if place.cells else 1))
    dy += machine.skew * (place.box[0] - page_px[0] / 2) + machine.wobble_mm * px_per_mm * 2 * rng.normal()
    lines = []
    for row in rows:
        lines.append(
            [
                _struck(
                    [(piece, x + dx, y + dy + machine.skew * (x - place.box[0])) for piece, x, y in word],
                    place, machine, px_per_mm, rng, page_px, characters,
                )
                for word in row
            ]
        )  # fmt: skip
    return Writing(lines)


def _on_lines(text: str, place: Place, machine: Machine, dpi: float) -> list[list[Set]]:
    left, top, right, bottom = place.box
    paragraphs = [line.split() for line in text.splitlines() if line.split()]
    words = [word for paragraph in paragraphs for word in paragraph]
    breaks = set(np.cumsum(list(map(len, paragraphs))).tolist()) if place.lines != 1 else set()
    pitch, margin = (bottom - top) / max(1, place.lines), min(dpi / 25.4, (right - left) / 20)
    smallest = round(_SMALLEST_PT * dpi / 72)
    largest = max(smallest, round(min(machine.size_pt * dpi / 72, pitch * 0.9)))
    for size in range(largest, smallest - 1, -max(1, largest // 14)):
        types = [[_type(machine.font, size, piece) for piece in _pieces(word)] for word in words]
        widths = [sum(piece.advance for piece in word) for word in types]
        spaces = [_type(machine.font, size, " ").advance] * len(words)
        rows = wrapped(widths, spaces, breaks, right - left - 2 * margin, place.indent)
        fit = max(1, int((bottom - top) / (_PITCH_EM * size)))
        if rows and len(rows) <= (max(fit, place.lines) if size < 0.8 * largest else place.lines or fit):
            break
    else:
        raise DocumentError(
            f"it does not fit in {(right - left) * 25.4 / dpi:.0f} x {(bottom - top) * 25.4 / dpi:.0f} mm"
        )
    if len(rows) > place.lines:
        pitch = min((bottom - top) / len(rows), 1.3 * size)
    placed = []
    for number, row in enumerate(rows):
        start, length = left + margin + place.indent * (number == 0), row[-1][1] + widths[row[-1][0]]
        start += (right - margin - start - length) * {"left": 0, "centre": 0.5, "right": 1}[place.align]
        baseline = top + pitch * (number + 1) - min((pitch - _CAPITAL_EM * size) / 2, 0.42 * size)
        offsets = _from_the_right(row, words, widths, length) if _leftward(words[row[0][0]]) else dict(row)
        line = []
        for at, _ in row:
            steps = np.cumsum([start + offsets[at], *(piece.advance for piece in types[at])]).tolist()
            line.append([(piece, x, baseline) for piece, x in zip(types[at], steps, strict=False)])
        placed.append(line)
    return placed


def _from_the_right(
    row: list[tuple[int, float]], words: list[str], widths: list[float], length: float
) -> dict[int, float]:
    """Where each word starts. A run of Latin words or numbers keeps its own order."""
    offsets = {}
    for leftward, run in groupby(row, lambda entry: _leftward(words[entry[0]])):
        entries = list(run)
        first, end = entries[0][1], entries[-1][1] + widths[entries[-1][0]]
        for at, x in entries:
            offsets[at] = length - x - widths[at] if leftward else length - end + x - first
    return offsets


def _in_cells(text: str, place: Place, machine: Machine, dpi: float) -> list[list[Set]]:
    _, top, _, bottom = place.box
    size = round(
        min(machine.size_pt * dpi / 72, 0.9 * (bottom - top), 1.1 * (place.cells[1] - place.cells[0]))
    )
    baseline, line = (top + bottom + _CAPITAL_EM * size) / 2, []
    for word in comb_letters(text, place):
        types = [
            (_type(machine.font, max(4, size), letter), (left + right) / 2) for letter, left, right in word
        ]
        line.append([(piece, middle - piece.advance / 2, baseline) for piece, middle in types])
    return [line]


def _struck(
    word: Set,
    place: Place,
    machine: Machine,
    px_per_mm: float,
    rng: np.random.Generator,
    page_px: Sequence[int],
    characters: bool,
) -> Inked:
    """Put a word's types on the paper."""
    wobbles = rng.normal(0, machine.wobble_mm * px_per_mm, len(word)).tolist()
    boxes = []
    for (piece, x, y), wobble in zip(word, wobbles, strict=True):
        left, top = round(x) + piece.left, round(y + wobble) + piece.top
        boxes.append((left, top, left + piece.cover.shape[1], top + piece.cover.shape[0]))
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    x0, y0 = min(lefts) - 1, min(tops) - 1
    cover = np.zeros((max(bottoms) + 1 - y0, max(rights) + 1 - x0), np.uint8)
    for (piece, _, _), (left, top, right, bottom) in zip(word, boxes, strict=True):
        area = cover[top - y0 : bottom - y0, left - x0 : right - x0]
        force = 1 - machine.unevenness * min(2, abs(rng.normal())) if machine.unevenness else 1
        np.maximum(
            area, piece.cover if force == 1 else cv2.convertScaleAbs(piece.cover, alpha=force), out=area
        )
    if machine.unevenness:  # the ribbon spreads the ink, and its weave shows
        spread = cv2.GaussianBlur(cover, (3, 3), 0.07 * px_per_mm).astype(np.float32)
        cover = np.asarray(cv2.convertScaleAbs(spread * rng.uniform(0.95, 1.55, cover.shape)), np.uint8)
    text = "".join(piece.text for piece, _, _ in word)
    upright = trimmed(x0, y0, cover, machine.colour)
    if not upright.cover.size:
        raise DocumentError(f"{text!r} leaves no ink")
    drawn = turned(upright, place.turn_degrees, place.box[:2])
    patch = drawn.within(*page_px)

    def quad(box: Sequence[float]) -> list[list[float]]:
        return rounded(
            (place.turned(np.array(corners_of(box))) + np.subtract(patch.box[:2], drawn.box[:2])).tolist()
        )

    result, padded = word_of(text, patch, place, page_px)
    if characters:
        inside = np.clip(boxes, upright.box[:2] * 2, upright.box[2:] * 2).tolist()
        result["characters"] = [
            Character(text=p.text, quad=quad(b)) for (p, _, _), b in zip(word, inside, strict=True)
        ]
    return Inked(result, padded)
