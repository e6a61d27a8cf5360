"""The command that reads an invoice."""

from pathlib import Path
from typing import Annotated

import typer

import merit
from merit.cli.shared import AsJson, counted, print_json

app = typer.Typer()


@app.command()
def read(
    image: Annotated[Path, typer.Argument(help="A photo or a scan of one page.")],
    weights: Annotated[Path | None, typer.Option(help="A folder that `merit bench reader` wrote.")] = None,
    steps: Annotated[
        list[str] | None, typer.Option("--step", help="First: stamps, denoise, page or deskew. Repeatable.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Read an invoice: its words, its main fields, and whether it adds up."""
    result = merit.read(image, weights=weights, steps=steps or ())
    if as_json:
        print_json(result)
        return
    for name, field in result["fields"].items():
        print(f"{name:<7} {field['text'] if field else '-'}")
    print()
    for check in result["checks"]:
        print(f"{'holds' if check['ok'] else 'FAILS':<7} {check['name']}: {check['detail']}")
    words = sum(len(entity["words"]) for entity in result["form"])
    print(f"{counted(words, 'word')}; --json gives them with their boxes")
