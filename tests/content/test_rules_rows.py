"""Rules that read other rows of their list."""

from decimal import Decimal
from itertools import accumulate

import pytest
import yaml

from merit import schema
from merit.content.rules import KIND
from merit.errors import MeritError


@pytest.fixture
def make(tmp_path):
    def make_(fields, count=1, name="form"):
        (tmp_path / "form.docx").touch()
        entry = {"template": "form.docx", "name": name, "fields": yaml.safe_load(fields)}
        (series,) = KIND.plan(schema.check({"templates": [entry]}, KIND.options, tmp_path / "r.yaml"), 0)
        return [series.record(index).values for index in range(count)]

    return make_


def numbers(rows, name):
    return [Decimal(row[name]) for row in rows]


def test_a_balance_runs_down_the_sorted_rows(make):
    rules = """
    opening: {number: [0, 500]}
    closing: {compute: "rows[-1].balance"}
    rows:
      count: [1, 12]
      sort: [day, -amount]
      fields:
        balance: {compute: "running(amount, opening)"}
        again: {compute: "previous(again, opening) + amount"}
        line: {compute: position}
        day: {integer: [1, 4]}
        amount: {number: [-90, 90]}
    """
    for record in make(rules, 30):
        rows = record["rows"]
        keys = list(zip(numbers(rows, "day"), (-n for n in numbers(rows, "amount")), strict=True))
        assert keys == sorted(keys)
        due = list(accumulate(numbers(rows, "amount"), initial=Decimal(record["opening"])))[1:]
        assert numbers(rows, "balance") == numbers(rows, "again") == due
        assert numbers(rows, "line") == list(range(1, len(rows) + 1))
        assert record["closing"] == rows[-1]["balance"]


def test_fields_may_need_one_another_through_the_row_before(make):
    rules = """
    years:
      count: 2
      fields:
        start: {compute: "previous(end.owed, 1000)"}
        months:
          count: 2
          fields:
            interest: {compute: "previous(owed, start) / 10"}
            owed: {compute: "previous(owed, start) + interest"}
            code: {integer: [1, 2], unique: true}
        end.owed: {compute: "months[-1].owed"}
    """
    (record,) = make(rules)
    months = [month for year in record["years"] for month in year["months"]]
    assert numbers(months, "owed") == [1100, 1210, 1331, Decimal("1464.1")]
    assert sorted(numbers(months, "code")) == [1, 1, 2, 2]


def test_running_skips_absent_values_and_counts_rows_that_do_not_print_it(make):
    rules = """
    rows:
      count: 4
      fields:
        paid: {compute: position, when: position != 2}
        so_far: {compute: running(paid), when: position == 4}
    """
    assert [row["so_far"] for row in make(rules)[0]["rows"]] == [None, None, None, "8"]


def test_values_are_sorted(make):
    (record,) = make("{a: {choice: [b, A, C], count: 3, unique: true, sort: down}, b: {compute: join(a)}}")
    assert record["b"] == "C, b, A"


def test_a_template_has_one_of_several_formats(make):
    rules = "{a: &a {date: [2024-01-02, 2024-01-02], format: [d.M., M/d]}, b: *a}"
    printed = [{text for one in make(rules, 3, f"t{n}") for text in one.values()} for n in range(12)]
    assert {frozenset(texts) for texts in printed} == {frozenset(["2.1."]), frozenset(["1/2"])}


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("a: {compute: previous(a)}", "in the rows of a list"),
        ("r: {count: 2, sort: a, fields: {a: {compute: position}}}", "circle"),
        (
            "{t: {compute: sum(r.a)}, r: {count: 2, fields: {a: {compute: previous(b)}, b: {compute: t}}}}",
            "all rows",
        ),
        ("r: {count: 2, fields: {a: {compute: 'previous(r[0].a)'}}}", "circle"),
        ("r: {count: 2, sort: b, fields: {a: 1}}", r"r\.sort: unknown field 'b'"),
        ("r: {integer: [1, 2], sort: up}", "sort: a list"),
        ("r: {choice: [1, a], count: 2, unique: true, sort: up}", "cannot be sorted with"),
    ],
)
def test_mistakes_are_named(make, rules, message):
    with pytest.raises(MeritError, match=message):
        make(rules)
