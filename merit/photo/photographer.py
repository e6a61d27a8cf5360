"""Takes photos of flat pages."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass

import numpy as np

from merit.blueprint.photo_options import PhotoOptions
from merit.images import encode_jpeg
from merit.model import Annotation, Page, Pixels, Scene
from merit.photo.capture import scanner, sensor
from merit.photo.colours import table
from merit.photo.labels.dense import dense_truth
from merit.photo.labels.legibility import why_unreadable
from merit.photo.labels.projection import reproject
from merit.photo.mesh import Array
from merit.photo.paper.printing import print_page
from merit.photo.paper.sheet import Size
from merit.photo.render import lightmap
from merit.photo.render.blender import Arrays, Blender, GpuQueue
from merit.photo.render.kernels import ONE, compile_ahead
from merit.photo.render.programs import find_blender
from merit.photo.render.requests import through_lens, whole_request
from merit.photo.render.shading import Plate, shade
from merit.photo.scene.build import LitScene, View, make_view, stream, surround
from merit.photo.scene.library import Library
from merit.photo.scene.own_files import own_files

_SAMPLES = {"cycles": 32, "eevee": 16}


@dataclass(frozen=True)
class Photo:
    image: bytes  # a JPEG file
    annotation: Annotation
    extras: dict[str, bytes]  # a file's suffix, and its content
    device: str | None  # what drew it; nothing draws a scan


@dataclass
class _Solved:
    """A scene, with the work that does not depend on what is printed."""

    of: tuple[Scene, Size, PhotoOptions]
    view: View
    lit: LitScene | None  # None in a scanner
    plate: Plate | None = None
    device: str | None = None


class Photographer:
    """Owns one Blender. Pages shot one after another in the same scene share the work of solving it."""

    def __init__(
        self,
        options: PhotoOptions,
        *,
        blender: str | None = None,
        worker: int = 0,
        threads: int = 1,
        gpus: GpuQueue | None = None,
    ) -> None:
        self.options, self._gpus = options, gpus
        files = own_files(options)
        self._blender = Blender(find_blender(blender), threads)
        self._library = Library(options, files, self._blender)
        self._solved: _Solved | None = None
        if worker % 2:  # on a machine's first run, the others compile the rest meanwhile and then load this
            compile_ahead()

    def __enter__(self) -> "Photographer":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._blender.close()

    @property
    def version(self) -> str | None:
        """Blender's, once it has been used."""
        return self._blender.version

    def shoot(self, page: Page, scene: Scene) -> Photo:
        info, options = page.annotation["page"], self.options
        solved = self._arrange(scene, (info["size_mm"][0] / 1000, info["size_mm"][1] / 1000))
        view, lit, which = solved.view, solved.lit, (info["document"], info["number"])
        ink = print_page(page, scene, stream(scene, "print", *which))
        grain = view.settings["noise"] * (table("lighting")["lights"][scene["light"]]["grain"] if lit else 1)

        def picture(plate: Plate | None) -> Pixels:
            rng, fitted = stream(scene, "sensor", *which), sensor.fitted(ink, view)
            image = sensor.expose(plate, fitted, grain, rng) if plate else scanner.scan(view, fitted, rng)
            return self._marked(sensor.develop(image, view, rng))

        with self._rendering(lit, ink) as rendered:  # a GPU renders while the labels are found
            # What can be read is judged in the split engine's picture, so all engines give the same labels.
            image, device = picture(self._plate(solved)), solved.device
            unreadable = why_unreadable(page, view, image, grain)
            annotation = reproject(page.annotation, view, unreadable, "characters" in options.dense)
            extras = dense_truth(options.dense, view, lit.desk if lit else None, ink)
            if rendered:
                image = picture(_inked_plate(through_lens(rendered()["image"], view.camera)))
                device = self._blender.drew_on
        return Photo(encode_jpeg(image, int(view.settings["jpeg_quality"])), annotation, extras, device)

    def _marked(self, image: Pixels) -> Pixels:
        if not self.options.watermark:
            return image
        from merit.photo.capture.watermark import watermarked  # PyMuPDF is slow to import

        return watermarked(image, self.options.watermark)

    def _arrange(self, scene: Scene, size_m: Size) -> _Solved:
        if not (self._solved and self._solved.of == (scene, size_m, self.options)):
            self._solved = None
            view = make_view(scene, size_m, self.options, self._library, self._blender)
            lit = None if scene["style"] == "scanner" else surround(view, scene, self._library)
            self._solved = _Solved((scene.copy(), size_m, self.options), view, lit)
        return self._solved

    def _plate(self, solved: _Solved) -> Plate | None:
        if solved.lit and not solved.plate:
            samples, gpus = (
                (self.options.samples, self._gpus) if self.options.engine == "split" else (None, None)
            )
            maps = lightmap.solve(self._blender, solved.lit, samples or lightmap.SAMPLES, gpus)
            solved.plate, solved.device = shade(solved.lit, maps), self._blender.drew_on
        return solved.plate

    def _rendering(
        self, lit: LitScene | None, ink: Array
    ) -> AbstractContextManager[Callable[[], Arrays] | None]:
        engine = self.options.engine
        if not lit or engine == "split":
            return nullcontext()
        request = whole_request(self._blender, lit, ink, engine, self.options.samples or _SAMPLES[engine])
        return self._blender.asking(request, self._gpus)


def _inked_plate(light: Array) -> Plate:
    base = np.clip(light * ONE, 0, 65535).astype(np.uint16)
    return Plate(base, np.zeros_like(base), np.zeros((*base.shape[:2], 2), np.float32))
