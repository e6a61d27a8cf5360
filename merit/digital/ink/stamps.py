"""Stamps and signatures: placed by a heatmap or in a region, and blended as ink."""

import math
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray
from PIL import Image

from merit import resources, seeds
from merit.digital.ink.gestures import signature_picture
from merit.errors import MeritError
from merit.geometry import box_of, rounded
from merit.images import open_image
from merit.model import Area, Mark, Page
from merit.template import MarkSettings

_HEATMAP_PX = 400  # finer detail would move a mark by under a millimetre
_PRESSURE_CELLS = 5
_READABLE_INK = 110  # of 255: print still stands out from ink this dark
_MAY_CROSS = 0.2  # the share of a word's box that darker strokes may cover
_LETTER_PX = 30  # a smaller overlap hides no letter


def _open(name: str, mode: str) -> Image.Image:
    with open_image(resources.locate(name)) as image:
        return image.convert(mode)


@dataclass(frozen=True)
class Stamp:
    """A mark, loaded once: how much light its ink takes, and the table from which places are drawn."""

    settings: MarkSettings
    absorption: NDArray[np.uint8]
    cumulative: NDArray[np.float64] | None  # over the heatmap's pixels


def load_stamp(settings: MarkSettings, dpi: int) -> Stamp:
    rgba = np.asarray(_open(settings.image, "RGBA")) if settings.image else signature_picture(settings)
    cover = cv2.cvtColor(cv2.extractChannel(rgba, 3), cv2.COLOR_GRAY2RGB)
    absorbed = cv2.multiply(cv2.bitwise_not(cv2.cvtColor(rgba, cv2.COLOR_RGBA2RGB)), cover, scale=1 / 255)
    width_px = max(2, round(settings.width_mm / 25.4 * dpi))
    size = width_px, max(2, round(width_px * rgba.shape[0] / rgba.shape[1]))
    absorption = np.asarray(cv2.resize(absorbed, size, interpolation=cv2.INTER_AREA), np.uint8)
    left, top, width, height = cv2.boundingRect((absorption.max(axis=2) > 12).astype(np.uint8))
    if not width:
        raise MeritError(f"{resources.locate(settings.image or '')}: the picture is blank")
    cumulative = None
    if settings.heatmap:
        heatmap = _open(settings.heatmap, "LA")
        heatmap.thumbnail((_HEATMAP_PX, _HEATMAP_PX), Image.Resampling.BOX)
        weights = np.asarray(heatmap.convert("L"), np.float64) * np.asarray(heatmap.getchannel("A"))
        if not weights.any():
            raise MeritError(f"{resources.locate(settings.heatmap)}: the heatmap is black all over")
        cumulative = (weights.cumsum() / weights.sum()).reshape(weights.shape)
    return Stamp(settings, absorption[top : top + height, left : left + width].copy(), cumulative)


def press_stamps(stamps: list[Stamp], page: Page, key: tuple[Any, ...]) -> Page:
    """The page with its marks. `key` seeds them."""

    def pressed() -> tuple[Page, list[Mark]]:
        drawn = page.drawn()
        generators = (np.random.default_rng(seeds.derive(*key, number)) for number in range(len(stamps)))
        return drawn, [mark for mark in map(_press, stamps, [drawn] * len(stamps), generators) if mark]

    drawn, marks = pressed()
    page.annotation["marks"] += marks
    lettered = (
        Area(reason=m["kind"], box=m["box"], quad=m["quad"]) for m in marks if m["kind"] != "signature"
    )
    page.annotation.setdefault("ignore", []).extend(lettered)
    return Page(lambda: pressed()[0].image, page.annotation) if callable(page.pixels) else drawn


def _press(stamp: Stamp, page: Page, rng: np.random.Generator) -> Mark | None:
    """Draw the mark into the page's image, if it falls on this page."""
    settings, info = stamp.settings, page.annotation["page"]
    listed = settings.pages is None or {info["number"], info["number"] - info["count"] - 1} & set(
        settings.pages
    )
    centre = _place(stamp, page, rng) if listed and rng.random() < settings.chance else None
    if centre is None:
        return None
    page_px = np.array(info["size_px"], float)
    height, width, _ = stamp.absorption.shape
    turn = math.radians(rng.normal(0, settings.turn_degrees))
    matrix = np.array([[math.cos(turn), -math.sin(turn)], [math.sin(turn), math.cos(turn)]])
    matrix *= 1 + settings.scale * np.clip(rng.normal(), -2.5, 2.5)
    corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * (width / 2, height / 2)
    matrix *= min(1, ((page_px / 2 - 2) / np.abs(corners @ matrix.T).max(axis=0)).min())
    reach = np.abs(corners @ matrix.T).max(axis=0)
    centre = np.clip(centre, reach + 1, page_px - reach - 1)
    left, top = np.floor(centre - reach).astype(int)
    right, bottom = np.ceil(centre + reach).astype(int)

    # OpenCV puts (0, 0) at the middle of the first pixel.
    shift = centre - (left, top) - 0.5 - matrix @ ((width - 1) / 2, (height - 1) / 2)
    size = int(right - left), int(bottom - top)
    ink = cv2.warpAffine(stamp.absorption, np.column_stack([matrix, shift]), size)
    laid = cv2.multiply(ink, _pressure(settings.kind, size, rng), scale=1 / 255)
    light = cv2.bitwise_not(cv2.convertScaleAbs(laid, alpha=_most_ink(laid, int(left), int(top), page)))
    area = page.image[top:bottom, left:right]
    area[:] = cv2.multiply(area, light, scale=1 / 255)

    quad = rounded((corners @ matrix.T + centre).tolist())
    x, y, inked_width, inked_height = cv2.boundingRect(cv2.cvtColor(ink, cv2.COLOR_RGB2GRAY))
    inked = left + x, top + y, left + x + inked_width, top + y + inked_height
    return Mark(kind=settings.kind, box=box_of(inked, *info["size_px"]), quad=quad)


def _most_ink(laid: MatLike, left: int, top: int, page: Page) -> float:
    """The share of its ink that a mark may keep. A dense one goes lightly over words, so they read."""
    grey, darkest = cv2.cvtColor(laid, cv2.COLOR_RGB2GRAY), 0.0
    for entity in page.annotation["form"]:
        for word in entity["words"] if entity["box"][3] > top and entity["box"][1] < top + len(grey) else ():
            x0, y0, x1, y1 = word["box"]
            over = grey[max(0, y0 - top) : max(0, y1 - top), max(0, x0 - left) : max(0, x1 - left)]
            if over.size > _LETTER_PX:
                darkest = max(darkest, float(np.quantile(over, 1 - _MAY_CROSS)))
    return min(1, _READABLE_INK / (darkest or 1))


def _place(stamp: Stamp, page: Page, rng: np.random.Generator) -> NDArray[np.float64] | None:
    info = page.annotation["page"]
    page_px = np.array(info["size_px"], float)
    if stamp.cumulative is not None:
        rows, columns = stamp.cumulative.shape
        cell = min(int(np.searchsorted(stamp.cumulative.ravel(), rng.random(), "right")), rows * columns - 1)
        return (np.array([cell % columns, cell // columns]) + rng.random(2)) / (columns, rows) * page_px
    assert stamp.settings.region_mm
    place = (
        rng.uniform(stamp.settings.region_mm[:2], stamp.settings.region_mm[2:]) * page_px / info["size_mm"]
    )
    if stamp.settings.near is None:
        return place
    boxes = [
        entity["box"] for entity in page.annotation["form"] if entity.get("field") == stamp.settings.near
    ]
    return place + np.reshape(boxes[-1], (2, 2)).mean(axis=0) if boxes else None


def _pressure(kind: str, size: tuple[int, int], rng: np.random.Generator) -> NDArray[np.uint8]:
    """How much ink is laid down: a stamp lands unevenly, a pen hardly so."""
    unevenness = 0.06 if kind == "signature" else rng.uniform(0.08, 0.25)
    cells = rng.uniform(0.72, 1) + unevenness * rng.standard_normal((_PRESSURE_CELLS, _PRESSURE_CELLS))
    smooth = cv2.resize((cells.clip(0.25, 1) * 255).astype(np.uint8), size, interpolation=cv2.INTER_CUBIC)
    return np.asarray(cv2.cvtColor(smooth, cv2.COLOR_GRAY2RGB), np.uint8)
