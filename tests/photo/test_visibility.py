"""Each reason to hide a word, checked against the picture or its mask."""

from copy import deepcopy

import cv2
import numpy as np
import pytest

from benchmarks.boxes import word_page
from merit.geometry import corners_of
from merit.model import Page

CROWDED = word_page((827, 1170), 13)


def shown_shares(shot, page):
    """Per field, how much of its box some pixel of the photo shows, by the dense UV map."""
    width, height = (side // 4 for side in page.annotation["page"]["size_px"])
    seen = np.zeros((height, width), bool)
    x, y = np.minimum(shot.dense["uv"][shot.dense["mask"] > 0] * (width, height), (width - 1, height - 1)).T
    seen[y.astype(int), x.astype(int)] = True
    boxes = {entity["field"]: np.array(entity["box"]) // 4 for entity in page.annotation["form"]}
    return {
        field: seen[top + 1 : bottom, left + 1 : right].mean()
        for field, (left, top, right, bottom) in boxes.items()
    }


@pytest.mark.parametrize(
    ("reason", "seed", "options"),
    [
        ("out_of_frame", 0, {"camera": {"fill": 1.4, "distortion": -0.08}}),
        ("under_prop", 0, {"props": "sticky_notes", "prop_count": 1, "cover": 1}),
        ("under_fold", 8, {"shape": "dog_eared"}),
        ("facing_away", 7, {"shape": "dog_eared"}),
        ("torn_off", 0, {"surface": "torn"}),
    ],
)
def test_words_out_of_sight_are_hidden(shoot, reason, seed, options):
    shot = shoot(seed, CROWDED, size=(720, 960), dense=["uv", "mask"], **options)
    shares = shown_shares(shot, CROWDED)
    assert min(shares[field] for field in shot.hidden(reason)) < 0.5
    assert all(shares[entity["field"]] > 0.9 for entity in shot.annotation["form"])
    assert sum(shares[field] == 1 for field in shot.hidden(reason)) <= 2 + len(shot.hidden(reason)) // 4
    assert len(shot.words) + len(shot.annotation["hidden"]) == len(shares)


def paled(page, grey, boxes):
    image = page.image.copy()
    for left, top, right, bottom in boxes:
        patch = image[top - 2 : bottom + 2, left - 2 : right + 2]
        patch[:] = grey + patch * ((255 - grey) / 255)
    return Page(image, page.annotation)


@pytest.mark.parametrize(
    "options",
    [
        {"light": "overexposed", "camera": {"exposure_ev": 1.2}},
        {"style": "scanner", "scanner": "photocopy"},
        {"light": "dim", "camera": {"exposure_ev": -3, "noise": 4}},
    ],
)
def test_pale_print_that_the_picture_loses_is_hidden(shoot, page, options):
    pale = page.annotation["form"][10:14]
    printed = paled(page, 241, [entity["box"] for entity in pale])
    assert not shoot(page=printed, size=(720, 960)).hidden()
    assert shoot(page=printed, size=(720, 960), **options).hidden("faded") >= {
        entity["field"] for entity in pale
    }


def test_one_lost_letter_hides_its_word(shoot, page, monkeypatch):
    entity = page.annotation["form"][12]
    left, top, right, bottom = entity["box"]

    def blotted(page, *_):
        ink = page.image.copy()
        ink[top - 4 : bottom + 4, right - (right - left) // len(entity["text"]) - 4 : right + 4] = 20
        return ink

    monkeypatch.setattr("merit.photo.photographer.print_page", blotted)
    assert shoot().hidden("faded") == {entity["field"]}


def test_print_too_small_for_the_blur_is_hidden(shoot):
    assert not shoot().hidden()
    shot = shoot(camera={"blur_px": 3})
    assert shot.hidden("blurred") and not shot.words
    assert shot.annotation["scene"]["min_text_height_px"] is None


@pytest.mark.parametrize(
    "options",
    [{"surface": surface} for surface in ("coffee", "food", "marker", "show_through")]
    + [{"printer": "low_toner"}, {"printer": "bands"}, {"watermark": "SAMPLE"}],
    ids=str,
)
def test_print_shows_through_stains_and_faults(shoot, options):
    shot = shoot(**options)
    assert not shot.hidden()
    assert ("watermark" in options) == any(
        area["reason"] == "watermark" for area in shot.annotation["ignore"]
    )
    assert (
        min(
            np.ptp(shot.image[top:bottom, left:right, 1])
            for left, top, right, bottom in (w["box"] for w in shot.words)
        )
        > 40
    )
    assert cv2.absdiff(shot.image, shoot().image).max() > 5


def lines_of(page):
    """The same page with each row of words as one entity, linked to the next row."""
    annotation, rows = deepcopy(page.annotation), {}
    for entity in annotation["form"]:
        rows.setdefault(entity["box"][3] // 44, []).extend(entity["words"])
    annotation["form"] = [
        {
            "id": number,
            "text": " ".join(word["text"] for word in words),
            "box": words[0]["box"][:2] + words[-1]["box"][2:],
            "label": f"row_{number}",
            "field": f"rows.{number}",
            "linking": [[a, a + 1] for a in (number - 1, number) if 0 <= a < len(rows) - 1],
            "words": words,
        }
        for number, words in enumerate(rows.values())
    ]
    return Page(page.image, annotation)


def test_what_is_left_of_a_cut_page_is_consistent(shoot, page):
    flat = lines_of(page)
    shot = shoot(page=flat, camera={"fill": 1.45})
    form, whole = shot.annotation["form"], {entity["field"]: entity for entity in flat.annotation["form"]}
    assert [entity["id"] for entity in form] == list(range(len(form))) and len(form) < len(whole)
    for entity in form:
        lost = [word for word in shot.annotation["hidden"] if word.get("entity") == entity["id"]]
        assert entity["text"].split() == [word["text"] for word in entity["words"]]
        assert sorted(word["text"] for word in entity["words"] + lost) == sorted(
            whole[entity["field"]]["text"].split()
        )
        assert all((word["label"], word["field"]) == (entity["label"], entity["field"]) for word in lost)
        for a, b in entity["linking"]:
            assert [whole[form[end]["field"]]["id"] for end in (a, b)] in whole[entity["field"]]["linking"]
    assert any("entity" in word for word in shot.annotation["hidden"])


def test_only_a_bent_line_gets_a_polygon(shoot, page):
    flat = lines_of(page)
    assert not any("polygon" in entity for entity in shoot(page=flat, style="scanner").annotation["form"])
    form = shoot(page=flat, shape="heavily_crumpled", size=(720, 960)).annotation["form"]
    bent = [entity for entity in form if "polygon" in entity]
    assert bent
    for entity in bent:
        for word in entity["words"]:
            assert cv2.pointPolygonTest(np.float32(entity["polygon"]), np.mean(word["quad"], 0), True) > 0


def test_a_round_stamp_has_a_tight_box_in_a_turned_photo(shoot, page):
    image = cv2.circle(page.image.copy(), (400, 600), 90, (40, 40, 200), 6)
    box = [307, 507, 494, 694]
    marks = [{"kind": "stamp", "box": box, "quad": corners_of(box)}]
    shot = shoot(page=Page(image, page.annotation | {"marks": marks}), camera={"roll_deg": 40})
    red, _, blue = shot.image.astype(int).transpose(2, 0, 1)
    left, top, right, bottom = shot.annotation["marks"][0]["box"]
    near = np.s_[top - 25 : bottom + 25, left - 25 : right + 25]
    x, y, width, height = cv2.boundingRect(((blue - red)[near] > 50).astype(np.uint8))
    assert [x, y, width, height] == pytest.approx([25, 25, right - left, bottom - top], abs=2)


def test_a_stamp_is_kept_while_it_shows(shoot, page):
    boxes = {"stamp": [350, 500, 470, 620], "signature": [5, 5, 60, 40]}
    marks = [{"kind": kind, "box": box, "quad": corners_of(box)} for kind, box in boxes.items()]
    marked = Page(page.image, page.annotation | {"marks": marks})
    assert len(shoot(page=marked).annotation["marks"]) == 2
    assert [mark["kind"] for mark in shoot(page=marked, camera={"fill": 1.6}).annotation["marks"]] == [
        "stamp"
    ]
