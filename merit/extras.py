"""Verbs whose packages come with the `bench` extra."""

import os
from importlib import import_module
from typing import Any

from merit.errors import MeritError

_PACKAGES = (
    "torch",
    "transformers",
    "seqeval",
    "rapidfuzz",
    "onnx",
    "pycocotools",
    "table_recognition_metric",
)


def verb_of(module: str, name: str, command: str) -> Any:
    # Read when torch loads. Threads that spin as they wait stall a training on a machine with other work.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    try:
        return getattr(import_module(module), name)
    except ModuleNotFoundError as error:
        missing = str(error.name).partition(".")[0]
        if missing not in _PACKAGES:
            raise
        raise MeritError(f"`{command}` needs {missing}: run ./setup.sh bench") from None
