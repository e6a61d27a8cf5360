"""Workers on this machine, each a process that can be killed with everything that it started."""

import signal
import time
from collections import deque
from contextlib import ExitStack, closing
from functools import cached_property
from typing import Protocol

import orjson

from merit.blueprint.plan import document_line
from merit.errors import ToolError
from merit.model import Document
from merit.photo.render.programs import find_blender
from merit.processes import Child, Watch, own_worker, thread_limits, timeout_s, wait_for_any
from merit.run.folder import Run
from merit.run.gpus import Gpus
from merit.run.job import Job, Outcome
from merit.run.scratch import scratch_folder

_PATIENCE = 10  # timeouts of a tool: a worker that waits on one gives up on it first
_LONGEST_S = 6 * 3600  # for one sample, however busy its worker is
_GRACE_S = 2  # for workers to tidy up


class Pool(Protocol):
    """Workers, numbered from 0, each of which works on one document at a time."""

    size: int

    def submit(self, worker: int, document: Document) -> None: ...

    def wait(self) -> tuple[int, Outcome]:
        """The next worker to finish. A worker that dies or hangs gives an outcome that blames a tool."""

    def close(self) -> None: ...


class LocalPool:
    def __init__(self, job: Job, size: int) -> None:
        self.size, self._job = size, job
        self._children: dict[int, Child] = {}
        self._watches: dict[int, Watch | None] = {}  # of the workers at work; None while one waits for a GPU
        self._finished: deque[tuple[int, Outcome]] = deque()
        self._owned = ExitStack()
        self._scratch = self._owned.enter_context(scratch_folder())

    @cached_property
    def _gpus(self) -> Gpus | None:
        if not self._job.gpu:
            return None
        options = self._job.photo_options(Run(self._job.root).header)
        return self._owned.enter_context(closing(Gpus(find_blender(self._job.blender), options)))

    def submit(self, worker: int, document: Document) -> None:
        if worker not in self._children or self._children[worker].closed:
            env = {"TMPDIR": str(self._scratch)} | thread_limits(self._job.threads)
            arguments = [orjson.dumps(self._job).decode(), str(worker)]
            self._children[worker] = own_worker("merit.run.worker", arguments, env)
        self._send(worker, document_line(document))

    def wait(self) -> tuple[int, Outcome]:
        while True:
            for worker in list(self._watches):
                self._listen(worker)
            for worker, reply in self._gpus.step() if self._gpus else ():
                self._send(worker, orjson.dumps(reply))
            if self._finished:
                return self._finished.popleft()
            busy = [self._children[worker] for worker in self._watches]
            wait_for_any([*busy, *(self._gpus.children if self._gpus else ())], 1)

    def _send(self, worker: int, line: bytes) -> None:
        try:
            self._children[worker].send(line)
            self._watch(worker)
        except ToolError as error:
            self._finish(worker, Outcome(error=str(error), blame="tool"))

    def _watch(self, worker: int) -> None:
        self._watches[worker] = Watch(self._children[worker].pid, _PATIENCE * timeout_s(), _LONGEST_S)

    def _listen(self, worker: int) -> None:
        child = self._children[worker]
        try:
            while worker in self._watches and child.has_reply:
                message = orjson.loads(child.receive(timeout_s()) or b"{}")
                if "verb" in message and self._gpus:
                    self._watches[worker] = None
                    self._gpus.submit(worker, message)
                elif message:
                    self._finish(worker, Outcome(**message))
                else:
                    self._watch(worker)
            if watch := self._watches.get(worker):
                child.check(watch)
        except ToolError as error:
            self._finish(worker, Outcome(error=str(error), blame="tool"))

    def _finish(self, worker: int, outcome: Outcome) -> None:
        self._watches.pop(worker, None)
        if self._gpus:
            self._gpus.forget(worker)
            outcome.warnings += self._gpus.warnings
        self._finished.append((worker, outcome))

    def close(self) -> None:
        for child in self._children.values():
            child.signal(signal.SIGTERM)
        deadline = time.monotonic() + _GRACE_S
        for child in self._children.values():
            child.close(max(0, deadline - time.monotonic()))
        self._owned.close()
