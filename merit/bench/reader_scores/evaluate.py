"""Score the reader on the photos of a run or on real ones, beside other readers."""

import time
from collections import defaultdict
from pathlib import Path

from pydantic import PositiveInt

from merit import seeds
from merit.bench.measures import Tally
from merit.bench.reader_scores import peers
from merit.bench.reader_scores.measures import REGIONS, Case, marks, true_fields
from merit.capacity import cores
from merit.dataset import results
from merit.dataset.results import PathLike, Progress, Result
from merit.errors import MeritError
from merit.images import read_image
from merit.reader.fields import FIELDS
from merit.reader.preprocessing import STEPS
from merit.reader.reading import Reader
from merit.run.folder import Run, read_json, write_json
from merit.schema import PathText, Section, Several, takes

_INV3D_TAGS = {
    "buyer": ("buyer.company.name", "buyer.bill.contact"),
    "seller": ("seller.company.name",),
    "number": ("invoice_number",),
    "date": ("invoice_date",),
    "amount": ("summary.balance",),
    "tax": ("summary.tax_total",),
}
_TABLES = {
    "Words": {
        "words": "Found",
        "precision": "Precision",
        "words_loosely": "Found loosely",
        "seconds": "Seconds",
    },
    "Characters right": {f"characters_{name}": name.title() for name in ("all", *REGIONS)},
    "Fields right": {f"field_{name}": name.title() for name in FIELDS},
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
    """`source` is a run, which keeps the result, or Inv3DReal's folder."""
    run = results.open_run(source) if isinstance(source, Run) or Path(source, "run.json").exists() else None
    path = run and results.result_path(run, name)
    cases = _generated(run) if run else _real(Path(str(source)))
    cases = sorted(cases, key=lambda case: seeds.derive(*case.image.parts[-2:]))[: options.pages]
    readers = _readers(options)
    tallies: dict[str, dict[str, Tally]] = {reader: defaultdict(Tally) for reader in readers}
    for number, case in enumerate(cases, 1):
        image = read_image(case.image)
        for reader, read in readers.items():
            started = time.perf_counter()
            annotation = read(image)
            found = {"seconds": Tally(time.perf_counter() - started, 1)} | marks(case, annotation)
            found |= {f"{kind}: {group}": found["words"] for kind, group in case.groups.items()}
            for measure, tally in found.items():
                tallies[reader][measure] += tally
        if number % 10 == 0:
            progress(f"{number:,} of {len(cases):,} photos read")
    result = _result(tallies, cases, "generated" if run else "real")
    if path:
        write_json(path, result)
    return result


def _readers(options: ReadingOptions) -> dict[str, peers.Read]:
    threads = options.threads or cores()
    readers: dict[str, peers.Read] = {"merit": Reader(threads=threads).read}
    for step in STEPS if options.ablate else ():
        readers[f"merit with {step}"] = Reader(steps=[step], threads=threads).read
    readers |= {f"weights {folder}": Reader(folder, threads=threads).read for folder in options.weights}
    return readers | {name: peers.rival(name, threads) for name in options.beside}


def _generated(run: Run) -> list[Case]:
    cases = []
    for sample in run.samples("photo"):
        annotation = sample.annotation()
        words = [word["text"] for entity in annotation["form"] for word in entity["words"]]
        groups = {kind: annotation["scene"][kind] for kind in ("shape", "light")}
        cases.append(Case(sample.image_path, words, true_fields(annotation), groups, annotation))
    if not cases:
        raise MeritError(f"{run.root}: has no photos; `merit render` adds them")
    return cases


def _real(folder: Path) -> list[Case]:
    cases = []
    for photo in sorted(folder.glob("*/warped_document_*_*.jpg")):
        words, tags = (photo.with_name(f"ground_truth_{name}.json") for name in ("words", "tags"))
        try:
            printed = " ".join(word["text"] for word in read_json(words)).split()
            values = {tag["tag"]: str(tag["value"]) for tag in read_json(tags)}
        except (KeyError, TypeError):
            raise MeritError(f"{photo.parent}: its ground truth is not as Inv3DReal's") from None
        fields = {name: [values[tag] for tag in own if tag in values] for name, own in _INV3D_TAGS.items()}
        shape, light = photo.stem.split("_")[-2:]
        groups = {"shape": shape, "light": light, "invoice": photo.parent.name}
        cases.append(Case(photo, printed, {name: own for name, own in fields.items() if own}, groups))
    if not cases:
        raise MeritError(f"{folder}: is neither a run nor a folder of Inv3DReal's invoices")
    return cases


def _result(tallies: dict[str, dict[str, Tally]], cases: list[Case], kind: str) -> Result:
    scores = {reader: {name: own[name].value for name in sorted(own)} for reader, own in tallies.items()}
    tables = dict(_TABLES)
    for group in ("shape", "light"):
        names = sorted({case.groups[group] for case in cases})
        tables[f"Words found, by {group}"] = {f"{group}: {name}": name for name in names}
    rows = {
        title: [[name, *map(own.get, columns)] for name, own in scores.items() if own.keys() & columns.keys()]
        for title, columns in tables.items()
    }
    words = sum(len(case.words) for case in cases)
    return {
        "title": "Reading",
        "summary": f"{len(cases):,} {kind} photos with {words:,} words.",
        "tables": [
            results.table("", [title, *tables[title].values()], rows[title]) for title in rows if rows[title]
        ],
        "photos": len(cases),
        "words": words,
        "readers": scores,
    }
