"""Full-size shading of everything but the ink.

The result is two images: a photo's linear light is `base + gain * ink`, with the ink looked up at `uv`.
Any page of the same size can therefore be put into a shaded scene.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from merit.photo import noise
from merit.photo.colours import LINEAR, LUMA
from merit.photo.compiled import fast
from merit.photo.lighting import on_level_white, room_directions
from merit.photo.lightmap import DESK, PROPS, SHEET
from merit.photo.mesh import Array
from merit.photo.setting import Setting

ONE = 8192  # linear light is stored in 16 bits, with room for highlights
_EDGE_SAMPLES = np.array([(1, 7), (3, 3), (5, 11), (7, 1), (9, 9), (11, 5)]) / 12
_F = np.float32


@dataclass(frozen=True)
class Plate:
    base: Array
    gain: Array
    uv: Array


def shade(setting: Setting, light_maps: Array) -> Plate:
    view = setting.view
    width, height = view.camera.size_px
    triangles, inputs = view.triangles(view.camera), _inputs(setting, light_maps)
    found, nearness = triangles.draw(width, height)

    def run(faces: Array, points_px: Array) -> Plate:
        count = faces.size
        plate = Plate(
            np.empty((count, 3), np.uint16), np.empty((count, 3), np.uint16), np.empty((count, 2), _F)
        )
        _shade(faces, points_px, *inputs, plate.base, plate.gain, plate.uv)
        return plate

    plate = run(found, np.zeros((0, 2), _F))

    # Pixels on an outline are shaded again at several points each.
    edges = np.zeros(found.shape, np.bool_)
    _mark_edges(found, nearness, len(view.sheet.mesh.faces), _F(6 / view.camera.focal_px), edges)
    pixels = np.flatnonzero(edges)
    points_px = (np.c_[pixels % width, pixels // width][:, None] + _EDGE_SAMPLES).reshape(-1, 2)
    samples = run(triangles.probe(points_px)[0][None], points_px.astype(_F))
    shape = len(pixels), len(_EDGE_SAMPLES)
    plate.base[pixels] = np.minimum(samples.base, 2 * ONE).reshape(*shape, 3).mean(1)
    plate.gain[pixels] = samples.gain.reshape(*shape, 3).mean(1)
    printed = samples.gain[:, 1].reshape(shape).argmax(1)
    plate.uv[pixels] = samples.uv.reshape(*shape, 2)[np.arange(len(pixels)), printed]
    return Plate(*(values.reshape(height, width, -1) for values in (plate.base, plate.gain, plate.uv)))


def _terms(n: Array) -> Array:
    x, y, z = np.moveaxis(n, -1, 0)
    return np.stack([np.ones_like(x), x, y, z, x * y, x * z, y * z, x * x, y * y], -1)


def _inputs(setting: Setting, light_maps: Array) -> tuple[object, ...]:
    view, desk, lighting = setting.view, setting.desk, setting.lighting
    camera, mesh, count = view.camera, view.mesh, len(view.sheet.mesh.faces)

    # Below the horizon the room is the desk. Its light on a matt surface is a quadratic in the normal.
    directions, solid_angles = room_directions()
    below, sky = directions[..., 2:] < 0, on_level_white(lighting.room)
    room = np.where(below, desk.colour * sky, lighting.room)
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
        cv2.LUT(desk.texture, LINEAR),
        light_maps,
        np.stack([noise.blurred(mirror, 0.8), noise.blurred(mirror, 7)]),
    )


@fast
def _mark_edges(found: Array, nearness: Array, sheet_faces: int, jump: float, edges: Array) -> None:
    for row in range(found.shape[0] - 1):
        for column in range(found.shape[1] - 1):
            here = found[row, column]
            for y, x in ((row + 1, column), (row, column + 1)):
                there = found[y, x]
                if there != here and (
                    max(here, there) >= sheet_faces
                    or abs(nearness[y, x] - nearness[row, column]) > jump * nearness[row, column]
                ):
                    edges[row, column] = edges[y, x] = True


@fast
def _between(position: float, count: int) -> tuple[int, int, float]:
    """The two pixels around a position along one axis, and the second one's weight."""
    position = min(max(position - _F(0.5), _F(0)), _F(count - 1))
    first = np.uint32(position)
    return first, min(np.uint32(first + 1), np.uint32(count - 1)), position - _F(first)


@fast
def _mix(a: float, b: float, c: float, d: float, across: float, down: float) -> float:
    upper = a + (b - a) * across
    return upper + (c + (d - c) * across - upper) * down


@fast
def _mirrored(position: float, count: int) -> float:
    position = abs(position)
    return position if position < count else _F(count) - abs(position % _F(2 * count) - _F(count))


@fast
def _shade(
    found: Array,
    points_px: Array,
    lens: Array,
    vectors: Array,
    ambient: Array,
    faces: Array,
    corners: Array,
    vertices: Array,
    sheet_faces: int,
    paper: Array,
    desk: Array,
    light: Array,
    mirror: Array,
    base: Array,
    gain: Array,
    uv: Array,
) -> None:
    """Shade every pixel of `found`, or `points_px` if there are any. One function, for speed."""
    zero, half, one, two = _F(0), _F(0.5), _F(1), _F(2)
    centre_x, centre_y, focal, bend, zoom, to_light, lamp_radius = lens
    eye, right, up, back, lamp, strength, desk_tint, desk_finish, to_desk_x, to_desk_y = vectors
    for row in range(found.shape[0]):
        for column in range(found.shape[1]):
            index, face = np.uint64(row * found.shape[1] + column), found[row, column]
            x, y = _F(column) + half - centre_x, _F(row) + half - centre_y
            if len(points_px):
                x, y = points_px[index, 0] - centre_x, points_px[index, 1] - centre_y
            scale = (one + bend * (x * x + y * y)) / zoom
            x, y = x * scale, y * scale
            dx = (x * right[0] - y * up[0]) / focal - back[0]
            dy = (x * right[1] - y * up[1]) / focal - back[1]
            dz = (x * right[2] - y * up[2]) / focal - back[2]

            # What the ray meets.
            u = v = printed = zero
            if face < 0:
                layer, depth, nx, ny, nz = DESK, -eye[2] / dz, zero, zero, one
                px, py = eye[0] + dx * depth, eye[1] + dy * depth
                rows, columns = desk.shape[:2]
                x0, x1, s = _between(
                    _mirrored(to_desk_x[0] * px + to_desk_x[1] * py + to_desk_x[2], columns), columns
                )
                y0, y1, t = _between(
                    _mirrored(to_desk_y[0] * px + to_desk_y[1] * py + to_desk_y[2], rows), rows
                )
                red = _mix(desk[y0, x0, 0], desk[y0, x1, 0], desk[y1, x0, 0], desk[y1, x1, 0], s, t)
                green = _mix(desk[y0, x0, 1], desk[y0, x1, 1], desk[y1, x0, 1], desk[y1, x1, 1], s, t)
                blue = _mix(desk[y0, x0, 2], desk[y0, x1, 2], desk[y1, x0, 2], desk[y1, x1, 2], s, t)
                rough, metal, specular = desk_finish[0], desk_finish[1], desk_finish[2]
            else:
                f = np.uint32(face)
                a = faces[f, 0] * dx + faces[f, 1] * dy + faces[f, 2] * dz
                b = faces[f, 3] * dx + faces[f, 4] * dy + faces[f, 5] * dz
                c = faces[f, 6] * dx + faces[f, 7] * dy + faces[f, 8] * dz
                depth = one / max(a + b + c, _F(1e-3))
                a, b, c = a * depth, b * depth, c * depth
                i, j, k = np.uint32(corners[f, 0]), np.uint32(corners[f, 1]), np.uint32(corners[f, 2])
                nx = a * vertices[i, 0] + b * vertices[j, 0] + c * vertices[k, 0]
                ny = a * vertices[i, 1] + b * vertices[j, 1] + c * vertices[k, 1]
                nz = a * vertices[i, 2] + b * vertices[j, 2] + c * vertices[k, 2]
                rough, metal, specular = vertices[i, 8], vertices[i, 9], vertices[i, 10]
                if face < sheet_faces:
                    layer, printed = SHEET, max(faces[f, 12], zero)
                    u = a * vertices[i, 3] + b * vertices[j, 3] + c * vertices[k, 3]
                    v = a * vertices[i, 4] + b * vertices[j, 4] + c * vertices[k, 4]
                    x0, x1, s = _between(u * _F(paper.shape[1]), paper.shape[1])
                    y0, y1, t = _between(v * _F(paper.shape[0]), paper.shape[0])
                    red = _mix(paper[y0, x0, 0], paper[y0, x1, 0], paper[y1, x0, 0], paper[y1, x1, 0], s, t)
                    green = _mix(paper[y0, x0, 1], paper[y0, x1, 1], paper[y1, x0, 1], paper[y1, x1, 1], s, t)
                    blue = _mix(paper[y0, x0, 2], paper[y0, x1, 2], paper[y1, x0, 2], paper[y1, x1, 2], s, t)
                    su = _mix(paper[y0, x0, 3], paper[y0, x1, 3], paper[y1, x0, 3], paper[y1, x1, 3], s, t)
                    sv = _mix(paper[y0, x0, 4], paper[y0, x1, 4], paper[y1, x0, 4], paper[y1, x1, 4], s, t)
                    tx, ty, tz = faces[f, 9], faces[f, 10], faces[f, 11]
                    nx, ny, nz = (
                        nx - su * tx + sv * (ny * tz - nz * ty),
                        ny - su * ty + sv * (nz * tx - nx * tz),
                        nz - su * tz + sv * (nx * ty - ny * tx),
                    )
                else:
                    layer = PROPS
                    red = a * vertices[i, 5] + b * vertices[j, 5] + c * vertices[k, 5]
                    green = a * vertices[i, 6] + b * vertices[j, 6] + c * vertices[k, 6]
                    blue = a * vertices[i, 7] + b * vertices[j, 7] + c * vertices[k, 7]
                scale = faces[f, 12] / math.sqrt(nx * nx + ny * ny + nz * nz + _F(1e-12))
                nx, ny, nz = nx * scale, ny * scale, nz * scale
            uv[index, 0], uv[index, 1] = u, v

            # What Cycles found of the light there.
            x0, x1, s = _between(x * to_light + _F(light.shape[2]) * half, light.shape[2])
            y0, y1, t = _between(y * to_light + _F(light.shape[1]) * half, light.shape[1])
            n = np.uint32(layer)
            lamp_seen = _mix(
                light[n, y0, x0, 0], light[n, y0, x1, 0], light[n, y1, x0, 0], light[n, y1, x1, 0], s, t
            )
            room_seen = _mix(
                light[n, y0, x0, 1], light[n, y0, x1, 1], light[n, y1, x0, 1], light[n, y1, x1, 1], s, t
            )
            bounced = _mix(
                light[n, y0, x0, 2], light[n, y0, x1, 2], light[n, y1, x0, 2], light[n, y1, x1, 2], s, t
            )

            # The lamp: matt, and a GGX highlight widened by the lamp's size.
            lx, ly, lz = (
                lamp[0] - eye[0] - dx * depth,
                lamp[1] - eye[1] - dy * depth,
                lamp[2] - eye[2] - dz * depth,
            )
            close, scale = (
                one / math.sqrt(lx * lx + ly * ly + lz * lz),
                one / math.sqrt(dx * dx + dy * dy + dz * dz),
            )
            lx, ly, lz, dx, dy, dz = lx * close, ly * close, lz * close, dx * scale, dy * scale, dz * scale
            to_lamp, to_eye = (
                max(nx * lx + ny * ly + nz * lz, zero),
                max(-nx * dx - ny * dy - nz * dz, _F(0.05)),
            )
            direct = to_lamp * close * close * lamp_seen
            halfway = min(
                (to_lamp + to_eye) ** 2 / (two - two * (lx * dx + ly * dy + lz * dz) + _F(1e-6)), one
            )
            width = rough**4 + _F(0.12) * (lamp_radius * close) ** 2 + _F(1e-4)
            highlight = direct * width / ((halfway * (width - one) + one) ** 2 * (to_lamp + to_eye) ** 2)
            grazing = (one - to_eye) ** 5 * (one - rough) ** 2
            sheen = _F(0.08) * specular
            sheen += (one - sheen) * grazing

            if layer == PROPS:  # only these are shiny enough to mirror the room
                around = math.atan2(dy + two * to_eye * ny, dx + two * to_eye * nx)
                down = math.acos(max(-one, min(one, dz + two * to_eye * nz)))
                x0, x1, s = _between((half - around * _F(0.5 / np.pi)) * _F(mirror.shape[2]), mirror.shape[2])
                y0, y1, t = _between(down * _F(mirror.shape[1] / np.pi), mirror.shape[1])
            for channel, colour in enumerate((red, green, blue)):
                e = np.uint32(channel)
                room = (
                    ambient[0, e]
                    + nz * ambient[3, e]
                    + ny * (ambient[2, e] + nz * ambient[6, e] + ny * ambient[8, e])
                )
                room += nx * (ambient[1, e] + ny * ambient[4, e] + nz * ambient[5, e] + nx * ambient[7, e])
                reflected, tint = room, one
                if layer == PROPS:
                    sharp = _mix(
                        mirror[0, y0, x0, e],
                        mirror[0, y0, x1, e],
                        mirror[0, y1, x0, e],
                        mirror[0, y1, x1, e],
                        s,
                        t,
                    )
                    soft = _mix(
                        mirror[1, y0, x0, e],
                        mirror[1, y0, x1, e],
                        mirror[1, y1, x0, e],
                        mirror[1, y1, x1, e],
                        s,
                        t,
                    )
                    reflected, tint = sharp + (soft - sharp) * min(rough * rough * _F(4), one), desk_tint[e]
                matt = (
                    (room * room_seen + strength[e] * (direct + bounced * tint))
                    * colour
                    * (one - metal)
                    * (one - sheen)
                )
                shine = (reflected * room_seen + strength[e] * highlight) * (sheen + (colour - sheen) * metal)
                base[index, e] = np.uint16(
                    max(zero, min(_F(65535), (shine + matt * (one - printed)) * _F(ONE)))
                )
                gain[index, e] = np.uint16(max(zero, min(_F(65535), matt * printed * _F(ONE))))
