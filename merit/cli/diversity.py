"""The command that measures how varied documents are."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import merit
from merit.cli.shared import AsJson, counted, print_json

if TYPE_CHECKING:
    from merit.diversity.metrics import ClassFigures, Diversity, Repeats

app = typer.Typer()

_TITLES = {"alignment": "Alignment", "overlap": "Overlap", "self_bleu": "Self-BLEU", "bertscore": "BERTScore"}


@app.command()
def metrics(
    source: Annotated[Path, typer.Argument(help="A run, or any FUNSD folder.")],
    repeats: Annotated[
        int | None, typer.Option(help="Resamples for an interval and a normality test.")
    ] = None,
    sample: Annotated[int | None, typer.Option(help="Documents in each resample; by default half.")] = None,
    seed: Annotated[int, typer.Option(min=0, help="For whatever is sampled.")] = 0,
    bertscore: Annotated[bool, typer.Option("--bertscore", help="BERTScore too; it needs torch.")] = False,
    model: Annotated[str | None, typer.Option(help="BERTScore's encoder: a Hub name or a folder.")] = None,
    as_json: AsJson = False,
) -> None:
    """Measure how varied layouts and texts are: Alignment, Overlap and Self-BLEU."""
    result = merit.metrics(
        source, repeats=repeats, sample=sample, seed=seed, bertscore=bertscore, model=model
    )
    if as_json:
        print_json(result)
        return
    _print_figures(result)
    if result.repeats:
        _print_repeats(result.repeats)


def _print_figures(result: "Diversity") -> None:
    shown = [name for name in _TITLES if name != "bertscore" or result.bertscore is not None]
    width = max(map(len, ["class", *result.classes]))

    def row(title: str, count: str, figures: "ClassFigures | Diversity") -> None:
        values = (getattr(figures, name) for name in shown)
        print(
            f"{title:{width}}{count:>9}" + "".join(f"{'-' if v is None else f'{v:.4f}':>11}" for v in values)
        )

    print(f"{'class':{width}}{'blocks':>9}" + "".join(f"{_TITLES[name]:>11}" for name in shown))
    for name, figures in result.classes.items():
        row(name, f"{figures.blocks:,}", figures)
    row("mean", "", result)
    print(f"{counted(result.documents, 'document')}. Varied: high Alignment and Overlap, low Self-BLEU.")


def _print_repeats(repeats: "Repeats") -> None:
    print(f"\n{counted(repeats.count, 'resample')} of {counted(repeats.documents, 'document')}")
    for name, title in _TITLES.items():
        if spread := getattr(repeats, name, None):
            verdict = "not rejected" if spread.normal else "rejected"
            test = (
                "constant" if spread.normal is None else f"normality {verdict} (p = {spread.normality_p:.3f})"
            )
            low, high = spread.interval
            print(f"{title:10} mean {spread.mean:.4f}, 95% interval {low:.4f} to {high:.4f}, {test}")
