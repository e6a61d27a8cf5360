"""A folder for workers' temporary files, which a later run removes if this one is killed."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from merit.locks import lock_file

_PREFIX = "merit-work-"  # release 0.1 locks its `merit-scratch-` folders otherwise, and may run beside us
_YOUNG_S = 10  # its owner may not have locked it yet


@contextmanager
def scratch_folder() -> Iterator[Path]:
    for folder in Path(tempfile.gettempdir()).glob(_PREFIX + "*"):
        with suppress(OSError):  # another user's
            if time.time() - folder.stat().st_mtime > _YOUNG_S:
                with lock_file(folder / ".lock") as lock:
                    abandoned = lock.take() and lock.enforced
                if abandoned:
                    shutil.rmtree(folder)
    with (
        tempfile.TemporaryDirectory(prefix=_PREFIX, ignore_cleanup_errors=True) as name,
        lock_file(Path(name, ".lock")) as lock,
    ):
        lock.take()
        yield Path(name)
