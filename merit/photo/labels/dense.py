"""Ground truth for every pixel, as one .npz file. docs/photos.md describes the arrays."""

import io
import zipfile
from collections.abc import Collection

import cv2
import numpy as np

from merit.photo.colours import LINEAR
from merit.photo.mesh import Array, unit
from merit.photo.scene.desks import Desk
from merit.photo.scene.view import View

SUFFIX = ".dense.npz"
BACKWARD_PX = 448
_PER_PIXEL = {"uv", "depth", "normals", "albedo", "mask"}


def dense_truth(names: Collection[str], view: View, desk: Desk | None, ink: Array) -> dict[str, bytes]:
    arrays = _per_pixel(names, view, desk, ink) if _PER_PIXEL.intersection(names) else {}
    if "corners" in names:
        arrays["corners"] = view.in_photo(np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)).astype(
            np.float32
        )
    if "backward" in names:
        steps = (np.arange(BACKWARD_PX) + 0.5) / BACKWARD_PX
        arrays["backward"] = (
            view.in_photo(np.stack(np.meshgrid(steps, steps), -1)) / view.camera.size_px
        ).astype(np.float32)
    wanted = {name: arrays[name] for name in sorted(names) if name in arrays}
    return {SUFFIX: packed(wanted)} if wanted else {}


def _per_pixel(names: Collection[str], view: View, desk: Desk | None, ink: Array) -> dict[str, Array]:
    camera = view.camera
    found, points_m, normals, uv = view.surface(camera)
    sheet = (found >= 0) & (found < len(view.sheet.mesh.faces))
    front = sheet & ~view.from_behind[found]
    arrays = {
        "mask": front.astype(np.uint8),
        "uv": np.where(front[..., None], np.clip(uv, 0, 1), -1).astype(np.float32),
        "depth": ((camera.position_m - points_m) @ camera.rotation[:, 2]).astype(np.float32),
    }
    if "normals" in names:
        along_u, along_v = (
            _looked_up(slope, uv * slope.shape[::-1])[sheet][:, None] for slope in view.sheet.relief
        )
        tangents, smooth = view.sheet.tangents[found[sheet]], normals[sheet]
        side = np.where(front[sheet], 1, -1)[:, None]
        normals[sheet] = unit(smooth - side * along_u * tangents + along_v * np.cross(smooth, tangents))
        arrays["normals"] = (normals @ camera.rotation).astype(np.float16)
    if "albedo" in names:
        albedo = view.mesh.colour[view.mesh.faces[found, 0]].astype(np.float32)
        if desk:
            at_px = points_m[..., :2] @ desk.to_texture_px[:, :2].T + desk.to_texture_px[:, 2]
            albedo[found < 0] = LINEAR[_looked_up(desk.texture, at_px)[found < 0]]
        albedo[sheet] = _looked_up(view.paper.albedo, uv * view.paper.albedo.shape[1::-1])[sheet]
        albedo[front] *= _looked_up(ink, uv * ink.shape[1::-1])[front] / np.float32(255)
        arrays["albedo"] = np.searchsorted((LINEAR[1:] + LINEAR[:-1]) / 2, albedo).astype(np.uint8)
    return arrays


def _looked_up(texture: Array, at_px: Array) -> Array:
    at = (at_px - 0.5).astype(np.float32)
    return cv2.remap(texture, at[..., 0], at[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)


def packed(arrays: dict[str, Array]) -> bytes:
    """As numpy.savez_compressed writes, but quicker, and with no date, so equal arrays give equal bytes."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, values in arrays.items():
            member = io.BytesIO()
            np.save(member, values)
            archive.writestr(zipfile.ZipInfo(f"{name}.npy"), member.getvalue(), zipfile.ZIP_DEFLATED, 1)
    return file.getvalue()
