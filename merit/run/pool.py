"""Workers on this machine, each a process that can be killed with everything that it started."""

import os
import select
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Protocol

import orjson

from merit.errors import ToolError
from merit.model import Document
from merit.plan import document_line
from merit.processes import Child, timeout_s
from merit.run.job import Job, Outcome
from merit.run.scratch import scratch_folder

_PATIENCE = 10  # timeouts of a tool: a worker that waits on one gives up on it first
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
        self._deadlines: dict[int, float] = {}  # of the seats at work
        self._lost: list[tuple[int, Outcome]] = []
        self._owned = ExitStack()
        self._scratch = self._owned.enter_context(scratch_folder())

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
        try:
            self._children[seat].send(document_line(document))
            self._deadlines[seat] = time.monotonic() + _PATIENCE * timeout_s()
        except ToolError as error:
            self._lost.append((seat, Outcome(error=str(error), blame="tool")))

    def wait(self) -> tuple[int, Outcome]:
        while not self._lost:
            seat = self._next_to_speak()
            try:
                line = self._children[seat].receive(max(1, self._deadlines.pop(seat) - time.monotonic()))
            except ToolError as error:
                return seat, Outcome(error=str(error), blame="tool")
            if line:
                return seat, Outcome(**orjson.loads(line))
            self._deadlines[seat] = time.monotonic() + _PATIENCE * timeout_s()
        return self._lost.pop()

    def _next_to_speak(self) -> int:
        """A seat with a reply, or else the one whose time is up."""
        busy = {self._children[seat]: seat for seat in self._deadlines}
        overdue = min(self._deadlines, key=self._deadlines.__getitem__)
        ready = [child for child in busy if child.has_reply]
        ready = (
            ready or select.select(list(busy), [], [], max(0, self._deadlines[overdue] - time.monotonic()))[0]
        )
        return busy[ready[0]] if ready else overdue

    def close(self) -> None:
        for child in self._children.values():
            child.terminate()
        deadline = time.monotonic() + _GRACE_S
        for child in self._children.values():
            child.close(max(0, deadline - time.monotonic()))
        self._owned.close()


def _package_folder() -> list[str]:
    folder = Path(__file__).resolve().parents[2]
    return [] if folder.name == "site-packages" else [str(folder)]
