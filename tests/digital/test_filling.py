"""Word templates that are filled in: by hand, and in the blanks that their pictures order."""

import io
import json
import shutil

import numpy as np
import pytest
import zxingcpp
from docx.shared import Mm, RGBColor
from PIL import Image

import merit
from merit.errors import DocumentError, MeritError
from merit.images import read_image
from tests.documents import document, entities, table, xml

RECORD = {
    "name": "Zoë Lindqvist",
    "story": "A pipe burst above the kitchen during the night, and water came through the ceiling. " * 2,
    "items": [
        {"what": "Oak table", "cost": "420.00", "new": True},
        {"what": "Rug", "cost": "75.50", "new": False},
    ],
    "police": False,
    "cover": "full",
    "number": "GB29 4071",
    "notes": "Plumber called at nine and shut the water off at the mains in the street",
    "ean": "4006381333931",
    "photo": "faces",
}
CODES = {
    "code128:number": (50, 10),
    "ean13:ean": (35, 12),
    "pdf417:name": (50, 14),
    "datamatrix:name": (14, 14),
}


def order(paragraph, alt_text, width_mm, height_mm):
    picture = io.BytesIO()
    Image.new("RGB", (8, 8), "grey").save(picture, "PNG")
    paragraph.add_run().add_picture(picture, Mm(width_mm), Mm(height_mm))._inline.docPr.set("descr", alt_text)
    return paragraph


def claim():
    made = document("Name: {{ name }}", "Signed by {{ name }}, who says:", "{{ story }}")
    rows = [
        ["Item", "Cost", "New"],
        ["{%tr for item in items %}", "", ""],
        ["{{ item.what }}", "{{ item.cost }}", ""],
    ]
    grid = table(made, [*rows, ["{%tr endfor %}", "", ""]])
    grid.cell(2, 1).paragraphs[0].alignment = 2
    order(grid.cell(2, 2).paragraphs[0], "checkbox:items.*.new", 3.5, 3.5)
    line = made.add_paragraph()
    for alt_text, caption in {"police": "Police", "cover=full": "Full", "cover=basic": "Basic"}.items():
        order(line, f"checkbox:{alt_text}", 4, 4).add_run(f" {caption}    ")
    order(made.add_paragraph("Policy: "), "comb:number:10", 60, 7)
    order(made.add_paragraph(), "lines:notes:2", 120, 16)
    line = made.add_paragraph()
    for alt_text, size_mm in CODES.items():
        order(line, alt_text, *size_mm)
    order(order(made.add_paragraph(), "picture:photo", 20, 25), "signature:name", 60, 14)
    return made


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("claims")
    claim().save(folder / "claim.docx")
    (folder / "claim.yaml").write_text(
        'static: {"Policy:": key}\nlinks: [["Policy:", number]]\n'
        "writing: {typed: [items.*.cost], corrections: 0.5}"
    )
    (folder / "faces").mkdir()
    Image.new("RGB", (90, 60), "red").save(folder / "faces/a.jpg")
    (folder / "records.json").write_text(json.dumps([RECORD, RECORD | {"cover": "Basic", "police": "yes"}]))
    made = merit.fill(
        folder / "claim.docx",
        folder / "records.json",
        folder / "run",
        writing="hand",
        digital_only=True,
        workers=1,
    )
    assert made.ok
    return merit.Run.open(folder / "run")


def test_values_are_handwritten_and_the_form_s_own_words_are_not(run):
    page = next(iter(run.samples())).annotation()
    by_field = {entity.get("field"): entity for entity in page["form"]}
    hands = {field for field, entity in by_field.items() if all(word.get("hand") for word in entity["words"])}
    assert hands == {"name", "story", "items.0.what", "items.1.what", "number", "notes"}
    assert by_field["number"]["text"] == "GB29 4071"
    assert page["form"][by_field["number"]["linking"][0][0]]["text"] == "Policy:"
    assert {area["reason"] for area in page["ignore"]} >= {"struck out"}
    assert not merit.verify(run.root).faults


def test_every_checkbox_has_its_field_and_state(run):
    first, second = (
        {
            mark["field"]: mark["checked"]
            for mark in sample.annotation()["marks"]
            if mark["kind"] == "checkbox"
        }
        for sample in run.samples()
    )
    assert first == {
        "items.0.new": True,
        "items.1.new": False,
        "police": False,
        "cover.full": True,
        "cover.basic": False,
    }
    assert second == first | {"police": True, "cover.full": False, "cover.basic": True}


def test_codes_read_back_from_the_page_and_a_picture_shows(run):
    sample = next(iter(run.samples()))
    image, marks = (
        read_image(sample.image_path),
        {mark["kind"]: mark for mark in sample.annotation()["marks"]},
    )

    def crop(kind):
        left, top, right, bottom = marks[kind]["box"]
        return image[top:bottom, left:right]

    for kind, field in (alt_text.split(":") for alt_text in CODES):
        assert marks[kind]["field"] == field
        assert zxingcpp.read_barcode(np.pad(crop(kind)[..., 0], 9, constant_values=255)).text == RECORD[field]
    assert np.median(crop("picture"), (0, 1)) == pytest.approx((254, 0, 0), abs=3)
    assert marks["signature"]["field"] == "name"


def first(things, **keys):
    return next(thing for thing in things if keys.items() <= thing.items())


def shift(thing, by=4):
    thing["box"] = [side + by for side in thing["box"]]
    thing["quad"] = [[x + by, y + by] for x, y in thing["quad"]]


def shift_word(page):
    entity = first(page["form"], field="items.1.what")
    shift(entity["words"][0])
    entity["box"] = entity["words"][0]["box"]


def misspell(page):
    entity = first(page["form"], field="items.1.what")
    entity["text"] = entity["words"][0]["text"] = "Mug"


FAULTS = {
    "is handwritten in the box": shift_word,
    "the blueprint says 'Rug'": misspell,
    "(hand) is at": lambda page: first(page["form"], field="name")["words"][0].pop("hand"),
    "labelled ticked": lambda page: first(page["marks"], field="police").update(checked=True),
    "labelled empty": lambda page: first(page["marks"], field="cover.full").update(checked=False),
    "checkbox of 'police' is not in": lambda page: shift(first(page["marks"], field="police")),
    "(checkbox) is at": lambda page: page["marks"].remove(first(page["marks"], field="police")),
    "signature of 'name' is not in": lambda page: shift(first(page["marks"], kind="signature")),
    "ean13 of 'ean' is not in": lambda page: shift(first(page["marks"], kind="ean13")),
    "code128 of 'name' reads": lambda page: first(page["marks"], kind="code128").update(field="name"),
}


@pytest.mark.parametrize("message", FAULTS)
def test_verify_finds_a_planted_fault(run, tmp_path, message):
    sample = next(iter(merit.Run.open(shutil.copytree(run.root, tmp_path / "run")).samples()))
    page = sample.annotation()
    FAULTS[message](page)
    sample.annotation_path.write_text(json.dumps(page))
    assert message in " ".join(fault.message for fault in merit.verify(tmp_path / "run", workers=1).faults)


def test_verify_finds_a_tick_that_the_record_or_the_image_lacks(run, tmp_path):
    copy = merit.Run.open(shutil.copytree(run.root, tmp_path / "run"))
    sample = next(iter(copy.samples()))
    left, top, right, bottom = first(sample.annotation()["marks"], field="cover.full")["box"]
    image = read_image(sample.image_path)
    image[top + 3 : bottom - 3, left + 3 : right - 3] = 255
    Image.fromarray(image).save(sample.image_path, compress_level=1)
    copy.blueprint_path.write_text(copy.blueprint_path.read_text().replace('"police":false', '"police":true'))
    found = " ".join(fault.message for fault in merit.verify(copy.root, workers=1).faults)
    assert "the image lacks some of 'cover.full'" in found and "'police' is empty, and the blueprint" in found


def test_light_type_on_a_dark_ground_stays_typed(print_docx):
    made = document("{{ a }}", "{{ b }}")
    made.paragraphs[1]._p.get_or_add_pPr().append(xml("shd", attributes='w:val="clear" w:fill="102040"'))
    made.paragraphs[1].runs[0].font.color.rgb = RGBColor(255, 255, 255)
    form = entities(print_docx(made, {"a": "one", "b": "two"}, writing="hand"))
    assert [entity["words"][0].get("hand") for entity in form] == [True, None]


@pytest.mark.parametrize(
    ("alt_text", "value", "message"),
    [
        ("blank:v", "Иван", r"'v' .*U\+0418.* cannot be written by hand"),
        ("comb:v:3", "1234", "its comb has 3 cells"),
        ("checkbox:v", "perhaps", "neither yes nor no"),
        ("checkbox:v=full", "ful", "no checkbox stands for it"),
        ("ean13:v", "4006381333932", "cannot be a EAN-13"),
        ("code128:v", "x" * 60, "too fine"),
        ("picture:v", "../other.png", "lies outside"),
        ("picture:v", "gone.png", "gone.png"),
    ],
)
def test_a_value_that_does_not_suit_its_blank_fails_by_name(print_docx, alt_text, value, message):
    made = document()
    order(made.add_paragraph(), alt_text, 20, 8)
    with pytest.raises(DocumentError, match=message):
        print_docx(made, {"v": value}, writing="hand")


def test_a_description_is_no_order_and_a_comb_needs_a_count(print_docx):
    made = document("{{ v }}")
    order(made.add_paragraph(), "Signature: the director", 20, 8)
    assert not [mark for mark in print_docx(made, {"v": 1}).pages[0].annotation["marks"] if "field" in mark]
    order(made.add_paragraph(), "comb:v", 20, 8)
    with pytest.raises(MeritError, match="needs a count"):
        print_docx(made, {"v": 1})
