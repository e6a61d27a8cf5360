"""Which processor Cycles and EEVEE render on."""

from typing import NamedTuple

import bpy

BACKENDS = ("OPTIX", "CUDA", "HIP", "METAL", "ONEAPI")  # best first


class Gpu(NamedTuple):
    name: str
    id: str  # Cycles' own, which holds the PCI address


def choose(wanted: str, number: int) -> list[Gpu]:
    """The GPUs that Cycles has for `wanted`. That of this number is switched on."""
    preferences = bpy.context.preferences.addons["cycles"].preferences
    for backend in BACKENDS if wanted in ("auto", "gpu") else [wanted.upper()]:
        try:
            preferences.compute_device_type = backend
        except TypeError:  # not in this build
            continue
        gpus = [device for device in preferences.get_devices_for_type(backend) if device.type == backend]
        if gpus:
            for device in preferences.devices:
                device.use = device.id == gpus[number].id
            return [Gpu(f"{backend} {index}: {gpu.name}", gpu.id) for index, gpu in enumerate(gpus)]
    preferences.compute_device_type = "NONE"
    return []


def opengl_gpus() -> list[Gpu]:
    """The GPU that EEVEE would use. OpenGL starts with the first render, and Workbench's is the quickest."""
    import gpu

    scene = bpy.context.scene
    scene.render.engine, scene.render.resolution_x, scene.render.resolution_y = "BLENDER_WORKBENCH", 4, 4
    bpy.ops.render.render()
    return [] if gpu.platform.device_type_get() == "SOFTWARE" else [Gpu(opengl_name(), "")]


def opengl_name() -> str:
    import gpu

    return f"{gpu.platform.backend_type_get()}: {gpu.platform.renderer_get()}"
