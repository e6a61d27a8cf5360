"""The decorators of the loops that run per pixel, and what those share.

The first photo on a machine waits for them to compile, so each is built with no more than it needs.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, cast

import numba
import numpy as np

from merit import resources
from merit.locks import lock_file

Function = Callable[..., Any]
_F = np.float32

# The loops allocate nothing, so they can do without reference counts.
_njit: Any = partial(cast(Any, numba.njit), error_model="numpy", no_cfunc_wrapper=True, _nrt=False)


def compiled(function: Function, *, exact: bool = True) -> Function:
    """Compile on first use and keep the result on disk. Geometry depends only on `exact` code."""
    try:
        loop = _njit(cache=True, fastmath=not exact)(function)
    except RuntimeError:  # no folder is writable
        return _njit(fastmath=not exact)(function)
    # Numba would import its whole compiler, and SciPy, just to load what is kept: half a second a worker.
    if load := getattr(getattr(loop, "_cache", None), "_load_overload", None):
        loop._cache.load_overload = load
    return loop


def fast(function: Function) -> Function:
    return compiled(function, exact=False)


def compile_once(function: Any, signature: tuple[Any, ...]) -> None:
    """If another process is compiling it, wait and load the result instead of doing the same."""
    with lock_file(resources.cache_folder() / "numba.lock") as lock:
        if not lock.take():
            lock.take(shared=True, wait=True)
        function.compile(signature)


def inner(function: Function) -> Function:
    """Called from compiled code only, and kept as part of that."""
    return _njit(fastmath=True, no_cpython_wrapper=True)(function)


@inner
def between(position: np.float32, count: int) -> tuple[np.uint32, np.float32]:
    """The first of the two pixels around a position along one axis, and the second one's weight."""
    position = min(max(position - _F(0.5), _F(0)), _F(count - 1) * _F(0.999999))
    return np.uint32(np.int32(position)), _F(position - _F(np.int32(position)))


@inner
def mix(a: float, b: float, c: float, d: float, across: float, down: float) -> float:
    upper = a + (b - a) * across
    return upper + (c + (d - c) * across - upper) * down
