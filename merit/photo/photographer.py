"""Takes photos of flat pages."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from functools import cached_property
from typing import cast

import cv2
import numpy as np
from numpy.random import Generator

from merit.blueprint.photo_options import PhotoOptions
from merit.blueprint.scenes import OF_THE_PAGE
from merit.images import encode_jpeg
from merit.model import Annotation, Page, Pixels, Scene
from merit.photo.capture import scanner, sensor
from merit.photo.capture.exposure import expose, metered
from merit.photo.capture.picture import Picture
from merit.photo.colours import LINEAR, table
from merit.photo.labels.dense import dense_truth
from merit.photo.labels.legibility import why_unreadable
from merit.photo.labels.projection import reproject
from merit.photo.mesh import Array
from merit.photo.paper.printing import print_page
from merit.photo.paper.sheet import Size
from merit.photo.render import lightmap
from merit.photo.render.blender import Arrays, Blender, GpuQueue
from merit.photo.render.kernels import compile_ahead
from merit.photo.render.programs import find_blender
from merit.photo.render.requests import through_lens, whole_request
from merit.photo.render.shading import Plate, shade
from merit.photo.scene.build import LitScene, make_view, stream, surround
from merit.photo.scene.library import Library
from merit.photo.scene.own_files import own_files
from merit.photo.scene.view import View

_AT_RELEASE: Scene = {"stock": "paper", "print": "laser"}  # what a scene of release 0.1 leaves unsaid
_SAMPLES = {"cycles": 32, "eevee": 16}


@dataclass(frozen=True)
class Photo:
    image: bytes  # a JPEG file
    annotation: Annotation
    extras: dict[str, bytes]  # a file's suffix, and its content
    device: str | None  # what drew it; nothing draws a scan

    @cached_property
    def pixels(self) -> Pixels:
        """What the file holds, in RGB."""
        return np.asarray(cv2.imdecode(np.frombuffer(self.image, np.uint8), cv2.IMREAD_COLOR_RGB), np.uint8)


@dataclass
class _Solved:
    """A scene, with the work that does not depend on what is printed."""

    of: tuple[dict[str, object], Size, PhotoOptions]
    view: View
    lit: LitScene | None  # None in a scanner
    plate: Plate | None = None
    lift: float = 1
    device: str | None = None


class Photographer:
    """Owns one Blender, and keeps the last `scenes` scenes solved, at some 35 MB each, for further pages."""

    def __init__(
        self,
        options: PhotoOptions,
        *,
        blender: str | None = None,
        worker: int = 0,
        threads: int = 1,
        gpus: GpuQueue | None = None,
        scenes: int = 1,
    ) -> None:
        self.options, self._gpus = options, gpus
        files = own_files(options)
        self._blender = Blender(find_blender(blender), threads)
        self._library = Library(options, files, self._blender)
        self._solved: deque[_Solved] = deque(maxlen=scenes)  # the one last used comes last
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

    def shoot(self, page: Page, scene: Scene, sheet_mm: Sequence[float] | None = None) -> Photo:
        """`sheet_mm` stretches the page over a sheet of another size, so that it fits a solved scene."""
        scene = _AT_RELEASE | scene
        info, options = page.annotation["page"], self.options
        width_mm, height_mm = sheet_mm or info["size_mm"]
        solved = self._arrange(scene, (width_mm / 1000, height_mm / 1000))
        view, lit, which = solved.view, solved.lit, (info["document"], info["number"])
        ink = print_page(page, scene, stream(scene, "print", *which))
        if "added" in scene or scene["light"] == "fax":
            page = _with_additions(page, scene, ink, stream(scene, "additions", *which))
        grain = view.settings["noise"] * (table("lighting")["lights"][scene["light"]]["grain"] if lit else 1)

        def picture(plate: Plate | None) -> Picture:
            rng = stream(scene, "sensor", *which)
            image = (
                expose(plate, sensor.fitted(ink, view), solved.lift, grain, rng)
                if plate
                else scanner.scan(view, ink, rng)
            )
            return self._marked(sensor.develop(image, view, rng))

        with self._rendering(lit, ink) as rendered:  # a GPU renders while the labels are found
            # What can be read is judged in the split engine's picture, so all engines give the same labels.
            image, device = picture(self._plate(solved)), solved.device
            unreadable = why_unreadable(page, view, image.grey, grain)
            annotation = reproject(page, view, unreadable, "characters" in options.dense)
            annotation["scene"] |= cast(
                Scene, {key: value for key, value in scene.items() if key in OF_THE_PAGE}
            )
            if options.watermark and options.watermark.strip():
                from merit.photo.capture.watermark import area_of_watermark

                annotation["ignore"].append(
                    area_of_watermark(options.watermark, *annotation["page"]["size_px"])
                )
            extras = dense_truth(options.dense, view, lit.desk if lit else None, ink)
            if rendered:
                image = picture(Plate.of_render(through_lens(rendered()["image"], view.camera)))
                device = self._blender.drew_on
        return Photo(encode_jpeg(image.rgb(), int(view.settings["jpeg_quality"])), annotation, extras, device)

    def _marked(self, image: Picture) -> Picture:
        if not self.options.watermark:
            return image
        from merit.photo.capture.watermark import watermarked  # PyMuPDF is slow to import

        return watermarked(image, self.options.watermark)

    def _arrange(self, scene: Scene, size_m: Size) -> _Solved:
        of = {key: value for key, value in scene.items() if key not in OF_THE_PAGE}, size_m, self.options
        place = next((place for place, one in enumerate(self._solved) if one.of == of), None)
        if place is None:
            if len(self._solved) == self._solved.maxlen:
                self._solved.popleft()  # now, so that its memory serves the next
            scene = cast(Scene, of[0])
            view = make_view(scene, size_m, self.options, self._library, self._blender)
            solved = _Solved(
                of,
                view,
                None if scene["style"] == "scanner" else surround(view, scene, self.options, self._library),
            )
        else:
            solved = self._solved[place]
            del self._solved[place]
        self._solved.append(solved)
        return solved

    def _plate(self, solved: _Solved) -> Plate | None:
        if solved.lit and not solved.plate:
            samples, gpus = (
                (self.options.samples, self._gpus) if self.options.engine == "split" else (None, None)
            )
            maps = lightmap.solve(self._blender, solved.lit, samples or lightmap.SAMPLES, gpus)
            solved.plate, solved.device = shade(solved.lit, maps), self._blender.drew_on
            solved.lift = metered(solved.plate, solved.lit.lighting.level)
        return solved.plate

    def _rendering(
        self, lit: LitScene | None, ink: Array
    ) -> AbstractContextManager[Callable[[], Arrays] | None]:
        engine = self.options.engine
        if not lit or engine == "split":
            return nullcontext()
        request = whole_request(self._blender, lit, ink, engine, self.options.samples or _SAMPLES[engine])
        return self._blender.asking(request, self._gpus)


def _with_additions(page: Page, scene: Scene, ink: Array, rng: Generator) -> Page:
    """They are laid on `ink` too, since no printer made them."""
    from merit.photo.additions.office import add_to  # most photos do without it

    page, patches = add_to(page, scene, rng)
    for patch in patches:
        red, green, blue = (8 + 247 * LINEAR[list(patch.colour)]).astype(int).tolist()
        replace(patch, colour=(red, green, blue)).lay(ink)
    return page
