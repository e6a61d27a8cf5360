"""Are photos worth it? Train the detector and the recogniser on the same pages, shown in different ways.

`flat` is the digital pages, `2d` those through Augraphy, a perspective warp and a blur, and `photos` merit's.
`+wear` adds the changes that `merit train` makes to each strip. `readable` is the share of the training
images' words that the shipped reader finds. The others are words missed in real images, spaces ignored.
"""

import argparse
import tempfile
from pathlib import Path

import cv2
import numpy as np
from augmentation import GROUND, SIZE_PX, perspective, readably_augmented

import merit
from merit import seeds
from merit.bench.reader_scores import sets
from merit.bench.reader_scores.measures import marks
from merit.capacity import cores
from merit.files import write_bytes
from merit.images import encode_jpeg, read_image
from merit.parallel import parallel_map
from merit.reader.views import moved
from merit.run.folder import Sample, write_json

WAYS = ("flat", "2d", "photos", "flat+wear", "2d+wear", "photos+wear")


def cut_down(source: Path, copy: Path, pages: int, way: str) -> None:
    """A copy of the run, whose only photos are so many of its own, or what stands for them."""
    run = merit.Run.open(source)
    copy.mkdir()
    for part in {path.name for path in source.iterdir()} - {"photo", "bench"}:
        (copy / part).symlink_to(source.resolve() / part)
    for photo in sorted(run.samples("photo"), key=lambda one: seeds.derive(one.name))[:pages]:
        page = Sample(photo.document, "digital", photo.number, source / "digital" / _within(photo, source))
        own = Sample(photo.document, "photo", photo.number, copy / "photo" / _within(photo, source))
        shown = photo if way == "photos" else page
        image, annotation = read_image(shown.image_path), shown.annotation()
        if way == "2d":
            image = _in_2d(image, annotation, seeds.derive(photo.name) % 2**24)
        write_bytes(own.image_path, encode_jpeg(image, 97))
        write_json(own.annotation_path, annotation | {"scene": photo.annotation()["scene"]})


def _within(photo: Sample, root: Path) -> Path:
    return photo.folder.resolve().relative_to(root.resolve() / "photo")


def _in_2d(image, annotation, seed):
    """It moves the annotation's quads."""
    rng, size_px = np.random.default_rng(seed), image.shape[1::-1]
    frame_px = tuple(round(side * min(1.1, max(SIZE_PX) / max(size_px))) for side in size_px)
    matrix = perspective(size_px, rng, frame_px)
    words = [word for entity in annotation["form"] for word in entity["words"]]
    for one in (*words, *annotation["marks"], *annotation["ignore"]):
        one["quad"] = moved(np.array(one["quad"], float), matrix).tolist()
    image = cv2.warpPerspective(readably_augmented(image, seed), matrix, frame_px, borderValue=(GROUND,) * 3)
    return cv2.GaussianBlur(image, (0, 0), rng.uniform(0.3, 1.1))


def tried(job: tuple[str, argparse.Namespace]) -> list[float]:
    way, arguments = job
    with tempfile.TemporaryDirectory() as scratch:
        runs, model = (
            [Path(scratch, str(number)) for number in range(len(arguments.runs))],
            Path(scratch, "m"),
        )
        for source, copy in zip(arguments.runs, runs, strict=True):
            cut_down(source, copy, arguments.pages // len(runs), way.partition("+")[0])
        options = {"from_scratch": True, "wear": "+" in way, "test": 0, "validation": 0, "threads": 1}
        for network, steps in {"detector": arguments.steps // 2, "recogniser": arguments.steps}.items():
            merit.train(runs, model, networks=[network], steps=steps, **options)
        own = [case for run in runs for case in sets.generated(merit.Run.open(run))[::10]]
        reader = merit.Reader(model, threads=1)
        missed = [1 - found(reader, sets.real(folder)[1]) for folder in arguments.real]
        return [found(merit.Reader(threads=1), own), *missed]


def found(reader: merit.Reader, cases: list[sets.Case]) -> float:
    tallies = [marks(case, reader.read(case.image))["words_loosely"] for case in cases]
    return sum(one.part for one in tallies) / sum(one.whole for one in tallies)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="+", type=Path, help="with photos")
    parser.add_argument("--real", nargs="+", type=Path, required=True, help="Inv3DReal, SROIE, FUNSD")
    parser.add_argument("--ways", nargs="+", choices=WAYS, default=WAYS)
    parser.add_argument("--pages", type=int, default=160)
    parser.add_argument("--steps", type=int, default=800, help="of the recogniser; the detector takes half")
    parser.add_argument("--workers", type=int, default=cores())
    arguments = parser.parse_args()
    print(f"{'':12}{'readable':>12}", *(f"{folder.name:>11}" for folder in arguments.real))
    for (way, _), shares in parallel_map(
        tried, [(way, arguments) for way in arguments.ways], arguments.workers
    ):
        print(f"{way:12}", *(f"{share:11.1%}" for share in shares), flush=True)


if __name__ == "__main__":
    main()
