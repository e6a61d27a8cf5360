"""Words cut out of their pages and set upright, on every core. `python -m` runs one worker."""

import math
import os
import sys
import unicodedata
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import cv2
import numpy as np
import orjson

import merit
from merit.errors import MeritError
from merit.export.pictures import image_pixels
from merit.images import encode_png
from merit.model import Outline, Pixels, Word
from merit.processes import Child, timeout_s

_MARGIN = 0.12  # of a word's height: a detector's boxes are a little wider than the ink
_ALONE = 12  # pages, below which starting workers costs more than it saves
_QUEUED = 3  # pages for each worker
_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    "OPENCV_FOR_THREADS_NUM": "1",
    # glibc then reuses a page's buffer, which halves the time of decoding.
    "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(256 << 20),
}


class Cutter:
    def __init__(self, workers: int, children: ExitStack) -> None:
        self._workers, self._owned = workers, children
        self._children: dict[int, Child] = {}
        self._busy: deque[Child] = deque()
        self._pages = 0

    def cut(self, image: Path, words: list[Word], folder: Path) -> dict[str, str]:
        """The names in `folder` that the crops will have, with their texts."""
        # Cut to its ink, a dash is a bar and a full stop a blot.
        kept = [w for w in words if not all(unicodedata.category(c)[0] in "PZ" for c in w["text"])]
        quads = [word["quad"] for word in kept]
        self._pages += 1
        if self._workers == 1 or self._pages <= _ALONE:
            save_crops(image, quads, folder)
        else:
            self._send(orjson.dumps([str(image), quads, str(folder)]))
        return {_name(number): " ".join(word["text"].split()) for number, word in enumerate(kept)}

    def wait(self, leaving: int = 0) -> None:
        while len(self._busy) > leaving:
            if problem := orjson.loads(self._busy.popleft().receive(timeout_s())):
                raise MeritError(problem)

    def _send(self, job: bytes) -> None:
        self.wait(_QUEUED * self._workers - 1)
        seat = self._pages % self._workers
        if seat not in self._children:
            self._children[seat] = _start_worker()
            self._owned.callback(self._children[seat].close)
        self._children[seat].send(job)
        self._busy.append(self._children[seat])


@contextmanager
def cutter(workers: int) -> Iterator[Cutter]:
    """All crops are on disk when the block ends."""
    with ExitStack() as children:
        running = Cutter(workers, children)
        yield running
        running.wait()


def _start_worker() -> Child:
    # Not multiprocessing, which would run an unguarded user's script again, or fork its threads.
    path = os.pathsep.join([*filter(None, sys.path), str(Path(merit.__file__).parents[1])])
    return Child(
        "A worker", [sys.executable, "-P", "-m", "merit.export.crops"], _ENVIRONMENT | {"PYTHONPATH": path}
    )


def _name(number: int) -> str:
    return f"{number:04d}.png"


def save_crops(image: Path, quads: list[Outline], folder: Path) -> None:
    pixels = image_pixels(image)
    folder.mkdir(parents=True, exist_ok=True)
    for number, quad in enumerate(quads):
        with open(f"{folder}/{_name(number)}", "wb") as file:  # noqa: PTH123 - a Path for each word shows in the time
            file.write(encode_png(upright(pixels, quad)))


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


def _serve() -> None:
    replies = os.fdopen(int(os.environ["MERIT_REPLIES"]), "wb", buffering=0)
    for line in os.fdopen(int(os.environ["MERIT_REQUESTS"]), "rb"):
        image, quads, folder = orjson.loads(line)
        problem = None
        try:
            save_crops(Path(image), quads, Path(folder))
        except (MeritError, OSError) as error:
            problem = str(error)
        replies.write(orjson.dumps(problem) + b"\n")


if __name__ == "__main__":
    _serve()
