"""Pictures in colour: the ground of a card, a band across a page, a chip, and a likeness of nobody."""

import colorsys
import io
from random import Random
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from merit.layouts.looks import mix
from merit.schema import asset

_PX_PER_MM = 10
_LONGEST_PX = 1400
_SMOOTH = 2  # shapes are drawn this many times larger, and reduced


def to_png(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG", compress_level=1)
    return buffer.getvalue()


def kindred(colour: str, turn: float) -> str:
    """A colour as dark, further round the circle of hues."""
    hue, light, saturation = colorsys.rgb_to_hls(*(c / 255 for c in bytes.fromhex(colour)))
    return bytes(round(255 * c) for c in colorsys.hls_to_rgb((hue + turn) % 1, light, saturation)).hex()


def _wash(size: tuple[int, int], first: str, second: str, rng: Random) -> Image.Image:
    """A gradient with a faint figure on it, so that text of one colour can be read all over."""
    width, height = size
    ends = np.array([list(bytes.fromhex(colour)) for colour in (first, second)], np.float32)
    across = rng.random()
    ramp = np.add.outer(np.linspace(0, 1 - across, 16), np.linspace(0, across, 16))[..., None]
    small = Image.fromarray((ends[0] + ramp * (ends[1] - ends[0])).astype(np.uint8))
    image = small.resize(size, Image.Resampling.BILINEAR)
    layer = Image.new("L", (width * _SMOOTH, height * _SMOOTH))
    draw, (w, h), x = ImageDraw.Draw(layer), layer.size, np.linspace(0, layer.width, 90)
    figure, phase, waves = (
        rng.choice(["none", "waves", "discs", "slants", "dots", "swell"]),
        rng.random() * 6,
        rng.uniform(3, 9),
    )
    for n in range(26 if figure == "waves" else 0):
        y = h * (0.1 + n / 32 + 0.16 * np.sin(x / w * waves + phase + n / 6))
        draw.line(list(zip(x, y, strict=True)), 200, 2 * _SMOOTH)
    for n in range(rng.randint(2, 5) if figure == "discs" else 0):
        cx, cy, radius = rng.uniform(0.4, 1.1) * w, rng.random() * h, rng.uniform(0.12, 0.4) * w
        draw.ellipse((cx - radius, cy - radius, cx + radius, cy + radius), 70 + 45 * n)
    for n in range(4 if figure == "slants" else 0):
        left = w * (0.45 + 0.13 * n)
        draw.polygon([(left, h), (left + h * waves / 9, 0), (2 * w, 0), (2 * w, h)], 60 * (n + 1))
    for column, row in np.ndindex(*(30, 30 * h // w + 1) if figure == "dots" else (0, 0)):
        cx, cy, radius = column * w / 29, row * w / 29, column * w / 2900
        draw.ellipse((cx - radius, cy - radius, cx + radius, cy + radius), 170)
    for n in range(3 if figure == "swell" else 0):
        y = h * (0.55 + n / 8 + 0.12 * np.sin(x / w * waves / 2 + phase + n))
        draw.polygon([*zip(x, y, strict=True), (w, h), (0, h)], 80 * (n + 1))
    return Image.composite(
        Image.new("RGB", size, f"#{mix(first, '808080', 0.2)}"), image, layer.reduce(_SMOOTH)
    )


def draw_ground(ground: dict[str, Any], accent: str, rng: Random) -> Image.Image:
    """`ground` has its `size` and the height of its `band` in mm, and its `tone`."""
    scale = min(_PX_PER_MM, _LONGEST_PX / max(ground["size"]))
    width, height = (round(side * scale) for side in ground["size"])
    other = mix(kindred(accent, rng.uniform(-0.1, 0.1)), "000000", rng.uniform(0, 0.45))
    if ground["tone"] == "dark":
        image = _wash((width, height), accent, other, rng)
    elif ground["tone"] == "light":
        first, second = (mix(colour, "FFFFFF", rng.uniform(0.8, 0.98)) for colour in (accent, other))
        image = _wash((width, height), first, second, rng)
    else:
        image = Image.new("RGB", (width, height), "white")
    if ground["band"]:
        ends = (mix(accent, "000000", 0.5),) * 2 if ground["tone"] == "dark" else (accent, other)
        image.paste(_wash((width, round(ground["band"] * scale)), ends[0], ends[1], rng))
    return image


def draw_portrait(rng: Random) -> Image.Image:
    """Head and shoulders in flat colours, 3 wide by 4 high. It has no features, and so is nobody's face."""
    ground, skin, hair, clothes = (
        "#" + rng.choice(asset("layouts/looks")["portraits"][part])
        for part in ("ground", "skin", "hair", "clothes")
    )
    image = Image.new("RGB", (600, 800), ground)
    draw, half, top = ImageDraw.Draw(image), rng.randint(115, 145), rng.randint(120, 170)
    chin, length = top + rng.randint(340, 380), rng.choice([170, 200, 380, 500])
    draw.rounded_rectangle((280 - half, top - 30, 320 + half, top + length), min(half, length / 2), hair)
    draw.ellipse((rng.randint(-40, 40), chin + 50, rng.randint(560, 640), 1150), clothes)
    draw.rounded_rectangle(
        (240, chin - 90, 360, chin + rng.randint(90, 140)), 55, "#" + mix(skin[1:], "000000", 0.12)
    )
    draw.ellipse((300 - half, top, 300 + half, chin), skin)
    draw.chord((295 - half, top - 10, 305 + half, chin), rng.randint(185, 215), rng.randint(310, 350), hair)
    return image.reduce(_SMOOTH)


def draw_chip(rng: Random) -> Image.Image:
    """A card's contacts, 4 wide by 3 high."""
    metal = rng.choice(asset("layouts/looks")["metals"])
    image, groove = Image.new("RGBA", (400, 300)), "#" + mix(metal, "000000", 0.5)
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((0, 0, 399, 299), 45, f"#{metal}", groove, 4)
    for y in (100, 200):
        draw.line((0, y, 399, y), groove, 5)
    draw.line((200, 0, 200, 299), groove, 5)
    draw.rounded_rectangle((135, 65, 265, 235), rng.randint(10, 60), f"#{metal}", groove, 5)
    return image.reduce(_SMOOTH)
