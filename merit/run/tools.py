"""Check the programs and fonts that a run needs."""

import platform
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from merit import resources, schema
from merit.errors import MeritError
from merit.run.job import Job
from merit.scenes import PhotoOptions

_PROBE_TIMEOUT_S = 120
_PRINT_VERSION = "import bpy, os; print('version', bpy.app.version_string, flush=True); os._exit(0)"


@dataclass(frozen=True)
class Finding:
    name: str
    ok: bool
    detail: str
    remedy: str = ""


def check_blender(options: PhotoOptions, job: Job) -> None:
    """Refuse a missing Blender, or a GPU that is asked for and absent."""
    from merit.photo.client import check_device, find_blender

    find_blender(job.blender)
    if job.device:
        chosen = options.model_dump(mode="json") | {"device": job.device}
        options = schema.check(chosen, PhotoOptions, Path("the options"), stored=True)
    check_device(options, job.blender)


def doctor(blender: str | None = None) -> list[Finding]:
    """What this machine has and lacks. Each program is really started."""
    no_wheel = (
        "or, on a Python without a bpy wheel (3.11 and 3.13 have one), put Blender 4.2 or newer on PATH"
    )
    return [
        Finding("Python", True, platform.python_version()),
        _finding("LibreOffice", _office, _install("office")),
        _finding("fonts", _fonts, _install("fonts")),
        _finding("Blender", lambda: _blender(blender), f"{_install('blender')}\n        {no_wheel}"),
    ]


def _finding(name: str, probe: Callable[[], str], remedy: str) -> Finding:
    try:
        return Finding(name, True, probe())
    except (MeritError, OSError, subprocess.TimeoutExpired) as error:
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
    import pymupdf

    from merit.digital.office import Office, find_office

    blank = io.BytesIO()
    docx.Document().save(blank)
    with Office() as office, pymupdf.open(stream=office.convert(blank.getvalue())) as pdf:
        return f"{pdf.metadata['producer']} at {find_office()}"


def _fonts() -> str:
    from merit.digital.fonts import installed_families, substitutes

    wanted = set(substitutes().values())
    if missing := sorted(name for name in wanted if name.lower() not in installed_families()):
        raise MeritError("not installed: " + ", ".join(missing))
    return f"all {len(wanted)} substitutes for Office's fonts"


def _blender(program: str | None) -> str:
    from merit.photo.client import find_blender

    executable = find_blender(program)[0]
    arguments = ["-c"] if executable == sys.executable else ["-b", "--factory-startup", "--python-expr"]
    command = [executable, *arguments, _PRINT_VERSION]
    result = subprocess.run(command, capture_output=True, text=True, timeout=_PROBE_TIMEOUT_S)
    versions = [
        line.removeprefix("version ") for line in result.stdout.splitlines() if line.startswith("version ")
    ]
    if not versions:
        raise MeritError("it does not start: " + "".join(result.stderr.strip().splitlines()[-1:]))
    return f"{versions[0]} ({'the bpy wheel' if executable == sys.executable else executable})"
