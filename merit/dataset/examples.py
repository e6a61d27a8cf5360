"""The samples of a run that an export takes, each with its split and the labels that were asked for."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from merit.dataset.erasing import erased
from merit.dataset.options import DatasetOptions
from merit.dataset.roles import FUNSD_LABELS, funsd_label
from merit.dataset.splits import Split
from merit.images import encode_jpeg, encode_png, image_bytes, read_image
from merit.model import OTHER, Annotation, Area, Entity, Word
from merit.run.folder import Run, Sample
from merit.template import Template

_JPEG_QUALITY = 95


@dataclass(frozen=True)
class Example:
    run: Run
    sample: Sample
    split: Split
    annotation: Annotation  # as the run has it, with fine labels
    options: DatasetOptions

    @property
    def id(self) -> str:
        return f"{self.sample.name}_{self.sample.stage}"

    @property
    def template(self) -> Template:
        return self.run.header.templates[self.sample.document.template]

    @property
    def size_px(self) -> list[int]:
        return self.annotation["page"]["size_px"]

    @cached_property
    def form(self) -> list[Entity]:
        form, template = self.annotation["form"], self.template
        if self.options.labels != "funsd":
            return form
        return [entity | {"label": funsd_label(entity, template)} for entity in form]

    @cached_property
    def words(self) -> list[Word]:
        return [word for entity in self.annotation["form"] for word in entity["words"]]

    @property
    def ignored(self) -> list[Area]:
        """Where there may be lettering without labels."""
        return self.annotation.get("ignore", [])

    @property
    def is_obscured(self) -> bool:
        """Whether it may show less than its flat page."""
        return self.sample.stage == "photo" and bool(self.annotation["hidden"])

    @cached_property
    def flat(self) -> "Example":
        """The digital page that this one shows."""
        if self.sample.stage == "digital":
            return self
        sample = self.run.sample(self.sample.document, "digital", self.sample.number)
        return Example(self.run, sample, self.split, sample.annotation(), self.options)

    @property
    def image_name(self) -> str:
        return self.id + (".png" if self.options.png else self.sample.image_path.suffix)

    def image(self) -> bytes:
        path = self.sample.image_path
        if self.options.erase_ignored and self.ignored:
            pixels = erased(read_image(path), self.ignored, self.words)
            return (
                encode_png(pixels) if self.image_name.endswith(".png") else encode_jpeg(pixels, _JPEG_QUALITY)
            )
        as_png = self.options.png and path.suffix != ".png"
        return encode_png(read_image(path)) if as_png else image_bytes(path)


class Selection:
    """Streams in the blueprint's order."""

    def __init__(self, run: Run, options: DatasetOptions) -> None:
        self.run, self.options = run, options
        self.options.check(run.header)
        self.splits = self.options.split(run)
        self.left_out: Counter[str] = Counter()  # by cause, in the latest pass

    @cached_property
    def labels(self) -> list[str]:
        """Those that the run can hold, whatever the filters. Of users' records, the printed ones."""
        if self.options.labels == "funsd":
            return FUNSD_LABELS
        templates = self.run.header.templates
        filled = {name for name, template in templates.items() if template.kind == "records"}
        unseen = {label for name in filled for label in templates[name].label_names} - {OTHER}
        unseen -= {label for name in templates.keys() - filled for label in templates[name].label_names}
        for sample in self.run.samples("digital") if unseen else ():
            unseen -= {entity["label"] for entity in sample.annotation()["form"]}
            if not unseen:
                break
        return [label for label in self.run.labels() if label not in unseen]

    def __iter__(self) -> Iterator[Example]:
        self.left_out.clear()
        for sample in self._samples():
            annotation = sample.annotation()
            if self.options.admits(annotation):
                yield Example(self.run, sample, self.splits.of(sample.document), annotation, self.options)
            else:
                self.left_out["images over the limit of waviness or hidden words"] += 1

    def _samples(self) -> Iterator[Sample]:
        templates = self.options.chosen_templates(self.run.header)
        for document in self.run.plan.documents():
            if document.template not in templates:
                continue
            expected = self.run.expected(document)
            if not expected:
                self.left_out["documents that failed or are not made yet"] += 1
            for sample in expected:
                if sample.is_copy or self.options.stage not in (None, sample.stage):
                    continue
                if not sample.exists():
                    what = "photos" if sample.stage == "photo" else "pages"
                    self.left_out[f"{what} that the run lacks"] += 1
                elif self.splits.withholds(document, sample.number):
                    self.left_out["images of a page that another split has"] += 1
                else:
                    yield sample
