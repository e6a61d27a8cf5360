"""The `merit` program: thin wrappers, which import a verb only when it is called."""

import io
import signal
import sys

import typer

from merit.cli import authoring, bench, checking, diversity, exporting, gazetteer, layouts, making, reading
from merit.errors import MeritError

app = typer.Typer(
    help="Turn Word templates into labelled pages and 3D photos for document AI.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for commands in (making, authoring, layouts, gazetteer, checking, diversity, exporting, bench, reading):
    app.add_typer(commands.app)


def main(arguments: list[str] | None = None) -> None:
    """Exits with 1 if documents or checks failed, 2 on bad input, and 130 if interrupted."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # schedulers stop us as Ctrl-C does
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack a letter of a template
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(arguments, prog_name="merit")
    except MeritError as error:
        print(f"merit: {error}", file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        print(
            f"merit: {f'{error.filename}: ' if error.filename else ''}{error.strerror or error}",
            file=sys.stderr,
        )
        sys.exit(2)
