"""A page's ground truth holds what can be read on it, and nothing else."""

import json
import shutil

import pytest

import merit
from merit.dataset.examples import Selection
from merit.dataset.options import DatasetOptions
from merit.dataset.parses import parse
from merit.dataset.questions import questions
from merit.dataset.unwrapping import unwrapped
from merit.dataset.windows import text_lines, windows
from merit.exports.formats.merit import sequence_of
from merit.run.folder import Run
from tests.documents import document
from tests.exports.reading import ITEMS, NAME, NOTE, ORDERS, examples, hide

PHOTO = "harrowgate_000000_1_photo"


@pytest.fixture
def clear_run(own_run):
    """A run in which `PHOTO` shows every word, whatever its scene hid."""
    photo = examples(own_run)[PHOTO]
    shutil.copy(photo.flat.sample.annotation_path, photo.sample.annotation_path)
    return own_run


def answers(example):
    return {one.question: one.answer for one in questions(example)}


def test_a_parse_gives_back_the_record_without_its_captions(orders):
    example = examples(orders)["order_000000_1_digital"]
    assert sum(entity.get("field") == "terms" for entity in example.form) > 2
    assert parse(example) == {key: value for key, value in ORDERS[0].items() if key != "total_key"}


@pytest.mark.parametrize(
    ("lines", "sources", "joined"),
    [
        (["ACCOUNTS.PAY", "ABLE@X.EXAMPLE"], ["accounts.payable@x.example"], "ACCOUNTS.PAYABLE@X.EXAMPLE"),
        (["8 ORCHARD ROW", "KELBY"], ["8 Orchard Row\r\n\r\nKelby"], "8 ORCHARD ROW\nKELBY"),
        (["Donau-", "dampf-", "schiff"], ["Donau\u00addampf\u00adschiff"], "Donaudampfschiff"),
        (
            ["a hyphen-", "ated well-", "known one"],
            ["a hyphenated well-known one"],
            "a hyphenated well-known one",
        ),
        (["Vor-", "und Nachname"], ["Vor- und Nachname"], "Vor- und Nachname"),
        (["GROSS-", "STRASSE", "5"], ["Groß\u00adstraße 5"], "GROSSSTRASSE 5"),
        (["ΟΔΟΣ ΑΘΗ", "ΝΑΣ İZMİR", "IŞIK"], ["οδός Αθηνάς izmir\nışık"], "ΟΔΟΣ ΑΘΗΝΑΣ İZMİR\nIŞIK"),
        (["ab", "ab", "ab", "ab"], ["abab ab\nab"], "abab ab\nab"),
        (["Nuts, Wash", "ers,", "Bolts"], ["nuts", "washers", "bolts"], "Nuts, Washers, Bolts"),
        (["Ann", "Lee"], ["Ann", "Lee"], "Ann Lee"),
        (["twenty-", "one", "pounds"], ["21"], "twenty-one pounds"),
        (["東京都", "港区"], ["13"], "東京都港区"),
    ],
)
def test_lines_are_joined_as_their_source_was_written(lines, sources, joined):
    assert unwrapped(lines, sources) == joined


def test_a_value_that_runs_onto_another_page_is_on_neither(orders):
    first, second = (examples(orders)[f"order_000001_{page}_digital"] for page in (1, 2))
    assert all(any(entity.get("field") == "terms" for entity in page.form) for page in (first, second))
    assert parse(first).keys() == {"number", "total", "buyer", "note", "items"}
    assert parse(second) == {}
    assert questions(second) == []


def test_questions_come_from_labels_captions_and_rows(orders):
    example = examples(orders)["order_000000_1_digital"]
    assert answers(example) == {
        "What is the number?": "007",
        "What is the total?": "9,50 €",
        "What is the buyer name?": NAME,
        "What is the note?": NOTE,
        "What is the terms?": ORDERS[0]["terms"],
        'What is given for "Order number"?': "007",
        'What is given for "Due"?': "9,50 €",
        **{f'What is the quantity for "{item["title"]}"?': item["quantity"] for item in ITEMS},
    }
    note = next(one for one in questions(example) if one.field == "note")
    assert note.boxes == [entity["box"] for entity in example.form if entity.get("field") == "note"]


def test_grades_are_the_blueprints_page_by_page(small_run):
    printed, planned = {}, {}
    for example in examples(small_run, stage="digital").values():
        document = example.sample.document
        printed |= {(document.id, year): pairs for year, pairs in sequence_of(example).items()}
        for year in document.values["years"]:
            pairs = [{"subject": one["name"], "grade": one["grade"]} for one in year["subjects"]]
            planned[document.id, year["year"]] = pairs
        assert len(sequence_of(example)) * example.annotation["page"]["count"] == 2
    assert printed == planned


def test_a_hidden_word_takes_its_pair_and_its_question_along(clear_run):
    example = examples(clear_run)[PHOTO]
    subjects = example.sample.document.values["years"][0]["subjects"]
    long = next(number for number, one in enumerate(subjects) if " " in one["name"])
    ungraded = (long + 1) % len(subjects)
    hide(
        example.sample,
        lambda entity, word: (
            entity.get("field") == f"years.0.subjects.{ungraded}.grade"
            or (entity.get("field") == f"years.0.subjects.{long}.name" and word is entity["words"][-1])
        ),
    )
    example = examples(clear_run, labels="funsd")[PHOTO]
    kept = [one for number, one in enumerate(subjects) if number not in (long, ungraded)]
    assert sequence_of(example)["year_9"] == [{"subject": one["name"], "grade": one["grade"]} for one in kept]
    rows = parse(example)["years"][0]["subjects"]
    assert (rows[long], rows[ungraded]) == (
        {"grade": subjects[long]["grade"]},
        {"name": subjects[ungraded]["name"]},
    )
    assert {question: answer for question, answer in answers(example).items() if "Grade 9" in question} == {
        f'What is the grade for "{one["name"]}" under "Grade 9"?': one["grade"] for one in kept
    }
    labels = {entity.get("field"): entity["label"] for entity in example.form}
    assert labels[f"years.0.subjects.{ungraded}.name"] == "question"


def test_a_year_whose_heading_is_hidden_is_not_named(clear_run):
    hide(
        examples(clear_run)[PHOTO].sample,
        lambda entity, word: entity["label"] == "year_9" and word["text"] == "9",
    )
    example = examples(clear_run)[PHOTO]
    assert list(sequence_of(example)) == ["unknown", "year_10"]
    assert {one.field[:7] for one in questions(example) if one.field.startswith("years")} == {"years.1"}


def test_a_question_with_two_answers_is_not_asked(orders):
    example = examples(orders)["order_000000_1_digital"]
    for entity in example.form:
        if entity.get("field") == "items.1.title":
            entity["text"] = ITEMS[0]["title"]
    assert not any("quantity" in question for question in answers(example))


def test_funsds_four_labels(small_run, orders):
    def labels(example):
        return {entity.get("field", entity["text"]): entity["label"] for entity in example.form}

    transcript = labels(examples(small_run, labels="funsd")["harrowgate_000000_1_digital"])
    fields = [
        "years.0.title",
        "years.0.subjects.0.name",
        "years.0.subjects.0.grade",
        "principal.name",
        "Mark",
    ]
    assert [transcript[field] for field in fields] == ["header", "question", "answer", "answer", "other"]
    order = labels(examples(orders, labels="funsd")["order_000000_1_digital"])
    fields = ["Order number:", "total_key", "total", "items.0.title"]
    assert [order[field] for field in fields] == ["question", "question", "answer", "answer"]


def test_pages_without_fields_give_their_links(rephotographed):
    found = list(examples(rephotographed).values())
    assert [example.sample.stage for example in found] == ["digital", "photo", "photo"]
    pairs = [{"question": "Order number:", "answer": "007"}, {"question": "Due:", "answer": "9,50 €"}]
    assert parse(found[0]) == {"form": pairs}
    for photo in found[1:]:
        assert photo.annotation["hidden"]
        assert all(pair in pairs for pair in parse(photo).get("form", []))


@pytest.mark.parametrize("lost", ["number:", "007", "crème"])
def test_linked_text_with_a_hidden_word_is_no_pair(rephotographed, tmp_path, lost):
    run = shutil.copytree(rephotographed, tmp_path / "run")
    flat, photo, _ = examples(run).values()
    ends = [entity for entity in flat.annotation["form"] if entity["text"] in ("Order number:", "Café crème")]
    for entity in ends:
        entity["linking"].append([end["id"] for end in ends])
    for example in (flat, photo):
        example.sample.annotation_path.write_text(json.dumps(flat.annotation))
    first, second = parse(examples(run)[photo.id])["form"]
    assert first == {"question": "Order number:", "answer": ["007", "Café crème"]}
    hide(photo.sample, lambda entity, word: word["text"] == lost)
    assert parse(examples(run)[photo.id]) == {"form": [second]}


def test_pages_without_labels_give_their_text(pdf_run):
    (example,) = examples(pdf_run).values()
    assert parse(example)["text_sequence"].startswith(f"Order number: 007 Due: 9,50 € {NAME}")
    assert questions(example)[0].answer.startswith(f"Order number: 007\nDue: 9,50 €\n{NAME}\n{NOTE}")


def test_lines_join_entities_and_part_columns(orders):
    lines = text_lines(examples(orders)["order_000000_1_digital"].words)
    assert {"Order number: 007", "Café crème", "2"} <= {
        " ".join(word["text"] for word in line) for line in lines
    }


def test_windows_hold_every_word_once_and_cut_only_long_entities(small_run):
    example = examples(small_run)["harrowgate_000000_1_digital"]
    (whole,), parts = windows(example), windows(example, 8)
    assert [token for part in parts for token in part.tokens] == whole.tokens
    assert [tag for part in parts for tag in part.tags] == whole.tags
    assert all(
        0 < len(part.tokens) <= 8 and part.bboxes[0] == whole.bboxes[part.first_word] for part in parts
    )
    assert all(not part.tags[0].startswith("I-") for part in windows(example, 1))


def test_a_lists_sum_stands_beside_the_list(tmp_path):
    document("{% for i in items %}{{ i.price }} {% endfor %}", "{{ items|sum(attribute='price') }}").save(
        tmp_path / "t.docx"
    )
    (tmp_path / "r.json").write_text('[{"items": [{"price": 2}, {"price": 3}]}]')
    merit.fill(tmp_path / "t.docx", tmp_path / "r.json", tmp_path / "run", digital_only=True, workers=1)
    (example,) = Selection(Run.open(tmp_path / "run"), DatasetOptions())
    assert parse(example) == {"items": [{"price": "2"}, {"price": "3"}], "items[]": "5"}
