"""The folder of an export: it appears whole, with its manifest last, or not at all."""

import fcntl
import os
import shutil
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import orjson

from merit.errors import MeritError
from merit.export.examples import Example
from merit.export.privacy import without_paths
from merit.export.splits import Split
from merit.files import PARTIAL

MANIFEST = "merit-export.json"
INDEX = "merit-samples.jsonl"
_UNFINISHED = ".unfinished" + PARTIAL


@contextmanager
def new_folder(output: Path) -> Iterator[Path]:
    """Work inside `output`, not beside it, since it may be a mount point."""
    if output.exists() and not output.is_dir():
        raise MeritError(f"{output}: exists and is not a folder")
    made = not output.exists()
    output.mkdir(parents=True, exist_ok=True)
    scratch = output / _UNFINISHED
    with ExitStack() as held:
        lock = os.open(output, os.O_RDONLY)
        held.callback(os.close, lock)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise MeritError(f"{output}: another merit is writing here") from None
        except OSError:
            pass  # some network file systems cannot lock a folder
        if any(path != scratch and path.name != "lost+found" for path in output.iterdir()):
            raise MeritError(f"{output}: is not empty; export into a new folder")
        shutil.rmtree(scratch, ignore_errors=True)  # of an export that was killed
        scratch.mkdir()
        try:
            yield scratch
            for path in sorted(scratch.iterdir(), key=lambda path: path.name == MANIFEST):
                path.rename(output / path.name)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
            if made and not any(output.iterdir()):
                output.rmdir()


class Destination:
    """What a format writes through. Names are relative, with forward slashes."""

    def __init__(self, root: Path, files: ExitStack, workers: int, progress: Callable[[int], None]) -> None:
        self.root, self.workers = root, workers
        self.counts: Counter[Split] = Counter()  # images; documents, for a table of them
        self.skipped: Counter[str] = Counter()  # by cause
        self.notes: list[str] = []
        self.configs: dict[str, dict[Split, int]] = {}  # rows of the Parquet formats
        self._files, self._progress = files, progress
        self._streams: dict[str, BinaryIO] = {}
        self._lists: set[str] = set()

    def path(self, name: str) -> Path:
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def write(self, name: str, data: bytes) -> None:
        """Always a copy: through a hard link, editing the export would edit the run."""
        self.path(name).write_bytes(data)

    def stream(self, name: str) -> BinaryIO:
        """A file that stays open until the export ends."""
        if name not in self._streams:
            self._streams[name] = self._files.enter_context(self.path(name).open("wb"))
        return self._streams[name]

    def line(self, name: str, data: Any) -> None:
        self.stream(name).write(orjson.dumps(data, option=orjson.OPT_APPEND_NEWLINE))

    def extend(self, name: str, items: list[Any] | dict[str, Any], opening: bytes, closing: bytes) -> None:
        """Add to a JSON list or object that is too large to hold."""
        if name not in self._streams:
            self.stream(name).write(opening)
            self._files.callback(self.stream(name).write, closing)
        if items:
            self.stream(name).write((b",\n" if name in self._lists else b"") + orjson.dumps(items)[1:-1])
            self._lists.add(name)

    def done(self, example: Example) -> None:
        """Count an example and list it in the index, by which scores can be broken down."""
        sample, scene = example.sample, example.annotation.get("scene")
        self.counts[example.split] += 1
        entry = {
            "id": example.id,
            "split": example.split,
            "document": sample.document.id,
            "page": sample.number,
            "stage": sample.stage,
            "template": sample.document.template,
            "language": example.template.language,
            "size_px": example.size_px,
            "hidden_words": len(example.annotation["hidden"]),
            "scene": scene and without_paths({key: value for key, value in scene.items() if key != "camera"}),
        }
        self.line(INDEX, entry)
        self._progress(self.counts.total())
