"""Quads against the ink in finished photos: see benchmarks/boxes.py for how it is measured."""

import random

import numpy as np
import pytest

from benchmarks.boxes import errors_px, ink_and_quads, options_for, word_page
from merit.blueprint.photo_options import names
from merit.blueprint.scenes import choose_scene

FINE_PRINT = word_page()


def measured(photographer, page, shape, seed, **options):
    photographer.options = options_for(shape, seed, **options)
    ink, quads = ink_and_quads(photographer, page, choose_scene(photographer.options, random.Random(seed)))
    assert len(quads) > 0.85 * len(page.annotation["form"])
    return ink, quads


@pytest.mark.parametrize(("seed", "shape"), list(enumerate(names("shape"))))
def test_quads_hug_the_ink_at_full_size(photographer, seed, shape):
    assert np.percentile(errors_px(*measured(photographer, FINE_PRINT, shape, seed)), 95) <= 1


def test_quads_hug_the_ink_of_a_scan(photographer):
    found = measured(photographer, FINE_PRINT, "flat", 0, style="scanner", scanner="flatbed")
    assert np.percentile(errors_px(*found), 95) <= 1


@pytest.mark.parametrize(("seed", "shape"), [(0, "curled"), (1, "folded_many")])
def test_quads_hug_the_ink_that_blender_draws(photographer, page, seed, shape):
    found = measured(photographer, page, shape, seed, engine="cycles", samples=6, size=(420, 560))
    assert np.percentile(errors_px(*found), 95) <= 1


def test_the_measure_sees_quads_that_are_off(photographer, page):
    ink, quads = measured(photographer, page, "curled", 0, size=(480, 640))
    assert np.median(errors_px(ink, quads)) < 0.6
    assert np.median(errors_px(ink, quads + np.array([1.2, 0]))) > 1


def test_a_quad_starts_at_the_words_own_top_left(shoot):
    for word in shoot(camera={"roll_deg": 180}).words:
        top_left, top_right, bottom_right, _ = word["quad"]
        assert top_left[0] > top_right[0] and top_right[1] > bottom_right[1]
