"""A translucent line of text across the photo."""

from functools import lru_cache

import cv2
import numpy as np
import pymupdf

from merit.geometry import area_at
from merit.model import Area
from merit.photo.capture.picture import Picture
from merit.photo.mesh import Array

_DARKENING = 0.2


def watermarked(picture: Picture, text: str) -> Picture:
    return Picture(
        cv2.multiply(picture.grey, _mask(text, *picture.grey.shape[::-1]), scale=1 / 255), picture.colour
    )


@lru_cache(2)
def area_of_watermark(text: str, width: int, height: int) -> Area:
    inked = cv2.findNonZero(cv2.bitwise_not(_mask(text, width, height)))
    return area_at("watermark", cv2.boxPoints(cv2.minAreaRect(inked)).tolist(), (width, height))


@lru_cache(2)
def _mask(text: str, width: int, height: int) -> Array:
    font = pymupdf.Font("hebo")  # other scripts fall back on MuPDF's own fonts
    size = min(0.75 * np.hypot(width, height) / max(font.text_length(text, 1), 1), min(width, height) / 6)
    with pymupdf.open() as document:
        page = document.new_page(width=width, height=height)
        writer, centre = pymupdf.TextWriter(page.rect), pymupdf.Point(width / 2, height / 2)
        writer.append(centre + (-font.text_length(text, size) / 2, size / 3), text, font, size)  # noqa: RUF005
        turn = pymupdf.Matrix(float(np.degrees(np.arctan2(height, width))))
        writer.write_text(page, opacity=_DARKENING, morph=(centre, turn))
        return np.frombuffer(page.get_pixmap(colorspace="gray").samples, np.uint8).reshape(height, width)
