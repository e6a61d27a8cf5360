"""A map gives every format the user's names."""

import csv
import json

import pytest
from lxml import etree

import merit
from merit import MeritError
from merit.cli import main
from merit.dataset.parses import parse
from merit.dataset.questions import questions
from merit.exports.formats.merit import sequence_of
from tests.exports.reading import ITEMS, NAME, examples, json_lines

MAP = """
fields:
  number: order.id
  buyer: order.customer
  items.*.title: lines.*.product.name
  items.*.quantity: null
labels:
  total: order.amount
others: drop
"""
MAPPED = {
    "order": {"id": "007", "amount": "9,50 €", "customer": {"name": NAME}},
    "lines": [{"product": {"name": item["title"]}} for item in ITEMS],
}
LABELS = ["other", "lines.product.name", "order.amount", "order.customer.name", "order.id"]
FIRST = "order_000000_1_digital"


@pytest.fixture
def mapped(orders, tmp_path):
    def export(format, *options):
        (tmp_path / "map.yaml").write_text(MAP)
        output = tmp_path / "-".join([format, *options])
        with pytest.raises(SystemExit, match="0"):
            main(
                [
                    "export",
                    str(orders),
                    "-f",
                    format,
                    "-o",
                    str(output),
                    "--map",
                    str(tmp_path / "map.yaml"),
                    *options,
                ]
            )
        return output

    return export


def test_answers_have_the_users_shape(mapped, load):
    (row,) = json_lines(mapped("donut") / "train/metadata.jsonl")
    assert json.loads(row["ground_truth"]) == {"gt_parse": MAPPED}
    assert json.loads(load(mapped("chat"))["train"][0]["messages"][1]["content"][0]["text"]) == MAPPED
    assert {one["question"]: one["field"] for one in load(mapped("vqa"))["train"][0]["questions"]} == {
        "What is the order id?": "order.id",
        "What is the order amount?": "total",
        "What is the order customer name?": "order.customer.name",
        'What is given for "Order number"?': "order.id",
        'What is given for "Due"?': "total",
    }


def test_labels_are_the_users_and_their_list_is_cut(mapped, load, orders):
    tags = load(mapped("layoutlm"))["train"].features["ner_tags"].feature.names
    assert tags == ["O", *(f"{part}-{label}" for label in LABELS[1:] for part in "BI")]
    form = json.loads((mapped("funsd") / f"training_data/annotations/{FIRST}.json").read_bytes())["form"]
    assert sorted({entity["label"] for entity in form}) == sorted(LABELS)
    assert len(form) == len(examples(orders)[FIRST].form)
    folder = mapped("funsd", "--labels", "funsd")
    form = json.loads((folder / f"training_data/annotations/{FIRST}.json").read_bytes())["form"]
    roles = {entity["text"]: entity["label"] for entity in form}
    assert [roles[text] for text in ("Due:", "007", "-3")] == ["question", "answer", "other"]


def test_tables_of_fields_are_renamed(mapped):
    fields = [one.get("name") for one in etree.parse(mapped("xml") / f"train/{FIRST}.xml").iter("field")]
    assert fields == [
        "order.id",
        "total",
        "order.customer.name",
        "lines.0.product.name",
        "lines.1.product.name",
    ]
    row = next(csv.DictReader((mapped("csv") / "blueprint.csv").read_text("utf-8-sig").splitlines()))
    assert (row["values.order.id"], row["values.order.amount"], "values.note" in row) == (
        "007",
        "9,50 €",
        False,
    )


def test_lists_in_a_list_become_one_and_labels_take_patterns(small_run):
    rules = {
        "fields": {"years.*.subjects.*.name": "courses.*.name", "years.*.subjects.*.grade": "courses.*.mark"},
        "labels": {"*_year_9": "*", "student_name": "pupil"},
        "others": "drop",
    }
    example = examples(small_run, map=rules)["harrowgate_000000_1_digital"]
    subjects = [one for year in example.sample.document.values["years"] for one in year["subjects"]]
    assert parse(example).keys() == {"pupil", "courses"}
    assert parse(example)["courses"] == [{"name": one["name"], "mark": one["grade"]} for one in subjects]
    assert sequence_of(example) == parse(example)
    assert {"english", "courses.name", "courses.mark"} <= {entity["label"] for entity in example.form}
    assert any(one.question.startswith("What is the mark for") for one in questions(example))


def test_a_dropped_value_loses_its_link_and_the_rest_stays(orders):
    plain, example = (
        examples(orders, **options)[FIRST] for options in ({}, {"map": {"labels": {"number": None}}})
    )
    assert parse(example) == {key: value for key, value in parse(plain).items() if key != "number"}
    assert [entity["text"] for entity in example.form if entity["linking"]] == ["Due:", "9,50 €"]


def test_used_labels(small_run, tmp_path):
    used = {entity["label"] for example in examples(small_run).values() for entity in example.form}
    labels = merit.export(small_run, "xml", tmp_path / "out", used_labels=True, languages="es").labels
    assert set(labels) == used < set(merit.Run.open(small_run).labels())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("field: {}", "map.yaml.*did you mean 'fields'"),
        ("fields: {numbr: id}", "did you mean 'number'"),
        ("fields: {items.title: id}", "it is a label"),
        ("labels: {totl: sum}", "did you mean 'total'"),
        ("fields: {items.*.title: title}", r"map.yaml.*needs a `\*`"),
        ("fields: {items.*.title: a.*.b, tags.*: a.*.c}", "come from 'items.*' already"),
        ("regions: {tabel: x}", "did you mean 'table'"),
        ("fields: {number: a..b}", "map.yaml: fields.number"),
    ],
)
def test_a_wrong_map_is_named(orders, tmp_path, text, message):
    (tmp_path / "map.yaml").write_text(text)
    with pytest.raises(MeritError, match=message):
        merit.export(orders, "donut", tmp_path / "out", map=tmp_path / "map.yaml")
