"""What logos and stamps share: lettering, and one-colour pictures as PNG."""

import io
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from merit.errors import MeritError

Coverage = NDArray[np.uint8]  # how much ink lies on each pixel
_LETTERING_PX = 64


@lru_cache(maxsize=16)
def _font(file: str) -> ImageFont.FreeTypeFont:
    try:
        return ImageFont.truetype(file, _LETTERING_PX, layout_engine=ImageFont.Layout.BASIC)
    except OSError:
        raise MeritError(f"the font {file} is not installed; `merit doctor` says how to install it") from None


@lru_cache(maxsize=2048)
def _glyph(file: str, character: str) -> Coverage:
    font = _font(file)
    image = Image.new("L", (max(1, round(font.getlength(character))), round(1.2 * _LETTERING_PX)))
    ImageDraw.Draw(image).text((0, 0.95 * _LETTERING_PX), character, 255, font, anchor="ls")
    return np.asarray(image)


def lettering(text: str, file: str) -> Coverage:
    """A line of text, with its capitals about midway up. Glyphs are kept: drawing them is the slow part."""
    return np.hstack([_glyph(file, character) for character in text or " "])


def place(canvas: Coverage, line: Coverage, centre: tuple[float, float], most: tuple[float, float]) -> None:
    """Add `line` to `canvas`, as large as a width and height allow. A long line is also condensed."""
    height = min(most[1], 1.35 * most[0] * line.shape[0] / line.shape[1])
    size = max(1, round(min(most[0], height * line.shape[1] / line.shape[0]))), max(1, round(height))
    left, top = round(centre[0] - size[0] / 2), round(centre[1] - size[1] / 2)
    area = canvas[top : top + size[1], left : left + size[0]]
    np.maximum(area, np.asarray(Image.fromarray(line).resize(size, Image.Resampling.BILINEAR)), out=area)


def png(coverage: Coverage, colour: str) -> bytes:
    """Ink of one colour on a clear ground, in sixteen strengths."""
    image = Image.fromarray(coverage >> 4)
    image.putpalette(bytes.fromhex(colour) * 16)
    buffer = io.BytesIO()
    image.save(buffer, "PNG", compress_level=1, transparency=bytes(range(0, 256, 17)))
    return buffer.getvalue()
