"""Check the programs and fonts that a run needs."""

import platform
import sys
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass

from merit import resources
from merit.errors import MeritError
from merit.photo.render.blender import Blender
from merit.photo.render.programs import find_blender, is_wheel, remedy
from merit.processes import require_posix


@dataclass(frozen=True)
class ToolCheck:
    name: str
    ok: bool
    detail: str
    remedy: str = ""


def doctor(blender: str | None = None) -> list[ToolCheck]:
    """What this machine has and lacks. Each program is really started."""
    require_posix()
    return [
        ToolCheck("Python", True, platform.python_version()),
        _checked("LibreOffice", _office, _install("office")),
        _checked("fonts", _fonts, _install("fonts")),
        _checked(
            "Blender",
            lambda: _blender(blender),
            f"{_install('blender')}\n        then, if it is still missing, {remedy()}",
        ),
    ]


def _checked(name: str, probe: Callable[[], str], remedy: str) -> ToolCheck:
    try:
        return ToolCheck(name, True, probe())
    except (MeritError, OSError) as error:
        return ToolCheck(name, False, str(error).partition("; `merit doctor`")[0], remedy)


def _install(group: str) -> str:
    lines = (resources.ASSETS / "debian-packages.txt").read_text().splitlines()
    packages = " ".join(line.partition(":")[2].strip() for line in lines if line.startswith(group + ":"))
    if sys.platform == "linux":
        return f"sudo apt-get install --no-install-recommends {packages}"
    return f"install this system's equivalents of the Debian packages {packages}"


def _office() -> str:
    import io

    import docx

    from merit.digital.docx.office import Office, find_office, has_math

    blank = io.BytesIO()
    docx.Document().save(blank)
    if not has_math():
        raise MeritError("LibreOffice Math, which draws equations, was not found")
    with Office() as office:
        office.convert(blank.getvalue())
        return f"{office.version} at {find_office()}"


def _fonts() -> str:
    from merit.digital.docx.fonts import installed_families, substitutes

    wanted = set(substitutes().values())
    if missing := sorted(name for name in wanted if name.lower() not in installed_families()):
        raise MeritError("not installed: " + ", ".join(missing))
    return f"all {len(wanted)} substitutes for Office's fonts"


def _blender(program: str | None) -> str:
    command = find_blender(program)
    with closing(Blender(command)) as blender:
        blender.hello()
    return f"{blender.version} ({'the bpy wheel of ' if is_wheel(command) else ''}{command[0]})"
