"""Child processes that cannot outlive us, and that we never wait on for ever."""

import contextlib
import ctypes
import gc
import math
import os
import select
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import psutil

from merit.errors import MeritError, ToolError

_IDLE_SHARE = 0.01  # of one core
_PR_SET_PDEATHSIG, _M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = 1, -1, -3  # from prctl.h and malloc.h
_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None


def require_posix() -> None:
    if sys.platform == "win32":
        raise MeritError("this needs Linux or macOS; on Windows, run `wsl --install` and set merit up in WSL")


def die_with_parent(by: int = signal.SIGKILL) -> None:
    """Have the kernel kill this process when the thread that started it ends, however it ends."""
    if _LIBC:
        _LIBC.prctl(_PR_SET_PDEATHSIG, by)


def keep_freed_memory() -> None:
    """glibc returns each page-sized buffer to the kernel, and faulting the next one in is slow."""
    if _LIBC and hasattr(_LIBC, "mallopt"):
        _LIBC.mallopt(_M_TRIM_THRESHOLD, 512 << 20)
        _LIBC.mallopt(_M_MMAP_THRESHOLD, 32 << 20)


def become_worker() -> None:
    """Tune a process of our own. A user's is left as it is."""
    die_with_parent()
    keep_freed_memory()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles it
    gc.set_threshold(50_000)  # a page makes many small objects and hardly a cycle


def thread_limits(threads: int) -> dict[str, str]:
    """Workers fill the cores, so their libraries must not start a thread a core as well."""
    names = "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM", "NUMBA_NUM_THREADS"
    return dict.fromkeys(names, str(threads))


def timeout_s() -> float:
    """How long a tool may show no sign of work before it counts as hung."""
    return float(os.environ.get("MERIT_TIMEOUT", 120))


class Watch:
    """Tells a hang from long work, by the processor time that a process and its children use."""

    def __init__(self, pid: int, idle_s: float, limit_s: float) -> None:
        self._pid, self._step_s, self._used_s = pid, idle_s / 2, -math.inf
        self.started = time.monotonic()
        self._due, self._end = self.started + self._step_s, self.started + limit_s

    @property
    def left_s(self) -> float:
        """Until `hung` should be asked again."""
        return max(0, min(self._due, self._end) - time.monotonic())

    def hung(self) -> bool:
        now = time.monotonic()
        if now < self._due or now >= self._end:
            return now >= self._end
        before_s, self._used_s, self._due = self._used_s, _processor_s(self._pid), now + self._step_s
        return abs(self._used_s - before_s) < _IDLE_SHARE * self._step_s


def _processor_s(pid: int) -> float:
    total = 0.0
    with contextlib.suppress(psutil.Error):
        for process in (psutil.Process(pid), *psutil.Process(pid).children(recursive=True)):
            with contextlib.suppress(psutil.Error):
                total += sum(process.cpu_times()[:4])
    return total


class Child:
    """A server process that answers each line of a request pipe with a line on a reply pipe.

    It finds the two descriptors in MERIT_REQUESTS and MERIT_REPLIES, so whatever it prints
    cannot be mistaken for an answer. Start it from a thread that lives as long as it should.
    """

    def __init__(self, name: str, command: Sequence[str], env: Mapping[str, str] | None = None) -> None:
        require_posix()
        self.name = name
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 - closed by close()
        self._unread = b""
        requests, writer = os.pipe()
        self._replies, replies = os.pipe()
        self._requests = os.fdopen(writer, "wb")
        try:
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=self._log,
                stderr=self._log,
                env={
                    **os.environ,
                    **(env or {}),
                    "MERIT_REQUESTS": str(requests),
                    "MERIT_REPLIES": str(replies),
                },
                pass_fds=(requests, replies),
                start_new_session=True,  # Ctrl-C is for us to handle, and close() kills the whole group
                preexec_fn=die_with_parent,
            )
        finally:
            os.close(requests)
            os.close(replies)

    @property
    def pid(self) -> int:
        return self._process.pid

    def fileno(self) -> int:
        return self._replies

    @property
    def has_reply(self) -> bool:
        """Whether `receive` would return, or find the process dead, at once."""
        return b"\n" in self._unread or bool(wait_for_any([self], 0))

    @property
    def closed(self) -> bool:
        return self._log.closed

    def send(self, line: bytes) -> None:
        try:
            self._requests.write(line + b"\n")
            self._requests.flush()
        except BrokenPipeError:
            raise self._failure("stopped") from None

    def receive(self, idle_s: float, limit_s: float | None = None) -> bytes:
        """The next reply. Past `idle_s`, it is waited for only while the process works, up to `limit_s`.

        If the process dies or hangs, it is closed and ToolError is raised.
        """
        watch = Watch(self.pid, idle_s, limit_s) if limit_s else Watch(self.pid, math.inf, idle_s)
        while b"\n" not in self._unread:
            if not wait_for_any([self], watch.left_s):
                self.check(watch)
                continue
            chunk = os.read(self._replies, 1 << 16)
            if not chunk:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    self._process.wait(2)  # it may still be printing the cause
                raise self._failure("stopped")
            self._unread += chunk
        line, _, self._unread = self._unread.partition(b"\n")
        return line

    def check(self, watch: Watch) -> None:
        if watch.hung():
            raise self._failure(f"gave no answer in {time.monotonic() - watch.started:.0f} s")

    def _failure(self, what: str) -> ToolError:
        self._log.seek(max(0, self._log.seek(0, os.SEEK_END) - 1500))
        tail = self._log.read().decode(errors="replace").strip()
        self.close()
        return ToolError(f"{self.name} {what}" + (f"; it last printed:\n{tail}" if tail else ""))

    def signal(self, number: int) -> None:
        self._process.send_signal(number)

    def close(self, grace_s: float = 0) -> None:
        """Kill it: neither LibreOffice nor Blender holds anything to save, and both can hang at exit."""
        if self.closed:
            return
        deadline = time.monotonic() + grace_s
        while (left_s := deadline - time.monotonic()) > 0 and wait_for_any([self], left_s):
            if not os.read(self._replies, 1 << 16):
                break
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        with contextlib.suppress(BrokenPipeError):
            self._requests.close()
        os.close(self._replies)
        self._log.close()


def own_worker(module: str, arguments: Sequence[str], env: Mapping[str, str]) -> Child:
    """One of merit's modules, run as a process."""
    # The folder that holds this merit, in case it was found by a changed sys.path.
    folder = Path(__file__).resolve().parents[1]
    path = [os.environ.get("PYTHONPATH"), None if folder.name == "site-packages" else str(folder)]
    found = {"PYTHONPATH": os.pathsep.join(filter(None, path))}
    return Child("A worker", [sys.executable, "-P", "-m", module, *arguments], {**env, **found})


def wait_for_any(children: Iterable[Child], timeout_s: float) -> bool:
    """Whether one of them wrote or ended in time. `select` would fail with hundreds of workers."""
    poll = select.poll()
    for child in children:
        poll.register(child, select.POLLIN)
    return bool(poll.poll(math.ceil(1000 * timeout_s)))
