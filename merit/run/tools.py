"""Check the programs and fonts that a run needs."""

import platform
import sys
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from merit import resources, schema
from merit.errors import MeritError
from merit.photo.client import Blender, check_device
from merit.photo.programs import find_blender, is_wheel, remedy
from merit.processes import require_posix
from merit.run.job import Job
from merit.scenes import PhotoOptions


@dataclass(frozen=True)
class Finding:
    name: str
    ok: bool
    detail: str
    remedy: str = ""


def check_blender(options: PhotoOptions, job: Job) -> None:
    """Refuse a missing Blender, or a GPU that is asked for and absent."""
    if job.device:
        chosen = options.model_dump(mode="json") | {"device": job.device}
        options = schema.check(chosen, PhotoOptions, Path("the options"), stored=True)
    check_device(options, job.blender)


def doctor(blender: str | None = None) -> list[Finding]:
    """What this machine has and lacks. Each program is really started."""
    require_posix()
    return [
        Finding("Python", True, platform.python_version()),
        _finding("LibreOffice", _office, _install("office")),
        _finding("fonts", _fonts, _install("fonts")),
        _finding(
            "Blender",
            lambda: _blender(blender),
            f"{_install('blender')}\n        then, if it is still missing, {remedy()}",
        ),
    ]


def _finding(name: str, probe: Callable[[], str], remedy: str) -> Finding:
    try:
        return Finding(name, True, probe())
    except (MeritError, OSError) as error:
        return Finding(name, False, str(error).partition("; `merit doctor`")[0], remedy)


def _install(group: str) -> str:
    lines = (resources.ASSETS / "debian-packages.txt").read_text().splitlines()
    packages = " ".join(line.partition(":")[2].strip() for line in lines if line.startswith(group + ":"))
    if sys.platform == "linux":
        return f"sudo apt-get install --no-install-recommends {packages}"
    return f"install this system's equivalents of the Debian packages {packages}"


def _office() -> str:
    import io

    import docx

    from merit.digital.office import Office, find_office

    blank = io.BytesIO()
    docx.Document().save(blank)
    with Office() as office:
        office.convert(blank.getvalue())
        return f"{office.version} at {find_office()}"


def _fonts() -> str:
    from merit.digital.fonts import installed_families, substitutes

    wanted = set(substitutes().values())
    if missing := sorted(name for name in wanted if name.lower() not in installed_families()):
        raise MeritError("not installed: " + ", ".join(missing))
    return f"all {len(wanted)} substitutes for Office's fonts"


def _blender(program: str | None) -> str:
    command = find_blender(program)
    with closing(Blender(command)) as blender:
        blender.hello()
    return f"{blender.version} ({'the bpy wheel of ' if is_wheel(command) else ''}{command[0]})"
