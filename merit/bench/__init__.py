"""Benchmarks on generated data. The verbs are `tokens`, `items`, `bias`, `score`, `reader` and `reading`."""

import os
from importlib import import_module
from typing import Any

from merit.errors import MeritError

_VERBS = {
    "tokens": "bench.token_tagging.study",
    "items": "bench.line_items.study",
    "bias": "bench.selection_bias.study",
    "score": "bench.scoring.score",
    "reader": "reader.train.trainer",
    "reading": "bench.reader_scores.evaluate",
}
_EXTRA = ("torch", "transformers", "seqeval", "rapidfuzz", "onnx", "pycocotools", "table_recognition_metric")

__all__ = [*_VERBS]


def __getattr__(name: str) -> Any:
    if name not in _VERBS:
        raise AttributeError(f"module 'merit.bench' has no attribute '{name}'")
    # Read when torch loads. Threads that spin as they wait stall a training on a machine with other work.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    try:
        return getattr(import_module(f"merit.{_VERBS[name]}"), name)
    except ModuleNotFoundError as error:
        missing = str(error.name).partition(".")[0]
        if missing not in _EXTRA:
            raise
        raise MeritError(f"`merit bench {name}` needs {missing}: run ./setup.sh bench") from None


def __dir__() -> list[str]:
    return __all__
