"""What a page is made of and how it is captured, checked in the pictures."""

import cv2
import numpy as np
import pytest

import merit
from benchmarks.boxes import word_page
from merit.audit.matching import match_words
from merit.audit.photos import origins, without_additions
from merit.blueprint.photo_options import names
from merit.geometry import around
from merit.model import Page
from tests.audit.planting import edited
from tests.photo.test_photograph import write_pdf

ABOVE = {"pitch_deg": 0, "yaw_deg": 0, "roll_deg": 0, "distortion": 0, "fill": 0.8}


def sized(size_px, size_mm):
    page = word_page(size_px, 22)
    return Page(page.image, page.annotation | {"page": page.annotation["page"] | {"size_mm": size_mm}})


CARD, SLIP = sized((674, 425), [85.6, 54]), sized((660, 1155), [80, 140])


def assert_words_are_at_their_quads(shot, page, share=0.95):
    pairs = origins(without_additions(shot.annotation), page.annotation)
    found, problems = match_words(pairs, shot.image, page.image)
    assert not problems and found >= 0.95 * len(pairs) and len(pairs) >= share * len(page.annotation["form"])


def test_a_card_is_rigid_and_has_round_corners(shoot):
    shot = shoot(page=CARD, stock="card", shape="balled", camera=ABOVE, dense=["mask", "corners"])
    assert (
        shot.annotation["scene"]["shape"] in ("flat", "held") and shot.annotation["scene"]["waviness"] < 0.002
    )
    corners = shot.dense["corners"]
    px_per_mm = np.linalg.norm(corners[1] - corners[0]) / 85.6
    seen = np.argwhere(shot.dense["mask"])[:, ::-1] + 0.5
    gaps_mm = [np.linalg.norm(seen - corner, axis=1).min() / px_per_mm for corner in corners]
    assert np.median(gaps_mm) == pytest.approx(3.18 * (2**0.5 - 1), abs=0.25)
    assert_words_are_at_their_quads(shot, CARD, 0.7)


def test_a_slip_curls_and_has_ragged_ends(shoot):
    flat, rolled = (
        shoot(3, SLIP, stock="thermal", shape=shape, camera=ABOVE, dense=["uv", "mask"])
        for shape in ("flat", "rolled")
    )
    assert rolled.annotation["scene"]["waviness"] > 2 * flat.annotation["scene"]["waviness"]
    u, v = flat.dense["uv"][flat.dense["mask"] > 0].T
    tops_mm = [140 * v[(u * 100).astype(int) == column].min() for column in range(2, 98)]
    assert 0.3 < max(tops_mm) < 2.5
    assert_words_are_at_their_quads(rolled, SLIP)


@pytest.mark.parametrize("method", names("print"))
def test_print_stays_under_its_quads(shoot, page, method):
    assert_words_are_at_their_quads(shoot(print=method, style="scanner", scanner="flatbed"), page)


@pytest.mark.parametrize("scanner", names("scanner"))
def test_scans_keep_their_size_and_their_words(shoot, page, scanner):
    shot = shoot(style="scanner", scanner=scanner, size=(750, 1000))
    assert shot.image.shape == (1000, 750, 3)
    assert_words_are_at_their_quads(shot, page)
    if scanner in ("one_bit", "recopied", "fax"):
        assert np.ptp(shot.image, axis=2).max() <= 1 and np.median(shot.image) == 255


def test_a_slip_on_a_large_glass_has_its_true_size(shoot):
    shot = shoot(page=SLIP, stock="thermal", style="scanner", scanner="on_glass", dense=["corners"])
    corners = shot.dense["corners"]
    assert np.linalg.norm(corners[3] - corners[0]) / 640 == pytest.approx(140 / 297, rel=0.05)


def test_a_thumb_hides_the_words_under_it(shoot):
    shots = [shoot(seed, SLIP, stock="thermal", shape="held") for seed in range(4)]
    assert any(shot.hidden("under_prop") for shot in shots)
    for shot in shots:
        assert_words_are_at_their_quads(shot, SLIP, 0.8)


def test_the_sun_casts_a_sharper_shadow_than_a_lamp(shoot, page):
    blank = Page(np.full_like(page.image, 255), page.annotation | {"form": []})

    def steepest(light):
        shot = shoot(2, blank, light=light, shadow="furniture", dense=["mask"])
        inside = cv2.erode(shot.dense["mask"], np.ones((15, 15), np.uint8)) > 0
        return np.percentile(np.hypot(*np.gradient(shot.image[..., 1].astype(float)))[inside], 99.5)

    assert steepest("sun") > 1.5 * steepest("normal")


def test_papers_underneath_change_the_desk_alone(shoot):
    bare, strewn = (shoot(underneath=chance, desk="wood", camera=ABOVE, dense=["mask"]) for chance in (0, 1))
    assert strewn.annotation["form"] == bare.annotation["form"]
    assert (cv2.absdiff(bare.image, strewn.image).max(2)[bare.dense["mask"] == 0] > 40).mean() > 0.03


@pytest.mark.parametrize(
    ("seed", "scanner"), [(0, "fax"), (1, "sheet_fed"), (2, "sheet_fed"), (3, "sheet_fed")]
)
def test_added_words_have_labels_that_hug_their_ink(shoot, page, seed, scanner):
    form = page.annotation["form"][20:22]
    image = np.full_like(page.image, 255)
    left, top, right, bottom = around(entity["box"] for entity in form)
    image[top:bottom, left:right] = page.image[top:bottom, left:right]
    region = {
        "id": 0,
        "type": "text",
        "box": form[0]["box"],
        "quad": form[0]["words"][0]["quad"],
        "entities": [20, 21],
    }
    sparse = Page(image, page.annotation | {"form": form, "regions": [region]})
    options = {"style": "scanner", "scanner": scanner, "size": (900, 1200), "dense": ["characters"]}
    shot = shoot(seed, sparse, stamps=1, notes=1, **options)
    added = [entity for entity in shot.annotation["form"] if "added" in entity]
    assert {entity["added"] for entity in added} == {"stamp", "note"} | ({"fax"} & {scanner})
    assert sum(len(region["entities"]) for region in shot.annotation["regions"]) == len(added) + 2
    assert [mark["added"] for mark in shot.annotation["marks"]][:1] == ["stamp"]
    assert (sparse.image == image).all() and len(sparse.annotation["form"]) == 2
    ink = shot.image.min(2) < np.median(shot.image[500:700, 400:500]) - 25
    for word in (word for entity in added for word in entity["words"]):
        assert "".join(character["text"] for character in word["characters"]) == word["text"]
        quad = np.array(word["quad"])
        points = np.argwhere(ink & (cv2.fillConvexPoly(np.zeros(ink.shape, np.uint8), np.int32(quad), 1) > 0))
        sides = np.roll(quad, -1, 0) - quad
        inward = sides[:, ::-1] * (-1, 1) / np.linalg.norm(sides, axis=1, keepdims=True)
        assert ((points[:, None, ::-1] + 0.5 - quad) * inward).sum(2).min(0).max() < 2.5


def test_photograph_takes_a_stock_and_verify_knows_additions(tmp_path):
    write_pdf(tmp_path / "slip.pdf", size=(380, 700))
    (tmp_path / "s.yaml").write_text(
        "{pages: {dpi: 100}, photos: {size: [600, 800], style: scanner, stamps: 1}}"
    )
    with pytest.raises(merit.MeritError, match=r"unknown stock 'termal'.*thermal"):
        merit.photograph(tmp_path / "slip.pdf", tmp_path / "run", stock="termal")
    merit.photograph(
        tmp_path / "slip.pdf", tmp_path / "run", stock="thermal", settings=tmp_path / "s.yaml", workers=1
    )
    (sample,) = merit.Run.open(tmp_path / "run").samples("photo")
    assert sample.annotation()["scene"]["stock"] == "thermal" and merit.verify(tmp_path / "run", workers=1).ok
    with edited(sample) as photo:
        photo["form"][-1]["added"] = "note"
    (fault,) = merit.verify(tmp_path / "run", workers=1).faults
    assert "is no note that its scene would add" in fault.message
