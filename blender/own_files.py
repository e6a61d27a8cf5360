"""HDRIs and .blend props, read into plain arrays."""

from typing import Any

import bpy
import numpy as np
from meshes import Arrays, get_pixels
from numpy.typing import NDArray

MAX_TRIANGLES = 200_000
_PLAIN = ((0.6, 0.6, 0.6), (0.5, 0.0, 0.5))  # colour and finish of a face with no material


class UnreadableError(Exception):
    """The file is at fault, and a fresh Blender would do no better."""


def read_hdri(_: Arrays, *, path: str, size_px: list[int]) -> Arrays:
    try:
        image = bpy.data.images.load(path)
    except RuntimeError as error:
        raise UnreadableError(str(error).strip()) from error
    try:
        if not image.size[0]:
            raise UnreadableError("not an image that Blender can read")
        image.scale(*size_px)
        return {"image": get_pixels(image)}
    finally:
        bpy.data.images.remove(image)


def read_prop(_: Arrays, *, path: str) -> Arrays:
    """Every visible mesh in the file, with its modifiers applied, as three corners per triangle."""
    before = set(bpy.data.user_map())
    try:
        try:
            with bpy.data.libraries.load(path) as (stored, loaded):
                loaded.objects = stored.objects
        except (OSError, RuntimeError) as error:
            raise UnreadableError("not a .blend file that this Blender can read") from error
        scene = bpy.data.scenes.new("prop")
        for thing in loaded.objects:
            scene.collection.objects.link(thing)
        scene.frame_set(1)
        graph = scene.view_layers[0].depsgraph
        shown = [o.evaluated_get(graph) for o in loaded.objects if o.type == "MESH" and not o.hide_render]
        count = sum(len(thing.data.loop_triangles) for thing in shown)
        if not 0 < count <= MAX_TRIANGLES:
            raise UnreadableError(f"has {count:,} triangles; a prop needs 1 to {MAX_TRIANGLES:,}")
        pieces = [_corners(thing) for thing in shown]
        return {name: np.concatenate([piece[name] for piece in pieces]) for name in pieces[0]}
    finally:
        bpy.data.batch_remove(set(bpy.data.user_map()) - before)


def _column(collection: Any, name: str, width: int, dtype: type = np.float32) -> NDArray[Any]:
    values: NDArray[Any] = np.empty(len(collection) * width, dtype)
    collection.foreach_get(name, values)
    return values.reshape(-1, width)


def _corners(thing: Any) -> Arrays:
    mesh, matrix = thing.data, np.array(thing.matrix_world)
    loops = _column(mesh.loop_triangles, "loops", 3, np.int32).ravel()
    vertices = _column(mesh.loop_triangles, "vertices", 3, np.int32).ravel()
    slots = _column(mesh.loop_triangles, "material_index", 1, np.int32).repeat(3)
    colour, finish = (np.tile(values, (len(loops), 1)) for values in _PLAIN)
    for number, slot in enumerate(thing.material_slots):
        tree, mine = slot.material and slot.material.node_tree, slots == number
        shader = next((node for node in tree.nodes if node.type == "BSDF_PRINCIPLED"), None) if tree else None
        if shader:
            inputs = shader.inputs
            colour[mine] = _base_colour(inputs["Base Color"], mesh, loops[mine])
            finish[mine] = [inputs[n].default_value for n in ("Roughness", "Metallic", "Specular IOR Level")]
        elif slot.material:
            colour[mine] = slot.material.diffuse_color[:3]
    return {
        "points_m": _column(mesh.vertices, "co", 3)[vertices] @ matrix[:3, :3].T + matrix[:3, 3],
        "normals": _column(mesh.corner_normals, "vector", 3)[loops] @ np.linalg.pinv(matrix[:3, :3]),
        "colour": colour,
        "finish": finish,
    }


def _base_colour(socket: Any, mesh: Any, loops: NDArray[Any]) -> Any:
    """A plain colour, or an image texture's colour at each corner."""
    image = getattr(socket.links[0].from_node, "image", None) if socket.links else None
    if not (image and image.size[0] and mesh.uv_layers):
        return socket.default_value[:3]
    pixels = get_pixels(image)[::-1]
    x, y = ((_column(mesh.uv_layers.active.uv, "vector", 2)[loops] % 1) * (np.array(image.size) - 1)).T
    found = pixels[y.astype(int), x.astype(int)]
    return found if image.is_float else found**2.2
