"""From a scene to light, by Blender and by our own shading."""
