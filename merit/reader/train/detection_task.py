"""The detector learns from square parts of pages."""

from collections.abc import Sequence

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from merit.reader.detection import CORE, EVEN_PX, HEIGHT_PX, STRIDE_PX
from merit.reader.train.corpus import Sheet
from merit.reader.train.networks import Detector
from merit.reader.train.task import Rng, Task, stacked
from merit.reader.views import Floats, evened, moved, shifting, turning, view

_TILE_PX = 192
_DRAWN = 4  # targets are drawn this much larger and shrunk, so that their edges are soft and true


def detection(sheets: Sequence[Sheet]) -> Task:
    model = Detector().to(memory_format=torch.channels_last)  # type: ignore[call-overload]

    def tiles(batch: list[int], rng: Rng) -> tuple[Tensor, Tensor]:
        images, targets = zip(*(tile(sheets[number], rng) for number in batch), strict=True)
        return stacked(images), torch.from_numpy(np.stack(targets))

    def loss(batch: list[int], rng: Rng, device: str) -> Tensor:
        images, targets = (one.to(device) for one in tiles(batch, rng))
        maps, cores = model(images).float(), targets[:, 0]
        chances = maps[:, 0].sigmoid()
        overlap = (2 * (chances * cores).sum() + 1) / ((chances**2).sum() + (cores**2).sum() + 1)
        sizes = ((maps[:, 2] - targets[:, 2]).abs() * cores).sum() / (cores.sum() + 1)
        return (
            4 * functional.binary_cross_entropy_with_logits(maps[:, :2], targets[:, :2]) + 1 - overlap + sizes
        )

    return Task(model, [], [0] * len(sheets), 8, 4e-3, lambda *a: {"image": tiles(*a)[0]}, loss)


def tile(sheet: Sheet, rng: Rng) -> tuple[Floats, Floats]:
    """A part of the sheet, mostly one with text, and the maps that the detector is to give for it."""
    truth, size = sheet.truth, np.array(sheet.shape[::-1])
    middle = truth.ends_px[rng.integers(len(truth.texts)), 0] if rng.random() < 0.8 else rng.random(2) * size
    zoom = HEIGHT_PX / np.median(truth.heights_px) * np.exp(rng.normal(0, 0.2))
    matrix = (
        shifting(rng.uniform(0.2, 0.8, 2) * _TILE_PX) @ turning(rng.normal(0, 0.1), zoom) @ shifting(-middle)
    )
    ends = moved(truth.ends_px, matrix)
    inside = ((ends.max(1) > -2 * HEIGHT_PX) & (ends.min(1) < _TILE_PX + 2 * HEIGHT_PX)).all(1).tolist()
    lines = [line for line in truth.lines if any(inside[word] for word in line)]
    image = evened(view(sheet.grey, matrix, (_TILE_PX, _TILE_PX)), EVEN_PX)
    return image, _maps(ends, truth.heights_px * zoom, lines)


def _maps(ends_px: Floats, heights_px: Floats, lines: list[list[int]]) -> Floats:
    cells = _TILE_PX // STRIDE_PX
    cores, sizes = (
        np.zeros((2, cells * _DRAWN, cells * _DRAWN), np.uint8),
        np.zeros((cells, cells), np.float32),
    )
    onward = ends_px[:, 1] - ends_px[:, 0]
    ups = (onward[:, ::-1] * (1, -1) * (CORE * heights_px / np.hypot(*onward.T).clip(1e-6))[:, None])[:, None]
    tops, bottoms = (((ends_px + side) * _DRAWN / STRIDE_PX).astype(np.int32) for side in (ups, -ups))
    for line in lines:
        cv2.fillPoly(cores[0], [np.vstack([*tops[line], *bottoms[line][::-1, ::-1]])], (255,))
        for word in line:
            quad = np.vstack([tops[word], bottoms[word, ::-1]])
            cv2.fillConvexPoly(cores[1], quad, (255,))
            size = (float(np.log(heights_px[word] / HEIGHT_PX)),)
            cv2.fillConvexPoly(sizes, quad // _DRAWN, size)
            cv2.polylines(sizes, [quad // _DRAWN], True, size, 5)
    shrunk = [
        cv2.resize(core, (cells, cells), interpolation=cv2.INTER_AREA) / np.float32(255) for core in cores
    ]
    return np.stack([*shrunk, sizes])
