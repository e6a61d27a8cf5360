"""The command that saves generated layouts."""

from typing import Annotated

import typer

import merit
from merit.cli.shared import AsJson, Output, Seed, counted, print_json

app = typer.Typer()


@app.command()
def layouts(
    source: Annotated[str, typer.Argument(help="Requirements, a blueprint, or a shipped name: invoices.")],
    output: Output,
    seed: Seed = None,
    count: Annotated[int | None, typer.Option(min=1, help="Only the first this many.")] = None,
    as_json: AsJson = False,
) -> None:
    """Save generated layouts as Word templates that you can edit and use."""
    folders = merit.save_layouts(source, output, seed=seed, count=count)
    if as_json:
        print_json({"templates": folders})
    else:
        print(f"{counted(len(folders), 'template')} in {output}")
