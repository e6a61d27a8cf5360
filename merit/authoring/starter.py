"""A working template to start from."""

from pathlib import Path

from merit import resources
from merit.errors import MeritError, nearest
from merit.files import reading, write_new
from merit.template import FORMS, settings_path


def new_template(
    path: str | Path | None = None, like: str = "starter", *, form: str | Path | None = None
) -> list[Path]:
    """Copy a shipped template to a folder, or to a .docx and files beside it. The template is listed first.

    Given a `form`, which is a PDF or a scan, write its YAML file: beside it, or with a copy at `path`.
    """
    if form is not None:
        return _from_form(Path(form), Path(path) if path else None)
    if path is None:
        raise MeritError("name a folder for the template, or a form to start from")
    shipped = {docx.parent.name: docx.parent for docx in resources.TEMPLATES.rglob("template.docx")}
    if like not in shipped:
        raise MeritError(f"no shipped template is called '{like}'; {nearest(like, shipped)}")
    docx = Path(path) if Path(path).suffix.lower() == ".docx" else Path(path) / "template.docx"
    renamed = {"template.docx": docx.name, "template.yaml": f"{docx.stem}.yaml"}
    files = {
        docx.with_name(renamed.get(file.name, file.name)): file.read_bytes()
        for file in sorted(shipped[like].iterdir())
    }
    write_new(files)
    return sorted(files, key=lambda file: file != docx)


def _from_form(form: Path, path: Path | None) -> list[Path]:
    from merit.authoring.drafting import draft

    suffix = form.suffix.lower()
    if suffix not in FORMS:
        raise MeritError(f"{form}: a form is one of {', '.join(FORMS)}")
    target = form if path is None else path if path.suffix.lower() == suffix else path / f"template{suffix}"
    with reading(form):
        files = {} if target == form else {target: form.read_bytes()}
    write_new(files | {settings_path(target): draft(form, target.name).encode()})
    return [target, settings_path(target)]
