"""Office things: built from their descriptions, and set down around, on or under the sheet."""

from dataclasses import replace
from functools import cache
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator

from merit.photo.colours import from_hex, pick, table
from merit.photo.mesh import Array, Mesh, join, rotation, unit
from merit.photo.paper.blank import CARD_CORNER_MM, CARD_THICKNESS_MM
from merit.photo.paper.sheet import Sheet, Size
from merit.photo.scene import solids
from merit.photo.scene.camera import Camera

_MM = 0.001
_TRIES = 24


def is_small(name: str) -> bool:
    return bool(table("props")["props"].get(name, {}).get("small"))


def make_prop(name: str, rng: Generator) -> Mesh:
    drawn = {key: pick(rng, codes) for key, codes in table("props")["props"][name].get("colours", {}).items()}
    parts = [
        replace(mesh, colour=mesh.colour * from_hex(drawn.get(colour, colour)))
        for mesh, colour in _parts(name)
    ]
    prop = join(parts)
    if table("props")["props"][name].get("lies"):
        prop = prop.moved(rotation(1, np.pi / 2) @ rotation(2, rng.uniform(-1.2, 1.2)))
    return standing(prop)


def card_body(size_m: Size) -> Mesh:
    """The plastic under a card's printed face."""
    size = (size_m[0] - 0.05 * _MM, size_m[1] - 0.05 * _MM, (CARD_THICKNESS_MM - 0.03) * _MM)
    corner_m = min(CARD_CORNER_MM * _MM, min(size_m) / 2.1)
    return Mesh.of(*solids.slab(size, corner_m, 0.08 * _MM, 7), colour=(0.75,) * 3, finish=(0.4, 0, 0.4))


def standing(prop: Mesh) -> Mesh:
    """Centred on the origin and touching the desk."""
    low, high = prop.points_m.min(0), prop.points_m.max(0)
    return prop.moved(by_m=-np.r_[(low + high)[:2] / 2, low[2]])


@cache
def _parts(name: str) -> list[tuple[Mesh, str]]:
    parts = []
    for part in table("props")["props"][name]["parts"]:
        points, faces = _solid(part)
        mesh = Mesh.of(points * _MM, faces, finish=table("props")["finishes"][part["finish"]])
        mesh = mesh.moved(rotation(1, np.radians(part.get("pitch", 0))), np.array(part.get("at", 0)) * _MM)
        for count, *step in part.get("repeat", []):
            mesh = join([mesh.moved(by_m=np.array(step) * _MM * number) for number in range(count)])
        if "around" in part:
            count, centre_m = part["around"][0], np.r_[part["around"][1:], 0] * _MM
            turns = (rotation(2, 2 * np.pi * number / count) for number in range(count))
            mesh = join([mesh.moved(turn, centre_m - turn @ centre_m) for turn in turns])
        parts.append((mesh, part["colour"]))
    return parts


def _solid(part: dict[str, Any]) -> solids.Solid:
    if "lathe" in part:
        return solids.lathe(part["lathe"], part.get("sides", 24), margin=0.4)
    if "slab" in part:
        return solids.slab(part["slab"], part["corner"], part.get("bevel", 0.3), part.get("steps", 7))
    if "mark" in part:
        corners = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]) * [*part["mark"], 0] / 2
        return corners, np.array([(0, 1, 2), (0, 2, 3)])
    return solids.wire(part["wire"], part["radius"], part.get("rounds", 2), part.get("flat", 1))


def footprint(points_m: Array) -> Array:
    return cv2.convexHull((points_m[:, :2] / _MM).astype(np.float32))[:, 0]


def _overlap(a: Array, b: Array) -> float:
    return max(0.0, cv2.intersectConvexConvex(a, b)[0])


def collides(prop: Mesh, others: list[Mesh]) -> bool:
    return any(_overlap(footprint(prop.points_m), footprint(other.points_m)) for other in others)


def beside(prop: Mesh, sheet: Sheet, camera: Camera, others: list[Mesh], rng: Generator) -> Mesh | None:
    """Set a prop down clear of everything, where the camera sees some of it. None: there is no room."""
    page, frame = footprint(sheet.mesh.points_m), footprint(camera.on_desk(camera.corners_px()))
    taken, outline = [footprint(other.points_m) for other in others], footprint(prop.points_m)
    long = np.ptp(outline[:, 0]) > 90
    best, best_score = None, 0.0
    for _ in range(_TRIES):
        side = rng.integers(4) * np.pi / 2
        angle = side + np.pi / 2 + np.pi * rng.integers(2) + rng.normal(0, 0.13 if long else 1)
        turn, (outward, along) = rotation(2, angle), rotation(2, side)[:2, :2].T
        turned = outline @ turn[:2, :2].T
        if long:  # a slanted pen may pass a corner, so measure the gap across the pen
            outward = turn[:2, 1] * np.sign(turn[:2, 1] @ outward)
        at = along * rng.uniform(-0.55, 0.55) * np.ptp(page @ along)
        at += outward * ((page @ outward).max() - ((turned + at) @ outward).min() + rng.uniform(1.5, 14))
        spot = (turned + at).astype(np.float32)
        score = min(_overlap(spot, frame) / max(cv2.contourArea(spot), 1e-6), 0.7)
        if score > best_score and not any(_overlap(spot, other) for other in taken):
            best, best_score = (turn, np.r_[at, 0] * _MM), score
    return prop.moved(*best) if best else None


def on_sheet(prop: Mesh, sheet: Sheet, uv: Array, angle: float) -> Mesh:
    """Lay a prop on the paper, tilted with it and touching its highest point."""
    (at_m,), _ = sheet.locate(uv[None])
    prop = prop.moved(rotation(2, angle))
    points_m, faces = sheet.mesh.points_m - at_m, sheet.mesh.faces
    cell_m = np.median(np.linalg.norm(points_m[faces[:, 2]] - points_m[faces[:, 0]], axis=1))
    local_m, reach_m = points_m @ rotation(2, angle), np.abs(prop.points_m @ rotation(2, angle)).max(0)
    beneath_m = points_m[(np.abs(local_m[:, :2]) < reach_m[:2] + cell_m).all(1)]
    slope = np.linalg.lstsq(np.c_[beneath_m[:, :2], np.ones(len(beneath_m))], beneath_m[:, 2], rcond=None)[0]
    up = unit(np.r_[-np.clip(slope[:2], -0.3, 0.3), 1])
    x = unit(np.array([1, 0, 0]) - up * up[0])
    prop = prop.moved(np.stack([x, np.cross(up, x), up], 1), at_m + up * (beneath_m @ up).max())
    return prop.moved(by_m=(0, 0, max(0, -prop.points_m[:, 2].min())))
