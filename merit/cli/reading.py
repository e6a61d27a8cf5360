"""The commands that train a model of a run's fields, and read documents with it."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

import merit
from merit.cli.bench import of_trainings, print_note, print_result
from merit.cli.shared import AsJson, Output, arguments_of, counted, sharing
from merit.errors import MeritError

app = typer.Typer()


@app.command()
@sharing(of_trainings, "minutes", "train_pages", "test_pages", "seed")
def train(
    context: typer.Context,
    runs: Annotated[list[Path], typer.Argument(help="Runs of the documents that it is to read.")],
    output: Output,
    map: Annotated[Path | None, typer.Option(help="Your own fields and labels, as for an export.")] = None,
    minutes: Annotated[float | None, typer.Option(help="Training time in all; by default 8.")] = None,
    steps: Annotated[int | None, typer.Option(help="Of each network, in place of a time.")] = None,
    networks: Annotated[
        list[str] | None,
        typer.Option("--network", help="fields, recogniser or detector. Repeatable; by default fields."),
    ] = None,
    weights: Annotated[Path | None, typer.Option(help="Start from this model, not the shipped one.")] = None,
    from_scratch: Annotated[bool, typer.Option("--from-scratch", help="Start from no weights.")] = False,
    stage: Annotated[str | None, typer.Option(help="Only digital, or only photo.")] = None,
    wear: Annotated[bool, typer.Option(help="Fade, copy and shrink parts of the images.")] = True,
    pages: Annotated[int | None, typer.Option(help="At most this many; by default 30,000.")] = None,
    test: Annotated[float | None, typer.Option(help="The test split's share, as for an export.")] = None,
    validation: Annotated[float | None, typer.Option(help="The validation split's share.")] = None,
    seed: Annotated[int, typer.Option(min=0, help="For the model. The splits are the run's own.")] = 0,
    as_json: AsJson = False,
    **shared: Any,
) -> None:
    """Learn the fields of a run's documents, for `merit read --weights`."""
    print_result(merit.train(**arguments_of(context), progress=print_note), as_json)


@app.command()
def read(
    inputs: Annotated[list[Path], typer.Argument(help="Photos, scans, PDFs, or folders of them.")],
    weights: Annotated[Path | None, typer.Option(help="A model that `merit train` wrote.")] = None,
    together: Annotated[
        bool, typer.Option("--together", help="The files are the pages of one document.")
    ] = False,
    draw: Annotated[Path | None, typer.Option(help="A folder for pictures of what was read.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Print all of an invoice's fields.")] = False,
    steps: Annotated[
        list[str] | None, typer.Option("--step", help="First: stamps, denoise, page or deskew. Repeatable.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each document.")] = False,
) -> None:
    """Read documents: an invoice's main fields, or those of your own model."""
    from merit.reader.reading import documents

    reader, found, failed = merit.Reader(weights, steps or ()), documents(inputs, together), False
    for paths in found:
        try:
            reading = reader.read(paths, draw)
        except MeritError as error:
            if len(found) == 1:
                raise
            failed = True
            print(f"merit: {error}", file=sys.stderr)
            continue
        if as_json:
            print(json.dumps(reading, ensure_ascii=False), flush=True)
        else:
            _print(reading, everything or weights is not None, named=len(found) > 1)
    if failed:
        raise typer.Exit(1)


def _print(reading: dict[str, Any], everything: bool, *, named: bool) -> None:
    from merit.fields import leaves

    lines = {name: field["text"] if field else "-" for name, field in reading["fields"].items()}
    for path, value in leaves(reading["gt_parse"]) if everything else ():
        lines.setdefault(path, {True: "yes", False: "no"}.get(value, value))
    if named:
        print(f"== {reading['id']}")
    width = max([7, *(len(name) + 1 for name in lines)])
    for name, text in lines.items():
        print(f"{name:<{width}} {text}")
    print()
    for check in reading["checks"]:
        print(f"{'holds' if check['ok'] else 'FAILS':<7} {check['name']}: {check['detail']}")
    words = counted(sum(len(entity["words"]) for entity in reading["form"]), "word")
    pages = f" on {len(reading['pages'])} pages" if len(reading["pages"]) > 1 else ""
    print(f"{words}{pages}; --json gives them with their boxes" + "\n" * named)
