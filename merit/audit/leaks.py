"""What a model could meet in training and again in a test, among the pages that an export takes."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from sqlite3 import Connection

import orjson

from merit.dataset.sameness import own_split
from merit.dataset.scratch_tables import scratch_tables
from merit.dataset.splits import Splits
from merit.model import Annotation, Document
from merit.run.folder import Sample

_TELLING_WORDS = 20  # of a user's own page, where a picture may be all that differs

Prints = dict[str, str]  # a page's digests, by what two pages with an equal one have in common


def page_prints(sample: Sample, page: Annotation) -> Prints:
    document, prints = sample.document, {}
    texts = [word["text"] for entity in page["form"] for word in entity["words"]]
    marks = [mark for mark in page["marks"] if "field" in mark]
    # What a code or a picture holds is not in the annotation, so only the pixels can tell such pages apart.
    if len(texts) >= (_TELLING_WORDS if document.source else 1) and all("checked" in mark for mark in marks):
        said = orjson.dumps([texts, [mark["checked"] for mark in marks]])
        prints["has the same text as"] = hashlib.sha256(said).hexdigest()
    if sample.image_path.is_file():
        prints["has the same image as"] = hashlib.sha256(sample.image_path.read_bytes()).hexdigest()
    return prints


class Leaks:
    def __init__(self, splits: Splits, tables: Connection) -> None:
        self._splits, self._tables = splits, tables
        self.withheld = 0  # pages

    def add(self, document: Document, pages: dict[int, Prints]) -> Iterator[str]:
        kept = {number: one for number, one in pages.items() if not self._splits.withholds(document, number)}
        self.withheld += len(pages) - len(kept)
        if self._splits.withholds(document):
            return
        split, own = self._splits.of(document), own_split(document)
        if own == "test" != split:
            yield f"{document.id} ({split}) is a test page of its folder"
        whole = {
            "is a twin of": document.group or document.id,
            "shares a scene with": None if own else document.scene_group,
            "comes from the same file as": (document.source or {}).get("sha256"),
        }
        parts: dict[str, Mapping[str, str | None]] = {"": whole}
        parts |= {f"page {number} of ": prints for number, prints in kept.items()}
        met = set()
        for page, shared in parts.items():
            for relation, key in shared.items():
                if key is None:
                    continue
                row = f"{relation} {key}", document.id, page, split
                self._tables.execute("INSERT OR IGNORE INTO first VALUES (?, ?, ?, ?)", row)
                found = self._tables.execute("SELECT document, page, split FROM first WHERE key = ?", row[:1])
                other, other_page, other_split = found.fetchone()
                if other_split != split and other not in met:
                    met.add(other)
                    yield f"{page}{document.id} ({split}) {relation} {other_page}{other} ({other_split})"


@contextmanager
def finding_leaks(splits: Splits) -> Iterator[Leaks]:
    with scratch_tables(
        "CREATE TABLE first (key TEXT PRIMARY KEY, document, page, split) WITHOUT ROWID"
    ) as tables:
        yield Leaks(splits, tables)
