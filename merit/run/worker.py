"""The unit of work, the same under every executor: one document, to pages and then to photos."""

import os
import signal
import sys
import traceback
from contextlib import ExitStack, closing, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import orjson

from merit.blueprint.plan import scene_for
from merit.errors import DocumentError, MeritError, ToolError
from merit.files import write_bytes
from merit.images import encode_png, read_image
from merit.model import Document, Page
from merit.processes import become_worker
from merit.run.evidence import write_evidence
from merit.run.folder import Run, Sample
from merit.run.job import Job, Outcome
from merit.run.presses import Presses

if TYPE_CHECKING:
    from merit.digital.press import Printed
    from merit.photo.photographer import Photographer
    from merit.photo.render.blender import Request


class Worker:
    """Owns a LibreOffice and a Blender. Each stage is imported only if the job has it."""

    def __init__(self, job: Job, number: int, pool: "_Pipes") -> None:
        self._job, self._number, self._pool = job, number, pool
        self._run = Run(job.root)
        self._owned = ExitStack()
        # Documents arrive template by template.
        self._presses = self._owned.enter_context(closing(Presses(self._run.header.pages, 1, self._keep)))

    def warm_up(self) -> None:
        """Start the tools now, so that they load while we do."""
        if self._job.digital and any(one.needs_office for one in self._run.header.templates.values()):
            _ = self._presses.office
        if self._job.photos:
            _ = self._photographer

    @cached_property
    def _labels(self) -> set[str]:
        return set(self._run.labels())

    @cached_property
    def _photographer(self) -> "Photographer":
        from merit.photo.photographer import Photographer

        job = self._job
        photographer = Photographer(
            job.photo_options(self._run.header),
            blender=job.blender,
            worker=self._number,
            threads=job.threads,
            gpus=self._pool if job.gpu else None,
        )
        return self._owned.enter_context(photographer)

    def _keep(self, template: str, folder: Path) -> None:
        for file in folder.iterdir():
            kept = self._run.templates_path / template / file.name
            if not kept.exists():
                write_bytes(kept, file.read_bytes())

    def make(self, document: Document) -> Outcome:
        outcome = Outcome()
        try:
            self.warm_up()
            self._make(document, outcome)
        except DocumentError as error:
            outcome.error, outcome.blame = str(error), "document"
        except ToolError as error:
            outcome.error, outcome.blame = str(error), "tool"
        except MeritError as error:
            outcome.error, outcome.blame = (
                str(error),
                "template" if outcome.stage == "digital" else "document",
            )
        except OSError as error:
            outcome.error, outcome.blame = f"{error.filename or self._run.root}: {error.strerror}", "machine"
        except Exception:  # a fault of ours that one document met must not end the others
            outcome.error, outcome.blame = traceback.format_exc(limit=-4), "document"
        return outcome

    def _make(self, document: Document, outcome: Outcome) -> None:
        run, pages = self._run, {}
        flat = [sample for sample in run.expected(document) if sample.stage == "digital"]
        if self._job.digital and not (flat and all(sample.is_done() for sample in flat)):
            printed = self._presses.print(run.header.templates[document.template], document, run.header.seed)
            self._store(document, printed)
            pages = dict(enumerate(printed.pages, 1))
            outcome.pages, outcome.warnings = len(pages), printed.warnings
            if run.header.templates[document.template].needs_office:
                outcome.versions.append(f"LibreOffice {self._presses.office.version}")
        for sample in filter(self._job.wants, run.expected(document)):
            self._pool.say(b"")
            if sample.stage == "photo" and not sample.is_done():
                outcome.stage = "photo"
                page = pages.get(sample.number) or self._load(document, sample.number)
                if device := self._photograph(sample, page):
                    outcome.devices.append(device)
                    outcome.versions.append(f"Blender {self._photographer.version}")
                outcome.photos += 1
            if self._job.lacks_evidence(run, sample):
                write_evidence(sample, run.evidence_path(sample))

    def _store(self, document: Document, printed: "Printed") -> None:
        labels = {entity["label"] for page in printed.pages for entity in page.annotation["form"]}
        for label in labels - self._labels:
            self._run.add_label(label)
            self._labels.add(label)
        if printed.pdf:
            write_bytes(self._run.pdf_path(document), printed.pdf)
        for page in reversed(printed.pages):  # the first page's annotation marks the document as whole
            info = page.annotation["page"]
            sample = self._run.sample(document, "digital", info["number"])
            write_bytes(
                sample.image_path, encode_png(page.image, info["size_px"][0] / info["size_mm"][0] * 25.4)
            )
            write_bytes(sample.annotation_path, orjson.dumps(page.annotation))

    def _load(self, document: Document, number: int) -> Page:
        sample = self._run.sample(document, "digital", number)
        return Page(read_image(sample.image_path), sample.annotation())

    def _photograph(self, sample: Sample, page: Page) -> str | None:
        """Returns the device that drew it."""
        scene = scene_for(self._run.header, sample.document, sample.number)
        assert scene
        photo = self._photographer.shoot(page.drawn(), scene)
        for suffix, data in photo.extras.items():
            write_bytes(sample.extra_path(suffix), data)
        write_bytes(sample.image_path, photo.image)
        write_bytes(sample.annotation_path, orjson.dumps(photo.annotation, option=orjson.OPT_SERIALIZE_NUMPY))
        return photo.device

    def close(self) -> None:
        self._owned.close()


class _Pipes:
    """The pool's end of the talk. It sends documents, and replies to what is asked of a GPU."""

    def __init__(self) -> None:
        self.requests = os.fdopen(int(os.environ["MERIT_REQUESTS"]), "rb")
        self._replies = os.fdopen(int(os.environ["MERIT_REPLIES"]), "wb")

    def say(self, line: bytes) -> None:
        """An empty line is a sign of life."""
        self._replies.write(line + b"\n")
        self._replies.flush()

    def send(self, request: "Request") -> None:
        self.say(orjson.dumps(request))

    def receive(self) -> dict[str, str]:
        return dict(orjson.loads(self.requests.readline()))


def serve() -> None:
    """Answer each document on the request pipe with its outcome."""
    pool = _Pipes()
    become_worker()
    worker = Worker(Job(**orjson.loads(sys.argv[1])), int(sys.argv[2]), pool)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with closing(worker), suppress(SystemExit):
        for line in pool.requests:
            pool.say(orjson.dumps(worker.make(Document(**orjson.loads(line)))))
    os._exit(0)  # unloading the libraries takes longer than a page


if __name__ == "__main__":
    serve()
