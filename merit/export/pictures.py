"""A run's image files, refused if they are cut off."""

from pathlib import Path

from merit.errors import MeritError
from merit.files import reading
from merit.images import read_image
from merit.model import Pixels

_ENDINGS = {".png": b"IEND\xaeB`\x82", ".jpg": b"\xff\xd9"}


def image_bytes(path: Path) -> bytes:
    with reading(path):
        data = path.read_bytes()
    if not data.endswith(_ENDINGS[path.suffix]):
        raise MeritError(f"{path}: not a whole image")
    return data


def image_pixels(path: Path) -> Pixels:
    image_bytes(path)  # a decoder would fill in what a cut-off JPEG lacks
    return read_image(path)
