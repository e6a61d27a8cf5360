"""The folder of an export: it appears whole, with its manifest last, or not at all."""

import hashlib
import os
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

import orjson

from merit.dataset.examples import Example
from merit.dataset.splits import Split
from merit.errors import MeritError
from merit.exports.privacy import without_paths
from merit.files import PARTIAL, address_of
from merit.locks import lock_file

MANIFEST = "merit-export.json"
INDEX = "merit-samples.jsonl"
_UNFINISHED, _LOCK = ".unfinished" + PARTIAL, ".lock" + PARTIAL
_NOT_EMPTY = "is not empty; export into a new folder"


def new_folder(output: str | Path) -> AbstractContextManager[Path]:
    """A scratch folder whose files go to `output` if the block ends without an error."""
    address = address_of(output)
    return _uploading(address) if address else _local(Path(output))


@contextmanager
def _local(output: Path) -> Iterator[Path]:
    """Work inside `output`, not beside it, since it may be a mount point."""
    if output.exists() and not output.is_dir():
        raise MeritError(f"{output}: exists and is not a folder")
    made = not output.exists()
    output.mkdir(parents=True, exist_ok=True)
    scratch, lock_path = output / _UNFINISHED, output / _LOCK
    if any(path.name not in (_UNFINISHED, _LOCK, "lost+found") for path in output.iterdir()):
        raise MeritError(f"{output}: {_NOT_EMPTY}")
    with ExitStack() as held:
        if not held.enter_context(lock_file(lock_path)).take():
            raise MeritError(f"{output}: another merit is writing here")
        shutil.rmtree(scratch, ignore_errors=True)  # of an export that was killed
        scratch.mkdir()
        try:
            yield scratch
            for path in sorted(scratch.iterdir(), key=lambda path: path.name == MANIFEST):
                path.rename(output / path.name)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
            held.close()  # NFS keeps an open file under another name
            lock_path.unlink()
            if made and not any(output.iterdir()):
                output.rmdir()


@contextmanager
def _uploading(address: str) -> Iterator[Path]:
    """Stores cannot rename, so a list of the files goes first. It says what a broken upload has left."""
    from fsspec import url_to_fs

    with _reaching(address):
        store, root = url_to_fs(address, use_listings_cache=False)
        root = root.rstrip("/")
        listing = f"{root}/{_UNFINISHED}"
        there = {name for name in store.find(root) if not name.endswith("/")}
        left = {listing, *orjson.loads(store.cat_file(listing))} if listing in there else set()
        if there - left:
            raise MeritError(f"{address}: {_NOT_EMPTY}")
        if there:
            store.rm(sorted(there))
        store.makedirs(root, exist_ok=True)
        store.pipe_file(listing, b"[]")  # so that a store that refuses us does so before the long part
    with tempfile.TemporaryDirectory(prefix="merit-export-") as scratch:
        try:
            yield Path(scratch)
        except BaseException:
            with suppress(Exception):
                store.rm_file(listing)
            raise
        files = {
            f"{root}/{path.relative_to(scratch).as_posix()}": str(path)
            for path in sorted(Path(scratch).rglob("*"))
            if path.is_file()
        }
        with _reaching(address):
            store.pipe_file(listing, orjson.dumps(list(files)))
            manifest = files.pop(f"{root}/{MANIFEST}")
            store.put(list(files.values()), list(files))
            store.put_file(manifest, f"{root}/{MANIFEST}")
            store.rm_file(listing)


@contextmanager
def _reaching(address: str) -> Iterator[None]:
    try:
        yield
    except MeritError:
        raise
    except Exception as error:  # each store's library has errors of its own
        raise MeritError(f"{address}: {error or type(error).__name__}") from None


class Destination:
    """What a format writes through. Names are relative, with forward slashes."""

    def __init__(self, root: Path, files: ExitStack, workers: int, progress: Callable[[int], None]) -> None:
        self.root, self.workers = root, workers
        self.counts: Counter[Split] = Counter()  # images; documents, for a table of them
        self.skipped: Counter[str] = Counter()  # by cause
        self.with_ignored = 0  # images that have areas to ignore
        self.without_regions = self.with_ocr = 0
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

    def digest(self) -> str:
        """Of all that is written so far."""
        for stream in self._streams.values():
            stream.flush()
        digest = hashlib.sha256()
        for folder, folders, names in os.walk(self.root):
            folders.sort()
            for name in sorted(names):
                with Path(folder, name).open("rb") as file:
                    digest.update(os.fsencode(name) + hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()

    def done(self, example: Example) -> None:
        """Count an example and list it in the index, by which scores can be broken down."""
        sample, scene = example.sample, example.annotation.get("scene")
        self.counts[example.split] += 1
        self.with_ignored += bool(example.ignored)
        self.without_regions += not example.has_regions
        self.with_ocr += any("read" in word for word in example.words)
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
