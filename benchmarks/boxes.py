"""How far word quads are from the ink in finished photos, per paper shape, with strong lens distortion.

Only pixels are consulted. A page of words and a blank page are shot in the same scene; the ratio of the
two photos is the ink, whatever the light. A word's error is the largest, over its quad's four sides, of
the distance between the side and the outermost ink.
"""

import argparse
import json
import random
from typing import Any

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from merit.blueprint.photo_options import PhotoOptions, names
from merit.blueprint.scenes import choose_scene
from merit.geometry import corners_of
from merit.model import Annotation, Entity, Page, Scene
from merit.photo.colours import LINEAR
from merit.photo.photographer import Photo, Photographer

# Blur would move no edge, but it would make edges harder to find.
SHARP = {
    "blur_px": 0,
    "motion_px": 0,
    "f_number": 64,
    "noise": 0,
    "denoising": 0,
    "sharpening": 0,
    "jpeg_quality": 100,
}
PLAIN = {
    "preset": "mild",
    "style": "studio",
    "surface": "plain",
    "printer": "clean",
    "light": "dim",
    "shadow": "none",
}
_WORDS = ("HELM", "BID", "NINE", "KEEP", "FILM", "MEMBER", "DEN")
_ZOOM = 4  # edges are found to a quarter of a pixel


def word_page(size_px: tuple[int, int] = (1654, 2339), font_px: int = 34) -> Page:
    """An A4 page of words that stand apart. Each is a field, and is linked to its neighbour."""
    image = Image.new("RGB", size_px, "white")
    font, form = ImageFont.load_default(font_px), list[Entity]()
    columns = range(2 * font_px, size_px[0] - 5 * font_px, 7 * font_px)
    for y in range(2 * font_px, size_px[1] - 2 * font_px, 4 * font_px):
        for x in columns:
            number, text = len(form), _WORDS[len(form) % len(_WORDS)]
            ImageDraw.Draw(image).text((x, y), text, "black", font, stroke_width=font_px // 20)
            patch = np.asarray(image.crop((x - 4, y - 4, x + 6 * font_px, y + 2 * font_px)))[..., 0]
            left, top, width, height = cv2.boundingRect((patch < 128).astype(np.uint8))
            box = [x - 4 + left, y - 4 + top, x - 4 + left + width, y - 4 + top + height]
            words: Any = [{"text": text, "box": box, "quad": corners_of(box)}]
            form.append(
                Entity(
                    id=number,
                    text=text,
                    box=box,
                    label="word",
                    field=f"words.{number}",
                    linking=[],
                    words=words,
                )
            )
    for key, value in zip(form[::2], form[1::2], strict=False):
        key["linking"] = value["linking"] = [[key["id"], value["id"]]]
    info: Any = {"document": "words", "template": "words", "number": 1, "count": 1}
    info |= {"size_px": list(size_px), "size_mm": [210, 297]}
    return Page(np.asarray(image), Annotation(form=form, hidden=[], marks=[], page=info))


def _light(photo: Photo) -> Any:
    return LINEAR[cv2.imdecode(np.frombuffer(photo.image, np.uint8), cv2.IMREAD_GRAYSCALE)]


def ink_and_quads(photographer: Photographer, page: Page, scene: Scene) -> tuple[Any, Any]:
    photo = photographer.shoot(page, scene)
    blank = photographer.shoot(Page(np.full_like(page.image, 255), page.annotation), scene)
    quads = np.array([word["quad"] for entity in photo.annotation["form"] for word in entity["words"]])
    return 1 - _light(photo) / np.maximum(_light(blank), 1e-4), quads


def errors_px(ink: Any, quads: Any) -> list[float]:
    errors = []
    for quad in quads:
        sides = np.roll(quad, -1, 0) - quad
        outward = sides[:, ::-1] * (1, -1) / np.linalg.norm(sides, axis=1, keepdims=True)
        reach = max(4.0, 0.6 * np.linalg.norm(sides[1]))  # half way to the next word, at most
        low, high = np.maximum(quad.min(0) - reach, 0).astype(int), (quad.max(0) + reach).astype(int)
        patch = cv2.resize(ink[low[1] : high[1], low[0] : high[0]], None, fx=_ZOOM, fy=_ZOOM)
        points = (np.argwhere(patch > patch.max() / 2)[:, ::-1] + 0.5) / _ZOOM + low
        beyond = ((points[:, None] - quad) * outward).sum(2)
        beyond = beyond[beyond.max(1) < reach]
        errors.append(float(np.abs(beyond.max(0)).max()) if len(beyond) else np.inf)
    return errors


def options_for(shape: str, seed: int, **more: Any) -> PhotoOptions:
    """Barrel and pincushion by turns, several times as strong as the default."""
    lens = {"distortion": 0.08 if seed % 2 else -0.08}
    return PhotoOptions(**PLAIN | {"shape": shape, "prop_count": 0, "camera": SHARP | lens} | more)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--scenes", type=int, default=4, help="for each shape")
    parser.add_argument("--quick", action="store_true", help="one scene for each shape")
    arguments = parser.parse_args()
    page, figures = word_page(), {}
    with Photographer(PhotoOptions()) as photographer:
        for number, shape in enumerate(names("shape")):
            errors = []
            for seed in range(100 * number, 100 * number + (1 if arguments.quick else arguments.scenes)):
                photographer.options = options_for(shape, seed)
                scene = choose_scene(photographer.options, random.Random(seed))
                errors += errors_px(*ink_and_quads(photographer, page, scene))
            median, high = np.percentile(errors, [50, 95]).round(2).tolist()
            figures[shape] = {"words": len(errors), "median_px": median, "95th_percentile_px": high}
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
