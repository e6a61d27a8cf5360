"""Audit a run without trusting the generator."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from merit.audit.document import audit_document
from merit.audit.faults import Check, Fault, quoted
from merit.audit.leaks import finding_leaks
from merit.audit.ocr import check_tesseract
from merit.audit.strays import Strays
from merit.dataset.splits import split_plan
from merit.errors import MeritError
from merit.parallel import parallel_map, workers_for
from merit.run.folder import Run, read_json

MAX_FAULTS = 200  # kept for each check; all are counted
OCR_DOCUMENTS = 10
_DOCUMENTS_PER_WORKER = 4
_NOTES = {
    "failed": "Documents that failed when they were made (see failures/): {:,}",
    "untaken": "Photos that `merit render` has yet to take: {:,}",
    "derived": "Lines that a filter computed, checked against the page but not the blueprint: {:,}",
    "withheld": "Pages that exports leave out, since another split has them: {:,}",
    "without_template": "Documents whose template is gone, so that a value without a field goes unseen: {:,}",
    "without_source": "Pages whose source has moved or changed, so that only empty boxes are seen: {:,}",
}


@dataclass
class Audit:
    run: Path
    ok: bool = True
    documents: int = 0
    pages: int = 0
    photos: int = 0
    words: int = 0  # on flat pages
    values: int = 0  # lines compared with the blueprint
    photo_words: int = 0
    photo_words_found: int = 0  # those whose pixels confirm their quad
    ocr: dict[str, dict[str, float]] = field(default_factory=dict)  # stage -> characters, agreement
    counts: dict[str, int] = field(default_factory=dict)  # faults by check
    faults: list[Fault] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what could not be checked

    def add(self, check: Check, file: str, message: str) -> None:
        self.ok, self.counts[check] = False, self.counts.get(check, 0) + 1
        if self.counts[check] <= MAX_FAULTS:
            self.faults.append(Fault(check, file, message))


def verify(
    run: str | Path,
    *,
    ocr: bool = False,
    ocr_documents: int = OCR_DOCUMENTS,
    split_by: str = "template",
    hold_out: Collection[str] = (),
    workers: int | None = None,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Audit:
    """Check every file of `run`. Faults are returned; only a folder that is no run raises MeritError."""
    folder = Run.open(run)
    audit = Audit(folder.root)
    if ocr:
        check_tesseract()
    try:
        to_read = _spread_evenly(folder, ocr_documents if ocr else 0)
    except MeritError as error:
        audit.add("files", folder.blueprint_path.name, str(error).removeprefix(f"{folder.blueprint_path}: "))
        return audit
    splits = split_plan(folder, split_by, hold_out=hold_out)
    strays, has_photos = Strays(folder), (folder.root / "photo").is_dir()
    totals: Counter[str] = Counter()
    labels: set[str] = set()
    task = partial(audit_document, Run(folder.root), has_photos=has_photos, to_read=to_read)
    workers = workers_for(folder.plan.total // _DOCUMENTS_PER_WORKER, workers)
    with finding_leaks(splits) as leaks:
        for document, found in parallel_map(task, folder.plan.documents(), workers):
            for fault in found["faults"]:
                audit.add(*fault)
            for message in leaks.add(document, found["prints"]):
                audit.add("splits", folder.blueprint_path.name, message)
            strays.add(document, found["pages"])
            totals.update(found["counts"])
            labels.update(found["labels"])
            audit.documents += 1
            progress(audit.documents, folder.plan.total)
    totals["withheld"] = leaks.withheld
    for path in strays.find():
        audit.add("files", path.relative_to(folder.root).as_posix(), "it is no sample of the blueprint's")
    _check_labels(folder, labels, audit)
    _sum_up(audit, totals)
    return audit


def _spread_evenly(run: Run, count: int) -> list[str]:
    """Reads the whole blueprint, so that a broken one is found before any work is done."""
    total = run.plan.total
    places = {total * (2 * n + 1) // (2 * count) for n in range(min(count, total))}
    places = set(range(total)) if count >= total else places
    return [document.id for place, document in enumerate(run.plan.documents()) if place in places]


def _check_labels(run: Run, used: set[str], audit: Audit) -> None:
    name = run.labels_path.name
    try:
        listed = read_json(run.labels_path)
    except MeritError as error:
        audit.add("files", name, str(error).removeprefix(f"{run.labels_path}: "))
        return
    if not isinstance(listed, list) or not all(isinstance(label, str) for label in listed):
        audit.add("schema", name, "it is not a list of labels")
        return
    for label in sorted(used.difference(listed)):
        audit.add("labels", name, f"it lacks {quoted(label)}, which pages carry")


def _sum_up(audit: Audit, totals: Counter[str]) -> None:
    for name in ("pages", "photos", "words", "values", "photo_words", "photo_words_found"):
        setattr(audit, name, totals[name])
    for stage in ("digital", "photo"):
        if characters := totals[f"ocr_{stage}"]:
            agreement = round(totals[f"ocr_{stage}_same"] / characters, 4)
            audit.ocr[stage] = {"characters": characters, "agreement": agreement}
    audit.notes = [note.format(totals[name]) for name, note in _NOTES.items() if totals[name]]
