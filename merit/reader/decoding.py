"""From the recogniser's chances for each frame to texts, by CTC's rules. Class 0 is the blank."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from heapq import nlargest
from itertools import groupby

import numpy as np

from merit.reader.views import Floats

_BEAM = 10
_LEAST_CHANCE = 0.004  # of a character that is worth trying


@dataclass(frozen=True, slots=True)
class Guess:
    text: str
    frames: tuple[int, ...]  # where each character was seen
    chance: float


def likeliest(chances: Floats, classes: Sequence[str]) -> tuple[Guess, list[float]]:
    """Each frame's likeliest class, less repeats and blanks; and the chance of each character."""
    best, highest = chances.argmax(1).tolist(), chances.max(1).tolist()
    frames = [
        max(same, key=highest.__getitem__)
        for number, same in groupby(range(len(best)), best.__getitem__)
        if number
    ]
    each = [highest[frame] for frame in frames]
    return Guess("".join(classes[best[frame]] for frame in frames), tuple(frames), math.prod(each)), each


def guesses(chances: Floats, classes: Sequence[str], prior: Callable[[str], float]) -> list[Guess]:
    """A beam search. `prior` weighs the start of a text, and only decides which are kept."""
    tried: list[list[int]] = [[] for _ in chances]
    for frame, number in np.argwhere(chances[:, 1:] > _LEAST_CHANCE).tolist():
        tried[frame].append(number + 1)
    beam = {"": [1.0, 0.0]}  # the chance that it ends in a blank, and that it does not
    seen: dict[str, tuple[float, tuple[int, ...]]] = {"": (1, ())}
    for frame, (row, numbers) in enumerate(zip(chances, tried, strict=True)):
        blank, signs = float(row[0]), [(classes[number], float(row[number])) for number in numbers]
        grown: dict[str, list[float]] = defaultdict(lambda: [0.0, 0.0])
        for text, (closed, running) in beam.items():
            grown[text][0] += (closed + running) * blank
            for sign, chance in signs:
                repeats = text[-1:] == sign
                grown[text][1] += repeats * running * chance
                share = (closed if repeats else closed + running) * chance
                grown[text + sign][1] += share
                if share >= seen.get(text + sign, (0,))[0]:
                    seen[text + sign] = share, (*seen[text][1], frame)
        if len(grown) > _BEAM:
            grown = dict(nlargest(_BEAM, grown.items(), lambda one: sum(one[1]) * prior(one[0])))
        beam = grown
    return [Guess(text, seen[text][1], sum(ends)) for text, ends in beam.items()]
