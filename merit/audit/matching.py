"""A photo's quads against its pixels: each word of the flat page is looked for where its quad says."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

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
_PIECE = 3  # heights: so short a piece of a word is straight on any sheet


@dataclass(frozen=True)
class _Match:
    here: float  # the correlation at the quad
    best: float  # the highest nearby
    quad: Quad  # where that is


class _Finder:
    def __init__(self, photo: Pixels, page: Pixels, scale: float) -> None:
        self._scale = scale
        small = cv2.resize(_grey(page), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        lifted = cv2.convertScaleAbs(small, alpha=0.8, beta=50)  # no ink is black in a photo
        self._page = _detail(lifted, 0.8)
        self._size_px = photo.shape[1::-1]
        self._photo = np.pad(_detail(_grey(photo), 0.6), _MARGIN_PX + _REACH_PX, "edge")

    def find(self, printed: Quad, seen: Quad) -> Iterator[_Match]:
        """Both are arrays of quads: on the flat page, and in the photo."""
        border = 2 * (_MARGIN_PX + _REACH_PX)
        for quad, ((left, top, right, bottom), patch) in zip(seen, self._patches(printed, seen), strict=True):
            area = self._photo[top : bottom + border, left : right + border]
            scores = cv2.matchTemplate(area, patch, cv2.TM_CCOEFF_NORMED)
            _, best, _, place = cv2.minMaxLoc(scores)
            yield _Match(float(scores[_NEAR, _NEAR].max()), best, quad + place - _REACH_PX)

    def has_twin(self, printed: Quad, seen: Quad, elsewhere: Quad) -> bool:
        """Whether, if `seen` is right, the flat page puts something like the word `elsewhere` too."""
        there = _homogeneous(elsewhere) @ np.linalg.pinv(_homogeneous(seen)) @ printed
        (_, word), (_, other) = self._patches(np.array([printed, there]), np.array([elsewhere] * 2))
        return bool(np.ptp(other) and cv2.matchTemplate(other, word, cv2.TM_CCOEFF_NORMED).max() >= _CLEAR)

    def _patches(self, printed: Quad, seen: Quad) -> Iterator[tuple[list[int], Any]]:
        """Each quad's box in the photo, and what the flat page says that this should show."""
        lows = np.floor(seen.min(1)).clip(0, np.subtract(self._size_px, 1))
        highs = np.ceil(seen.max(1)).clip(lows + 1, self._size_px)
        # An affine map for each word, from the pixels of its patch. OpenCV puts (0, 0) mid-pixel.
        local = _homogeneous(seen - lows[:, None] + _MARGIN_PX - 0.5)
        maps = (np.linalg.pinv(local) @ (printed * self._scale - 0.5)).transpose(0, 2, 1)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        for box, matrix in zip(np.hstack([lows, highs]).astype(int).tolist(), maps, strict=True):
            size = box[2] - box[0] + 2 * _MARGIN_PX, box[3] - box[1] + 2 * _MARGIN_PX
            yield box, cv2.warpAffine(self._page, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def _grey(image: Pixels) -> Pixels:
    return np.asarray(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), np.uint8)


def _detail(grey: Any, blur_px: float) -> Any:
    """Each pixel over its surroundings, which takes out shadows and the faces of a crumple."""
    around = cv2.convertScaleAbs(cv2.blur(cv2.blur(grey, (9, 9)), (9, 9)), beta=8)
    return cv2.divide(cv2.GaussianBlur(grey, (0, 0), blur_px), around, scale=110)


def _homogeneous(points: Quad) -> Quad:
    return np.concatenate([points, np.ones((*points.shape[:-1], 1))], -1)


def _diagonals(quads: Quad) -> Quad:
    return np.linalg.norm(quads[:, 2] - quads[:, 0], axis=1)


def _allowed_px(quad: Quad) -> float:
    return max(_LEAST_ERROR_PX, _LEAST_ERROR_SHARE * float(np.linalg.norm(quad[3] - quad[0])))


def match_words(pairs: list[tuple[Word, Word]], photo: Pixels, page: Pixels) -> tuple[int, list[Problem]]:
    """How many quads the pixels confirm, and the faults. A pair is a word in the photo and on the page."""
    if not pairs:
        return 0, []
    seen, printed = (quads_of(list(words)) for words in zip(*pairs, strict=True))
    scale = np.median(_diagonals(seen) / np.maximum(_diagonals(printed), 1))
    finder = _Finder(photo, page, float(np.clip(scale, 0.05, 1)))
    matches = list(finder.find(printed, seen))
    confirmed = np.array(
        [
            match.here >= _CONFIRMED or _bends_inside(finder, flat, quad)
            for match, flat, quad in zip(matches, printed, seen, strict=True)
        ]
    )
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
        if (
            best.best >= _CLEAR
            and error_px > _allowed_px(best.quad)
            and any(map(str.isalnum, word["text"]))  # stops and dashes look like parts of anything
            and not finder.has_twin(printed[index], seen[index], best.quad)
        ):
            problems.append(
                ("photo", f"{quoted(word['text'])} is {error_px:.0f} px from its quad at {word['box']}")
            )
    return count, problems


def _bends_inside(finder: _Finder, printed: Quad, seen: Quad) -> bool:
    """A long word on a bent sheet fits its quad only piece by piece, some higher and some lower."""
    length, height = np.linalg.norm(printed[[1, 3]] - printed[0], axis=1)
    count = int(length / max(height, 1) / _PIECE)
    if count < 2:
        return False
    shares = ((np.arange(count)[:, None] + (0, 1, 1, 0)) / count)[..., None]
    flat, pieces = (
        quad[[0, 0, 3, 3]] * (1 - shares) + quad[[1, 1, 2, 2]] * shares for quad in (printed, seen)
    )
    along = (seen[1] - seen[0]) / max(float(np.linalg.norm(seen[1] - seen[0])), 1e-9)
    down = np.array([-along[1], along[0]])
    # The bend makes the quad higher than the print, so each piece is looked for at its own proportions too.
    spare = max(0, (seen[3] - seen[0]) @ down - height * np.linalg.norm(seen[1] - seen[0]) / length)
    narrow = pieces + np.outer((1, 1, -1, -1), down) * spare / 2
    tries = zip(finder.find(flat, pieces), finder.find(flat, narrow), strict=True)
    found = [max(both, key=lambda match: match.best) for both in tries]
    off_px = np.array([match.quad.mean(0) for match in found]) - pieces.mean(1)
    inside = (
        (np.array([match.best for match in found]) >= _CONFIRMED)
        & (np.abs(off_px @ along) <= _allowed_px(seen))
        & (np.abs(off_px @ down) <= spare / 2 + _LEAST_ERROR_PX / 2)
    )
    return bool(inside[0] and inside[-1] and inside.mean() > 0.5)


def _by_neighbours(quad: Quad, printed: Quad, seen: Quad) -> Quad:
    """Where a flat quad falls in the photo, if the sheet carries it as it does the nearest words."""
    nearest = np.linalg.norm(printed.mean(1) - quad.mean(0), axis=1).argsort()[:_NEIGHBOURS]
    matrix = np.linalg.lstsq(
        _homogeneous(printed[nearest].reshape(-1, 2)), seen[nearest].reshape(-1, 2), rcond=None
    )
    return _homogeneous(quad) @ matrix[0]
