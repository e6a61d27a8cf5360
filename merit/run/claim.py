"""Take a run folder for writing: lock it, and refuse a plan that would mix with what it holds."""

import hashlib
import heapq
import shutil
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from importlib.metadata import version
from itertools import groupby
from pathlib import Path
from typing import Any

import orjson

from merit import resources
from merit.blueprint.plan import Header, Plan, document_line, position, read_blueprint, write_blueprint
from merit.blueprint.templates import Templates
from merit.content.formatting import font_safe
from merit.errors import MeritError
from merit.files import PARTIAL, reading
from merit.locks import lock_file
from merit.model import Document, Stage
from merit.run.folder import FORMAT, STAGES, VERSION, Run, release, write_json
from merit.schema import Section
from merit.template import Template

_OURS = (*STAGES, "evidence", "failures", "blueprint.jsonl", "labels.json", "contact-sheet.jpg", "run.json")
_UNPRINTED = ("docx", "label_names", "facts", "asked", "blocks", "content", "pages", "spellings")
_TEMPLATE_KEYS = [
    "name",
    "kind",
    "language",
    "labels",
    "default_label",
    "static",
    "whole_paragraphs",
    "links",
    "keywords",
    "condense",
    "layout",
]
_MARK_KEYS = ["kind", "region_mm", "near", "width_mm", "pages", "chance", "turn_degrees", "scale"]
_SETUP_LOCK = ".setup.lock"
_ELSEWHERE = "generate into a new folder"


@contextmanager
def claim(run: Run, plan: Plan | None, shard: tuple[int, int] | None) -> Iterator[None]:
    """Hold `run` for one writer, or for one of its shards. Without a plan, the run's own is continued."""
    if plan and not run.manifest_path.exists():
        _refuse_foreign_files(run, plan)
    run.root.mkdir(parents=True, exist_ok=True)
    with ExitStack() as held:
        with lock_file(run.root / _SETUP_LOCK) as setup:
            setup.take(wait=True)
            if shard and not setup.enforced:
                raise MeritError(f"{run.root}: shards need file locks, and this file system has none")
            writers = held.enter_context(lock_file(run.root / ".lock"))
            alone = writers.take()
            if shard:
                own = held.enter_context(lock_file(run.root / f".shard-{shard[0]}-of-{shard[1]}.lock"))
                allowed = writers.take(shared=True) and own.take()
            if not (allowed if shard else alone):
                raise MeritError(f"{run.root}: another merit is writing here; use --shard to share a run")
            unfinished = run.root / ".unfinished"
            if alone and unfinished.exists():
                for leftover in run.root.rglob(f".*{PARTIAL}"):
                    leftover.unlink()
            unfinished.touch()
            _adopt(run, plan, alone)
        yield
        if not shard:
            unfinished.unlink()


def record_versions(run: Run, versions: Iterable[str]) -> None:
    """Add programs, such as `Blender 4.5.3`, to those that have made the run's samples."""
    with lock_file(run.root / _SETUP_LOCK) as setup:
        setup.take(wait=True)
        manifest = run.manifest()
        made_with = {*manifest.get("made_with", ()), *versions, f"merit {version('merit')}"}
        write_json(run.manifest_path, manifest | {"made_with": sorted(made_with)})


def _refuse_foreign_files(run: Run, plan: Plan) -> None:
    if run.root.is_file():
        raise MeritError(f"{run.root}: is a file, not a folder")
    for name in _OURS:
        if (run.root / name).exists() and not (name == "blueprint.jsonl" and _is_own(run, plan)):
            if run.manifest_path.exists():  # another shard has just begun the run
                return
            raise MeritError(f"{run.root}: is not a run but holds '{name}'; {_ELSEWHERE}")


def _is_own(run: Run, plan: Plan) -> bool:
    return plan.source is not None and plan.source.resolve() == run.blueprint_path.resolve()


def _adopt(run: Run, plan: Plan | None, alone: bool) -> None:
    manifest: dict[str, Any] = {
        "format": FORMAT,
        "version": VERSION,
        **release(),
        "templates": {},
    }
    if run.manifest_path.exists():
        manifest = run.manifest()
    else:
        write_json(run.manifest_path, manifest)  # first, so that whatever follows is known to be ours
    header = plan.header if plan else run.header

    def in_use(*folder: str) -> bool:
        return not alone or next(run.root.joinpath(*folder).glob("**/annotations/*.json"), None) is not None

    def refuse(what: str, stages: tuple[Stage, ...], *name: str) -> None:
        if any(in_use(stage, *name) for stage in stages):
            made = " and ".join(str(run.root.joinpath(stage, *name)) for stage in stages)
            raise MeritError(
                f"{run.root}: {what} changed since this run began; {_ELSEWHERE}, or delete {made}"
            )

    def record(
        owner: dict[str, Any], key: str, digest: str, what: str, stages: tuple[Stage, ...], *name: str
    ) -> None:
        if owner.get(key, digest) != digest:
            refuse(what, stages, *name)
        owner[key] = digest

    record(
        manifest,
        "pages",
        _digest(header.seed, _stated(header.pages, "dpi", "characters")),
        "the seed or 'pages'",
        STAGES,
    )
    record(manifest, "photo_assets", _assets_digest(header), "the files of 'photos.assets'", ("photo",))
    if plan:
        scenes_stand = False
        if run.blueprint_path.exists():
            stored = Run(run.root).header.photos
            if changed := header.photos.changed_from(stored, every=not plan.with_photos):
                refuse(", ".join(f"'photos.{key}'" for key in changed), ("photo",))
            elif plan.with_photos:
                own = header.photos.model_dump(include={"device", "assets", "stated"})
                plan, scenes_stand = plan.with_photos(stored.model_copy(update=own)), True
        for name, template in header.templates.items():
            record(
                manifest["templates"],
                name,
                _template_digest(template),
                f"the template '{name}'",
                STAGES,
                name,
            )
        if not _is_own(run, plan):
            _store_blueprint(run, plan, alone, scenes_stand)
        Run(run.root).write_labels()
    write_json(run.manifest_path, manifest)


def _digest(*settings: Any, files: list[Path] | None = None) -> str:
    digest = hashlib.sha256(orjson.dumps(settings, option=orjson.OPT_SORT_KEYS))
    for path in files or ():
        with reading(path), path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def _stated(settings: Section, *always: str, but: Collection[str] = ()) -> dict[str, Any]:
    """`always` are the keys of release 0.1. A later one counts only if it is set, so that its runs resume."""
    values = settings.model_dump(include=set(always)) | settings.model_dump(
        exclude_defaults=True, exclude=set(always)
    )
    return {key: value for key, value in values.items() if key not in but}


def _template_digest(template: Template) -> str:
    """What decides the pages, besides each document's values. Files count by content, not by place."""
    names = [
        template.docx,
        template.form,
        *(name for mark in template.marks for name in (mark.image, mark.heatmap)),
    ]
    settings = _stated(template, *_TEMPLATE_KEYS, but=_UNPRINTED)
    settings["marks"] = [_stated(mark, *_MARK_KEYS, but=("image", "heatmap")) for mark in template.marks]
    return _digest(settings, files=[resources.locate(name) for name in names if name])


def _assets_digest(header: Header) -> str:
    own = sorted(resources.locate(header.photos.assets).rglob("*")) if header.photos.assets else []
    return _digest(files=[path for path in own if path.is_file()])


def _store_blueprint(run: Run, plan: Plan, alone: bool, scenes_stand: bool) -> None:
    """Write the plan's documents, with those of the run that are printed and that the plan lacks."""
    if not run.blueprint_path.exists():
        write_blueprint(run.blueprint_path, plan.header, plan.documents())
        return
    old = read_blueprint(run.blueprint_path)
    counts = Counter(document.template for document in _merged(run, old, plan, alone, scenes_stand))
    relabelled = {}
    for name in old.header.templates:  # documents that are kept keep their labels
        if name in plan.header.templates and counts[name] > plan.header.counts[name]:
            template = plan.header.templates[name]
            names = list(dict.fromkeys(old.header.templates[name].label_names + template.label_names))
            if names != template.label_names:
                relabelled[name] = template.model_copy(update={"label_names": names})
    kept = sorted(counts.keys() | plan.header.templates.keys())
    update = {
        "templates": Templates(old.header.templates, plan.header.templates, relabelled).only(kept),
        "counts": {name: counts[name] for name in kept},
    }
    header = plan.header.model_copy(update=update).grown_from(old.header)
    write_blueprint(run.blueprint_path, header, _merged(run, old, plan, alone, scenes_stand))
    if alone and header != old.header:
        shutil.rmtree(run.failures_path, ignore_errors=True)  # they are of documents that may be gone


def _merged(run: Run, old: Plan, new: Plan, alone: bool, scenes_stand: bool) -> Iterator[Document]:
    """Where `scenes_stand`, a printed document keeps its scenes, however this merit would draw them."""
    tagged = heapq.merge(
        ((position(document), 0, document) for document in old.documents()),
        ((position(document), 1, document) for document in new.documents()),
    )
    for _, entries in groupby(tagged, key=lambda entry: entry[0]):
        versions = {is_new: document for _, is_new, document in entries}
        before, after = versions.get(0), versions.get(1)
        if before and (after is None or document_line(before) != document_line(after)):
            printed = not alone or run.page_count(before) > 0
            if after is None and not printed:
                continue
            if after and printed and scenes_stand and after.scene_group == before.scene_group:
                after = replace(after, scenes=before.scenes)
            if after and printed and _differ(run, before, after, alone):
                raise MeritError(
                    f"{run.root}: '{before.id}' was made from other requirements or records; {_ELSEWHERE}"
                )
        yield after or versions[0]


def _differ(run: Run, before: Document, after: Document, alone: bool) -> bool:
    """Scenes may change for as long as no photo has been taken."""
    if alone and not (run.root / "photo" / before.template).exists():
        before = replace(before, scenes=after.scenes, scene_group=after.scene_group)
    # Blueprints of version 1 can hold the narrow spaces that `font_safe` replaces.
    return font_safe(document_line(before).decode()) != font_safe(document_line(after).decode())
