"""What other commands left in a run: failures, and the tables of benchmarks."""

from dataclasses import dataclass, field

from pydantic import BaseModel

from merit import schema
from merit.run.folder import Run, read_json

_NAMED_DOCUMENTS = 5


class Table(BaseModel):
    title: str = ""
    columns: list[str]
    rows: list[list[int | float | str | None]]


class Benchmark(BaseModel):
    title: str
    summary: str = ""
    tables: list[Table] = []


@dataclass
class Failure:
    stage: str
    cause: str
    count: int = 0
    documents: list[str] = field(default_factory=list)  # the first few

    def add(self, document: str) -> None:
        self.count += 1
        self.documents += [document][: _NAMED_DOCUMENTS - len(self.documents)]


def benchmarks(run: Run) -> list[Benchmark]:
    paths = sorted(path for path in (run.root / "bench").glob("*.json") if not path.name.startswith("."))
    return [schema.check(read_json(path), Benchmark, path) for path in paths]


def failures(run: Run) -> list[Failure]:
    """By cause, the commonest first."""
    found: dict[tuple[str, str], Failure] = {}
    for record in run.failures():
        key = record["stage"], record["cause"]
        found.setdefault(key, Failure(*key)).add(record["document"])
    return sorted(found.values(), key=lambda failure: -failure.count)
