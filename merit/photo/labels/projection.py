"""A flat page's labels, carried over the bent sheet and through the lens."""

from functools import partial
from typing import Any

import numpy as np

from merit.geometry import around, boxes_around
from merit.model import Annotation, Area, Box, Entity, Hidden, Outline, Page, Scene, Word
from merit.photo.labels import quads
from merit.photo.labels.marks import hull
from merit.photo.labels.regions import areas_in_photo, carried, regions_in_photo
from merit.photo.mesh import Array, dot, unit
from merit.photo.scene.view import View

_ALONG, _ACROSS = 13, 3  # points tested over each word
_GRAZING = np.cos(np.radians(78))  # print seen at a flatter angle than this cannot be read
_CURVED_PX = 2  # a line that strays further from straight gets a polygon
_IN_FRONT_M = 2e-5


def reproject(page: Page, view: View, unreadable: list[str], characters: bool) -> Annotation:
    """`unreadable` gives, for each word, a reason to hide it even if it is in plain sight, or nothing."""
    flat = page.annotation
    words = [word for entity in flat["form"] for word in entity["words"]]
    size_px = np.array(flat["page"]["size_px"], float)
    uv = quads.spread(quads.of(words) / size_px, _ALONG, _ACROSS)
    points_m, normals = view.sheet.locate(uv)
    outlines = quads.hugging(view.camera.project(points_m)[..., :2])
    reasons = _why_hidden(view, uv, points_m, normals, outlines)
    reasons = [reason or other for reason, other in zip(reasons, unreadable, strict=True)]
    seen: list[Word] = [
        {key: value for key, value in word.items() if key != "characters"} | {"box": box, "quad": quad}  # type: ignore[misc]
        for word, box, quad in zip(words, _boxes(outlines, view), _rounded(outlines), strict=True)
    ]
    if characters:
        _add_characters(words, seen, size_px, view)

    form: list[Entity] = []
    hidden: list[Hidden] = []
    whole: set[int] = set()
    lines, outcomes = [], zip(words, seen, reasons, strict=True)
    for entity in flat["form"]:
        mine = [next(outcomes) for _ in entity["words"]]
        about: Any = {key: entity[key] for key in ("label", "field", "added") if key in entity}
        kept = [word for _, word, reason in mine if not reason]
        about |= {"entity": len(form)} if kept else {}
        hidden += [{"text": word["text"]} | about | {"reason": reason} for word, _, reason in mine if reason]
        if kept:
            text = entity["text"] if len(kept) == len(mine) else " ".join(word["text"] for word in kept)
            form.append(entity | {"text": text, "box": around(word["box"] for word in kept), "words": kept})
            form[-1].pop("polygon", None)
            if len(kept) == len(mine):
                whole.add(entity["id"])
            else:
                form[-1].pop("latex", None)
            lines.append([word for word, _, reason in mine if not reason])
    _add_polygons(form, _lines(lines) / size_px, view)

    lettered = [
        not reason and any(map(str.isalnum, word["text"]))
        for word, reason in zip(words, reasons, strict=True)
    ]
    heights_px = quads.heights(outlines[np.array(lettered, bool)])
    measured: Scene = {
        "waviness": round(view.sheet.waviness, 5),
        "min_text_height_px": round(float(heights_px.min()), 1) if len(heights_px) else None,
    }
    by_flat_id, shown = {entity["id"]: entity for entity in form}, partial(_shown, size_px=size_px, view=view)
    # Print that is blurred or partly covered is still in the photo.
    glimpsed = [
        Area(reason=r, box=w["box"], quad=w["quad"]) for w, r in zip(words, reasons, strict=True) if r
    ]
    marks = zip(flat["marks"], carried(flat["marks"], size_px, view, 7), shown(flat["marks"]), strict=True)
    photo = flat | {
        "form": _renumbered(form),
        "hidden": [*flat["hidden"], *hidden],
        "marks": [
            there | {"box": _boxes(view.in_photo(hull(mark, page) / size_px)[None], view)[0]}
            for mark, there, share in marks
            if share >= 0.5
        ],
        "ignore": areas_in_photo([*flat.get("ignore", []), *glimpsed], size_px, view, shown),
        "page": flat["page"] | {"size_px": list(view.camera.size_px)},
        "scene": view.record | measured,
    }
    if "regions" in flat:
        photo["regions"] = regions_in_photo(flat["regions"], by_flat_id, whole, size_px, view, shown)
    return photo


def _why_hidden(view: View, uv: Array, points_m: Array, normals: Array, outlines: Array) -> list[str]:
    """A word is hidden as soon as any part of it is, since a part is enough to misread it."""
    camera = view.camera.pinhole()
    screen = camera.project(points_m)
    found, nearness = view.sight.probe(screen[..., :2].reshape(-1, 2))
    found, nearness = found.reshape(uv.shape[:-1]), nearness.reshape(uv.shape[:-1])
    behind = nearness - screen[..., 2] > _IN_FRONT_M * screen[..., 2] ** 2
    torn = np.zeros_like(behind)
    if view.paper.cut is not None:
        last = np.array(view.paper.cut.shape[::-1]) - 1
        at = np.clip(uv * (last + 1), 0, last).astype(int)
        torn = view.paper.cut[at[..., 1], at[..., 0]] < 128
    tests = {
        "torn_off": torn,
        "out_of_frame": (outlines < -0.5) | (outlines > np.array(camera.size_px) + 0.5),
        "facing_away": dot(normals, unit(camera.position_m - points_m)) < _GRAZING,
        "under_prop": behind & (found >= len(view.sheet.mesh.faces)),
        "under_fold": behind,
    }
    return np.select([failed.any((1, 2)) for failed in tests.values()], list(tests), "").tolist()


def _rounded(outlines: Array) -> list[Outline]:
    return (outlines.round(2) + 0.0).tolist()


def _boxes(outlines: Array, view: View) -> list[Box]:
    return boxes_around(outlines.round(2), view.camera.size_px)


def _add_characters(words: list[Word], seen: list[Word], size_px: Array, view: View) -> None:
    flat = [character for word in words for character in word.get("characters", [])]
    outlines = iter(_rounded(quads.hugging(view.in_photo(quads.spread(quads.of(flat) / size_px, 2, 2)))))
    for word, target in zip(words, seen, strict=True):
        if "characters" in word:
            target["characters"] = [{"text": c["text"], "quad": next(outlines)} for c in word["characters"]]


def _lines(lines: list[list[Word]]) -> Array:
    """The rectangle around each line's words on the flat page, along their own direction of writing."""
    outlines, counts = (
        quads.of([word for words in lines for word in words]),
        np.array(list(map(len, lines)), int),
    )
    starts = counts.cumsum() - counts
    along = unit(np.add.reduceat(outlines[:, 1] - outlines[:, 0], starts))
    axes = np.stack([along, along[:, ::-1] * (-1, 1)], 1)
    local = np.einsum("wca,wba->wcb", outlines, axes.repeat(counts, 0)).reshape(-1, 2)
    ends = np.stack([np.minimum.reduceat(local, 4 * starts), np.maximum.reduceat(local, 4 * starts)], 1)
    return np.stack([ends[:, [0, 1, 1, 0], 0], ends[:, [0, 0, 1, 1], 1]], 2) @ axes


def _add_polygons(form: list[Entity], lines_uv: Array, view: View) -> None:
    edges = view.in_photo(quads.spread(lines_uv, 17, 2))
    chords = unit(edges[:, :, -1:] - edges[:, :, :1])
    curved = np.abs(quads.cross(edges - edges[:, :, :1], chords)).max((1, 2)) > _CURVED_PX
    for index in np.flatnonzero(curved):
        outline = np.vstack([edges[index, 0], edges[index, 1, ::-1]])
        form[index]["polygon"] = _rounded(np.clip(outline, 0, view.camera.size_px)[None])[0]


def _renumbered(form: list[Entity]) -> list[Entity]:
    ids = {entity["id"]: number for number, entity in enumerate(form)}
    for entity in form:
        entity["linking"] = [[ids[a], ids[b]] for a, b in entity["linking"] if a in ids and b in ids]
        entity["id"] = ids[entity["id"]]
    return form


def _shown(things: list[Any], size_px: Array, view: View) -> Array:
    """The share of each that is in plain sight."""
    if not things:
        return np.empty(0)
    uv = quads.spread(quads.of(things) / size_px, 7, 7)
    points_m, normals = view.sheet.locate(uv)
    seen_px = view.camera.project(points_m)[..., :2]
    each_uv, each_m, each_normal = (
        values.reshape(-1, 1, 1, values.shape[-1]) for values in (uv, points_m, normals)
    )
    reasons = _why_hidden(view, each_uv, each_m, each_normal, seen_px.reshape(-1, 1, 2))
    return np.array([not reason for reason in reasons]).reshape(-1, 49).mean(1)
