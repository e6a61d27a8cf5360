"""Files among the samples that no document of the blueprint owns. A loader that globs would take them."""

import os
import re
from array import array
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from merit.model import Document
from merit.run.folder import STAGES, Run

_NAME = re.compile(r"(.+)_(\d{6,12})_(\d{1,6})")
_ANY = 0xFFFF


class Strays:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._pages: dict[str, array[int]] = defaultdict(lambda: array("H"))  # by template, then by index

    def add(self, document: Document, pages: int | None) -> None:
        """Where the count of pages is not known, the document has a fault already."""
        counts = self._pages[document.template]
        counts.frombytes(bytes(counts.itemsize * (document.index - len(counts))))
        counts.append(_ANY if pages is None else pages)

    def find(self) -> Iterator[Path]:
        for stage in STAGES:
            for folder, _, names in os.walk(self._run.root / stage):
                if Path(folder).name in ("images", "annotations"):
                    paths = (Path(folder, name) for name in sorted(names) if not name.startswith("."))
                    yield from (path for path in paths if not self._is_owned(stage, path))

    def _is_owned(self, stage: str, path: Path) -> bool:
        parts = _NAME.fullmatch(path.stem)
        if not parts:
            return False
        template, index, number = parts[1], int(parts[2]), int(parts[3])
        counts = self._pages.get(template, array("H"))
        if index >= len(counts) or not 1 <= number <= counts[index]:
            return False
        document = Document(f"{template}_{parts[2]}", template, index, {})
        sample = self._run.sample(document, "digital" if stage == "digital" else "photo", number)
        return path in (sample.image_path, sample.annotation_path)
