"""Handing a scene to Blender."""

from typing import Any

import cv2
import numpy as np

from merit.photo import noise
from merit.photo.colours import LINEAR, LUMA
from merit.photo.mesh import Array, unit
from merit.photo.render.blender import Blender, Request
from merit.photo.scene.build import LitScene
from merit.photo.scene.camera import Camera

SHEET_BOUNCE = 0.7
_SHADERS_S = 600  # without a GPU, EEVEE can take minutes to compile its shaders
_SECONDS_PER_PATH = 5e-5  # many times what a slow core takes, as this only tells a hang from work


def render_request(
    blender: Blender, lit: LitScene, engine: str, size_px: tuple[int, int], samples: int, **textures: Array
) -> Request:
    view, lighting = lit.view, lit.lighting
    matrix = np.eye(4)
    matrix[:3] = np.c_[view.camera.rotation, view.camera.position_m]
    # Cycles dims a lamp by its size, and ours is as strong as it says.
    dimmed = lighting.lamp_radius_m**2 / (lighting.lamp_m @ lighting.lamp_m) if engine == "cycles" else 0
    arrays: dict[str, Any] = {
        "camera": matrix,
        "lamp_m": lighting.lamp_m,
        "lamp_radius_m": lighting.lamp_radius_m,
        "lamp_strength": lighting.lamp_strength * (1 + dimmed),
        **textures,
    }
    if view.paper.cut is not None:
        cut = view.paper.cut if textures else view.paper.cut[4::8, 4::8]
        if textures or cut.mean() < 253:  # the room's light is solved too small to show less
            arrays["sheet_cut"] = cut * np.float32(1 / 255)
    for name, mesh, bounce in (
        ("sheet", view.sheet.mesh, SHEET_BOUNCE),
        ("desk", lit.desk.mesh, lit.desk.colour @ LUMA),
        ("props", view.props, 0.25),
        ("shade", lighting.shade, 0.1),
    ):
        mapped = ["uv"] if textures or f"{name}_cut" in arrays else []
        fields = ("points_m", "faces", *mapped, *(("colour", "finish") if textures else ()))
        arrays |= {f"{name}_{field}": getattr(mesh, field) for field in fields} | {f"{name}_bounce": bounce}
        arrays[f"{name}_points_m"] = mesh.points_m.astype(np.float32)
    return blender.request(
        "render",
        arrays,
        size_px[0] * size_px[1] * samples * _SECONDS_PER_PATH + (_SHADERS_S if engine == "eevee" else 0),
        engine=engine,
        size_px=size_px,
        samples=samples,
        focal_mm=view.camera.focal_mm,
    )


def whole_request(blender: Blender, lit: LitScene, ink: Array, engine: str, samples: int) -> Request:
    """Everything at full size with its true materials. The answer is linear RGB."""
    view, camera = lit.view, lit.view.camera
    along_u, along_v = view.sheet.relief
    return render_request(
        blender,
        lit,
        engine,
        camera.size_px,
        samples,
        room=lit.lighting.room,
        desk_albedo=LINEAR[lit.desk.texture],
        sheet_albedo=noise.resized(view.paper.albedo, ink.shape, cv2.INTER_LINEAR)
        * ink
        * np.float32(1 / 255),
        sheet_back=view.paper.albedo,
        sheet_normals=(unit(np.dstack([-along_u, along_v, np.ones_like(along_u)])) / 2 + 0.5).astype(
            np.float32
        ),
    )


def through_lens(image: Array, camera: Camera) -> Array:
    if not camera.distortion:
        return np.ascontiguousarray(image)
    at = (camera.undistorted(camera.pixel_centres()) - 0.5).astype(np.float32)
    return cv2.remap(image, at[..., 0], at[..., 1], cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
