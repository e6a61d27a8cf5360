"""Locks between processes, which end with their holder."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_UNSUPPORTED = (errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP)


class Lock:
    """Where the file system has no locks, `take` always succeeds and `enforced` turns false."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor, self.enforced = descriptor, True

    def take(self, *, shared: bool = False, wait: bool = False) -> bool:
        try:
            import fcntl

            mode = fcntl.LOCK_SH if shared else fcntl.LOCK_EX
            fcntl.flock(self._descriptor, mode if wait else mode | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        except (ImportError, OSError) as error:
            if isinstance(error, OSError) and error.errno not in _UNSUPPORTED:
                raise
            self.enforced = False
        return True


@contextmanager
def lock_file(path: Path) -> Iterator[Lock]:
    # NFS gives a shared lock only to a reader of the file, and an exclusive one only to a writer.
    with path.open("a+b") as file:
        yield Lock(file.fileno())
