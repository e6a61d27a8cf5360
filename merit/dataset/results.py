"""What a benchmark leaves in a run: its result, and the work from which it can resume."""

import hashlib
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import orjson

from merit.errors import MeritError
from merit.run.folder import Run

Result = dict[str, Any]  # `title`, `summary` and `tables` are what `merit report` shows
Progress = Callable[[str], None]
PathLike = str | Path
T = TypeVar("T")


def quiet(message: str) -> None:
    """The default of `progress`."""


def open_run(run: PathLike | Run) -> Run:
    return run if isinstance(run, Run) else Run.open(run)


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
