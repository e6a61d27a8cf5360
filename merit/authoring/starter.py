"""A working template to start from."""

from pathlib import Path

from merit import resources
from merit.errors import MeritError, nearest
from merit.files import write_new


def new_template(path: str | Path, like: str = "starter") -> list[Path]:
    """Copy a shipped template to a folder, or to a .docx and files beside it. The .docx is listed first."""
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
