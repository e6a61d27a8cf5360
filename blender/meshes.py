"""Arrays into Blender's meshes and images, and back."""

from typing import Any

import bpy
import numpy as np
from numpy.typing import NDArray

Arrays = dict[str, NDArray[Any]]


def add_object(name: str, scene: Any, data: Any = None) -> Any:
    thing = bpy.data.objects.new(name, data or bpy.data.meshes.new(name))
    scene.collection.objects.link(thing)
    return thing


def set_faces(mesh: Any, points_m: NDArray[Any], faces: NDArray[Any]) -> None:
    """Replace a mesh by smooth-shaded faces that all have the same number of corners."""
    mesh.clear_geometry()
    mesh.vertices.add(len(points_m))
    mesh.loops.add(faces.size)
    mesh.polygons.add(len(faces))
    if len(faces):
        mesh.attributes["position"].data.foreach_set("vector", points_m.astype(np.float32).ravel())
        mesh.attributes[".corner_vert"].data.foreach_set("value", faces.astype(np.int32).ravel())
        mesh.polygons.foreach_set("loop_start", np.arange(0, faces.size, faces.shape[1], dtype=np.int32))
    mesh.update(calc_edges=True)


def set_uv(mesh: Any, uv: NDArray[Any], faces: NDArray[Any]) -> None:
    """merit's v runs down an image and Blender's runs up."""
    corners = uv[faces.ravel()] * (1, -1) + (0, 1)
    mesh.uv_layers.new(name="uv").uv.foreach_set("vector", corners.astype(np.float32).ravel())


def set_vectors(mesh: Any, name: str, values: NDArray[Any]) -> None:
    attribute = mesh.attributes.new(name, "FLOAT_VECTOR", "POINT")
    attribute.data.foreach_set("vector", values.astype(np.float32).ravel())


def set_pixels(image: Any, values: NDArray[Any]) -> None:
    """Fill a float image from linear values, top row first, with one or three channels."""
    height, width = values.shape[:2]
    rgba = np.ones((height, width, 4), np.float32)
    rgba[..., :3] = values[::-1].reshape(height, width, -1)
    if tuple(image.size) != (width, height):
        image.scale(width, height)
    image.pixels.foreach_set(rgba.ravel())
    image.update()


def get_pixels(image: Any) -> NDArray[np.float32]:
    width, height = image.size
    values = np.empty(width * height * image.channels, np.float32)
    image.pixels.foreach_get(values)
    return values.reshape(height, width, -1)[::-1, :, :3]


def load_pixels(path: str) -> NDArray[np.float32]:
    image = bpy.data.images.load(path)
    try:
        return get_pixels(image)
    finally:
        bpy.data.images.remove(image)
