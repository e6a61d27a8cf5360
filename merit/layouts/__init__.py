"""Generated layouts: `drawing` draws one from a grammar, and `write_template` makes it a .docx."""

from pathlib import Path

from merit.template import Template


def write_template(template: Template, folder: Path) -> Template:
    """Write the files of a template that has a `layout`. Returns it with `docx` and `marks` set."""
    from merit.layouts import files  # planning needs no imaging library

    return files.write_template(template, folder)
