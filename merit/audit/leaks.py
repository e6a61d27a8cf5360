"""Documents that a model could meet in training and again in a test."""

from collections.abc import Iterator

from merit.dataset.splits import Splits
from merit.model import Document


class Leaks:
    """Remembers a few numbers for each document, and so is the one check whose memory grows with the run."""

    def __init__(self, splits: Splits) -> None:
        self._splits = splits
        self._first: dict[int, tuple[str, str]] = {}

    def add(self, document: Document, text_digest: str | None) -> Iterator[str]:
        split = self._splits.of(document)
        shared = {
            "is a twin of": document.group,
            "shares a scene with": document.scene_group,
            "comes from the same file as": document.source and document.source["sha256"],
            "has the same text as": text_digest,
        }
        met = set()
        for relation, key in shared.items():
            if key is None:
                continue
            other, other_split = self._first.setdefault(hash((relation, key)), (document.id, split))
            if other_split != split and other not in met:
                met.add(other)
                yield f"{document.id} ({split}) {relation} {other} ({other_split})"
