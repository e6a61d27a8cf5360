"""Requirements to a plan in which every choice is made."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from merit.blueprint.plan import (
    Header,
    Plan,
    document_id,
    draw_scene,
    is_blueprint,
    read_blueprint,
    write_blueprint,
)
from merit.blueprint.requirements import Settings, find_source, load_requirements
from merit.content.kind import Series, load_kind
from merit.errors import MeritError
from merit.model import Document


def load_plan(source: str | Path, seed: int | None = None, limit: int | None = None) -> Plan:
    """The plan in a blueprint, or for a requirements file or the name of a shipped one."""
    path = find_source(source)
    if is_blueprint(path):
        plan = read_blueprint(path)
        if seed not in (None, plan.header.seed):
            raise MeritError(f"{path}: a blueprint's seed is fixed; give the seed with its requirements")
        return plan.limited(limit)
    requirements = load_requirements(path, seed)
    series: list[Series] = []
    for name, options in requirements.kinds.items():
        try:
            series += load_kind(name).plan(options, requirements.settings.seed)
        except MeritError as error:
            raise MeritError(str(error) if str(path) in str(error) else f"{path}: {error}") from None
    if not any(one.count for one in series):
        raise MeritError(f"{path}: asks for no documents; add a block such as 'transcripts'")
    names = [one.template.name.lower() for one in series]
    if len(set(names)) < len(names):
        raise MeritError(f"{path}: two templates are named '{max(names, key=names.count)}'")
    asked = {name: options.model_dump(mode="json") for name, options in requirements.kinds.items()}
    return plan_series(requirements.settings, series, asked, limit)


def plan_series(
    settings: Settings, series: Iterable[Series], asked: dict[str, Any], limit: int | None
) -> Plan:
    ordered = sorted(series, key=lambda one: one.template.name)
    counts = {one.template.name: one.count if limit is None else min(one.count, limit) for one in ordered}
    characters = settings.pages.characters or "characters" in settings.photos.dense
    header = Header.model_construct(
        seed=settings.seed,
        pages=settings.pages.model_copy(update={"characters": characters}),
        photos=settings.photos,
        requirements=asked,
        templates={one.template.name: one.template for one in ordered},
        counts=counts,
    )
    return Plan(
        header, lambda: (d for one in ordered for d in _documents(settings, one, counts[one.template.name]))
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
            scenes = [draw_scene(settings, name, owner, page) for page in range(1, pages + 1)]
        else:
            if shared is None or (
                shared_pages >= per_scene and (not record.group or record.group != last_group)
            ):
                shared, shared_pages = own_id, 0
            shared_pages, last_group = shared_pages + pages, record.group
            scenes = [draw_scene(settings, name, shared if series.twins_look_alike else own_id, 1)] * pages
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
