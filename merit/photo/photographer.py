"""Takes photos of flat pages."""

import ctypes
import platform
from dataclasses import dataclass

import cv2
import numpy as np

from merit.images import encode_jpeg
from merit.model import Annotation, Page, Pixels, Scene
from merit.photo import lightmap, scanner, sensor
from merit.photo.client import Blender, check_device, find_blender
from merit.photo.colours import table
from merit.photo.dense import dense_truth
from merit.photo.labels import reproject
from merit.photo.legibility import why_unreadable
from merit.photo.library import Library
from merit.photo.mesh import Array
from merit.photo.own_files import own_files
from merit.photo.printing import print_page
from merit.photo.rendering import render_whole
from merit.photo.setting import Setting, View, make_view, stream, surround
from merit.photo.shader import ONE, compile_ahead
from merit.photo.shading import Plate, shade
from merit.photo.sheet import Size
from merit.scenes import PhotoOptions

__all__ = ["Photo", "Photographer", "check_device", "find_blender"]

_SAMPLES = {"cycles": 32, "eevee": 16}


@dataclass(frozen=True)
class Photo:
    image: bytes  # a JPEG file
    annotation: Annotation
    extras: dict[str, bytes]  # a file's suffix, and its content


@dataclass(frozen=True)
class _Solved:
    """A scene with everything done that does not depend on what is printed."""

    of: tuple[Scene, Size, PhotoOptions]
    view: View
    setting: Setting | None  # None in a scanner
    plate: Plate | None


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
        files = own_files(options)
        self._blender = Blender(find_blender(blender), options.device, worker, threads)
        self._library = Library(options, files, self._blender)
        self._solved: _Solved | None = None
        cv2.setNumThreads(threads)
        _keep_freed_memory()
        if worker % 2:  # on a machine's first run, the others compile the rest meanwhile and then load this
            compile_ahead()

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
        info, options = page.annotation["page"], self.options
        solved = self._solve(scene, (info["size_mm"][0] / 1000, info["size_mm"][1] / 1000))
        view, setting, which = solved.view, solved.setting, (info["document"], info["number"])
        ink = print_page(page, scene, stream(scene, "print", *which))
        grain = view.settings["noise"] * (
            table("lighting")["lights"][scene["light"]]["grain"] if setting else 1
        )

        def picture(plate: Plate | None) -> Pixels:
            rng, fitted = stream(scene, "sensor", *which), sensor.fitted(ink, view)
            image = sensor.expose(plate, fitted, grain, rng) if plate else scanner.scan(view, fitted, rng)
            return self._marked(sensor.develop(image, view, rng))

        # What can be read is judged in the split engine's picture, so that all engines give the same labels.
        image = picture(solved.plate)
        unreadable = why_unreadable(page, view, image, grain)
        if setting and options.engine != "split":
            image = picture(self._rendered(setting, ink))
        return Photo(
            encode_jpeg(image, int(view.settings["jpeg_quality"])),
            reproject(page.annotation, view, unreadable, "characters" in options.dense),
            dense_truth(options.dense, view, setting.desk if setting else None, ink),
        )

    def _marked(self, image: Pixels) -> Pixels:
        if not self.options.watermark:
            return image
        from merit.photo.watermark import watermarked  # PyMuPDF is slow to import

        return watermarked(image, self.options.watermark)

    def _solve(self, scene: Scene, size_m: Size) -> _Solved:
        if self._solved and self._solved.of == (scene, size_m, self.options):
            return self._solved
        self._solved = None
        view = make_view(scene, size_m, self.options, self._library, self._blender)
        setting = plate = None
        if scene["style"] != "scanner":
            setting = surround(view, scene, self._library)
            samples = self.options.samples if self.options.engine == "split" else None
            plate = shade(setting, lightmap.solve(self._blender, setting, samples or lightmap.SAMPLES))
        self._solved = _Solved((dict(scene), size_m, self.options), view, setting, plate)
        return self._solved

    def _rendered(self, setting: Setting, ink: Array) -> Plate:
        """A plate with the ink already in it."""
        engine = self.options.engine
        light = render_whole(self._blender, setting, ink, engine, self.options.samples or _SAMPLES[engine])
        base = np.clip(light * ONE, 0, 65535).astype(np.uint16)
        return Plate(base, np.zeros_like(base), np.zeros((*base.shape[:2], 2), np.float32))
