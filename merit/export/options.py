"""What an export can be asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

from merit.errors import MeritError, nearest
from merit.export.splits import VALIDATION, Splits, split_plan
from merit.model import Annotation
from merit.plan import Header, Plan
from merit.run.folder import STAGES

LABEL_SETS = ("fine", "funsd")
TASKS = ("detection", "recognition")


@dataclass(frozen=True)
class Options:
    labels: str | None = None  # by default, what the format's readers expect
    split_by: str = "template"
    test: float | None = None
    validation: float = VALIDATION
    hold_out: Sequence[str] = ()
    seed: int | None = None
    stage: str | None = None
    languages: Sequence[str] = ()
    templates: Sequence[str] = ()
    max_waviness: float | None = None
    max_hidden: int | None = None
    window: int | None = None
    tokenizer: str | None = None
    task: str | None = None
    png: bool = False

    @classmethod
    def given(cls, options: dict[str, Any]) -> "Options":
        """None stands for the default, and one name for a list of one."""
        valid = [field.name for field in fields(cls)]
        for name in options:
            check_name("option", name, valid)
        chosen = {name: value for name, value in options.items() if value is not None}
        for name in chosen.keys() & {"hold_out", "languages", "templates"}:
            chosen[name] = (chosen[name],) if isinstance(chosen[name], str) else tuple(chosen[name])
        return cls(**chosen)

    def changed(self) -> dict[str, Any]:
        return {f.name: getattr(self, f.name) for f in fields(self) if getattr(self, f.name) != f.default}

    def check(self, header: Header) -> None:
        for name, valid in (("labels", LABEL_SETS), ("stage", STAGES), ("task", TASKS)):
            if getattr(self, name) is not None:
                check_name(name, getattr(self, name), valid)
        for language in self.languages:
            check_name("language", language, sorted({one.language for one in header.templates.values()}))
        for template in self.templates:
            check_name("template", template, list(header.templates))
        for name, least in (("max_waviness", 0), ("max_hidden", 0), ("window", 1)):
            if getattr(self, name) is not None and not getattr(self, name) >= least:
                raise MeritError(f"{name} must be at least {least} (got {getattr(self, name)})")

    def split(self, plan: Plan) -> Splits:
        """Filters play no part, so every export of a run puts a document in the same split."""
        return split_plan(
            plan,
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


def check_name(what: str, name: str, valid: Sequence[str]) -> None:
    if name not in valid:
        raise MeritError(f"unknown {what} '{name}', {nearest(str(name), valid)}")
