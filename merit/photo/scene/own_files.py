"""The user's own desks, papers, HDRIs and props."""

from merit import resources
from merit.blueprint.photo_options import PhotoOptions
from merit.errors import MeritError, nearest

_PICTURES = (".jpg", ".jpeg", ".png", ".webp", ".tif", ".tiff")
FOLDERS = {"desks": _PICTURES, "papers": _PICTURES, "hdris": (".exr", ".hdr"), "props": (".blend",)}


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
    return found
