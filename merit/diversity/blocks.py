"""The blocks of a run or a FUNSD folder: for each document and class, one box and its words."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from merit.errors import MeritError
from merit.files import read_text
from merit.funsd import FunsdPage, find_pages, read_form
from merit.geometry import around
from merit.images import open_image
from merit.model import OTHER, Entity
from merit.run.folder import Run


@dataclass(frozen=True)
class _Page:
    document: str
    number: int
    size_px: tuple[int, int]
    form: list[Entity]
    classes: Collection[str] | None = None  # those that its template declares


@dataclass(frozen=True)
class Blocks:
    """The blocks of one class."""

    documents: NDArray[np.int64]  # whose each one is
    boxes: NDArray[np.float64]  # left, top, right, bottom, on a page whose width and height add up to 1
    texts: list[str]


@dataclass(frozen=True)
class Corpus:
    documents: int
    classes: dict[str, Blocks]


@dataclass
class _Block:
    page: int
    box: list[float]  # as shares of the page's width and height
    lines: list[tuple[int, str]]  # page, text


def block_class(entity: Entity, declared: Collection[str] | None = None) -> str | None:
    """What stands before the first dot of the label or, if that has none, of the field."""
    head, dot, _ = entity["label"].partition(".")
    if declared is not None:
        return head if head in declared else None
    if not dot and entity.get("field"):
        return str(entity["field"]).replace("+", ".").partition(".")[0]
    return None if head.lower() == OTHER else head


def read_corpus(folder: Path) -> Corpus:
    if not folder.is_dir():
        raise MeritError(f"{folder}: no such folder")
    if Run(folder).manifest_path.exists():
        return _gather(_run_pages(Run.open(folder)))
    found = find_pages(folder)
    if not found:
        raise MeritError(f"{folder}: is neither a run nor a FUNSD folder with `annotations` and `images`")
    return _gather(map(_funsd_page, found))


def _run_pages(run: Run) -> Iterator[_Page]:
    for sample in run.samples("digital"):
        annotation = sample.annotation()
        width, height = annotation["page"]["size_px"]
        declared = run.header.templates[sample.document.template].blocks
        yield _Page(sample.document.id, sample.number, (width, height), annotation["form"], declared)


def _funsd_page(page: FunsdPage) -> _Page:
    form = read_form(page.annotation)
    match json.loads(read_text(page.annotation)).get("page"):
        case {"document": str(name), "number": int(number), "size_px": [int(width), int(height)]}:
            if min(width, height) > 0:  # one of ours, whose pages belong together
                return _Page(f"{page.annotation.parent}/{name}", number, (width, height), form)
    if page.image is None:
        raise MeritError(f"{page.annotation}: has no image of the same name, so its page has no size")
    with open_image(page.image) as image:
        return _Page(str(page.annotation), 1, image.size, form)


def _gather(pages: Iterable[_Page]) -> Corpus:
    numbers: dict[str, int] = {}
    found: dict[str, dict[int, _Block]] = defaultdict(dict)
    width_shares = []
    for page in pages:
        document = numbers.setdefault(page.document, len(numbers))
        width_shares.append(page.size_px[0] / sum(page.size_px))
        for name, block in _page_blocks(page):
            first = found[name].setdefault(document, block)
            if first is not block:  # a block that runs on has the box of its first page
                first.lines += block.lines
                first.page, first.box = min((first.page, first.box), (block.page, block.box))
    # Pages of different shapes are compared on one page of their mean shape.
    width = float(np.mean(width_shares)) if width_shares else 0
    classes = {
        name: Blocks(
            np.array(list(blocks)),
            np.array([block.box for block in blocks.values()]) * ([width, 1 - width] * 2),
            [" ".join(text for _, text in sorted(block.lines)) for block in blocks.values()],
        )
        for name, blocks in sorted(found.items())
    }
    return Corpus(len(numbers), classes)


def _page_blocks(page: _Page) -> Iterator[tuple[str, _Block]]:
    members: dict[str, list[Entity]] = defaultdict(list)
    for entity in page.form:
        if name := block_class(entity, page.classes):
            members[name].append(entity)
    for name, entities in members.items():
        box = np.divide(around(entity["box"] for entity in entities), page.size_px * 2).tolist()
        text = " ".join(entity["text"] for entity in entities)
        yield name, _Block(page.number, box, [(page.number, text)])
