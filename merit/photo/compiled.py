"""The decorator of the few loops that run per pixel."""

from collections.abc import Callable
from typing import Any

import numba


def compiled(function: Callable[..., Any], *, exact: bool = True) -> Callable[..., Any]:
    """Compile on first use and keep the result on disk. Labels depend only on `exact` code."""
    settings = {"error_model": "numpy", "fastmath": not exact, "nogil": True}
    try:
        return numba.njit(cache=True, **settings)(function)
    except RuntimeError:  # no folder is writable
        return numba.njit(**settings)(function)


def fast(function: Callable[..., Any]) -> Callable[..., Any]:
    return compiled(function, exact=False)
