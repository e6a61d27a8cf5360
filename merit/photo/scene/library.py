"""Files that scenes draw on: Blender's HDRIs, and the user's own desks, papers, HDRIs and props."""

from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from merit import resources
from merit.blueprint.photo_options import PhotoOptions
from merit.errors import MeritError
from merit.images import read_image
from merit.photo.colours import pick
from merit.photo.mesh import Array, Mesh, unit
from merit.photo.render.blender import Blender
from merit.photo.scene.lighting import ROOM_PX
from merit.photo.scene.props import standing

MAX_PROP_M = 0.6
_PICTURE_PX = 3000


class Library:
    def __init__(self, options: PhotoOptions, files: dict[str, list[str]], blender: Blender) -> None:
        self._root, self._share = resources.locate(options.assets or "."), options.assets_share
        self._files, self._blender = files, blender
        self.room = lru_cache(64)(self._room)
        self.picture = lru_cache(6)(self._picture)
        self.prop = lru_cache(6)(self._prop)

    def choose(self, folder: str, rng: Generator) -> str | None:
        """One of the user's files, or None where the built-in kind should be used."""
        files = self._files.get(folder)
        return pick(rng, files) if files and rng.random() < self._share else None

    def _room(self, name: str) -> Array:
        own = name.startswith("hdris/")
        path = self._root / name if own else Path(self._blender.hello()["worlds"]) / f"{name}.exr"
        return self._blender.ask("read_hdri", {}, path=str(path), size_px=ROOM_PX)["image"]

    def _picture(self, name: str) -> Array:
        image = read_image(self._root / name)
        scale = _PICTURE_PX / max(image.shape)
        return (
            cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA) if scale < 1 else image
        )

    def _prop(self, name: str) -> Mesh:
        found = self._blender.ask("read_prop", {}, path=str(self._root / name))
        size_m = np.ptp(found["points_m"], axis=0).max()
        if size_m > MAX_PROP_M:
            raise MeritError(
                f"{self._root / name}: {size_m:.2g} m across; a prop has its real size, up to {MAX_PROP_M} m"
            )
        corners = np.hstack([found["points_m"], unit(found["normals"]), found["colour"], found["finish"]])
        shared, faces = np.unique(corners.round(6), axis=0, return_inverse=True)
        points_m, normals, colour, finish = np.split(shared, 4, axis=1)
        uv = np.zeros((len(shared), 2))
        return standing(Mesh(points_m, faces.reshape(-1, 3).astype(np.int32), normals, uv, colour, finish))
