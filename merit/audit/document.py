"""Every check of one document: its files, its flat pages and its photos."""

import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import Any

import pymupdf

from merit.audit import filling, forms, ink, ocr, photos, regions, sources, values
from merit.audit.faults import Check, Problem, quoted
from merit.audit.layer import read_layer
from merit.audit.leaks import Prints, page_prints
from merit.audit.matching import match_words
from merit.audit.schema import schema_problems
from merit.audit.structure import structure_problems, words_of
from merit.audit.tags import tag_problems
from merit.blueprint.plan import scene_for
from merit.digital.pdf.page import forget_closed_pdfs
from merit.errors import MeritError
from merit.images import is_whole, read_image
from merit.model import Annotation, Document, Pixels
from merit.run.folder import Run, Sample

_MOST_PER_CHECK = 5  # a page that is shifted whole would otherwise name each of its words
_LEAST_READ, _LEAST_CHARACTERS = 0.6, 40
_PDF_ERRORS = (pymupdf.mupdf.FzErrorBase, RuntimeError, ValueError, OSError)


def audit_document(run: Run, document: Document, has_photos: bool, to_read: list[str]) -> dict[str, Any]:
    """`to_read` names the documents whose first page goes to OCR."""
    auditor = _Auditor(run, document, has_photos, document.id in to_read)
    auditor.audit()
    return {
        "faults": auditor.faults,
        "counts": auditor.counts,
        "labels": list(auditor.labels),
        "pages": auditor.pages,
        "prints": auditor.prints,
    }


class _Auditor:
    def __init__(self, run: Run, document: Document, has_photos: bool, read: bool) -> None:
        self._run, self._document, self._has_photos, self._read = run, document, has_photos, read
        self._template = run.header.templates[document.template]
        self._source = {} if self._template.is_filled else sources.unchanged_source(document)
        self._failed = run.failure_path(document).exists()
        self.faults: list[tuple[str, str, str]] = []
        self.counts: Counter[str] = Counter(failed=self._failed)
        self.labels: set[str] = set()
        self.pages: int | None = None  # None: not known
        self.prints: dict[int, Prints] = {}  # by page

    def _add(self, path: Path, problems: Iterable[Problem]) -> bool:
        """Whether there were none."""
        found: dict[Check, list[str]] = {}
        for check, message in problems:
            found.setdefault(check, []).append(message)
        name = path.relative_to(self._run.root).as_posix()
        for check, messages in found.items():
            if len(messages) > _MOST_PER_CHECK:
                messages[_MOST_PER_CHECK - 1] += f"; and {len(messages) - _MOST_PER_CHECK} more"
            self.faults += [(check, name, message) for message in islice(messages, _MOST_PER_CHECK)]
        return not found

    def _broken(self, path: Path, cause: object) -> None:
        message = str(cause).removeprefix(f"{path}: ") if path.exists() else "it is missing"
        self._add(path, [("files", message)])

    def audit(self) -> None:
        first = self._run.sample(self._document, "digital", 1)
        if self._failed and not first.annotation_path.exists():
            self.pages = 0
            return
        if not first.annotation_path.exists() and not first.image_path.exists():
            self._add(
                first.annotation_path, [("files", "it is missing; if the run is unfinished, resume it")]
            )
            return
        opening = self._annotation(first, None)
        if opening is None:
            return
        self.pages = count = opening["page"]["count"]
        samples = [self._run.sample(self._document, "digital", number) for number in range(1, count + 1)]
        pages = [opening, *(self._annotation(sample, count) for sample in samples[1:])]
        whole = [page for page in pages if page]
        if len(whole) == count:
            self.prints = {s.number: page_prints(s, page) for s, page in zip(samples, whole, strict=True)}
            if self._template.is_filled:
                self._audit_values(samples, whole)
        with ExitStack() as owned:
            owned.callback(forget_closed_pdfs)
            pdf = self._open_pdf(count, owned)
            for sample, page in zip(samples, pages, strict=True):
                image = self._image(sample, page) if page else None
                if page and image is not None:
                    self._audit_ink(sample, page, image, pdf)
                self._audit_photo(sample.number, count, page, image)

    def _annotation(self, sample: Sample, count: int | None) -> Annotation | None:
        """None, with the faults noted, unless it is sound enough for the further checks."""
        path = sample.annotation_path
        try:
            annotation = sample.annotation()
        except MeritError as error:
            self._broken(path, error)
            return None
        if not self._add(path, schema_problems(annotation)):
            return None
        info, document = annotation["page"], self._document
        said = info["document"], info["template"], info["number"], info["count"]
        problems = list(structure_problems(annotation, borrowed=self._template.kind == "funsd"))
        if said != (document.id, document.template, sample.number, count or info["count"]):
            problems.append(
                ("schema", f"it says that it is page {said[2]} of {said[3]} of {quoted(said[0])}")
            )
        return annotation if self._add(path, problems) else None

    def _image(self, sample: Sample, annotation: Annotation) -> Pixels | None:
        path = sample.image_path
        try:
            image = read_image(path) if is_whole(path) else None
        except (MeritError, OSError) as error:
            self._broken(path, error)
            return None
        size_px = annotation["page"]["size_px"]
        if image is None:
            self._broken(path, "it is cut off")
        elif [image.shape[1], image.shape[0]] != size_px:
            self._broken(path, f"it is not the {size_px[0]}x{size_px[1]} pixels that its annotation says")
        else:
            self.counts["pages" if sample.stage == "digital" else "photos"] += 1
            self._audit_reading(sample, annotation, image)
            return image
        return None

    def _audit_values(self, samples: list[Sample], pages: list[Annotation]) -> None:
        template, record = self._template, self._document.values
        misprints = list(values.value_problems(pages, record))
        typed = sources.template_text(self._run, template)
        self.counts["without_template"] += typed is None and not template.form
        for sample, page in zip(samples, pages, strict=True):
            form, problems = forms.take_captions(page, template)
            problems += [problem for number, problem in misprints if number == sample.number]
            problems += [
                *values.label_problems(form, template, record),
                *values.link_problems(form, template),
            ]
            if typed:
                problems += values.lost_field_problems(page, record, typed)
                problems += tag_problems(form, record, typed, cells=template.spellings is not None)
            self._add(sample.annotation_path, problems)
            self.counts.update("derived" if e.get("derived") else "values" for e in form if "field" in e)

    def _open_pdf(self, count: int, owned: ExitStack) -> pymupdf.Document | None:
        own = self._template.is_filled
        path = self._run.pdf_path(self._document) if own else self._source.get("pdf")
        if path is None:
            return None
        named = path if own else self._run.sample(self._document, "digital", 1).annotation_path
        try:
            data = path.read_bytes()
            if own and not data.rstrip().endswith(b"%%EOF"):  # MuPDF would mend it without a word
                raise ValueError("it is cut off")
            pdf = owned.enter_context(pymupdf.open(stream=data, filetype="pdf"))
            if pdf.page_count != count:
                raise ValueError(f"the PDF has {pdf.page_count} pages and the annotations {count}")
        except _PDF_ERRORS as error:
            self._broken(named, error)
            return None
        return pdf

    def _audit_ink(
        self, sample: Sample, page: Annotation, image: Pixels, pdf: pymupdf.Document | None
    ) -> None:
        self._add(sample.annotation_path, regions.region_problems(page))
        words, own = words_of(page), self._template.is_filled
        self.counts["words"] += len(words)
        self.labels.update(entity["label"] for entity in page["form"])
        if pdf is not None:
            try:
                sheet, dpi = pdf[sample.number - 1], self._run.header.pages.dpi
                page, image, faults = (
                    filling.take_off(sheet, page, image, dpi, self._document.values)
                    if own
                    else forms.take_ticks(sheet, page, image, dpi)
                )
                self._add(sample.annotation_path, faults)
                if forms.is_listed(page, self._template):
                    self._add(
                        sample.annotation_path, forms.listed_problems(page, image, sheet, dpi, self._template)
                    )
                    return
                layer = read_layer(sheet, dpi)
            except _PDF_ERRORS as error:
                self._broken(sample.annotation_path, f"its page of the PDF cannot be read: {error}")
                return
            problems = ink.ink_problems(page, image, layer, own_pdf=own)
        elif "annotation" in self._source:
            problems = sources.funsd_problems(page, image, self._source)
        else:
            self.counts["without_source"] += not own
            problems = ink.blank_problems(words, image)
        self._add(sample.annotation_path, problems)

    def _audit_photo(
        self, number: int, count: int, flat: Annotation | None, flat_image: Pixels | None
    ) -> None:
        sample = self._run.sample(self._document, "photo", number)
        path, scene = sample.annotation_path, scene_for(self._run.header, self._document, number)
        if not path.exists() and (not scene or self._failed or not self._has_photos):
            self.counts["untaken"] += bool(scene) and not self._failed
            return
        photo = self._annotation(sample, count)
        if photo is None:
            return
        if not scene or photo.get("scene", {}).get("seed") != scene["seed"]:
            self._add(path, [("photo", "its scene is not the blueprint's")])
        self._audit_dense(sample)
        self._add(path, regions.region_problems(photo))
        image = self._image(sample, photo)
        if scene and not self._add(path, photos.addition_problems(photo, scene, image)):
            return
        photo = photos.without_additions(photo)
        self._add(path, regions.carried_problems(photo, flat) if flat else ())
        if not flat or not self._add(path, photos.word_problems(photo, flat)):
            return
        if image is not None and flat_image is not None:
            found, problems = match_words(photos.origins(photo, flat) or [], image, flat_image)
            self._add(path, problems)
            self.counts.update(photo_words=len(words_of(photo)), photo_words_found=found)

    def _audit_dense(self, sample: Sample) -> None:
        wanted = {f"{name}.npy" for name in self._run.header.photos.dense if name != "characters"}
        path = sample.extra_path(".dense.npz")
        if not wanted:
            return
        try:
            with zipfile.ZipFile(path) as archive:
                if archive.testzip() or wanted - set(archive.namelist()):
                    self._broken(path, "it lacks an array, or one is damaged")
        except (OSError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            self._broken(path, error)

    def _audit_reading(self, sample: Sample, annotation: Annotation, image: Pixels) -> None:
        if not self._read or sample.number > 1:
            return
        same, total = ocr.read_back(annotation, image)
        self.counts.update({f"ocr_{sample.stage}_same": same, f"ocr_{sample.stage}": total})
        # A hard photo defeats tesseract with every label right, so only a flat page can fail.
        if sample.stage == "digital" and total >= _LEAST_CHARACTERS and same < _LEAST_READ * total:
            self._add(
                sample.annotation_path, [("ocr", f"only {same} of {total} characters read as labelled")]
            )
