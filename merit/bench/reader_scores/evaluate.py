"""Score the reader on the photos of a run or on real ones, beside other readers."""

import time
from collections import defaultdict
from pathlib import Path

import cv2
from pydantic import PositiveInt

from merit import seeds
from merit.bench.measures import Tally
from merit.bench.reader_scores import peers, sets
from merit.bench.reader_scores.measures import REGIONS, marks
from merit.bench.reader_scores.sets import Case
from merit.capacity import cores
from merit.dataset import results
from merit.dataset.results import PathLike, Progress, Result
from merit.images import read_image
from merit.reader.preprocessing import STEPS
from merit.reader.reading import Reader
from merit.run.folder import Run, write_json
from merit.schema import PathText, Section, Several, takes

_TABLES = {
    "Words": {
        "words": "Found",
        "words_loosely": "Spaces ignored",
        "precision": "Precision",
        "seconds": "Seconds",
    },
    "Handwritten words": {
        "handwritten": "Found",
        "handwritten_loosely": "Spaces ignored",
        "capitals": "In capitals",
        "capitals_loosely": "Spaces ignored",
    },
    "Characters right": {f"characters_{name}": name.title() for name in ("all", *REGIONS)},
}


class ReadingOptions(Section):
    weights: Several[PathText] = ()  # folders, each scored after the shipped weights
    beside: Several[str] = ()
    ablate: bool = False  # also score the shipped reader with each preprocessing step
    pages: PositiveInt | None = None
    threads: PositiveInt | None = None


@takes(ReadingOptions)
def reading(
    source: PathLike | Run,
    *,
    name: str = "reading",
    progress: Progress = results.quiet,
    options: ReadingOptions,
) -> Result:
    """`source` is a run, which keeps the result, or a folder of Inv3DReal, SROIE or FUNSD."""
    run = results.open_run(source) if isinstance(source, Run) or Path(source, "run.json").exists() else None
    path = run and results.result_path(run, name)
    kind, cases = ("a run", sets.generated(run)) if run else sets.real(Path(str(source)))
    cases = sorted(cases, key=lambda case: seeds.derive(*case.image.parts[-2:]))[: options.pages]
    readers = _readers(options)
    for read in readers.values():  # some load their networks on first use
        read(read_image(cases[0].image))
    tallies: dict[str, dict[str, Tally]] = {reader: defaultdict(Tally) for reader in readers}
    for number, case in enumerate(cases, 1):
        image = read_image(case.image)
        for reader, read in readers.items():
            started = time.perf_counter()
            annotation = read(image)
            found = {"seconds": Tally(time.perf_counter() - started, 1)} | marks(case, annotation)
            found |= {f"{by}: {group}": found.get("words", Tally()) for by, group in case.groups.items()}
            for measure, tally in found.items():
                tallies[reader][measure] += tally
        if number % 10 == 0:
            progress(f"{number:,} of {len(cases):,} images read")
    result = _result(tallies, cases, kind)
    if path:
        write_json(path, result)
    return result


def _readers(options: ReadingOptions) -> dict[str, peers.Read]:
    threads = options.threads or cores()
    cv2.setNumThreads(threads)
    readers: dict[str, peers.Read] = {"merit": Reader(threads=threads).read}
    for step in STEPS if options.ablate else ():
        readers[f"merit with {step}"] = Reader(steps=[step], threads=threads).read
    readers |= {f"weights {folder}": Reader(folder, threads=threads).read for folder in options.weights}
    return readers | {name: peers.rival(name, threads) for name in options.beside}


def _result(tallies: dict[str, dict[str, Tally]], cases: list[Case], kind: str) -> Result:
    scores = {reader: {name: own[name].value for name in sorted(own)} for reader, own in tallies.items()}
    fields = {f"field_{name}": name.title() for case in cases for name in case.fields}
    for own in scores.values():
        if right := [share for name in fields if (share := own.get(name)) is not None]:
            own["fields"] = sum(right) / len(right)
    tables = _TABLES | {"Fields right": fields | {"fields": "Mean"}}
    for group in ("shape", "light"):
        names = sorted({case.groups[group] for case in cases if group in case.groups})
        tables[f"Words found, by {group}"] = {f"{group}: {name}": name for name in names}
    rows = {
        title: [[name, *map(own.get, columns)] for name, own in scores.items() if own.keys() & columns.keys()]
        for title, columns in tables.items()
    }
    words = sum(len(case.words) for case in cases)
    by_hand = [word for case in cases for word in case.by_hand]
    return {
        "title": "Reading",
        "summary": f"{len(cases):,} images of {kind}, with {words:,} words."
        + (
            f" {len(by_hand):,} are handwritten, {sum(map(str.isupper, by_hand)):,} in capitals."
            * bool(by_hand)
        ),
        "tables": [
            results.table("", [title, *tables[title].values()], rows[title]) for title in rows if rows[title]
        ],
        "photos": len(cases),
        "words": words,
        "readers": scores,
    }
