"""An invoice's sums decide between readings, but never hide what is plainly printed."""

import cv2
import numpy as np
import pytest

import merit
from merit.reader.fields import Role, Value, settle_sums
from merit.reader.tokens import Token


def settled(**figures):
    values = [
        Value(Role(f"totals.{name}"), np.ones(1), [[Token(text, np.eye(2), 1, rivals=tuple(rivals))]], [0])
        for name, (text, *rivals) in figures.items()
    ]
    settle_sums(values)
    return [value.text for value in values]


def test_the_likeliest_reading_that_adds_up_is_taken():
    assert settled(
        subtotal=["10.00", (0.1, "10.60")], tax=["4.13", (0.9, "4.18")], total=["14.73", (0.2, "14.13")]
    ) == ["10.00", "4.13", "14.13"]


@pytest.mark.parametrize("total", [["14.13", (0.9, "14.73")], ["15.00", (0.9, "16.00"), (0.5, "is")]])
def test_a_reading_stays_if_no_other_adds_up_better(total):
    assert settled(subtotal=["10.00"], tax=["4.13"], total=total) == ["10.00", "4.13", total[0]]


@pytest.mark.parametrize(("total", "holds"), [("$240.00", True), ("$248.00", False)])
def test_a_total_that_is_printed_wrong_fails_its_check(total, holds):
    page = np.full((1100, 850, 3), 255, np.uint8)
    rows = [
        ("INVOICE", "", "", ""),
        ("Invoice number: 1042", "", "", ""),
        ("Description", "Qty", "Price", "Amount"),
        ("Garden chair", "2", "$60.00", "$120.00"),
        ("Folding table", "1", "$80.00", "$80.00"),
        ("", "", "Subtotal", "$200.00"),
        ("", "", "Tax 20%", "$40.00"),
        ("", "", "Total", total),
    ]
    for y, row in zip((90, 150, 330, 370, 410, 480, 520, 560), rows, strict=True):
        for x, text in zip((60, 400, 520, 690), row, strict=True):
            cv2.putText(page, text, (x, y), cv2.FONT_HERSHEY_DUPLEX, 0.65, (0, 0, 0), 1, cv2.LINE_AA)
    read = merit.read(page)
    assert read["fields"]["amount"]["text"] == total
    assert {check["name"]: check["ok"] for check in read["checks"]}["total"] == holds
