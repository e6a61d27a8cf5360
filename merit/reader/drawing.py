"""A page with its labels drawn on, and beside it the words that were read, each in its place."""

from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from merit.model import OTHER, Annotation, Pixels
from merit.run.evidence import draw_labels

_STATIC, _VALUE = (110, 110, 110), (10, 40, 160)


def drawn(image: Pixels, reading: Annotation) -> Pixels:
    form = reading["form"]
    first, page = form[0]["id"] if form else 0, Image.new("RGB", list(image.shape[1::-1]), "white")
    own = [  # ids run on through a document
        entity | {"id": number, "linking": (np.array(entity["linking"]) - first).tolist()}
        for number, entity in enumerate(form)
    ]
    for entity in form:
        for word in entity["words"]:
            _write(page, word["text"], word["quad"], _STATIC if entity["label"] == OTHER else _VALUE)
    for mark in reading["marks"]:
        _write(page, "[x]" if mark["checked"] else "[  ]", mark["quad"], _VALUE)
    return np.hstack([draw_labels(image, reading | {"form": own}), np.asarray(page)])


def _write(page: Image.Image, text: str, quad: list[list[float]], colour: tuple[int, int, int]) -> None:
    corners = np.array(quad)
    (x, y), height = corners[1] - corners[0], np.hypot(*corners[3] - corners[0])
    font = _font()
    left, top, right, bottom = map(int, font.getbbox(text))
    ink = Image.new("L", (right - left + 1, bottom - top + 1))
    ImageDraw.Draw(ink).text((-left, -top), text, 255, font)
    ink = ink.resize((max(1, round(np.hypot(x, y))), max(1, round(height))), Image.Resampling.LANCZOS)
    ink = ink.rotate(-np.degrees(np.arctan2(y, x)), Image.Resampling.BICUBIC, expand=True)
    left, top = (corners.mean(0) - np.array(ink.size) / 2).round().astype(int).tolist()
    page.paste(colour, (left, top), ink)


@cache
def _font() -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    try:
        return ImageFont.truetype("DejaVuSans.ttf", 48)
    except OSError:  # Pillow's own has no accents
        return ImageFont.load_default(48)
