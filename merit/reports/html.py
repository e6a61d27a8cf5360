"""One offline HTML page about a run, or about a blueprint before anything is rendered."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import jinja2
import orjson
import yaml
from babel import Locale
from markupsafe import Markup

from merit import resources
from merit.blueprint.plan import Plan, scene_for
from merit.blueprint.planner import load_plan
from merit.dataset.splits import SPLITS, Splits, split_plan
from merit.errors import MeritError
from merit.files import reading, write_bytes
from merit.model import Document
from merit.parallel import parallel_map, workers_for
from merit.reports import results
from merit.reports.census import Census, bars, plain_facts, scene_traits
from merit.reports.gallery import Gallery
from merit.reports.grades import Grades
from merit.reports.pages import DocumentFacts, read_document
from merit.run.folder import Run

_FILES = resources.ASSETS / "report"
_SIGNATURE = b'<meta name="generator" content="merit report">'
_DOCUMENTS_PER_WORKER = 300


@dataclass(frozen=True)
class Report:
    path: Path
    documents: int
    pages: int
    photos: int
    failed: int
    planned: bool  # the figures are those of a blueprint


def report(source: str | Path, output: str | Path | None = None, *, workers: int | None = None) -> Report:
    """`source` is a run, a blueprint, a requirements file or the name of a shipped one."""
    run = Run.open(source) if _is_folder(source) else None
    plan = run.plan if run else load_plan(source)
    path = Path(output) if output else run.root / "report.html" if run else Path(source).with_suffix(".html")
    _check_output(path)
    survey = _Survey(plan, split_plan(run or plan), Gallery(run, path) if run else None)
    benchmarks, failures = (results.benchmarks(run), results.failures(run)) if run else ([], [])
    for document, facts in _documents(plan, run, workers):
        survey.add(document, facts)
    failed = sum(failure.count for failure in failures)
    page = _environment().get_template("report.html")
    html = page.render(
        name=run.root.resolve().name if run else Path(source).stem,
        plan=plan,
        is_run=run is not None,
        benchmarks=benchmarks,
        failures=failures,
        failed=failed,
        **survey.sections(),
    )
    write_bytes(path, html.encode(errors="replace"))
    total = survey.census.total
    return Report(path, total.documents, total.pages, total.photos, failed, run is None)


def _is_folder(source: str | Path) -> bool:
    """A folder that is no run may have the name of shipped requirements."""
    shipped = (resources.REQUIREMENTS / f"{source}.yaml").is_file()
    return Path(source).is_dir() and (Run(source).manifest_path.exists() or not shipped)


def _check_output(path: Path) -> None:
    if path.is_dir():
        raise MeritError(f"{path}: is a folder; name a file, such as {path / 'report.html'}")
    if path.exists():
        with reading(path), path.open("rb") as file:
            if _SIGNATURE not in file.read(400):
                raise MeritError(f"{path}: exists and is not a report; choose another name")


def _documents(plan: Plan, run: Run | None, workers: int | None) -> Iterator[tuple[Document, Any]]:
    if run is None:
        return ((document, None) for document in plan.documents())
    workers = workers_for(plan.total // _DOCUMENTS_PER_WORKER, workers)
    return parallel_map(partial(read_document, Run(run.root)), plan.documents(), workers)


class _Survey:
    """One pass over the documents feeds every section."""

    def __init__(self, plan: Plan, splits: Splits, gallery: Gallery | None) -> None:
        self._header, self._gallery = plan.header, gallery
        self._splits = splits
        self._grades = Grades(plan.header.templates)
        self._unreadable = results.Failure("report", "A file is missing or damaged; `merit verify` names it.")
        self._traits = {
            name: {"kind": template.kind, "language": template.language} | plain_facts(template.facts)
            for name, template in plan.header.templates.items()
        }
        self.census = Census(plan.header)

    def add(self, document: Document, facts: DocumentFacts | None) -> None:
        """Without `facts`, the document counts as its blueprint foresees it."""
        if facts and facts["unreadable"]:
            self._unreadable.add(facts["unreadable"])
        count = len(facts["pages"]) if facts else self._header.templates[document.template].pages
        if not count:
            return
        scenes = [scene_for(self._header, document, number) for number in range(1, count + 1)]
        taken = [page["photographed"] for page in facts["pages"]] if facts else list(map(bool, scenes))
        split, repeated = self._splits.of(document), document.copy > 0
        traits = self._traits[document.template] | plain_facts(document.facts)
        self.census.add_document(document, traits, 0 if repeated else count, sum(taken))
        kept = [place for place in range(count) if not self._splits.withholds(document, place + 1)]
        if kept:
            self.census.splits[split].add(0 if repeated else len(kept), sum(taken[place] for place in kept))
        self._grades.add(document, count)
        for place, scene in enumerate(scenes):
            choices = scene_traits(scene) if scene else {}
            self.census.add_scene(choices, taken=facts is not None and taken[place])
            if facts and self._gallery:
                page = facts["pages"][place]
                self.census.add_page(page, repeated=repeated)
                shown = {"photo": taken[place], "hidden words": bool(page["hidden"])}
                filters = (
                    {"split": split if place in kept else "none"}
                    | traits
                    | (choices if taken[place] else {})
                    | plain_facts(shown)
                )
                self._gallery.add(document, page, filters)

    def sections(self) -> dict[str, Any]:
        census = self.census
        return {
            "census": census,
            "splits": self._splits,
            "split_amounts": {split: census.splits[split] for split in SPLITS},
            "regions": bars(census.regions),
            "hidden": bars(census.hidden),
            "cohorts": self._grades.cohorts(),
            "grade_notes": self._grades.notes,
            "unreadable": self._unreadable,
            "gallery": self._gallery.finish(census.ungrouped()) if self._gallery else None,
        }


def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_FILES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "figure": _figure,
        "percent": "{:.1%}".format,
        "language": lambda code: Locale("en").languages.get(code, code),
        "yaml": lambda data: yaml.safe_dump(
            data, sort_keys=False, allow_unicode=True, default_flow_style=None
        ),
        "spaced": lambda name: name.replace("_", " "),
        # Inside a script element only "<" can end the data or open a comment.
        "script_data": lambda data: Markup(orjson.dumps(data).decode().replace("<", "\\u003c")),
    }
    environment.globals["verbatim"] = lambda name: Markup((_FILES / name).read_text(encoding="utf-8"))
    return environment


def _figure(value: object) -> str:
    if isinstance(value, float) and math.isfinite(value):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
    return f"{value:,}" if isinstance(value, int) else "–" if value is None else str(value)
