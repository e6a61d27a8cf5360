"""Documents that a model could meet in training and again in a test."""

from collections.abc import Iterator

from merit.export.splits import Splits
from merit.model import Document
from merit.plan import Header


class Leaks:
    """Remembers a few numbers for each document, and so is the one check whose memory grows with the run."""

    def __init__(self, header: Header, splits: Splits) -> None:
        self._header, self._splits = header, splits
        self._first: dict[int, tuple[str, str]] = {}

    def add(self, document: Document, text_digest: str | None) -> Iterator[str]:
        split, template = self._splits.of(document), self._header.templates[document.template]
        if document.template in self._splits.held_out and split != "test":
            yield f"{document.id} is in {split}, though its template is held out for test"
        shared = {
            "is a twin of": document.group,
            "shares a scene with": document.scene_group,
            "comes from the same file as": document.facts.get("source", {}).get("sha256")
            if not template.is_filled
            else None,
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
