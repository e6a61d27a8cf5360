"""Commands that take a run to a trainer or to the Hugging Face Hub."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import merit
from merit.cli.shared import AsJson, arguments_of, counted, print_json, sharing
from merit.exports.formats import FORMATS

if TYPE_CHECKING:
    from merit.exports.hub import Pushed
    from merit.exports.writing import Exported

app = typer.Typer()

Test = Annotated[
    float | None, typer.Option(help="Share for test. By default 2/7 of templates, 0.1 of documents.")
]


def _of_datasets(
    labels: Annotated[
        str | None, typer.Option(help="fine, or funsd for FUNSD's four (funsd and xfund's default).")
    ] = None,
    map: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="YAML that renames, drops and nests fields and labels."),
    ] = None,
    used_labels: Annotated[
        bool, typer.Option("--used-labels", help="List only the labels that the run's pages have.")
    ] = False,
    split_by: Annotated[
        str, typer.Option(help="template holds whole templates out for test; or document.")
    ] = "template",
    test: Test = None,
    validation: Annotated[
        float | None, typer.Option(help="Share of what test leaves. By default 0.1.")
    ] = None,
    hold_out: Annotated[
        list[str] | None, typer.Option(metavar="TEMPLATE", help="Test on this one. Repeatable.")
    ] = None,
    seed: Annotated[int | None, typer.Option(min=0, help="For the splits. By default the run's.")] = None,
    stage: Annotated[str | None, typer.Option(help="Only digital pages, or only photo.")] = None,
    languages: Annotated[
        list[str] | None, typer.Option("--language", help="Only this one. Repeatable.")
    ] = None,
    templates: Annotated[
        list[str] | None, typer.Option("--template", help="Only this one. Repeatable.")
    ] = None,
    max_waviness: Annotated[
        float | None, typer.Option(help="Leave out photos of paper that is more bent.")
    ] = None,
    max_hidden: Annotated[int | None, typer.Option(help="Leave out images with more hidden words.")] = None,
    window: Annotated[
        int | None, typer.Option(help="layoutlm: most words in a row; tokens, with --tokenizer.")
    ] = None,
    tokenizer: Annotated[
        str | None, typer.Option(help="layoutlm: make windows of 512 of this model's tokens.")
    ] = None,
) -> None:
    """The options that `export` and `push` have in common."""


@app.command()
@sharing(_of_datasets)
def export(
    context: typer.Context,
    run: Annotated[Path, typer.Argument(help="A run; for csv, also a blueprint.")],
    format: Annotated[str, typer.Option("--format", "-f", help=", ".join(FORMATS) + ".")],
    output: Annotated[
        str, typer.Option("--output", "-o", help="A folder, or an address such as s3://bucket/data.")
    ],
    task: Annotated[
        str | None, typer.Option(help="doctr, paddleocr: only detection, or recognition.")
    ] = None,
    png: Annotated[
        bool, typer.Option("--png", help="funsd: photos as PNG, for loaders that assume it.")
    ] = False,
    erase_ignored: Annotated[
        bool,
        typer.Option(
            "--erase-ignored", help="doctr, funsd, xfund: paint out stamps and logos, which have no labels."
        ),
    ] = False,
    workers: Annotated[
        int | None, typer.Option(min=1, help="For cutting out words. By default one a core.")
    ] = None,
    as_json: AsJson = False,
    **shared: Any,
) -> None:
    """Write a run in a trainer's format, split into train, validation and test."""
    with _progress() as progress:
        result = merit.export(**arguments_of(context), progress=progress)
    if as_json:
        print_json(result)
    else:
        _print_contents(result, "document" if format == "csv" else "image", f"as {format} in {result.output}")


@app.command()
@sharing(_of_datasets)
def push(
    context: typer.Context,
    run: Path,
    repo: Annotated[str, typer.Argument(help="The dataset's name on the Hub, such as you/transcripts.")],
    format: Annotated[str, typer.Option("--format", "-f", help="merit, layoutlm, vqa or chat.")] = "merit",
    public: Annotated[bool, typer.Option("--public", help="Let anyone see it.")] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace the data and card that it has.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show the card and files; send nothing.")
    ] = False,
    as_json: AsJson = False,
    **shared: Any,
) -> None:
    """Upload a run to the Hugging Face Hub as a private dataset. Running it again resumes."""
    result = merit.push(**arguments_of(context))
    if as_json:
        print_json(result)
        return
    if dry_run:
        print(result.card)
        for name, size in result.files.items():
            print(f"{size / 1e6:9.2f} MB  {name}")
    state = "would go to" if dry_run else "pushed to" if result.uploaded else "already at"
    audience = "private" if result.private else "public"
    _print_contents(result, "image", f"{state} {result.url or result.repo} ({audience})")


@contextmanager
def _progress() -> Iterator[Callable[[int], None]]:
    from rich.console import Console

    with Console(stderr=True).status("exporting") as status:
        yield lambda images: status.update(f"exporting: {counted(images, 'image')}")


def _print_contents(result: "Exported | Pushed", unit: str, place: str) -> None:
    sizes = ", ".join(f"{count:,} {split}" for split, count in result.counts.items())
    print(f"{counted(sum(result.counts.values()), unit)} {place}: {sizes}")
    for note in result.splits["notes"]:
        print(f"  {note}")
    for cause, count in result.left_out.items():
        print(f"left out: {cause}: {count:,}", file=sys.stderr)
    for note in result.notes:
        print(f"note: {note}", file=sys.stderr)
