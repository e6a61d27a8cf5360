"""Samples straight into training, without a run."""

import base64
import os
import pickle
import signal
import sys
import time
import warnings
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from merit import capacity
from merit.blueprint.plan import is_blueprint
from merit.blueprint.requirements import find_source
from merit.errors import DocumentError, MeritError, ToolError
from merit.model import Annotation, Pixels
from merit.processes import Child, own_worker, require_posix, thread_limits, timeout_s
from merit.run.job import ATTEMPTS
from merit.schema import takes
from merit.streaming.order import Order, StreamOptions

POSITIONS_A_DOCUMENT = 10_000
_HOPELESS = 64  # documents in a row without a sample
_PATIENCE = 10  # timeouts of a tool
_LONGEST_S, _GRACE_S = 6 * 3600, 3


class Sample(dict[str, Any]):
    """A plain dict, whose `image` and `annotation` are attributes too."""

    @property
    def image(self) -> Pixels:
        return self["image"]

    @property
    def annotation(self) -> Annotation:
        return self["annotation"]


class Stream:
    """Each pass over it begins at `start`, with workers of its own that end with the pass."""

    def __init__(self, order: Order) -> None:
        self._order, self._rank = order, _rank()

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """`isinstance` asks for this. So a DataLoader takes us as iterable, and we never import torch."""
        if data := sys.modules.get("torch.utils.data"):
            data.IterableDataset.register(Stream)
        return Stream

    @property
    def labels(self) -> list[str]:
        """`other` first."""
        return self._order.labels()

    @property
    def tags(self) -> list[str]:
        """The names of `layoutlm`'s `ner_tags`."""
        from merit.dataset.windows import tag_names

        return tag_names(self.labels)

    def __iter__(self) -> Iterator[Sample]:
        # The ranks may meet after the stream is made, and a worker that is spawned has forgotten them.
        options = self._order.options
        rank, ranks = options.shard or max(self._rank, _rank(), key=lambda found: found[1])
        loader = (
            sys.modules["torch.utils.data"].get_worker_info() if "torch.utils.data" in sys.modules else None
        )
        part, parts = (rank + ranks * loader.id, ranks * loader.num_workers) if loader else (rank, ranks)
        neighbours = int(os.environ.get("LOCAL_WORLD_SIZE", 1))
        workers = options.workers or (1 if loader else max(1, capacity.default_workers() // neighbours))
        first = options.start // POSITIONS_A_DOCUMENT
        first += (part - first) % parts
        children: list[Child] = []
        try:
            for number in range(first, first + workers * parts, parts):
                children.append(self._worker(number, workers * parts))
            yield from self._samples(children, first, parts)
        finally:
            for child in children:
                child.signal(signal.SIGTERM)
            deadline = time.monotonic() + _GRACE_S
            for child in children:
                child.close(max(0, deadline - time.monotonic()))

    def _worker(self, first: int, step: int) -> Child:
        child = own_worker("merit.streaming.worker", [], thread_limits(1))
        child.send(base64.b64encode(pickle.dumps((self._order, first, step))))
        return child

    def _samples(self, children: list[Child], first: int, parts: int) -> Iterator[Sample]:
        barren, cause = 0, "none is within the limits that were given"
        for turn, number in enumerate(count(first, parts)):
            rows = self._receive(children, turn % len(children), number, len(children) * parts)
            if isinstance(rows, DocumentError):
                warnings.warn(f"merit.stream skips {rows}", stacklevel=3)
                rows, cause = [], str(rows)
            elif isinstance(rows, MeritError):
                raise rows
            barren = 0 if rows else barren + 1
            if barren == _HOPELESS:
                raise MeritError(
                    f"{self._order.path}: {_HOPELESS} documents in a row gave no sample: {cause}"
                )
            for position, row in enumerate(rows, number * POSITIONS_A_DOCUMENT):
                if position >= self._order.options.start:
                    yield Sample(row, position=position)

    def _receive(self, children: list[Child], at: int, number: int, step: int) -> Any:
        for _ in range(ATTEMPTS - 1):
            try:
                return _read(children[at])
            except ToolError:
                children[at] = self._worker(number, step)
        return _read(children[at])


def _read(child: Child) -> Any:
    return pickle.loads(base64.b64decode(child.receive(_PATIENCE * timeout_s(), _LONGEST_S)))


def _rank() -> tuple[int, int]:
    distributed = sys.modules.get("torch.distributed")
    if distributed and distributed.is_available() and distributed.is_initialized():
        return distributed.get_rank(), distributed.get_world_size()
    return int(os.environ.get("RANK", 0)), int(os.environ.get("WORLD_SIZE", 1))


@takes(StreamOptions)
def stream(source: str | Path, *, seed: int | None = None, options: StreamOptions) -> Stream:
    """Endless fresh samples from a requirements file or the name of a shipped one, in a repeatable order."""
    require_posix()
    path = find_source(source).resolve()
    if is_blueprint(path):
        raise MeritError(f"{path}: a blueprint's documents are fixed; stream from its requirements")
    if options.shard and options.shard[0] >= options.shard[1]:
        raise MeritError("a shard is (I, N), with I from 0 to N - 1")
    order = Order(path, seed, options)
    _ = order.shaping
    if order.has_photos:
        from merit.photo.render.blender import check_device

        check_device(order.schedule.settings.photos.model_copy(update={"device": "cpu"}), options.blender)
    if order.schedule.turn(0).template.needs_office:
        from merit.digital.docx.office import find_uno_python

        find_uno_python()
    return Stream(order)
