"""The named choices for one photo. Everything continuous derives later from the scene's seed."""

import random

from merit.blueprint.photo_options import Look, PhotoOptions
from merit.model import Scene, Stock

OF_THE_PAGE = ("print", "printer", "added", "language")  # choices that a solved scene does not depend on


def choose_scene(
    options: PhotoOptions, rng: random.Random, stock: Stock = "paper", language: str = "en"
) -> Scene:
    """`language` is that of the stamps and notes that are added."""
    look = options.look(stock)
    scene = _surroundings(look, rng) | {"stock": stock, "print": _pick(look.print, rng)}
    if rng.random() < look.underneath and scene["style"] != "scanner":
        scene["underneath"] = True
    if added := [
        name for name, chance in (("stamp", look.stamps), ("note", look.notes)) if rng.random() < chance
    ]:
        scene |= {"added": added, "language": language}
    return scene


def _surroundings(look: Look, rng: random.Random) -> Scene:
    scene: Scene = {
        "seed": rng.getrandbits(48),
        "style": _pick(look.style, rng),
        "shape": _pick(look.shape, rng),
        "surface": _pick(look.surface, rng),
        "printer": _pick(look.printer, rng),
    }
    if scene["style"] == "scanner":  # the lid presses the sheet flat and shuts the room out
        light = _pick(look.scanner, rng)
        return scene | {"shape": "flat", "light": light, "desk": "lid", "shadow": "none", "props": []}
    light, shadow = _pick(look.light, rng), _pick(look.shadow, rng)
    return scene | {
        "light": light,
        "desk": _pick(look.desk, rng),
        "shadow": "none" if light == "flash" else shadow,  # nothing stands between a flash and the page
        "props": [_pick(look.props, rng) for _ in range(rng.randint(*look.prop_count))],
    }


def _pick(weights: dict[str, float], rng: random.Random) -> str:
    left = rng.random() * sum(weights.values())
    for name, weight in weights.items():
        left -= weight
        if left < 0:
            return name
    return next(reversed(weights))
