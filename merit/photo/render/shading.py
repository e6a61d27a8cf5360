"""Shading of everything but the ink.

A photo's linear light is `base + gain * ink`, with the ink looked up at `uv`, so any page can be put into a
shaded scene. All three vary slowly except at outlines, so elsewhere one pixel in four is shaded.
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
    size_px: tuple[int, int]
    light: Array  # rows x 6 x columns, of every second pixel: the base's colours, then the gain's
    uv: Array  # rows x 2 x columns
    pixels: Array  # the flat indexes, rising, of those that have values of their own
    own_light: Array  # 6 x pixels
    own_uv: Array

    @classmethod
    def of_render(cls, image: Array) -> "Plate":
        """Linear light that has its ink already."""
        height, width, _ = image.shape
        light, uv = _blank(height // 2 + 1, width // 2 + 1)
        (own_light,), (own_uv,) = _blank(1, height * width)
        own_light[:3] = np.clip(image * ONE, 0, 65535).reshape(-1, 3).T
        return cls((width, height), light, uv, np.arange(height * width), own_light, own_uv)


def _blank(rows: int, columns: int) -> tuple[Array, Array]:
    return np.zeros((rows, 6, columns), np.uint16), np.zeros((rows, 2, columns), _F)


def shade(lit: LitScene, light_maps: Array) -> Plate:
    view = lit.view
    width, height = view.camera.size_px
    triangles, inputs = view.triangles(view.camera), _inputs(lit, light_maps)
    found, nearness = triangles.draw(width, height)

    def run(faces: Array, points_px: Array) -> tuple[Array, Array]:
        compile_ahead()
        rows, columns = faces.shape
        light, uv = np.empty((rows, 6, columns), np.uint16), np.empty((rows, 2, columns), _F)
        shade_rows(faces, points_px.astype(_F), *inputs, light, uv)
        return light, uv

    edges = np.zeros(found.shape, np.uint8)
    gloss = np.where(view.mesh.finish[:, :1] < 0.3, 2.5, 1)  # a slight bend then makes a thin highlight
    looks = np.c_[gloss * view.mesh.normals, 8 * view.mesh.colour].astype(_F).take(view.mesh.faces[:, 0], 0)
    mark_edges(found, nearness, looks, _F(6 / view.camera.focal_px), edges)
    # A pixel beside an outline cannot be told from its neighbours, and one on it is shaded at several points.
    pixels = np.flatnonzero(cv2.dilate(edges, np.ones((3, 3), np.uint8)).view(np.bool_))
    corners_px, on = np.stack(np.divmod(pixels, width)[::-1], 1), np.flatnonzero(edges.take(pixels))
    (light,), (uv,) = run(found.take(pixels)[None], corners_px[None] + 0.5)
    points_px = corners_px[on] + _EDGE_SAMPLES[:, None]
    samples, samples_uv = run(triangles.probe(points_px.reshape(-1, 2))[0].reshape(4, -1), points_px)
    samples[:, :3] = np.minimum(samples[:, :3], 2 * ONE)
    light[:, on] = samples.mean(0, _F)
    uv[:, on] = samples_uv[samples[:, 4].argmax(0), :, np.arange(len(on))].T
    sparse = np.pad(found[::2, ::2], ((0, 1 - height % 2), (0, 1 - width % 2)), "edge")
    return Plate((width, height), *run(sparse, np.zeros((0, 0, 2))), pixels, light, uv)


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
