"""The images that the detector and the recogniser learn from. They are kept on disk, not in memory."""

import mmap
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from merit import seeds
from merit.dataset.results import Progress
from merit.files import replacing
from merit.images import read_image
from merit.reader.train import augmentation
from merit.reader.train.targets import Truth, truth_of
from merit.reader.views import Grey, grey_of, moved, view
from merit.run.folder import Sample

IMAGES = ("photos", "flat", "augmented")


@dataclass(frozen=True)
class Sheet:
    path: Path
    start: int  # of the pixels, in the file
    shape: tuple[int, ...]
    truth: Truth

    @property
    def grey(self) -> Grey:
        """Mapped anew each time: thousands of open maps would pass the limit on open files."""
        with self.path.open("rb") as file:
            pixels = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        return np.frombuffer(pixels, np.uint8, offset=self.start).reshape(self.shape)


def sheets(samples: Sequence[Sample], augment: bool, folder: Path, progress: Progress) -> list[Sheet]:
    """Images that `folder` holds already are not made again."""
    found = []
    for number, sample in enumerate(samples):
        annotation, path = sample.annotation(), folder / f"{number}.npy"
        width, height = annotation["page"]["size_px"]
        seed = seeds.derive(sample.name, "augmented")
        matrix = augmentation.perspective((width, height), np.random.default_rng(seed))
        if not path.exists():
            image = read_image(sample.image_path)
            grey = grey_of(augmentation.augmented(image, seed, in_place=True) if augment else image)
            if augment:
                zoom = np.diag([width / grey.shape[1], height / grey.shape[0], 1])  # a fax changes the size
                grey = view(grey, matrix @ zoom, augmentation.SIZE_PX, augmentation.GROUND)
            with replacing(path) as scratch, scratch.open("wb") as file:
                np.save(file, grey)
        for entity in annotation["form"] if augment else ():
            for word in entity["words"]:
                word["quad"] = moved(np.array(word["quad"]), matrix).tolist()
        if truth := truth_of(annotation):
            stored = np.load(path, mmap_mode="r")
            found.append(Sheet(path, stored.offset, stored.shape, truth))
        if number % 200 == 199:
            progress(f"{number + 1:,} of {len(samples):,} images read")
    return found
