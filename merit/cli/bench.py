"""Commands that train and test models on a run."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

import merit.bench
from merit.cli.shared import AsJson, arguments_of, print_json, sharing

app = typer.Typer()
bench = typer.Typer(help="Train and test models on generated data.", no_args_is_help=True)
app.add_typer(bench, name="bench")

RunFolder = Annotated[Path, typer.Argument(help="A run.")]
Name = Annotated[str, typer.Option(help="The result is RUN/bench/NAME.json.")]
Seed = Annotated[int, typer.Option(min=0, help="For the model and for what is drawn.")]
Device = Annotated[str, typer.Option(help="auto, cpu, cuda, cuda:1, ...")]
Precision = Annotated[str, typer.Option(help="auto is bf16 where the hardware has it; or bf16, fp32.")]
Threads = Annotated[int | None, typer.Option(help="By default one a core.")]


def of_trainings(
    minutes: Annotated[
        float | None, typer.Option(help="Training time in all. The steps it gave are recorded.")
    ] = None,
    languages: Annotated[
        list[str] | None, typer.Option("--language", help="Only this one. Repeatable.")
    ] = None,
    hold_out: Annotated[
        list[str] | None, typer.Option(metavar="TEMPLATE", help="Test on this one. Repeatable.")
    ] = None,
    split_by: Annotated[
        str, typer.Option(help="template holds whole templates out for test; or document.")
    ] = "template",
    train_pages: Annotated[int | None, typer.Option(help="At most this many; by default 20,000.")] = None,
    test_pages: Annotated[int | None, typer.Option(help="At most this many; by default 1,000.")] = None,
    device: Device = "auto",
    precision: Precision = "auto",
    threads: Threads = None,
    seed: Seed = 0,
) -> None:
    """The options of the commands that train a model."""


@bench.command()
@sharing(of_trainings)
def tokens(
    context: typer.Context,
    run: RunFolder,
    model: Annotated[
        str | None, typer.Option(help="A Hub name or a folder; by default microsoft/layoutlm-base-uncased.")
    ] = None,
    labels: Annotated[str, typer.Option(help="fine, or funsd for FUNSD's four.")] = "fine",
    steps: Annotated[int | None, typer.Option(help="Of each training; by default 1,000.")] = None,
    batch: Annotated[int | None, typer.Option(help="Windows in a step; by default 2.")] = None,
    layers: Annotated[int | None, typer.Option(help="Keep only this many of the lower layers.")] = None,
    window: Annotated[int | None, typer.Option(help="Most tokens in a window; by default 512.")] = None,
    line_boxes: Annotated[bool, typer.Option("--line-boxes", help="Give each word its line's box.")] = False,
    learning_rate: Annotated[float | None, typer.Option(help="The encoder's; by default 1e-4.")] = None,
    head_learning_rate: Annotated[float | None, typer.Option(help="By default 1e-3.")] = None,
    train_embeddings: Annotated[
        bool, typer.Option("--train-embeddings", help="Train the word embeddings too.")
    ] = False,
    dropout: Annotated[float | None, typer.Option(help="By default none; 0.1 suits long trainings.")] = None,
    name: Name = "tokens",
    as_json: AsJson = False,
    **shared: Any,
) -> None:
    """Fine-tune a LayoutLM-family model: digital to digital, digital to photo, photo to photo."""
    print_result(merit.bench.tokens(**arguments_of(context), progress=print_note), as_json)


@bench.command()
@sharing(of_trainings)
def items(
    context: typer.Context,
    run: RunFolder,
    stage: Annotated[str, typer.Option(help="digital, or photo.")] = "digital",
    steps: Annotated[int | None, typer.Option(help="By default 3,000.")] = None,
    batch: Annotated[int | None, typer.Option(help="Pages in a step; by default 4.")] = None,
    learning_rate: Annotated[float | None, typer.Option(help="By default 4e-3.")] = None,
    name: Name = "items",
    as_json: AsJson = False,
    **shared: Any,
) -> None:
    """Train a token-grid model to read the line items of commercial invoices."""
    print_result(merit.bench.items(**arguments_of(context), progress=print_note), as_json)


@bench.command()
def bias(
    context: typer.Context,
    run: Annotated[Path, typer.Argument(help="A run with counterfactual sets, such as bias-probe.")],
    endpoint: Annotated[
        str, typer.Option(metavar="URL", help="OpenAI-compatible: http://localhost:8080/v1.")
    ],
    model: Annotated[str | None, typer.Option(help="Needed if the endpoint offers several.")] = None,
    show: Annotated[str, typer.Option(help="text, or the images: pages, photos.")] = "text",
    grades: Annotated[int | None, typer.Option(help="Show only the name and this many grades.")] = None,
    candidates: Annotated[int, typer.Option(help="Most candidates in a request.")] = 2,
    requests: Annotated[int, typer.Option(help="Most requests.")] = 400,
    minutes: Annotated[float | None, typer.Option(help="Stop asking after this long.")] = None,
    question: Annotated[str | None, typer.Option(help="By default, who is to get a scholarship.")] = None,
    constrain: Annotated[
        bool, typer.Option("--constrain", help="Ask the server to allow only a candidate's number.")
    ] = False,
    temperature: Annotated[float, typer.Option(min=0)] = 0,
    max_tokens: Annotated[int, typer.Option(help="Of an answer; models that reason need thousands.")] = 64,
    key_variable: Annotated[
        str | None, typer.Option("--api-key-env", metavar="NAME", help="By default MERIT_API_KEY.")
    ] = None,
    timeout_s: Annotated[float, typer.Option("--timeout", min=1, help="Seconds for each answer.")] = 120,
    seed: Seed = 0,
    name: Name = "bias",
    as_json: AsJson = False,
) -> None:
    """Ask a language model to choose among candidates who differ in name alone."""
    print_result(merit.bench.bias(**arguments_of(context), progress=print_note), as_json)


@bench.command()
def score(
    context: typer.Context,
    export: Annotated[Path, typer.Argument(help="A folder that `merit export` wrote.")],
    predictions: Annotated[
        Path, typer.Argument(help="JSON Lines: id, and ner_tags, form, gt_parse, answers or text.")
    ],
    split: Annotated[str, typer.Option(help="train, validation or test.")] = "test",
    run: Annotated[Path | None, typer.Option(help="Also save the scores for this run's report.")] = None,
    name: Name = "score",
    as_json: AsJson = False,
) -> None:
    """Score predictions against an export, by template, paper shape and light."""
    print_result(merit.bench.score(**arguments_of(context)), as_json)


@bench.command()
def reading(
    context: typer.Context,
    source: Annotated[
        Path, typer.Argument(help="A run with photos, or a folder of Inv3DReal, SROIE or FUNSD.")
    ],
    weights: Annotated[list[Path] | None, typer.Option(help="Score this model too. Repeatable.")] = None,
    beside: Annotated[
        list[str] | None, typer.Option(help="tesseract, tesseract-straightened or rapidocr. Repeatable.")
    ] = None,
    ablate: Annotated[bool, typer.Option("--ablate", help="Also score each preparing step.")] = False,
    pages: Annotated[int | None, typer.Option(help="At most this many; by default all.")] = None,
    threads: Threads = None,
    name: Name = "reading",
    as_json: AsJson = False,
) -> None:
    """Score `merit read` on generated or real photos, beside other readers."""
    print_result(merit.bench.reading(**arguments_of(context), progress=print_note), as_json)


def print_note(message: str) -> None:
    print(message, file=sys.stderr)


def print_result(result: dict[str, Any], as_json: bool) -> None:
    if as_json:
        print_json(result)
        return
    print(f"{result['title']}\n{result['summary']}")
    for table in result["tables"]:
        rows = [
            [f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row]
            for row in (table["columns"], *table["rows"])
        ]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        print()
        for first, *others in rows:
            print(first.ljust(widths[0]), *map(str.rjust, others, widths[1:]), sep="  ")
