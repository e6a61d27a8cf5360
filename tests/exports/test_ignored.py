"""No format teaches a detector to miss the lettering of a stamp."""

import json

import cv2
import numpy as np
import pytest
from lxml import etree
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

import merit
from merit.geometry import corners_of
from merit.images import read_image
from tests.audit.planting import edited
from tests.exports.reading import examples

ONLY = {"templates": "harrowgate", "test": 0, "validation": 0}


@pytest.fixture
def stamped(own_run):
    """The first page, in a run where stamps are the areas to ignore."""
    for example in examples(own_run).values():
        with edited(example.sample) as page:
            stamps = [mark for mark in page["marks"] if mark["kind"] == "stamp"]
            page["ignore"] = [
                {"reason": "stamp", "box": m["box"], "quad": corners_of(m["box"])} for m in stamps
            ]
    return examples(own_run)["harrowgate_000000_1_digital"]


def test_paddleocr_and_xml_name_the_areas(stamped, tmp_path):
    (area,) = stamped.ignored
    folder = merit.export(stamped.run, "paddleocr", tmp_path / "a", task="detection", **ONLY).output
    words = json.loads((folder / "det_train.txt").read_text().splitlines()[0].partition("\t")[2])
    assert words[len(stamped.words) :] == [{"transcription": "###", "points": area["quad"]}]
    folder = merit.export(stamped.run, "xml", tmp_path / "b", **ONLY).output
    (found,) = etree.parse(folder / f"train/{stamped.id}.xml").iter("area")
    assert list(map(int, found.get("box").split())) == area["box"]


def test_coco_does_not_count_a_word_found_in_a_stamp_as_false(stamped, tmp_path):
    coco = COCO(
        merit.export(stamped.run, "coco", tmp_path / "out", **ONLY).output
        / "annotations/instances_train.json"
    )
    (crowd,) = coco.loadAnns(coco.getAnnIds(imgIds=1, iscrowd=True))
    assert cv2.boundingRect(coco.annToMask(crowd)) == pytest.approx(crowd["bbox"], abs=1)
    words = [one | {"score": 0.5} for one in coco.loadAnns(coco.getAnnIds(imgIds=1, catIds=1, iscrowd=False))]
    left, top, width, height = crowd["bbox"]
    in_stamp = words[0] | {"bbox": [left + width / 2, top + height / 2, 9, 9], "score": 1}
    scoring = COCOeval(coco, coco.loadRes([in_stamp, *words]), "bbox")
    scoring.params.imgIds, scoring.params.catIds, scoring.params.maxDets = [1], [1], [1000]
    scoring.evaluate()
    scoring.accumulate()
    assert scoring.eval["precision"][0, :, 0, 0, 0].min() == pytest.approx(1)


def test_doctr_says_so_or_has_them_painted_out(stamped, tmp_path):
    (note,) = merit.export(stamped.run, "doctr", tmp_path / "a", task="detection", **ONLY).notes
    assert "--erase-ignored" in note
    result = merit.export(stamped.run, "doctr", tmp_path / "b", task="detection", erase_ignored=True, **ONLY)
    before = read_image(stamped.sample.image_path)
    after = read_image(result.output / "detection/train/images" / stamped.image_name)
    left, top, right, bottom = stamped.ignored[0]["box"]
    bare = np.zeros(before.shape[:2], bool)
    bare[top:bottom, left:right] = True
    for left, top, right, bottom in (word["box"] for word in stamped.words):
        assert (before[top:bottom, left:right] == after[top:bottom, left:right]).all()
        bare[top - 5 : bottom + 5, left - 5 : right + 5] = False
    assert before[bare].min() < 150 < 200 < after[bare].min()
    assert not result.notes
