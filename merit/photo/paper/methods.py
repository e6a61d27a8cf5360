"""Ways to put a page on paper. Each gives ink: how much light it lets through, from 0 to 255, linearly."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from merit.model import Page
from merit.photo import noise
from merit.photo.colours import LINEAR, LUMA, as_grey, from_hex, pick, table
from merit.photo.mesh import Array

_THERMAL_DOTS = 8  # to the millimetre


def thinned(ink: Array, kept: Array) -> Array:
    """With a share of its ink left. `kept` is a field from 0 to 1, of any size."""
    return ~noise.dimmed(~ink, noise.as_bytes(kept, ink.shape))


def _in_colour(image: Array, black: float, spread: float, dull: float) -> Array:
    """Black still reflects; dots `spread`, and darken mid-tones; no printer reaches a screen's colours."""
    through = black + (1 - black) * LINEAR**spread
    ink = cv2.LUT(image, np.round(through * 255).astype(np.uint8))
    return cv2.transform(ink, (1 - dull) * np.eye(3) + dull * LUMA)


def _laser(page: Page, mm: float, rng: Generator) -> Array:
    return _in_colour(page.image, rng.uniform(0.02, 0.06), rng.uniform(1, 1.5), rng.uniform(0.04, 0.16))


def _offset(page: Page, mm: float, rng: Generator) -> Array:
    return _in_colour(page.image, rng.uniform(0.015, 0.04), rng.uniform(1, 1.25), rng.uniform(0, 0.06))


def _inkjet(page: Page, mm: float, rng: Generator) -> Array:
    """It soaks along the fibres, so black is dull and edges are furry, and each pass leaves a pale seam."""
    ink = _in_colour(
        noise.blurred(page.image, 0.055 * mm), rng.uniform(0.03, 0.07), rng.uniform(1.3, 1.8), 0.16
    )
    seams = np.arange(len(ink))[:, None] / (rng.uniform(6, 13) * mm) % 1 < 0.025
    kept = (1 - seams * rng.uniform(0, 0.06)).astype(np.float32)
    return thinned(
        ink, noise.white(rng, (len(ink) // 2, ink.shape[1] // 2)) * np.float32(0.025) + kept[1::2] - 0.02
    )


def _cover(page: Page) -> Array:
    """How much a printer of one colour would cover each pixel, from 0 to 255."""
    return ~as_grey(page.image)


def _switched(cover: Array, low: float, high: float) -> Array:
    """A dot is there or not, so tints drop out."""
    return cv2.LUT(cover, (noise.step(np.arange(256), low, high) * 255).astype(np.uint8))


def _grainy(cover: Array, strength: Array | float, grain: float, rng: Generator) -> Array:
    kept = noise.white(rng, cover.shape) * np.float32(grain) + strength
    return noise.dimmed(cover, noise.as_bytes(kept, cover.shape))


def _inked(cover: Array, method: str, rng: Generator) -> Array:
    """Dye absorbs, so half the cover lets through the root of what all of it does."""
    colour = from_hex(pick(rng, table("colours")["inks"][method]))
    through = colour ** (np.arange(256)[:, None, None] / 255)
    return cv2.applyColorMap(cover, np.round(through * 255).astype(np.uint8))


def _thermal(page: Page, mm: float, rng: Generator) -> Array:
    """A row of heaters, each a little hotter or colder, under which the paper moves in steps."""
    cover = _cover(page)
    shape = cover.shape
    if mm > 1.2 * _THERMAL_DOTS:
        cover = cv2.resize(
            cover, None, fx=_THERMAL_DOTS / mm, fy=_THERMAL_DOTS / mm, interpolation=cv2.INTER_AREA
        )
    edge = rng.uniform(80, 140)
    dots = _switched(cover, edge - 40, edge + 25)
    heaters = noise.fractal(rng, (2, dots.shape[1]), 200, 1, 0.85)[:1] * rng.uniform(0.02, 0.08)
    steps = noise.white(rng, (len(dots), 1)) * rng.uniform(0.01, 0.05)
    dots = _grainy(dots, heaters + steps + np.float32(rng.uniform(0.5, 0.98)), rng.uniform(0.05, 0.14), rng)
    dots = noise.resized(noise.blurred(dots, rng.uniform(0.35, 0.55)), shape, cv2.INTER_LINEAR)
    return _but_by_hand(_inked(dots, "thermal", rng), page)


def _dot_matrix(page: Page, mm: float, rng: Generator) -> Array:
    """Pins strike through a ribbon. They are as fine as the page's small print needs to stay readable."""
    cover = _cover(page)
    heights = [entity["box"][3] - entity["box"][1] for entity in page.annotation["form"]]
    pitch = max(1, round(min(0.36 * mm, float(np.percentile(heights or [len(cover)], 15)) / 7.5)))
    rows, columns = cover.shape
    whole = cv2.copyMakeBorder(cover, 0, -rows % pitch, 0, 0, cv2.BORDER_REPLICATE)
    dots = _switched(noise.resized(whole, (len(whole) // pitch, columns), cv2.INTER_AREA), 45, 125)
    pins = np.resize(rng.uniform(0.8, 1, 9), (len(dots), 1)).astype(np.float32)
    ribbon = noise.smooth(rng, (len(dots), 2), 25)[:, :1] * 0.05 + np.float32(rng.uniform(0.72, 1))
    dots = _grainy(dots, pins * ribbon, 0.1, rng).repeat(pitch, 0)[:rows]
    if pitch > 1:
        x, y = (
            np.cos(2 * np.pi * (axis + 0.5 * (pitch == 2)) / pitch) for axis in noise.coordinates(dots.shape)
        )
        dots = noise.dimmed(
            dots, noise.as_bytes((1.05 - 0.42 * np.maximum(y, 0)) * (1 - 0.3 * np.maximum(x, 0)), dots.shape)
        )
    return _but_by_hand(_inked(noise.blurred(dots, 0.045 * mm), "dot_matrix", rng), page)


def _but_by_hand(ink: Array, page: Page) -> Array:
    """Stamps, signatures, ticks and handwriting came later, in their own ink."""
    later = [
        mark["box"] for mark in page.annotation["marks"] if mark["kind"] in ("stamp", "signature", "checkbox")
    ]
    later += [
        word["box"] for entity in page.annotation["form"] for word in entity["words"] if word.get("hand")
    ]
    for left, top, right, bottom in later:
        ink[top:bottom, left:right] = _in_colour(page.image[top:bottom, left:right], 0.04, 1.1, 0.1)
    return ink


def _typed(page: Page, mm: float, rng: Generator, method: str) -> Array:
    """Each key lands with its own force and a little off the line. A carbon copy is softer and grainier.

    On a page with fields only those are typed, into a form that a press has printed.
    """
    form = page.annotation["form"]
    filled = [entity for entity in form if "field" in entity]
    cover, ink = _cover(page), _offset(page, mm, rng)
    reach, carbon = max(1, round(0.25 * mm)), method == "carbon"
    force = rng.uniform(0.6, 0.8) if carbon else rng.uniform(0.8, 1)
    typed, boxes = np.zeros_like(cover), []
    for word in (word for entity in filled or form for word in entity["words"] if not word.get("hand")):
        left, top, right, bottom = word["box"]
        box = np.s_[max(0, top - reach) : bottom + reach, max(0, left - reach) : right + reach]
        patch = cover[box]
        if patch[[0, -1]].mean() > 60:  # on a dark ground, which no typist has
            continue
        keys = np.arange(patch.shape[1]) * len(word["text"]) // patch.shape[1]
        drop_px = np.clip(rng.normal(0, 0.06 * mm, len(word["text"])), -1, 1)[keys]
        x, y = np.meshgrid(*(np.arange(side, dtype=np.float32) for side in patch.shape[::-1]))
        patch = cv2.remap(
            patch, x, y + drop_px.astype(np.float32), cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE
        )
        patch = _switched(noise.blurred(patch, (0.09 if carbon else 0.05) * mm), 35, 150)
        blows = np.clip(rng.normal(force, 0.13, len(word["text"])), 0.45, 1)[keys].astype(np.float32)
        typed[box] = _grainy(patch, blows, 0.22 if carbon else 0.12, rng)
        boxes.append(box)
    letters = _inked(typed, method, rng)
    for box in boxes:
        ground = ink[box].max((0, 1))
        ink[box] = np.where((cover[box] > cover[box].min() + 12)[..., None], ground, ink[box])
    return cv2.multiply(ink, letters, scale=1 / 255)


METHODS: dict[str, Callable[[Page, float, Generator], Array]] = {
    "laser": _laser,
    "inkjet": _inkjet,
    "offset": _offset,
    "thermal": _thermal,
    "dot_matrix": _dot_matrix,
    "typewriter": lambda page, mm, rng: _typed(page, mm, rng, "typewriter"),
    "carbon": lambda page, mm, rng: _typed(page, mm, rng, "carbon"),
}
