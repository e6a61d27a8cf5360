"""Full-size shading of everything but the ink.

The result is two images: a photo's linear light is `base + gain * ink`, with the ink looked up at `uv`.
Any page of the same size can therefore be put into a shaded scene.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from merit.photo import noise
from merit.photo.colours import LUMA
from merit.photo.mesh import Array
from merit.photo.render.kernels import ONE, compile_ahead, mark_edges, new_row, shade_rows
from merit.photo.scene.build import LitScene
from merit.photo.scene.lighting import on_level_white, room_directions

_EDGE_SAMPLES = np.array([(1, 5), (3, 1), (5, 7), (7, 3)]) / 8
_F = np.float32


@dataclass(frozen=True)
class Plate:
    base: Array
    gain: Array
    uv: Array


def shade(lit: LitScene, light_maps: Array) -> Plate:
    view = lit.view
    width, height = view.camera.size_px
    triangles, inputs = view.triangles(view.camera), _inputs(lit, light_maps)
    found, nearness = triangles.draw(width, height)

    def run(faces: Array, points_px: Array) -> Plate:
        compile_ahead()
        count = faces.size
        plate = Plate(
            np.empty((count, 3), np.uint16), np.empty((count, 3), np.uint16), np.empty((count, 2), _F)
        )
        shade_rows(faces, points_px, *inputs, plate.base, plate.gain, plate.uv)
        return plate

    # Pixels on an outline are shaded again at several points each.
    edges = np.zeros(found.shape, np.bool_)
    looks = np.c_[view.mesh.normals, 8 * view.mesh.colour][view.mesh.faces[:, 0]].astype(_F)
    mark_edges(found, nearness, looks, _F(6 / view.camera.focal_px), edges)
    pixels = np.flatnonzero(edges)
    points_px = np.c_[pixels % width, pixels // width] + _EDGE_SAMPLES[:, None]
    shape = points_px.shape[:2]
    samples = run(triangles.probe(points_px.reshape(-1, 2))[0].reshape(shape), points_px.astype(_F))
    plate = run(found, np.zeros((0, 0, 2), _F))
    plate.base[pixels] = np.minimum(samples.base, 2 * ONE).reshape(*shape, 3).mean(0, _F)
    plate.gain[pixels] = samples.gain.reshape(*shape, 3).mean(0, _F)
    printed = samples.gain[:, 1].reshape(shape).argmax(0)
    plate.uv[pixels] = samples.uv.reshape(*shape, 2)[printed, np.arange(len(pixels))]
    return Plate(*(values.reshape(height, width, -1) for values in (plate.base, plate.gain, plate.uv)))


def _terms(n: Array) -> Array:
    x, y, z = np.moveaxis(n, -1, 0)
    return np.stack([np.ones_like(x), x, y, z, x * y, x * z, y * z, x * x, y * y], -1)


def _inputs(lit: LitScene, light_maps: Array) -> tuple[object, ...]:
    view, desk, lighting = lit.view, lit.desk, lit.lighting
    camera, mesh, count = view.camera, view.mesh, len(view.sheet.mesh.faces)

    # Below the horizon the room is the desk, greyed because much of it is under paper. Its light on a
    # matt surface is a quadratic in the normal.
    directions, solid_angles = room_directions()
    below, sky = directions[..., 2:] < 0, on_level_white(lighting.room)
    room = np.where(below, (desk.colour + 2 * desk.colour @ LUMA) / 3 * sky, lighting.room)
    normals = directions[2::4, 2::8].reshape(-1, 3)
    facing = (
        np.maximum(normals @ directions[1::2, 1::2].reshape(-1, 3).T, 0) * solid_angles[1::2, 1::2].ravel()
    )
    lit = (
        facing
        @ cv2.resize(room, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA).reshape(-1, 3)
        * 4
        / np.pi
    )
    weights = np.where(normals[:, 2:] > 0.7, 4, 1)
    ambient = np.linalg.lstsq(_terms(normals) * weights, lit * weights, rcond=None)[0]
    lamp_on_desk = lighting.lamp_strength * lighting.direct(np.zeros(3), np.array([0, 0, 1.0]))
    mirror = np.where(below, desk.colour * (sky + lamp_on_desk) * 0.7, room).astype(_F)

    faces = np.zeros((len(mesh.faces), 13), _F)
    faces[:, :9], faces[:, 12] = view.to_weights.reshape(-1, 9), np.where(view.from_behind, -1, 1)
    faces[:count, 9:12] = view.sheet.tangents

    desk_tint = desk.colour / (desk.colour @ LUMA + 1e-6)
    vectors = [camera.position_m, *camera.rotation.T, lighting.lamp_m, lighting.lamp_strength]
    vectors += [(desk_tint + 1) / 2, desk.finish, *desk.to_texture_px]
    lens = [*camera.centre_px, camera.focal_px, camera.distortion / (camera.centre_px**2).sum(), camera.zoom]
    lens += [max(light_maps.shape[1:3]) / max(camera.size_px), lighting.lamp_radius_m]
    return (
        np.array(lens, _F),
        np.array(vectors, _F),
        ambient.astype(_F),
        faces,
        mesh.faces,
        np.hstack([mesh.normals, mesh.uv, mesh.colour, mesh.finish]).astype(_F),
        count,
        cv2.merge([view.paper.albedo, *view.sheet.relief]),
        desk.texture,
        light_maps,
        np.dstack([noise.blurred(mirror, 0.8), noise.blurred(mirror, 7)]),
        new_row(),
    )
