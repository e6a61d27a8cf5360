"""From the recogniser's scores along a line to words with quads."""

from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np
from scipy.special import softmax

from merit.reader.detection import Found
from merit.reader.glyphs import reach
from merit.reader.lines import COLUMNS_PER_HEIGHT, MARGIN, Line, Track
from merit.reader.views import Floats, Grey
from merit.reader.weights import Network

FRAME_PX = 4
_LEAST_CONFIDENCE = 0.55


@dataclass(frozen=True)
class Character:
    text: str
    column: int  # of the strip
    chance: float


@dataclass(frozen=True)
class ReadWord:
    text: str
    quad_px: Floats
    confidence: float


def characters_along(recogniser: Network, grey: Grey, track: Track) -> list[Character]:
    """Each frame's likeliest class, less repeats and the blank, which is class 0."""
    chances = softmax(recogniser.run(strips=track.strip(grey)[None, None])[0], axis=1)
    best, highest, characters = chances.argmax(1).tolist(), chances.max(1).tolist(), []
    for number, same in groupby(range(len(best)), best.__getitem__):
        if number:
            frame = max(same, key=highest.__getitem__)
            column = min(frame * FRAME_PX, len(track.points_px) - 1)
            characters.append(Character(recogniser.classes[number], column, highest[frame]))
    return characters


def words_along(recogniser: Network, grey: Grey, line: Line, found: Found) -> list[ReadWord]:
    """The recogniser's spaces part the words, and the detector's gaps say where they end."""
    track = Track.along(line)
    characters = characters_along(recogniser, grey, track)
    words = [
        list(own) for blank, own in groupby(characters, lambda character: character.text == " ") if not blank
    ]
    if not words:
        return []
    in_word, margin = found.in_word(track.points_px), round(MARGIN * COLUMNS_PER_HEIGHT)
    gaps = [_gap(in_word, first[-1].column, second[0].column) for first, second in pairwise(words)]
    last = len(in_word) - 1
    ends = np.array([margin, *np.ravel(gaps), last - margin]).clip(0, last).astype(int).reshape(-1, 2)
    read = []
    for word, (start, end) in zip(words, ends.tolist(), strict=True):
        text = "".join(character.text for character in word)
        columns = [start, min(last, max(end, start + 1))]
        bottom, top = (
            track.points_px[columns] + (edge - 0.5) * track.ups_px[columns] for edge in reach(text)
        )
        confidence = sum(character.chance for character in word) / len(word)
        if confidence >= _LEAST_CONFIDENCE:
            read.append(ReadWord(text, np.vstack([top, bottom[::-1]]), confidence))
    return read


def _gap(in_word: Floats, first: int, last: int) -> tuple[int, int]:
    start = end = first + int(in_word[first : last + 1].argmin())
    level = max(0.5, (1 + in_word[start]) / 2 - 0.1)
    while start > first and in_word[start] < level:
        start -= 1
    while end < last and in_word[end] < level:
        end += 1
    return start, end
