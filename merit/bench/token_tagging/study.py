"""Token classification in the MERIT paper's three scenarios, which take two trainings."""

from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from pydantic import Field, PositiveFloat, PositiveInt

from merit import seeds
from merit.bench.measures import Tally, entity_f1, span_f1
from merit.bench.pages import PageOptions, Pages, Samples, samples_stamp, sentence
from merit.bench.token_tagging.tagger import MAX_TOKENS, Checkpoint, Row, Tagger
from merit.dataset import results
from merit.dataset.examples import Example
from merit.dataset.options import LabelSet
from merit.dataset.results import PathLike, Progress, Result
from merit.dataset.windows import windows
from merit.errors import MeritError
from merit.files import stamps
from merit.model import Stage
from merit.reader.train.loop import Budget, LoopOptions, Machine, batches, train
from merit.run.folder import Run, Sample, read_json, write_json
from merit.schema import PathText, takes

STEPS = 1000
_TESTED_ON: dict[Stage, tuple[Stage, ...]] = {"digital": ("digital", "photo"), "photo": ("photo",)}


class TokenOptions(PageOptions, LoopOptions):
    """`steps` are of each training, and `minutes` of both together."""

    model: PathText = "microsoft/layoutlm-base-uncased"
    labels: LabelSet = "fine"
    batch: PositiveInt = 2
    layers: PositiveInt | None = None
    window: int = Field(MAX_TOKENS, ge=16, le=MAX_TOKENS)
    line_boxes: bool = False
    learning_rate: PositiveFloat = 1e-4
    head_learning_rate: PositiveFloat = 1e-3
    train_embeddings: bool = False
    dropout: float = Field(0, ge=0, lt=1)


@takes(TokenOptions)
def tokens(
    run: PathLike | Run, *, name: str = "tokens", progress: Progress = results.quiet, options: TokenOptions
) -> Result:
    """Fine-tune on digital pages and on photos, and test on both."""
    run = results.open_run(run)
    path = results.result_path(run, name)
    study = _Study(run, options, progress)
    budget = Budget.asked(options.steps, options.minutes and options.minutes / len(study.samples), STEPS)
    trainings = {}
    for stage in study.samples:
        trainings[stage] = study.training(stage, budget)
        budget = Budget(trainings[stage]["steps"])  # the same for both, or they could not be compared
    result = _result(study, trainings)
    write_json(path, result)
    return result


class _Study:
    def __init__(self, run: Run, options: TokenOptions, progress: Progress) -> None:
        self.run, self.options, self._progress = run, options, progress
        self.machine = Machine.chosen(options)
        self.pages = pages = Pages(run, options, options.labels)
        self.samples: dict[Stage, Samples]
        if pages.has_photos:  # the same pages in both stages, so that only the stage differs
            photos = pages.drawn("photo")
            self.samples = {"digital": pages.flat(photos), "photo": photos}
        else:
            self.samples = {"digital": pages.drawn("digital")}
        self.checkpoint = Checkpoint(options.model, options.layers, options.dropout)
        self._work = results.work_path(
            run,
            "tokens",
            options.model_dump() | asdict(self.machine) | {"threads": None},
            list(map(samples_stamp, self.samples.values())),
            stamps(sorted(Path(options.model).glob("*"))),
        )

    def training(self, stage: Stage, budget: Budget) -> dict[str, Any]:
        done, checkpoint = self._work / f"{stage}.json", self._work / f"{stage}.pt"
        if done.exists():
            self._progress(f"{stage}: trained and tested already")
            return read_json(done)
        model, figures = self._trained(stage, budget, checkpoint)
        self._progress(f"{stage}: testing after {figures['steps']:,} steps")
        figures["scenarios"] = [
            {
                "name": f"{stage} to {tested}",
                **self._scores(model, self.samples[tested]["test"]),
                "validation_f1": self._scores(model, self.samples[tested]["validation"])["f1"],
            }
            for tested in _TESTED_ON[stage]
            if tested in self.samples
        ]
        write_json(done, figures)
        checkpoint.unlink(missing_ok=True)
        return figures

    def _rows(self, example: Example) -> list[Row]:
        return self.checkpoint.rows(example, self.options.window, self.options.line_boxes)

    def _trained(self, stage: Stage, budget: Budget, checkpoint: Path) -> tuple[Tagger, dict[str, Any]]:
        options = self.options
        rows = [row for one in self.samples[stage]["train"] for row in self._rows(self.pages.example(one))]
        counts = Counter(tag for row in rows for tag in row.tags)
        labels = {tag[2:] for tag in counts if tag != "O"}
        if not labels:
            raise MeritError(f"{self.run.root}: its training pages have no labelled words")
        torch.manual_seed(seeds.derive(options.seed, "model"))
        model = Tagger(self.checkpoint, counts).to(self.machine.device)
        model.encoder.get_input_embeddings().requires_grad_(options.train_embeddings)
        learning = [weights for weights in model.encoder.parameters() if weights.requires_grad]
        figures = train(
            model,
            [
                {"params": learning, "lr": options.learning_rate},
                {"params": list(model.head.parameters()), "lr": options.head_learning_rate},
            ],
            lambda batch: model.loss([rows[number] for number in batch]),
            batches([len(row.ids) for row in rows], options.batch, options.seed),
            budget=budget,
            machine=self.machine,
            seed=options.seed,
            checkpoint=checkpoint,
            progress=lambda message: self._progress(f"{stage}: {message}"),
        )
        return model, figures | {"windows": len(rows), "labels": len(labels)}

    def _scores(self, model: Tagger, samples: list[Sample]) -> dict[str, Any]:
        entities = spans = Tally()
        with torch.no_grad(), self.machine.autocast():
            for example in map(self.pages.example, samples):
                true = [tag for page in windows(example) for tag in page.tags]
                predicted = model.tag(self._rows(example), len(true))
                entities += entity_f1(true, predicted)
                spans += span_f1(true, predicted)
        return {"f1": entities.value, "span_f1": spans.value, "pages": len(samples)}


def _result(study: _Study, trainings: dict[Stage, dict[str, Any]]) -> Result:
    options, first = study.options, trainings["digital"]
    scenarios = [scenario for training in trainings.values() for scenario in training.pop("scenarios")]
    data = study.pages.describe(study.samples["digital"])
    layers = study.checkpoint.config.num_hidden_layers
    summary = (
        f"{Path(options.model).name}, {layers} layers, {first['labels']:,} labels, {first['steps']:,} steps "
        f"at batch size {options.batch}, seed {options.seed}. {sentence(data)} "
        "Span F1 ignores which label an entity was given."
    )
    if "photo" not in trainings:
        summary += " The run has no photos, so two scenarios are missing."
    rows = [[one["name"], one["f1"], one["span_f1"], one["validation_f1"]] for one in scenarios]
    return {
        "title": f"Token classification ({options.labels} labels)",
        "summary": summary,
        "tables": [results.table("", ["Scenario", "Entity F1", "Span F1", "Validation F1"], rows)],
        "scenarios": scenarios,
        "steps": first["steps"],
        "seed": options.seed,
        "data": data,
        "trainings": trainings,
        "options": options.model_dump() | asdict(study.machine),
    }
