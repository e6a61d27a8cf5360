"""Commands for template authors."""

import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

import merit
from merit.cli.shared import AsJson, Encoding, Output, Sheet, Writing, counted, print_json

app = typer.Typer()
templates = typer.Typer(help="Start, check and preview a template.", no_args_is_help=True)
app.add_typer(templates, name="template")

Docx = Annotated[Path, typer.Argument(help="A Word template, a PDF or a scan, or a folder with one.")]
Records = Annotated[
    Path | None,
    typer.Argument(help="Records, or requirements that use the template. By default the records beside it."),
]


@templates.command()
def new(
    path: Annotated[Path | None, typer.Argument(help="A folder, or the name of the new template.")] = None,
    like: Annotated[str, typer.Option(help="A shipped template to copy, such as a school.")] = "starter",
    form: Annotated[
        Path | None, typer.Option("--from", help="A PDF or a scan, whose blanks are found.")
    ] = None,
) -> None:
    """Write a working template, with its settings and sample records; or place the fields of your form."""
    files = merit.new_template(path, like, form=form)
    print(*files, sep="\n")
    edit = f"Read through {files[1].name}" if form else "Edit it in Word or LibreOffice"
    print(f"{edit}, then run: merit template check {shlex.quote(str(files[0]))}")


@templates.command()
def check(
    template: Docx,
    records: Records = None,
    encoding: Encoding = None,
    sheet: Sheet = None,
    as_json: AsJson = False,
) -> None:
    """List a template's fields, and report broken tags, unknown fields, clipped values and missing fonts."""
    checked = merit.check_template(template, records, encoding=encoding, sheet=sheet)
    if as_json:
        print_json(checked)
        raise typer.Exit(0 if checked.ok else 1)
    width = max(map(len, checked.fields), default=0)
    for field, places in checked.fields.items():
        more = f" and {counted(len(places) - 1, 'more place')}" if len(places) > 1 else ""
        print(f"{field:{width}}  {places[0]}{more}")
    for name, substitute in checked.font_substitutes.items():
        print(f"{name} is printed in {substitute}")
    for problem in checked.problems:
        print(f"{checked.template}: {problem.cause}: {problem.message}")
    source = (
        f"{counted(checked.tried, 'record')} from {checked.records}" if checked.records else "made-up values"
    )
    tried = f"; printed with {source}" if checked.tried else ""
    print(f"{counted(len(checked.fields), 'field')}, {counted(len(checked.problems), 'problem')}{tried}")
    raise typer.Exit(0 if checked.ok else 1)


@templates.command()
def preview(
    template: Docx,
    records: Records = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A .png, or a folder.")] = None,
    record: Annotated[int, typer.Option(min=1, help="Which record, from 1.")] = 1,
    writing: Writing = None,
    encoding: Encoding = None,
    sheet: Sheet = None,
) -> None:
    """Draw a filled document with its boxes, labels and links."""
    drawn = merit.preview_template(
        template, records, output, record=record, writing=writing, encoding=encoding, sheet=sheet
    )
    for kind, messages in (("warning", drawn.warnings), ("problem", drawn.problems)):
        for message in messages:
            print(f"{kind}: {message}", file=sys.stderr)
    print(*drawn.images, sep="\n")
    raise typer.Exit(1 if drawn.problems else 0)


@app.command("import")
def import_project(
    folder: Annotated[Path, typer.Argument(help="The folder that holds `assets` and `templates`.")],
    output: Output,
    as_json: AsJson = False,
) -> None:
    """Convert a project in the MERIT authors' format."""
    imported = merit.import_project(folder, output)
    if as_json:
        print_json(imported)
        return
    for note in imported.notes:
        print(f"note: {note}", file=sys.stderr)
    print(f"{counted(len(imported.schools), 'school')}: {', '.join(imported.schools)}")
    print(f"Next: merit generate {shlex.quote(str(imported.requirements))} -o RUN --limit 5")
