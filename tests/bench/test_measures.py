import pytest

pytest.importorskip("seqeval")
pytest.importorskip("rapidfuzz")

from seqeval.metrics import f1_score

from merit.bench import measures
from merit.bench.scoring.predictions import Entity, compare

TRUE = ["B-name", "I-name", "O", "B-grade", "B-grade", "B-year"]
GIVEN = ["B-name", "O", "O", "B-grade", "B-year", "O"]


def test_an_entity_needs_its_label_and_both_ends():
    # One of three predicted and four true: 2 * 1 / (3 + 4).
    assert measures.entity_f1(TRUE, GIVEN).value == pytest.approx(2 / 7)
    assert f1_score([TRUE], [GIVEN]) == pytest.approx(2 / 7)
    assert measures.span_f1(TRUE, GIVEN).value == pytest.approx(4 / 7)
    assert measures.entity_f1(["O"], ["O"]).value is None


def test_fields_ignore_their_order_and_count_repeats():
    true = {"name": "Ana", "rows": [{"grade": "7"}, {"grade": "7"}, {"grade": "9"}]}
    given = {"rows": [{"grade": 9}, {"grade": " 7 "}], "title": "Ana"}
    assert measures.field_f1(true, given).value == pytest.approx(2 * 2 / (4 + 3))


@pytest.mark.parametrize(("given", "value"), [("MATH", 1), ("mat", 0.75), ("ma", 0), ("", 0)])
def test_anls(given, value):
    assert measures.anls("Math", given).value == value


def test_error_rates_are_pooled_and_can_pass_one():
    assert (measures.error_rate("kitten", "sitting") + measures.error_rate("ab", "ab")).value == 3 / 8
    assert measures.error_rate(["5"], ["2", "kg", "5", "x"]).value == 3


def test_entities_and_links_are_matched_by_text_and_place_not_by_id():
    def entity(id, label, text, top, *links):
        return {"id": id, "label": label, "text": text, "box": [0, top, 50, top + 10], "linking": links}

    true = [
        entity(0, "question", "Art", 0, (0, 1)),
        entity(1, "answer", "B", 20, (0, 1)),
        entity(2, "question", "Music", 40, (2, 3)),
        entity(3, "answer", "B", 60, (2, 3)),
    ]
    given = [
        entity(7, "QUESTION", "Art", 1, (7, 8), (7, 9)),
        entity(8, "answer", "B", 21),
        entity(9, "header", "B", 60),
        entity(2, "question", "Music", 47),  # overlaps by 3/17
    ]
    scores = compare("form", true, [Entity(**one) for one in given], [])
    assert scores["entity_f1"].value == 2 * 2 / (4 + 4)
    assert scores["link_f1"].value == 2 * 1 / (2 + 2)
