"""Workers on this machine, each a process that can be killed with everything that it started."""

import os
import signal
import sys
import time
from collections import deque
from contextlib import ExitStack, closing
from functools import cached_property
from pathlib import Path
from typing import Protocol

import orjson

from merit.errors import ToolError
from merit.model import Document
from merit.photo.programs import find_blender
from merit.plan import document_line
from merit.processes import Child, Watch, timeout_s, wait_for_any
from merit.run.folder import Run
from merit.run.gpus import Gpus
from merit.run.job import Job, Outcome
from merit.run.scratch import scratch_folder

_PATIENCE = 10  # timeouts of a tool: a worker that waits on one gives up on it first
_LONGEST_S = 6 * 3600  # for one sample, however busy its worker is
_GRACE_S = 2  # for workers to tidy up
_ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM", "NUMBA_NUM_THREADS")
# Without these glibc returns each page-sized buffer to the kernel, and the next one faults in anew.
_REUSE_MEMORY = {"MALLOC_MMAP_THRESHOLD_": str(32 << 20), "MALLOC_TRIM_THRESHOLD_": str(256 << 20)}


class Pool(Protocol):
    """Seats, numbered from 0, each of which works on one document at a time."""

    size: int

    def submit(self, seat: int, document: Document) -> None: ...

    def wait(self) -> tuple[int, Outcome]:
        """The next seat to finish. A worker that dies or hangs gives an outcome that blames a tool."""

    def close(self) -> None: ...


def worker_environment(job: Job) -> dict[str, str]:
    """Workers fill the cores, so libraries must not start a thread a core as well."""
    return dict.fromkeys(_ONE_THREAD, str(job.threads)) | _REUSE_MEMORY


class LocalPool:
    def __init__(self, job: Job, size: int) -> None:
        self.size, self._job = size, job
        self._children: dict[int, Child] = {}
        self._watches: dict[int, Watch | None] = {}  # of the seats at work; None while one waits for a GPU
        self._finished: deque[tuple[int, Outcome]] = deque()
        self._owned = ExitStack()
        self._scratch = self._owned.enter_context(scratch_folder())

    @cached_property
    def _gpus(self) -> Gpus | None:
        if not self._job.gpu:
            return None
        options = self._job.photo_options(Run(self._job.root).header)
        return self._owned.enter_context(closing(Gpus(find_blender(self._job.blender), options)))

    def submit(self, seat: int, document: Document) -> None:
        if seat not in self._children or self._children[seat].closed:
            command = [
                sys.executable,
                "-P",
                "-m",
                "merit.run.worker",
                orjson.dumps(self._job).decode(),
                str(seat),
            ]
            # The folder that holds this merit, in case it was found by a changed sys.path.
            path = [*filter(None, [os.environ.get("PYTHONPATH")]), *_package_folder()]
            env = {"TMPDIR": str(self._scratch), "PYTHONPATH": os.pathsep.join(path)}
            self._children[seat] = Child("A worker", command, env | worker_environment(self._job))
        self._send(seat, document_line(document))

    def wait(self) -> tuple[int, Outcome]:
        while True:
            for seat in list(self._watches):
                self._listen(seat)
            for seat, reply in self._gpus.step() if self._gpus else ():
                self._send(seat, orjson.dumps(reply))
            if self._finished:
                return self._finished.popleft()
            busy = [self._children[seat] for seat in self._watches]
            wait_for_any([*busy, *(self._gpus.children if self._gpus else ())], 1)

    def _send(self, seat: int, line: bytes) -> None:
        try:
            self._children[seat].send(line)
            self._watch(seat)
        except ToolError as error:
            self._finish(seat, Outcome(error=str(error), blame="tool"))

    def _watch(self, seat: int) -> None:
        self._watches[seat] = Watch(self._children[seat].pid, _PATIENCE * timeout_s(), _LONGEST_S)

    def _listen(self, seat: int) -> None:
        child = self._children[seat]
        try:
            while seat in self._watches and child.has_reply:
                message = orjson.loads(child.receive(timeout_s()) or b"{}")
                if "verb" in message and self._gpus:
                    self._watches[seat] = None
                    self._gpus.submit(seat, message)
                elif message:
                    self._finish(seat, Outcome(**message))
                else:
                    self._watch(seat)
            if watch := self._watches.get(seat):
                child.check(watch)
        except ToolError as error:
            self._finish(seat, Outcome(error=str(error), blame="tool"))

    def _finish(self, seat: int, outcome: Outcome) -> None:
        self._watches.pop(seat, None)
        if self._gpus:
            self._gpus.forget(seat)
            outcome.warnings += self._gpus.warnings
        self._finished.append((seat, outcome))

    def close(self) -> None:
        for child in self._children.values():
            child.signal(signal.SIGTERM)
        deadline = time.monotonic() + _GRACE_S
        for child in self._children.values():
            child.close(max(0, deadline - time.monotonic()))
        self._owned.close()


def _package_folder() -> list[str]:
    folder = Path(__file__).resolve().parents[2]
    return [] if folder.name == "site-packages" else [str(folder)]
