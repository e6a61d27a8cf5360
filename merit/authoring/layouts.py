"""Generated layouts as ordinary templates, to be edited and then used."""

from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from merit.blueprint.planner import load_plan
from merit.content.kind import kind_of
from merit.errors import MeritError
from merit.files import write_new
from merit.layouts.files import write_template


def save_layouts(
    source: str | Path, output: str | Path, *, seed: int | None = None, count: int | None = None
) -> list[Path]:
    """Write the layouts of requirements or a blueprint, or the first `count`. Returns a folder for each."""
    planned = load_plan(source, seed, count).header.templates.values()
    templates = list(islice((one for one in planned if one.layout), count))
    if not templates:
        raise MeritError(f"{source}: asks for no generated layouts")
    folders = [Path(output) / template.name for template in templates]
    files: dict[Path, bytes] = {}
    for template, folder in zip(templates, folders, strict=True):
        with TemporaryDirectory(prefix="merit-layout-") as scratch:
            write_template(template, Path(scratch), kind_of(template).build)
            files |= {folder / file.name: file.read_bytes() for file in sorted(Path(scratch).iterdir())}
    write_new(files)
    return folders
