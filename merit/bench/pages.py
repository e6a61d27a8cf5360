"""The pages that a model is trained and tested on. They are split as exports are."""

from typing import Any

from pydantic import PositiveInt

from merit import seeds
from merit.dataset.examples import Example, Selection
from merit.dataset.options import DatasetOptions, LabelSet, SplitOptions
from merit.dataset.splits import SPLITS, Split
from merit.errors import MeritError
from merit.files import stamps
from merit.model import Stage
from merit.run.folder import Run, Sample

Samples = dict[Split, list[Sample]]


class PageOptions(SplitOptions):
    """`seed` draws the pages; the splits are the run's own."""

    train_pages: PositiveInt = 20_000  # they are held in memory
    test_pages: PositiveInt = 1000
    seed: int = 0


class Pages:
    def __init__(self, run: Run, options: PageOptions, labels: LabelSet = "fine") -> None:
        self._options = options
        split = options.model_dump(include=set(SplitOptions.model_fields))
        self.selection = Selection(run, DatasetOptions(labels=labels, **split))
        templates = self.selection.options.chosen_templates(run.header)
        self.held_out = sorted(self.selection.splits.held_out & templates)
        self._samples = [
            sample
            for sample in run.samples()
            if sample.document.template in templates
            and not self.selection.splits.withholds(sample.document, sample.number)
        ]
        self.has_photos = any(sample.stage == "photo" for sample in self._samples)

    def drawn(self, stage: Stage) -> Samples:
        """A seeded draw from each split. Validation gets half of test's limit."""
        options = self._options
        limits = options.train_pages, (options.test_pages + 1) // 2, options.test_pages
        found: Samples = {split: [] for split in SPLITS}
        for sample in sorted(self._samples, key=lambda sample: seeds.derive(options.seed, sample.name)):
            if sample.stage == stage:
                found[self.selection.splits.of(sample.document)].append(sample)
        for split in ("train", "test"):
            if not found[split]:
                what = "photos" if stage == "photo" else "pages"
                notes = "; ".join(self.selection.splits.notes)
                raise MeritError(f"{self.selection.run.root}: no {what} in the {split} split ({notes})")
        return {split: found[split][:limit] for split, limit in zip(SPLITS, limits, strict=True)}

    def flat(self, photos: Samples) -> Samples:
        """The digital pages that these photos show."""
        run = self.selection.run
        return {
            split: [run.sample(photo.document, "digital", photo.number) for photo in samples]
            for split, samples in photos.items()
        }

    def example(self, sample: Sample) -> Example:
        selection = self.selection
        split = selection.splits.of(sample.document)
        return Example(selection.run, sample, split, sample.annotation(), selection.options)

    def describe(self, samples: Samples) -> dict[str, Any]:
        """Sizes, and how many of the test pages are of templates that training saw."""
        templates = {split: {one.document.template for one in samples[split]} for split in SPLITS}
        return {
            "pages": {split: len(samples[split]) for split in SPLITS},
            "templates": {split: len(templates[split]) for split in SPLITS},
            "test_templates_seen": len(templates["test"] & templates["train"]),
            "held_out": self.held_out,
        }


def sentence(data: dict[str, Any]) -> str:
    """The result of `Pages.describe`, in words."""
    pages, templates, seen = data["pages"], data["templates"], data["test_templates_seen"]
    return (
        f"Training: {pages['train']:,} pages of {templates['train']:,} templates. "
        f"Test: {pages['test']:,} pages of {templates['test']:,} templates, "
        + (f"{seen:,} of them seen in training." if seen else "all held out.")
        + f" Validation: {pages['validation']:,} pages of other documents, on templates not held out."
    )


def samples_stamp(samples: Samples) -> dict[str, Any]:
    return {split: stamps([one.annotation_path for one in drawn]) for split, drawn in samples.items()}
