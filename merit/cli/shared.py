"""Options and output that several commands have."""

import json
from collections.abc import Callable
from dataclasses import asdict, is_dataclass
from inspect import Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer

Command = Callable[..., None]
Output = Annotated[Path, typer.Option("--output", "-o", help="The folder to write.")]
Writing = Annotated[str | None, typer.Option(help="typed, hand or mixed: how values are filled in.")]
Seed = Annotated[int | None, typer.Option(min=0, help="Replaces the seed of the requirements.")]
Limit = Annotated[
    int | None,
    typer.Option(min=1, help="At most this many documents per template, and generated layouts of each sort."),
]
Workers = Annotated[int | None, typer.Option(min=1, help="By default one a core, as far as memory allows.")]
Encoding = Annotated[str | None, typer.Option(help="Of the records, such as cp1252. By default UTF-8.")]
Sheet = Annotated[str | None, typer.Option(help="The workbook's sheet that holds the records.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


def sharing(options: Callable[..., None], *but: str) -> Callable[[Command], Command]:
    """Give a command the parameters of `options` too. It gets them in its `**shared`."""

    def decorate(command: Command) -> Command:
        own = [one for one in signature(command).parameters.values() if one.kind != one.VAR_KEYWORD]
        more = [one for name, one in signature(options).parameters.items() if name not in but]
        command.__signature__ = Signature([*own, *more])  # type: ignore[attr-defined]
        command.__annotations__ = options.__annotations__ | command.__annotations__
        return command

    return decorate


def arguments_of(context: typer.Context) -> dict[str, Any]:
    """The command's parameters, for the verb of the same name."""
    return {name: value for name, value in context.params.items() if name != "as_json"}


def print_json(result: Any) -> None:
    data = asdict(result) if is_dataclass(result) and not isinstance(result, type) else result
    print(json.dumps(data, indent=2, ensure_ascii=False, default=str))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
