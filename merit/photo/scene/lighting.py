"""A room and a lamp, scaled to the wanted exposure so that a render needs no metering."""

import colorsys
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.random import Generator

from merit.model import CameraSettings, Scene
from merit.photo.colours import LUMA, from_kelvin, table
from merit.photo.mesh import Array, Mesh, dot, join, unit
from merit.photo.paper.sheet import Sheet
from merit.photo.scene import shadows
from merit.photo.scene.camera import Camera

ROOM_PX = (128, 64)
_GLARE = 0.4  # the chance that a card mirrors the lamp
_BRIGHTEST = 14  # times the room's mean. The lamp plays the sun's part, and casts the sharp shadows


@dataclass(frozen=True)
class Lighting:
    room: Array  # an equirectangular map
    lamp_m: Array
    lamp_radius_m: float
    lamp_strength: Array  # RGB; 1 lights white to 1 from a metre away
    shade: Mesh  # casts shadows and is never seen
    level: float  # the brightness that lit paper is meant to have

    def direct(self, points_m: Array, normals: Array) -> Array:
        """The lamp's unshadowed light at a strength of 1."""
        return _direct(self.lamp_m, points_m, normals)


def _direct(lamp_m: Array, points_m: Array, normals: Array) -> Array:
    to_lamp = lamp_m - points_m
    return np.maximum(dot(to_lamp, normals), 0) / dot(to_lamp, to_lamp) ** 1.5


@cache
def room_directions() -> tuple[Array, Array]:
    """Where each pixel of a room looks, as Blender maps it, and its solid angle."""
    width, height = ROOM_PX
    around, down = np.meshgrid(
        (0.5 - (np.arange(width) + 0.5) / width) * 2 * np.pi, (np.arange(height) + 0.5) / height * np.pi
    )
    directions = np.dstack([np.sin(down) * np.cos(around), np.sin(down) * np.sin(around), np.cos(down)])
    return directions, np.sin(down) * 2 * np.pi**2 / (width * height)


def on_level_white(room: Array) -> Array:
    """The colour of a white, level surface in the room."""
    directions, solid_angles = room_directions()
    return np.einsum("yx,yxc->c", np.maximum(directions[..., 2], 0) * solid_angles, room) / np.pi


def make_lighting(
    scene: Scene,
    settings: CameraSettings,
    hdri: Array,
    camera: Camera,
    sheet: Sheet,
    albedo: float,
    rng: Generator,
) -> Lighting:
    light = table("lighting")["lights"][scene["light"]]
    ranges = table("lighting")["styles"][scene["style"]] | light
    drawn = {
        name: rng.uniform(*ends) for name, ends in ranges.items() if name not in ("rooms", "grain", "level")
    }
    lamp_colour, room_colour = from_kelvin(drawn["lamp_kelvin"]), from_kelvin(drawn["room_kelvin"])
    if scene["light"] == "coloured":
        hue = rng.uniform(0.3, 0.95) if rng.random() < 0.8 else rng.random()
        lamp_colour = _vivid(hue, rng.uniform(0.45, 0.92))
        room_colour = _vivid(hue + rng.normal(0, 0.22), rng.uniform(0.05, 0.55))
        drawn["distance_m"] /= 2  # a coloured lamp is a small one, and its light falls off across the page
    elif scene["light"] == "uneven":
        hue = rng.uniform(0.35, 1.0) if rng.random() < 0.85 else rng.random()
        lamp_colour = _vivid(hue, rng.uniform(0.75, 1))
        room_colour = _vivid(hue + rng.normal(0, 0.25), rng.uniform(0, 0.5))
    elif scene["light"] == "dim":
        cast = from_kelvin(rng.uniform(6000, 12000))
        lamp_colour, room_colour = lamp_colour * cast, room_colour * cast

    distance_m = max(drawn["distance_m"], (1 if scene["light"] == "uneven" else 2.5) * camera.position_m[2])
    heading, elevation = rng.uniform(0, 2 * np.pi), np.radians(drawn["elevation_deg"])
    lamp_m = distance_m * np.array([np.cos(heading), np.sin(heading), np.tan(elevation)]) * np.cos(elevation)
    middle_m = sheet.mesh.points_m.mean(0)
    lamp_m[2] += sheet.mesh.points_m[:, 2].max()
    if scene["stock"] == "card" and rng.random() < _GLARE:  # the camera sees the lamp mirrored near the card
        glint_m = middle_m + np.r_[rng.uniform(-0.9, 0.9, 2) * sheet.size_m, 0]
        lamp_m = glint_m + unit((glint_m - camera.position_m) * (1, 1, -1)) * distance_m
    share, softness, shade = drawn["lamp_share"], drawn["softness"], join([])
    edge = rng.uniform(0, 2 * np.pi) if scene["shadow"] == "furniture" else rng.normal(-np.pi / 2, 0.9)
    spot_m = np.array([np.cos(edge) * sheet.size_m[0], np.sin(edge) * sheet.size_m[1], 0])
    sharpest = softness if scene["light"] == "sun" else rng.uniform(0.008, 0.04)
    if scene["light"] == "flash":
        lamp_m = camera.position_m + camera.rotation @ (0.012, -0.008, 0)
        share, softness, lamp_colour = rng.uniform(0.7, 0.9), 0.008, from_kelvin(rng.uniform(5800, 7200))
    elif scene["shadow"] == "person":  # the lamp goes where it throws the phone's shadow on the page
        spot_m = spot_m * rng.uniform(0.15, 0.55) + middle_m
        lamp_m = spot_m + unit(camera.position_m - spot_m) * max(distance_m, 1.3)
        softness, shade = sharpest, shadows.person(camera, rng)
    elif scene["shadow"] == "furniture":
        softness, shade = sharpest, shadows.furniture(lamp_m, spot_m * rng.uniform(0, 0.3) + middle_m, rng)

    if (
        scene["shadow"] != "none" and scene["light"] != "sun"
    ):  # what fills a shadow is mostly skylight, and phones lift it
        share, room_colour = min(share, 0.68), room_colour * from_kelvin(rng.uniform(6500, 10000))

    level = rng.uniform(*light["level"]) * 2 ** settings["exposure_ev"]
    balance = np.exp(settings["white_balance"] * np.array([1, 0, -1])) * rng.lognormal(0, 0.012, 3)
    white = (share * lamp_colour + (1 - share) * room_colour) * balance
    # Metered between luminance and the strongest channel, which coloured light would otherwise clip.
    gain = balance * level / albedo / (0.6 * (white @ LUMA) + 0.4 * white.max())
    reach = np.percentile(_direct(lamp_m, sheet.mesh.points_m, sheet.mesh.normals), 75)
    room = _tamed(hdri, rng)
    if "one_sided" in drawn:
        room += (_window(heading + rng.normal(0, 0.5)) - room) * drawn["one_sided"]
    return Lighting(
        (room * (1 - share) * room_colour * gain).astype(np.float32),
        lamp_m,
        softness * float(np.linalg.norm(lamp_m)),
        share * lamp_colour * gain / max(reach, 0.2 / (lamp_m @ lamp_m)),
        shade,
        level,
    )


def _window(heading: float) -> Array:
    """A room that is lit from one side, and lights a level surface to white."""
    towards = room_directions()[0] @ unit([np.cos(heading), np.sin(heading), 0.65])
    room = np.exp(5 * towards)[..., None].repeat(3, 2)
    return room / on_level_white(room)


def _vivid(hue: float, saturation: float) -> Array:
    colour = np.array(colorsys.hsv_to_rgb(hue % 1, saturation, 1))
    return colour / (colour @ LUMA)


def _tamed(hdri: Array, rng: Generator) -> Array:
    """Turned at random, with its sun clipped, and balanced so that it lights a level surface to white."""
    room = np.roll(np.maximum(np.nan_to_num(hdri, posinf=6e4), 1e-6), rng.integers(ROOM_PX[0]), 1)
    for _ in range(3):
        brightness = room @ LUMA
        room = room * np.minimum(1, _BRIGHTEST * brightness[: ROOM_PX[1] // 2].mean() / brightness)[..., None]
    return room / on_level_white(room)
