"""A sheet dropped over things, by Blender's cloth simulation."""

import cv2
import numpy as np
from numpy.random import Generator

from merit.photo import noise
from merit.photo.colours import pick
from merit.photo.mesh import Array, Mesh, grid_quads, join, rotation
from merit.photo.noise import Shape
from merit.photo.paper.sheet import Size, grid_shape, grid_uv
from merit.photo.raster import Triangles
from merit.photo.render.blender import Blender
from merit.photo.scene import props

_THINGS = ["pen", "pencil", "marker", "eraser", "phone", "sticky_notes"]
_CLOTH_POINTS = 300
_MAP_PX = 256  # across the map of the things' heights


def things_beneath(size_m: Size, rng: Generator) -> Mesh:
    """One thing under an edge of the sheet, and sometimes another under the opposite one."""
    heading, things = rng.uniform(0, 2 * np.pi), []
    for side in (1, -1)[: 1 + (min(size_m) > 0.2 and rng.random() < 0.3)]:
        at_m = side * np.array([np.cos(heading), np.sin(heading)]) * size_m * rng.uniform(0.36, 0.5)
        thing = props.make_prop(pick(rng, _THINGS), rng)
        things.append(thing.moved(rotation(2, heading + np.pi / 2 + rng.normal(0, 0.35)), np.r_[at_m, 0]))
    return join(things)


def tops(things: Mesh, points_m: Array, margin_m: float) -> Array:
    """The height of the highest thing within `margin_m` of each point, seen from above."""
    pixel_m = 2.2 * np.abs(points_m[..., :2]).max() / _MAP_PX
    screen = np.c_[things.points_m[:, :2] / pixel_m + _MAP_PX / 2, things.points_m[:, 2] + 1e-6]
    heights = Triangles(screen, things.faces).draw(_MAP_PX, _MAP_PX)[1]
    reach = 2 * int(margin_m / pixel_m + 1.5) + 1
    heights = cv2.dilate(heights, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (reach, reach)))
    at = (points_m[..., :2] / pixel_m + _MAP_PX / 2).astype(int)
    return heights[at[..., 1], at[..., 0]].astype(float)


def drape(blender: Blender, things: Mesh, size_m: Size, stiffness: float, grid: Shape) -> Array:
    """The heights, over `grid`, at which the sheet comes to rest."""
    cloth = grid_shape(size_m, _CLOTH_POINTS)
    plan_m = (grid_uv(cloth) - 0.5) * (size_m[0], -size_m[1])
    cell_m = size_m[0] / (cloth[1] - 1)
    ground_m = np.dstack([plan_m * 1.1, tops(things, plan_m * 1.1, 0.7 * cell_m)])
    faces = grid_quads(*cloth)
    fallen_m = blender.ask(
        "drape",
        {
            "sheet_points_m": np.dstack([plan_m, np.full(cloth, ground_m[..., 2].max() + 0.001)]).reshape(
                -1, 3
            ),
            "ground_points_m": ground_m.reshape(-1, 3),
            "sheet_faces": faces,
            "ground_faces": faces,
        },
        stiffness=stiffness,
    )["points_m"]
    at = (grid_uv(grid) * (np.array(cloth[::-1]) - 1)).astype(np.float32)
    heights_m = np.maximum(fallen_m[:, 2].reshape(cloth), 0)
    heights_m = cv2.remap(
        heights_m, at[..., 0], at[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
    )
    heights_m = noise.blurred(heights_m, 3).astype(float)
    return heights_m - heights_m.min()
