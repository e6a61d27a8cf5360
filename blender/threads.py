"""Keeping Blender to the cores that it is given."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress


@contextmanager
def counted_as(cores: int) -> Iterator[None]:
    """Let what starts meanwhile see only so many cores; 0 is all.

    Blender's scheduler starts a thread for each core that it sees, and those that Cycles may not use
    spin for as long as it renders, which doubles a small render's processor time.
    """
    if not cores or not hasattr(os, "sched_setaffinity"):
        yield
        return
    allowed = sorted(os.sched_getaffinity(0))
    first = os.getpid() % len(allowed)  # so that Blenders that start together do not share a core
    os.sched_setaffinity(0, (allowed * 2)[first : first + min(cores, len(allowed))])
    try:
        yield
    finally:
        for thread in os.listdir("/proc/self/task"):  # noqa: PTH208
            with suppress(OSError):
                os.sched_setaffinity(int(thread), allowed)
