"""A run's image files, read quickly, and refused if they are cut off."""

import struct
from pathlib import Path

import numpy as np
from isal import isal_zlib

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
    """`encode_png` stores bare rows in one chunk, so inflating it is all that decoding takes."""
    data = image_bytes(path)
    start = data.find(b"IDAT")
    if data[12:16] == b"IHDR" and data[24:29] == b"\x08\x02\0\0\0" and start > 0:
        width, height = struct.unpack(">II", data[16:24])
        body = memoryview(data)[start + 4 : start + 4 + int.from_bytes(data[start - 4 : start])]
        try:
            inflated = isal_zlib.decompress(body, bufsize=height * (1 + 3 * width))
            rows = np.frombuffer(inflated, np.uint8).reshape(height, 1 + 3 * width)
        except (isal_zlib.error, ValueError):  # type: ignore[misc]
            return read_image(path)
        if not rows[:, 0].any():
            return rows[:, 1:].reshape(height, width, 3)
    return read_image(path)
