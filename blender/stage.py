"""One Blender scene, dressed anew from each scene description and rendered."""

import math
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

import bpy
import materials
import numpy as np
from meshes import Arrays, add_object, load_pixels, set_faces, set_pixels, set_uv, set_vectors

PARTS = ("sheet", "desk", "props", "shade")
TEXTURES = ("room", "sheet_albedo", "sheet_back", "sheet_normals", "sheet_cut", "desk_albedo")
SENSOR_MM = 36

_true_material = cache(materials.true_material)
_white_material = cache(materials.white_material)
_world = cache(materials.world)


class Stage:
    def __init__(self, threads: int) -> None:
        self.scene = scene = bpy.context.scene
        self.parts = {name: add_object(name, scene) for name in PARTS}
        self.parts["shade"].visible_camera = False  # whoever holds the camera
        self.lamp = add_object("lamp", scene, bpy.data.lights.new("lamp", "POINT"))
        scene.camera = add_object("camera", scene, bpy.data.cameras.new("camera"))
        scene.camera.data.sensor_width = SENSOR_MM
        scene.camera.data.clip_start = 0.01

        render, cycles = scene.render, scene.cycles
        render.threads_mode, render.threads = "FIXED", threads
        render.resolution_percentage = 100
        render.use_persistent_data = False  # with it, a thread of Cycles spins between renders
        render.use_compositing = render.use_sequencer = False
        render.image_settings.file_format = "OPEN_EXR"
        render.image_settings.exr_codec = "NONE"
        render.image_settings.color_mode = "RGB"
        scene.view_settings.view_transform = "Standard"
        cycles.use_light_tree = False
        cycles.caustics_reflective = cycles.caustics_refractive = False

    def use_gpu(self) -> None:
        self.scene.cycles.device = "GPU"
        self.scene.cycles.denoising_use_gpu = True
        self.scene.render.use_persistent_data = True  # or each render would load the kernels anew

    def warm_up(self, _: Arrays, *, engine: str) -> Arrays:
        """Render a tiny scene with every material, so that all kernels and shaders are compiled."""
        corners = np.array([(-1, -1, 0), (1, -1, 0), (0, 1, 0)], float)
        mesh = {
            "points_m": corners,
            "faces": np.array([(0, 1, 2)]),
            "uv": corners[:, :2],
            "bounce": np.ones(()),
        }
        mesh |= dict.fromkeys(("colour", "finish"), np.full((3, 3), 0.5))
        arrays = {f"{part}_{name}": values for part in PARTS for name, values in mesh.items()}
        arrays |= dict.fromkeys(TEXTURES, np.ones((4, 4, 3)))
        arrays |= {
            "camera": np.eye(4),
            "lamp_m": np.ones(3),
            "lamp_radius_m": np.zeros(()),
            "lamp_strength": np.ones(3),
        }
        arrays["camera"][2, 3] = 1
        return self.render(arrays, engine=engine, size_px=[32, 32], samples=1, focal_mm=30)

    def render(
        self, arrays: Arrays, *, engine: str, size_px: list[int], samples: int, focal_mm: float
    ) -> Arrays:
        """Linear light. `engine` is cycles, eevee, or light: see `materials.white_material`."""
        white = engine == "light"
        self._configure(engine, samples)
        for name in TEXTURES:
            if name in arrays:
                set_pixels(materials.image(name), arrays[name])
        for name, part in self.parts.items():
            _dress(part, name, arrays, white)
        self.scene.world = _world(white)

        self.lamp.location = arrays["lamp_m"]
        lamp, strength = self.lamp.data, (1, 0, 1) if white else arrays["lamp_strength"]
        lamp.shadow_soft_size = float(arrays["lamp_radius_m"])
        lamp.color = [channel / max(strength) for channel in strength]
        lamp.energy = 4 * math.pi**2 * max(strength)  # strength 1 lights white to 1 from a metre away
        lamp.cycles.use_multiple_importance_sampling = not white

        self.scene.camera.matrix_world = arrays["camera"].T.tolist()
        self.scene.camera.data.lens = focal_mm
        render = self.scene.render
        render.resolution_x, render.resolution_y = size_px
        render.filepath = str(Path(tempfile.gettempdir(), "render.exr"))
        bpy.ops.render.render(write_still=True, scene=self.scene.name)
        image = load_pixels(render.filepath)
        if not image.any():  # every scene has light
            raise RuntimeError("the render is black all over")
        return {"image": image}

    def _configure(self, engine: str, samples: int) -> None:
        scene, cycles, white = self.scene, self.scene.cycles, engine == "light"
        if engine == "eevee":
            scene.render.engine = "BLENDER_EEVEE" if bpy.app.version >= (5, 0) else "BLENDER_EEVEE_NEXT"
            scene.eevee.taa_render_samples = samples
            scene.eevee.use_raytracing = True
            self.lamp.data.use_shadow_jitter = True
            return
        scene.render.engine = "CYCLES"
        cycles.samples = samples
        cycles.use_adaptive_sampling = False
        cycles.max_bounces = cycles.diffuse_bounces = 1 if white else 4
        cycles.filter_width = 0.01 if white else 1.5  # each light sample lies on one known surface
        cycles.use_denoising = not white and _has_denoiser()
        if cycles.use_denoising:
            cycles.denoising_prefilter = cycles.denoising_quality = "FAST"


def _has_denoiser() -> bool:
    import _cycles

    return bool(_cycles.with_openimagedenoise)


def _dress(part: Any, name: str, arrays: Arrays, white: bool) -> None:
    mesh, faces = part.data, arrays[f"{name}_faces"]
    set_faces(mesh, arrays[f"{name}_points_m"], faces)
    cut = f"{name}_cut" in arrays
    bounce = float(arrays[f"{name}_bounce"])
    part.color = (0, bounce, bounce, 1)
    mesh.materials.clear()
    mesh.materials.append(
        _white_material(cut) if white else _true_material("props" if name == "shade" else name, cut)
    )
    if len(faces) and (cut or not white):
        set_uv(mesh, arrays[f"{name}_uv"], faces)
    if len(faces) and not white:
        set_vectors(mesh, "colour", arrays[f"{name}_colour"])
        set_vectors(mesh, "finish", arrays[f"{name}_finish"])
