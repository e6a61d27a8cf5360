"""Takes photos of flat pages."""

import ctypes
import platform
from dataclasses import dataclass

import cv2
import numpy as np

from merit.images import encode_jpeg
from merit.model import Annotation, Page, Scene
from merit.photo import lightmap, scanner, sensor
from merit.photo.client import Blender, check_device, find_blender
from merit.photo.colours import table
from merit.photo.dense import dense_truth
from merit.photo.labels import reproject
from merit.photo.library import Library
from merit.photo.mesh import Array
from merit.photo.own_files import own_files
from merit.photo.printing import print_page
from merit.photo.rendering import render_whole
from merit.photo.setting import Setting, View, make_view, stream, surround
from merit.photo.shader import ONE
from merit.photo.shading import Plate, shade
from merit.photo.sheet import Size
from merit.scenes import PhotoOptions

__all__ = ["Photo", "Photographer", "check_device", "find_blender"]

_SAMPLES = {"split": lightmap.SAMPLES, "cycles": 32, "eevee": 16}


@dataclass(frozen=True)
class Photo:
    image: bytes  # a JPEG file
    annotation: Annotation
    extras: dict[str, bytes]  # a file's suffix, and its content


@dataclass(frozen=True)
class _Solved:
    """A scene with everything done that does not depend on what is printed."""

    scene: Scene
    size_m: Size
    view: View
    setting: Setting | None  # None in a scanner
    plate: Plate | None  # the split engine's


def _keep_freed_memory() -> None:
    """glibc returns each freed image to the kernel, and faulting the next one in took a fifth of the time."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, mmap_threshold = -1, -3
        ctypes.CDLL(None).mallopt(trim_threshold, 512 << 20)
        ctypes.CDLL(None).mallopt(mmap_threshold, 32 << 20)


class Photographer:
    """Owns one Blender. Pages shot one after another in the same scene share the work of solving it."""

    def __init__(
        self, options: PhotoOptions, *, blender: str | None = None, worker: int = 0, threads: int = 1
    ) -> None:
        self.options = options
        self._samples = options.samples or _SAMPLES[options.engine]
        files = own_files(options)
        self._blender = Blender(find_blender(blender), options.device, worker, threads)
        self._library = Library(options, files, self._blender)
        self._solved: _Solved | None = None
        cv2.setNumThreads(threads)
        _keep_freed_memory()

    def __enter__(self) -> "Photographer":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._blender.close()

    @property
    def device(self) -> str:
        """What Cycles renders on. Waits for Blender to start."""
        return self._blender.hello()["device"]

    def shoot(self, page: Page, scene: Scene) -> Photo:
        info = page.annotation["page"]
        solved = self._solve(scene, (info["size_mm"][0] / 1000, info["size_mm"][1] / 1000))
        view, rng = solved.view, stream(scene, "page", info["document"], info["number"])
        ink, faded = print_page(page, scene, rng), frozenset[int]()
        if solved.setting:
            grain = view.settings["noise"] * table("lighting")["lights"][scene["light"]]["grain"]
            image = sensor.expose(*self._light(solved.setting, solved.plate, ink), grain, rng)
        else:
            image = scanner.scan(view, ink, rng)
            faded = scanner.faded_words(image, page.annotation, view)
        image = sensor.develop(image, view, rng)
        if self.options.watermark:
            from merit.photo.watermark import watermarked  # PyMuPDF is slow to import

            image = watermarked(image, self.options.watermark)
        desk = solved.setting.desk if solved.setting else None
        return Photo(
            encode_jpeg(image, int(view.settings["jpeg_quality"])),
            reproject(page.annotation, view, "characters" in self.options.dense, faded),
            dense_truth(self.options.dense, view, desk, ink),
        )

    def _solve(self, scene: Scene, size_m: Size) -> _Solved:
        if self._solved and (self._solved.scene, self._solved.size_m) == (scene, size_m):
            return self._solved
        self._solved = None
        view = make_view(scene, size_m, self.options, self._library, self._blender)
        setting = plate = None
        if scene["style"] != "scanner":
            setting = surround(view, scene, self._library)
            if self.options.engine == "split":
                plate = shade(setting, lightmap.solve(self._blender, setting, self._samples))
        self._solved = _Solved(dict(scene), size_m, view, setting, plate)
        return self._solved

    def _light(self, setting: Setting, plate: Plate | None, ink: Array) -> tuple[Plate, Array]:
        """The light that reaches the sensor, as a plate and the ink at each of its pixels."""
        if plate:
            return plate, sensor.ink_in_view(ink, setting.view, plate.uv)
        light = render_whole(self._blender, setting, ink, self.options.engine, self._samples)
        base = np.clip(light * ONE, 0, 65535).astype(np.uint16)
        return Plate(base, np.zeros_like(base), np.empty(0)), np.zeros(base.shape, np.uint8)
