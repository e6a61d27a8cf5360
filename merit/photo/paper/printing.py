"""The page as ink, with its printer's faults and its wear: see merit.photo.paper.methods."""

import cv2
import numpy as np
from numpy.random import Generator

from merit.model import Page, Scene
from merit.photo import noise
from merit.photo.colours import from_hex, pick, table
from merit.photo.mesh import Array
from merit.photo.paper.methods import METHODS, thinned


def print_page(page: Page, scene: Scene, rng: Generator) -> Array:
    mm = page.image.shape[1] / page.annotation["page"]["size_mm"][0]
    ink = METHODS[scene["print"]](page, mm, rng)
    if scene["printer"] in _FAULTS:
        ink = _FAULTS[scene["printer"]](ink, mm, rng)
    if scene["surface"] == "worn":
        ink = _scuffed(ink, mm, rng)
    elif scene["surface"] == "show_through":
        ink = _show_through(ink, mm, rng)
    elif scene["surface"] == "marker":
        _marker(ink, page, mm, rng)
    return ink


def _times(ink: Array, factor: Array) -> Array:
    """Multiply by a grey field from 0 to 1, of any size."""
    return noise.dimmed(ink, noise.as_bytes(factor, ink.shape))


def _specks(ink: Array, mm: float, rng: Generator) -> Array:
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
    return ink


def _bands(ink: Array, mm: float, rng: Generator) -> Array:
    """Pale bands across the print, and grey streaks down the page."""
    rows = np.arange(len(ink), dtype=np.float32)[:, None] / (rng.uniform(6, 25) * mm) + rng.random()
    pale = noise.step(np.abs(rows % 1 - 0.5), rng.uniform(0.08, 0.2), 0) * rng.uniform(0.15, 0.35)
    ink = thinned(ink, 1 - pale)
    streaks = np.maximum(noise.fractal(rng, (2, ink.shape[1] // 2), 12 * mm + 2, 1, 0.9)[:1] - 1.1, 0)
    unevenly = np.clip(noise.fractal(rng, (300, streaks.shape[1]), 60, 1, 0.9) * 0.3 + 1, 0, 2)
    return _times(ink, 1 - np.minimum(streaks * unevenly * rng.uniform(0.06, 0.16), 0.35))


def _low_toner(ink: Array, mm: float, rng: Generator) -> Array:
    shape = ink.shape[0] // 2, ink.shape[1] // 2
    starved = noise.step(noise.fractal(rng, shape, 120 * mm, 8 * mm, 0.6, 0.08), -0.6, 1.6)
    lost = starved * (noise.white(rng, shape) * 0.1 + rng.uniform(0.22, 0.42))
    return thinned(ink, 1 - np.clip(lost, 0, 0.6))


def _dead_dots(ink: Array, mm: float, rng: Generator) -> Array:
    """White lines down the page, where a heater or a nozzle has failed, and a stretch of weak ones."""
    at_mm = np.arange(ink.shape[1], dtype=np.float32)[None] / mm
    kept = 1 - noise.step(np.abs(at_mm - rng.uniform(0, at_mm.max())), rng.uniform(2, 9), 0) * rng.uniform(
        0, 0.4
    )
    for dead_mm in rng.uniform(0.05, 0.95, rng.integers(1, 6)) * at_mm.max():
        kept *= 1 - (np.abs(at_mm - dead_mm) < rng.uniform(0.07, 0.15)) * np.float32(rng.uniform(0.6, 1))
    return thinned(ink, kept)


def _faded(ink: Array, mm: float, rng: Generator) -> Array:
    """By light and by fingers: all over, more toward one side, and in blotches."""
    shape = max(2, len(ink) // 8), max(2, ink.shape[1] // 8)
    x, y = (axis / side - 0.5 for axis, side in zip(noise.coordinates(shape), shape[::-1], strict=True))
    lost = noise.fractal(rng, shape, 3 * mm + 2, 1, 0.6) * rng.uniform(0.03, 0.09) + rng.uniform(0.12, 0.4)
    return thinned(ink, 1 - np.clip(lost + x * rng.normal(0, 0.2) + y * rng.normal(0, 0.12), 0, 0.66))


def _scuffed(ink: Array, mm: float, rng: Generator) -> Array:
    """Rubbed off at the edges, and scratched."""
    x, y = noise.coordinates(ink.shape[:2])
    from_edge_mm = np.minimum(np.minimum(x, x[:, ::-1]), np.minimum(y, y[::-1])) / np.float32(mm)
    rubbed = noise.fractal(rng, ink.shape[:2], 6 * mm + 2, 2, 0.85) * rng.uniform(0.15, 0.4) - from_edge_mm
    scratches = noise.scratches(rng, ink.shape[:2], mm) * np.float32(rng.uniform(0.03, 0.14))
    return thinned(ink, 1 - np.clip(rubbed * 2, 0, 0.6) - scratches)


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


_FAULTS = {
    "specks": _specks,
    "bands": _bands,
    "low_toner": _low_toner,
    "dead_dots": _dead_dots,
    "faded": _faded,
}
