"""Runs in the formats that trainers read. `merit.export(run, format=..., output=...)` writes one."""

import sys
from types import ModuleType
from typing import Any


class _Verb(ModuleType):
    """Importing this package hides any verb of the same name, so the package is the verb."""

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        from merit.export.writing import export_run

        return export_run(*arguments, **options)


sys.modules[__name__].__class__ = _Verb
