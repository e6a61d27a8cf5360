"""The command that asks a language model for keys and values."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import merit
from merit.cli.shared import AsJson, counted, print_json

app = typer.Typer()


@app.command()
def gazetteer(
    topic: Annotated[str, typer.Argument(help="The kind of document, such as 'car rental agreement'.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The CSV file to write.")],
    endpoint: Annotated[
        str, typer.Option(metavar="URL", help="OpenAI-compatible: http://localhost:8080/v1.")
    ],
    model: Annotated[str | None, typer.Option(help="Needed if the endpoint offers several.")] = None,
    keys: Annotated[int, typer.Option(help="How many keys to ask for.")] = 10,
    key: Annotated[
        list[str] | None, typer.Option("--field", help="A key of your own, instead; repeatable.")
    ] = None,
    values: Annotated[int, typer.Option(help="How many values to ask for, for each key.")] = 20,
    language: Annotated[str, typer.Option(help="Such as en or de_DE.")] = "en",
    seed: Annotated[int, typer.Option(min=0, help="Passed on to the model.")] = 0,
    key_variable: Annotated[
        str | None, typer.Option("--api-key-env", metavar="NAME", help="By default MERIT_API_KEY.")
    ] = None,
    timeout: Annotated[float, typer.Option(min=1, help="Seconds for each answer.")] = 120,
    max_tokens: Annotated[
        int | None, typer.Option(min=1, help="Of each answer. By default it grows as the model needs.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Ask a language model for keys and values, and save them for field rules."""
    result = merit.gazetteer(
        topic,
        output,
        endpoint=endpoint,
        model=model,
        keys=key or keys,
        values=values,
        language=language,
        seed=seed,
        key_variable=key_variable,
        timeout_s=timeout,
        max_tokens=max_tokens,
        progress=lambda name, count: print(f"{name}: {counted(count, 'value')}", file=sys.stderr),
    )
    if as_json:
        print_json(result)
        return
    saved = counted(sum(result.values.values()), "value")
    print(f"{counted(len(result.values), 'key')} and {saved} in {result.path}")
    if result.rejected:
        print("Rejected: " + ", ".join(f"{cause} {count}" for cause, count in result.rejected.items()))
    print("The checks are of form, not of sense: read the file before you use it.")
