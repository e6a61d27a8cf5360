"""`merit photograph`, from files on disk to labels on photos."""

import json

import cv2
import numpy as np
import pymupdf
import pytest

import merit
from merit.images import encode_png, read_image
from merit.run.folder import Run

SETTINGS = """
pages: {dpi: 100}
photos:
  {size: [600, 800], style: studio, shape: folded_half, surface: plain, light: normal, shadow: none,
   prop_count: 0, preset: mild}
"""
WORDS = {"Alpha": (120, 150), "Bravo": (260, 210), "Charlie": (130, 290), "Margin": (18, 60)}


def write_pdf(path, size=(595, 842), rotation=0, crop=None):
    with pymupdf.open() as pdf:
        sheet = pdf.new_page(width=size[0], height=size[1])
        for text, at in WORDS.items():
            sheet.insert_text(at, text, fontsize=24, fontname="hebo")
        if crop:
            sheet.set_cropbox(pymupdf.Rect(crop))
        sheet.set_rotation(rotation)
        pdf.save(path)


@pytest.fixture(scope="module")
def made(tmp_path_factory, page):
    folder = tmp_path_factory.mktemp("photograph")
    write_pdf(folder / "odd.pdf", size=(380, 1100))
    write_pdf(folder / "rotated.pdf", rotation=90)
    write_pdf(folder / "cropped.pdf", crop=(100, 100, 420, 340))
    with pymupdf.open() as pdf:
        pdf.new_page().insert_image((0, 0, 595, 842), stream=encode_png(page.image))
        pdf.save(folder / "scan.pdf")

    form = [
        {
            "id": entity["id"] + 100,
            "text": entity["text"],
            "box": entity["box"],
            "label": "answer" if entity["id"] % 2 else "question",
            "linking": [[a + 100, b + 100] for a, b in entity["linking"]],
            "words": [{"text": entity["text"], "box": entity["box"]}],
        }
        for entity in page.annotation["form"]
    ]
    for name, data in (
        ("images/a.png", encode_png(page.image)),
        ("annotations/a.json", json.dumps({"form": form}).encode()),
    ):
        (folder / "forms" / name).parent.mkdir(parents=True)
        (folder / "forms" / name).write_bytes(data)

    (folder / "settings.yaml").write_text(SETTINGS)
    inputs = [*sorted(folder.glob("*.pdf")), folder / "forms"]
    summary = merit.photograph(inputs, folder / "run", copies=2, settings=folder / "settings.yaml", workers=1)
    photos = {}
    for sample in Run.open(folder / "run").samples("photo"):
        photos.setdefault(sample.document.template, []).append(
            (read_image(sample.image_path), sample.annotation())
        )
    return summary, photos


def assert_quads_hold_the_ink(image, annotation):
    """Every quad has ink in it, and the paper around it has none."""
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    for word in (word for entity in annotation["form"] for word in entity["words"]):
        inside = cv2.fillConvexPoly(np.zeros_like(grey), np.int32(np.round(np.array(word["quad"]) - 0.5)), 1)
        near, far = (cv2.dilate(inside, np.ones((side, side), np.uint8)) for side in (5, 11))
        around = grey[far > near]
        assert np.percentile(grey[inside > 0], 10) < 0.7 * np.median(around) < np.percentile(around, 0.5)


@pytest.mark.parametrize(
    ("name", "size_pt", "size_px"),
    [
        ("odd", (380, 1100), [600, 800]),
        ("rotated", (842, 595), [800, 600]),
        ("cropped", (320, 240), [800, 600]),
    ],
)
def test_a_pdf_is_photographed_as_a_viewer_shows_it(made, name, size_pt, size_px):
    (first, _), (second, _) = copies = made[1][name]
    assert not np.array_equal(first, second)
    for image, annotation in copies:
        assert annotation["page"]["size_mm"] == pytest.approx(np.array(size_pt) * 25.4 / 72, abs=0.5)
        assert annotation["page"]["size_px"] == size_px
        assert {entity["text"] for entity in annotation["form"]} == set(WORDS) - (
            {"Margin"} if name == "cropped" else set()
        )
        assert_quads_hold_the_ink(image, annotation)


def test_a_pdf_without_text_fails_alone_and_says_why(made):
    summary, photos = made
    assert (summary.failed, summary.photos) == (2, 8) and "scan" not in photos
    assert all("scan.pdf" in cause and "no text layer" in cause for cause in summary.failures.values())


def test_a_funsd_folder_keeps_its_labels_and_links(made, page):
    for image, annotation in made[1]["forms"]:
        assert [(entity["text"], entity["label"], entity["linking"]) for entity in annotation["form"]] == [
            (entity["text"], "answer" if entity["id"] % 2 else "question", entity["linking"])
            for entity in page.annotation["form"]
        ]
        assert_quads_hold_the_ink(image, annotation)
