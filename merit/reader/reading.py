"""Read an invoice from an image."""

from collections.abc import Collection
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import TypedDict

import numpy as np

from merit.errors import MeritError, check_name
from merit.images import open_image, read_image
from merit.model import Pixels
from merit.reader import checks, fields, weights
from merit.reader.detection import HEIGHT_PX, find
from merit.reader.lines import Line, Track
from merit.reader.preprocessing import STEPS, prepared
from merit.reader.recognition import ReadWord, characters_along, words_along
from merit.reader.views import Grey, moved

LONGEST_PX = 30_000
_SURVEY_PIXELS = 1_000_000, 6_000_000  # for a page that fills the image, then for a far one or small print
_MOST_VIEW_PIXELS = 12_000_000
_SURVEYED_LINES = 8
_SURE = 0.95


class PagePose(TypedDict):
    size_px: list[int]
    turn_degrees: int  # how far clockwise the text is turned


class Reading(TypedDict):
    form: list[fields.Entity]  # as in a run, with a `confidence` on each entity and word
    fields: dict[str, fields.FieldValue | None]
    checks: list[checks.Check]
    page: PagePose


class Reader:
    """Holds the networks, for reading many images. `steps` are those of `preprocessing.STEPS` to take."""

    def __init__(
        self,
        folder: str | Path | None = None,
        steps: Collection[str] = (),
        threads: int | None = None,
    ) -> None:
        self._steps = tuple(steps)
        for step in self._steps:
            check_name("step", step, STEPS)
        self._networks = weights.load(Path(folder) if folder else None, threads)

    def read(self, image: str | Path | Pixels) -> Reading:
        """A FUNSD annotation of a file or of RGB pixels, with `fields` and `checks`."""
        pixels = image if isinstance(image, np.ndarray) else _opened(Path(image))
        if pixels.dtype != np.uint8 or pixels.shape[2:] != (3,) or not pixels.size:
            raise MeritError(
                f"pixels must be height x width x 3 of uint8 (got {pixels.shape} {pixels.dtype})"
            )
        grey, matrix = prepared(pixels, self._steps)
        lines, back = self._lines(grey), np.linalg.inv(matrix)
        labels = fields.label(self._networks["fields"], lines)
        lines = [[replace(word, quad_px=moved(word.quad_px, back)) for word in line] for line in lines]
        form = fields.entities(lines, labels, pixels.shape[1::-1])
        x, y = sum((line[-1].quad_px[1] - line[0].quad_px[0] for line in lines), np.zeros(2))
        page: PagePose = {
            "size_px": list(pixels.shape[1::-1]),
            "turn_degrees": round(float(np.degrees(np.arctan2(y, x)))),
        }
        return {"form": form, "fields": fields.chosen(form), "checks": checks.check(form), "page": page}

    def _lines(self, grey: Grey) -> list[list[ReadWord]]:
        pose = self._pose(grey)
        if pose is None:
            return []
        found = find(self._networks["detector"], grey, *pose)
        read = [words_along(self._networks["recogniser"], grey, line, found) for line in found.lines]
        return [line for line in read if line]

    def _pose(self, grey: Grey) -> tuple[float, float] | None:
        """The direction of the text, and the zoom that suits its size: of four turns, what reads best."""
        zooms = dict.fromkeys(min(1.5, (pixels / grey.size) ** 0.5) for pixels in _SURVEY_PIXELS)
        best: tuple[int, list[Line]] = 0, []
        for zoom, radians in product(zooms, (0, np.pi / 2)):
            found = find(self._networks["detector"], grey, radians, zoom)
            for lines in (found.lines, [line.reversed() for line in found.lines]):
                sure, characters = self._legible(grey, lines)
                best = max(best, (sure, lines), key=lambda pair: pair[0])
                if sure >= max(40, 0.8 * characters):
                    return _pose_of(lines, grey)
        return _pose_of(best[1], grey) if best[0] else None

    def _legible(self, grey: Grey, lines: list[Line]) -> tuple[int, int]:
        """In the longest lines: how many letters and digits are read for sure, and how many at all."""
        longest = sorted(lines, key=lambda line: -line.length)[:_SURVEYED_LINES]
        read = [characters_along(self._networks["recogniser"], grey, Track.along(line)) for line in longest]
        chances = [
            character.chance for characters in read for character in characters if character.text.isalnum()
        ]
        return sum(chance >= _SURE for chance in chances), len(chances)


def _pose_of(lines: list[Line], grey: Grey) -> tuple[float, float]:
    lengths = np.array([line.length for line in lines])
    x, y = lengths @ [line.chord_px for line in lines]
    usual_px = np.median(np.repeat([line.height_px for line in lines], 1 + lengths.astype(int) // 3))
    return float(np.arctan2(y, x)), min(HEIGHT_PX / float(usual_px), (_MOST_VIEW_PIXELS / grey.size) ** 0.5)


def _opened(path: Path) -> Pixels:
    with open_image(path) as image:
        if max(image.size) > LONGEST_PX:
            raise MeritError(f"{path}: is larger than the limit of {LONGEST_PX:,} pixels a side")
    return read_image(path)


def read(
    image: str | Path | Pixels, *, weights: str | Path | None = None, steps: Collection[str] = ()
) -> Reading:
    """See `Reader`, which is quicker for many images."""
    return Reader(weights, steps).read(image)
