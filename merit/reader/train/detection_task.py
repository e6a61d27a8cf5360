"""The detector learns from square parts of pages."""

from collections.abc import Sequence
from functools import lru_cache

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from merit.reader.detection import (
    BOX,
    CORE,
    EVEN_PX,
    HEIGHT,
    HEIGHT_PX,
    LINE,
    MAPS,
    OVERHANG,
    SIDEWAYS,
    STRIDE_PX,
    TICKED,
    WORD,
)
from merit.reader.train import wear
from merit.reader.train.corpus import ROUND_STEPS, Corpus, Sheet
from merit.reader.train.networks import Detector
from merit.reader.train.targets import sides_of
from merit.reader.train.task import Rng, Task, rng_for, stacked
from merit.reader.views import Floats, evened, moved, shifting, turning, view
from merit.run.folder import Sample

_TILE_PX, _TILES = 192, 12
_CELLS = _TILE_PX // STRIDE_PX
_DRAWN = 4  # targets are drawn this much larger and shrunk, so that their edges are soft and true
_SCORED = len(MAPS)  # a further map, which is 0 where there may be lettering without labels


def detection(samples: Sequence[Sample], seed: int, wears: bool) -> Task:
    model, sheets_in = Detector(), lru_cache(maxsize=1)(Corpus(samples, seed).sheets)

    def tiles(step: int) -> tuple[Tensor, Tensor]:
        sheets, rng = sheets_in(step // ROUND_STEPS), rng_for(seed, "tiles", step)
        images, targets = zip(*(_mixed(sheets, wears, rng) for _ in range(_TILES)), strict=True)
        return stacked(images), torch.from_numpy(np.stack(targets))

    def loss(step: int, device: str) -> Tensor:
        images, true = (one.to(device) for one in tiles(step))
        maps = model(images).float().contiguous()
        marked, scored = [LINE, WORD, SIDEWAYS, BOX], true[:, _SCORED, None]
        logits, cores = maps[:, marked], true[:, marked]
        missed = functional.binary_cross_entropy_with_logits(logits, cores, scored)
        chances = logits.sigmoid() * scored
        shared, apart = (
            (first * second).sum((0, 2, 3)) for first, second in ((chances, cores), (chances - cores,) * 2)
        )
        overlaps = (2 * shared + 100) / (2 * shared + apart + 100)
        anything = cores[:, 0] + cores[:, 2] + cores[:, 3]
        sizes = ((maps[:, HEIGHT] - true[:, HEIGHT]).abs() * anything).sum() / (anything.sum() + 1)
        ticks = functional.binary_cross_entropy_with_logits(
            maps[:, TICKED], true[:, TICKED], true[:, BOX], reduction="sum"
        ) / (true[:, BOX].sum() + 100)
        return 10 * missed + (1 - overlaps) @ overlaps.new_tensor([1, 0, 0.2, 0.2]) + sizes + 0.2 * ticks

    return Task(model, [], 4e-3, lambda step: {"image": tiles(step)[0]}, loss)


def _mixed(sheets: Sequence[Sheet], wears: bool, rng: Rng) -> tuple[Floats, Floats]:
    """Now and then a band of a tile is from a page on its side, as where a number is stamped up a margin."""
    first, second = (sheets[number] for number in rng.integers(len(sheets), size=2))
    image, maps = tile(first, np.pi * (rng.random() < 0.03), wears, rng)
    if rng.random() < 0.07:
        other_image, other_maps = tile(second, rng.choice([-1, 1]) * np.pi / 2, wears, rng)
        start, end = np.sort(rng.integers(-_CELLS // 3, 4 * _CELLS // 3, 2).clip(0, _CELLS))
        maps[:, :, start:end] = other_maps[:, :, start:end]
        image[:, start * STRIDE_PX : end * STRIDE_PX] = other_image[:, start * STRIDE_PX : end * STRIDE_PX]
    return image, maps


def tile(sheet: Sheet, radians: float, wears: bool, rng: Rng) -> tuple[Floats, Floats]:
    """A part of the sheet, mostly one with text, and the maps that the detector is to give for it."""
    truth, boxes = sheet.truth, [mark for mark in sheet.annotation["marks"] if "checked" in mark]
    middle, draw = truth.ends_px[rng.integers(len(truth.texts)), 0], rng.random()
    if draw < 0.17:
        middle = rng.random(2) * sheet.grey.shape[::-1]
    elif boxes and draw < 0.45:
        middle = np.array(boxes[rng.integers(len(boxes))]["quad"][0])
    usual_px, (x, y) = float(np.median(truth.heights_px)), np.diff(truth.ends_px, axis=1).sum((0, 1))
    zoom = HEIGHT_PX / usual_px * np.exp(rng.normal(-0.03, 0.17 if rng.random() < 0.8 else 0.4))
    radians += np.arctan2(y, x) + (rng.normal(0, 0.07) if rng.random() < 0.85 else rng.uniform(-0.7, 0.7))
    widening = np.diag([np.exp(rng.normal(0, 0.12)), 1, 1])
    matrix = (
        shifting(rng.uniform(0.2, 0.8, 2) * _TILE_PX) @ widening @ turning(radians, zoom) @ shifting(-middle)
    )
    ends, heights = moved(truth.ends_px, matrix), truth.heights_px * zoom
    inside = ((ends.max(1) > -2 * HEIGHT_PX) & (ends.min(1) < _TILE_PX + 2 * HEIGHT_PX)).all(1).tolist()
    lines = [line for line in truth.lines if any(inside[word] for word in line)]
    image = view(sheet.grey, matrix, (_TILE_PX, _TILE_PX))
    if wears:
        for line in lines if rng.random() < 0.2 else ():
            _underline(image, ends[line[0], 0], ends[line[-1], 1], heights[line[0]], rng)
        image = wear.worn(image, usual_px * zoom, usual_px > 11 and zoom * usual_px > 8.5, rng)
    maps = _Maps()
    maps.draw_lines(ends, heights, lines)
    for mark in boxes:
        maps.draw_checkbox(moved(np.array(mark["quad"]), matrix), mark["checked"])
    for area in sheet.annotation.get("ignore", ()):
        maps.ignore(moved(np.array(area["quad"]), matrix))
    return evened(image, EVEN_PX), maps.shrunk()


def _underline(image: Floats, start_px: Floats, end_px: Floats, height_px: float, rng: Rng) -> None:
    onward = (end_px - start_px) / np.hypot(*end_px - start_px) * height_px
    if rng.random() < 0.6:
        down = onward[::-1] * (-1, 1) * rng.uniform(0.35, 0.9)
        before, after = rng.exponential(2, 2)
        wear.rule(image, start_px + down - before * onward, end_px + down + after * onward, height_px, rng)


class _Maps:
    def __init__(self) -> None:
        self._cores = {
            name: np.zeros((_CELLS * _DRAWN,) * 2, np.uint8) for name in (LINE, WORD, SIDEWAYS, BOX)
        }
        self._maps = np.zeros((_SCORED + 1, _CELLS, _CELLS), np.float32)
        self._maps[_SCORED] = 1

    def draw_lines(self, ends_px: Floats, heights_px: Floats, lines: list[list[int]]) -> None:
        onward = ends_px[:, 1] - ends_px[:, 0]
        onward *= (heights_px / np.hypot(*onward.T).clip(1e-6))[:, None]
        ups = (CORE * onward[:, ::-1] * (1, -1))[:, None]
        longer = ends_px + OVERHANG * np.stack([-onward, onward], 1)
        words, wide = (_drawn(np.hstack([ends + ups, (ends - ups)[:, ::-1]])) for ends in (ends_px, longer))
        for line in lines:
            first, last, own = line[0], line[-1], words[line]
            outline = np.vstack(
                [wide[first, 0], *own[:, :2], *wide[last, 1:3], *own[::-1, 2:], wide[first, 3]]
            )
            x, y = np.abs(onward[first])
            cv2.fillPoly(self._cores[SIDEWAYS if y > 1.3 * x else LINE], [outline], (255,))
            for word in line:
                cv2.fillConvexPoly(self._cores[WORD], words[word], (255,))
                self._spread(HEIGHT, wide[word], np.log(heights_px[word] / HEIGHT_PX), 4)

    def draw_checkbox(self, quad_px: Floats, checked: bool) -> None:
        core = _drawn(quad_px.mean(0) + 2 * CORE * (quad_px - quad_px.mean(0)))
        cv2.fillConvexPoly(self._cores[BOX], core, (255,))
        self._spread(HEIGHT, core, np.log(sides_of(quad_px[None])[1][0] / HEIGHT_PX), 3)
        self._spread(TICKED, core, checked, 3)

    def ignore(self, quad_px: Floats) -> None:
        self._spread(_SCORED, _drawn(quad_px), 0, 2)

    def _spread(self, name: int, outline: Floats, value: float, border: int) -> None:
        cv2.fillConvexPoly(self._maps[name], outline // _DRAWN, (float(value),))
        cv2.polylines(self._maps[name], [outline // _DRAWN], True, (float(value),), border)

    def shrunk(self) -> Floats:
        for name, core in self._cores.items():
            self._maps[name] = cv2.resize(core, (_CELLS, _CELLS), interpolation=cv2.INTER_AREA) / np.float32(
                255
            )
        self._maps[_SCORED, self._maps[[LINE, SIDEWAYS, BOX]].any(0)] = 1  # words on a stamp are known
        return self._maps


def _drawn(points_px: Floats) -> Floats:
    return (points_px * _DRAWN / STRIDE_PX).clip(-1e4, 1e4).astype(np.int32)
