"""Options and output that several commands have."""

import json
from dataclasses import asdict, is_dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

Output = Annotated[Path, typer.Option("--output", "-o", help="The folder to write.")]
Seed = Annotated[int | None, typer.Option(min=0, help="Replaces the seed of the requirements.")]
Limit = Annotated[int | None, typer.Option(min=1, help="At most this many documents per template.")]
Workers = Annotated[int | None, typer.Option(min=1, help="By default one a core, as far as memory allows.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


def print_json(result: Any) -> None:
    data = asdict(result) if is_dataclass(result) and not isinstance(result, type) else result
    print(json.dumps(data, indent=2, ensure_ascii=False, default=str))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
