"""Commands that look at a run."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import merit
from merit.cli.shared import AsJson, Workers, counted, print_json

if TYPE_CHECKING:
    from merit.audit.verify import Audit

app = typer.Typer()

_SHOWN_FAULTS = 8  # of each check


@app.command()
def verify(
    run: Path,
    ocr: Annotated[bool, typer.Option("--ocr", help="Also read a sample back with tesseract.")] = False,
    ocr_documents: Annotated[int, typer.Option(min=1, help="The size of that sample.")] = 10,
    split_by: Annotated[str, typer.Option(help="The splits to check: template or document.")] = "template",
    hold_out: Annotated[list[str] | None, typer.Option(help="A template that you hold out for test.")] = None,
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """Audit a run's files, boxes, values and splits. Exits with 1 on any fault."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("documents", total=None)
        audit = merit.verify(
            run,
            ocr=ocr,
            ocr_documents=ocr_documents,
            split_by=split_by,
            hold_out=hold_out or (),
            workers=workers,
            progress=lambda done, total: bar.update(task, completed=done, total=total),
        )
    if as_json:
        print_json(audit)
    else:
        _print_audit(audit)
    raise typer.Exit(0 if audit.ok else 1)


def _print_audit(audit: "Audit") -> None:
    for check, count in audit.counts.items():
        for fault in [fault for fault in audit.faults if fault.check == check][:_SHOWN_FAULTS]:
            print(f"{check}: {audit.run / fault.file}: {fault.message}")
        if count > _SHOWN_FAULTS:
            print(f"{check}: and {count - _SHOWN_FAULTS:,} more")
    print(
        f"{counted(audit.documents, 'document')}: {counted(audit.pages, 'page')}, "
        f"{counted(audit.words, 'word')}, {counted(audit.values, 'value')}, {counted(audit.photos, 'photo')}"
    )
    if audit.photo_words:
        print(f"Pixels confirm {audit.photo_words_found:,} of the {audit.photo_words:,} quads in photos")
    for stage, read in audit.ocr.items():
        print(f"OCR agrees with {read['agreement']:.1%} of {read['characters']:,} characters ({stage})")
    for note in audit.notes:
        print(note)
    by_check = ", ".join(f"{check} {count:,}" for check, count in audit.counts.items())
    print("No faults" if audit.ok else f"{counted(sum(audit.counts.values()), 'fault')}: {by_check}")


@app.command()
def report(
    source: Annotated[str, typer.Argument(help="A run, a blueprint, requirements, or a shipped name.")],
    output: Annotated[Path | None, typer.Option("--output", "-o", help="By default RUN/report.html.")] = None,
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """Write an offline HTML page: a gallery, what the data holds, its biases and its failures."""
    written = merit.report(source, output, workers=workers)
    if as_json:
        print_json(written)
        return
    amounts = f"{counted(written.pages, 'page')} and {counted(written.photos, 'photo')}"
    print(f"{amounts}{' planned' if written.planned else ''}: open {written.path}")
