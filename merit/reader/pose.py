"""Which way a page's text runs, and how large it is."""

from itertools import product

import numpy as np

from merit.reader.detection import HEIGHT_PX, Found, find
from merit.reader.lines import Line
from merit.reader.recognition import Look
from merit.reader.views import Grey
from merit.reader.weights import Weights

_SURVEY_PIXELS = 600_000, 5_000_000  # for a page that fills the image, then for a far one or small print
_MOST_VIEW_PIXELS = 12_000_000
_SURVEYED_LINES, _SURVEYED_LENGTH = 6, 16  # the length is in capital heights
_SURE = 0.9


def find_upright(weights: Weights, grey: Grey) -> Found | None:
    """The lines, in a view in which they are level and of the size that suits the detector."""
    lines = _surveyed(weights, grey)
    if not lines:
        return None
    lengths = np.array([line.length for line in lines])
    x, y = lengths @ [line.chord_px for line in lines]
    usual_px = np.median(np.repeat([line.height_px for line in lines], 1 + lengths.astype(int) // 3))
    zoom = min(HEIGHT_PX / float(usual_px), (_MOST_VIEW_PIXELS / grey.size) ** 0.5)
    return find(weights.detector, grey, float(np.arctan2(y, x)), zoom)


def _surveyed(weights: Weights, grey: Grey) -> list[Line]:
    """Of four quarter turns, the one that reads best."""
    zooms = dict.fromkeys(min(1.5, (pixels / grey.size) ** 0.5) for pixels in _SURVEY_PIXELS)
    best: tuple[int, list[Line]] = 0, []
    for zoom, radians in product(zooms, (0, np.pi / 2)):
        found = find(weights.detector, grey, radians, zoom)
        if _total_length(found.sideways) > 3 * _total_length(found.lines):
            continue
        for lines in (found.lines, [line.reversed() for line in found.lines]):
            longest = sorted(lines, key=lambda line: -line.length)[:_SURVEYED_LINES]
            looks = [Look.at(_start_of(line), grey, weights.recogniser) for line in longest]
            sure, characters = (sum(look.legible(least) for look in looks) for least in (_SURE, 0))
            best = max(best, (sure, lines), key=lambda pair: pair[0])
            if sure >= max(30, 0.8 * characters):
                return lines
    return best[1]


def _total_length(lines: list[Line]) -> float:
    return sum(line.length for line in lines)


def _start_of(line: Line) -> Line:
    """A line has a point for each capital height."""
    return Line(line.points_px[:_SURVEYED_LENGTH], line.heights_px[:_SURVEYED_LENGTH])
