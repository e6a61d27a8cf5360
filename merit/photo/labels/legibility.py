"""Whether print that is in plain sight can be read in the finished picture."""

import cv2
import numpy as np

from merit.model import Page, Pixels
from merit.photo.capture.sensor import blur_px
from merit.photo.labels import quads
from merit.photo.mesh import Array, unit
from merit.photo.scene.view import View

_ALONG, _ACROSS = 7, 9  # samples over each character
_FAINTEST = 6  # the contrast, in 8-bit levels, below which a stroke is lost even without noise
_SMALLEST = 5.8  # the least height of a line of print, in deviations of the blur
# The correlation of characters with the flat page's. Swollen letters keep more of it than soft ones.
_LEAST_LIKE, _LEAST_LIKE_IN_A_SCAN = 0.56, 0.68
_MOST_CELLS = 40  # to a word
_MOST_ROWS = 30_000  # OpenCV remaps no more at once


def why_unreadable(page: Page, view: View, image: Array, grain: float) -> list[str]:
    """For each word of the page: `blurred`, `faded`, or nothing. `grain` is the grey image's noise."""
    form = page.annotation["form"]
    words = [word for entity in form for word in entity["words"]]
    if not words:
        return []
    flat_px, size_px = quads.of(words), page.annotation["page"]["size_px"]

    # Small letters and punctuation are as easy to read as the line that they stand in.
    heights_px = np.maximum(quads.heights(flat_px), 1e-6)
    counts = np.array([len(entity["words"]) for entity in form if entity["words"]])
    lines_px = np.maximum.reduceat(heights_px, counts.cumsum() - counts).repeat(counts)
    lettered = np.array([any(map(str.isalnum, word["text"])) for word in words])
    lines_px = np.where(lettered, lines_px, np.maximum(lines_px, np.median(lines_px)))
    seen = view.camera.project(view.sheet.locate(flat_px / size_px)[0])
    scale = quads.heights(seen[..., :2]) / heights_px
    blurred = lines_px * scale < _SMALLEST * blur_px(view, seen[..., 2].mean(1))
    cells = np.array([min(max(len(word["text"]), 1), _MOST_CELLS) for word in words])
    contrast, likeness = _what_is_left(page, view, image, _padded(flat_px, 0.6 * lines_px), cells)
    smeared = lettered & (
        likeness < (_LEAST_LIKE_IN_A_SCAN if view.record["style"] == "scanner" else _LEAST_LIKE)
    )
    return np.select(
        [blurred, contrast < _FAINTEST + 1.5 * grain, smeared], ["blurred", "faded", "blurred"], ""
    ).tolist()


def _padded(flat_px: Array, least_px: Array) -> Array:
    """A dash or an `I` is all ink, so it is looked at with some paper around it."""
    padded_px = flat_px.copy()
    for corner, signs in ((1, (-1, 1, 1, -1)), (3, (-1, -1, 1, 1))):
        side_px = flat_px[:, corner] - flat_px[:, 0]
        lacking_px = np.maximum(least_px - np.linalg.norm(side_px, axis=1), 0)
        padded_px += (unit(side_px) * lacking_px[:, None] / 2)[:, None] * np.array(signs)[:, None]
    return padded_px


def _what_is_left(page: Page, view: View, image: Pixels, flat_px: Array, cells: Array) -> tuple[Array, Array]:
    """Per word, the contrast of its worst character, as one is enough to misread it, and its likeness.

    The picture is regressed on the flat page, so a crease or a shadow's edge does not pass for print.
    """
    starts = cells.cumsum() - cells
    place = np.arange(cells.sum()) - starts.repeat(cells)
    shares = ((place[:, None] + (0, 1, 1, 0)) / cells.repeat(cells)[:, None])[..., None]
    whole = flat_px.repeat(cells, 0)
    cells_px = whole[:, [0, 0, 3, 3]] * (1 - shares) + whole[:, [1, 1, 2, 2]] * shares
    seen_px = view.in_photo(cells_px / page.annotation["page"]["size_px"])

    colours, seen = _samples(page.image, cells_px), _samples(image, seen_px).astype(np.float32)
    depths = colours.max(0) - colours.min(0)
    # A character is judged by the colour in which it stands out most.
    printed, depth = colours[:, np.arange(len(depths)), depths.argmax(1)].astype(np.float32), depths.max(1)
    printed -= printed.mean(0)
    seen -= seen.mean(0)
    shared, own, other = (
        np.einsum("sn,sn->n", a, b) for a, b in ((printed, seen), (printed, printed), (seen, seen))
    )
    contrast, likeness = np.abs(shared) / (own + 1) * depth, np.abs(shared) / np.sqrt(own * other + 1)
    # A cell between two letters, or a box that was drawn around nothing, says nothing of the picture.
    inked = depth > np.maximum(0.6 * np.maximum.reduceat(depth, starts).repeat(cells), _FAINTEST)
    # Contrast far below the word's best comes from the edge of a stain or a glare, not from a letter.
    contrast[contrast < 0.12 * np.maximum.reduceat(contrast, starts).repeat(cells)] = 0
    mean_likeness = (np.add.reduceat(likeness * inked, starts) + 1e-3) / (
        np.add.reduceat(inked * 1, starts) + 1e-3
    )
    return np.minimum.reduceat(np.where(inked, contrast, np.inf), starts), mean_likeness


def _samples(image: Pixels, cells_px: Array) -> Array:
    """Samples x cells, and colours if it has them."""
    s, t = (axis.ravel() for axis in np.meshgrid(np.linspace(0, 1, _ALONG), np.linspace(0, 1, _ACROSS)))
    weights = np.stack([(1 - s) * (1 - t), s * (1 - t), s * t, (1 - s) * t], 1).astype(np.float32)
    parts = []
    for start in range(0, len(cells_px), _MOST_ROWS):
        x, y = (weights @ axis for axis in (cells_px[start : start + _MOST_ROWS] - 0.5).astype(np.float32).T)
        parts.append(cv2.remap(image, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE))
    return np.hstack(parts)
