"""Barcodes, and the pictures that records bring: a field's value as pixels."""

import zlib
from functools import lru_cache
from pathlib import Path
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from merit.errors import DocumentError, MeritError
from merit.images import open_image
from merit.model import Pixels

CODES = {
    "qr": "QR code",
    "code128": "Code 128",
    "ean13": "EAN-13",
    "pdf417": "PDF417",
    "datamatrix": "Data Matrix",
}
_FORMATS = {"code128": "Code128", "ean13": "EAN13", "pdf417": "PDF417", "datamatrix": "DataMatrix"}
_QUIET = {"qr": 2, "code128": 10, "ean13": 9, "pdf417": 2, "datamatrix": 2}  # modules of white on each side
_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tif", ".tiff")


def draw_code(kind: str, text: str, size_px: tuple[int, int]) -> NDArray[np.uint8]:
    """A grey picture of this size. A barcode that would not read at that size is refused."""
    modules, (width, height) = _modules(kind, text), size_px
    quiet = (0 if len(modules) == 1 else _QUIET[kind],) * 2, (_QUIET[kind],) * 2
    modules = np.pad(modules, quiet, constant_values=255)
    rows, columns = modules.shape
    across, down = width / columns, height / rows
    if kind in ("qr", "datamatrix"):
        across = down = min(across, down)
    elif kind == "pdf417":  # its rows come three modules high, and must stay two
        across = min(across, 1.5 * down)
    for scale in ((across, down), (int(across), int(down) or down)):  # fine bars may need whole pixels
        size = max(1, round(columns * scale[0])), max(1, round(rows * scale[1]))
        drawn = np.asarray(cv2.resize(modules, size, interpolation=cv2.INTER_AREA), np.uint8)
        spare = (height - size[1], width - size[0])
        drawn = np.pad(drawn, [(n // 2, n - n // 2) for n in spare], constant_values=255)
        if kind == "qr" or _reads(drawn, kind):
            return drawn
    raise DocumentError(
        f"its {CODES[kind]} is {columns} modules wide, too fine for {width} x {height} pixels"
    )


def _reads(drawn: NDArray[np.uint8], kind: str) -> bool:
    import zxingcpp

    wanted = getattr(zxingcpp.BarcodeFormat, _FORMATS[kind])
    return bool(zxingcpp.read_barcodes(np.pad(drawn, 12, constant_values=255), wanted))


def _modules(kind: str, text: str) -> NDArray[np.uint8]:
    if kind == "qr":
        import segno

        try:  # any mask reads; scoring all eight would take as long as the rest of the page
            code = segno.make_qr(text, error="m", encoding="utf-8", mask=zlib.crc32(text.encode()) % 8)
        except segno.DataOverflowError:
            raise DocumentError("it is too long for a QR code") from None
        return np.asarray(255 - 255 * np.array(code.matrix, np.uint8), np.uint8)
    import zxingcpp

    if kind == "ean13" and not (len(text) == 13 and text.isascii() and text.isdecimal()):
        raise DocumentError("an EAN-13 has 13 digits, the last of them a check digit")
    try:
        barcode = zxingcpp.create_barcode(text, getattr(zxingcpp.BarcodeFormat, _FORMATS[kind]))
    except (ValueError, RuntimeError) as error:
        raise DocumentError(f"it cannot be a {CODES[kind]}: {error}") from None
    image = np.array(zxingcpp.write_barcode_to_image(barcode, add_quiet_zones=False), np.uint8)
    return image[:1] if kind in ("code128", "ean13") else image


def draw_picture(name: str, folder: Path, size_px: tuple[int, int], rng: Random) -> Pixels:
    """The file of this name in `folder`, or any in a folder of this name, cropped to fill the size."""
    path = (folder / name).resolve()
    if not path.is_relative_to(folder.resolve()):  # a record must not bring out just any file
        raise DocumentError(f"it lies outside {folder}; name its folder as `pictures` in the template's YAML")
    try:
        if path.is_dir():
            path = rng.choice(_pictures_in(path))
        with open_image(path) as image:
            image.draft("RGB", (max(size_px),) * 2)
            upright = ImageOps.exif_transpose(image)
            if upright.mode.startswith("I"):  # of 16 bits
                upright = upright.point(lambda level: level / 257).convert("L")
            fitted = ImageOps.fit(upright.convert("RGBA"), size_px, Image.Resampling.LANCZOS)
    except (MeritError, OSError) as error:
        raise DocumentError(str(error)) from None
    return np.array(Image.alpha_composite(Image.new("RGBA", size_px, "white"), fitted).convert("RGB"))


@lru_cache(maxsize=16)
def _pictures_in(folder: Path) -> list[Path]:
    files = sorted(
        f for f in folder.iterdir() if f.suffix.lower() in _PICTURES and not f.name.startswith(".")
    )
    if not files:
        raise DocumentError(f"{folder}: holds no pictures")
    return files
