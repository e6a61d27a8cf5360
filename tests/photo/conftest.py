import io
import random
from dataclasses import dataclass

import cv2
import numpy as np
import pytest

from benchmarks.boxes import PLAIN, SHARP, word_page
from merit.blueprint.photo_options import PhotoOptions
from merit.blueprint.scenes import choose_scene
from merit.photo.photographer import Photographer


@dataclass
class Shot:
    file: bytes
    annotation: dict
    dense: dict

    @property
    def image(self):
        return cv2.imdecode(np.frombuffer(self.file, np.uint8), cv2.IMREAD_COLOR_RGB)

    @property
    def words(self):
        return [word for entity in self.annotation["form"] for word in entity["words"]]

    def hidden(self, reason=None):
        return {word["field"] for word in self.annotation["hidden"] if reason in (None, word["reason"])}


@pytest.fixture(scope="session")
def photographer():
    with Photographer(PhotoOptions(device="cpu")) as running:
        yield running


@pytest.fixture(scope="session")
def page():
    """Large print, so that it can be read in a small photo."""
    return word_page((827, 1170), 22)


@pytest.fixture
def shoot(photographer, page):
    """A small, sharp photo of a flat sheet, but for the options given."""

    def shoot_(seed=0, page=page, camera=None, by=photographer, stock="paper", **options):
        plain = PLAIN | {"size": (480, 640), "shape": "flat", "prop_count": 0, "light": "normal"}
        by.options = PhotoOptions(**plain | options, camera=SHARP | (camera or {}))
        photo = by.shoot(page, choose_scene(by.options, random.Random(seed), stock))
        dense = dict(np.load(io.BytesIO(photo.extras[".dense.npz"]))) if photo.extras else {}
        return Shot(photo.image, photo.annotation, dense)

    return shoot_
