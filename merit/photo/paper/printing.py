"""The page as ink: how much light it lets through to the paper, from 0 to 255, linearly."""

import cv2
import numpy as np
from numpy.random import Generator

from merit.model import Page, Scene
from merit.photo import noise
from merit.photo.colours import LINEAR, LUMA, from_hex, pick, table
from merit.photo.mesh import Array


def print_page(page: Page, scene: Scene, rng: Generator) -> Array:
    black = rng.uniform(0.03, 0.075)  # toner still reflects
    through = black + (1 - black) * LINEAR ** rng.uniform(0.95, 1.3)  # dots spread, and darken mid-tones
    ink = cv2.LUT(page.image, np.round(through * 255).astype(np.uint8))
    dull = rng.uniform(0.04, 0.16)  # no printer reaches a screen's colours
    ink = cv2.transform(ink, (1 - dull) * np.eye(3) + dull * LUMA)
    mm = ink.shape[1] / page.annotation["page"]["size_mm"][0]
    if scene["printer"] == "specks":
        _specks(ink, mm, rng)
    elif scene["printer"] == "bands":
        ink = _bands(ink, mm, rng)
    elif scene["printer"] == "low_toner":
        ink = _low_toner(ink, mm, rng)
    if scene["surface"] == "show_through":
        ink = _show_through(ink, mm, rng)
    elif scene["surface"] == "marker":
        _marker(ink, page, mm, rng)
    return ink


def _times(ink: Array, factor: Array) -> Array:
    """Multiply by a grey field from 0 to 1, of any size."""
    grey = noise.resized(cv2.convertScaleAbs(factor, alpha=255), ink.shape, cv2.INTER_LINEAR)
    return cv2.multiply(ink, cv2.cvtColor(grey, cv2.COLOR_GRAY2RGB), scale=1 / 255)


def _specks(ink: Array, mm: float, rng: Generator) -> None:
    """Loose toner, and a flaw on the drum that prints once each turn."""
    size = np.array(ink.shape[1::-1])
    flaw = rng.random(2) * (size[0], 75 * mm)
    spots = [
        *(rng.random((rng.integers(30, 220), 2)) * size),
        *((flaw[0], flaw[1] + 75 * mm * turn) for turn in range(6)),
    ]
    for number, (x, y) in enumerate(spots):
        radius_px = mm * (0.3 if number >= len(spots) - 6 else min(0.22, rng.exponential(0.06)))
        grey = (int(rng.integers(30, 170)),) * 3
        cv2.circle(ink, (int(x * 8), int(y * 8)), int(radius_px * 8), grey, -1, cv2.LINE_AA, 3)


def _bands(ink: Array, mm: float, rng: Generator) -> Array:
    """Pale bands across the print, and grey streaks down the page."""
    rows = np.arange(len(ink), dtype=np.float32)[:, None] / (rng.uniform(6, 25) * mm) + rng.random()
    pale = noise.step(np.abs(rows % 1 - 0.5), rng.uniform(0.08, 0.2), 0) * rng.uniform(0.15, 0.35)
    ink = cv2.bitwise_not(_times(cv2.bitwise_not(ink), 1 - pale))
    streaks = np.maximum(noise.fractal(rng, (2, ink.shape[1] // 2), 12 * mm + 2, 1, 0.9)[:1] - 1.1, 0)
    unevenly = np.clip(noise.fractal(rng, (300, streaks.shape[1]), 60, 1, 0.9) * 0.3 + 1, 0, 2)
    return _times(ink, 1 - np.minimum(streaks * unevenly * rng.uniform(0.06, 0.16), 0.35))


def _low_toner(ink: Array, mm: float, rng: Generator) -> Array:
    shape = ink.shape[0] // 2, ink.shape[1] // 2
    starved = noise.step(noise.fractal(rng, shape, 120 * mm, 8 * mm, 0.6, 0.08), -0.6, 1.6)
    lost = starved * (noise.white(rng, shape) * 0.1 + rng.uniform(0.22, 0.42))
    return cv2.bitwise_not(_times(cv2.bitwise_not(ink), 1 - np.clip(lost, 0, 0.6)))


def _show_through(ink: Array, mm: float, rng: Generator) -> Array:
    """The back is printed with a like page, seen mirrored and blurred through the fibres."""
    back = cv2.cvtColor(cv2.pyrDown(ink), cv2.COLOR_RGB2GRAY)[:, ::-1].astype(np.float32)
    back = noise.blurred(np.roll(back, int(rng.uniform(1, 12) * mm), 0), max(0.3, 0.11 * mm))
    return _times(ink, 1 - (255 - back) * (rng.uniform(0.07, 0.17) / 255))


def _marker(ink: Array, page: Page, mm: float, rng: Generator) -> None:
    """Highlighter over a few lines, and a stray stroke or two."""
    absorbed = 1 - from_hex(pick(rng, table("colours")["stains"]["marker"]))
    form, size = page.annotation["form"], np.array(ink.shape[1::-1])
    boxes = [form[index]["box"] for index in rng.permutation(len(form))[: rng.integers(2, 7)]]
    boxes += [
        [x, y, x + rng.uniform(2, 14) * mm, y + 2 * mm] for x, y in rng.random((rng.integers(1, 3), 2)) * size
    ]
    for left, top, right, bottom in boxes:
        thick_px, middle = min(bottom - top + 1.4 * mm, 6 * mm), (top + bottom) / 2
        x0, x1 = np.clip(
            [left - rng.uniform(0.5, 3) * mm, right + rng.uniform(0.5, 4) * mm], 0, size[0]
        ).astype(int)
        y0, y1 = np.clip([middle - thick_px, middle + thick_px], 0, size[1]).astype(int)
        patch = ink[y0:y1, x0:x1]
        if min(patch.shape[:2]) < 3:
            continue
        x, y = noise.coordinates(patch.shape)
        drift = noise.smooth(rng, (2, x1 - x0), 1, 25 * mm)[:1] * 0.25 * mm
        from_end = np.minimum(x, x1 - x0 - x - 0.6 * mm) + (y - len(patch) / 2) * 0.15 - 0.4 * mm
        inside = np.minimum(thick_px / 2 - np.abs(y + y0 - middle - drift), from_end)
        density = (
            noise.smooth(rng, patch.shape[:2], 2, 30) * 0.06 + 0.65 + 0.25 * np.exp(-np.abs(from_end) / mm)
        )
        patch[:] = patch * (1 - np.clip(np.clip(inside / 1.5, 0, 1) * density, 0, 1)[..., None] * absorbed)
