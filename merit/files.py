"""Reading users' text and writing files whole or not at all."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from merit.errors import MeritError

MAX_PAGES = 200  # of one document
PARTIAL = ".part"
_ADDRESS = re.compile(r"((?:\w+::)*[A-Za-z][\w+.-]+):/+")  # a Path keeps only one of the slashes


def address_of(path: str | Path) -> str | None:
    """`path` as an address such as s3://bucket/data, or None if it is a local one."""
    match = _ADDRESS.match(str(path))
    if not match:
        return None
    return (
        str(path)
        if "//" in match[0]
        else f"{match[1]}://{'/' * (match[1] == 'file')}{str(path)[match.end() :]}"
    )


def require_local(path: Path) -> None:
    if address := address_of(path):
        raise MeritError(f"{address}: only `merit export` writes to such addresses; give a local path")


def read_text(path: Path, limit_mb: int | None = None, encoding: str | None = None) -> str:
    """A user's file, with or without a byte-order mark. Give `encoding` where the user can state one."""
    with reading(path):
        if limit_mb is not None and path.stat().st_size > limit_mb << 20:
            raise MeritError(f"{path}: larger than the limit of {limit_mb} MB")
        try:
            return path.read_text(encoding=encoding or "utf-8").removeprefix("\ufeff")
        except LookupError:
            raise MeritError(f"{path}: unknown encoding '{encoding}'; write it as cp1252 or utf-16") from None
        except UnicodeError:
            if encoding is None:
                raise
            raise MeritError(
                f"{path}: not {encoding.upper()} text; give the option `encoding`, such as cp1252 or utf-16"
            ) from None


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn a failure to read `path` into a message that names it."""
    try:
        yield
    except UnicodeDecodeError as error:
        raise MeritError(f"{path}: not UTF-8 text; save it as UTF-8") from error
    except OSError as error:
        raise MeritError(f"{path}: {error.strerror}") from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch name that becomes `path` only if the block ends without an error."""
    require_local(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{os.urandom(4).hex()}{PARTIAL}")  # machines share pids
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def write_new(files: Mapping[Path, bytes]) -> None:
    """Write all the files, or none if one of them would replace something else."""
    for path, data in files.items():
        if path.exists() and (not path.is_file() or path.read_bytes() != data):
            raise MeritError(f"{path}: exists already; choose another name, or move it away")
    for path, data in files.items():
        write_bytes(path, data)


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(data)


def stamps(paths: Iterable[Path]) -> list[tuple[str, int, int]]:
    """Changes when one of the files does."""
    return [(path.name, (status := path.stat()).st_size, status.st_mtime_ns) for path in paths]
