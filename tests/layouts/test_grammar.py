import subprocess
from collections import Counter
from random import Random

import pytest
from PIL import ImageFont

from merit.errors import MeritError
from merit.layouts.drawing import draw_layout
from merit.layouts.grammar import load_grammar
from merit.layouts.looks import MM_PER_PT, Type
from merit.layouts.offer import Issuer, Offer
from merit.patterns import expand
from merit.schema import asset

SAMPLES = {"a": "alpha", "b": "beta", "c": "gamma", "wide": "W" * 40, "rows.*.x": "000"}
OFFER = Offer(Issuer("Acme", "A", ["Town"]), "en_GB", "a4", SAMPLES, {"a": "Nr."}, {}, {"rows": 3}, pages=1)


@pytest.fixture
def draw(tmp_path):
    def draw_(body, count=200, more=""):
        path = tmp_path / "grammar.yaml"
        path.write_text(f"pages:\n  margin_mm: 20\n  body: {body}\n{more}")
        grammar = load_grammar(path, {*SAMPLES, "rows", "absent"})
        return [draw_layout(grammar, OFFER, Random(seed)) for seed in range(count)]

    return draw_


def test_a_node_appears_by_its_chance(draw):
    drawn = draw("{children: [{text: '{a}'}, {text: '{b}', chance: 0.25}]}", 400)
    assert 70 < sum("b" in one.fields for one in drawn) < 130


def test_sizes_divide_a_row(draw):
    drawn = draw(
        "{split: horizontal, spacing_mm: 10, children: [{text: '{a}', size: [1, 3]}, {text: '{b}'}]}"
    )
    widths = [[cell["width"] for cell in one.layout["body"][0]["row"]] for one in drawn]
    assert all(left + right == pytest.approx(160, abs=0.11) for left, right in widths)
    ratios = [left / right for left, right in widths]
    assert 0.99 < min(ratios) < 1.1
    assert 2.9 < max(ratios) < 3.01


def test_either_splits_both_ways_and_shuffle_gives_every_order(draw):
    drawn = draw("{split: either, shuffle: true, children: [{text: '{a}'}, {text: '{b}'}, {text: '{c}'}]}")
    assert len({("row" in one.layout["body"][0], *one.fields) for one in drawn}) == 12


def test_offsets_vary_within_their_range(draw):
    drawn = draw("{text: '{a}', offset_mm: [10, 30], indent_mm: [5, 8]}")
    spaces = [one.layout["body"][0]["space"] for one in drawn]
    assert 10 <= min(spaces) < 12 < 28 < max(spaces) <= 30
    assert all(5 <= one.layout["body"][1]["left"] <= 8 for one in drawn)


def test_a_part_is_drawn_once(draw):
    drawn = draw("{children: [{use: p, chance: 0.5}, {text: B}, {use: p}]}", more="parts: {p: {text: P}}")
    orders = Counter("".join(block["text"][0] for block in one.layout["body"]) for one in drawn)
    assert set(orders) == {"PB", "BP"}


def test_a_line_with_a_field_that_the_issuer_lacks_is_left_out(draw):
    (one,) = draw("{text: ['{a}', 'at {absent}']}", 1)
    assert one.layout["body"][0]["text"] == ["{a}"]


def test_a_value_that_cannot_wrap_gets_its_room(draw):
    for one in draw("{split: horizontal, children: [{text: '{wide}', size: 0.1}, {text: '{a}'}]}", 40):
        type_ = Type(*one.layout["look"]["types"]["body"])
        assert one.layout["body"][0]["row"][0]["width"] >= type_.width_mm(SAMPLES["wide"])


def test_no_font_that_misprints_the_wording(draw):
    fonts = {one.layout["look"]["types"]["body"][0] for one in draw("{pairs: [a]}")}
    assert len(fonts) > 10
    assert fonts.isdisjoint(asset("layouts/looks")["misprints"]["Nr."])


@pytest.mark.parametrize("bold", [False, True])
def test_measures_are_those_of_the_installed_fonts(bold):
    for family in asset("layouts/looks")["fonts"]:
        file = subprocess.check_output(
            ["fc-match", "-f", "%{file}", family.replace("-", r"\-") + ":bold" * bold], text=True
        )
        font = ImageFont.truetype(file, 1000, layout_engine=ImageFont.Layout.BASIC)
        for text in (
            "Quantité",
            "SASKAITA" if family == "DotGothic16" else "SĄSKAITA",
            "9 999,00 €",
            "office@mühle.de",
        ):
            true_mm = font.getlength(text) / 100 * MM_PER_PT
            assert true_mm <= Type(family, 10, bold, "000000").width_mm(text) < 1.25 * true_mm, (family, text)


@pytest.mark.parametrize(
    ("body", "more", "message"),
    [
        ("{text: '{wdie}'}", "", "unknown field 'wdie', did you mean 'wide'"),
        ("{text: '{% for %}'}", "", "braces only around a field"),
        ("{text: '{rows.*.x}'}", "", "needs a `repeat` or a `table`"),
        ("{text: x, pairs: [a]}", "", "exactly one of"),
        ("{text: x, chanse: 1}", "", "did you mean 'chance'"),
        ("{repeat: a, children: [{text: x}]}", "", "'a' is not a list"),
        ("{use: p}", "", "unknown part 'p'"),
        ("{use: p}", "parts: {p: {children: [{use: p}]}}", "uses itself"),
        ("{text: x}", "looks: {fonts: [Latto]}", "did you mean 'Lato'"),
        ("{text: '{wide}', indent_mm: 150}", "", "the body needed a width of"),
        ("{text: x, chance: 0}", "", "nothing to print"),
    ],
)
def test_mistakes_are_named(draw, body, more, message):
    with pytest.raises(MeritError, match=message):
        draw(body, 1, more)


def test_patterns():
    texts = {expand("a<b|<c|d>>|<08-10>|x < y", Random(seed)) for seed in range(300)}
    assert texts == {"ab", "ac", "ad", "08", "09", "10", "x < y"}
    letter, digits = expand("<?-##>", Random(0)).split("-")
    assert letter.isupper()
    assert digits.isdecimal()
