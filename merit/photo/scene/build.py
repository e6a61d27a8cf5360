"""A scene's choices become one description, which every engine draws and the labels are read from."""

from dataclasses import dataclass
from functools import partial
from typing import cast

import numpy as np
from numpy.random import Generator

from merit import seeds
from merit.blueprint.photo_options import PhotoOptions
from merit.model import CameraSettings, Scene
from merit.photo.colours import LUMA, pick, table
from merit.photo.mesh import Mesh, join
from merit.photo.paper import draping
from merit.photo.paper.dog_ear import dog_eared
from merit.photo.paper.sheet import Sheet, Size, make_sheet, pressed
from merit.photo.paper.surfaces import Paper, make_paper
from merit.photo.render.blender import Blender
from merit.photo.scene import props
from merit.photo.scene.camera import Camera, aim, draw_settings
from merit.photo.scene.desks import Desk, make_desk
from merit.photo.scene.library import Library
from merit.photo.scene.lighting import Lighting, make_lighting
from merit.photo.scene.view import View

_OF_A_SCAN = ("blur_px", "noise", "sharpening", "jpeg_quality")
_ROOM_FOR_PROPS = 0.92  # of the page's fill of the frame


@dataclass(frozen=True)
class LitScene:
    """A view with its desk and its light: all that an engine needs."""

    view: View
    desk: Desk
    lighting: Lighting


def stream(scene: Scene, *purpose: object) -> Generator:
    return np.random.default_rng(seeds.derive(scene["seed"], *purpose))


def make_view(scene: Scene, size_m: Size, options: PhotoOptions, library: Library, blender: Blender) -> View:
    own_paper = library.choose("papers", stream(scene, "own paper"))
    picture = library.picture(own_paper) if own_paper else None
    paper = make_paper(scene["surface"], size_m, stream(scene, "paper"), picture)
    sheet, things = _lay_sheet(scene, size_m, paper, blender)
    if paper.staple:
        things.append(
            props.on_sheet(props.make_prop("staple", stream(scene, "staple")), sheet, *paper.staple)
        )

    rng = seeds.stream(scene["seed"], "camera")
    settings = draw_settings(options.camera, rng)
    size_px, sideways = options.size, round(settings["roll_deg"] / 90) % 2 == 1
    if options.turn_frame and (size_m[0] > size_m[1]) != sideways:
        size_px = max(size_px), min(size_px)
    if scene["style"] == "scanner":  # from far above through a long lens, which is to say flat
        quarters = 90 * round(settings["roll_deg"] / 90)
        skew = round(quarters + rng.normalvariate(0, 0.9), 4)
        settings = cast(CameraSettings, {name: settings.get(name) for name in _OF_A_SCAN})
        settings |= {"pitch_deg": 0, "yaw_deg": 0, "shift": 0, "distortion": 0, "motion_px": 0}
        settings |= {"roll_deg": skew, "focal_mm": 2000, "fill": round(rng.uniform(0.97, 0.998), 4)}
    elif scene["props"] and options.camera.fill.ends[0] < options.camera.fill.ends[1]:
        settings["fill"] = round(settings["fill"] * _ROOM_FOR_PROPS, 4)
    camera = aim(settings, size_px, sheet.mesh.points_m, rng)

    placed = _set_out(scene, options.cover, sheet, camera, things, library)
    record = scene | {"props": placed, "camera": settings}
    record |= {"paper": own_paper} if own_paper else {}
    record |= {"watermark": options.watermark} if options.watermark else {}
    return View(paper, sheet, join(things), camera, settings, record)


def _lay_sheet(scene: Scene, size_m: Size, paper: Paper, blender: Blender) -> tuple[Sheet, list[Mesh]]:
    rng = stream(scene, "shape")
    if scene["style"] == "scanner":
        return pressed(size_m, paper.height), []
    if scene["shape"] != "draped":
        sheet = make_sheet(scene["shape"], size_m, paper.height, rng)
        return dog_eared(sheet, rng) if scene["shape"] == "dog_eared" else sheet, []
    things = draping.things_beneath(size_m, rng)
    drape = partial(draping.drape, blender, things, size_m, rng.uniform(20, 120))
    sheet = make_sheet("draped", size_m, paper.height, rng, drape, partial(draping.tops, things))
    return sheet, [things]


def _set_out(
    scene: Scene, cover: float, sheet: Sheet, camera: Camera, things: list[Mesh], library: Library
) -> list[str]:
    """Add the scene's props to `things`, and name those for which there was room."""
    rng, placed = stream(scene, "props"), []
    may_cover = rng.random() < cover
    for name in scene["props"]:
        own = library.choose("props", rng)
        prop = library.prop(own) if own else props.make_prop(name, rng)
        if may_cover and props.is_small(own or name):
            may_cover, laid = (
                False,
                props.on_sheet(prop, sheet, rng.uniform(0.15, 0.85, 2), rng.uniform(0, 7)),
            )
            found = None if props.collides(laid, things) else laid
        else:
            found = props.beside(prop, sheet, camera, things, rng)
        if found:
            things.append(found)
            placed.append(own or name)
    return placed


def surround(view: View, scene: Scene, library: Library) -> LitScene:
    """Put a desk under the view, and light it."""
    own_desk = library.choose("desks", stream(scene, "own desk"))
    picture = library.picture(own_desk) if own_desk else None
    desk = make_desk(scene["desk"], view.camera, stream(scene, "desk"), picture)
    rng = stream(scene, "room")
    room = library.choose("hdris", rng) or pick(rng, table("lighting")["styles"][scene["style"]]["rooms"])
    albedo = float(view.paper.albedo[::16, ::16].mean((0, 1)) @ LUMA)
    lighting = make_lighting(
        scene, view.settings, library.room(room), view.camera, view.sheet, albedo, stream(scene, "light")
    )
    view.record.update({"desk": own_desk or scene["desk"], "room": room})
    return LitScene(view, desk, lighting)
