"""Commands that make runs."""

import re
import sys
from collections import defaultdict
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import merit
from merit.cli.shared import (
    AsJson,
    Encoding,
    Limit,
    Output,
    Seed,
    Sheet,
    Workers,
    Writing,
    counted,
    print_json,
    sharing,
)

if TYPE_CHECKING:
    from merit.run.execute import Summary

app = typer.Typer()

Blender = Annotated[str | None, typer.Option(help="A Blender program to use instead of the bpy wheel.")]
Ray = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Work on a Ray cluster that shares the folder.")
]
Settings = Annotated[Path | None, typer.Option(help="A requirements file whose `pages` and `photos` apply.")]
_SHOWN_CAUSES = 10


def _of_runs(
    seed: Seed = None,
    limit: Limit = None,
    workers: Workers = None,
    digital_only: Annotated[
        bool, typer.Option("--digital-only", help="No photos; `merit render` can add them.")
    ] = False,
    evidence: Annotated[
        bool, typer.Option("--evidence", help="Draw the labels on every image, not only a few.")
    ] = False,
    blender: Blender = None,
    device: Annotated[
        str | None, typer.Option(help="auto, cpu, gpu, optix, cuda, hip, metal or oneapi.")
    ] = None,
    shard: Annotated[
        str | None, typer.Option(metavar="I/N", help="Make only the I-th of N parts, from 0.")
    ] = None,
    ray: Ray = None,
    as_json: AsJson = False,
) -> None:
    """The options of every command that makes a run."""


@app.command()
@sharing(_of_runs)
def generate(
    context: typer.Context,
    source: Annotated[str, typer.Argument(help="Requirements, a blueprint, or a shipped name: quickstart.")],
    output: Output,
    **shared: Any,
) -> None:
    """Make labelled pages and photos. Running it again resumes."""
    _make(merit.generate, **context.params)


@app.command()
def blueprint(
    requirements: Annotated[str, typer.Argument(help="A requirements file, or a shipped name.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="By default under blueprints/.")
    ] = None,
    seed: Seed = None,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """Write the plan alone: every document's content and scenes."""
    from merit.blueprint.plan import read_blueprint

    path = merit.save_blueprint(requirements, output, seed=seed, limit=limit)
    plan = read_blueprint(path)
    if as_json:
        print_json({"blueprint": path, "documents": plan.total, "templates": plan.header.counts})
    else:
        print(
            f"{counted(plan.total, 'document')} of {counted(len(plan.header.counts), 'template')} in {path}"
        )


@app.command()
@sharing(_of_runs)
def fill(
    context: typer.Context,
    template: Annotated[Path, typer.Argument(help="A .docx, .odt or .doc with tags, a PDF form, or a scan.")],
    output: Output,
    records: Annotated[
        Path | None, typer.Argument(help="JSON, JSON Lines, CSV or .xlsx. By default values are invented.")
    ] = None,
    count: Annotated[
        int | None, typer.Option(min=1, help="Documents to invent without records; 10 by default.")
    ] = None,
    settings: Settings = None,
    writing: Writing = None,
    encoding: Encoding = None,
    sheet: Sheet = None,
    **shared: Any,
) -> None:
    """Fill your template with your records."""
    _make(merit.fill, **context.params)


@app.command()
@sharing(_of_runs, "seed", "digital_only")
def render(
    context: typer.Context,
    run: Path,
    **shared: Any,
) -> None:
    """Take the photos that a run lacks."""
    _make(merit.render, **context.params)


@app.command()
@sharing(_of_runs)
def photograph(
    context: typer.Context,
    inputs: Annotated[list[Path], typer.Argument(help="PDFs, folders of PDFs, or FUNSD folders.")],
    output: Output,
    copies: Annotated[int, typer.Option(min=1, help="Scenes for each page.")] = 1,
    stock: Annotated[
        str, typer.Option(help="What the pages are printed on: paper, thermal or card.")
    ] = "paper",
    settings: Settings = None,
    **shared: Any,
) -> None:
    """Photograph your own PDFs, or a FUNSD folder with its labels."""
    _make(merit.photograph, **context.params)


@app.command()
def doctor(blender: Blender = None, as_json: AsJson = False) -> None:
    """Say what is missing on this machine, and what installs it."""
    checks = merit.doctor(blender)
    if as_json:
        print_json([vars(check) for check in checks])
    for check in [] if as_json else checks:
        print(f"{'ok     ' if check.ok else 'MISSING'} {check.name}: {check.detail}")
        if not check.ok:
            print(f"        {check.remedy}")
    raise typer.Exit(0 if all(check.ok for check in checks) else 1)


@app.command()
def install_blender(
    if_needed: Annotated[
        bool, typer.Option("--if-needed", help="Only if no fit one is here, and one can be had.")
    ] = False,
) -> None:
    """Install Blender with a Python of its own, where this Python has no bpy wheel."""
    if python := merit.install_blender(if_needed=if_needed):
        print(f"Blender runs in {python}")


def _make(verb: Callable[..., "Summary"], as_json: bool, shard: str | None, **arguments: Any) -> None:
    from rich import progress
    from rich.console import Console

    parts = re.fullmatch(r"(\d+)/(\d+)", shard or "0/1")
    if not parts:
        raise typer.BadParameter("write it as I/N, such as 0/4", param_hint="--shard")
    console = Console(stderr=True)
    columns: list[Any] = [progress.BarColumn(), progress.MofNCompleteColumn(), "{task.description}"]
    with progress.Progress(
        *columns,
        progress.TimeRemainingColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    ) as bar:
        show = partial(_show_progress, partial(bar.update, bar.add_task("documents", total=None)))
        with redirect_stdout(sys.stderr):  # Ray prints its notices, which would spoil --json
            part = (int(parts[1]), int(parts[2])) if shard else None
            summary = verb(**arguments, shard=part, progress=show)
    _print_problems(summary)
    if as_json:
        print_json(summary)
    else:
        _print_summary(summary)
    raise typer.Exit(0 if summary.ok else 1)


def _show_progress(update: Callable[..., None], summary: "Summary") -> None:
    failed = f", {summary.failed} failed" if summary.failed else ""
    made = f"{counted(summary.pages, 'page')}, {counted(summary.photos, 'photo')}"
    update(
        total=summary.documents,
        completed=summary.made + summary.kept + summary.left + summary.failed,
        description=f"documents: {made}{failed}",
    )


def _print_problems(summary: "Summary") -> None:
    for warning in summary.warnings:
        print(f"warning: {warning}", file=sys.stderr)
    by_cause = defaultdict(list)
    for document, cause in sorted(summary.failures.items()):
        by_cause[cause].append(document)
    for cause, documents in list(by_cause.items())[:_SHOWN_CAUSES]:
        names = ", ".join(documents[:3]) + (" and others" if len(documents) > 3 else "")
        print(f"failed: {names}: {cause}", file=sys.stderr)


def _print_summary(summary: "Summary") -> None:
    device = f" ({', '.join(summary.devices)})" if summary.devices else ""
    print(
        f"{counted(summary.pages, 'page')} and {counted(summary.photos, 'photo')}{device} "
        f"in {summary.seconds:.1f} s with {counted(summary.workers, 'worker')}"
    )
    states = {"made": summary.made, "already there": summary.kept, "not for this call": summary.left}
    states[f"failed (see {summary.run / 'failures'})"] = summary.failed
    print(
        f"{counted(summary.documents, 'document')}: "
        + ", ".join(f"{n:,} {s}" for s, n in states.items() if n)
    )
    if summary.made or summary.kept:
        print(f"Look at {summary.run / 'contact-sheet.jpg'} and {summary.run / 'evidence'}")
