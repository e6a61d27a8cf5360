"""How close merit's pictures are to real ones, beside Augraphy's of the same pages.

FOLDER holds any of these. Each real picture gets counterparts, and all are cut and scaled alike.

inv3d-real/  Per invoice, flat_document.pdf and phone photos of 6 shapes in 3 lights. Counterparts are of
             the same page, cut to its bounds. `matched` has the real photo's shape and kind of light.
sroie/       Scanned receipts in img/ and box/. Counterparts are of the shipped `receipts`, cut to their
             text. `matched` is the default mix of scanners.
funsd/       Old scans of forms in images/ and annotations/. Counterparts are of the shipped `claim-forms`,
             cut to their text. `matched` is the black and white scanners.

`default` has nothing fixed and `mild` is that preset. `augraphy` is its default pipeline, with a perspective
warp for photos and less what moves the page for scans. The distance is the unbiased kernel distance (as in
KID, times 1000) between DINOv2-small features of crops. Every third real picture is held out: merit's look
was adjusted beside the rest, with `--adjusting`.

Needs `./setup.sh dev bench`, and Augraphy as docs/reader.md installs it.
"""

import argparse
import io
import itertools
import json
import multiprocessing
import os
import random
import tempfile
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", NUMBA_NUM_THREADS="1")

import cv2
import numpy as np
from augmentation import GROUND, SIZE_PX, augmented, perspective

import merit
from merit.bench.reader_scores.peers import by_tesseract
from merit.blueprint.photo_options import PhotoOptions
from merit.blueprint.scenes import choose_scene
from merit.capacity import cores
from merit.digital.existing import read_existing
from merit.files import write_bytes
from merit.geometry import around
from merit.images import read_image
from merit.model import Document, Page, Pixels, Stock
from merit.photo.photographer import Photo, Photographer
from merit.reader.views import corners, moved
from merit.run.folder import Sample
from merit.template import PageSettings, Template

SHAPES = {
    "perspective": "flat",
    "curled": "curled",
    "fewfold": ["folded_half", "folded_thirds", "standing"],
    "multifold": "folded_many",
    "crumpleseasy": "lightly_crumpled",
    "crumpleshard": "balled",
}
LIGHTS = {
    "bright": {"light": "normal", "shadow": "none"},
    "color": {"light": ["coloured", "uneven"], "shadow": "none", "underneath": 1},
    "shadow": {"light": ["dim", "sun"], "shadow": ["person", "furniture"]},
}
SETS = ("real", "matched", "default", "mild", "augraphy")
PAGE_PIXELS = 2_000_000
TEXT_WIDTH_PX = 640
CROPS_PX = (224, 224, 224, 448, 448)


@dataclass(frozen=True)
class Collection:
    pictures: str  # a pattern within FOLDER
    requirements: str | None = None  # of the pages that stand for them, if they have none of their own
    stock: Stock = "paper"
    scanners: tuple[str, ...] = ()


COLLECTIONS = {
    "photos": Collection("inv3d-real/*/warped_document_*.jpg"),
    "receipts": Collection("sroie/img/*.jpg", "receipts", "thermal"),
    "forms": Collection("funsd/images/*.png", "claim-forms", "paper", ("one_bit", "recopied", "fax")),
}


@cache
def flat_page(folder: Path) -> Page:
    document = Document(folder.name, "invoices", 0, {}, source={"pdf": str(folder / "flat_document.pdf")})
    return read_existing(Template(name="invoices"), document, PageSettings()).pages[0]


@cache
def photographer() -> Photographer:
    return Photographer(PhotoOptions())  # its Blender ends with this process


def ours(page: Page, options: dict[str, Any], seed: int, stock: Stock = "paper") -> Photo:
    camera = photographer()
    camera.options = PhotoOptions(**options, dense=["corners"])
    return camera.shoot(page, choose_scene(camera.options, random.Random(seed), stock))


def cut_to(image: Pixels, corners_px: Any) -> Pixels:
    (left, top), (right, bottom) = np.maximum(corners_px.min(0), 0).astype(int), corners_px.max(0).astype(int)
    return image[top:bottom, left:right]


def theirs(page: Page, seed: int) -> Pixels:
    image = augmented(page.image, seed)
    matrix = perspective(image.shape[1::-1], np.random.default_rng(seed))
    warped = cv2.warpPerspective(image, matrix, SIZE_PX, borderValue=(GROUND,) * 3)
    return cut_to(warped, moved(corners(*image.shape[1::-1]), matrix))


def recall(image: Pixels, page: Page) -> float:
    printed = Counter(word["text"] for entity in page.annotation["form"] for word in entity["words"])
    read = Counter(entity["text"] for entity in by_tesseract(image)["form"])
    return (printed & read).total() / printed.total()


@cache
def network() -> Any:
    from transformers import AutoModel

    return AutoModel.from_pretrained("facebook/dinov2-small").eval()


def features(image: Pixels, seed: int, margin: float) -> Any:
    """Of crops that keep a `margin`, as a share of each side."""
    import torch

    rng, crops = np.random.default_rng(seed), []
    for side in CROPS_PX:
        room = np.array(image.shape[:2]) * (1 - 2 * margin) - side
        top, left = (np.array(image.shape[:2]) * margin + rng.random(2) * room).astype(int)
        crops.append(
            cv2.resize(image[top : top + side, left : left + side], (224, 224), interpolation=cv2.INTER_AREA)
        )
    batch = (np.array(crops) / 255 - (0.485, 0.456, 0.406)) / (0.229, 0.224, 0.225)
    with torch.no_grad():
        return network()(torch.from_numpy(batch).float().permute(0, 3, 1, 2)).pooler_output.numpy()


def scaled(image: Pixels, scale: float) -> Pixels:
    return cv2.resize(
        image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    )


def photo_like(kind: str, real: Path, seed: int) -> Pixels:
    page, (shape, light) = flat_page(real.parent), real.stem.split("_")[-2:]
    if kind == "real":
        image = read_image(real)
    elif kind == "augraphy":
        image = theirs(page, seed)
    else:
        matched = {"shape": SHAPES[shape], "style": ["natural", "window"], **LIGHTS[light]}
        photo = ours(page, matched if kind == "matched" else {"preset": kind}, seed)
        image = cut_to(photo.pixels, np.load(io.BytesIO(photo.extras[".dense.npz"]))["corners"])
    return scaled(image, np.sqrt(PAGE_PIXELS / image.shape[0] / image.shape[1]))


def text_bounds(real: Path) -> Any:
    if real.parent.name == "img":
        rows = (real.parent.with_name("box") / f"{real.stem}.csv").read_text(errors="replace").splitlines()
        return np.array([row.split(",")[:8] for row in rows if row], int).reshape(-1, 2)
    form = json.loads((real.parent.with_name("annotations") / f"{real.stem}.json").read_bytes())["form"]
    return np.reshape([entity["box"] for entity in form], (-1, 2))


def scan_like(kind: str, real: Path, seed: int, collection: Collection, samples: list[Sample]) -> Pixels:
    if kind == "real":
        image, bounds_px = read_image(real), text_bounds(real)
    else:
        sample = samples[seed % len(samples)]
        page = Page(read_image(sample.image_path), sample.annotation())
        if kind == "augraphy":
            image, form = augmented(page.image, seed, in_place=True), page.annotation["form"]
            image = cv2.resize(image, page.image.shape[1::-1])
        else:
            matched = {"style": "scanner"} | ({"scanner": collection.scanners} if collection.scanners else {})
            photo = ours(page, matched if kind == "matched" else {"preset": kind}, seed, collection.stock)
            image, form = photo.pixels, [*photo.annotation["form"], *photo.annotation["ignore"]]
        bounds_px = np.reshape(around(entity["box"] for entity in form), (2, 2))
    image = cut_to(image, bounds_px)
    image = scaled(image, TEXT_WIDTH_PX / image.shape[1])
    return np.pad(image, ((0, max(0, max(CROPS_PX) - len(image))), (0, 0), (0, 0)), "symmetric")


def measure(
    kind: str,
    real: Path,
    seed: int,
    *,
    collection: Collection,
    samples: list[Sample],
    ocr: bool,
    kept: Path | None,
) -> dict[str, Any]:
    """The features of one picture and, where it is read, its recall. merit's own are never kept."""
    file = (
        kept / f"{kind}-{real.parent.name}-{real.stem}-{seed}.npz"
        if kept and kind in ("real", "augraphy")
        else None
    )
    found = dict(np.load(file)) if file and file.exists() else {}
    image = cache(
        lambda: scan_like(kind, real, seed, collection, samples) if samples else photo_like(kind, real, seed)
    )
    if "features" not in found:
        # A real picture is all that there is, so it gives more crops.
        draws = range(seed, seed + (3000 if kind == "real" else 1), 1000)
        found["features"] = np.vstack([features(image(), draw, 0 if samples else 0.22) for draw in draws])
    if ocr and not samples and kind in ("real", "matched") and "recall" not in found:
        found["recall"] = recall(image(), flat_page(real.parent))
    if file:
        packed = io.BytesIO()
        np.savez(packed, **found)
        write_bytes(file, packed.getvalue())
    return found


def distance(a: Any, b: Any) -> float:
    """Between sets of photos x crops x features. Crops of one photo, or of counterparts, are never paired."""

    def mean_kernel(x: Any, y: Any) -> float:
        kernel = (np.einsum("icf,jdf->ijcd", x, y, dtype=float, optimize=True) / x.shape[-1] + 1) ** 3
        return kernel.mean((2, 3))[~np.eye(len(x), len(y), dtype=bool)].mean()

    return 1000 * (mean_kernel(a, a) + mean_kernel(b, b) - 2 * mean_kernel(a, b))


def held_out(reals: list[Path], collection: Collection) -> Any:
    """Of the photos, it has each shape, light and invoice equally often."""
    n = np.arange(len(reals))
    return (n if collection.requirements else n + n // 3 + n // 18) % 3 == 2


def compare(
    collection: Collection, reals: list[Path], arguments: argparse.Namespace, scratch: Path
) -> dict[str, Any]:
    unseen = held_out(reals, collection)
    if arguments.adjusting:
        reals = list(itertools.compress(reals, ~unseen))
    count, samples = max(arguments.count, len(reals)), []
    if collection.requirements:
        run = (arguments.cache or scratch) / collection.requirements
        merit.generate(
            collection.requirements, run, limit=count, digital_only=True, workers=arguments.workers
        )
        samples = list(merit.Run.open(run).samples("digital"))
    kept = arguments.cache and arguments.cache.resolve()
    work = partial(measure, collection=collection, samples=samples, ocr=arguments.ocr, kept=kept)
    found = {}
    with ProcessPoolExecutor(arguments.workers, multiprocessing.get_context("spawn")) as pool:
        for kind in ("real", *arguments.sets):
            originals = reals if kind == "real" else [reals[n % len(reals)] for n in range(count)]
            seeds = range(10_000 * arguments.seed, 10_000 * arguments.seed + len(originals))
            found[kind] = list(zip(originals, pool.map(work, [kind] * count, originals, seeds), strict=True))
    sets = {kind: np.array([one["features"] for _, one in results]) for kind, results in found.items()}
    distances = {kind: distance(sets[kind], sets["real"]) for kind in arguments.sets}
    rng = np.random.default_rng(0)
    halves = [distance(*np.array_split(rng.permutation(sets["real"]), 2)) for _ in range(50)]
    recalls: dict[str, Any] = defaultdict(lambda: defaultdict(list))
    for kind, results in found.items():
        for real, one in results:
            if arguments.ocr and "recall" in one:
                recalls[real.stem.split("_")[-2]][kind].append(one["recall"])
    figures = {
        "real": len(reals),
        "counterparts": count,
        "distance_to_real": {kind: round(value) for kind, value in distances.items()},
        "distance_to_held_out": {
            kind: round(distance(sets[kind], sets["real"][unseen]))
            for kind in distances
            if not arguments.adjusting
        },
        "real_to_real": {"mean": round(np.mean(halves)), "deviation": round(np.std(halves))},
        "share_of_augraphy": {
            kind: round(value / distances["augraphy"], 2)
            for kind, value in distances.items()
            if "augraphy" in distances
        },
        "tesseract_word_recall": {
            shape: {kind: round(np.mean(shares), 2) for kind, shares in kinds.items()}
            for shape, kinds in recalls.items()
        },
    }
    return {name: figure for name, figure in figures.items() if figure}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    outside = os.environ.get("MERIT_OUTSIDE_DATA")
    parser.add_argument("folder", type=Path, **({"nargs": "?", "default": Path(outside)} if outside else {}))
    parser.add_argument("--only", choices=list(COLLECTIONS))
    parser.add_argument("--adjusting", action="store_true", help="leave out the held-out pictures")
    parser.add_argument("--sets", nargs="+", choices=SETS[1:], default=SETS[1:])
    parser.add_argument("--count", type=int, default=72, help="counterparts in each set")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cache", type=Path, help="a folder that keeps pages, and real and Augraphy figures")
    parser.add_argument("--ocr", action="store_true", help="also Tesseract's word recall on the photos")
    parser.add_argument("--workers", type=int, default=cores())
    arguments, figures = parser.parse_args(), {}
    with tempfile.TemporaryDirectory() as scratch:
        for name in [arguments.only] if arguments.only else COLLECTIONS:
            reals = sorted(arguments.folder.resolve().glob(COLLECTIONS[name].pictures))
            if len(reals) >= 6:
                figures[name] = compare(COLLECTIONS[name], reals, arguments, Path(scratch))
    if not figures:
        parser.error(f"{arguments.folder} holds none of inv3d-real/, sroie/ and funsd/")
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
