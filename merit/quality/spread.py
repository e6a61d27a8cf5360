"""Apply a function to each document of a run, on all cores, with the results in the blueprint's order."""

import gc
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from itertools import cycle, islice
from typing import Any

import orjson

from merit.errors import MeritError
from merit.model import Document
from merit.processes import Child, timeout_s
from merit.run.capacity import cores
from merit.run.folder import Run

Task = Callable[..., Any]  # (run, document, *arguments), at the top of a module; all else is JSON
_PATIENCE = 10  # timeouts of a tool: a document may have hundreds of pages
_WORKER_ENVIRONMENT = {
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"), "1"),
    # Without these glibc returns each page-sized buffer to the kernel, and the next one faults in anew.
    "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(256 << 20),
}


def each_document(
    run: Run, task: Task, *arguments: Any, workers: int | None, least_each: int
) -> Iterator[tuple[Document, Any]]:
    """By default a worker is started only for `least_each` documents, which repay its start."""
    if workers is not None and workers < 1:
        raise MeritError("workers must be at least 1")
    total = run.plan.total
    workers = min(total, workers or min(cores(), total // least_each))
    if workers <= 1:
        with _rare_collections():
            for document in run.plan.documents():
                yield document, task(run, document, *arguments)
        return
    # Each worker reads the blueprint itself, and a full pipe stops it from running far ahead.
    environment = _WORKER_ENVIRONMENT | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    with ExitStack() as owned:
        children = []
        for part in range(workers):
            child = Child("A worker", [sys.executable, "-P", "-m", __name__], environment)
            owned.callback(child.close)
            child.send(
                orjson.dumps([str(run.root), task.__module__, task.__name__, arguments, part, workers])
            )
            children.append(child)
        for document, child in zip(run.plan.documents(), cycle(children)):
            yield document, orjson.loads(child.receive(_PATIENCE * timeout_s()))


@contextmanager
def _rare_collections() -> Iterator[None]:
    """An annotation makes many small objects and no cycle, and looking for cycles took half the time."""
    thresholds = gc.get_threshold()
    gc.set_threshold(50_000)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def _serve() -> None:
    request = os.fdopen(int(os.environ["MERIT_REQUESTS"]), "rb").readline()
    root, module, name, arguments, part, parts = orjson.loads(request)
    run, task = Run(root), getattr(import_module(module), name)
    with os.fdopen(int(os.environ["MERIT_REPLIES"]), "wb") as replies, _rare_collections():
        for document in islice(run.plan.documents(), part, None, parts):
            replies.write(orjson.dumps(task(run, document, *arguments), option=orjson.OPT_APPEND_NEWLINE))
            replies.flush()


if __name__ == "__main__":
    _serve()
