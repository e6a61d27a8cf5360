"""What a benchmark leaves in a run: its result, and the work from which it can resume."""

import hashlib
import re
from collections.abc import Callable, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import orjson

from merit.errors import MeritError
from merit.export.options import check_name
from merit.run.folder import Run

Result = dict[str, Any]  # `title`, `summary` and `tables` are what `merit report` shows
Progress = Callable[[str], None]
PathLike = str | Path
T = TypeVar("T")


def quiet(message: str) -> None:
    """The default of `progress`."""


def open_run(run: PathLike | Run) -> Run:
    return run if isinstance(run, Run) else Run.open(run)


def options_of(kind: type[T], given: dict[str, Any]) -> T:
    """None stands for the default."""
    for name in given:
        check_name("option", name, [field.name for field in fields(kind)])  # type: ignore[arg-type]
    return kind(**{name: value for name, value in given.items() if value is not None})


def check_positive(options: object, *names: str) -> None:
    for name in names:
        value = getattr(options, name)
        if value is not None and not 0 < value < float("inf"):
            raise MeritError(f"{name} must be more than 0 (got {value})")


def result_path(run: Run, name: str) -> Path:
    if not re.fullmatch(r"\w[\w.-]{0,99}", name):
        raise MeritError(f"'{name}' cannot name a result: use letters, digits, '-' and '_'")
    return run.root / "bench" / f"{name}.json"


def work_path(run: Run, *inputs: Any) -> Path:
    """Named by all that the work depends on, so that work with other options or data is never taken up."""
    return run.root / "bench" / ".work" / digest(*inputs)


def digest(*inputs: Any) -> str:
    return hashlib.sha256(orjson.dumps(inputs, option=orjson.OPT_SORT_KEYS)).hexdigest()[:24]


def table(title: str, columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> dict[str, Any]:
    return {"title": title, "columns": list(columns), "rows": [list(map(_cell, row)) for row in rows]}


def _cell(value: Any) -> Any:
    return "-" if value is None else round(value, 3) if isinstance(value, float) else value
