"""Word templates to labelled pages and photos. Each command of the `merit` program is a verb here."""

from importlib import import_module
from typing import Any

from merit.errors import MeritError
from merit.extras import verb_of

# Imported on first use, so that `import merit` and `merit --help` stay quick.
_VERBS = {
    "generate": "merit.api",
    "fill": "merit.api",
    "render": "merit.api",
    "photograph": "merit.api",
    "stream": "merit.streaming.stream",
    "save_blueprint": "merit.blueprint.planner",
    "new_template": "merit.authoring.starter",
    "check_template": "merit.authoring.check",
    "preview_template": "merit.authoring.preview",
    "import_project": "merit.authoring.importer",
    "save_layouts": "merit.authoring.layouts",
    "gazetteer": "merit.llm.gazetteer",
    "export": "merit.exports.writing",
    "push": "merit.exports.hub",
    "verify": "merit.audit.verify",
    "report": "merit.reports.html",
    "metrics": "merit.diversity.metrics",
    "read": "merit.reader.reading",
    "Reader": "merit.reader.reading",
    "doctor": "merit.run.doctor",
    "install_blender": "merit.photo.render.programs",
    "Run": "merit.run.folder",
}

__all__ = ["MeritError", "bench", *_VERBS]  # without `train`, or `import *` would need torch


def __getattr__(name: str) -> Any:
    if name == "bench":
        return import_module("merit.bench")
    if name == "train":
        return verb_of("merit.reader.train.trainer", name, "merit train")
    if name not in _VERBS:
        raise AttributeError(f"module 'merit' has no attribute '{name}'")
    return getattr(import_module(_VERBS[name]), name)


def __dir__() -> list[str]:
    return __all__
