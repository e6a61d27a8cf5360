"""Read FUNSD folders, ours or anyone's."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from merit.errors import MeritError
from merit.files import read_text
from merit.geometry import corners_of
from merit.model import OTHER, Box, Entity, Word

_IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".webp")
MAX_ANNOTATION_MB = 32


@dataclass(frozen=True)
class FunsdPage:
    annotation: Path
    image: Path | None


def find_pages(folder: Path) -> list[FunsdPage]:
    """Each file in an `annotations` folder at any depth, with its image from `images` beside that."""
    pages = []
    for annotations in sorted(d for d in [folder, *folder.rglob("*")] if d.name.lower() == "annotations"):
        beside = [
            d for d in annotations.resolve().parent.iterdir() if d.name.lower() == "images" and d.is_dir()
        ]
        images = {
            f.stem: f for d in beside for f in sorted(d.iterdir()) if f.suffix.lower() in _IMAGE_SUFFIXES
        }
        files = sorted(f for f in annotations.iterdir() if f.suffix.lower() == ".json" and f.name[0] != ".")
        pages += [FunsdPage(file, images.get(file.stem)) for file in files]
    return pages


def read_form(path: Path) -> list[Entity]:
    """The entities, with ids from 0, links on both ends and a quad for each word.

    Words without text, which real FUNSD files have, are left out, and so are entities without words.
    """
    try:
        data = json.loads(read_text(path, MAX_ANNOTATION_MB))
        entities = [(raw["id"], _entity(raw)) for raw in data["form"]]
        kept = [(old, entity) for old, entity in entities if entity["words"]]
        ids = {old: new for new, (old, _) in enumerate(kept)}
        if len(ids) < len(kept):
            raise ValueError("two entities have one id")
        pairs = (link for raw in data["form"] for link in raw.get("linking") or ())
        links = dict.fromkeys((ids[a], ids[b]) for a, b in pairs if a in ids and b in ids and a != b)
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError, RecursionError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise MeritError(f"{path}: not a FUNSD annotation: {cause}") from None
    form = [entity for _, entity in kept]
    for number, entity in enumerate(form):
        entity["id"] = number
    for link in links:
        for end in link:
            form[end]["linking"].append(list(link))
    return form


def _box(raw: Any) -> Box:
    left, top, right, bottom = (round(float(number)) for number in raw)
    return [min(left, right), min(top, bottom), max(left, right), max(top, bottom)]


def _entity(raw: dict[str, Any]) -> Entity:
    words = []
    for word in raw["words"]:
        if str(word["text"]).strip():
            box = _box(word["box"])
            quad = [[float(x), float(y)] for x, y in word.get("quad") or corners_of(box)]
            words.append(
                Word(text=str(word["text"]), box=box, quad=quad if len(quad) == 4 else corners_of(box))
            )
    entity = Entity(
        id=0,
        text=str(raw.get("text") or " ".join(word["text"] for word in words)),
        box=_box(raw["box"]),
        label=str(raw.get("label") or OTHER),
        linking=[],
        words=words,
    )
    entity.update({key: raw[key] for key in ("field", "derived", "wrap", "cell") if key in raw})  # type: ignore[typeddict-item]
    return entity
