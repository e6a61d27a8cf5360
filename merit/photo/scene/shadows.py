"""Things out of view that stand between the lamp and the page."""

import numpy as np
from numpy.random import Generator

from merit.photo.mesh import Array, Mesh, facing, join, rotation, unit
from merit.photo.scene import solids
from merit.photo.scene.camera import Camera

_COLOUR = (0.12, 0.1, 0.09)
_UP = np.array([0, 0, 1.0])
_ARM_M = 0.29  # each of its two bones


def _mesh(solid: solids.Solid) -> Mesh:
    return Mesh.of(*solid, colour=_COLOUR, finish=(0.8, 0, 0.1))


def person(camera: Camera, rng: Generator) -> Mesh:
    """Someone who leans over the desk and holds the phone in one hand or both."""
    held = camera.rotation @ rotation(2, np.pi / 2 * (camera.size_px[0] > camera.size_px[1]))
    right, top, back = held.T
    centre_m = camera.position_m + 0.012 * back - 0.05 * top + 0.02 * right
    phone = _mesh(solids.slab((0.074, 0.155, 0.009), 0.011, 0.002, 2)).moved(held, centre_m)

    ahead = rotation(2, rng.normal(0, 0.3)) @ unit(camera.rotation[:, 1] * (1, 1, 0))
    across = np.cross(ahead, _UP)
    neck_m = (
        centre_m
        - ahead * rng.uniform(0.26, 0.38)
        + _UP * rng.uniform(0.12, 0.24)
        + across * rng.normal(0, 0.05)
    )
    head_m = neck_m + unit(_UP + ahead * rng.uniform(0.3, 1.1) + across * rng.normal(0, 0.15)) * 0.13
    hips_m = neck_m - ahead * rng.uniform(0.1, 0.25) - _UP * 0.5
    limbs = [(head_m, head_m + 0.04 * unit(head_m - neck_m), 0.075, 0.085), (neck_m, head_m, 0.05, 0.05)]
    hands = [(1,), (-1,), (1, -1)][rng.integers(3)]
    for side in (1, -1):
        shoulder_m = neck_m + across * side * 0.18 - _UP * 0.05
        limbs += [(neck_m, shoulder_m, 0.06, 0.055), (shoulder_m - across * side * 0.1, hips_m, 0.11, 0.13)]
        wrist_m = shoulder_m - _UP * 0.55
        if side in hands:
            palm_m = centre_m + right * side * 0.045 - top * rng.uniform(0.02, 0.06) + back * 0.01
            wrist_m = palm_m + unit(right * side * rng.uniform(0.3, 1.2) - top) * 0.075
            limbs += [(wrist_m, palm_m, 0.026, 0.034), *_fingers(palm_m, -side * right, top, rng)]
        elbow_m = _elbow(shoulder_m, wrist_m, across * side * rng.uniform(0.3, 1.5) - _UP)
        limbs += [(shoulder_m, elbow_m, 0.05, 0.04), (elbow_m, wrist_m, 0.04, 0.026)]
    return join([phone, *(_mesh(solids.capsule(*limb)) for limb in limbs)])


def _elbow(shoulder_m: Array, wrist_m: Array, hint: Array) -> Array:
    along, half_m = unit(wrist_m - shoulder_m), float(np.linalg.norm(wrist_m - shoulder_m)) / 2
    return (shoulder_m + wrist_m) / 2 + unit(hint - along * (hint @ along)) * np.sqrt(
        max(_ARM_M**2 - half_m**2, 0)
    )


def _fingers(
    palm_m: Array, inward: Array, top: Array, rng: Generator
) -> list[tuple[Array, Array, float, float]]:
    bones = []
    for finger in range(5):
        spread = 1.9 - 0.42 * finger + rng.normal(0, 0.16)  # from the phone's width toward its top
        joint_m = palm_m + (inward * np.cos(spread) + top * np.sin(spread)) * 0.03
        for length_m in (0.04, 0.032):
            tip_m = joint_m + (inward * np.cos(spread) + top * np.sin(spread)) * length_m
            bones.append((joint_m, tip_m, 0.0105, 0.009))
            joint_m, spread = tip_m, spread - rng.uniform(0.1, 0.8)
    return bones


def furniture(lamp_m: Array, spot_m: Array, rng: Generator) -> Mesh:
    """A screen, a shelf or the bars of a window, whose shadow's edge passes through `spot_m`."""
    outward = np.arctan2(spot_m[1], spot_m[0]) + rng.normal(0, 0.35)
    turn = facing(lamp_m - spot_m)
    toward = np.array([np.cos(outward), np.sin(outward), 0]) @ turn
    turn = turn @ rotation(2, np.arctan2(toward[1], toward[0]))
    edge_m = spot_m + (lamp_m - spot_m) * rng.uniform(0.2, 0.42) * min(1, 2 / float(np.linalg.norm(lamp_m)))
    if rng.random() < 0.3:
        width_m, pitch_m = rng.uniform(0.012, 0.035), rng.uniform(0.06, 0.16)
        bar = _mesh(solids.slab((width_m, 0.5, 0.004), 0.002, 0.001, 2))
        return join([bar.moved(turn, edge_m + turn[:, 0] * pitch_m * step) for step in (-1, 0, 1)])
    width_m, length_m = rng.uniform(0.12, 0.3), rng.uniform(0.15, 0.5)
    board = _mesh(solids.slab((width_m, length_m, 0.01), rng.uniform(0.005, 0.055), 0.002))
    return board.moved(
        turn, edge_m + turn[:, 0] * width_m / 2 + turn[:, 1] * rng.uniform(-0.45, 0.45) * length_m
    )
