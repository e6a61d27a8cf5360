"""One module for each format.

`row(example)` or `rows(example)` gives its labels, and `write(selection, destination)` puts them in files.
"""

from dataclasses import dataclass

_SPLITS = ("split_by", "test", "validation", "hold_out", "seed")
OF_DOCUMENTS = (*_SPLITS, "languages", "templates", "map")
OF_PAGES = (*OF_DOCUMENTS, "stage", "max_waviness", "max_hidden")


@dataclass(frozen=True)
class Format:
    options: tuple[str, ...] = OF_PAGES  # those that it takes
    labels: str | None = None  # its default set, if it holds labels
    parquet: bool = False
    image_folder: bool = False  # `<split>/metadata.jsonl` beside the images, which `datasets` loads too


_LABELLED = (*OF_PAGES, "labels", "used_labels")
FORMATS = {
    "funsd": Format((*_LABELLED, "png", "erase_ignored"), "funsd"),
    "xfund": Format((*_LABELLED, "erase_ignored"), "funsd"),
    "layoutlm": Format((*_LABELLED, "window", "tokenizer"), "fine", parquet=True),
    "merit": Format(_LABELLED, "fine", parquet=True),
    "donut": Format(image_folder=True),
    "vqa": Format(parquet=True),
    "chat": Format(parquet=True),
    "markdown": Format(image_folder=True),
    "layout": Format((*OF_PAGES, "used_labels")),
    "tables": Format(),
    "coco": Format(_LABELLED, "fine"),
    "doctr": Format((*OF_PAGES, "task", "erase_ignored")),
    "paddleocr": Format((*_LABELLED, "task"), "fine"),
    "dewarp": Format((*OF_DOCUMENTS, "max_waviness", "max_hidden")),
    "xml": Format(_LABELLED, "fine"),
    "csv": Format(OF_DOCUMENTS),
}


def shard_pattern(config: str, split: str) -> str:
    return f"data/{config}/{split}-*.parquet"
