"""Blender's cloth simulation, tuned to paper: a sheet dropped over things on a desk."""

import bpy
import numpy as np
from meshes import Arrays, add_object, set_faces

SCALE = 10  # Blender's smallest collision distance is a millimetre, which is thick for paper
FRAMES = 14


def drape(arrays: Arrays, *, stiffness: float) -> Arrays:
    scene = bpy.data.scenes.new("cloth")
    sheet, ground = add_object("cloth", scene), add_object("ground", scene)
    try:
        set_faces(sheet.data, arrays["sheet_points_m"] * SCALE, arrays["sheet_faces"])
        set_faces(ground.data, arrays["ground_points_m"] * SCALE, arrays["ground_faces"])
        ground.modifiers.new("collision", "COLLISION")
        ground.collision.thickness_outer = 0.004
        ground.collision.cloth_friction = 10
        modifier = sheet.modifiers.new("cloth", "CLOTH")
        paper = modifier.settings
        paper.quality = 3
        paper.mass = 0.3
        paper.tension_stiffness = paper.compression_stiffness = paper.shear_stiffness = 2000
        paper.bending_stiffness = stiffness
        paper.air_damping = 3
        modifier.collision_settings.distance_min = 0.004
        modifier.collision_settings.collision_quality = 1
        for frame in range(1, FRAMES + 1):
            scene.frame_set(frame)
        mesh = sheet.evaluated_get(scene.view_layers[0].depsgraph).data
        points = np.empty(len(mesh.vertices) * 3, np.float32)
        mesh.vertices.foreach_get("co", points)
        return {"points_m": points.reshape(-1, 3) / SCALE}
    finally:
        bpy.data.batch_remove([sheet.data, ground.data, sheet, ground, scene])
