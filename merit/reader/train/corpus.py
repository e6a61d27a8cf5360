"""The images that the detector and the recogniser learn from. Only a round's worth is in memory at a time."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from merit.errors import MeritError
from merit.images import image_bytes
from merit.model import Annotation
from merit.reader.train.targets import Truth, truth_of
from merit.reader.train.task import rng_for
from merit.reader.views import Grey
from merit.run.folder import Sample

ROUND_STEPS, _ROUND_SHEETS = 200, 160


@dataclass(frozen=True)
class Sheet:
    grey: Grey
    truth: Truth
    annotation: Annotation


class Corpus:
    def __init__(self, samples: Sequence[Sample], seed: int) -> None:
        self._samples, self._seed = samples, seed
        self._held: dict[int, Sheet | None] = {}

    def sheets(self, round_number: int) -> list[Sheet]:
        """The rounds go through all samples, in a new order each time."""
        count, size = len(self._samples), min(_ROUND_SHEETS, len(self._samples))
        epoch, start = divmod(round_number * size, count)
        order = np.hstack([rng_for(self._seed, "epoch", epoch + more).permutation(count) for more in (0, 1)])
        wanted = order[start : start + size].tolist()
        self._held = {number: self._held[number] for number in wanted if number in self._held}
        self._held |= {number: _sheet(self._samples[number]) for number in wanted if number not in self._held}
        if found := [sheet for number in wanted if (sheet := self._held[number])]:
            return found
        raise MeritError(f"{self._samples[0].folder}: too few of these images show any words")


def _sheet(sample: Sample) -> Sheet | None:
    annotation = sample.annotation()
    if not (truth := truth_of(annotation)):
        return None
    # Its grey is near enough to the reader's, and a JPEG's colours are not unpacked.
    grey = cv2.imdecode(np.frombuffer(image_bytes(sample.image_path), np.uint8), cv2.IMREAD_GRAYSCALE)
    if grey is None:
        raise MeritError(f"{sample.image_path}: not a whole image")
    return Sheet(grey, truth, annotation)
