"""The gallery's index, which is in the page, and its boxes, which a large run keeps in files beside it."""

import os
import re
from array import array
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

import orjson

from merit.errors import MeritError
from merit.files import write_bytes
from merit.model import Document
from merit.reports.pages import PageFacts
from merit.run.folder import STAGES, Run

MOST_INLINE = 300  # pages
MOST_CHOICES = 40  # of a filter; a fact with more, such as a date, gets none
_PER_FILE = 50
_OUR_FILE = re.compile(r"\d+\.js|\..*")


class _Column:
    """A text for each row, or none. Code 0 is none."""

    def __init__(self) -> None:
        self.codes, self.values = array("I"), {"": 0}

    def set(self, row: int, value: str) -> None:
        self.codes.extend([0] * (row - len(self.codes)))
        self.codes.append(self.values.setdefault(value, len(self.values)))

    @property
    def is_short(self) -> bool:
        return len(self.values) <= MOST_CHOICES + 1

    def stored(self) -> dict[str, Any]:
        return {"values": list(self.values), "codes": self.codes.tolist()}


class Gallery:
    def __init__(self, run: Run, output: Path) -> None:
        self._run, self._output = run, output
        self._folder = output.with_name(f"{output.stem}-boxes")
        if self._folder.exists() and not all(_OUR_FILE.fullmatch(f.name) for f in self._folder.iterdir()):
            raise MeritError(f"{self._folder}: holds files that are not a report's; choose another output")
        header = run.header
        self._inline = (
            sum(n * header.templates[name].pages for name, n in header.counts.items()) <= MOST_INLINE
        )
        self._names: list[str] = []
        self._images = {stage: _Column() for stage in STAGES}
        self._templates = _Column()
        self._filters: dict[str, _Column] = defaultdict(_Column)
        self._boxes: dict[str, str] = {}
        self._files = 0

    def add(self, document: Document, page: PageFacts, traits: Mapping[str, str]) -> None:
        row = len(self._names)
        for stage in STAGES if page["photographed"] else STAGES[:1]:
            sample = self._run.sample(document, stage, page["number"])
            self._images[stage].set(row, str(sample.image_path.with_stem("*")))
        self._names.append(sample.name)
        self._templates.set(row, document.template)
        for name, value in traits.items():
            if self._filters[name].is_short:
                self._filters[name].set(row, value)
        self._boxes[sample.name] = page["boxes"]
        if not self._inline and len(self._boxes) == _PER_FILE:
            self._flush()

    def _flush(self) -> None:
        """A page opened from a disk may not fetch a file, but may load it as a script."""
        write_bytes(self._folder / f"{self._files}.js", b"meritBoxes(%s);" % orjson.dumps(self._boxes))
        self._boxes, self._files = {}, self._files + 1

    def finish(self, unfiltered: set[str]) -> dict[str, Any]:
        if self._boxes and not self._inline:
            self._flush()
        for path in self._folder.glob("[0-9]*.js"):
            if int(path.stem) >= self._files:
                path.unlink()
        if self._folder.is_dir() and not any(self._folder.iterdir()):
            self._folder.rmdir()
        filters = [
            ("template", self._templates),
            *(item for item in self._filters.items() if item[1].is_short and item[0] not in unfiltered),
        ]
        images = {stage: column.stored() for stage, column in self._images.items()}
        for stored in images.values():
            stored["values"] = [self._address(path) if path else None for path in stored["values"]]
        return {
            "names": self._names,
            "images": images,
            "filters": [{"name": name} | column.stored() for name, column in filters],
            "boxes": self._boxes,
            "boxesFolder": None if self._inline else quote(self._folder.name),
            "perFile": _PER_FILE,
        }

    def _address(self, pattern: str) -> list[str]:
        """What stands before and after a sample's name in its image's address."""
        relative = os.path.relpath(Path(pattern).resolve(), self._output.parent.resolve())
        before, _, after = Path(relative).as_posix().rpartition("*")
        return [quote(before), after]
