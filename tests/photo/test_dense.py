from copy import deepcopy

import cv2
import numpy as np
import pytest

from merit.geometry import corners_of
from merit.model import Page

EVERYTHING = ["uv", "backward", "depth", "normals", "albedo", "mask", "corners"]
TILTED = {"distortion": -0.08, "pitch_deg": 18, "roll_deg": 25}


def likeness(a, b):
    """The correlation of two pictures' fine detail."""
    greys = (cv2.cvtColor(image, cv2.COLOR_RGB2GRAY).astype(np.float32) for image in (a, b))
    details = [
        (cv2.GaussianBlur(grey, (0, 0), 1) / cv2.GaussianBlur(grey, (0, 0), 6))[8:-8, 8:-8].ravel()
        for grey in greys
    ]
    return np.corrcoef(details)[0, 1]


@pytest.mark.parametrize(
    "options",
    [{"shape": "curled"}, {"shape": "folded_many"}, {"shape": "lightly_crumpled"}, {"style": "scanner"}],
    ids=str,
)
def test_unwarping_gives_back_the_page(shoot, page, options):
    shot = shoot(size=(720, 960), camera=TILTED, dense=["backward"], **options)
    at = (
        cv2.resize(shot.dense["backward"], page.image.shape[1::-1]) * np.float32(shot.image.shape[1::-1])
        - 0.5
    )
    flat = cv2.remap(shot.image, at, None, cv2.INTER_LINEAR)
    assert likeness(flat, page.image) > 0.9
    assert likeness(flat, page.image) > max(
        likeness(np.roll(flat, by, axis), page.image) for by in (-1, 1) for axis in (0, 1)
    )


def test_the_arrays_agree_with_the_photo_and_each_other(shoot, page):
    shot = shoot(shape="curled", camera=TILTED | {"distortion": 0}, dense=EVERYTHING)
    dense, (height, width, _) = shot.dense, shot.image.shape
    assert sorted(dense) == sorted(EVERYTHING)
    mask = dense["mask"] > 0
    assert 0.2 < mask.mean() < 0.9 and (dense["uv"][~mask] == -1).all()

    inside = cv2.erode(dense["mask"], np.ones((7, 7), np.uint8)) > 0
    printed = cv2.remap(
        cv2.blur(page.image, (2, 2)),
        dense["uv"] * np.float32(page.image.shape[1::-1]),
        None,
        cv2.INTER_LINEAR,
    )
    for picture in (shot.image, dense["albedo"]):
        assert np.corrcoef(printed[inside][:, 1], picture[inside][:, 1])[0, 1] > 0.8

    outline = np.argwhere(mask)[:, ::-1] + 0.5
    for corner, uv in zip(dense["corners"], [(0, 0), (1, 0), (1, 1), (0, 1)], strict=True):
        nearest = np.linalg.norm(outline - corner, axis=1).argmin()
        assert np.linalg.norm(outline[nearest] - corner) < 2
        assert dense["uv"][mask][nearest] == pytest.approx(uv, abs=0.02)

    focal_px = shot.annotation["scene"]["camera"]["focal_mm"] / 36 * max(width, height)
    x, y = np.meshgrid(np.arange(width) + 0.5 - width / 2, height / 2 - 0.5 - np.arange(height))
    points = np.dstack([x / focal_px, y / focal_px, -np.ones_like(x)]) * dense["depth"][..., None]
    normals = np.cross(*np.gradient(points, axis=(0, 1)))
    normals /= np.linalg.norm(normals, axis=2, keepdims=True)
    assert np.percentile((normals * dense["normals"]).sum(2), 10) > 0.99


def test_characters_follow_their_words(shoot, page):
    annotation = deepcopy(page.annotation)
    for word in (entity["words"][0] for entity in annotation["form"]):
        left, top, right, bottom = word["box"]
        cuts = np.linspace(left, right, len(word["text"]) + 1)
        word["characters"] = [
            {"text": letter, "quad": corners_of([a, top, b, bottom])}
            for letter, a, b in zip(word["text"], cuts, cuts[1:], strict=False)
        ]
    lettered = Page(page.image, annotation)
    assert not any("characters" in word for word in shoot(page=lettered).words)
    words = shoot(page=lettered, shape="curled", camera=TILTED, dense=["characters"]).words
    assert words
    for word in words:
        assert "".join(character["text"] for character in word["characters"]) == word["text"]
        assert word["characters"][0]["quad"][0] == pytest.approx(word["quad"][0], abs=1)
        assert word["characters"][-1]["quad"][2] == pytest.approx(word["quad"][2], abs=1)
