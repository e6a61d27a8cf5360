"""The per-pixel loops of merit.photo.render.shading.

A row goes through several passes that keep their values in `row`, one line of it for each name
below. Look-ups are apart from arithmetic, so that the arithmetic compiles to vector instructions.
"""

import math
from functools import cache

import numba
import numpy as np

from merit.photo.colours import LINEAR
from merit.photo.compiled import between, compile_once, fast, inner, mix
from merit.photo.mesh import Array

SHEET, DESK, PROPS = range(3)  # the layers of a light map. The sheet's back counts as a prop
ONE = 8192  # linear light is stored in 16 bits, with room for highlights

_F, _U = np.float32, np.uint32
_ZERO, _HALF, _UNIT, _TWO = _F(0), _F(0.5), _F(1), _F(2)

_SPAN = 256  # pixels at a time: a fixed length lets the compiler see that the lines do not overlap
# Where each line of `row` starts.
_STARTS = range(0, 34 * _SPAN, _SPAN)
_X, _Y, _RAY_X, _RAY_Y, _RAY_Z, _DEPTH, _NORMAL_X, _NORMAL_Y, _NORMAL_Z = _STARTS[:9]
_ROUGH, _METAL, _SPECULAR, _PRINTED, _PROP, _LAMP_SEEN, _ROOM_SEEN, _BOUNCED = _STARTS[9:17]
_DIRECT, _HIGHLIGHT, _SHEEN, _OWN, _OWN_MIRRORED, _BASE, _GAIN = _STARTS[17:24]
_U_AT, _V_AT, _MIRRORS = _STARTS[24:27]
_COLOUR, _MIRRORED, _END = _STARTS[27::3]  # a line each for red, green and blue
# Rows of `vectors`.
_EYE, _RIGHT, _UP, _BACK, _LAMP, _STRENGTH, _DESK_TINT, _DESK_FINISH, _DESK_X, _DESK_Y = range(10)
# Entries of `lens`.
_CENTRE_X, _CENTRE_Y, _FOCAL, _BEND, _ZOOM, _TO_LIGHT, _LAMP_RADIUS = range(7)


@fast
def mark_edges(found: Array, nearness: Array, looks: Array, jump: float, edges: Array) -> None:
    """Mark neighbours that differ in depth, or whose faces differ in `looks` (normal and colour)."""
    for row in range(found.shape[0] - 1):
        for column in range(found.shape[1] - 1):
            here = found[row, column]
            if here == found[row + 1, column] and here == found[row, column + 1]:
                continue
            for y, x in ((row + 1, column), (row, column + 1)):
                difference = _ZERO
                for term in range(6):
                    difference += (looks[here, term] - looks[found[y, x], term]) ** 2
                if (
                    difference > 0.2
                    or abs(nearness[y, x] - nearness[row, column]) > jump * nearness[row, column]
                ):
                    edges[row, column] = edges[y, x] = 1


@inner
def _mirrored(position: np.float32, count: int) -> np.float32:
    position = abs(position)
    return position if position < count else _F(count) - abs(position % _F(2 * count) - _F(count))


@inner
def _rays(row: Array, lens: Array, vectors: Array) -> None:
    """Undo the lens's distortion, and find each ray."""
    bend, zoom, focal = lens[_BEND], lens[_ZOOM], lens[_FOCAL]
    for n in range(_SPAN):
        x, y = row[_X + n], row[_Y + n]
        scale = (_UNIT + bend * (x * x + y * y)) / zoom
        row[_X + n], row[_Y + n] = x * scale, y * scale
    for axis in range(3):
        right, up, back = vectors[_RIGHT, axis] / focal, vectors[_UP, axis] / focal, vectors[_BACK, axis]
        for n in range(_SPAN):
            row[_RAY_X + axis * _SPAN + n] = row[_X + n] * right - row[_Y + n] * up - back


@inner
def _surfaces(
    row: Array,
    found: Array,
    vectors: Array,
    faces: Array,
    corners: Array,
    vertices: Array,
    sheet_faces: int,
    paper: Array,
    desk: Array,
) -> None:
    """What each ray meets: its depth, normal, colour and finish."""
    for n in range(len(found)):
        dx, dy, dz = row[_RAY_X + n], row[_RAY_Y + n], row[_RAY_Z + n]
        u = v = printed = prop = _ZERO
        if found[n] < 0:
            depth, nx, ny, nz = -vectors[_EYE, 2] / dz, _ZERO, _ZERO, _UNIT
            px, py = vectors[_EYE, 0] + dx * depth, vectors[_EYE, 1] + dy * depth
            across = vectors[_DESK_X, 0] * px + vectors[_DESK_X, 1] * py + vectors[_DESK_X, 2]
            down = vectors[_DESK_Y, 0] * px + vectors[_DESK_Y, 1] * py + vectors[_DESK_Y, 2]
            x, s = between(_mirrored(across, desk.shape[1]), desk.shape[1])
            y, t = between(_mirrored(down, desk.shape[0]), desk.shape[0])
            for e in range(3):
                upper_left, upper_right = LINEAR[desk[y, x, e]], LINEAR[desk[y, x + 1, e]]
                lower_left, lower_right = LINEAR[desk[y + 1, x, e]], LINEAR[desk[y + 1, x + 1, e]]
                row[_COLOUR + e * _SPAN + n] = mix(upper_left, upper_right, lower_left, lower_right, s, t)
                row[_ROUGH + e * _SPAN + n] = vectors[_DESK_FINISH, e]
        else:
            f = _U(found[n])
            a = faces[f, 0] * dx + faces[f, 1] * dy + faces[f, 2] * dz
            b = faces[f, 3] * dx + faces[f, 4] * dy + faces[f, 5] * dz
            c = faces[f, 6] * dx + faces[f, 7] * dy + faces[f, 8] * dz
            depth = _UNIT / max(a + b + c, _F(1e-3))
            a, b, c = a * depth, b * depth, c * depth
            i, j, k = _U(corners[f, 0]), _U(corners[f, 1]), _U(corners[f, 2])
            nx = a * vertices[i, 0] + b * vertices[j, 0] + c * vertices[k, 0]
            ny = a * vertices[i, 1] + b * vertices[j, 1] + c * vertices[k, 1]
            nz = a * vertices[i, 2] + b * vertices[j, 2] + c * vertices[k, 2]
            if f < sheet_faces:
                printed = max(faces[f, 12], _ZERO)
                u = a * vertices[i, 3] + b * vertices[j, 3] + c * vertices[k, 3]
                v = a * vertices[i, 4] + b * vertices[j, 4] + c * vertices[k, 4]
                x, s = between(u * _F(paper.shape[1]), paper.shape[1])
                y, t = between(v * _F(paper.shape[0]), paper.shape[0])
                for e in range(3):
                    row[_COLOUR + e * _SPAN + n] = mix(
                        paper[y, x, e], paper[y, x + 1, e], paper[y + 1, x, e], paper[y + 1, x + 1, e], s, t
                    )
                su = mix(paper[y, x, 3], paper[y, x + 1, 3], paper[y + 1, x, 3], paper[y + 1, x + 1, 3], s, t)
                sv = mix(paper[y, x, 4], paper[y, x + 1, 4], paper[y + 1, x, 4], paper[y + 1, x + 1, 4], s, t)
                tx, ty, tz = faces[f, 9], faces[f, 10], faces[f, 11]
                nx, ny, nz = (
                    nx - su * tx + sv * (ny * tz - nz * ty),
                    ny - su * ty + sv * (nz * tx - nx * tz),
                    nz - su * tz + sv * (nx * ty - ny * tx),
                )
            else:
                for e in range(3):
                    colour = a * vertices[i, 5 + e] + b * vertices[j, 5 + e] + c * vertices[k, 5 + e]
                    row[_COLOUR + e * _SPAN + n] = colour
            for e in range(3):
                row[_ROUGH + e * _SPAN + n] = vertices[i, 8 + e]
            nx, ny, nz, prop = nx * faces[f, 12], ny * faces[f, 12], nz * faces[f, 12], _UNIT - printed
        row[_NORMAL_X + n], row[_NORMAL_Y + n], row[_NORMAL_Z + n] = nx, ny, nz
        row[_DEPTH + n], row[_PRINTED + n], row[_PROP + n] = depth, printed, prop
        row[_U_AT + n], row[_V_AT + n] = u, v


@inner
def _solved(row: Array, light: Array, to_light: float) -> None:
    """What Cycles found of the light there."""
    for n in range(_SPAN):
        layer = _U(SHEET if row[_PRINTED + n] else PROPS if row[_PROP + n] else DESK)
        x, s = between(row[_X + n] * to_light + _F(light.shape[2]) * _HALF, light.shape[2])
        y, t = between(row[_Y + n] * to_light + _F(light.shape[1]) * _HALF, light.shape[1])
        for e in range(3):
            upper_left, upper_right = light[layer, y, x, e], light[layer, y, x + 1, e]
            lower_left, lower_right = light[layer, y + 1, x, e], light[layer, y + 1, x + 1, e]
            row[_LAMP_SEEN + e * _SPAN + n] = mix(upper_left, upper_right, lower_left, lower_right, s, t)


@inner
def _lamp(row: Array, vectors: Array, radius: float) -> None:
    """Its matt light, and a GGX highlight widened by its size. Leaves rays and normals of length 1."""
    ox, oy, oz = (
        vectors[_LAMP, 0] - vectors[_EYE, 0],
        vectors[_LAMP, 1] - vectors[_EYE, 1],
        vectors[_LAMP, 2] - vectors[_EYE, 2],
    )
    for n in range(_SPAN):
        dx, dy, dz = row[_RAY_X + n], row[_RAY_Y + n], row[_RAY_Z + n]
        nx, ny, nz = row[_NORMAL_X + n], row[_NORMAL_Y + n], row[_NORMAL_Z + n]
        depth, rough = row[_DEPTH + n], row[_ROUGH + n]
        lx, ly, lz = ox - dx * depth, oy - dy * depth, oz - dz * depth
        close = _UNIT / math.sqrt(lx * lx + ly * ly + lz * lz)
        scale = _UNIT / math.sqrt(dx * dx + dy * dy + dz * dz)
        dx, dy, dz = dx * scale, dy * scale, dz * scale
        scale = _UNIT / math.sqrt(nx * nx + ny * ny + nz * nz + _F(1e-12))
        nx, ny, nz = nx * scale, ny * scale, nz * scale
        row[_RAY_X + n], row[_RAY_Y + n], row[_RAY_Z + n] = dx, dy, dz
        row[_NORMAL_X + n], row[_NORMAL_Y + n], row[_NORMAL_Z + n] = nx, ny, nz

        to_lamp, to_eye = (
            max((nx * lx + ny * ly + nz * lz) * close, _ZERO),
            max(-nx * dx - ny * dy - nz * dz, _F(0.05)),
        )
        direct, both = to_lamp * close * close * row[_LAMP_SEEN + n], (to_lamp + to_eye) ** 2
        halfway = min(both / (_TWO - _TWO * (lx * dx + ly * dy + lz * dz) * close + _F(1e-6)), _UNIT)
        width = (rough * rough) ** 2 + _F(0.12) * (radius * close) ** 2 + _F(1e-4)
        sheen, aslant = _F(0.08) * row[_SPECULAR + n], _UNIT - to_eye
        row[_DIRECT + n] = direct
        row[_HIGHLIGHT + n] = direct * width / ((halfway * (width - _UNIT) + _UNIT) ** 2 * both)
        row[_SHEEN + n] = sheen + (_UNIT - sheen) * aslant * (aslant * aslant * (_UNIT - rough)) ** 2


@inner
def _reflections(row: Array, mirror: Array) -> None:
    """Only props and cards are shiny enough to mirror the room. `mirror` holds it sharp and blurred."""
    for n in range(_SPAN):
        row[_MIRRORS + n] = _F(row[_PROP + n] > 0 or (row[_PRINTED + n] > 0 and row[_ROUGH + n] < 0.3))
        if row[_MIRRORS + n]:
            dx, dy, dz = row[_RAY_X + n], row[_RAY_Y + n], row[_RAY_Z + n]
            nx, ny, nz = row[_NORMAL_X + n], row[_NORMAL_Y + n], row[_NORMAL_Z + n]
            twice = _TWO * (nx * dx + ny * dy + nz * dz)
            around, down = (
                math.atan2(dy - twice * ny, dx - twice * nx),
                math.acos(max(-_UNIT, min(_UNIT, dz - twice * nz))),
            )
            x, s = between((_HALF - around * _F(0.5 / np.pi)) * _F(mirror.shape[1]), mirror.shape[1])
            y, t = between(down * _F(mirror.shape[0] / np.pi), mirror.shape[0])
            blur = min(row[_ROUGH + n] ** 2 * _F(4), _UNIT)
            for e in range(3):
                sharp = mix(
                    mirror[y, x, e], mirror[y, x + 1, e], mirror[y + 1, x, e], mirror[y + 1, x + 1, e], s, t
                )
                row[_MIRRORED + e * _SPAN + n] = sharp + (mirror[y, x, e + 3] - sharp) * blur


@inner
def _channel(row: Array, vectors: Array, ambient: Array, e: int) -> None:
    """Add up the light of one colour."""
    a0, ax, ay, az, axy, axz, ayz, axx, ayy = ambient[:, e]
    strength, tint = vectors[_STRENGTH, e], vectors[_DESK_TINT, e] - _UNIT
    for n in range(_SPAN):
        row[_OWN + n] = row[_U(_COLOUR + e * _SPAN + n)]
        row[_OWN_MIRRORED + n] = row[_U(_MIRRORED + e * _SPAN + n)]
    for n in range(_SPAN):
        nx, ny, nz = row[_NORMAL_X + n], row[_NORMAL_Y + n], row[_NORMAL_Z + n]
        colour, mirrored = row[_OWN + n], row[_OWN_MIRRORED + n]
        prop, printed, sheen = row[_PROP + n], row[_PRINTED + n], row[_SHEEN + n]
        metal, seen = row[_METAL + n], row[_ROOM_SEEN + n]
        room = a0 + nz * az + ny * (ay + nz * ayz + ny * ayy) + nx * (ax + ny * axy + nz * axz + nx * axx)
        lamp = row[_DIRECT + n] + row[_BOUNCED + n] * (_UNIT + tint * prop)
        matt = (room * seen + strength * lamp) * colour * (_UNIT - metal) * (_UNIT - sheen)
        shine = (room + (mirrored - room) * row[_MIRRORS + n]) * seen + strength * row[_HIGHLIGHT + n]
        shine *= sheen + (colour - sheen) * metal
        row[_BASE + n] = max(_ZERO, min(_F(65535), (shine + matt * (_UNIT - printed)) * _F(ONE)))
        row[_GAIN + n] = max(_ZERO, min(_F(65535), matt * printed * _F(ONE)))


@fast
def shade_rows(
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
    row: Array,
    shaded: Array,
    uv: Array,
) -> None:
    """Shade the faces `found` at `points_px`, or if that is empty at every second pixel's centre.

    Each row of `shaded` gets the base's three colours and the gain's, and each of `uv` its two lines.
    """
    for y in range(found.shape[0]):
        for left in range(0, found.shape[1], _SPAN):
            count = min(_SPAN, found.shape[1] - left)
            for n in range(count):
                at_x, at_y = _F(2 * (left + n)) + _HALF, _F(2 * y) + _HALF
                if len(points_px):
                    at_x, at_y = points_px[y, left + n, 0], points_px[y, left + n, 1]
                row[_X + n], row[_Y + n] = at_x - lens[_CENTRE_X], at_y - lens[_CENTRE_Y]
            for n in range(count, _SPAN):
                row[_X + n] = row[_Y + n] = _ZERO
            _rays(row, lens, vectors)
            _surfaces(
                row,
                found[y, left : left + count],
                vectors,
                faces,
                corners,
                vertices,
                sheet_faces,
                paper,
                desk,
            )
            _solved(row, light, lens[_TO_LIGHT])
            _lamp(row, vectors, lens[_LAMP_RADIUS])
            _reflections(row, mirror)
            for e in range(3):
                _channel(row, vectors, ambient, e)
                for n in range(count):
                    shaded[y, e, np.uint64(left + n)] = np.int32(row[_BASE + n])
                    shaded[y, e + 3, np.uint64(left + n)] = np.int32(row[_GAIN + n])
            for n in range(count):
                uv[y, 0, np.uint64(left + n)], uv[y, 1, np.uint64(left + n)] = row[_U_AT + n], row[_V_AT + n]


@cache
def compile_ahead() -> None:
    """Compile `shade_rows` without a scene to call it on."""
    floats = [numba.types.Array(numba.float32, axes, "C") for axes in range(5)]
    indexes, light = numba.int32[:, ::1], numba.uint16[:, :, ::1]
    geometry = indexes, floats[3], floats[1], floats[2], floats[2], floats[2], indexes, floats[2], numba.intp
    textures = floats[3], numba.uint8[:, :, ::1], floats[4], floats[3]
    compile_once(shade_rows, (*geometry, *textures, floats[1], light, floats[3]))


def new_row() -> Array:
    return np.ones(_END, _F)
