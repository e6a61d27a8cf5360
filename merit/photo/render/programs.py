"""Finding a Blender, and installing one where this Python has no bpy wheel."""

import importlib.util
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from merit import resources
from merit.errors import MeritError
from merit.processes import require_posix

OLDEST = (4, 2)
WHEELS = {"3.11": "bpy>=4.5,<4.6", "3.13": "bpy>=5.2,<5.3"}  # by Python, the better tried first
_PROGRAM_FLAGS = ["--background", "--factory-startup", "-noaudio", "--python-exit-code", "1", "--python"]


def has_wheels() -> bool:
    return sys.platform != "linux" or platform.machine() == "x86_64"


def remedy() -> str:
    program = "put Blender 4.2 or newer on PATH, or name it in MERIT_BLENDER"
    return (
        f"run `merit install-blender`, or {program}"
        if has_wheels()
        else f"{program}; --digital-only needs none"
    )


def _environments() -> list[Path]:
    """Where Blender's own Python may be. Inside a virtual environment, it moves and goes with that."""
    inside = [Path(sys.prefix, "merit-blender")] if sys.prefix != sys.base_prefix else []
    return [*inside, resources.cache_folder() / "blender"]


def _wheel_command() -> list[str] | None:
    if importlib.util.find_spec("bpy"):
        return [sys.executable]
    pythons = (folder / "bin" / "python" for folder in _environments() if (folder / ".complete").exists())
    return next(([str(python), "-I"] for python in pythons if python.exists()), None)


def find_blender(blender: str | None = None) -> list[str]:
    """The command of the scene process: a program that was named, a bpy wheel, or `blender` on PATH."""
    script, named = str(resources.BLENDER / "serve.py"), blender or os.environ.get("MERIT_BLENDER")
    if not named and (python := _wheel_command()):
        return [*python, script]
    if program := shutil.which(str(Path(named).expanduser()) if named else "blender"):
        return [program, *_PROGRAM_FLAGS, script]
    raise MeritError(f"{named}: no such Blender program" if named else f"Blender is missing: {remedy()}")


def is_wheel(command: list[str]) -> bool:
    return _PROGRAM_FLAGS[0] not in command


def install_blender(*, if_needed: bool = False) -> Path | None:
    """Give Blender's process a Python of its own with the bpy wheel, and return that Python.

    uv takes a fitting Python from this machine, or else downloads one.
    """
    require_posix()
    if if_needed and (not has_wheels() or os.environ.get("MERIT_BLENDER") or _wheel_command()):
        return None
    if not has_wheels():
        raise MeritError(f"there is no bpy wheel for Linux on {platform.machine()}: {remedy()}")
    folder = next(one for one in _environments() if os.access(one.parent, os.W_OK))
    python = folder / "bin" / "python"
    here = (version for version in WHEELS if _uv("python", "find", "--system", version).returncode == 0)
    version = next(here, next(iter(WHEELS)))
    pins = resources.ROOT / "constraints" / f"python{version}.txt"
    pinned = ["--constraints", str(pins)] if pins.exists() else []
    for step in (
        ["venv", "--clear", "--python", version, str(folder)],
        ["pip", "install", "--python", str(python), *pinned, WHEELS[version], "numpy"],
    ):
        if (done := _uv(*step)).returncode:
            raise MeritError(
                f"{folder}: uv cannot install Blender for Python {version}:\n{done.stderr.strip()}"
            )
    (folder / ".complete").touch()
    return python


def _uv(*arguments: str) -> subprocess.CompletedProcess[str]:
    uv = [sys.executable, "-m", "uv"] if importlib.util.find_spec("uv") else [shutil.which("uv") or ""]
    if not uv[0]:
        raise MeritError("installing Blender needs uv: run `pip install uv`")
    # The system's certificates, as pip and apt use them; and not the Python of a project in this folder.
    env = os.environ | {"UV_SYSTEM_CERTS": "1", "UV_NO_PROJECT": "1"}
    return subprocess.run([*uv, "--quiet", *arguments], env=env, capture_output=True, text=True, cwd="/")
