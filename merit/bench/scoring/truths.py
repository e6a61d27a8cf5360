"""The ground truth of an export, read back from the files that a trainer reads."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import orjson
import pyarrow.parquet as pq

from merit.bench.scoring.structure import html_of
from merit.errors import MeritError
from merit.exports.coco_files import annotations_file
from merit.exports.formats.tables import FOLDERS
from merit.files import reading
from merit.run.folder import read_json

# An item's id, its image's id, and its truth under the keys that predictions have.
Item = tuple[str, str, dict[str, Any]]
Reader = Callable[[Path, str], Iterator[Item]]


def json_lines(path: Path) -> Iterator[tuple[int, Any]]:
    with reading(path), path.open(encoding="utf-8-sig") as file:
        for number, line in enumerate(file, 1):
            if line.strip():
                try:
                    yield number, orjson.loads(line)
                except orjson.JSONDecodeError as error:
                    raise MeritError(f"{path}: line {number} is not JSON: {error.msg}") from None


def read_truths(export: Path, format: str, split: str) -> Iterator[Item]:
    if format not in _READERS:
        raise MeritError(f"{export}: is in the format {format}; these are scored: {', '.join(_READERS)}")
    return _READERS[format](export, split)


def _rows(export: Path, split: str, *columns: str) -> Iterator[dict[str, Any]]:
    for path in sorted(export.rglob(f"{split}-*.parquet")):
        try:
            for batch in pq.ParquetFile(path).iter_batches(256, columns=list(columns)):
                yield from batch.to_pylist()
        except ValueError as error:
            raise MeritError(f"{path}: cannot be read: {error}") from None


def _of_image(name: str, truth: dict[str, Any]) -> Item:
    if "form" in truth:
        truth = truth | {"text": " ".join(entity["text"] for entity in truth["form"])}
    elif "text_sequence" in truth.get("gt_parse", ()):
        truth = truth | {"text": truth["gt_parse"]["text_sequence"]}
    return Path(name).stem, Path(name).stem, truth


def _funsd(export: Path, split: str) -> Iterator[Item]:
    for path in sorted(export.glob(f"{split}*_data/annotations/*.json")):
        yield _of_image(path.name, read_json(path))


def _xfund(export: Path, split: str) -> Iterator[Item]:
    for path in sorted(export.glob(f"*.{'val' if split == 'validation' else split}.json")):
        for document in read_json(path)["documents"]:
            yield _of_image(document["img"]["fname"], {"form": document["document"]})


def _merit(export: Path, split: str) -> Iterator[Item]:
    for row in _rows(export, split, "image.path", "ground_truth"):
        yield _of_image(row["image"]["path"], orjson.loads(row["ground_truth"]))


def _donut(export: Path, split: str) -> Iterator[Item]:
    for _, row in json_lines(export / split / "metadata.jsonl"):
        yield _of_image(row["file_name"], orjson.loads(row["ground_truth"]))


def _layoutlm(export: Path, split: str) -> Iterator[Item]:
    for row in _rows(export, split, "id", "sample", "tokens", "ner_tags"):
        yield row["id"], row["sample"], {"ner_tags": row["ner_tags"], "text": " ".join(row["tokens"])}


def _vqa(export: Path, split: str) -> Iterator[Item]:
    for row in _rows(export, split, "id", "questions"):
        yield row["id"], row["id"], {"answers": {one["question"]: one["answer"] for one in row["questions"]}}


def _chat(export: Path, split: str) -> Iterator[Item]:
    """A document counts under its first image."""
    for row in _rows(export, split, "id", "messages", "samples"):
        _, _, truth = _of_image("", {"gt_parse": orjson.loads(row["messages"][-1]["content"][0]["text"])})
        yield row["id"], row["samples"][0], truth


def _markdown(export: Path, split: str) -> Iterator[Item]:
    for _, row in json_lines(export / split / "metadata.jsonl"):
        yield _of_image(row["file_name"], {"markdown": row["markdown"]})


def _tables(export: Path, split: str) -> Iterator[Item]:
    for _, row in json_lines(export / f"{FOLDERS[split]}.jsonl"):
        yield Path(row["filename"]).stem, row["sample"], {"html": html_of(row["html"])}


def _layout(export: Path, split: str) -> Iterator[Item]:
    coco = read_json(export / annotations_file(split))
    names = {category["id"]: category["name"] for category in coco["categories"]}
    regions = defaultdict(list)
    for one in coco["annotations"]:
        left, top, width, height = one["bbox"]
        regions[one["image_id"]].append(
            {"crowd": one["iscrowd"]}
            | {"type": names[one["category_id"]], "box": [left, top, left + width, top + height]}
        )
    for image in coco["images"]:
        yield _of_image(image["file_name"], {"regions": regions[image["id"]]})


def _doctr(export: Path, split: str) -> Iterator[Item]:
    for name, text in read_json(export / "recognition" / split / "labels.json").items():
        yield name, Path(name).parent.name, {"text": text}


def _paddleocr(export: Path, split: str) -> Iterator[Item]:
    with reading(path := export / f"rec_{split}.txt"), path.open(encoding="utf-8") as file:
        for line in file:
            name, _, text = line.rstrip("\n").partition("\t")
            yield name, Path(name).parent.name, {"text": text}


_READERS: dict[str, Reader] = {
    "funsd": _funsd,
    "xfund": _xfund,
    "layoutlm": _layoutlm,
    "merit": _merit,
    "donut": _donut,
    "vqa": _vqa,
    "chat": _chat,
    "markdown": _markdown,
    "layout": _layout,
    "tables": _tables,
    "doctr": _doctr,
    "paddleocr": _paddleocr,
}
