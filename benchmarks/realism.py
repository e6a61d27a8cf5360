"""How close merit's photos are to real ones of the same pages, beside Augraphy's.

FOLDER holds Inv3DReal samples: per invoice, flat_document.pdf and photos of 6 shapes in 3 lights.
Each real photo gets three counterparts: `matched` (merit, its shape and light fixed to the real photo's),
`default` (merit, nothing fixed) and `augraphy` (the default pipeline and a perspective warp). Each is cut
to the page's bounds, as the real ones are, and scaled to one size. The distance is the unbiased kernel
distance (as in KID, times 1000) between DINOv2-small features of crops from the middle of the page.

Needs `./setup.sh dev bench`, and Augraphy as docs/reader.md installs it.
"""

import argparse
import io
import json
import multiprocessing
import os
import random
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import Any

os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", NUMBA_NUM_THREADS="1")

import cv2
import numpy as np

from merit.bench.reader_scores.peers import by_tesseract
from merit.blueprint.photo_options import PhotoOptions
from merit.blueprint.scenes import choose_scene
from merit.capacity import cores
from merit.digital.existing import read_existing
from merit.files import write_bytes
from merit.images import read_image
from merit.model import Document, Page, Pixels
from merit.photo.photographer import Photographer
from merit.reader.train.augmentation import GROUND, SIZE_PX, augmented, perspective
from merit.reader.views import corners, moved
from merit.template import PageSettings, Template

SHAPES = {
    "perspective": "flat",
    "curled": "curled",
    "fewfold": ["folded_half", "folded_thirds"],
    "multifold": "folded_many",
    "crumpleseasy": "lightly_crumpled",
    "crumpleshard": "heavily_crumpled",
}
LIGHTS = {
    "bright": {"light": "normal", "shadow": "none"},
    "color": {"light": "coloured", "shadow": "none"},
    "shadow": {"light": "dim", "shadow": ["person", "furniture"]},
}
SETS = ("real", "matched", "default", "augraphy")
PAGE_PIXELS = 2_000_000
CROPS_PX = (224, 224, 224, 448, 448)


@cache
def flat_page(folder: Path) -> Page:
    document = Document(
        folder.name, "invoices", 0, {}, {"source": {"pdf": str(folder / "flat_document.pdf")}}
    )
    return read_existing(Template(name="invoices"), document, PageSettings()).pages[0]


@cache
def photographer() -> Photographer:
    return Photographer(PhotoOptions(dense=["corners"]))  # its Blender ends with this process


def ours(page: Page, options: PhotoOptions, seed: int) -> Pixels:
    photo = photographer().shoot(page, choose_scene(options, random.Random(seed)))
    image = cv2.imdecode(np.frombuffer(photo.image, np.uint8), cv2.IMREAD_COLOR)[..., ::-1]
    return cut_to(image, np.load(io.BytesIO(photo.extras[".dense.npz"]))["corners"])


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


def features(image: Pixels, seed: int) -> Any:
    import torch

    rng, crops = np.random.default_rng(seed), []
    for side in CROPS_PX:
        room = np.array(image.shape[:2]) * 0.56 - side
        top, left = (np.array(image.shape[:2]) * 0.22 + rng.random(2) * room).astype(int)
        crops.append(
            cv2.resize(image[top : top + side, left : left + side], (224, 224), interpolation=cv2.INTER_AREA)
        )
    batch = (np.array(crops) / 255 - (0.485, 0.456, 0.406)) / (0.229, 0.224, 0.225)
    with torch.no_grad():
        return network()(torch.from_numpy(batch).float().permute(0, 3, 1, 2)).pooler_output.numpy()


def counterpart(kind: str, real: Path, seed: int) -> Pixels:
    page, (shape, light) = flat_page(real.parent), real.stem.split("_")[-2:]
    if kind == "real":
        image = read_image(real)
    elif kind == "augraphy":
        image = theirs(page, seed)
    else:
        fixed = (
            {"shape": SHAPES[shape], "style": ["natural", "studio"], **LIGHTS[light]}
            if kind == "matched"
            else {}
        )
        image = ours(page, PhotoOptions(**fixed), seed)
    scale = np.sqrt(PAGE_PIXELS / image.shape[0] / image.shape[1])
    return cv2.resize(
        image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    )


def measure(kind: str, real: Path, seed: int, *, ocr: bool, kept: Path | None) -> dict[str, Any]:
    """The features of one photo and, where it is read, its recall. merit's own are never kept."""
    file = (
        kept / f"{kind}-{real.parent.name}-{real.stem}-{seed}.npz"
        if kept and kind in ("real", "augraphy")
        else None
    )
    found = dict(np.load(file)) if file and file.exists() else {}
    image = cache(lambda: counterpart(kind, real, seed))
    if "features" not in found:
        found["features"] = features(image(), seed)
    if ocr and kind in ("real", "matched") and "recall" not in found:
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


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    outside = os.environ.get("MERIT_OUTSIDE_DATA")
    parser.add_argument(
        "folder", type=Path, **({"nargs": "?", "default": Path(outside) / "inv3d-real"} if outside else {})
    )
    parser.add_argument(
        "--quick", action="store_true", help="a seventh of the photos; only shows that it runs"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--cache", type=Path, help="a folder that keeps the real and Augraphy figures between runs"
    )
    parser.add_argument("--no-ocr", action="store_true", help="leave out Tesseract")
    parser.add_argument("--workers", type=int, default=cores())
    arguments = parser.parse_args()
    reals = sorted(arguments.folder.resolve().glob("*/warped_document_*.jpg"))[:: 7 if arguments.quick else 1]
    if len(reals) < 4:
        parser.error(f"{arguments.folder} holds no Inv3DReal photos")
    seeds = range(1000 * arguments.seed, 1000 * arguments.seed + len(reals))
    work = partial(measure, ocr=not arguments.no_ocr, kept=arguments.cache and arguments.cache.resolve())
    with ProcessPoolExecutor(arguments.workers, multiprocessing.get_context("spawn")) as pool:
        found = {kind: list(pool.map(work, [kind] * len(reals), reals, seeds)) for kind in SETS}
    sets = {kind: np.array([one["features"] for one in results]) for kind, results in found.items()}

    distances = {kind: distance(sets[kind], sets["real"]) for kind in SETS[1:]}
    rng = np.random.default_rng(0)
    halves = [distance(*np.array_split(rng.permutation(sets["real"]), 2)) for _ in range(50)]
    recalls: dict[str, Any] = defaultdict(lambda: defaultdict(list))
    for kind in () if arguments.no_ocr else ("real", "matched"):
        for real, one in zip(reals, found[kind], strict=True):
            recalls[real.stem.split("_")[-2]][kind].append(one["recall"])
    figures = {
        "photos_per_set": len(reals),
        "distance_to_real": {kind: round(value) for kind, value in distances.items()},
        "real_to_real": {"mean": round(np.mean(halves)), "deviation": round(np.std(halves))},
        "share_of_augraphy": {kind: round(distances[kind] / distances["augraphy"], 2) for kind in SETS[1:3]},
        "tesseract_word_recall": {
            shape: {kind: round(np.mean(shares), 2) for kind, shares in kinds.items()}
            for shape, kinds in recalls.items()
        },
    }
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
