import json

import pytest

import merit
from merit.blueprint.planner import load_plan
from merit.content.tables import read_table
from merit.llm.endpoint import Reply
from merit.llm.gazetteer import entries_in, fault, tidied
from tests.llm.test_endpoint import completion, in_turn, stand_in


def listing(*entries):
    return completion(json.dumps({"list": entries}))


@pytest.mark.parametrize(
    "reply",
    [
        '{"examples": ["Añil", "12.50"]}',
        'Sure!\n```json\n["A\\u00f1il", 12.50]\n```',
        '<think>["no"]</think>{"examples": ["Añil", "12.50", "cut of',
        "Here you are:\n1. Añil\n- 12.50\nAnything else?",
    ],
)
def test_lists_as_models_write_them(reply):
    assert entries_in(Reply(reply, True).answer) == ["Añil", "12.50"]


@pytest.mark.parametrize(
    ("entry", "key", "cause"),
    [
        ("Pick-up date:", None, None),
        ("Car rental", None, "repeats the topic"),
        ("Name: Ana", None, "not a label"),
        ("Label 2", None, "placeholder"),
        ("+44 20 7946 0000", "Phone", None),
        ("-12.50 €", "Discount", None),
        ("Time: 12:30", "Time", None),
        ("[Your name]", "Name", "markup"),
        ("{{ name }}", "Name", "markup"),
        ("=SUM(A1:A2)", "Total", "markup"),
        ("-SUM(A1)", "Total", "markup"),
        ("N/A", "Name", "placeholder"),
        ("Name 3", "Name", "repeats the key"),
        ("Brand: Ford", "Name", "has a label"),
        ("...", "Name", "empty"),
    ],
)
def test_checks(entry, key, cause):
    assert fault(tidied(entry, key), key, "car rental") == cause


def test_keys_then_values_make_a_gazetteer_that_rules_use_offline(tmp_path):
    answers = in_turn(
        listing("plate_number", "Plate number"),
        listing("fuelType:"),
        listing("Plate number: AB 12", "CD, 34", "cd 34", "N/A"),
        listing("EF 56", "Blue"),
        listing("Diésel", "Petrol", "Electric", "Hybrid"),
    )
    with stand_in(answers) as (url, seen):
        result = merit.gazetteer(
            "car rental", tmp_path / "cars.csv", endpoint=url, model="m", keys=2, values=4, language="es"
        )
    assert result.values == {"Plate number": 3, "Fuel type": 4}
    assert result.rejected == {"duplicate": 2, "placeholder": 1, "unlike the others": 1}
    prompt = seen[3]["body"]["messages"][0]["content"]
    assert all(part in prompt for part in ("car rental", '"Plate number"', "Spanish", "AB 12"))
    saved = read_table(result.path).rows
    assert saved[:4] == [
        *(["Plate number", v] for v in ("AB 12", "CD, 34", "EF 56")),
        ["Fuel type", "Diésel"],
    ]

    (tmp_path / "form.docx").touch()
    (tmp_path / "r.yaml").write_text(
        "documents: {templates: [{template: form.docx, "
        "fields: {pairs: {row: cars.csv, count: 2, unique: key}}}]}"
    )
    for document in load_plan(tmp_path / "r.yaml").documents():
        pairs = sorted([pair["key"], pair["value"]] for pair in document.values["pairs"])
        assert [key for key, _ in pairs] == ["Fuel type", "Plate number"]
        assert all(pair in saved for pair in pairs)


def test_a_useless_model_is_asked_a_bounded_number_of_times(tmp_path):
    with stand_in(lambda _: completion("I cannot help.")) as (url, seen):
        with pytest.raises(
            merit.MeritError, match=r"no answer passed the checks \(no list in the reply: 3\)"
        ):
            merit.gazetteer("payslip", tmp_path / "out.csv", endpoint=url, model="m")
        assert len(seen) == 3
    assert not list(tmp_path.iterdir())


def test_finished_keys_outlive_a_failing_endpoint_and_are_never_overwritten(tmp_path):
    with stand_in(in_turn(listing("Nurse"), (402, {"error": "no credit"}))) as (url, seen):
        for message in (r"no credit.*\n.*holds the keys that were finished", "exists"):
            with pytest.raises(merit.MeritError, match=message):
                merit.gazetteer(
                    "payslip", tmp_path / "a.csv", endpoint=url, model="m", keys=["Job", "Town"], values=1
                )
    assert len(seen) == 2
    assert read_table(tmp_path / "a.csv").rows == [["Job", "Nurse"]]


def test_the_command(tmp_path, monkeypatch):
    from typer.testing import CliRunner

    from merit.cli.gazetteer import app

    monkeypatch.setenv("MERIT_API_KEY", "secret-key-of-the-test")
    with stand_in(in_turn(listing("secret-key-of-the-test", "Nurse"))) as (url, seen):
        options = ["--endpoint", url, "--model", "m", "--field", "Job", "--values", "1", "--json"]
        done = CliRunner().invoke(app, ["payslip", "-o", str(tmp_path / "a.csv"), *options])
    assert json.loads(done.stdout)["values"] == {"Job": 1}
    assert seen[0]["key"] == "Bearer secret-key-of-the-test"
    assert "secret" not in done.output + (tmp_path / "a.csv").read_text()


def test_a_model_that_reasons_gets_more_tokens_and_its_reasoning_is_no_list(tmp_path):
    def reasoning(body):
        if body["max_tokens"] < 900:
            return completion('Perhaps ["Draft"], or\n- Other', "length")
        return completion('["Draft"]</think>["Nurse"]')

    with stand_in(reasoning) as (url, _):
        asked = {"endpoint": url, "model": "m", "keys": ["Job"], "values": 1}
        with pytest.raises(
            merit.MeritError, match=r"cut off by the token limit: 3\); give a higher --max-tokens"
        ):
            merit.gazetteer("payslip", tmp_path / "out.csv", max_tokens=100, **asked)
        merit.gazetteer("payslip", tmp_path / "out.csv", **asked)
    assert (tmp_path / "out.csv").read_text("utf-8-sig").split() == ["key,value", "Job,Nurse"]
