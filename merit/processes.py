"""Child processes that cannot outlive us, and that we never wait on for ever."""

import contextlib
import ctypes
import os
import select
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence

from merit.errors import ToolError

_PR_SET_PDEATHSIG = 1
_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None


def die_with_parent() -> None:
    """Have the kernel kill this process when the thread that started it ends, however it ends."""
    if _LIBC:
        _LIBC.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def timeout_s() -> float:
    """How long LibreOffice may take over one document before it counts as hung."""
    return float(os.environ.get("MERIT_TIMEOUT", 120))


class Child:
    """A server process that answers each line of a request pipe with a line on a reply pipe.

    It finds the two descriptors in MERIT_REQUESTS and MERIT_REPLIES, so whatever it prints
    cannot be mistaken for an answer. Start it from a thread that lives as long as it should.
    """

    def __init__(self, name: str, command: Sequence[str], env: Mapping[str, str] | None = None) -> None:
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
        """Readable when a reply is coming, for `select`."""
        return self._replies

    @property
    def has_reply(self) -> bool:
        """Whether a reply has been read ahead, which `select` would not see."""
        return b"\n" in self._unread

    @property
    def closed(self) -> bool:
        return self._log.closed

    def send(self, line: bytes) -> None:
        try:
            self._requests.write(line + b"\n")
            self._requests.flush()
        except BrokenPipeError:
            raise self._failure("stopped") from None

    def receive(self, timeout_s: float) -> bytes:
        """The next reply. If the process dies or hangs, it is closed and ToolError is raised."""
        deadline = time.monotonic() + timeout_s
        while b"\n" not in self._unread:
            if not select.select([self._replies], [], [], max(0, deadline - time.monotonic()))[0]:
                raise self._failure(f"gave no answer in {timeout_s:g} s")
            chunk = os.read(self._replies, 1 << 16)
            if not chunk:
                raise self._failure("stopped")
            self._unread += chunk
        line, _, self._unread = self._unread.partition(b"\n")
        return line

    def _failure(self, what: str) -> ToolError:
        self._log.seek(max(0, self._log.seek(0, os.SEEK_END) - 1500))
        tail = self._log.read().decode(errors="replace").strip()
        self.close()
        return ToolError(f"{self.name} {what}" + (f"; it last printed:\n{tail}" if tail else ""))

    def terminate(self) -> None:
        self._process.terminate()

    def close(self, grace_s: float = 0) -> None:
        """Kill it: neither LibreOffice nor Blender holds anything to save, and both can hang at exit."""
        if self.closed:
            return
        deadline = time.monotonic() + grace_s
        while (left_s := deadline - time.monotonic()) > 0 and select.select([self._replies], [], [], left_s)[
            0
        ]:
            if not os.read(self._replies, 1 << 16):
                break
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        with contextlib.suppress(BrokenPipeError):
            self._requests.close()
        os.close(self._replies)
        self._log.close()
