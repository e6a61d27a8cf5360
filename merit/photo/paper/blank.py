"""The blank sheet of each stock, before anything has happened to it."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from merit.photo import noise
from merit.photo.colours import LINEAR, from_hex, pick, table
from merit.photo.mesh import Array
from merit.photo.paper.sheet import FINISH, Size, grid_shape

CUT_DETAIL = 3  # an edge needs finer pixels than a stain does
CARD_CORNER_MM, CARD_THICKNESS_MM = 3.18, 0.76  # ISO/IEC 7810


@dataclass
class Paper:
    albedo: Array  # linear RGB
    height: Array  # see merit.photo.paper.creases
    mm: float  # pixels to the millimetre
    finish: tuple[float, float, float] = FINISH
    cut: Array | None = None  # 8-bit, 0 where paper is missing
    staple: tuple[Array, float] | None = None  # where, in UV, and at what angle

    def cuttable(self) -> Array:
        if self.cut is None:
            self.cut = np.full([side * CUT_DETAIL for side in self.height.shape], 255, np.uint8)
        return self.cut


def blank(stock: str, surface: str, size_m: Size, rng: Generator, own: Array | None) -> Paper:
    """`own` is a user's picture of a blank sheet."""
    shape = grid_shape(size_m) if stock == "paper" else grid_shape(size_m, 360_000)
    if own is None:
        colours = table("colours")["paper"]
        colour = from_hex(pick(rng, colours.get(surface, colours[stock])))
        mottle = 0.018 if surface == "recycled" else {"paper": 0.006, "thermal": 0.004, "card": 0}[stock]
        pulp = noise.fractal(rng, shape, 14, 2, 0.95) * mottle + 1
        albedo = cv2.merge([pulp * channel for channel in colour])
    else:
        albedo = LINEAR[noise.resized(own, shape, cv2.INTER_AREA)] * np.float32(0.92)
    tooth = {"paper": 0.012, "thermal": 0.006, "card": 0.003}[stock]
    paper = Paper(albedo, noise.smooth(rng, shape, 2.2) * tooth, shape[1] / size_m[0] / 1000)
    if stock == "thermal":
        _off_the_roll(paper, rng)
    elif stock == "card":
        _as_card(paper, rng)
    return paper


def _off_the_roll(paper: Paper, rng: Generator) -> None:
    """Each end is cut by a blade, pulled over a row of teeth, or torn. Near its end a roll has red edges."""
    paper.finish = (rng.uniform(0.38, 0.5), 0, 0.25)
    cut, mm = paper.cuttable(), paper.mm * CUT_DETAIL
    across_mm, how = np.arange(cut.shape[1]) / mm, pick(rng, ["blade", "blade", "teeth", "teeth", "torn"])
    pitch_mm, deepest = rng.uniform(1.1, 2.2), min(int(2.2 * mm), len(cut) // 20)
    for end in (cut[:deepest], cut[::-1][:deepest]):
        gone_mm = np.abs(across_mm / pitch_mm % 1 - 0.5) * pitch_mm * 0.9
        if how == "blade":  # it leaves a tab, by which the slip hangs until it is taken
            gone_mm = 0.7 * noise.step(np.abs(across_mm - across_mm.mean()), 0.4, 1.2)
        elif how == "torn":
            gone_mm = (
                0.4 * gone_mm + 0.9 + 0.45 * noise.fractal(rng, (2, len(across_mm)), 25 * mm, 2, 0.55)[0]
            )
        end[np.arange(deepest)[:, None] < gone_mm * mm] = 0
    if rng.random() < 0.04:
        from_edge_mm = np.minimum(across_mm, across_mm[::-1])[::CUT_DETAIL]
        stripe = noise.step(np.abs(from_edge_mm - rng.uniform(2, 5)), 2.4, 1.4) * rng.uniform(0.3, 0.9)
        paper.albedo *= (1 - stripe[:, None] * (0.05, 0.6, 0.42)).astype(np.float32)


def _as_card(paper: Paper, rng: Generator) -> None:
    paper.finish = (rng.uniform(0.1, 0.24) if rng.random() < 0.8 else rng.uniform(0.35, 0.5), 0, 0.5)
    cut = paper.cuttable()
    radius = min(int(CARD_CORNER_MM * paper.mm * CUT_DETAIL), min(cut.shape) // 2)
    inward = np.arange(radius)[::-1] + 0.5
    for corner in (cut, cut[::-1], cut[:, ::-1], cut[::-1, ::-1]):
        corner[:radius, :radius][np.hypot(inward, inward[:, None]) > radius] = 0
