"""Words cut out of their pages and set upright, on every core."""

import math
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np

from merit.dataset.examples import Example
from merit.exports.destination import Destination
from merit.images import encode_png, read_image
from merit.model import Outline, Pixels, Word
from merit.parallel import parallel_map

_MARGIN = 0.12  # of a word's height: a detector's boxes are a little wider than the ink


def with_crops(
    examples: Iterable[Example], destination: Destination, folder: Callable[[Example], str]
) -> Iterator[tuple[Example, dict[str, str]]]:
    """Each example, with the texts of its words by the names of their pictures in its `folder`."""

    def job(example: Example) -> tuple[Path, list[Word], Path]:
        return example.sample.image_path, example.words, destination.root / folder(example)

    return parallel_map(_save_crops, examples, destination.workers, job)


def _save_crops(job: tuple[Path, list[Word], Path]) -> dict[str, str]:
    image, words, folder = job
    pixels, texts = read_image(image), dict[str, str]()
    folder.mkdir(parents=True, exist_ok=True)
    for word in words:
        # Punctuation alone cannot be recognised once it is cut out.
        if not all(unicodedata.category(character)[0] in "PZ" for character in word["text"]):
            name = f"{len(texts):04d}.png"
            texts[name] = " ".join(word["text"].split())
            with open(f"{folder}/{name}", "wb") as file:  # noqa: PTH123 - a Path for each word shows in the time
                file.write(encode_png(upright(pixels, word["quad"])))
    return texts


def upright(pixels: Pixels, quad: Outline) -> Pixels:
    a, b, c, d = quad
    width, height = (math.dist(a, b) + math.dist(d, c)) / 2, (math.dist(a, d) + math.dist(b, c)) / 2
    margin = max(2, round(_MARGIN * height))
    if (a[1] == b[1] and a[0] == d[0] and a[0] < b[0]) or min(width, height) < 1:
        xs, ys = (a[0], b[0], c[0], d[0]), (a[1], b[1], c[1], d[1])
        left, top = max(0, math.floor(min(xs)) - margin), max(0, math.floor(min(ys)) - margin)
        return pixels[top : math.ceil(max(ys)) + margin, left : math.ceil(max(xs)) + margin]
    right, bottom = margin + width, margin + height
    target = np.array([(margin, margin), (right, margin), (right, bottom), (margin, bottom)], np.float32)
    # OpenCV counts from a pixel's centre, and quads from its corner.
    matrix = cv2.getPerspectiveTransform(np.array(quad, np.float32) - 0.5, target - 0.5)
    size = round(right + margin), round(bottom + margin)
    return np.asarray(cv2.warpPerspective(pixels, matrix, size, borderMode=cv2.BORDER_REPLICATE), np.uint8)
