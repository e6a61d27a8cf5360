"""The files of a run, for those who write it and those who read it."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any

import orjson

from merit.blueprint.plan import VERSION as BLUEPRINT_VERSION
from merit.blueprint.plan import Header, Plan, read_blueprint, scene_for
from merit.errors import MeritError
from merit.files import reading, write_bytes
from merit.images import is_whole
from merit.model import OTHER, Annotation, Document, Stage

FORMAT = "merit-run"
VERSION = 1
STAGES: tuple[Stage, ...] = ("digital", "photo")
_DOCUMENTS_PER_FOLDER = 1000


def release() -> dict[str, Any]:
    """What a run notes of the merit that begins it. Two checkouts may claim one version."""
    return {"merit": version("merit"), "blueprint_version": BLUEPRINT_VERSION}


def read_json(path: Path) -> Any:
    with reading(path):
        data = path.read_bytes()
    try:
        return orjson.loads(data)
    except orjson.JSONDecodeError as error:
        raise MeritError(f"{path}: not JSON: {error}") from None


def write_json(path: Path, data: Any) -> None:
    write_bytes(path, orjson.dumps(data, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE))


@dataclass(frozen=True)
class Sample:
    """One image of one page. Its annotation is written last, so the sample is whole if that exists."""

    document: Document
    stage: Stage
    number: int  # the page, from 1
    folder: Path

    @property
    def name(self) -> str:
        return f"{self.document.id}_{self.number}"

    @property
    def image_path(self) -> Path:
        return self.folder / "images" / f"{self.name}.{'png' if self.stage == 'digital' else 'jpg'}"

    @property
    def annotation_path(self) -> Path:
        return self.folder / "annotations" / f"{self.name}.json"

    @property
    def is_copy(self) -> bool:
        """A page that an earlier document has too. It is kept only to be photographed again."""
        return self.stage == "digital" and self.document.copy > 0

    def extra_path(self, suffix: str) -> Path:
        """Dense ground truth, such as `.dense.npz`."""
        return self.folder / "dense" / f"{self.name}{suffix}"

    def exists(self) -> bool:
        return self.annotation_path.exists() and self.image_path.exists()

    def is_done(self) -> bool:
        """Also whether the image has its ending, which a power cut or a broken copy can take."""
        return self.annotation_path.exists() and is_whole(self.image_path)

    def annotation(self) -> Annotation:
        annotation: Annotation = read_json(self.annotation_path)
        return annotation


class Run:
    def __init__(self, root: str | Path) -> None:
        self.root = Path(root)
        self.manifest_path = self.root / "run.json"
        self.blueprint_path = self.root / "blueprint.jsonl"
        self.labels_path = self.root / "labels.json"
        self.contact_sheet_path = self.root / "contact-sheet.jpg"
        self._found_labels = self.root / ".labels"
        self.failures_path = self.root / "failures"
        self.templates_path = self.root / "templates"  # generated layouts, as ordinary templates

    @classmethod
    def open(cls, root: str | Path) -> "Run":
        """An existing run, of a version that this merit can read."""
        run = cls(root)
        run.manifest()
        return run

    def manifest(self) -> dict[str, Any]:
        manifest = read_json(self.manifest_path) if self.manifest_path.exists() else None
        if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
            raise MeritError(f"{self.root}: not a run (it has no run.json of merit's)")
        if manifest.get("version") != VERSION:
            raise MeritError(f"{self.root}: run version {manifest.get('version')} needs a newer merit")
        return manifest

    @cached_property
    def plan(self) -> Plan:
        return read_blueprint(self.blueprint_path)

    @property
    def header(self) -> Header:
        return self.plan.header

    def earlier_plan(self) -> Plan | None:
        """Its plan, if another release of merit began it."""
        begun = self.manifest_path.exists() and self.blueprint_path.exists()
        return self.plan if begun and not release().items() <= self.manifest().items() else None

    def labels(self) -> list[str]:
        """Every label that the run can hold, `other` first, in a stable order."""
        planned = (label for template in self.header.templates.values() for label in template.label_names)
        found = sorted(map(read_json, self._found_labels.glob("*.json")))
        return list(dict.fromkeys([OTHER, *planned, *found]))

    def add_label(self, label: str) -> None:
        """Note a label that no plan could foresee, such as that of a value computed from two fields."""
        name = hashlib.sha256(label.encode()).hexdigest()[:24]
        write_bytes(self._found_labels / f"{name}.json", orjson.dumps(label))

    def write_labels(self) -> None:
        write_json(self.labels_path, self.labels())

    def _folder(self, stage: Stage, document: Document) -> Path:
        return self.root / stage / document.template / f"{document.index // _DOCUMENTS_PER_FOLDER:03d}"

    def sample(self, document: Document, stage: Stage, number: int) -> Sample:
        return Sample(document, stage, number, self._folder(stage, document))

    def pdf_path(self, document: Document) -> Path:
        return self._folder("digital", document) / "pdf" / f"{document.id}.pdf"

    def evidence_path(self, sample: Sample) -> Path:
        return self.root / "evidence" / sample.folder.relative_to(self.root) / f"{sample.name}.jpg"

    def failure_path(self, document: Document) -> Path:
        return self.failures_path / f"{document.id}.json"

    def page_count(self, document: Document) -> int:
        """0 until the whole document is printed: its first page's annotation is written last of all."""
        first = self.sample(document, "digital", 1)
        return first.annotation()["page"]["count"] if first.annotation_path.exists() else 0

    def expected(self, document: Document) -> list[Sample]:
        """The samples that a printed document has once it is photographed too."""
        numbers = range(1, self.page_count(document) + 1)
        photographed = [number for number in numbers if scene_for(self.header, document, number)]
        return [self.sample(document, "digital", number) for number in numbers] + [
            self.sample(document, "photo", number) for number in photographed
        ]

    def samples(self, stage: Stage | None = None) -> Iterator[Sample]:
        """Every finished sample, in the blueprint's order. The copies of a page give one digital sample."""
        for document in self.plan.documents():
            for sample in self.expected(document):
                if stage in (None, sample.stage) and not sample.is_copy and sample.exists():
                    yield sample

    def failures(self) -> Iterator[dict[str, str]]:
        """`document`, `template`, `stage` and `cause` of each document that failed when last tried."""
        return map(read_json, sorted(self.failures_path.glob("*.json")))
