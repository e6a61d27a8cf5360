"""A document's images as samples: plain, or as the rows of an export."""

import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any, cast

import cv2
import numpy as np
from isal import isal_zlib

from merit.dataset.erasing import erased
from merit.dataset.examples import Example
from merit.dataset.options import DatasetOptions
from merit.dataset.parses import parse
from merit.errors import DocumentError
from merit.model import Annotation, Pixels, Stage
from merit.run.folder import Run, Sample
from merit.streaming.schedule import Turn
from merit.template import Template

Row = dict[str, Any]


@dataclass(frozen=True)
class Packed:
    """An image on its way between processes. It arrives as an array."""

    data: bytes
    shape: tuple[int, ...] | None = None  # None for a JPEG file

    @classmethod
    def of(cls, pixels: Pixels) -> "Packed":
        return cls(isal_zlib.compress(np.ascontiguousarray(pixels).data, 0), pixels.shape)

    def __reduce__(self) -> tuple[Any, ...]:
        return unpack, (self.data, self.shape)


def unpack(data: bytes, shape: tuple[int, ...] | None) -> Pixels:
    if shape:
        return np.frombuffer(isal_zlib.decompress(data), np.uint8).reshape(shape).copy()
    return np.asarray(cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR_RGB), np.uint8)


@dataclass(frozen=True)
class Made:
    """One page, with its photo if it has one."""

    flat: Annotation
    flat_image: Callable[[], Pixels]
    photo: Annotation | None = None
    jpeg: bytes = b""
    maps: bytes | None = None  # dense truth, as a .npz file


@dataclass(frozen=True)
class _Held(Example):
    """An example that is in memory, and in no run."""

    turn: Turn
    pages: Sequence[Made]

    @classmethod
    def of(cls, turn: Turn, pages: Sequence[Made], at: int, options: DatasetOptions, stage: Stage) -> "_Held":
        annotation = (stage == "photo" and pages[at].photo) or pages[at].flat
        sample = Sample(turn.document, stage, at + 1, Path())
        return cls(cast(Run, None), sample, "train", annotation, options, turn, pages)

    @property
    def made(self) -> Made:
        return self.pages[self.sample.number - 1]

    @property
    def template(self) -> Template:
        return self.turn.template

    @cached_property
    def flat(self) -> "_Held":
        return self.of(self.turn, self.pages, self.sample.number - 1, self.options, "digital")

    def flat_annotations(self) -> list[Annotation]:
        return [page.flat for page in self.pages]

    def pixels(self) -> Pixels:
        pixels = unpack(self.made.jpeg, None) if self.sample.stage == "photo" else self.made.flat_image()
        return erased(pixels, self.ignored, self.words) if self._erases else pixels

    def packed(self) -> Packed:
        return (
            Packed(self.made.jpeg)
            if self.sample.stage == "photo" and not self._erases
            else Packed.of(self.pixels())
        )


class Shaper:
    def __init__(self, format: str | None, options: DatasetOptions, labels: Callable[[], list[str]]) -> None:
        self._format, self._options, self._labels = format, options, labels
        self._module: Any = format and import_module(f"merit.exports.formats.{format}")

    def samples(self, turn: Turn, pages: Sequence[Made]) -> list[Row]:
        stage: Stage = "photo" if pages[0].photo else "digital"
        every = [_Held.of(turn, pages, at, self._options, stage) for at in range(len(pages))]
        examples = [one for one in every if self._options.admits(one.annotation)]
        if self._format == "chat":
            whole = len(examples) == len(pages) and parse(*examples)
            return (
                [self._module.row(examples) | {"images": [one.packed() for one in examples]}] if whole else []
            )
        return [row for example in examples for row in self._rows(example)]

    def _rows(self, example: _Held) -> Iterator[Row]:
        module, image = self._module, {"id": example.id, "image": example.packed()}
        match self._format:
            case None:
                yield image | {"annotation": example.annotation} | _maps(example)
            case "layoutlm":
                yield from (image | row for row in self._windows(example))
            case "merit":
                yield from (image | row | {"config": config} for config, row in module.rows(example).items())
            case "tables":
                yield from (row | {"image": Packed.of(row["image"])} for row in module.rows(example))
            case "vqa":
                yield from (row | {"images": [image["image"]]} for row in [module.row(example)] if row)
            case "coco" | "layout":
                yield image | {"objects": module.row(example)}
            case "paddleocr":
                yield image | module.rows(example)
            case "doctr":
                yield image | module.row(example, cast(Packed, image["image"]).data)
            case "xml":
                yield image | {"xml": module.document(example).decode()}
            case "dewarp":
                yield image | module.row(example) | {"flat_image": example.flat.packed()} | _maps(example)
            case _:
                yield image | module.row(example)

    @cached_property
    def _tags(self) -> tuple[dict[str, int], Any]:
        names = self._module.tag_names(self._labels())
        return {name: number for number, name in enumerate(names)}, self._module.budget(self._options)

    def _windows(self, example: Example) -> list[Row]:
        numbers, budget = self._tags
        try:
            return list(self._module.rows(example, numbers, *budget)) if example.words else []
        except KeyError as tag:
            raise DocumentError(f"its tag {tag} has no number; list its label in `label_names`") from None


def _maps(example: _Held) -> Row:
    return {"maps": dict(np.load(io.BytesIO(example.made.maps)))} if example.made.maps else {}
