"""Where shipped files are: inside the package in a wheel, beside it in a checkout."""

import atexit
import os
import shutil
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
ROOT = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent
ASSETS = ROOT / "assets"
BLENDER = ROOT / "blender"
REQUIREMENTS = ROOT / "requirements"
TEMPLATES = ROOT / "templates_docx"

_SHIPPED = "shipped:"


def reference(path: Path) -> str:
    """A file's name in a blueprint. Shipped files keep it wherever merit is installed."""
    path = path.resolve()
    if path.is_relative_to(ASSETS) or path.is_relative_to(TEMPLATES):
        return _SHIPPED + path.relative_to(ROOT).as_posix()
    return str(path)


def locate(name: str) -> Path:
    """The inverse of `reference`."""
    return ROOT / name.removeprefix(_SHIPPED) if name.startswith(_SHIPPED) else Path(name)


@cache
def cache_folder() -> Path:
    """For what is made once on a machine. It is a temporary folder where the home is read-only."""
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "merit"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    if os.access(folder, os.W_OK):
        return folder
    scratch = tempfile.mkdtemp(prefix="merit-cache-")
    atexit.register(shutil.rmtree, scratch, ignore_errors=True)
    return Path(scratch)
