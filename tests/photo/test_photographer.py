import io
import os
import random
import signal
from ctypes.util import find_library

import cv2
import numpy as np
import pytest
from PIL import Image

from merit.blueprint.photo_options import PhotoOptions, names
from merit.blueprint.scenes import choose_scene
from merit.errors import MeritError, ToolError
from merit.images import NOTICE
from merit.model import Page
from merit.photo.photographer import Photographer
from merit.photo.render import kernels
from merit.photo.render.blender import check_device
from merit.photo.render.programs import find_blender

BUSY = {"shape": "dog_eared", "surface": "torn", "shadow": "person", "prop_count": 3, "cover": 1}
NEEDS_GL = pytest.mark.skipif(not find_library("EGL_mesa"), reason="EEVEE needs OpenGL: install libegl-mesa0")


@pytest.mark.parametrize("engine", ["cycles", pytest.param("eevee", marks=NEEDS_GL)])
def test_engines_draw_one_scene_and_give_the_same_labels(shoot, engine):
    options = BUSY | {"size": (300, 400), "camera": {"distortion": 0.05}}
    if engine == "eevee":  # it lets the room's light through a person, and is slow to compile a tear's shader
        options |= {"shadow": "none", "surface": "plain"}
    split, whole = shoot(**options), shoot(engine=engine, samples=8 if engine == "cycles" else 2, **options)
    assert split.hidden() and split.words
    assert whole.annotation == split.annotation
    assert whole.file != split.file
    assert cv2.PSNR(whole.image, split.image) > (29 if engine == "cycles" else 23)


def test_a_seed_gives_the_same_photo_in_another_process(shoot):
    options = BUSY | {"shape": "draped", "dense": ["uv"], "camera": {"noise": 2}}
    here = shoot(3, **options)
    with Photographer(PhotoOptions(device="cpu"), worker=1, threads=2) as other:
        there = shoot(3, by=other, **options)
    assert (there.annotation, there.file) == (here.annotation, here.file)
    assert np.array_equal(there.dense["uv"], here.dense["uv"])
    assert shoot(4, **options).annotation["form"] != here.annotation["form"]
    assert len(kernels.shade_rows.signatures) == 1, "an odd worker compiled a version that is never called"


def test_a_shared_scene_gives_what_a_fresh_one_gives(shoot, page, photographer, monkeypatch):
    second = Page(page.image[::-1].copy(), page.annotation | {"form": []})
    fresh = shoot(page=second)
    shoot(1)
    first = shoot()
    monkeypatch.setattr(photographer._blender, "request", None)  # calling it would fail
    assert shoot(page=second).file == fresh.file != first.file


def test_several_scenes_stay_solved(page, monkeypatch):
    options = PhotoOptions(size=(241, 321), style="natural", shape="curled")
    scenes = [choose_scene(options, random.Random(seed)) for seed in range(3)]
    with Photographer(options, scenes=2) as keeper:
        photos = [keeper.shoot(page, scenes[number]) for number in (0, 1, 0, 2)]
        monkeypatch.setattr(keeper._blender, "request", None)  # calling it would fail
        assert keeper.shoot(page, scenes[0]) == photos[0]
        assert keeper.shoot(page, scenes[2] | {"printer": "bands"}).annotation["scene"]["printer"] == "bands"
        longer = Page(
            page.image, page.annotation | {"page": page.annotation["page"] | {"size_mm": [210, 310]}}
        )
        assert keeper.shoot(longer, scenes[0], (210, 297)).annotation["form"] == photos[0].annotation["form"]
        with pytest.raises(TypeError):
            keeper.shoot(page, scenes[1])
    assert np.array_equal(photos[0].pixels, Image.open(io.BytesIO(photos[0].image)))
    assert photos[0].pixels.shape == (321, 241, 3)


CHOICES = ("surface", "print", "printer", "light", "desk", "shadow", "props")


@pytest.mark.parametrize("choice", CHOICES)
def test_every_choice_is_recorded_and_changes_the_picture(shoot, choice):
    pictures = set()
    for name in names(choice):
        room = {"prop_count": 1} if choice == "props" else {}
        shot = shoot(size=(192, 256), camera={"fill": 0.7}, **room, **{choice: name})
        assert shot.annotation["scene"][choice] == ([name] if choice == "props" else name)
        pictures.add(shot.file)
    assert len(pictures) == len(names(choice))


@pytest.mark.parametrize("preset", ["default", "mild", "paper", "hard"])
def test_presets_give_boxes_inside_the_photo(photographer, page, preset):
    photographer.options = PhotoOptions(preset=preset, size=(600, 800))
    shown = 0
    for seed in range(4):
        photo = photographer.shoot(page, choose_scene(photographer.options, random.Random(seed)))
        height, width = cv2.imdecode(np.frombuffer(photo.image, np.uint8), cv2.IMREAD_GRAYSCALE).shape
        assert photo.annotation["page"]["size_px"] == [width, height]
        assert NOTICE.encode() in photo.image
        for left, top, right, bottom in (entity["box"] for entity in photo.annotation["form"]):
            assert 0 <= left < right <= width and 0 <= top < bottom <= height
        shown += len(photo.annotation["form"])
    assert shown / 4 / len(page.annotation["form"]) > (0.5 if preset == "hard" else 0.9)


def test_the_frame_turns_with_the_page(shoot):
    assert shoot(camera={"roll_deg": 90}).image.shape[:2] == (480, 640)
    assert shoot(camera={"roll_deg": 90}, turn_frame=False).image.shape[:2] == (640, 480)


def test_a_killed_blender_is_replaced(shoot, photographer):
    before = shoot(5)
    os.kill(photographer._blender.child.pid, signal.SIGKILL)
    with pytest.raises(ToolError, match="Blender stopped"):
        shoot(6)
    assert shoot(5).file == before.file


def test_a_gpu_that_is_absent_is_an_error():
    with pytest.raises(
        MeritError, match=r"device '(metal|hip)' was asked for, but Blender finds no such GPU"
    ):
        check_device(PhotoOptions(device="metal"))
        check_device(PhotoOptions(device="hip"))  # no machine has both


def test_a_missing_program_is_named():
    with pytest.raises(MeritError, match="blender-9: no such Blender program"):
        find_blender("/nowhere/blender-9")
