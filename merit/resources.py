"""Where shipped files are: inside the package in a wheel, beside it in a checkout."""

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
