"""One pattern language, wherever a pattern can be written."""

import re
from random import Random

import pytest

from merit import schema
from merit.content.rules import KIND
from merit.content.transcripts.details import printer
from merit.patterns import expand
from tests.documents import document


@pytest.fixture
def by_rule(tmp_path):
    document("{{ x }}").save(tmp_path / "t.docx")

    def draw(rule, **more):
        asked = {"templates": [{"template": "t.docx", "fields": {"x": rule}, **more}]}
        return KIND.plan(schema.check(asked, KIND.options, tmp_path / "r.yaml"), 0)[0].record(0).values["x"]

    return draw


@pytest.mark.parametrize(
    ("pattern", "shape"),
    [
        ("INV-####", r"INV-\d{4}"),
        ("<1-30>", r"\d\d?"),
        ("{01-12}", r"[01]\d"),
        ("[A-C]##", r"[A-C]\d\d"),
        ("??-###", r"[A-Z]{2}-\d{3}"),
        ("<INV|No <A|B>>/<##>", r"(INV|No [AB])/\d\d"),
        (r"\#\#\<1-3\>", "##<1-3>"),
    ],
)
def test_a_pattern_means_the_same_in_layouts_rules_and_transcripts(pattern, shape, by_rule):
    for text in (
        expand(pattern, Random(1)),
        by_rule({"pattern": pattern}),
        printer([pattern])(Random(1), {}),
    ):
        assert re.fullmatch(shape, text)


@pytest.mark.parametrize("text", ["Invoice #", "Any questions?", "Item #: {items.0.code} [sic]"])
def test_punctuation_in_wording_stays(text):
    assert expand(text, Random(0)) == text


def test_an_expression_may_hold_the_signs_of_patterns(by_rule):
    assert by_rule({"pattern": "{'a|b' if 1 < 2 and 3 > 2 else '#'}"}) == "a|b"


def test_rules_print_no_narrow_space(by_rule):
    assert by_rule({"value": 1234.5, "format": "amount"}, locale="fr_FR") == "1\xa0234,50"
    assert by_rule({"time": ["08:00", "08:00"]}, locale="en_US") == "8:00\xa0AM"
