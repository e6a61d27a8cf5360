"""A photo's quads against its pixels: each word of the flat page is looked for where its quad says."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from merit.audit.faults import Problem, quoted
from merit.audit.structure import quads_of
from merit.model import Pixels, Word

Quad = NDArray[np.float64]

_MARGIN_PX = 3  # of paper around a word, so that even a dash has a shape
_REACH_PX = 8  # how far around a quad its word is looked for
_NEAR = np.s_[_REACH_PX - 1 : _REACH_PX + 2]
# Correlations. Bends, stains and shadows lower them, so a quad is wrong only if its word is clear elsewhere.
_CONFIRMED, _CLEAR = 0.65, 0.85
_LEAST_ERROR_PX, _LEAST_ERROR_SHARE = 3, 0.3  # the share is of the word's height
_LEAST_CONFIRMED = 0.5  # share of a photo's words
_LEAST_WORDS = 8
_NEIGHBOURS = 4


@dataclass(frozen=True)
class _Match:
    here: float  # the correlation at the quad
    best: float  # the highest nearby
    quad: Quad  # where that is


class _Finder:
    def __init__(self, photo: Pixels, page: Pixels, scale: float) -> None:
        self._scale = scale
        small = cv2.resize(_grey(page), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        self._page = cv2.GaussianBlur(small, (0, 0), 0.8)
        self._size_px = photo.shape[1::-1]
        self._photo = np.pad(cv2.GaussianBlur(_grey(photo), (0, 0), 0.6), _MARGIN_PX + _REACH_PX, "edge")

    def find(self, printed: Quad, seen: Quad) -> Iterator[_Match]:
        """Both are arrays of quads: on the flat page, and in the photo."""
        lows = np.floor(seen.min(1)).clip(0, np.subtract(self._size_px, 1))
        highs = np.ceil(seen.max(1)).clip(lows + 1, self._size_px)
        # An affine map for each word, from the pixels of its patch. OpenCV puts (0, 0) mid-pixel.
        local = _homogeneous(seen - lows[:, None] + _MARGIN_PX - 0.5)
        maps = (np.linalg.pinv(local) @ (printed * self._scale - 0.5)).transpose(0, 2, 1)
        boxes, flags = np.hstack([lows, highs]).astype(int).tolist(), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        border = 2 * (_MARGIN_PX + _REACH_PX)
        for quad, (left, top, right, bottom), matrix in zip(seen, boxes, maps, strict=True):
            size = right - left + 2 * _MARGIN_PX, bottom - top + 2 * _MARGIN_PX
            patch = cv2.warpAffine(self._page, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
            area = self._photo[top : bottom + border, left : right + border]
            scores = cv2.matchTemplate(area, patch, cv2.TM_CCOEFF_NORMED)
            _, best, _, place = cv2.minMaxLoc(scores)
            yield _Match(float(scores[_NEAR, _NEAR].max()), best, quad + place - _REACH_PX)


def _grey(image: Pixels) -> Pixels:
    return np.asarray(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), np.uint8)


def _homogeneous(points: Quad) -> Quad:
    return np.concatenate([points, np.ones((*points.shape[:-1], 1))], -1)


def _diagonals(quads: Quad) -> Quad:
    return np.linalg.norm(quads[:, 2] - quads[:, 0], axis=1)


def match_words(pairs: list[tuple[Word, Word]], photo: Pixels, page: Pixels) -> tuple[int, list[Problem]]:
    """How many quads the pixels confirm, and the faults. A pair is a word in the photo and on the page."""
    if not pairs:
        return 0, []
    seen, printed = (quads_of(list(words)) for words in zip(*pairs, strict=True))
    scale = np.median(_diagonals(seen) / np.maximum(_diagonals(printed), 1))
    finder = _Finder(photo, page, float(np.clip(scale, 0.05, 1)))
    matches = list(finder.find(printed, seen))
    confirmed = np.array([match.here >= _CONFIRMED for match in matches])
    count = int(confirmed.sum())
    if len(pairs) >= _LEAST_WORDS and count < _LEAST_CONFIRMED * len(pairs):
        return count, [("photo", f"only {count} of {len(pairs)} words are found at their quads")]
    problems: list[Problem] = []
    for index in np.flatnonzero(~confirmed):
        word, best = pairs[index][0], matches[index]
        if best.best < _CLEAR and count >= _NEIGHBOURS:
            guess = _by_neighbours(printed[index], printed[confirmed], seen[confirmed])
            best = next(finder.find(printed[index][None], guess[None]))
        error_px = np.linalg.norm(best.quad - seen[index], axis=1).max()
        allowed_px = max(_LEAST_ERROR_PX, _LEAST_ERROR_SHARE * np.linalg.norm(best.quad[3] - best.quad[0]))
        # Stops and dashes look like their neighbours.
        if best.best >= _CLEAR and error_px > allowed_px and any(map(str.isalnum, word["text"])):
            problems.append(
                ("photo", f"{quoted(word['text'])} is {error_px:.0f} px from its quad at {word['box']}")
            )
    return count, problems


def _by_neighbours(quad: Quad, printed: Quad, seen: Quad) -> Quad:
    """Where a flat quad falls in the photo, if the sheet carries it as it does the nearest words."""
    nearest = np.linalg.norm(printed.mean(1) - quad.mean(0), axis=1).argsort()[:_NEIGHBOURS]
    matrix = np.linalg.lstsq(
        _homogeneous(printed[nearest].reshape(-1, 2)), seen[nearest].reshape(-1, 2), rcond=None
    )
    return _homogeneous(quad) @ matrix[0]
