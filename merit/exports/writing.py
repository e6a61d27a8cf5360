"""The verb that exports a run."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Any

import orjson

from merit.audit.schema import schema_problems
from merit.blueprint.plan import read_blueprint
from merit.dataset.examples import Selection
from merit.dataset.options import DatasetOptions
from merit.dataset.splits import SPLITS
from merit.errors import MeritError, check_name
from merit.exports.card import dataset_card
from merit.exports.destination import MANIFEST, Destination, new_folder
from merit.exports.formats import FORMATS
from merit.exports.formats.csv import write_plan
from merit.exports.privacy import without_paths
from merit.files import address_of
from merit.parallel import workers_for
from merit.run.folder import STAGES, Run, read_json
from merit.schema import takes

VERSION = 1
_DOCUMENTS_PER_WORKER = 8


@dataclass(frozen=True)
class Exported:
    """All but `output` is also the export's manifest."""

    output: Path | str  # a folder, or an address such as s3://bucket/data
    format: str
    options: dict[str, Any]  # those that differ from the defaults
    splits: dict[str, Any]
    counts: dict[str, int]  # images in each split; documents, for `csv`
    configs: dict[str, Any]  # Parquet formats: rows in each config and split
    labels: list[str]
    left_out: dict[str, int]  # by cause
    notes: list[str]


@takes(DatasetOptions)
def export(
    run: str | Path | Run,
    format: str,
    output: str | Path,
    *,
    workers: int | None = None,
    progress: Callable[[int], None] = lambda images: None,
    options: DatasetOptions,
) -> Exported:
    """Write `run` into the new or empty folder `output`."""
    root, output = run.root if isinstance(run, Run) else Path(run), address_of(output) or Path(output)
    chosen = options_for(format, options)
    if any(Path(output).resolve().is_relative_to(root.resolve() / stage) for stage in STAGES):
        raise MeritError(f"{output}: lies among the run's own files; export into another folder")
    if format == "csv":
        source, selection = read_blueprint(root) if root.is_file() else Run.open(root), None
        chosen.check(source)
        plan, splits = source.plan if isinstance(source, Run) else source, chosen.split(source)
    else:
        selection = Selection(Run.open(root), chosen)
        plan, splits = selection.run.plan, selection.splits
    with new_folder(output) as scratch, ExitStack() as files:
        destination = Destination(
            scratch, files, workers_for(plan.total // _DOCUMENTS_PER_WORKER, workers), progress
        )
        if selection:
            _write(format, selection, destination)
        else:
            write_plan(plan, chosen, splits, destination)
        if destination.with_ocr:
            destination.notes.append(
                f"{destination.with_ocr:,} of the images have text that OCR read, which may be wrong"
            )
        left_out = dict(destination.skipped + selection.left_out if selection else destination.skipped)
        if not destination.counts:
            causes = "; ".join(f"{count:,} {cause}" for cause, count in left_out.items())
            raise MeritError(
                f"{root}: nothing to export as {format}" + (f" (left out: {causes})" if causes else "")
            )
        manifest: dict[str, Any] = {
            "format": format,
            "options": without_paths(chosen.changed()),
            "splits": splits.describe(),
            "counts": {split: destination.counts[split] for split in SPLITS},
            "configs": destination.configs,
            "labels": selection.labels if selection and chosen.labels else [],
            "left_out": left_out,
            "notes": destination.notes,
        }
        loadable = FORMATS[format].parquet or FORMATS[format].image_folder
        card = dataset_card(plan.header, chosen, manifest, destination.digest() if loadable else None)
        destination.write("README.md", card.encode())
        stamp = {"merit": version("merit"), "version": VERSION}
        destination.write(MANIFEST, orjson.dumps(stamp | manifest, option=orjson.OPT_INDENT_2))
    return Exported(output, **manifest)


def options_for(name: str, options: DatasetOptions) -> DatasetOptions:
    check_name("format", name, list(FORMATS))
    for option in options.changed():
        if option not in FORMATS[name].options:
            takers = ", ".join(other for other, format in FORMATS.items() if option in format.options)
            raise MeritError(f"the option '{option}' is not for the format {name}; it is for {takers}")
    stage = "photo" if name == "dewarp" else options.stage
    labels = FORMATS[name].labels
    if labels and options.map and (options.map.fields or options.map.labels):
        labels = "fine"  # FUNSD's four would hide the new names
    return options.model_copy(update={"labels": options.labels or labels, "stage": stage})


def _write(format: str, selection: Selection, destination: Destination) -> None:
    write = import_module(f"merit.exports.formats.{format}").write
    try:
        write(selection, destination)
    except (KeyError, IndexError, TypeError):  # a fault of ours, unless an annotation is damaged
        for path in sorted(selection.run.root.glob("*/*/*/annotations/*.json")):
            for _, problem in schema_problems(read_json(path)):
                raise MeritError(f"{path}: {problem}; `merit verify` checks a run") from None
        raise
