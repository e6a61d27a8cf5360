"""Drive a run: hand out the documents that lack something, retry what a tool lost, and sum up."""

import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from importlib import import_module
from itertools import groupby
from pathlib import Path

import orjson
from pydantic import PositiveInt

from merit import capacity
from merit.blueprint.photo_options import Device
from merit.blueprint.plan import Header, Plan
from merit.errors import MeritError
from merit.files import require_local, write_bytes
from merit.model import Document
from merit.photo.render.blender import check_device
from merit.processes import require_posix
from merit.run.claim import claim, record_versions
from merit.run.folder import Run
from merit.run.job import ATTEMPTS, Job, Outcome
from merit.run.pool import LocalPool, Pool
from merit.schema import Section

_LISTED_FAILURES = 100
_LONGEST_STRETCH = 64  # documents
_HOPELESS = 4  # documents in a row that a tool lost on every attempt


class RunOptions(Section):
    """How to work. None of this changes what a page or a label is."""

    workers: PositiveInt | None = None  # by default one a core, as far as memory allows
    digital_only: bool = False
    evidence: bool = False  # draw the labels on every image, not only on a few
    blender: str | None = None  # a Blender program, instead of the bpy wheel
    device: Device | None = None  # overrides `photos.device`
    shard: tuple[int, int] | None = None  # (i, n): the i-th of n parts, from 0
    ray: str | None = None  # the address of a Ray cluster
    progress: Callable[..., object] | None = None  # called with the Summary after each document


@dataclass
class Summary:
    run: Path
    documents: int  # in the plan
    made: int = 0
    kept: int = 0  # finished earlier
    left: int = 0  # another shard's, or not printed yet when only photos are taken
    failed: int = 0
    pages: int = 0  # made now
    photos: int = 0
    seconds: float = 0
    workers: int = 0
    devices: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    failures: dict[str, str] = field(default_factory=dict)  # the first ones; all are under RUN/failures

    @property
    def ok(self) -> bool:
        return self.failed == 0


def execute(plan: Plan, root: Path, options: RunOptions, *, digital: bool = True) -> Summary:
    """Carry out `plan` in the folder `root`. Unless `digital`, only photograph what is printed."""
    started = time.monotonic()
    require_local(root)
    run, header = Run(root), plan.header
    photos = not options.digital_only and header.photos.share > 0
    job = Job(str(root.resolve()), digital, photos, options.evidence, options.blender, options.device)
    job = replace(job, gpu=photos and job.photo_options(header).wants_gpu)
    _check(options, job, plan)
    with claim(run, plan if digital else None, options.shard):
        run = Run(root)
        summary = Summary(root, sum(header.counts.values()))
        with closing(_pool(job, options, header)) as pool:
            summary.workers = pool.size
            _Dispatcher(run, pool, summary, options).work(_batches(run, job, header.counts, options, summary))
        run.write_labels()
        if summary.pages or summary.photos or not run.contact_sheet_path.exists():
            from merit.run.evidence import write_contact_sheet

            write_contact_sheet(run)
    summary.seconds = round(time.monotonic() - started, 2)
    return summary


def _check(options: RunOptions, job: Job, plan: Plan) -> None:
    """Refuse what cannot work before anything is written."""
    require_posix()
    if options.shard and not 0 <= options.shard[0] < options.shard[1]:
        raise MeritError("a shard is I/N, with I from 0 to N - 1")
    if options.ray:  # the tools and devices that count are the cluster's
        import_module("merit.run.cluster")
        return
    if job.digital and any(template.needs_office for template in plan.header.templates.values()):
        from merit.digital.docx.office import find_uno_python

        find_uno_python()
    if job.photos:
        check_device(job.photo_options(plan.header), job.blender)


def _pool(job: Job, options: RunOptions, header: Header) -> Pool:
    documents = sum(header.counts.values())
    if options.ray:
        from merit.run.cluster import RayPool

        return RayPool(job, options.ray, options.workers, documents)
    size = max(1, min(options.workers or capacity.default_workers(), documents))
    # Cores that no worker takes go to Blender, unless the user has chosen to leave them free.
    return LocalPool(replace(job, threads=1 if options.workers else max(1, capacity.cores() // size)), size)


def _batches(
    run: Run, job: Job, counts: dict[str, int], options: RunOptions, summary: Summary
) -> Iterator[list[Document]]:
    """Documents with work to do. Those that share a scene go to one worker, which solves it once."""
    asked = (
        document for document in run.plan.documents() if document.index < counts.get(document.template, 0)
    )
    part, parts = options.shard or (0, 1)
    for number, (_, sharing) in enumerate(groupby(asked, key=lambda d: d.scene_group or d.id)):
        batch = []
        for document in sharing:
            if number % parts != part or not (job.digital or run.page_count(document)):
                summary.left += 1
            elif job.has_work(run, document):
                batch.append(document)
            else:
                summary.kept += 1
        if batch:
            yield batch


class _Dispatcher:
    def __init__(self, run: Run, pool: Pool, summary: Summary, options: RunOptions) -> None:
        self._run, self._pool, self._summary, self._options = run, pool, summary, options
        self._queues: dict[int, deque[Document]] = {worker: deque() for worker in range(pool.size)}
        self._attempts: Counter[str] = Counter()
        self._broken: dict[str, Outcome] = {}  # templates that cannot be filled at all
        self._lost_in_a_row = 0
        self._versions: set[str] = set()

    def work(self, batches: Iterator[list[Document]]) -> None:
        for worker in self._queues:
            self._feed(worker, batches)
        while any(self._queues.values()):
            worker, outcome = self._pool.wait()
            if self._settle(self._queues[worker][0], outcome):
                self._queues[worker].popleft()
            self._feed(worker, batches)
            if self._options.progress:
                self._options.progress(self._summary)

    def _feed(self, worker: int, batches: Iterator[list[Document]]) -> None:
        queue = self._queues[worker]
        while True:
            if not queue:
                self._fill(queue, batches)
            if not queue:
                return
            if queue[0].template not in self._broken:
                self._pool.submit(worker, queue[0])
                return
            self._fail(queue[0], self._broken[queue.popleft().template])

    def _fill(self, queue: deque[Document], batches: Iterator[list[Document]]) -> None:
        """Give a worker a stretch of documents, so that few workers have to prepare each template.

        Stretches shrink towards the end, so that all workers finish together.
        """
        summary = self._summary
        taken = summary.made + summary.kept + summary.left + summary.failed
        taken += sum(map(len, self._queues.values()))
        sharers = self._pool.size * (self._options.shard or (0, 1))[1]
        wanted = min(_LONGEST_STRETCH, (summary.documents - taken) // (2 * sharers))
        for batch in batches:
            queue.extend(batch)
            last = batch[-1].index + 1 == self._run.header.counts[batch[-1].template]
            if last or len(queue) >= wanted:
                return

    def _settle(self, document: Document, outcome: Outcome) -> bool:
        """Record an outcome. False if the document gets another attempt."""
        summary = self._summary
        summary.pages += outcome.pages
        summary.photos += outcome.photos
        summary.warnings += [warning for warning in outcome.warnings if warning not in summary.warnings]
        summary.devices = list(dict.fromkeys(summary.devices + outcome.devices))
        if not self._versions.issuperset(outcome.versions):
            self._versions.update(outcome.versions)
            record_versions(self._run, self._versions)
        if outcome.blame == "machine":
            raise MeritError(f"{outcome.error}; nothing finished is lost, and the same command resumes")
        self._attempts[document.id] += 1
        if outcome.blame == "tool" and self._attempts[document.id] < ATTEMPTS:
            return False
        del self._attempts[document.id]
        if outcome.blame is None:
            summary.made += 1
            self._run.failure_path(document).unlink(missing_ok=True)
        else:
            self._fail(document, outcome)
        if outcome.blame == "template":
            self._broken[document.template] = outcome
        self._lost_in_a_row = self._lost_in_a_row + 1 if outcome.blame == "tool" else 0
        if self._lost_in_a_row >= _HOPELESS:
            raise MeritError(
                f"stopped after {_HOPELESS} documents in a row: {outcome.error}\nTry `merit doctor`."
            )
        return True

    def _fail(self, document: Document, outcome: Outcome) -> None:
        self._summary.failed += 1
        if len(self._summary.failures) < _LISTED_FAILURES:
            self._summary.failures[document.id] = outcome.error or ""
        failure = {"document": document.id, "template": document.template, "stage": outcome.stage}
        write_bytes(self._run.failure_path(document), orjson.dumps(failure | {"cause": outcome.error}))
