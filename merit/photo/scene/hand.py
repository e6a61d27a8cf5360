"""A hand that holds the sheet above the desk, with its thumb on the page."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.random import Generator

from merit.photo import noise
from merit.photo.colours import from_hex, pick, table
from merit.photo.mesh import Array, Mesh, cross, grid_quads, join, rotation, triangles, unit
from merit.photo.noise import Shape
from merit.photo.paper.sheet import Sheet, Size, grid_uv
from merit.photo.scene import solids

_MM = 0.001
_SKIN = (0.48, 0, 0.3)


@dataclass(frozen=True)
class Grip:
    uv: Array  # the place on the sheet's edge
    inward: float  # the heading from there into the sheet
    left: bool


def choose_grip(size_m: Size, rng: Generator) -> Grip:
    left = bool(rng.random() < 0.75)  # most hold the phone in their right hand
    if rng.random() < 0.35:  # by the bottom edge, near a corner
        along = rng.uniform(0.12, 0.35) if size_m[0] > 0.1 else rng.uniform(0.25, 0.5)
        return Grip(np.array([along if left else 1 - along, 1]), np.pi / 2, left)
    return Grip(np.array([0 if left else 1, rng.uniform(0.45, 0.85)]), 0 if left else np.pi, left)


def sag(grip: Grip, size_m: Size, rng: Generator, grid: Shape) -> Array:
    """The sheet's heights. The thumb presses a trough into it, which keeps it from drooping much."""
    from_grip_m = (grid_uv(grid) - grip.uv) * (size_m[0], -size_m[1])
    along_m, across_m = np.moveaxis(
        from_grip_m @ rotation(2, grip.inward + rng.normal(0, 0.3))[:2, :2], -1, 0
    )
    trough_m = (np.hypot(across_m, 0.05) - 0.05) * rng.uniform(-0.1, 0.3)
    droop_m = along_m**2 * rng.uniform(-0.15, 0.1) / max(size_m)
    heights_m = (trough_m + droop_m) * noise.step(np.hypot(along_m, across_m), 0.01, 0.12)
    return heights_m - heights_m.min()


def holding(grip: Grip, sheet: Sheet, things: list[Mesh], rng: Generator) -> tuple[Sheet, list[Mesh]]:
    """The sheet and what belongs to it, lifted, and the hand."""
    (edge_m,), (up,) = sheet.locate(grip.uv[None])
    x = np.array([np.cos(grip.inward), np.sin(grip.inward), 0])
    x = unit(x - up * (x @ up))
    frame = np.stack([x, cross(up, x), up], 1)
    reach_m = rng.uniform(9, 22) * _MM * min(1, min(sheet.size_m) / 0.1)
    hand = _dressed(rng).moved(
        rotation(2, rng.normal(-0.25 if grip.uv[1] == 1 else 0.1, 0.15)), (reach_m, 0, 0)
    )
    if not grip.left:
        flip = np.array([1, -1, 1])
        hand = replace(
            hand, points_m=hand.points_m * flip, normals=hand.normals * flip, faces=hand.faces[:, ::-1]
        )
    local_m = (sheet.mesh.points_m - edge_m) @ frame
    pressed_m = local_m[np.hypot(local_m[:, 0], local_m[:, 1]) < reach_m + 0.01, 2].max(initial=0)
    hand = hand.moved(frame, edge_m + up * pressed_m)
    lift_m = (0, 0, max(0, -hand.points_m[:, 2].min()) + rng.uniform(0.005, 0.06))
    return replace(sheet, mesh=sheet.mesh.moved(by_m=lift_m)), [
        part.moved(by_m=lift_m) for part in (*things, hand)
    ]


def _dressed(rng: Generator) -> Mesh:
    skin, nail, arm = _parts()
    tone = from_hex(pick(rng, table("colours")["skin"])) * rng.lognormal(0, 0.04, 3)
    sleeve = from_hex(pick(rng, table("colours")["sleeves"]))
    blotches = np.sin(skin.points_m @ rng.normal(0, 170, (3, 8)) + rng.uniform(0, 7, 8)).mean(
        1, keepdims=True
    )
    whole = join(
        [
            replace(skin, colour=skin.colour * tone * (1 + blotches * (0.08, 0.2, 0.2))),
            replace(nail, colour=nail.colour * (0.45 * tone + (0.36, 0.23, 0.21))),
            replace(arm, colour=arm.colour * sleeve),
        ]
    )
    return replace(whole, points_m=whole.points_m * rng.uniform(0.9, 1.08, 3))


@cache
def _parts() -> tuple[Mesh, Mesh, Mesh]:
    """The skin, the thumb's nail and the sleeve. Their colours are shares of what they are dressed in."""
    described = table("hand")
    thumb = np.array(described["thumb"], float)
    chains = [thumb, *map(np.array, described["limbs"])]
    bones = np.vstack([np.stack([chain[:-1], chain[1:]], 1) for chain in chains])
    bones[..., 3] -= 1  # blending swells them
    points, faces = solids.blended(bones, 2.2, 1.6)
    skin = Mesh.of(points * _MM, faces, finish=_SKIN)

    along = unit(thumb[-1, :3] - thumb[-3, :3])
    past_joint, from_joint = (points - thumb[-3, :3]) @ along, np.linalg.norm(points - thumb[-3, :3], axis=1)
    creases = np.exp(-((past_joint / 6) ** 2)) * (from_joint < 16) * (0.6 + 0.4 * np.cos(past_joint * 1.3))
    flush = np.exp(-np.linalg.norm(points - thumb[-1, :3], axis=1) / 16)
    colour = 1 - creases[:, None] * (0.2, 0.3, 0.3) - flush[:, None] * (0, 0.26, 0.22)
    # What faces the desk is never seen, and what faces up casts the same shadow.
    skin = replace(skin, colour=colour, faces=skin.faces[skin.normals[skin.faces[:, 0], 2] > -0.7])

    start, end = np.array(described["arm"]) * _MM
    arm = Mesh.of(*solids.capsule(start[:3], end[:3], start[3], end[3]), finish=(0.9, 0, 0.1))
    return skin, _nail(points, thumb[-1, :3], along, **described["nail"]), arm


def _nail(skin_mm: Array, tip_mm: Array, along: Array, length: float, width: float) -> Mesh:
    """Rings around its middle, laid on a dome that is fitted to the skin there."""
    x = unit(along * (1, 1, 0))
    axes, middle_mm = np.array([x[:2], (-x[1], x[0])]), tip_mm[:2] - x[:2] * 1.6

    def terms(plan_mm: Array) -> Array:
        a, b = plan_mm.T
        return np.stack([np.ones_like(a), a, b, a * a, a * b, b * b, a**3, a * b * b, b**4], 1)

    plan_mm = (skin_mm[:, :2] - middle_mm) @ axes.T
    under = (np.abs(plan_mm) < (length / 2, width / 2)).all(1) & (skin_mm[:, 2] > tip_mm[2] + 2)
    dome = np.linalg.lstsq(terms(plan_mm[under]), skin_mm[under, 2], rcond=None)[0]
    radii, angles = (
        np.array([0.01, 0.4, 0.7, 0.88, 0.96, 1.04]),
        np.linspace(0, 2 * np.pi, 28, endpoint=False),
    )
    outline = np.stack([np.cos(angles), np.sin(angles)], 1)
    outline /= (np.abs(outline) ** 2.8).sum(1, keepdims=True) ** (1 / 2.8)
    rings = (radii[:, None, None] * outline).reshape(-1, 2)
    plan_mm, rim = rings * (length / 2, width / 2), radii.repeat(len(angles))[:, None]
    heights_mm = terms(plan_mm) @ dome + np.where(rim[:, 0] > 1, -0.1, 0.45)
    pale = noise.step(rings[:, :1], 0.6, 0.9) + 0.5 * noise.step(rings[:, :1], -0.5, -0.9)
    colour = (1 + pale * (0.12, 0.42, 0.42)) * np.where(rim > 1, (0.62, 0.45, 0.42), 1)
    points_m = np.c_[plan_mm @ axes + middle_mm, heights_mm] * _MM
    return Mesh.of(
        points_m, triangles(grid_quads(len(radii), len(angles), closed=True)), None, colour, (0.32, 0, 0.45)
    )
