"""The Blenders that render on GPUs, shared by all workers of a pool.

The first one compiles the kernels, and more start while requests wait and memory allows. Nothing here
blocks: the pool calls `step` whenever a process has spoken, and once a second.
"""

import logging
import platform
import signal
import subprocess
import time
from collections import Counter, deque
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import Literal

import orjson

from merit import resources
from merit.blueprint.photo_options import PhotoOptions
from merit.errors import MeritError
from merit.locks import lock_file
from merit.photo.render.blender import PATIENCE, Blender, Request, no_such_gpu
from merit.processes import Child, Watch, timeout_s

MOST_PER_GPU = 8  # each spends part of its time on the processor, loading a scene
BLENDER_BYTES = 3 << 30  # an allowance for kernels, path states and textures
PIXEL_BYTES = 400  # and for the passes and the denoiser
_COMPILE_LIMIT_S = 4 * 3600
_LOADING_S = 20  # a start that takes longer is compiling, not loading what was compiled before
_SPEED_UP = 10  # the least that a GPU gains over one slow core
_TRIES = 3  # failures in a row, after which the GPU is given up

Reply = tuple[int, dict[str, str]]  # for a worker: see GpuQueue
_log = logging.getLogger("merit")


@dataclass(eq=False)
class _Renderer:
    blender: Blender
    gpu: int
    watch: Watch
    state: Literal["starting", "compiling", "idle", "busy"] = "starting"
    worker: int | None = None  # whose request it has


class Gpus:
    def __init__(self, command: list[str], options: PhotoOptions) -> None:
        self._command, self._options = command, options
        self._engine = "light" if options.engine == "split" else options.engine
        self._renderers: list[_Renderer] = []
        self._room: list[int] = [1]  # how many Blenders each GPU takes
        self._waiting: deque[tuple[int, Request]] = deque()
        self._replies: list[Reply] = []
        self._failures = 0
        self._given_up: str | None = None
        self._warm = self._announced = False
        self._began, self._held = time.time(), ExitStack()
        self._lock_path = resources.cache_folder() / f"gpu-{platform.node()}-{self._engine}.lock"
        self._lock = self._held.enter_context(lock_file(self._lock_path))
        self.warnings: list[str] = []

    @property
    def children(self) -> list[Child]:
        return [renderer.blender.child for renderer in self._renderers]

    def submit(self, worker: int, request: Request) -> None:
        self._waiting.append((worker, request))

    def forget(self, worker: int) -> None:
        """Of a worker that is gone. Its successor must not get the reply."""
        self._waiting = deque(entry for entry in self._waiting if entry[0] != worker)
        self._replies = [reply for reply in self._replies if reply[0] != worker]
        for renderer in self._renderers:
            if renderer.worker == worker:
                renderer.worker = None

    def step(self) -> list[Reply]:
        for renderer in list(self._renderers):
            try:
                if not renderer.blender.child.closed:
                    self._advance(renderer)
            except MeritError as error:
                self._lose(renderer, str(error))
        if not self._given_up:
            self._start_more()
        slow = not self._warm and time.time() - self._began > min(_LOADING_S, timeout_s() / 2)
        if slow and not (self._announced or self._given_up):
            self._announce()
        while self._waiting and (self._given_up or (slow and self._options.device == "auto")):
            self._decline(self._waiting.popleft()[0], self._given_up or "")
        replies, self._replies = self._replies, []
        return replies

    def _announce(self) -> None:
        self._announced = True
        meanwhile = (
            "Photos are made on the CPU meanwhile" if self._options.device == "auto" else "Photos wait"
        )
        _log.warning(
            "Blender is compiling for the GPU. That is done once on a machine, and can take over a quarter "
            f"of an hour. {meanwhile}."
        )

    def _advance(self, renderer: _Renderer) -> None:
        child = renderer.blender.child
        if not child.has_reply:
            if renderer.state != "idle":
                child.check(renderer.watch)
        elif renderer.state == "starting":
            self._greet(renderer)
        else:
            reply = orjson.loads(child.receive(timeout_s()))
            if renderer.state == "busy":
                self._failures = 0
                self._replies += [] if renderer.worker is None else [(renderer.worker, reply)]
            elif not self._warm:
                self._warm = True
                self._lock_path.with_suffix(".done").touch()
                self._held.close()
            renderer.state, renderer.worker = "idle", None
            child.signal(signal.SIGSTOP)  # Cycles spins on a core for as long as it keeps a scene's data
        if renderer.state == "idle" and self._waiting:
            renderer.worker, request = self._waiting.popleft()
            self._send(renderer, request, "busy")

    def _greet(self, renderer: _Renderer) -> None:
        gpus = renderer.blender.hello()["gpus"]
        if not self._warm:
            each = BLENDER_BYTES + PIXEL_BYTES * self._options.size[0] * self._options.size[1]
            self._room = [_room(free, each) for free in free_bytes([id_ for _, id_ in gpus])]
        if not gpus:
            self._give_up(no_such_gpu(self._options.device), quietly=not self._warm)
        elif not any(self._room):
            self._give_up(f"no GPU has {each / 2**30:.1f} GB of memory free")
        elif not self._room[renderer.gpu]:
            self._remove(renderer)
        else:
            request = renderer.blender.request("warm_up", {}, engine=self._engine)
            self._send(renderer, request, "compiling")

    def _send(self, renderer: _Renderer, request: Request, state: Literal["compiling", "busy"]) -> None:
        child = renderer.blender.child
        # A driver that waits on a hung GPU keeps the processor busy, so a render has a close limit too.
        limit_s = _COMPILE_LIMIT_S if state == "compiling" else timeout_s() + request["work_s"] / _SPEED_UP
        renderer.state, renderer.watch = state, Watch(child.pid, timeout_s(), limit_s)
        child.signal(signal.SIGCONT)
        child.send(orjson.dumps(request))

    def _start_more(self) -> None:
        """One at a time on each GPU; and until the kernels are compiled, one on the whole machine."""
        counts = Counter(renderer.gpu for renderer in self._renderers)
        starting = {one.gpu for one in self._renderers if one.state in ("starting", "compiling")}
        if self._warm:
            wanted = len(self._waiting) - len(starting)
        else:
            wanted = int(not self._renderers and self._may_compile())
        free = [gpu for gpu, room in enumerate(self._room) if counts[gpu] < room and gpu not in starting]
        for gpu in sorted(free, key=counts.__getitem__)[: max(0, wanted)]:
            options = self._options
            blender = Blender(self._command, device=options.device, engine=options.engine, gpu=gpu)
            watch = Watch(blender.child.pid, timeout_s(), PATIENCE * timeout_s())
            self._renderers.append(_Renderer(blender, gpu, watch))

    def _may_compile(self) -> bool:
        """Shards and Ray's actors have a pool each. One compiles, and the others load what it leaves."""
        done = self._lock_path.with_suffix(".done")
        return (done.exists() and done.stat().st_mtime >= self._began) or self._lock.take()

    def _lose(self, renderer: _Renderer, cause: str) -> None:
        self._remove(renderer)
        if renderer.worker is not None:
            self._decline(renderer.worker, cause)
        # Beside others, the likeliest cause is that the GPU's memory is full.
        if others := sum(other.gpu == renderer.gpu for other in self._renderers):
            self._room[renderer.gpu] = others
            return
        self._failures += 1
        if self._failures >= _TRIES:
            self._give_up(cause)

    def _decline(self, worker: int, cause: str) -> None:
        self._replies.append((worker, {} if self._options.device == "auto" else {"error": cause}))

    def _give_up(self, cause: str, quietly: bool = False) -> None:
        self._given_up = cause
        for renderer in self._renderers:
            if renderer.worker is not None:
                self._decline(renderer.worker, cause)
        self._stop()
        if self._options.device == "auto" and not quietly:
            self.warnings.append(f"photos are made on the CPU, as the GPU cannot be used: {cause}")

    def _remove(self, renderer: _Renderer) -> None:
        self._renderers.remove(renderer)
        renderer.blender.close()

    def _stop(self) -> None:
        while self._renderers:
            self._remove(self._renderers[0])
        self._held.close()

    def close(self) -> None:
        if self._announced and not (self._warm or self._given_up) and self._options.device == "auto":
            _log.warning("The run ended before the compiling did. With `--device gpu`, a run waits for it.")
        self._stop()


def _room(free: int | None, each: int) -> int:
    return 1 if free is None else min(MOST_PER_GPU, free // each)


def free_bytes(ids: list[str]) -> list[int | None]:
    """The free memory of the GPUs that Cycles knows by these ids. Only NVIDIA's can be asked."""
    free: dict[str, int] = {}
    with suppress(OSError, ValueError, subprocess.SubprocessError):
        query = ["nvidia-smi", "--query-gpu=pci.bus_id,memory.free", "--format=csv,noheader,nounits"]
        for line in subprocess.check_output(query, text=True, timeout=30).splitlines() if ids else ():
            address, mebibytes = line.lower().split(",")
            free[address.strip().partition(".")[0][-10:]] = int(mebibytes) << 20  # as 0000:3b:00
    least = min(free.values(), default=None)  # OpenGL does not say which GPU it has
    return [next((free[key] for key in free if key in id_.lower()), least) for id_ in ids]
