"""Train the reader's networks from nothing, on generated runs."""

import shutil
from collections.abc import Sequence
from dataclasses import asdict
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, Literal

import cv2
import numpy as np
import torch
from pydantic import PositiveInt

from merit import seeds
from merit.dataset import results
from merit.dataset.results import PathLike, Progress, Result
from merit.errors import MeritError
from merit.files import replacing, require_local, stamps
from merit.reader.train import detection_task, field_task, recognition_task
from merit.reader.train.corpus import sheets
from merit.reader.train.loop import Budget, LoopOptions, Machine, batches, train
from merit.reader.train.onnx_export import export
from merit.reader.train.task import Task
from merit.reader.weights import NETWORKS
from merit.run.folder import Run, Sample, read_json, write_json
from merit.schema import Several, among, takes

STEPS = {"detector": 9000, "recogniser": 32_000, "fields": 9000}
_CALIBRATION_BATCHES = 12


class TrainingOptions(LoopOptions):
    """`steps` and `minutes` are of each network."""

    only: Several[Annotated[str, among(lambda: NETWORKS)]] = ()
    images: Literal["photos", "flat", "augmented"] = "photos"
    pages: PositiveInt | None = None
    quantise: bool = True


@takes(TrainingOptions)
def reader(
    runs: PathLike | Run | Sequence[PathLike | Run],
    output: PathLike,
    *,
    progress: Progress = results.quiet,
    options: TrainingOptions,
) -> Result:
    """Write the weights into the folder `output`."""
    opened = [results.open_run(run) for run in ([runs] if isinstance(runs, str | Path | Run) else runs)]
    folder = Path(output)
    require_local(folder)
    if options.images == "augmented" and not find_spec("augraphy"):
        raise MeritError("augmented images need Augraphy: docs/reader.md says how to install it")
    machine = Machine.chosen(options)
    cv2.setNumThreads(1)  # its images are too small to share out
    samples = {
        name: _samples(opened, name, options) for name in NETWORKS if name in (options.only or NETWORKS)
    }
    records = {name: _trained(name, own, options, machine, folder, progress) for name, own in samples.items()}
    shutil.rmtree(_images_path(folder, options), ignore_errors=True)
    rows = [
        [name, one["pages"], one["steps"], one["seconds"] / 60, one["loss"], one["bytes"] / 1e6]
        for name, one in records.items()
    ]
    return {
        "title": "Reader",
        "summary": f"The weights are in {folder}. `merit read IMAGE --weights {folder}` reads with them.",
        "tables": [results.table("", ["Network", "Pages", "Steps", "Minutes", "Loss", "MB"], rows)],
        "networks": {
            name: {key: one[key] for key in one if key != "classes"} for name, one in records.items()
        },
    }


def _images_path(folder: Path, options: TrainingOptions) -> Path:
    """Named by the networks, so that commands for different ones can run side by side."""
    return folder / ".work" / "-".join(["images", *sorted(options.only)])


def _samples(runs: list[Run], network: str, options: TrainingOptions) -> list[Sample]:
    """Every kind of images shows the same pages: those that have a photo."""
    if network == "fields":
        found = [
            sample
            for run in runs
            for sample in run.samples("digital")
            if run.header.templates[sample.document.template].kind == "invoices"
        ]
    else:
        found = [
            photo if options.images == "photos" else run.sample(photo.document, "digital", photo.number)
            for run in runs
            for photo in run.samples("photo")
        ]
    if not found:
        lacking = "invoices" if network == "fields" else "photos"
        where = ", ".join(str(run.root) for run in runs)
        raise MeritError(f"{where}: no {lacking} to train the {network} network on")
    return sorted(found, key=lambda sample: seeds.derive(options.seed, sample.name))[: options.pages]


def _trained(
    name: str,
    samples: list[Sample],
    options: TrainingOptions,
    machine: Machine,
    folder: Path,
    progress: Progress,
) -> dict[str, Any]:
    data = results.digest(options.images, stamps([sample.annotation_path for sample in samples]))
    settings = {key: options.model_dump()[key] for key in ("images", "steps", "minutes", "seed")}
    training = results.digest(name, data, settings, asdict(machine))
    work, record_path = folder / ".work", folder / f"{name}.json"
    made = {"training": training, "quantised": options.quantise}
    if record_path.exists() and (folder / f"{name}.onnx").exists():
        record: dict[str, Any] = read_json(record_path)
        if not isinstance(record, dict) or record.get("training") != training:
            raise MeritError(f"{record_path}: is of another training; delete it, or give another folder")
        if record["quantised"] == options.quantise:
            progress(f"{name}: trained already")
            return record
    torch.manual_seed(seeds.derive(options.seed, name))
    if name == "fields":
        task = field_task.labelling(samples)
    else:
        images = sheets(
            samples, options.images == "augmented", _images_path(folder, options) / data, progress
        )
        task = (detection_task.detection if name == "detector" else recognition_task.recognition)(images)
    if not task.lengths:
        raise MeritError(f"{samples[0].folder}: these pages show no words")
    figures = _train(name, task, options, machine, work / f"{training}.pt", progress)
    rng, order = np.random.default_rng(options.seed), batches(task.lengths, task.batch, options.seed)
    examples = [task.inputs(batch, rng) for batch in islice(order, _CALIBRATION_BATCHES)]
    export(task.model, examples, folder / f"{name}.onnx", quantise=options.quantise)
    size = {"pages": len(samples), "bytes": (folder / f"{name}.onnx").stat().st_size}
    record = settings | made | figures | size | {"classes": task.classes}
    write_json(record_path, record)
    return record


def _train(
    name: str,
    task: Task,
    options: TrainingOptions,
    machine: Machine,
    checkpoint: Path,
    progress: Progress,
) -> dict[str, Any]:
    """The finished weights are kept, so that they can be exported again."""
    finished, model = checkpoint.with_suffix(".done.pt"), task.model.to(machine.device)
    if not finished.exists():
        figures = train(
            model,
            [{"params": list(model.parameters()), "lr": task.learning_rate, "weight_decay": 0.04}],
            lambda batch: task.loss(batch, np.random.default_rng(torch.initial_seed()), machine.device),
            batches(task.lengths, task.batch, options.seed),
            budget=Budget.asked(options.steps, options.minutes, STEPS[name]),
            machine=machine,
            seed=options.seed,
            checkpoint=checkpoint,
            progress=lambda message: progress(f"{name}: {message}"),
        )
        with replacing(finished) as scratch:
            torch.save({"model": model.state_dict(), "figures": figures}, scratch)
        checkpoint.unlink(missing_ok=True)
    saved = torch.load(finished, map_location=machine.device, weights_only=True)
    model.load_state_dict(saved["model"])
    return dict(saved["figures"])
