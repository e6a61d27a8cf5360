"""The named choices for one photo. Everything continuous derives later from the scene's seed."""

import random

from merit.blueprint.photo_options import PhotoOptions
from merit.model import Scene


def choose_scene(options: PhotoOptions, rng: random.Random) -> Scene:
    scene: Scene = {
        "seed": rng.getrandbits(48),
        "style": _pick(options.style, rng),
        "shape": _pick(options.shape, rng),
        "surface": _pick(options.surface, rng),
        "printer": _pick(options.printer, rng),
    }
    if scene["style"] == "scanner":  # the lid presses the sheet flat and shuts the room out
        light = _pick(options.scanner, rng)
        return scene | {"shape": "flat", "light": light, "desk": "lid", "shadow": "none", "props": []}
    light, shadow = _pick(options.light, rng), _pick(options.shadow, rng)
    return scene | {
        "light": light,
        "desk": _pick(options.desk, rng),
        "shadow": "none" if light == "flash" else shadow,  # nothing stands between a flash and the page
        "props": [_pick(options.props, rng) for _ in range(rng.randint(*options.prop_count))],
    }


def _pick(weights: dict[str, float], rng: random.Random) -> str:
    left = rng.random() * sum(weights.values())
    for name, weight in weights.items():
        left -= weight
        if left < 0:
            return name
    return next(reversed(weights))
