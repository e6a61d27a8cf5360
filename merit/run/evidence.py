"""Pictures for people: an image with its labels drawn on, and a run's contact sheet."""

import colorsys
import zlib
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from merit.files import write_bytes
from merit.images import encode_jpeg, open_image, read_image
from merit.model import OTHER, Annotation, Outline, Pixels, Region
from merit.run.folder import Run, Sample

_STATIC, _LINK, _MARK = (40, 120, 220), (235, 30, 140), (0, 160, 110)
_REGION, _CELL, _IGNORED = (230, 110, 0), (150, 60, 200), (120, 120, 120)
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
    """Each word's quad, each label other than `other`, the links, the marks and the structure."""
    canvas = Image.fromarray(image)
    draw = ImageDraw.Draw(canvas, "RGBA")
    font = ImageFont.load_default(max(9, max(canvas.size) // 170))
    form = annotation["form"]
    for area in annotation.get("ignore", ()):
        draw.polygon(_corners(area["quad"]), fill=(*_IGNORED, 50))
    _draw_regions(draw, annotation.get("regions", []), font)
    for mark in annotation["marks"]:
        _outline(draw, mark["quad"], _MARK, 2)
    for entity in form:
        colour = _colour(entity["label"])
        for word in entity["words"]:
            fill = None if entity["label"] == OTHER else (*colour, 45)
            draw.polygon(_corners(word["quad"]), fill=fill, outline=colour)
        for key, value in entity["linking"]:
            if key == entity["id"]:
                start, end = form[key]["words"][-1]["quad"][2], form[value]["words"][0]["quad"][3]
                draw.line([tuple(start), tuple(end)], fill=(*_LINK, 170), width=2)
    for entity in form:
        if entity["label"] != OTHER:
            x, y = entity["words"][0]["quad"][0]
            draw.text((x, y - 1), entity["label"], fill=_colour(entity["label"]), font=font, anchor="ld")
    return np.asarray(canvas)


def _draw_regions(draw: ImageDraw.ImageDraw, regions: list[Region], font: Any) -> None:
    """Each with its cells, and with its place in the reading order and its type at its top right."""
    for region in regions:
        for cell in region.get("cells", ()):
            if cell["header"]:
                draw.polygon(_corners(cell["quad"]), fill=(*_CELL, 35))
            _outline(draw, cell["quad"], _CELL, 1)
        _outline(draw, region["quad"], _REGION, 2)
    for order, region in enumerate(regions, 1):
        name = f"{order} {region['type'] if region.get('type_known', True) else '?'}"
        x, y = region["quad"][1]
        draw.rectangle(draw.textbbox((x + 3, y), name, font), fill=(255, 255, 255, 200))
        draw.text((x + 3, y), name, fill=_REGION, font=font)


def _outline(draw: ImageDraw.ImageDraw, quad: Outline, colour: tuple[int, int, int], width: int) -> None:
    draw.line(_corners([*quad, quad[0]]), fill=colour, width=width)


def _corners(quad: Outline) -> list[tuple[int, int]]:
    """Pillow's (0, 0) is the middle of the first pixel."""
    return [(round(x - 0.5), round(y - 0.5)) for x, y in quad]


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
