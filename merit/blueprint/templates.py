"""A plan's templates. They stay in a file until asked for, so that no process holds thousands of layouts."""

import os
import tempfile
import weakref
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import orjson

from merit import schema
from merit.errors import MeritError
from merit.template import Template

# A tab stands before each template. JSON takes it for a space and never has one inside a text, so the
# templates can be found without parsing them.
_OPENING = b',"templates":{'
_CHUNK_BYTES = 1 << 20


class _File:
    """Stays open, and so keeps its bytes when another blueprint takes its name."""

    def __init__(self, file: BinaryIO, path: Path | None) -> None:
        self.descriptor, self.path = os.dup(file.fileno()), path
        weakref.finalize(self, os.close, self.descriptor)


class _Span(NamedTuple):
    file: _File
    start: int
    length: int

    def read(self) -> bytes:
        return os.pread(self.file.descriptor, self.length, self.start).rstrip(b",")


@lru_cache(maxsize=32)
def _parsed(name: str, span: _Span) -> Template:
    path = span.file.path or Path("the plan")
    try:
        data = orjson.loads(span.read())
    except ValueError as error:
        raise MeritError(f"{path}: line 1 is not JSON, in the template '{name}': {error}") from None
    return schema.check(data, Template, path, f"templates.{name}", stored=True)


def template_json(template: Template) -> bytes:
    return orjson.dumps(template.model_dump(mode="json"))


class Templates(Mapping[str, Template]):
    """By name, in the order of their names."""

    def __init__(self, *sources: Mapping[str, Any]) -> None:
        """Where two sources have a name, the later one counts."""
        merged: dict[str, Template | _Span] = {}
        for source in sources:
            merged |= source._entries if isinstance(source, Templates) else source
        self._entries: dict[str, Template | _Span] = dict(sorted(merged.items()))

    def __getitem__(self, name: str) -> Template:
        entry = self._entries[name]
        return _parsed(name, entry) if isinstance(entry, _Span) else entry

    def __contains__(self, name: object) -> bool:
        return name in self._entries

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __eq__(self, other: object) -> bool:
        alike = isinstance(other, Mapping) and self.keys() == other.keys()
        return alike and all(self[name] == other[name] for name in self)  # type: ignore[index]

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process opens the blueprint for itself."""
        paths = {entry.file.path if isinstance(entry, _Span) else None for entry in self._entries.values()}
        if len(paths) == 1 and None not in paths:
            return _reopened, (*paths, list(self))
        return Templates, (dict(self),)

    def only(self, names: Iterable[str]) -> "Templates":
        return Templates({name: self._entries[name] for name in names})

    def write(self, file: BinaryIO) -> None:
        """As the last key of a JSON object whose other keys are written."""
        file.write(_OPENING + b"\t")
        for number, (name, entry) in enumerate(self._entries.items(), 1):
            data = entry.read() if isinstance(entry, _Span) else template_json(entry)
            file.write(orjson.dumps(name) + b":" + data + b"," * (number < len(self)) + b"\t")
        file.write(b"}}")


def spool(named_json: Iterable[tuple[str, bytes]]) -> Templates:
    """Templates that wait in a temporary file."""
    with tempfile.TemporaryFile() as scratch:
        file = _File(scratch, None)
        return Templates(
            {name: _Span(file, scratch.tell(), scratch.write(data)) for name, data in named_json}
        )


def _between_tabs(file: BinaryIO) -> Iterator[bytes]:
    """The pieces of the first line."""
    begun: list[bytes] = []
    while chunk := file.readline(_CHUNK_BYTES):
        *ended, rest = chunk.split(b"\t")
        for end in ended:
            yield b"".join([*begun, end])
            begun = []
        begun.append(rest)
        if rest.endswith(b"\n"):
            break
    yield b"".join(begun)


def split_header(file: BinaryIO, path: Path) -> tuple[bytes, Templates | None]:
    """A blueprint's first line less its templates, and those; or the whole line, if no tabs part them."""
    pieces = _between_tabs(file)
    head = next(pieces)
    if not head.endswith(_OPENING):
        return b" ".join([head, *pieces]), None
    held, spans, start = _File(file, path.resolve()), {}, len(head) + 1
    for piece in pieces:
        if piece.startswith(b'"') and (colon := piece.find(b'":')) > 0:
            name = piece[1:colon].decode(errors="replace")
            spans[name] = _Span(held, start + colon + 2, len(piece) - colon - 2)
        else:
            head += piece
        start += len(piece) + 1
    return head, Templates(spans)


def _reopened(path: Path, names: list[str]) -> Templates:
    with path.open("rb") as file:
        return Templates(split_header(file, path)[1] or {}).only(names)
