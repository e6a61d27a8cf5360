import io

import cv2
import numpy as np
import pytest
from docx.shared import Mm
from PIL import Image

from merit.errors import DocumentError
from tests.documents import document, entities, table


def with_code(field):
    made, picture = document("Pay {{ amount }}"), io.BytesIO()
    Image.new("RGB", (8, 8), "grey").save(picture, "PNG")
    made.add_picture(picture, Mm(30))._inline.docPr.set("descr", f"qr:{field}")
    made.add_picture(picture, Mm(10))  # the same file, as an ordinary picture
    return made


def test_a_qr_code_holds_its_field_and_is_a_mark(print_docx):
    (page,) = print_docx(with_code("pay.to"), {"amount": 5, "pay": {"to": "Müller & Co 0042"}}).pages
    (mark,) = page.annotation["marks"]
    left, top, right, bottom = mark["box"]
    assert mark["kind"] == "qr"
    assert right - left == pytest.approx(30 / 25.4 * 200, abs=2)
    crop = np.pad(page.image[top:bottom, left:right, 0], 30, constant_values=255)
    assert cv2.QRCodeDetector().detectAndDecode(crop)[0] == "Müller & Co 0042"
    assert (page.image[bottom:] == 128).all(axis=2).sum() > 70**2


def test_a_qr_code_without_a_value_fails(print_docx):
    with pytest.raises(DocumentError, match=r"no value 'pay\.to'"):
        print_docx(with_code("pay.to"), {"amount": 5, "pay": {}})


def test_a_dense_stamp_leaves_the_words_under_it_readable(print_docx, tmp_path):
    Image.new("RGB", (50, 50), "black").save(tmp_path / "blot.png")
    mark = {"image": str(tmp_path / "blot.png"), "near": "grade", "region_mm": (0, 0, 0, 0)}
    printed = print_docx(document("{{ grade }}"), {"grade": "7.38"}, marks=[mark])
    left, top, right, bottom = entities(printed)[0]["box"]
    word = printed.pages[0].image[top:bottom, left:right]
    assert 130 < np.median(word) < 200
    assert word.min() < 20


def test_a_loop_over_cells_leaves_a_table_around_it_alone(print_docx):
    made = document()
    outer = table(made, [["", "{{ beside }}"]])
    inner = outer.cell(0, 0).add_table(1, 3)
    for cell, text in zip(
        inner.rows[0].cells, ["{%tc for n in ns %}", "{{ n }}", "{%tc endfor %}"], strict=True
    ):
        cell.text = text

    def beside(count):
        form = entities(print_docx(made, {"ns": list(range(count)), "beside": "right"}))
        assert sum(entity["label"] == "ns" for entity in form) == count
        return next(entity["box"] for entity in form if entity["label"] == "beside")

    assert beside(5) == beside(3)
