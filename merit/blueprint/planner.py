"""Requirements to a plan in which every choice is made."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

from merit.blueprint.earlier import as_stored, unchanged_kinds, with_stored
from merit.blueprint.plan import (
    Header,
    Plan,
    document_id,
    draw_scene,
    draw_scenes,
    is_blueprint,
    read_blueprint,
    write_blueprint,
)
from merit.blueprint.requirements import Requirements, Settings, find_source, load_requirements
from merit.blueprint.templates import Templates, spool, template_json
from merit.content.kind import Layouts, Series, load_kind
from merit.errors import MeritError
from merit.files import reading
from merit.model import Document
from merit.parallel import parallel_map, workers_for
from merit.template import Template

_BATCH = 20  # layouts that a worker draws at a time
_LAYOUTS_A_WORKER = 400  # fewer are drawn sooner than a process starts
_Wanted = tuple[int, int]  # which of the things that the kinds have planned, and which of its layouts


def load_plan(
    source: str | Path,
    seed: int | None = None,
    limit: int | None = None,
    *,
    earlier: Plan | None = None,
    workers: int | None = None,
) -> Plan:
    """The plan in a blueprint, or for a requirements file or the name of a shipped one.

    `earlier` is what another release planned for the same run: see `merit.blueprint.earlier`.
    """
    path = find_source(source)
    if is_blueprint(path):
        plan = read_blueprint(path)
        if seed not in (None, plan.header.seed):
            raise MeritError(f"{path}: a blueprint's seed is fixed; give the seed with its requirements")
        return plan.limited(limit)
    return _Planner(load_requirements(path, seed)).plan(limit, earlier, workers)


class _Planner:
    def __init__(self, requirements: Requirements) -> None:
        self._requirements = requirements

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker plans for itself, since what kinds plan cannot be sent."""
        return _Planner, (self._requirements,)

    @contextmanager
    def _naming_the_file(self) -> Iterator[None]:
        try:
            yield
        except MeritError as error:
            path = self._requirements.path
            raise MeritError(str(error) if str(path) in str(error) else f"{path}: {error}") from None

    @cached_property
    def _planned(self) -> list[Series | Layouts]:
        kinds, seed = self._requirements.kinds, self._requirements.settings.seed
        with self._naming_the_file():
            return [one for name, options in kinds.items() for one in load_kind(name).plan(options, seed)]

    def draw(self, batch: list[_Wanted]) -> list[tuple[str, bytes]]:
        drawn = []
        with self._naming_the_file():
            for at, number in batch:
                layouts = self._planned[at]
                assert isinstance(layouts, Layouts)
                name = layouts.name(number)
                drawn.append((name, template_json(layouts.draw(name, number))))
        return drawn

    def plan(self, limit: int | None, earlier: Plan | None, workers: int | None) -> Plan:
        requirements = self._requirements
        owners = self._owners(limit)
        counts = {name: self._count(*owner) for name, owner in owners.items()}
        if not any(counts.values()):
            raise MeritError(f"{requirements.path}: asks for no documents; add a block such as 'transcripts'")
        stored = Templates()
        if earlier:
            kinds, old = unchanged_kinds(earlier, requirements), Templates(earlier.header.templates)
            stored = old.only(name for name in owners if name in old and old[name].kind in kinds)
        own: dict[str, Template] = {}
        wanted: list[_Wanted] = []
        for name, (at, number) in owners.items():
            if isinstance(one := self._planned[at], Series):
                own[name] = as_stored(one.template, stored[name]) if name in stored else one.template
            elif name not in stored:
                wanted.append((at, number))
        batches = (wanted[start : start + _BATCH] for start in range(0, len(wanted), _BATCH))
        processes = min(workers or len(wanted) or 1, workers_for(len(wanted) // _LAYOUTS_A_WORKER, None))
        drawn = spool(chain.from_iterable(done for _, done in parallel_map(self.draw, batches, processes)))
        templates = Templates(stored, drawn, own)

        def series(name: str) -> Series:
            one, template = self._planned[owners[name][0]], templates[name]
            return one if isinstance(one, Series) else Series(template, counts[name], one.records(template))

        asked = {name: options.model_dump(mode="json") for name, options in requirements.kinds.items()}

        def amend(documents: Iterator[Document]) -> Iterator[Document]:
            return with_stored(documents, earlier, stored) if earlier and stored else documents

        return _plan(
            requirements.settings, templates, _digests(own.values()), counts, series, asked, limit, amend
        )

    def _count(self, at: int, number: int) -> int:
        one = self._planned[at]
        return one.count if isinstance(one, Series) else one.count(number)

    def _owners(self, limit: int | None) -> dict[str, _Wanted]:
        """Where each template comes from, by its name."""
        path, named = self._requirements.path, []
        for at, one in enumerate(self._planned):
            if isinstance(one, Series):
                named.append((one.template.name, (at, 0)))
            else:
                named += [(one.name(number), (at, number)) for number in range(one.layouts)[:limit]]
        for name, times in Counter(name.lower() for name, _ in named).most_common(1):
            if times > 1:
                raise MeritError(f"{path}: two templates are named '{name}'; give one a `name` of its own")
        return dict(named)


def plan_series(
    settings: Settings, series: Iterable[Series], asked: dict[str, Any], limit: int | None
) -> Plan:
    named = {one.template.name: one for one in series}
    templates = Templates({name: one.template for name, one in named.items()})
    counts = {name: one.count for name, one in named.items()}
    return _plan(settings, templates, _digests(templates.values()), counts, named.__getitem__, asked, limit)


def _digests(templates: Iterable[Template]) -> dict[str, str]:
    digests = {}
    for template in templates:
        if template.docx or template.form:
            with reading(path := template.path), path.open("rb") as file:
                digests[template.name] = hashlib.file_digest(file, "sha256").hexdigest()
    return digests


def _plan(
    settings: Settings,
    templates: Templates,
    digests: dict[str, str],
    counts: Mapping[str, int],
    series: Callable[[str], Series],
    asked: dict[str, Any],
    limit: int | None,
    amend: Callable[[Iterator[Document]], Iterator[Document]] = iter,
) -> Plan:
    limited = {name: counts[name] if limit is None else min(counts[name], limit) for name in templates}
    characters = settings.pages.characters or "characters" in settings.photos.dense
    header = Header.model_construct(
        seed=settings.seed,
        pages=settings.pages.model_copy(update={"characters": characters}),
        photos=settings.photos,
        requirements=asked,
        templates=templates,
        counts=limited,
        growth=[{name: limited[name] for name in counts if limited[name]}],
        digests=digests,
    )
    return Plan(
        header,
        lambda: amend(d for name in templates for d in _documents(settings, series(name), limited[name])),
        with_photos=lambda photos: _plan(
            settings.model_copy(update={"photos": photos}),
            templates,
            digests,
            counts,
            series,
            asked,
            limit,
            amend,
        ),
    )


def _documents(settings: Settings, series: Series, count: int) -> Iterator[Document]:
    name, pages = series.template.name, series.template.pages
    per_scene = settings.photos.pages_per_scene
    shared, shared_pages, last_group = None, 0, None
    for index in range(count):
        record = series.record(index)
        own_id = document_id(name, index)
        if per_scene == 1:
            owner = record.group if record.group and series.twins_look_alike else own_id
            scenes = draw_scenes(settings, series.template, owner, pages)
        else:
            if shared is None or (
                shared_pages >= per_scene and (not record.group or record.group != last_group)
            ):
                shared, shared_pages = own_id, 0
            shared_pages, last_group = shared_pages + pages, record.group
            scenes = [
                draw_scene(settings, series.template, shared if series.twins_look_alike else own_id, 1)
            ] * pages
        yield Document(
            own_id,
            name,
            index,
            record.values,
            record.facts,
            record.group,
            shared,
            scenes,
            record.source,
            record.copy,
            record.repeat,
        )


def save_blueprint(
    requirements: str | Path,
    output: str | Path | None = None,
    *,
    seed: int | None = None,
    limit: int | None = None,
) -> Path:
    """Write the blueprint for `requirements`, by default into `blueprints/`, and return its path."""
    plan = load_plan(requirements, seed, limit)
    path = Path(output or Path("blueprints") / f"{Path(requirements).stem}.jsonl")
    if path.exists() and not is_blueprint(path):
        raise MeritError(f"{path}: exists and is not a blueprint; choose another name")
    if path.name == "blueprint.jsonl" and path.with_name("run.json").exists():
        raise MeritError(f"{path}: belongs to a run; `merit generate` keeps it up to date")
    write_blueprint(path, plan.header, plan.documents())
    return path
