"""Kinds made of rules, on generated layouts."""

import re
import shutil
from decimal import Decimal

import pytest

import merit
from merit import resources
from merit.blueprint.planner import load_plan
from merit.fields import leaves

NESTED = """
documents:
  templates:
    - name: order
      layouts: 3
      count: 2
      paper: %s
      fields:
        when: {choice: [2024-02-01, 2024-03-01], format: long}
        rush: [true, false]
        agent:
          chance: 0.5
          fields: {name: Ana Gil, desk: {chance: 0.5, fields: {floor: {choice: {1: 1, 2: 1}}}}}
        tags: {choice: [red, blue], count: [0, 2]}
        boxes:
          count: [1, 2]
          fields:
            code: {pattern: "B##"}
            items: {count: [1, 3], fields: {what: bolt & nut, offer: {chance: 0.5, fields: {off: 5}}}}
        fees: {lines: {post: {fields: {fee: Post, sum: 2}}, wrap: {chance: 0.5, fields: {fee: Wrap, sum: 1}}}}
        total: {compute: sum(fees.sum)}
"""


def make(tmp_path, text, name="run"):
    (tmp_path / "r.yaml").write_text(f"pages: {{dpi: 110}}\nphotos: {{share: 0}}\n{text}")
    summary = merit.generate(tmp_path / "r.yaml", tmp_path / name, workers=1)
    assert not summary.failures and not summary.warnings
    return merit.Run.open(tmp_path / name)


def unprinted(run):
    """The fields with text that are on none of their document's pages."""
    for document in run.plan.documents():
        pages = [sample.annotation() for sample in run.expected(document)]
        shown = {one.get("field") for page in pages for one in page["form"] + page["marks"]}
        yield from (
            f for f, v in leaves(document.values) if v is not None and f not in shown and "captions" not in f
        )


def test_the_manuals_delivery_note(tmp_path):
    text = re.search(r"```yaml\n(.*?)```", (resources.ROOT / "docs/new-kinds.md").read_text(), re.DOTALL)[1]
    assert len(text.splitlines()) < 60
    run = make(tmp_path, text.replace("layouts: 20", "layouts: 3").replace("count: 5", "count: 1"))
    assert not list(unprinted(run)) and not merit.verify(run.root, workers=1).faults
    for sample in run.samples():
        form = sample.annotation()["form"]
        (key,) = [one for one in form if one["label"] == "items.quantity_key"]
        assert key["text"].capitalize() in ("Qty", "Quantity", "Sent")
        assert {form[end]["label"] for _, end in key["linking"]} == {"items.quantity"}


@pytest.mark.parametrize(("paper", "width_mm"), [("a5", 148), ("roll 72", 72)])
def test_the_general_grammar_prints_whatever_the_rules_have(tmp_path, paper, width_mm):
    run = make(tmp_path, NESTED % paper)
    assert not list(unprinted(run))
    assert {round(sample.annotation()["page"]["size_mm"][0]) for sample in run.samples()} == {width_mm}


def test_a_saved_layout_gives_the_same_documents(tmp_path):
    run = make(tmp_path, (NESTED % "roll 80").replace("layouts: 3", "layouts: 1"))
    shutil.copytree(run.templates_path / "order_0000", tmp_path / "order_0000")
    again = make(tmp_path, "documents: {count: 2, templates: [order_0000]}", "again")
    assert [one.annotation() for one in again.samples()] == [one.annotation() for one in run.samples()]


def test_a_roll_is_as_long_as_its_print(tmp_path):
    rows = "rows: {count: 2 + index * 150, fields: {n: {compute: position}}}"
    run = make(
        tmp_path, f"documents: {{layouts: 1, count: 2, templates: [{{paper: roll 58, fields: {{{rows}}}}}]}}"
    )
    short, long = (sample.annotation() for sample in run.samples())
    assert short["page"]["size_mm"][1] < 70 and long["page"]["size_mm"][1] > 400
    tails = [one["page"]["size_px"][1] - max(e["box"][3] for e in one["form"]) for one in (short, long)]
    assert abs(tails[0] - tails[1]) <= 2 and tails[0] < 60


def test_each_shipped_kind_verifies(tmp_path):
    names = "receipt, statement, card, claim-form, letter, report, paper"
    run = make(tmp_path, f"documents: {{layouts: 1, count: 1, templates: [{names}]}}")
    assert not merit.verify(run.root, workers=1).faults
    stocks = {name: one.stock for name, one in run.header.templates.items() if one.stock != "paper"}
    assert stocks == {"receipt_0000": "thermal", "card_0000": "card"}
    assert {"company", "address", "date", "total"} <= {
        one["label"] for s in run.samples() if "receipt" in s.name for one in s.annotation()["form"]
    }
    claim = next(sample.annotation() for sample in run.samples() if "claim" in sample.name)
    by_hand = {one["label"] for one in claim["form"] if one["words"][0].get("hand")}
    assert "claimant.name" in by_hand and not any("key" in label or "insurer" in label for label in by_hand)
    assert {"checkbox", "signature"} <= {mark["kind"] for mark in claim["marks"]}


def amount(text):
    return Decimal(re.sub(r"[^-\d]", "", text or "0")) / 100


def test_receipts_add_up_and_statements_balance():
    for document in load_plan("receipts", limit=20).documents():
        one = document.values
        sums = {
            name: amount(one[name])
            for name in ("subtotal", "discount", "service", "tax", "rounding", "total")
        }
        assert sums["subtotal"] == sum(amount(item["amount"]) for item in one["items"])
        assert sums.pop("total") - sum(sums.values()) in (0, -sums["tax"])  # tax is added, or included
    for document in load_plan("statements", limit=3).documents():
        one = document.values
        assert amount(one["closing"]) == amount(one["opening"]) + amount(one["total_in"]) - amount(
            one["total_out"]
        )


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("{name: x}", "has no rules"),
        ("{fields: {total: 1}, captions: {totl: Sum}}", "no rule makes 'totl'.*'total'"),
        ("{fields: {a: 1}, paper: a44}", "unknown paper 'a44'"),
        ("{fields: {pages: 1}}", "use the name 'pages'"),
        ("{template: payslip, paper: a5}", "`paper` is for generated layouts"),
        ("{template: payslip, locale: [en, de]}", "a template has one"),
        ("{template: reciept}", "'receipt'"),
        ("{template: statement, paper: roll 80}", "roll has no footer"),
        ("{template: receipt, captions: {totl: Sum}}", "'totl'.*'total'"),
        ("{template: letter, prose: {texts: .}}", "holds no file that ends in .md"),
    ],
)
def test_mistakes_are_named(tmp_path, entry, message):
    (tmp_path / "r.yaml").write_text(f"documents: {{templates: [{entry}]}}")
    with pytest.raises(merit.MeritError, match=message):
        load_plan(tmp_path / "r.yaml")
