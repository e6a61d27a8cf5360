"""Dewarping: a folder for each photo, with its flat page, the words on both, and the maps between them."""

import io
from collections.abc import Mapping
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray
from scipy.interpolate import make_interp_spline

from merit.dataset.examples import Example, Selection
from merit.exports.destination import Destination
from merit.files import reading
from merit.photo.labels.dense import SUFFIX, packed


def write(selection: Selection, destination: Destination) -> None:
    mapped = bool(set(selection.run.header.photos.dense) - {"characters"})
    for example in selection:
        folder = f"{example.split}/{example.id}"
        destination.write(f"{folder}/photo.jpg", example.image())
        destination.write(f"{folder}/flat.png", example.flat.image())
        destination.write(f"{folder}/words.json", orjson.dumps(row(example)))
        if mapped:
            with reading(example.sample.extra_path(SUFFIX)):
                maps = example.sample.extra_path(SUFFIX).read_bytes()
            destination.write(f"{folder}/maps.npz", maps)
            for name, array in inv3d_maps(np.load(io.BytesIO(maps)), example.size_px).items():
                destination.write(f"{folder}/{name}.npz", packed({name: array}))
        destination.done(example)
    if not mapped:
        destination.notes.append(
            "the run has no maps, so photos come with their flat pages alone; "
            "for maps, generate with `photos: {dense: [uv, backward, mask]}`"
        )


def row(example: Example) -> dict[str, Any]:
    return {"photo": _words(example), "flat": _words(example.flat)}


def inv3d_maps(maps: Mapping[str, NDArray[Any]], size_px: list[int]) -> dict[str, NDArray[np.float32]]:
    """The maps that the run has, in Inv3D's conventions."""
    converted = {}
    if "backward" in maps:
        # Inv3D's grid runs from corner to corner of the page, where ours stands in the middle of its cells.
        backward = maps["backward"]
        middles, ends = (np.arange(len(backward)) + 0.5) / len(backward), np.linspace(0, 1, len(backward))
        for axis in (0, 1):
            backward = make_interp_spline(middles, backward, k=1, axis=axis)(ends)
        # Its 0 and 1 are the middles of the photo's first and last pixels.
        converted["warped_BM"] = ((backward * size_px - 0.5) / np.subtract(size_px, 1))[..., ::-1]
    if "uv" in maps:
        u, v = np.moveaxis(maps["uv"], -1, 0)
        converted["warped_UV"] = np.stack([np.ones_like(u), 1 - v, u], -1) * (u >= 0)[..., None]
    return {name: np.ascontiguousarray(array, np.float32) for name, array in converted.items()}


def _words(example: Example) -> list[dict[str, Any]]:
    return [{"text": word["text"], "quad": word["quad"]} for word in example.words]
