"""Word templates to labelled pages and photos. Each command of the `merit` program is a verb here."""

from importlib import import_module
from typing import Any

from merit.errors import MeritError

# Imported on first use, so that `import merit` and `merit --help` stay quick.
_VERBS = {
    "generate": "merit.api",
    "fill": "merit.api",
    "render": "merit.api",
    "photograph": "merit.api",
    "save_blueprint": "merit.blueprint",
    "new_template": "merit.authoring.starter",
    "check_template": "merit.authoring.check",
    "preview_template": "merit.authoring.preview",
    "import_project": "merit.authoring.importer",
    "save_layouts": "merit.authoring.layouts",
    "gazetteer": "merit.content.gazetteer",
    "export_run": "merit.export.writing",
    "push": "merit.export.hub",
    "verify": "merit.quality.verify",
    "report": "merit.quality.report",
    "metrics": "merit.quality.metrics",
    "read": "merit.bench.ocr.reading",
    "Reader": "merit.bench.ocr.reading",
    "doctor": "merit.run.tools",
    "install_blender": "merit.photo.programs",
    "Run": "merit.run.folder",
}

_PACKAGES = ("export", "bench")  # `merit.export(...)`, `merit.bench.tokens(...)`

__all__ = ["MeritError", *_PACKAGES, *_VERBS]


def __getattr__(name: str) -> Any:
    if name in _PACKAGES:
        return import_module(f"merit.{name}")
    if name not in _VERBS:
        raise AttributeError(f"module 'merit' has no attribute '{name}'")
    return getattr(import_module(_VERBS[name]), name)


def __dir__() -> list[str]:
    return __all__
