"""Pictures for people: an image with its labels drawn on, and a run's contact sheet."""

import colorsys
import zlib
from itertools import islice
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from merit.files import write_bytes
from merit.images import encode_jpeg, open_image, read_image
from merit.model import OTHER, Annotation, Pixels
from merit.run.folder import Run, Sample

_STATIC, _LINK, _MARK = (40, 120, 220), (235, 30, 140), (0, 160, 110)
_SHEET_COLUMNS, _SHEET_ROWS = 6, 4
_TILE_PX = 300, 400


def _colour(label: str) -> tuple[int, int, int]:
    """A key and its answer share a hue."""
    if label == OTHER:
        return _STATIC
    hue = zlib.crc32(label.removesuffix("_answer").encode()) % 360 / 360
    red, green, blue = (round(255 * level) for level in colorsys.hsv_to_rgb(hue, 0.95, 0.72))
    return red, green, blue


def draw_labels(image: Pixels, annotation: Annotation) -> Pixels:
    """Each word's quad, each label other than `other`, the links and the marks."""
    canvas = Image.fromarray(image)
    draw = ImageDraw.Draw(canvas, "RGBA")
    font = ImageFont.load_default(max(9, max(canvas.size) // 170))
    form = annotation["form"]
    for mark in annotation["marks"]:
        draw.line([*map(tuple, mark["quad"]), tuple(mark["quad"][0])], fill=_MARK, width=2)
    for entity in form:
        colour = _colour(entity["label"])
        for word in entity["words"]:
            # Pillow's (0, 0) is the middle of the first pixel.
            corners = [(round(x - 0.5), round(y - 0.5)) for x, y in word["quad"]]
            draw.polygon(corners, fill=None if entity["label"] == OTHER else (*colour, 45), outline=colour)
        for key, value in entity["linking"]:
            if key == entity["id"]:
                start, end = form[key]["words"][-1]["quad"][2], form[value]["words"][0]["quad"][3]
                draw.line([tuple(start), tuple(end)], fill=(*_LINK, 170), width=2)
    for entity in form:
        if entity["label"] != OTHER:
            x, y = entity["words"][0]["quad"][0]
            draw.text((x, y - 1), entity["label"], fill=_colour(entity["label"]), font=font, anchor="ld")
    return np.asarray(canvas)


def write_evidence(sample: Sample, path: Path) -> None:
    write_bytes(path, encode_jpeg(draw_labels(read_image(sample.image_path), sample.annotation()), 92))


def write_contact_sheet(run: Run) -> None:
    """Pages from all over the run: as photos where there are any."""
    wanted = _SHEET_COLUMNS * _SHEET_ROWS
    step = max(1, run.plan.total // wanted)
    chosen: list[Sample] = []
    for document in islice(run.plan.documents(), 0, None, step):
        pages = {sample.number: sample for sample in run.expected(document) if sample.exists()}
        chosen += list(pages.values())[: max(1, wanted // run.plan.total)]
    chosen = [chosen[i * len(chosen) // wanted] for i in range(wanted)] if len(chosen) > wanted else chosen
    if not chosen:
        return
    width, height = _TILE_PX
    columns = min(len(chosen), _SHEET_COLUMNS)
    sheet = Image.new("RGB", (columns * width, -(-len(chosen) // columns) * height), (40, 40, 44))
    for number, sample in enumerate(chosen):
        with open_image(sample.image_path) as tile:
            tile.thumbnail((width - 8, height - 8), reducing_gap=1)
            row, column = divmod(number, columns)
            sheet.paste(
                tile, (column * width + (width - tile.width) // 2, row * height + (height - tile.height) // 2)
            )
    write_bytes(run.contact_sheet_path, encode_jpeg(np.asarray(sheet), 88))
