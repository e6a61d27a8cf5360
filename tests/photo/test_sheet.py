import random

import numpy as np
import pytest

from merit.blueprint.photo_options import PhotoOptions, names
from merit.blueprint.scenes import choose_scene
from merit.photo.render.blender import Blender, find_blender
from merit.photo.scene.build import make_view
from merit.photo.scene.library import Library

A4_M = (0.21, 0.297)


@pytest.fixture(scope="module")
def view_of():
    blender = Blender(find_blender())

    def view_of_(seed, size_m=A4_M, **given):
        options = PhotoOptions(**{"style": "natural", "surface": "plain", "preset": "mild"} | given)
        scene = choose_scene(options, random.Random(seed))
        return make_view(scene, size_m, options, Library(options, {}, blender), blender)

    yield view_of_
    blender.close()


def edges(values, faces):
    pairs = np.unique(np.sort(faces[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2)), axis=0)
    return values[pairs]


def pierces(mesh, other):
    """Whether an edge of one mesh passes through a face of the other."""
    lines, faces = edges(mesh.points_m, mesh.faces), other.points_m[other.faces]
    lines = lines[((lines.max(1) >= faces.min((0, 1))) & (lines.min(1) <= faces.max((0, 1)))).all(1)]
    lows, highs = faces.min(1), faces.max(1)
    for some in np.array_split(lines, len(lines) // 100 + 1) if len(lines) else []:
        near = ((highs >= some.min((0, 1))) & (lows <= some.max((0, 1)))).all(1)
        line, face = np.nonzero(
            ((some.max(1)[:, None] >= lows[near]) & (some.min(1)[:, None] <= highs[near])).all(2)
        )
        (start, end), (a, b, c) = some[line].swapaxes(0, 1), faces[near][face].swapaxes(0, 1)
        system = np.stack([start - end, b - a, c - a], 2)
        solvable = np.abs(np.linalg.det(system)) > 1e-18
        t, u, v = np.linalg.solve(system[solvable], (start - a)[solvable, :, None])[..., 0].T
        if ((t > 1e-3) & (t < 1 - 1e-3) & (u > 0) & (v > 0) & (u + v < 1)).any():
            return True
    return False


@pytest.mark.parametrize("shape", names("shape"))
@pytest.mark.parametrize("size_m", [A4_M, (0.279, 0.216), (0.08, 0.24)])
def test_paper_keeps_its_size_and_stays_on_the_desk(view_of, shape, size_m):
    mesh = view_of(round(size_m[0] * 1000), size_m, shape=shape, prop_count=0).sheet.mesh
    bent, flat = (
        np.linalg.norm(np.diff(edges(values, mesh.faces), axis=1), axis=2)
        for values in (mesh.points_m, mesh.uv * size_m)
    )
    assert (bent - flat).max() < 0.02 * np.median(flat)
    assert bent.sum() > 0.95 * flat.sum()  # an edge across a crease is a chord, so a little short
    assert 0 < mesh.points_m[:, 2].min() < (0.2 if shape == "held" else 0.004)


def test_shapes_differ_in_waviness(view_of):
    waviness = {
        shape: view_of(1, shape=shape).sheet.waviness for shape in ("flat", "curled", "heavily_crumpled")
    }
    assert 2 * waviness["flat"] < min(waviness["curled"], waviness["heavily_crumpled"])


@pytest.mark.parametrize(("seed", "shape"), list(enumerate([*names("shape"), "draped", "draped", "held"])))
def test_paper_passes_through_no_prop(view_of, seed, shape):
    view = view_of(seed, shape=shape, prop_count=3, cover=1, props=["pen", "eraser", "binder_clip", "phone"])
    assert view.record["props"]
    assert view.props.points_m[:, 2].min() > -1e-9
    assert not pierces(view.props, view.sheet.mesh) and not pierces(view.sheet.mesh, view.props)


def test_a_sheet_is_draped_over_something(view_of):
    view = view_of(0, shape="draped", prop_count=0)
    assert not pierces(view.sheet.mesh, view.props)
    assert pierces(view.sheet.mesh, view.props.moved(by_m=(0, 0, 0.005)))
