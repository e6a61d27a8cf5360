"""What a photo may look like, and the named choices for one photo. Imports nothing heavy."""

from merit.scenes.choice import choose_scene
from merit.scenes.options import PhotoOptions

__all__ = ["PhotoOptions", "choose_scene"]
