"""Talking to Blender's long-lived process."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Protocol, TypedDict

import orjson

from merit.blueprint.photo_options import PhotoOptions
from merit.errors import MeritError, ToolError
from merit.photo.render.programs import OLDEST, find_blender, is_wheel, remedy
from merit.photo.scene.own_files import own_files
from merit.processes import Child, timeout_s

Arrays = dict[str, Any]
PATIENCE = 10  # timeouts for which a Blender that uses the processor is taken to be working
_MESA = Path("/usr/share/glvnd/egl_vendor.d/50_mesa.json")


class Hello(TypedDict):
    version: list[int]
    gpus: list[tuple[str, str]]  # name and id
    worlds: str  # the folder of its HDRIs


class Request(TypedDict):
    verb: str
    file: str  # of the arrays that go in
    answer: str  # of those that come back
    settings: dict[str, Any]
    work_s: float  # far more than a slow core would need for it


class GpuQueue(Protocol):
    """The way to the Blenders that hold a GPU. A reply without `device` says that none took the request."""

    def send(self, request: Request) -> None: ...

    def receive(self) -> dict[str, str]: ...


class Blender:
    """Starts in the background. After a crash or a hang, the next request starts a fresh one."""

    def __init__(
        self, command: list[str], threads: int = 1, *, device: str = "cpu", engine: str = "", gpu: int = 0
    ) -> None:
        self._command = command
        self._start = {"device": device, "engine": engine, "gpu": gpu, "threads": threads}
        self._scratch = tempfile.TemporaryDirectory(prefix="merit-blender-")
        self.drew_on = ""  # the device of the latest answer
        self._launch()

    def _launch(self) -> None:
        self._hello: Hello | None = None
        self._waiting = False
        env = {"OPENBLAS_NUM_THREADS": "1", "TMPDIR": self._scratch.name}
        if self._start["device"] != "cpu":  # room for Cycles' kernels among the driver's compiled programs
            env["CUDA_CACHE_MAXSIZE"] = os.environ.get("CUDA_CACHE_MAXSIZE", str(4 << 30))
        else:
            env["MERIT_THREADS"] = str(self._start["threads"])
            if _MESA.exists():  # or EEVEE would take a GPU by itself
                env |= {"LIBGL_ALWAYS_SOFTWARE": "1", "__EGL_VENDOR_LIBRARY_FILENAMES": str(_MESA)}
        self.child = Child("Blender", self._command, env)
        self.child.send(orjson.dumps(self._start))

    def hello(self) -> Hello:
        """Wait until it is ready."""
        if self.child.closed or self._waiting:  # an answer that nobody read would be taken for the next
            self.child.close()
            self._launch()
        self._hello = self._hello or orjson.loads(self.child.receive(timeout_s(), PATIENCE * timeout_s()))
        if tuple(self._hello["version"]) < OLDEST:
            raise MeritError(f"{self._command[0]}: Blender {self.version} is too old: {remedy()}")
        return self._hello

    @property
    def version(self) -> str | None:
        return ".".join(map(str, self._hello["version"])) if self._hello else None

    def request(self, verb: str, arrays: Arrays, work_s: float = 0, **settings: Any) -> Request:
        import numpy as np  # a run's parent process only looks for Blender, and should start quickly

        stem = f"{self._scratch.name}/{verb}-{settings.get('engine', '')}"
        np.savez(f"{stem}.npz", **arrays)
        return Request(
            verb=verb, file=f"{stem}.npz", answer=f"{stem}.out.npz", settings=settings, work_s=work_s
        )

    def ask(self, verb: str, arrays: Arrays, **settings: Any) -> Arrays:
        with self.asking(self.request(verb, arrays, **settings)) as answer:
            return answer()

    @contextmanager
    def asking(self, request: Request, queue: GpuQueue | None = None) -> Iterator[Callable[[], Arrays]]:
        """Yields what waits for the answer. A GPU works on it meanwhile; if none does, this Blender will."""
        unread = [queue] if queue else []

        def answer() -> Arrays:
            reply = unread.pop().receive() if unread else {}
            if "error" in reply:
                raise ToolError(reply["error"])
            return self._read(request, reply or self._exchange(request))

        if queue:
            queue.send(request)
        try:
            yield answer
        finally:
            for left in unread:
                left.receive()

    def _exchange(self, request: Request) -> dict[str, str]:
        self.hello()
        self._waiting = True
        self.child.send(orjson.dumps(request))
        limit_s = PATIENCE * timeout_s() + request["work_s"]
        reply: dict[str, str] = orjson.loads(self.child.receive(timeout_s(), limit_s))
        self._waiting = False
        return reply

    def _read(self, request: Request, reply: dict[str, str]) -> Arrays:
        import numpy as np

        if "unreadable" in reply:
            raise MeritError(f"{request['settings']['path']}: {reply['unreadable']}")
        self.drew_on = reply["device"]
        try:
            with np.load(request["answer"]) as answer:
                return dict(answer)
        except (OSError, ValueError) as error:
            raise ToolError(f"Blender's answer cannot be read: {error}") from error

    def close(self) -> None:
        self.child.close()
        self._scratch.cleanup()


def no_such_gpu(device: str) -> str:
    return f"device '{device}' was asked for, but Blender finds no such GPU; use device 'auto' or 'cpu'"


def check_device(options: PhotoOptions, blender: str | None = None) -> None:
    """Refuse a Blender that is missing or too old, missing assets, and a GPU that is asked for and absent."""
    command, demanded = find_blender(blender), options.device not in ("auto", "cpu")
    own_files(options)
    if demanded or not is_wheel(command):
        device = options.device if demanded else "cpu"
        with closing(Blender(command, device=device, engine=options.engine)) as process:
            if not process.hello()["gpus"] and demanded:
                raise MeritError(no_such_gpu(device))
