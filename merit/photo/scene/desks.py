"""Desk tops, drawn anew for each photo over just the part that the camera sees."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from merit.photo import noise
from merit.photo.colours import LINEAR, from_hex, pick, table
from merit.photo.mesh import Array, Mesh, grid_quads, rotation, triangles
from merit.photo.noise import Shape
from merit.photo.scene.camera import Camera

_DETAIL = 0.3  # texture pixels per photo pixel
_WIDE_M = 12

Finish = tuple[float, float, float]
Grain = tuple[Array, Finish]  # -1 is the palette's dark colour and 1 its light one; -8 is black


@dataclass(frozen=True)
class Desk:
    texture: Array  # 8-bit sRGB, mirrored beyond its edges
    to_texture_px: Array  # 2 x 3, from x and y on the desk
    finish: Finish

    @property
    def colour(self) -> Array:
        return LINEAR[self.texture[::16, ::16]].mean((0, 1))

    @property
    def mesh(self) -> Mesh:
        plan_m = np.array([(-1, 1), (1, 1), (-1, -1), (1, -1)]) * _WIDE_M
        uv = (plan_m @ self.to_texture_px[:, :2].T + self.to_texture_px[:, 2]) / self.texture.shape[1::-1]
        return Mesh.of(np.c_[plan_m, np.zeros(4)], triangles(grid_quads(2, 2)), uv, finish=self.finish)


def _turn(rng: Generator) -> Array:
    angle = rng.integers(4) * np.pi / 2 + (
        rng.normal(0, 0.1) if rng.random() < 0.65 else rng.uniform(-0.8, 0.8)
    )
    return rotation(2, angle)[:2, :2] * [[1], [-1]]


def _in_view(camera: Camera, turn: Array, pixels: float) -> tuple[Shape, Array]:
    """A texture of so many pixels over what the camera sees: its shape, and the way to it from the desk."""
    reach_m = 2.2 * camera.position_m[2]
    seen_m = np.clip(camera.on_desk(camera.corners_px())[:, :2], -reach_m, reach_m) @ turn.T
    span_m = np.maximum(np.ptp(seen_m, axis=0), 0.05) * 1.02
    px_per_m = np.sqrt(pixels / span_m.prod())
    return tuple((span_m * px_per_m).astype(int)[::-1]), np.c_[turn, 0.01 * span_m - seen_m.min(0)] * px_per_m


def own_picture(picture: Array, width_m: float, camera: Camera, rng: Generator) -> Desk:
    """A user's picture of a desk, at its true size."""
    turn = _turn(rng)
    to_px = np.c_[turn * picture.shape[1] / width_m, rng.uniform(0.4, 0.6, 2) * picture.shape[1::-1]]
    fitting = _no_finer(Desk(picture, to_px, (0.5, 0, 0.3)), camera)
    # Laid out over the view like any other desk, so that papers can be drawn on it.
    shape, to_view = _in_view(camera, turn, _DETAIL * math.prod(camera.size_px))
    matrix: Array = fitting.to_texture_px @ np.linalg.inv(np.vstack([to_view, (0, 0, 1)]))
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    texture = cv2.warpAffine(fitting.texture, matrix, shape[::-1], flags=flags, borderMode=cv2.BORDER_REFLECT)
    return Desk(texture, to_view, fitting.finish)


def make_desk(kind: str, camera: Camera, rng: Generator) -> Desk:
    shape, to_px = _in_view(camera, _turn(rng), _DETAIL * max(math.prod(camera.size_px), 600_000))
    mm = max(float(np.linalg.norm(to_px[0, :2])) / 1000, 1.0)
    grain, finish = _KINDS[kind](rng, shape, mm)
    _wear(rng, grain, mm)

    dark, light = (from_hex(code) for code in pick(rng, table("colours")[kind]))
    tone = (np.arange(256)[:, None] - 168) / 21
    ramp = np.sqrt(dark * light) * (light / dark) ** (tone / 2) * np.clip((tone + 8.3) / 5, 0, 1)
    ramp *= rng.lognormal(0, 0.12) * rng.lognormal(0, 0.03, 3)
    levels = np.searchsorted(LINEAR, np.minimum(ramp, 0.85)).astype(np.uint8)
    index = cv2.convertScaleAbs(np.maximum(grain, -8), alpha=21, beta=168)
    texture = cv2.LUT(cv2.cvtColor(index, cv2.COLOR_GRAY2RGB), levels[None])
    return _no_finer(Desk(texture, to_px, finish), camera)


def _no_finer(desk: Desk, camera: Camera) -> Desk:
    """Detail that is too fine for the photo would turn into false patterns."""
    wanted_px_per_m = math.sqrt(_DETAIL) * camera.focal_px / float(np.linalg.norm(camera.position_m))
    scale = wanted_px_per_m / float(np.linalg.norm(desk.to_texture_px[0, :2]))
    if scale > 0.8:
        return desk
    size = np.maximum(np.array(desk.texture.shape[1::-1]) * scale, 2).astype(int)
    to_px = desk.to_texture_px * (size / desk.texture.shape[1::-1])[:, None]
    return Desk(cv2.resize(desk.texture, size.tolist(), interpolation=cv2.INTER_AREA), to_px, desk.finish)


def _wood(rng: Generator, shape: Shape, mm: float) -> Grain:
    _, y = noise.coordinates(shape)
    rings = noise.fractal(rng, shape, 55 * mm, 2 * mm, 0.36, rng.uniform(6, 12))
    rings = rings * rng.uniform(2, 5) + y / (rng.uniform(3.5, 9) * mm)
    rings -= np.floor(rings)
    late = np.minimum(rings * rings * 1.5, (1 - rings) * 6)  # wood darkens through a season, then starts anew
    grain = 0.3 - late * (noise.smooth(rng, shape, 22 * mm, 6) * 0.25 + rng.uniform(0.4, 0.9))
    grain += noise.fractal(rng, shape, 30 * mm, 0.4 * mm, 0.9, 22) * 0.42
    grain -= np.maximum(noise.smooth(rng, shape, 0.35 * mm, 8) - 1, 0) * rng.uniform(0.4, 1.1)  # pores
    if rng.random() < 0.65:  # boards
        width, gap = int(rng.uniform(45, 140) * mm), pick(rng, [0.5, 1, 5, 7])
        joints = noise.smooth(rng, (2, shape[1]), 1, 20 * mm) * 0.25 + 1
        for top in range(-int(rng.integers(width)), shape[0], width):
            board, end = grain[max(top, 0) : top + width], rng.integers(shape[1])
            board[:] = np.roll(board[:: pick(rng, [1, -1])], end, 1)
            board[:, :end] += rng.normal(0, 0.3)
            board[:, end:] += rng.normal(0, 0.3)
            board[:, end : end + 2] -= gap * 0.8
            board[: max(1, round(gap * mm / 6))] -= gap * joints[0]
    return grain, (rng.uniform(0.3, 0.55), 0, 0.3)


def _stone(rng: Generator, shape: Shape, mm: float) -> Grain:
    kind = pick(rng, ["concrete", "concrete", "granite", "marble"])
    if kind == "marble":
        flow = noise.fractal(rng, shape, 160 * mm, 0.8 * mm, 0.56, 1.8)
        veins = cv2.exp(np.abs(flow - 0.3) * -14) + cv2.exp(np.abs(flow + 0.6) * -4) * 0.5
        grain = noise.fractal(rng, shape, 50 * mm, 0.5 * mm, 0.8) * 0.3 + 0.4
        return grain - veins * (noise.smooth(rng, shape, 70 * mm) * 0.5 + 1), (0.25, 0, 0.4)
    grain = noise.fractal(rng, shape, 80 * mm, 0.3 * mm, 0.93, rng.uniform(1, 1.6)) * 0.62
    if kind == "granite":
        crystals = noise.fractal(rng, shape, rng.uniform(1.5, 4) * mm, 0.5 * mm, 0.8)
        return grain * 0.6 + np.clip(crystals * 5 - 4, 0, 1.2) - np.clip(crystals * -5 - 3, 0, 2), (
            0.3,
            0,
            0.4,
        )
    grain -= np.clip(noise.fractal(rng, shape, 2.5 * mm, 0.6 * mm, 0.9) - 2.3, 0, 0.5) * 3  # pits
    return grain + noise.white(rng, shape) * 0.22, (0.65, 0, 0.25)


def _tile(rng: Generator, shape: Shape, mm: float) -> Grain:
    grain = noise.fractal(rng, shape, 60 * mm, 0.4 * mm, 0.85) * rng.uniform(0.25, 0.6)
    side, grout = rng.uniform(95, 300) * mm, rng.uniform(1.2, 2.4) * mm
    x, y = (axis + rng.uniform(0, side) for axis in noise.coordinates(shape))
    tones = rng.normal(0, 0.3, (int(y.max() / side) + 1, int(x.max() / side) + 1)).astype(np.float32)
    grain += tones[(y[:, 0] / side).astype(int)][:, (x[0] / side).astype(int)]
    rough = noise.smooth(rng, shape, 0.7 * mm)
    inside = (
        np.minimum(*(side / 2 - np.abs(axis % side - side / 2) for axis in (x, y))) - grout + rough * 0.25
    )
    joint = np.clip(0.5 - inside, 0, 1)
    grain += joint * (rough * 0.4 + pick(rng, [-3.6, -2.5, 1.2]) - grain)
    return grain - np.maximum(1 - np.abs(inside) / (0.8 * mm), 0) * 1.4, (rng.uniform(0.25, 0.5), 0, 0.4)


def _plastic(rng: Generator, shape: Shape, mm: float) -> Grain:
    grain = noise.smooth(rng, shape, rng.uniform(0.35, 0.8) * mm) * rng.uniform(0.2, 0.6)
    return grain + noise.fractal(rng, shape, 90 * mm, 4 * mm, 0.7) * 0.25, (rng.uniform(0.35, 0.6), 0, 0.4)


def _metal(rng: Generator, shape: Shape, mm: float) -> Grain:
    grain = noise.fractal(rng, shape, 4 * mm, 0.25 * mm, 1.3, 90) * 0.4 + noise.white(rng, shape) * 0.1
    return grain + noise.fractal(rng, shape, 120 * mm, 6 * mm, 0.55) * 0.2, (
        rng.uniform(0.5, 0.65),
        0.55,
        0.5,
    )


def _cloth(rng: Generator, shape: Shape, mm: float) -> Grain:
    pitch = max(rng.uniform(0.9, 1.7) * mm, 3.5)
    x, y = noise.coordinates(shape)
    grain = np.sin(x * (np.pi / pitch)) * np.sin(y * (np.pi / pitch)) * 0.9 + noise.white(rng, shape) * 0.3
    grain += noise.smooth(rng, shape, pitch, 14) * 0.33 + noise.smooth(rng, shape, pitch * 14, 1 / 14) * 0.33
    if rng.random() < 0.35:  # stripes, or a check
        period = rng.uniform(2, 7) * mm
        grain += np.sign(np.sin(x / period)) * 0.8 + np.sign(np.sin(y / period)) * (
            0.8 * int(rng.integers(2))
        )
    folds = noise.swell(rng, shape, rng.uniform(18, 40) * mm)
    sway = x + folds * mm, y + noise.swell(rng, shape, 25 * mm) * mm
    return cv2.remap(grain, *sway, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT) + folds * 0.22, (
        0.9,
        0,
        0.05,
    )


def _wear(rng: Generator, grain: Array, mm: float) -> None:
    """Scratches, and specks of dust."""
    marks = np.zeros(grain.shape, np.uint8)
    for _ in range(rng.integers(3, 30)):
        steps = rng.normal(0, 3 * mm, 2) + rng.normal(0, 0.3 * mm, (rng.integers(2, 9), 2)).cumsum(0)
        path = rng.random(2) * grain.shape[::-1] + steps.cumsum(0)
        cv2.polylines(
            marks, [(path * 8).astype(np.int32)], False, (int(rng.integers(15, 70)),), 1, cv2.LINE_AA, 3
        )
    for x, y in (rng.random((rng.integers(10, 120), 2)) * grain.shape[::-1]).astype(int).tolist():
        cv2.circle(marks, (x, y), int(rng.random() < 0.2), (int(rng.integers(40, 200)),), -1, cv2.LINE_AA)
    grain += marks * np.float32(0.01)


_KINDS: dict[str, Callable[[Generator, Shape, float], Grain]] = {
    "wood": _wood,
    "tile": _tile,
    "plastic": _plastic,
    "metal": _metal,
    "stone": _stone,
    "cloth": _cloth,
}
