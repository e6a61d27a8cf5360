"""From lines of text to their words."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import pairwise

import numpy as np

from merit.reader.decoding import Guess, guesses, likeliest
from merit.reader.detection import Found
from merit.reader.lines import COLUMNS_PER_HEIGHT, Line, Track
from merit.reader.spelling import Spelling
from merit.reader.tokens import Rivals, Token
from merit.reader.views import Floats, Grey
from merit.reader.weights import Network

FRAME_PX = 4
_MARGINS = 0.7, 1.0  # in capital heights; the detector may stop short of a faint stop or colon
_LEAST_CONFIDENCE = 0.4
_SURE = 0.97  # a word that is less so is searched for, with the help of its spelling
_DOUBTFUL = 0.55  # and one that is less so than this is glanced at again
# Each glance's zoom, rise and slant, in capital heights, and its stretch: the detector's line is inexact.
_GLANCES = (0.85, 0.0, 0.15, 1.0), (1.18, 0.0, -0.15, 1.0), (1.0, 0.1, 0.0, 1.3)
_CONTEXT = 6  # frames to either side of a word
_CROWDED = 2.1  # frames for each character; narrower print is stretched and read again
_SPELLING_WEIGHT, _USUAL_COST = 0.45, 2.6  # the cost is that of an average character
_ON_THE_PAGE = 1.0  # what it adds that a word was read for sure elsewhere on the page


@dataclass(frozen=True)
class Look:
    """One reading of a line."""

    line: Line
    track: Track
    chances: Floats  # for each frame and class
    guess: Guess
    each: list[float]  # the chance of each character of the guess
    stretch: float

    @classmethod
    def at(cls, line: Line, grey: Grey, recogniser: Network, stretch: float = 1) -> "Look":
        track = Track.along(line, _MARGINS, stretch)
        chances = _chances(track, grey, recogniser)
        return cls(line, track, chances, *likeliest(chances, recogniser.classes), stretch)

    def legible(self, least: float) -> int:
        """How many letters and digits are at least so sure."""
        return sum(c.isalnum() and p >= least for c, p in zip(self.guess.text, self.each, strict=True))

    def spans(self) -> Iterator[tuple[int, int]]:
        """The frames between the spaces that are sure."""
        marks = zip(self.guess.text, self.guess.frames, self.each, strict=True)
        cuts = [frame for sign, frame, chance in marks if sign == " " and chance > 0.9]
        return (
            (start + 1, end) for start, end in pairwise([-1, *cuts, len(self.chances)]) if end > start + 1
        )


class Recognition:
    def __init__(self, recogniser: Network, spelling: Spelling, grey: Grey, found: Found) -> None:
        self._recogniser, self._spelling, self._grey, self._found = recogniser, spelling, grey, found
        self._sure_words: set[str] = set()
        self._prior = cache(partial(_begun, spelling))

    def lines(self) -> list[list[Token]]:
        looks = list(map(self._look, self._found.lines))
        for line in self._found.sideways:
            look = max(map(self._look, (line, line.reversed())), key=lambda look: look.legible(0.9))
            looks += [look] * (look.legible(0.9) >= max(2, len(look.each) / 2))
        self._sure_words = {
            word[0].casefold()
            for look in looks
            for word in re.finditer(r"\S{3,}", look.guess.text)
            if math.prod(look.each[word.start() : word.end()]) >= _SURE
        }
        return list(filter(None, map(self._words, looks)))

    def _look(self, line: Line) -> Look:
        look = Look.at(line, self._grey, self._recogniser)
        frames = look.guess.frames
        if len(frames) > 2 and (pitch := (frames[-1] - frames[0]) / (len(frames) - 1)) < _CROWDED:
            return Look.at(line, self._grey, self._recogniser, 1.3 * _CROWDED / pitch)
        return look

    def _words(self, look: Look) -> list[Token]:
        """The recogniser's spaces part the words, and the detector's gaps say where they end."""
        spelt = [word for span in look.spans() for word in self._spelt(look, *span)]
        if not spelt:
            return []
        words, rivals = zip(*spelt, strict=True)
        points, ups = look.track.points_px, look.track.ups_px
        in_word, last = self._found.in_word(points), len(points) - 1
        gaps = [
            _gap(in_word, *(min(last, FRAME_PX * frame) for frame in (first.frames[-1], second.frames[0])))
            for first, second in pairwise(words)
        ]
        before, after = (round(margin * COLUMNS_PER_HEIGHT * look.stretch) for margin in _MARGINS)
        final = max(last - after, FRAME_PX * words[-1].frames[-1])
        ends = np.array([before, *np.ravel(gaps), final]).clip(0, last - 1).astype(int).reshape(-1, 2)
        return [
            Token(
                word.text,
                points[[start, max(end, start + 1)]],
                float(np.hypot(*ups[start])),
                word.chance,
                rivals=others,
            )
            for word, others, (start, end) in zip(words, rivals, ends.tolist(), strict=True)
            if word.chance >= _LEAST_CONFIDENCE
        ]

    def _spelt(self, look: Look, start: int, end: int) -> Iterator[tuple[Guess, Rivals]]:
        """The words between two frames, each with the mean chance of its characters."""
        chances, classes = look.chances[start:end], self._recogniser.classes
        best, odds = likeliest(chances, classes)[0], dict[str, float]()
        if best.chance < _SURE or chances.max(1).min() < 0.5:
            glances = [chances, *(self._glances(look, start, end) if best.chance < _DOUBTFUL else ())]
            found: dict[str, list[tuple[Guess, Floats]]] = defaultdict(list)
            for glance in glances:
                for guess in guesses(glance, classes, self._prior):
                    found[guess.text.strip().casefold()].append((guess, glance))
            odds = {
                text: sum(guess.chance for guess, _ in same) * self._whole(text)
                for text, same in found.items()
            }
            best, chances = max(found[max(odds, key=odds.__getitem__)], key=lambda one: one[0].chance)
        words, most = list(re.finditer(r"\S+", best.text)), max(odds.values(), default=0)
        alike = [(odds[text] / most, text.split()) for text in odds if 0 < odds[text] < most]
        for number, word in enumerate(words):
            frames = best.frames[word.start() : word.end()]
            sureness = float(chances[frames, 1:].max(1).mean())
            rivals = tuple((share, own[number]) for share, own in alike if len(own) == len(words))
            places = tuple(start + frame * (end - start) // len(chances) for frame in frames)
            yield Guess(word[0], places, sureness), rivals

    def _glances(self, look: Look, start: int, end: int) -> Iterator[Floats]:
        """The chances between two frames, when the strip is cut in other ways."""
        first, last = max(0, start - _CONTEXT), min(len(look.chances), end + _CONTEXT)
        for zoom, rise, slant, stretch in _GLANCES:
            track = look.track.part(FRAME_PX * first, FRAME_PX * last, stretch).varied(zoom, rise, slant)
            chances = _chances(track, self._grey, self._recogniser)
            yield chances[round((start - first) * stretch) : round((end - first) * stretch)]

    def _whole(self, text: str) -> float:
        weights = (
            _weight(self._spelling.cost(word[-40:]), len(word[-40:]) + 1)
            * math.exp(_ON_THE_PAGE * (word in self._sure_words))
            for word in text.split()
        )
        return math.prod(weights)


def _chances(track: Track, grey: Grey, recogniser: Network) -> Floats:
    scores = recogniser.run(strips=track.strip(grey)[None, None])[0][0]
    chances = np.exp(scores - scores.max(1, keepdims=True))
    return chances / chances.sum(1, keepdims=True)


def _begun(spelling: Spelling, text: str) -> float:
    return _weight(spelling.begun(text.strip()[-40:]), len(text.strip()[-40:]))


def _weight(cost: float, characters: int) -> float:
    return math.exp(_SPELLING_WEIGHT * (_USUAL_COST * characters - cost))


def _gap(in_word: Floats, first: int, last: int) -> tuple[int, int]:
    start = end = first + int(in_word[first : max(first, last) + 1].argmin())
    level = max(0.5, (1 + in_word[start]) / 2 - 0.1)
    while start > first and in_word[start] < level:
        start -= 1
    while end < last and in_word[end] < level:
        end += 1
    return start, end
