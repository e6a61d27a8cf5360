"""What workers are asked to do, and what they answer."""

from dataclasses import dataclass, field
from typing import Literal

from merit.blueprint.photo_options import PhotoOptions
from merit.blueprint.plan import Header
from merit.images import is_whole
from merit.model import Document
from merit.run.folder import Run, Sample

ATTEMPTS = 3
_ALWAYS_SHOWN = 4  # templates whose first page gets evidence unasked


@dataclass(frozen=True)
class Job:
    root: str
    digital: bool = True
    photos: bool = True
    evidence: bool = False
    blender: str | None = None
    device: str | None = None
    threads: int = 1  # for each worker's Blender
    gpu: bool = False  # whether the pool looks for GPUs, and workers offer it their renders

    def photo_options(self, header: Header) -> PhotoOptions:
        return header.photos.model_copy(update={"device": self.device or header.photos.device})

    def wants(self, sample: Sample) -> bool:
        return self.photos or sample.stage == "digital"

    def lacks_evidence(self, run: Run, sample: Sample) -> bool:
        document = sample.document
        first = document.index == 0 and sample.number == 1
        shown = self.evidence or (
            first and list(run.header.templates).index(document.template) < _ALWAYS_SHOWN
        )
        return shown and not is_whole(run.evidence_path(sample))

    def has_work(self, run: Run, document: Document) -> bool:
        samples = list(filter(self.wants, run.expected(document)))
        if not samples:
            return self.digital
        return any(not sample.is_done() or self.lacks_evidence(run, sample) for sample in samples)


Blame = Literal["document", "template", "tool", "machine"]


@dataclass
class Outcome:
    """What became of one document."""

    pages: int = 0  # made now
    photos: int = 0
    warnings: list[str] = field(default_factory=list)
    devices: list[str] = field(default_factory=list)  # that drew the photos
    versions: list[str] = field(default_factory=list)  # of the programs that were used
    stage: str = "digital"  # the last one begun
    error: str | None = None
    blame: Blame | None = None  # a tool is tried again; a template fails its documents; the machine, the run
