"""The user's own desks, papers, HDRIs and props."""

import re
from pathlib import Path

from merit import resources
from merit.blueprint.photo_options import MAX_DESK_MM, MIN_DESK_MM, PhotoOptions
from merit.errors import MeritError, nearest

_PICTURES = (".jpg", ".jpeg", ".png", ".webp", ".tif", ".tiff")
_MM = {"mm": 1, "cm": 10, "in": 25.4}
_WIDTH = re.compile(r"(\d+(?:[.,]\d+)?) ?(mm|cm|in)$", re.IGNORECASE)
FOLDERS = {"desks": _PICTURES, "papers": _PICTURES, "hdris": (".exr", ".hdr"), "props": (".blend",)}


def desk_width_mm(name: str, options: PhotoOptions) -> float:
    """How much of a desk a picture shows from left to right. A name such as `oak-35cm.jpg` says its own."""
    said = _WIDTH.search(Path(name).stem)
    if not said:
        return options.desk_width_mm
    width_mm = float(said[1].replace(",", ".")) * _MM[said[2].lower()]
    if not MIN_DESK_MM <= width_mm <= MAX_DESK_MM:
        raise MeritError(
            f"{name}: says that it is {width_mm:g} mm wide; a desk has {MIN_DESK_MM} to {MAX_DESK_MM:,}"
        )
    return width_mm


def own_files(options: PhotoOptions) -> dict[str, list[str]]:
    """The usable files in each subfolder of the user's folder, named relative to it."""
    if not options.assets:
        return {}
    root = resources.locate(options.assets)
    if not root.is_dir():
        raise MeritError(f"{root}: not a folder")
    found = {
        folder: sorted(
            path.relative_to(root).as_posix()
            for path in (root / folder).rglob("*")
            if path.suffix.lower() in suffixes and not path.name.startswith(".")
        )
        for folder, suffixes in FOLDERS.items()
    }
    if not any(found.values()):
        strays = [path.name for path in sorted(root.iterdir()) if path.is_dir() and path.name not in FOLDERS]
        hint = f" (found '{strays[0]}', {nearest(strays[0], FOLDERS)})" if strays else ""
        raise MeritError(f"{root}: nothing usable in desks/, papers/, hdris/ or props/{hint}")
    for name in found["desks"]:
        desk_width_mm(name, options)
    return found
