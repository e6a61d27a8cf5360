"""Photos a second against full-size Cycles, and how close the photos are to converged Cycles.

Every rate uses all cores, with one single-threaded worker on each. The photo stage and Cycles (4 samples,
fast denoising) shoot the same scenes of the default mix, leaving out scans, which neither renders;
their start-up is not counted, nor is the split picture that the `cycles` engine takes for its labels.
`end_to_end` is the whole of `merit generate`, start-up included, and `baseline` the same in another checkout.
`stream` is 512 photos of `merit.stream`, start-up included.
`cpu` gives a photo's processor time on each stock, Blender's included, in a new scene and in a solved one.
PSNR compares finished photos, with sensor noise off and JPEG quality 100.
"""

import argparse
import importlib.util
import itertools
import json
import multiprocessing
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", NUMBA_NUM_THREADS="1")

import cv2
import numpy as np
import psutil
import yaml

import merit
from merit import resources
from merit.blueprint.photo_options import PhotoOptions
from merit.blueprint.scenes import choose_scene
from merit.capacity import cores
from merit.files import write_bytes
from merit.images import read_image
from merit.model import Page, Scene
from merit.photo.photographer import Photographer
from merit.processes import keep_freed_memory
from merit.run.folder import Run

STOCKS = {"paper": "quickstart", "thermal": "receipts", "card": "cards"}


def scene(number: int, preset: str = "default") -> Scene:
    styles = {name: weight for name, weight in PhotoOptions(preset=preset).style.items() if name != "scanner"}
    return choose_scene(PhotoOptions(preset=preset, style=styles), random.Random(number))


def load_pages(run: Path) -> list[Page]:
    return [
        Page(read_image(sample.image_path), sample.annotation())
        for sample in Run.open(run).samples("digital")
    ]


def on_every_core(work: Callable[..., Any], numbers: range, *shared: Any) -> list[Any]:
    with ProcessPoolExecutor(cores(), multiprocessing.get_context("spawn")) as pool:
        jobs = [pool.submit(work, numbers[core :: cores()], *shared) for core in range(cores())]
        return [job.result() for job in jobs]


def shooting_rate(numbers: range, run: Path, settings: dict[str, Any], pages_per_scene: int = 1) -> float:
    pages = load_pages(run)[:1] if pages_per_scene > 1 else load_pages(run)
    with Photographer(PhotoOptions(device="cpu", **settings)) as photographer:
        photographer.shoot(pages[0], choose_scene(PhotoOptions(style="scanner"), random.Random(0)))
        options, photographer.options = photographer.options, PhotoOptions(size=photographer.options.size)
        photographer.shoot(pages[0], scene(-1000))
        photographer.options = options
        started = time.perf_counter()
        for number in numbers:
            for _ in range(pages_per_scene):
                photographer.shoot(pages[number % len(pages)], scene(number))
        return len(numbers) * pages_per_scene / (time.perf_counter() - started)


def augraphy_rate(numbers: range, run: Path) -> float:
    from augmentation import augmented

    pages = load_pages(run)
    augmented(cv2.resize(pages[0].image, (600, 800)), 0)
    started = time.perf_counter()
    for number in numbers:
        cv2.imencode(".jpg", augmented(cv2.resize(pages[number % len(pages)].image, (1440, 1920)), number))
    return len(numbers) / (time.perf_counter() - started)


def psnr(
    numbers: range, run: Path, size: tuple[int, int], samples: int, preset: str, keep: Path | None
) -> list[float]:
    pages, images = load_pages(run), []
    clean = {"preset": preset, "size": size, "camera": {"noise": 0, "jpeg_quality": 100}}
    for engine in ({}, {"engine": "cycles", "samples": samples}):
        with Photographer(PhotoOptions(**clean, **engine)) as photographer:
            photos = [
                photographer.shoot(pages[number % len(pages)], scene(number, preset)) for number in numbers
            ]
        images.append(
            [cv2.imdecode(np.frombuffer(photo.image, np.uint8), cv2.IMREAD_COLOR) for photo in photos]
        )
    for number, split, converged in zip(numbers, *images, strict=True) if keep else ():
        difference = cv2.convertScaleAbs(cv2.absdiff(split, converged), alpha=4)
        write_bytes(
            keep / f"{number}.png",
            cv2.imencode(".png", np.hstack([split, converged, difference]))[1].tobytes(),
        )
    return [round(cv2.PSNR(split, converged), 1) for split, converged in zip(*images, strict=True)]


def end_to_end_rate(scratch: Path, checkout: Path) -> tuple[float, int]:
    requirements = yaml.safe_load((resources.REQUIREMENTS / "quickstart.yaml").read_bytes())
    for school in requirements["transcripts"]["schools"]:
        school["students"] *= 3
    (scratch / "more.yaml").write_text(yaml.safe_dump(requirements))

    def generate(*more: str) -> int:
        with tempfile.TemporaryDirectory() as own:
            command = [sys.executable, "-P", "-m", "merit", "generate", str(scratch / "more.yaml"), "--json"]
            command += ["-o", f"{own}/run", "--device", "cpu", *more]
            env = os.environ | {"PYTHONPATH": str(checkout), "TMPDIR": own}
            return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE, env=env).stdout)[
                "photos"
            ]

    generate("--limit", "2")  # so that its loops are compiled
    started = time.perf_counter()
    photos = generate()
    return photos / (time.perf_counter() - started), photos


def stream_rate(source: str, count: int) -> float:
    started = time.perf_counter()
    photos = sum("scene" in one["annotation"] for one in itertools.islice(merit.stream(source), count))
    return photos / (time.perf_counter() - started)


def cpu_ms(scratch: Path, count: int) -> dict[str, Any]:
    """The stocks take turns, so that a machine whose speed drifts treats them alike."""
    keep_freed_memory()  # as a worker does
    pages, options = {}, PhotoOptions(device="cpu")
    for stock, requirements in STOCKS.items():
        merit.generate(requirements, scratch / stock, limit=6, digital_only=True, workers=1)
        pages[stock] = load_pages(scratch / stock)
    spent: dict[str, list[Any]] = {stock: [] for stock in STOCKS}
    with Photographer(options) as photographer:
        children = psutil.Process().children()

        def timed(page: Page, chosen: Scene) -> float:
            def now() -> float:
                return time.process_time() + sum(sum(child.cpu_times()[:2]) for child in children)

            before = now()
            assert photographer.shoot(page, chosen).pixels.size
            return now() - before

        for number, stock in itertools.product(range(-4, count), STOCKS):
            page, chosen = (
                pages[stock][number % len(pages[stock])],
                choose_scene(options, random.Random(number + 4), stock),
            )
            spent[stock].append([timed(page, chosen), timed(page, chosen)])
    means = {stock: (1000 * np.mean(times[4:], 0)).round().tolist() for stock, times in spent.items()}
    return {stock: {"new_scene": new, "solved_scene": solved} for stock, (new, solved) in means.items()}


def speeds(run: Path, quick: bool, baseline: Path | None) -> dict[str, Any]:
    size = {"size": (480, 640)} if quick else {}
    each = 3 if quick else 16

    def rate(work: Callable[..., float], count: int, *shared: Any) -> float:
        return sum(on_every_core(work, range(count * cores()), run, *shared))

    rates = {
        "cycles_4_samples": rate(shooting_rate, 1, {"engine": "cycles", "samples": 4, **size}),
        "photo_stage": rate(shooting_rate, each, size),
        "32_pages_per_scene": rate(shooting_rate, 1 if quick else 3, size, 32),
    }
    rates["cycles_4_samples"] = 1 / (1 / rates["cycles_4_samples"] - 1 / rates["photo_stage"])
    figures: dict[str, Any] = {"size": size.get("size", PhotoOptions().size)}
    if not quick:
        rates["end_to_end"], figures["end_to_end_photos"] = end_to_end_rate(run.parent, resources.ROOT)
        if baseline:
            rates["baseline"], _ = end_to_end_rate(run.parent, baseline.resolve())
        rates["stream"] = stream_rate("quickstart", 512)
        rates["stream_of_invoices"] = stream_rate("invoices", 512)
        if importlib.util.find_spec("augraphy"):
            rates["augraphy"] = rate(augraphy_rate, 8)
    pairs = [("photo_stage", "cycles_4_samples"), ("32_pages_per_scene", "photo_stage")]
    pairs += [("end_to_end", "cycles_4_samples"), ("end_to_end", "augraphy"), ("end_to_end", "baseline")]
    pairs += [("stream", "end_to_end")]
    return figures | {
        "photos_per_s": {name: round(value, 3) for name, value in rates.items()},
        "ratios": {f"{a} / {b}": round(rates[a] / rates[b], 1) for a, b in pairs if {a, b} <= set(rates)},
    }


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--quick", action="store_true", help="small photos; only shows that it runs")
    parser.add_argument("--only", choices=["speed", "cpu", "psnr"])
    parser.add_argument("--baseline", type=Path, help="another checkout of merit, to time end to end")
    parser.add_argument("--preset", default="default", help="of the scenes for PSNR")
    parser.add_argument("--psnr-scenes", type=int, default=4)
    parser.add_argument("--psnr-width", type=int, default=1440)
    parser.add_argument("--psnr-samples", type=int, default=16, help="of the denoised reference")
    parser.add_argument(
        "--keep", type=Path, help="a folder for each pair of photos and its difference, times 4"
    )
    arguments = parser.parse_args()
    figures: dict[str, Any] = {"cores": cores()}
    with tempfile.TemporaryDirectory() as scratch:
        run = Path(scratch) / "pages"
        merit.generate("quickstart", run, limit=2, digital_only=True)
        if arguments.only in (None, "speed"):
            figures |= speeds(run, arguments.quick, arguments.baseline)
        if arguments.only in (None, "cpu"):
            figures["cpu_ms"] = cpu_ms(Path(scratch), 2 if arguments.quick else 60)
        if arguments.only in (None, "psnr"):
            width = 240 if arguments.quick else arguments.psnr_width
            size, samples = (width, width * 4 // 3), arguments.psnr_samples
            found = [
                db
                for part in on_every_core(
                    psnr, range(arguments.psnr_scenes), run, size, samples, arguments.preset, arguments.keep
                )
                for db in part
            ]
            figures["psnr_db"] = {
                "size": size,
                "samples": samples,
                "mean": round(np.mean(found), 1),
                "each": found,
            }
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
