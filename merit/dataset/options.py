"""Which samples of a run are taken, how they are split, and in what shape."""

from typing import Any, Literal

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveInt

from merit.blueprint.plan import Header, Plan
from merit.dataset.renaming import MapOrFile
from merit.dataset.splits import Splits, Way, split_plan
from merit.errors import check_name
from merit.model import Annotation, Stage
from merit.run.folder import Run
from merit.schema import PathText, Section, Several

LabelSet = Literal["fine", "funsd"]


class SplitOptions(Section):
    split_by: Way = "template"
    hold_out: Several[str] = ()
    languages: Several[str] = ()


class DatasetOptions(SplitOptions):
    labels: LabelSet | None = None  # by default, what the format's readers expect
    map: MapOrFile | None = None
    used_labels: bool = False  # a map implies it
    test: float | None = Field(None, ge=0, lt=1)
    validation: float | None = Field(None, ge=0, lt=1)
    seed: int | None = None
    stage: Stage | None = None
    templates: Several[str] = ()
    max_waviness: NonNegativeFloat | None = None
    max_hidden: NonNegativeInt | None = None
    window: PositiveInt | None = None
    tokenizer: PathText | None = None
    task: Literal["detection", "recognition"] | None = None
    png: bool = False
    erase_ignored: bool = False

    def changed(self) -> dict[str, Any]:
        return self.model_dump(exclude_defaults=True)

    def check(self, source: Plan | Run) -> None:
        header = source.header
        if self.map and isinstance(source, Run):
            self.map.check(source.labels(), source.plan.documents())
        elif self.map and isinstance(source, Plan):
            labels = {label for template in header.templates.values() for label in template.label_names}
            self.map.check(labels, source.documents())
        for language in self.languages:
            check_name("language", language, {one.language for one in header.templates.values()})
        for template in self.templates:
            check_name("template", template, header.templates)

    def split(self, source: Plan | Run) -> Splits:
        """Filters play no part, so every export of a run puts a document in the same split."""
        return split_plan(
            source,
            self.split_by,
            test=self.test,
            validation=self.validation,
            hold_out=self.hold_out,
            seed=self.seed,
        )

    def chosen_templates(self, header: Header) -> set[str]:
        return {
            name
            for name, template in header.templates.items()
            if name in (self.templates or (name,))
            and template.language in (self.languages or (template.language,))
        }

    def admits(self, annotation: Annotation) -> bool:
        too_wavy = self.max_waviness is not None and (
            annotation.get("scene", {}).get("waviness", 0) > self.max_waviness
        )
        return not too_wavy and (self.max_hidden is None or len(annotation["hidden"]) <= self.max_hidden)
