"""`merit train`: from runs to a model of their fields."""

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Annotated, Any

import cv2
import torch
from pydantic import Field, PositiveInt
from torch import nn

from merit import seeds
from merit.dataset import results
from merit.dataset.examples import Example
from merit.dataset.options import DatasetOptions, SplitOptions
from merit.dataset.renaming import MapOrFile
from merit.dataset.results import PathLike, Progress, Result
from merit.dataset.splits import Split
from merit.errors import MeritError
from merit.files import require_local, stamps, write_bytes
from merit.model import Stage
from merit.reader import weights
from merit.reader.train import detection_task, field_task, loop, recognition_task
from merit.reader.train.loop import Budget, LoopOptions, Machine
from merit.reader.train.networks import unfold
from merit.reader.train.onnx_export import export, restore
from merit.reader.train.scores import field_scores
from merit.reader.train.task import Task
from merit.run.folder import Run, Sample, read_json, write_json
from merit.schema import PathText, Several, among, takes

MINUTES = 8  # of training, which leaves two for loading and scoring
_MOST_STEPS = 12_000  # in that time; a GPU needs no more
_CALIBRATION_STEPS = 16
_SCORED_IMAGES = 60
_GENTLY = 0.05  # of the rate, for convolutions that have learnt already and have no normalisation left
_MANY_PAGES = 5_000  # from so many, there is more to learn than to forget


class TrainingOptions(LoopOptions, SplitOptions):
    """`steps` are of each network, and `minutes` of all together."""

    map: MapOrFile | None = None
    networks: Several[Annotated[str, among(lambda: weights.NETWORKS)]] = ()
    weights: PathText | None = None  # the model to start from
    from_scratch: bool = False
    stage: Stage | None = None
    wear: bool = True
    pages: PositiveInt = 30_000
    test: float | None = Field(None, ge=0, lt=1)
    validation: float | None = Field(None, ge=0, lt=1)


class _Source:
    """A run, split as its exports are."""

    def __init__(self, run: Run, options: TrainingOptions) -> None:
        own = {
            name: getattr(options, name) for name in (*SplitOptions.model_fields, "map", "test", "validation")
        }
        self.run, self._options = run, DatasetOptions(labels="fine", **own)
        self._options.check(run)
        self.splits = self._options.split(run)
        templates = self._options.chosen_templates(run.header)
        self._samples = [
            sample
            for sample in run.samples(options.stage)
            if sample.document.template in templates and not sample.is_copy
            if not self.splits.withholds(sample.document, sample.number)
        ]

    def samples(self, split: Split, *, images: bool) -> list[Sample]:
        """As `images`, pages are taken only where there are no photos."""
        own = [sample for sample in self._samples if self.splits.of(sample.document) == split]
        return [sample for sample in own if sample.stage == "photo" and images] or own

    def example(self, sample: Sample) -> Example:
        return Example(self.run, sample, self.splits.of(sample.document), sample.annotation(), self._options)


Drawn = list[tuple[_Source, Sample]]


@takes(TrainingOptions)
def train(
    runs: PathLike | Run | Sequence[PathLike | Run],
    output: PathLike,
    *,
    progress: Progress = results.quiet,
    options: TrainingOptions,
) -> Result:
    """Learn the fields of the runs, write the model into the folder `output`, and score it. Resumes."""
    folder, given = Path(output), [runs] if isinstance(runs, str | Path | Run) else runs
    require_local(folder)
    if options.from_scratch and options.weights:
        raise MeritError("give weights to start from, or from_scratch, but not both")
    if not given:
        raise MeritError("give at least one run to train on")
    starts = weights.paths_in(Path(options.weights) if options.weights else None)
    machine = Machine.chosen(options)
    cv2.setNumThreads(1)  # its images are too small to share out
    sources = [_Source(results.open_run(run), options) for run in given]
    drawn = {
        name: _drawn(sources, "train", name != "fields", options.pages, options) for name in weights.NETWORKS
    }
    if not drawn["fields"]:
        notes = "; ".join(note for source in sources for note in source.splits.notes)
        raise MeritError(
            f"{_names(sources)}: no {options.stage or 'digital'} images in the train split ({notes})"
        )
    names = [
        name for name in weights.NETWORKS if name in (options.networks or _needed(drawn, starts, options))
    ]
    budget = Budget.asked(options.steps, options.minutes and options.minutes / len(names), _MOST_STEPS)
    if not options.steps and not options.minutes:
        budget = Budget(_MOST_STEPS, 60 * MINUTES / len(names))
    trainings = [_Training(name, drawn[name], starts[name], folder, options, machine) for name in names]
    untrained = [path for name, path in starts.items() if name not in names]
    _carry_over(untrained, starts["recogniser"].with_name(weights.SPELLING), folder)
    records = {training.name: training.finished(budget, progress) for training in trainings}
    return _result(folder, records, sources, options, progress)


def _drawn(sources: list[_Source], split: Split, images: bool, most: int, options: TrainingOptions) -> Drawn:
    found = [(source, sample) for source in sources for sample in source.samples(split, images=images)]
    return sorted(found, key=lambda one: seeds.derive(options.seed, one[1].name, one[1].stage))[:most]


def _names(sources: Sequence[_Source]) -> str:
    return ", ".join(dict.fromkeys(str(source.run.root) for source in sources))


def _needed(drawn: dict[str, Drawn], starts: dict[str, Path], options: TrainingOptions) -> Sequence[str]:
    """A few documents seldom make the shipped detector and recogniser better on real ones."""
    if options.from_scratch:
        return weights.NETWORKS
    counts = recognition_task.characters_of(
        recognition_task.words_of([one for _, one in drawn["recogniser"][:200]])
    )
    known = weights.record_of(starts["recogniser"])["classes"]
    return ("recogniser", "fields") if recognition_task.is_foreign(counts, known) else ("fields",)


def _carry_over(networks: list[Path], spelling: Path, folder: Path) -> None:
    """What the model that it starts from has of its own, and the folder lacks."""
    for file in [spelling, *(one for path in networks for one in (path.with_suffix(".json"), path))]:
        if file.parent != weights.SHIPPED and file.exists() and not (folder / file.name).exists():
            write_bytes(folder / file.name, file.read_bytes())


class _Training:
    """Of one network."""

    def __init__(
        self, name: str, drawn: Drawn, start: Path, folder: Path, options: TrainingOptions, machine: Machine
    ) -> None:
        self.name, self._drawn, self._options, self._machine = name, drawn, options, machine
        self._start, self._path = None if options.from_scratch else start, folder / f"{name}.onnx"
        self._known = weights.record_of(start)["classes"] if self._start else []
        self._settings = options.model_dump(
            mode="json", include={"steps", "minutes", "seed", "wear", "from_scratch"}
        )
        data = stamps([sample.annotation_path for _, sample in drawn] + ([start] if options.weights else []))
        renaming = options.model_dump(mode="json")["map"]
        self._id = results.digest(name, data, renaming, self._settings, asdict(machine), weights.FORMAT)
        record_path = self._path.with_suffix(".json")
        self._record = read_json(record_path) if self._path.exists() and record_path.exists() else None
        if self._record == weights.record_of(start) and not self._path.samefile(start):
            self._record = None  # a copy, which the command for another network carried over
        if self._record is not None and (
            not isinstance(self._record, dict) or self._record.get("training") != self._id
        ):
            raise MeritError(f"{record_path}: is of another training; delete it, or give another folder")

    def finished(self, budget: Budget, progress: Progress) -> dict[str, Any]:
        if self._record:
            progress(f"{self.name}: trained already")
            return dict(self._record)
        progress(f"{self.name}: learning from {len(self._drawn):,} pages and photos")
        torch.manual_seed(seeds.derive(self._options.seed, self.name))
        task, work = self._task(), self._path.with_name(f".work-{self.name}")
        if self._start:
            places = {_identity(one): number for number, one in enumerate(self._known)}
            restore(task.model, self._start, [places.get(_identity(one)) for one in task.classes])
        gently = self._start and self.name != "fields"
        if gently and len(self._drawn) >= _MANY_PAGES:
            unfold(task.model, _examples(task))
            gently = False
        model = task.model.to(self._machine.device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        figures = loop.train(
            model,
            _groups(model, task.learning_rate * (_GENTLY if gently else 1), muon=not gently),
            lambda batch: task.loss(batch[0], self._machine.device),
            ([step] for step in count()),
            budget=budget,
            machine=self._machine,
            seed=self._options.seed,
            checkpoint=work / f"{self._id}.pt",
            progress=lambda message: progress(f"{self.name}: {message}"),
        )
        export(model, _examples(task), self._path)
        for name, data in task.files.items():
            write_bytes(self._path.with_name(name), data)
        record = {"format": weights.FORMAT, "training": self._id, **self._settings, **figures}
        record |= {"pages": len(self._drawn), "bytes": self._path.stat().st_size, "classes": task.classes}
        write_json(self._path.with_suffix(".json"), record)
        shutil.rmtree(work, ignore_errors=True)
        return record

    def _task(self) -> Task:
        samples, options = [sample for _, sample in self._drawn], self._options
        if self.name == "detector":
            return detection_task.detection(samples, options.seed, options.wear)
        if self.name == "recogniser":
            return recognition_task.recognition(samples, options.seed, options.wear, self._known)
        examples = (source.example(sample) for source, sample in self._drawn)
        return field_task.labelling(examples, options.seed, _names([source for source, _ in self._drawn]))


def _examples(task: Task) -> list[dict[str, torch.Tensor]]:
    return [task.inputs(step) for step in range(_CALIBRATION_STEPS)]


def _identity(one_class: Any) -> Any:
    """A character, or a role's label and path."""
    return one_class if isinstance(one_class, str) else tuple(one_class[:2])


def _groups(model: nn.Module, rate: float, *, muon: bool) -> list[dict[str, Any]]:
    """Muon suits the hidden matrices, and not a network's first or last."""
    hidden, others = list[nn.Parameter](), list[nn.Parameter]()
    for name, one in model.named_parameters():
        is_hidden = (
            one.ndim > 1 and min(len(one), one[0].numel()) >= 32 and not name.startswith(("head", "embed"))
        )
        (hidden if is_hidden else others).append(one)
    return [
        {"params": hidden, "lr": rate, "weight_decay": 0.03, "muon": muon},
        {"params": others, "lr": rate, "weight_decay": 0.01},
    ]


def _result(
    folder: Path,
    records: dict[str, Any],
    sources: list[_Source],
    options: TrainingOptions,
    progress: Progress,
) -> Result:
    rows = [
        [name, one["pages"], one["steps"], one["seconds"] / 60, one["loss"]] for name, one in records.items()
    ]
    tables = [results.table("", ["Network", "Pages", "Steps", "Minutes", "Loss"], rows)]
    summary = [f"The model is in {folder}: `merit read FILE --weights {folder}` reads with it."]
    tested, scores = _drawn(sources, "test", True, _SCORED_IMAGES, options), {}
    if "fields" in records and tested:
        examples = [source.example(sample) for source, sample in tested]
        scores = field_scores(folder, examples, options.threads, progress)
        rows = [[field, *own.values()] for field, own in scores.items()]
        tables.append(results.table("", ["Field", "Values", "F1", "F1 of true words"], rows))
        summary += _described(tested)
    elif "fields" in records:
        summary.append("It is not scored, since the test split is empty: make more documents.")
    return {
        "title": "Training",
        "summary": " ".join(summary),
        "tables": tables,
        "networks": {
            name: {key: one[key] for key in one if key != "classes"} for name, one in records.items()
        },
        "fields": scores,
        "test_images": [str(sample.image_path) for _, sample in tested],
    }


def _described(tested: Drawn) -> Iterator[str]:
    templates = {(source.run.root, one.document.template): source.splits.held_out for source, one in tested}
    unseen = sum(name in held_out for (_, name), held_out in templates.items())
    images = "photos" if all(sample.stage == "photo" for _, sample in tested) else "images"
    yield f"It is scored on {len(tested):,} {images} of the test split,"
    if unseen == len(templates):
        yield f"from {unseen:,} held-out template{'s' * (unseen > 1)}."
    elif not unseen:
        yield "which are new documents of templates that it has seen."
    else:
        yield f"from {len(templates):,} templates, of which {unseen:,} are held out."
