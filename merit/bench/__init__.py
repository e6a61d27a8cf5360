"""Benchmarks on generated data. The verbs are `tokens`, `items`, `bias`, `score` and `reading`."""

from typing import Any

from merit.extras import verb_of

_VERBS = {
    "tokens": "bench.token_tagging.study",
    "items": "bench.line_items.study",
    "bias": "bench.selection_bias.study",
    "score": "bench.scoring.score",
    "reading": "bench.reader_scores.evaluate",
}

__all__ = [*_VERBS]


def __getattr__(name: str) -> Any:
    if name not in _VERBS:
        raise AttributeError(f"module 'merit.bench' has no attribute '{name}'")
    return verb_of(f"merit.{_VERBS[name]}", name, f"merit bench {name}")


def __dir__() -> list[str]:
    return __all__
