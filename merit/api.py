"""The verbs that make runs."""

from collections.abc import Sequence
from pathlib import Path

from merit.blanks.settings import Mode
from merit.blueprint.planner import load_plan, plan_series
from merit.blueprint.requirements import load_settings, writing_in
from merit.errors import MeritError
from merit.model import Stock
from merit.run.execute import RunOptions, Summary, execute
from merit.run.folder import Run
from merit.schema import takes

PathLike = str | Path


@takes(RunOptions)
def generate(
    source: PathLike,
    output: PathLike,
    *,
    seed: int | None = None,
    limit: int | None = None,
    options: RunOptions,
) -> Summary:
    """Pages and photos from a requirements file, the name of a shipped one, or a blueprint. Resumes."""
    plan = load_plan(source, seed, limit, earlier=Run(output).earlier_plan(), workers=options.workers)
    return execute(plan, Path(output), options)


@takes(RunOptions)
def fill(
    template: PathLike,
    records: PathLike | None,
    output: PathLike,
    *,
    count: int | None = None,
    settings: PathLike | None = None,
    writing: Mode | None = None,
    seed: int | None = None,
    limit: int | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    options: RunOptions,
) -> Summary:
    """Your template with your records. `settings` is a requirements file whose `pages` and `photos` apply.

    `encoding` is that of records in text, if not UTF-8, and `sheet` is one of a workbook's. Without
    records, `count` documents (10) are made by the template's rules, and a form's values are invented.
    """
    from merit.content.rules.series import own_series
    from merit.run.sources import records_series

    chosen = writing_in(load_settings(Path(settings) if settings else None, seed), writing)
    if records is None:
        series = own_series(Path(template), 10 if count is None else count, chosen.seed)
    elif count is not None:
        raise MeritError("count is for invented values; to fill fewer records, give a limit")
    else:
        series = records_series(Path(template), Path(records), chosen.pages, encoding, sheet)
    return execute(plan_series(chosen, [series], {}, limit), Path(output), options)


@takes(RunOptions)
def render(run: PathLike, *, limit: int | None = None, options: RunOptions) -> Summary:
    """Take the photos that a run lacks."""
    return execute(Run.open(run).plan.limited(limit), Path(run), options, digital=False)


@takes(RunOptions)
def photograph(
    inputs: PathLike | Sequence[PathLike],
    output: PathLike,
    *,
    copies: int = 1,
    stock: Stock = "paper",
    settings: PathLike | None = None,
    seed: int | None = None,
    limit: int | None = None,
    options: RunOptions,
) -> Summary:
    """Photos of PDFs, folders of PDFs, or FUNSD folders: `copies` scenes for each page, on `stock`."""
    from merit.run.sources import existing_series

    paths = [Path(inputs)] if isinstance(inputs, str | Path) else list(map(Path, inputs))
    chosen = load_settings(Path(settings) if settings else None, seed)
    return execute(
        plan_series(chosen, existing_series(paths, copies, stock), {}, limit), Path(output), options
    )
