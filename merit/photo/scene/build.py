"""A scene's choices become one description, which every engine draws and the labels are read from."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.random import Generator

from merit import seeds
from merit.blueprint.photo_options import PhotoOptions
from merit.model import Scene
from merit.photo.colours import LUMA, pick, table
from merit.photo.mesh import Mesh, join
from merit.photo.paper import draping
from merit.photo.paper.blank import CARD_THICKNESS_MM, Paper
from merit.photo.paper.dog_ear import dog_eared
from merit.photo.paper.sheet import Sheet, Size, make_sheet, pressed, rigid, rolled
from merit.photo.paper.surfaces import make_paper
from merit.photo.render.blender import Blender
from merit.photo.scene import hand, props
from merit.photo.scene.camera import Camera, aim, as_scanner, draw_settings
from merit.photo.scene.desks import Desk, make_desk, own_picture
from merit.photo.scene.library import Library
from merit.photo.scene.lighting import Lighting, make_lighting
from merit.photo.scene.own_files import desk_width_mm
from merit.photo.scene.underneath import with_papers
from merit.photo.scene.view import View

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
    look = options.look(scene["stock"])
    own_paper = library.choose("papers", stream(scene, "own paper")) if scene["stock"] == "paper" else None
    picture = library.picture(own_paper) if own_paper else None
    paper = make_paper(scene["stock"], scene["surface"], size_m, stream(scene, "paper"), picture)
    sheet, things = _lay_sheet(scene, size_m, paper, blender)
    finish = np.broadcast_to(np.array(paper.finish, float), sheet.mesh.finish.shape)
    sheet = replace(sheet, mesh=replace(sheet.mesh, finish=finish))
    if paper.staple:
        things.append(
            props.on_sheet(props.make_prop("staple", stream(scene, "staple")), sheet, *paper.staple)
        )

    rng = seeds.stream(scene["seed"], "camera")
    settings = draw_settings(look.camera, rng)
    size_px, sideways = options.size, round(settings["roll_deg"] / 90) % 2 == 1
    if options.turn_frame and (size_m[0] > size_m[1]) != sideways:
        size_px = max(size_px), min(size_px)
    if scene["style"] == "scanner":
        settings = as_scanner(settings, scene["light"], size_m, size_px, rng)
    elif scene["props"] and look.camera.fill.ends[0] < look.camera.fill.ends[1]:
        settings["fill"] = round(settings["fill"] * _ROOM_FOR_PROPS, 4)
    camera = aim(settings, size_px, sheet.mesh.points_m, rng)

    placed = _set_out(scene, 0 if scene["shape"] == "held" else look.cover, sheet, camera, things, library)
    record = scene | {"props": placed, "camera": settings}
    record |= {"paper": own_paper} if own_paper else {}
    record |= {"watermark": options.watermark} if options.watermark else {}
    return View(paper, sheet, join(things), camera, settings, record)


def _lay_sheet(scene: Scene, size_m: Size, paper: Paper, blender: Blender) -> tuple[Sheet, list[Mesh]]:
    """The sheet, and what it rests on or is held by."""
    rng, shape = stream(scene, "shape"), scene["shape"]
    if scene["style"] == "scanner":
        return pressed(size_m, paper.height), []
    grip = hand.choose_grip(size_m, rng) if shape == "held" else None
    things: list[Mesh] = []
    if scene["stock"] == "card":
        sheet, things = rigid(size_m, paper.height, CARD_THICKNESS_MM / 1000, rng), [props.card_body(size_m)]
    elif grip:
        sheet = make_sheet(shape, size_m, paper.height, rng, partial(hand.sag, grip, size_m, rng))
    elif shape == "draped":
        things = [draping.things_beneath(size_m, rng)]
        drape = partial(draping.drape, blender, things[0], size_m, rng.uniform(20, 120))
        sheet = make_sheet(shape, size_m, paper.height, rng, drape, partial(draping.tops, things[0]))
    elif shape == "rolled" or (scene["stock"] == "thermal" and shape != "curled"):
        force = 1 if shape == "rolled" else rng.uniform(0.05, 0.3)
        sheet = make_sheet(shape, size_m, paper.height, rng, partial(rolled, rng, size_m, force))
    else:
        sheet = make_sheet(shape, size_m, paper.height, rng)
    if grip:
        return hand.holding(grip, sheet, things, rng)
    return dog_eared(sheet, rng) if shape == "dog_eared" else sheet, things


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


def surround(view: View, scene: Scene, options: PhotoOptions, library: Library) -> LitScene:
    """Put a desk under the view, and light it."""
    rng = stream(scene, "room")
    room = library.choose("hdris", rng) or pick(rng, table("lighting")["styles"][scene["style"]]["rooms"])
    albedo = float(view.paper.albedo[::16, ::16].mean((0, 1)) @ LUMA)
    lighting = make_lighting(
        scene, view.settings, library.room(room), view.camera, view.sheet, albedo, stream(scene, "light")
    )
    own_desk, rng = library.choose("desks", stream(scene, "own desk")), stream(scene, "desk")
    if own_desk:
        desk = own_picture(
            library.picture(own_desk), desk_width_mm(own_desk, options) / 1000, view.camera, rng
        )
    else:
        desk = make_desk(scene["desk"], view.camera, rng)
    if scene.get("underneath"):
        desk = with_papers(desk, view, lighting.lamp_m, stream(scene, "underneath"))
    view.record.update({"desk": own_desk or scene["desk"], "room": room})
    return LitScene(view, desk, lighting)
