"""Workers on a Ray cluster. Each actor keeps one local worker warm, so the work is the same as at home."""

import logging
import os
import time
from dataclasses import dataclass
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any

from merit.capacity import WORKER_BYTES
from merit.errors import MeritError
from merit.model import Document
from merit.processes import timeout_s
from merit.run.job import ATTEMPTS, Job, Outcome
from merit.run.pool import LocalPool

os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
try:
    import ray
except ImportError:
    raise MeritError("--ray needs Ray: run `./setup.sh ray`, or `pip install '.[ray]'` in a clone") from None


class _RayWorker:
    def __init__(self, job: Job) -> None:
        self._job, self._pool = job, LocalPool(job, 1)
        self._notices = BufferingHandler(100)  # an actor's own output does not reach the user
        logging.getLogger("merit").addHandler(self._notices)

    def greet(self) -> Outcome:
        if Path(self._job.root, "run.json").exists():
            return Outcome()
        node = ray.util.get_node_ip_address()
        return Outcome(error=f"{self._job.root}: the node {node} does not share this folder", blame="machine")

    def make(self, document: Document) -> Outcome:
        self._pool.submit(0, document)
        outcome = self._pool.wait()[1]
        outcome.warnings += [notice.getMessage() for notice in self._notices.buffer]
        return outcome

    def close(self) -> None:
        self._pool.close()


@dataclass(eq=False)
class _Actor:
    handle: Any
    call: Any  # what it is doing, or None
    worker: int | None = None  # whose document it has, or had last
    greeted: bool = False


class RayPool:
    """Documents wait for any live actor, so the loss of a node only makes the run slower."""

    def __init__(self, job: Job, address: str, workers: int | None, documents: int) -> None:
        self._connected = not ray.is_initialized()
        try:
            if self._connected:
                ray.init(address, log_to_driver=False, logging_level=logging.ERROR)
        except (OSError, ValueError, RuntimeError, ray.exceptions.RayError) as error:
            raise MeritError(f"{address}: cannot join the Ray cluster: {error}") from None
        nodes = [node["Resources"] for node in ray.nodes() if node["Alive"]]
        with_gpus = [node for node in nodes if job.gpu and node.get("GPU")]
        room = [_workers_for(node) for node in with_gpus or nodes]
        self.size = max(1, min(workers or sum(room), documents))
        # Ray hands out a GPU in shares, and sets CUDA_VISIBLE_DEVICES to match.
        per_gpu = max((-(-n // node["GPU"]) for n, node in zip(room, with_gpus, strict=False)), default=0)
        share = int(1000 / per_gpu) / 1000 if per_gpu else 0
        self._class = ray.remote(num_cpus=1, num_gpus=share, scheduling_strategy="SPREAD")(_RayWorker)
        self._job = job
        self._waiting: dict[int, Document] = {}
        self._failed_starts = 0
        self._actors = [self._start() for _ in range(self.size)]

    def _start(self) -> _Actor:
        handle: Any = self._class.remote(self._job)
        return _Actor(handle, handle.greet.remote())

    def submit(self, worker: int, document: Document) -> None:
        self._waiting[worker] = document
        self._hand_out()

    def _hand_out(self) -> None:
        for worker in list(self._waiting):
            idle = [actor for actor in self._actors if actor.call is None]
            if idle:  # by choice the worker's last actor, which may hold the scene that its documents share
                actor = max(idle, key=lambda actor: actor.worker == worker)
                actor.worker, actor.call = worker, actor.handle.make.remote(self._waiting.pop(worker))

    def wait(self) -> tuple[int, Outcome]:
        deadline = time.monotonic() + 5 * timeout_s()
        while True:
            self._hand_out()
            calls = {actor.call: actor for actor in self._actors if actor.call is not None}
            if time.monotonic() > deadline and not any(actor.greeted for actor in self._actors):
                raise MeritError("the Ray cluster gives no worker: is a CPU free, and merit on each node?")
            for call in ray.wait(list(calls), timeout=1)[0]:
                actor = calls[call]
                working, outcome = actor.greeted, self._collect(actor)
                if working:
                    assert actor.worker is not None
                    return actor.worker, outcome
                if outcome.blame == "machine":
                    raise MeritError(outcome.error)

    def _collect(self, actor: _Actor) -> Outcome:
        try:
            outcome: Outcome = ray.get(actor.call)
        except ray.exceptions.RayError as error:
            ray.kill(actor.handle)
            self._failed_starts += not actor.greeted
            if self._failed_starts > ATTEMPTS * self.size:
                cause = "\n".join(str(error).strip().splitlines()[-5:])
                raise MeritError(
                    f"Ray's workers cannot start; is merit installed on each node?\n{cause}"
                ) from None
            self._actors[self._actors.index(actor)] = self._start()
            return Outcome(error=f"a Ray worker was lost: {error}", blame="tool")
        actor.call, actor.greeted = None, True
        return outcome

    def close(self) -> None:
        closing = [actor.handle.close.remote() for actor in self._actors if actor.call is None]
        ray.wait(closing, num_returns=len(closing), timeout=3)
        for actor in self._actors:
            ray.kill(actor.handle)
        if self._connected:
            ray.shutdown()


def _workers_for(resources: dict[str, float]) -> int:
    return int(min(resources.get("CPU", 0), max(1, resources.get("memory", 0) // WORKER_BYTES)))
