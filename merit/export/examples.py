"""The samples of a run that an export takes, each with its split and the labels that were asked for."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from merit.export.labels import FUNSD_LABELS, funsd_label
from merit.export.options import Options
from merit.export.pictures import image_bytes, image_pixels
from merit.export.splits import Split
from merit.images import encode_png
from merit.model import Annotation, Entity, Word
from merit.run.folder import Run, Sample
from merit.template import Template


@dataclass(frozen=True)
class Example:
    run: Run
    sample: Sample
    split: Split
    annotation: Annotation  # as the run has it, with fine labels
    options: Options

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
        as_png = self.options.png and path.suffix != ".png"
        return encode_png(image_pixels(path)) if as_png else image_bytes(path)


class Selection:
    """Streams in the blueprint's order. Arguments are the fields of `Options`."""

    def __init__(self, run: Run, **options: Any) -> None:
        self.run, self.options = run, Options.given(options)
        self.options.check(run.header)
        self.splits = self.options.split(run.plan)
        self.labels = FUNSD_LABELS if self.options.labels == "funsd" else run.labels()
        self.left_out: Counter[str] = Counter()  # by cause, in the latest pass
        self.current: Sample | None = None

    def __iter__(self) -> Iterator[Example]:
        self.left_out.clear()
        for self.current in self._samples():  # noqa: B020 - so that an error can name the file
            annotation = self.current.annotation()
            if self.options.admits(annotation):
                split = self.splits.of(self.current.document)
                yield Example(self.run, self.current, split, annotation, self.options)
            else:
                self.left_out["images over the limit of waviness or hidden words"] += 1
        self.current = None

    def _samples(self) -> Iterator[Sample]:
        templates = self.options.chosen_templates(self.run.header)
        for document in self.run.plan.documents():
            if document.template not in templates:
                continue
            self.current = self.run.sample(document, "digital", 1)
            expected = self.run.expected(document)
            if not expected:
                self.left_out["documents that failed or are not made yet"] += 1
            for sample in expected:
                repeated = sample.stage == "digital" and document.facts.get("copy", 0) > 0
                if repeated or self.options.stage not in (None, sample.stage):
                    continue
                if sample.exists():
                    yield sample
                else:
                    self.left_out[
                        f"{'photos' if sample.stage == 'photo' else 'pages'} that the run lacks"
                    ] += 1
