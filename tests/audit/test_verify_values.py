"""Lost fields and wrong values, each planted in a run that is right."""

import json
import shutil

import pytest

import merit
from merit.run.folder import Run
from tests.audit.planting import edited
from tests.documents import document

TAGS = [
    "Customer {{ name }}",
    "Policy {{ policy[0] }}",
    "Police {{ 'X' if police }}",
    "Seen {% if seen %}☒{% endif %}",
    "{% if paid %}SETTLED{% else %}OPEN{% endif %}",
    "Amount {{ price|float * count|int }}",
]
SUM = (
    "{% set ns = namespace(b=0) %}{% for t in tx %}{% set ns.b = ns.b + t.amount %}{% endfor %}Sum {{ ns.b }}"
)
CSV = "name;policy;police;seen;paid;price;count;tx.0.amount;tx.1.amount\n"
CSV += "Orchard Farm;HY254;ja;1;WAHR;12,50;3;10,25;2\n"


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("values")
    (folder / "r.csv").write_text(CSV)
    for name, tags in (("tags", TAGS), ("sum", [SUM])):
        document(*tags).save(folder / f"{name}.docx")
        assert merit.fill(folder / f"{name}.docx", folder / "r.csv", folder / name, digital_only=True).ok
    return folder


def messages(run):
    return [fault.message for fault in merit.verify(run.root, workers=1).faults]


@pytest.mark.parametrize(
    ("name", "due"),
    [
        ("tags", {"name": "Orchard Farm", "policy": "H", "police": "X", "seen": "☒", "price+count": "37.5"}),
        ("sum", {"tx[].amount": "12.25"}),
    ],
)
def test_each_field_that_is_lost_is_missed(runs, tmp_path, name, due):
    run = Run.open(shutil.copytree(runs / name, tmp_path / "run"))
    assert messages(run) == []
    with edited(next(run.samples())) as page:
        assert {entity["field"]: entity["text"] for entity in page["form"] if "field" in entity} == due
        for entity in (entity for entity in page["form"] if entity.get("field", "+") not in "+price+count"):
            entity["label"] = "other"
            entity.pop("derived", None)
            del entity["field"]
    lost = [text for field, text in due.items() if field != "price+count"]
    found = messages(run)
    assert len(found) == len(lost)
    assert all(
        text in message and "has no field" in message for text, message in zip(lost, found, strict=True)
    )


@pytest.mark.parametrize(
    ("changed", "message"),
    [
        ({"price": "1,234.50"}, "its cells give 3703.5"),
        ({"paid": "FALSCH"}, "is printed if 'paid' is true"),
        ({"police": "0"}, "is printed if 'police' is true"),
    ],
)
def test_a_page_that_misreads_a_cell_is_a_fault(runs, tmp_path, changed, message):
    run = Run.open(shutil.copytree(runs / "tags", tmp_path / "run"))
    header, line = run.blueprint_path.read_text().splitlines()
    stored = json.loads(line)
    stored["values"] |= changed
    run.blueprint_path.write_text(f"{header}\n{json.dumps(stored)}\n")
    (found,) = messages(run)
    assert message in found


def test_computed_values_keep_the_shape_of_the_parse(tmp_path):
    rows = "{% for t in tx %}{{ t.amount }} {{ t.amount * t.rate }} {% endfor %}"
    document(rows, SUM).save(tmp_path / "t.docx")
    (tmp_path / "r.json").write_text(json.dumps({"tx": [{"amount": 2, "rate": 5}, {"amount": 3, "rate": 7}]}))
    merit.fill(tmp_path / "t.docx", tmp_path / "r.json", tmp_path / "run", digital_only=True)
    merit.export(tmp_path / "run", "donut", tmp_path / "out")
    (row,) = tmp_path.glob("out/*/metadata.jsonl")
    assert json.loads(json.loads(row.read_text())["ground_truth"])["gt_parse"] == {
        "tx": [{"amount": "2", "amount+rate": "10"}, {"amount": "3", "amount+rate": "21"}],
        "tx[].amount": "5",
    }
