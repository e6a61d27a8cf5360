"""Line items of commercial invoices, read by a token-grid model that is trained from nothing."""

from collections import defaultdict
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from pydantic import PositiveFloat, PositiveInt
from torch import Tensor

from merit import seeds
from merit.bench.line_items.grid import Grid, GridNet, paint
from merit.bench.measures import Tally, error_rate, f1
from merit.bench.pages import PageOptions, Pages, Samples, samples_stamp, sentence
from merit.dataset import results
from merit.dataset.results import PathLike, Progress, Result
from merit.dataset.windows import windows
from merit.errors import MeritError
from merit.model import OTHER, Stage
from merit.reader.train.loop import Budget, LoopOptions, Machine, batches, train
from merit.run.folder import Run, Sample, read_json, write_json
from merit.schema import takes

STEPS = 3000
FIELDS = {
    "items.hs_code": "HS code",
    "items.total": "Item total",
    "items.unit_price": "Unit price",
    "items.quantity": "Quantity",
    "items.origin": "Origin",
    "items.net_weight": "Net weight",
    "items.gross_weight": "Gross weight",
    "items.description": "Description",
}


class ItemOptions(PageOptions, LoopOptions):
    stage: Stage = "digital"
    batch: PositiveInt = 4
    learning_rate: PositiveFloat = 4e-3


@dataclass(frozen=True)
class _Page:
    words: list[str]
    labels: list[str]
    grid: Grid


@takes(ItemOptions)
def items(
    run: PathLike | Run, *, name: str = "items", progress: Progress = results.quiet, options: ItemOptions
) -> Result:
    """Train on some layouts and test on the others."""
    run = results.open_run(run)
    path = results.result_path(run, name)
    if FIELDS.keys().isdisjoint(run.labels()):
        raise MeritError(f"{run.root}: has no line items; `merit generate commercial-invoices` makes some")
    machine = Machine.chosen(options)
    pages = Pages(run, options)
    samples = pages.drawn(options.stage)
    settings = options.model_dump() | asdict(machine)
    work = results.work_path(run, "items", settings | {"threads": None}, samples_stamp(samples))
    done, checkpoint = work / "items.json", work / "items.pt"
    if done.exists():
        progress("trained and tested already")
    else:
        write_json(done, _figures(pages, samples, options, machine, checkpoint, progress))
        checkpoint.unlink(missing_ok=True)
    result = _result(read_json(done), pages.describe(samples), settings)
    write_json(path, result)
    return result


def _read(pages: Pages, samples: list[Sample]) -> list[_Page]:
    return [
        _Page(page.tokens, [tag[2:] or OTHER for tag in page.tags], paint(page.tokens, page.bboxes))
        for sample in samples
        for page in windows(pages.example(sample))
    ]


def _figures(
    pages: Pages,
    samples: Samples,
    options: ItemOptions,
    machine: Machine,
    checkpoint: Path,
    progress: Progress,
) -> dict[str, Any]:
    training = _read(pages, samples["train"])
    # Every label is learnt: telling headings and totals apart helps with the fields that are scored.
    labels = sorted({label for page in training for label in page.labels})
    if FIELDS.keys().isdisjoint(labels):
        raise MeritError(f"{pages.selection.run.root}: its training pages have no line items")
    numbers = {label: number for number, label in enumerate(labels)}
    wanted = [torch.tensor([numbers[label] for label in page.labels]) for page in training]
    torch.manual_seed(seeds.derive(options.seed, "model"))
    model = GridNet(len(labels)).to(machine.device)

    def loss(batch: list[int]) -> Tensor:
        scores = torch.cat([model(training[number].grid) for number in batch])
        true = torch.cat([wanted[number] for number in batch]).to(machine.device)
        return torch.nn.functional.cross_entropy(scores, true)

    figures = train(
        model,
        [{"params": list(model.parameters()), "lr": options.learning_rate}],
        loss,
        batches(
            [0] * len(training), options.batch, options.seed
        ),  # nothing is padded, so length is no matter
        budget=Budget.asked(options.steps, options.minutes, STEPS),
        machine=machine,
        seed=options.seed,
        checkpoint=checkpoint,
        progress=progress,
    )
    with torch.no_grad(), machine.autocast():
        errors, found = _tallies(model, labels, _read(pages, samples["test"]))
        seen, _ = _tallies(model, labels, _read(pages, samples["validation"]))
    fields = [
        {
            "name": field,
            "tokens": int(errors[field].whole),
            "one_minus_ter": _complement(errors[field]),
            "f1": found[field].value,
            "validation_one_minus_ter": _complement(seen[field]),
        }
        for field in FIELDS
    ]
    return {"training": figures, "fields": fields}


def _tallies(
    model: GridNet, labels: list[str], pages: list[_Page]
) -> tuple[dict[str, Tally], dict[str, Tally]]:
    """For each field: the error rate of its tokens in reading order, and the F1 of its words."""
    errors: dict[str, Tally] = defaultdict(Tally)
    found: dict[str, Tally] = defaultdict(Tally)
    for page in pages:
        predicted = [labels[best] for best in model(page.grid).argmax(1).tolist()]
        for field in FIELDS:
            true, given = (
                [number for number, label in enumerate(side) if label == field]
                for side in (page.labels, predicted)
            )
            errors[field] += error_rate([page.words[n] for n in true], [page.words[n] for n in given])
            found[field] += f1(true, given)
    return errors, found


def _complement(errors: Tally) -> float | None:
    return None if errors.value is None else 1 - errors.value


def _result(figures: dict[str, Any], data: dict[str, Any], options: dict[str, Any]) -> Result:
    steps = figures["training"]["steps"]
    columns = {
        "tokens": "Test tokens",
        "one_minus_ter": "1 - TER",
        "f1": "Word F1",
        "validation_one_minus_ter": "Validation 1 - TER",
    }
    rows = [[FIELDS[field["name"]], *map(field.get, columns)] for field in figures["fields"]]
    return {
        "title": f"Line items ({options['stage']})",
        "summary": f"A token-grid model, {steps:,} steps at batch size {options['batch']}, "
        f"seed {options['seed']}. {sentence(data)} TER is the token error rate.",
        "tables": [results.table("", ["Field", *columns.values()], rows)],
        **figures,
        "steps": steps,
        "seed": options["seed"],
        "data": data,
        "options": options,
    }
