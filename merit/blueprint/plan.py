"""A plan, and its stored form: the blueprint, a header line and then one JSON line for each document."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, BinaryIO, Literal

import orjson

from merit import schema, seeds
from merit.blueprint.photo_options import PhotoOptions, completed
from merit.blueprint.requirements import Settings
from merit.blueprint.scenes import choose_scene
from merit.blueprint.templates import Templates, split_header
from merit.errors import MeritError
from merit.files import reading, replacing
from merit.model import Document, Scene
from merit.template import Name, Template

FORMAT = "merit-blueprint"
VERSION = 2
_OPENING = b'{"format":"%s"' % FORMAT.encode()
_NUMBERED = re.compile(r"_(\d{4,})$")  # a generated layout's name


class Header(Settings):
    format: Literal["merit-blueprint"] = "merit-blueprint"
    version: int = VERSION
    requirements: dict[str, Any] = {}  # the kinds' blocks, with their defaults filled in
    templates: Mapping[Name, Template]
    counts: dict[Name, int]  # documents per template
    share_of: Literal["documents", "pages"] = "documents"  # what `photos.share` picks; pages in version 1
    # What keeps a document in its split. Version 1 has neither.
    growth: list[dict[Name, int]] = []  # the counts that each command raised, in the order it asked for them
    digests: dict[Name, str] = {}  # of the templates' files

    def steps(self) -> list[dict[str, int]]:
        """`growth`, and then whatever it does not account for."""
        reached = {name: count for counts in self.growth for name, count in counts.items()}
        rest = {name: count for name, count in self.counts.items() if count > reached.get(name, 0)}
        return [*self.growth, rest] if rest else self.growth

    def grown_from(self, earlier: "Header") -> "Header":
        """This header, for a run that had `earlier`."""
        steps = earlier.steps()
        reached = {name: count for counts in steps for name, count in counts.items()}
        asked = [*(name for counts in self.growth for name in counts), *self.counts]
        raised = {
            name: self.counts[name] for name in asked if self.counts.get(name, 0) > reached.get(name, 0)
        }
        growth = [*steps, raised] if raised else steps
        digests = earlier.digests | self.digests
        return self.model_copy(update={"growth": growth, "digests": digests, "share_of": earlier.share_of})


@dataclass(frozen=True)
class Plan:
    """`documents` may be called again, and streams in the order of `position`."""

    header: Header
    documents: Callable[[], Iterator[Document]]
    source: Path | None = None  # the blueprint that it is read from
    with_photos: Callable[[PhotoOptions], "Plan"] | None = None  # plans it again, with other photo options

    @property
    def total(self) -> int:
        return sum(self.header.counts.values())

    def limited(self, limit: int | None) -> "Plan":
        """The first `limit` documents of each template, and the first `limit` layouts of each set."""
        if limit is None:
            return self
        templates = self.header.templates
        counts = {
            name: min(count, limit)
            for name, count in self.header.counts.items()
            if not ((number := _NUMBERED.search(name)) and int(number[1]) >= limit and templates[name].layout)
        }
        growth = [
            {name: min(count, limit) for name, count in step.items() if name in counts}
            for step in self.header.growth
        ]
        header = self.header.model_copy(
            update={"counts": counts, "growth": growth, "templates": Templates(templates).only(counts)}
        )
        return Plan(
            header,
            lambda: (one for one in self.documents() if one.index < counts.get(one.template, 0)),
            self.source,
        )


def document_id(template: str, index: int) -> str:
    return f"{template}_{index:06d}"


def position(document: Document) -> tuple[str, int]:
    return document.template, document.index


def draw_scene(
    settings: Settings, template: Template, owner: str, page: int, photographed: bool | None = None
) -> Scene | None:
    """The scene of a page, or None. Unless told, the page draws whether it is among the share with photos."""
    if settings.photos.share == 0 or photographed is False:
        return None
    rng = seeds.stream(settings.seed, template.name, owner, "scene", page)
    if rng.random() >= settings.photos.share and not photographed:
        return None
    return choose_scene(settings.photos, rng, template.stock, template.language)


def draw_scenes(settings: Settings, template: Template, owner: str, pages: int) -> list[Scene | None]:
    """The first page decides for all, so that a document has all of its photos or none."""
    first = draw_scene(settings, template, owner, 1)
    return [first, *(draw_scene(settings, template, owner, n, bool(first)) for n in range(2, pages + 1))]


def scene_for(header: Header, document: Document, page: int) -> Scene | None:
    """A document can run onto more pages than its blueprint foresaw. Those draw theirs in the same way."""
    if page <= len(document.scenes):
        return document.scenes[page - 1]
    if document.scene_group:
        return document.scenes[-1]
    photographed = bool(document.scenes[0]) if document.scenes and header.share_of == "documents" else None
    return draw_scene(header, header.templates[document.template], document.id, page, photographed)


def document_line(document: Document) -> bytes:
    return orjson.dumps(document, option=orjson.OPT_NON_STR_KEYS)


def write_blueprint(path: Path, header: Header, documents: Iterable[Document]) -> None:
    stored = header.model_dump(mode="json", exclude={"templates"})
    with replacing(path) as scratch, scratch.open("wb") as file:
        file.write(orjson.dumps({"format": FORMAT, "version": VERSION} | stored).removesuffix(b"}"))
        Templates(header.templates).write(file)
        file.write(b"\n")
        for document in documents:
            file.write(document_line(document) + b"\n")


def is_blueprint(path: Path) -> bool:
    with reading(path), path.open("rb") as file:
        return FORMAT.encode() in file.read(2 * len(_OPENING))


def read_blueprint(path: Path) -> Plan:
    with reading(path), path.open("rb") as file:
        line, templates = split_header(file, path)
        first = _parse(path, 1, line)
    if not isinstance(first, dict) or first.get("format") != FORMAT:
        raise MeritError(f"{path}: not a blueprint")
    if (version := first.get("version")) not in range(1, VERSION + 1):
        raise MeritError(f"{path}: blueprint version {version} needs a newer merit")
    first |= {"share_of": "pages"} if version == 1 else {}
    first |= {"version": VERSION, "photos": completed(first.get("photos"))}
    header = schema.check(first, Header, path, stored=True)
    if templates is not None:
        header = header.model_copy(update={"templates": templates})
    if header.templates.keys() != header.counts.keys():
        raise MeritError(f"{path}: its `templates` and its `counts` name different templates")
    if version == 1:
        header = header.model_copy(
            update={"templates": {n: _template_of_1(t) for n, t in header.templates.items()}}
        )

    def documents() -> Iterator[Document]:
        with reading(path), path.open("rb") as file:
            for document in _documents(path, header, file):
                yield _document_of_1(document, header) if version == 1 else document

    return Plan(header, documents, path)


def _template_of_1(template: Template) -> Template:
    """Version 1 kept among the facts what now has fields of its own."""
    facts, name = dict(template.facts), {"transcripts": "asked", "invoices": "blocks"}.get(template.kind, "")
    return template.model_copy(update={name: facts.pop(name), "facts": facts}) if name in facts else template


def _document_of_1(document: Document, header: Header) -> Document:
    is_ours = header.templates[document.template].kind in ("records", "pdf", "funsd")
    return replace(document, facts={}, **document.facts) if is_ours else document


def _documents(path: Path, header: Header, file: BinaryIO) -> Iterator[Document]:
    while (skipped := file.readline(1 << 20)) and not skipped.endswith(
        b"\n"
    ):  # the header, which can be huge
        pass
    last, count = ("", -1), 0
    for number, line in enumerate(file, 2):
        if line.isspace():
            continue
        try:
            document = Document(**_parse(path, number, line))
            known = document.template in header.templates and document.index >= 0
            if not known or document.id != document_id(*position(document)) or position(document) <= last:
                raise ValueError("its id, template or index is out of place")
        except (TypeError, ValueError) as error:
            raise MeritError(f"{path}: line {number} is not a document: {error}") from None
        last, count = position(document), count + 1
        yield document
    if count != sum(header.counts.values()):
        raise MeritError(
            f"{path}: holds {count} of its {sum(header.counts.values())} documents; is it cut off?"
        )


def _parse(path: Path, number: int, line: bytes) -> Any:
    try:
        return orjson.loads(line.decode("utf-8-sig") if number == 1 else line)
    except ValueError as error:
        raise MeritError(f"{path}: line {number} is not JSON: {error}") from None
