import numpy as np
import pytest
from docx.enum.table import WD_ROW_HEIGHT_RULE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_LEADER
from docx.shared import Mm, Pt
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from merit.errors import DocumentError
from tests.documents import document, entities, pairs, table, text_box, xml


def test_equal_strings_take_the_label_of_the_field_that_printed_them(print_docx):
    made = document("7 {{ a }} 7 {{ b }}")
    table(
        made,
        [
            ["{%tr for r in rows %}", "", ""],
            ["{{ r.name }}", "7", "{{ r.grade }}"],
            ["{%tr endfor %}", "", ""],
        ],
    )
    rows = [{"name": "7", "grade": 7, "theme": theme} for theme in ("art", "music")]
    printed = print_docx(
        made,
        {"a": "7", "b": "7", "rows": rows},
        labels={"rows.*.name": "{theme}", "rows.*.grade": "{theme}_answer"},
        links=[("rows.*.name", "rows.*.grade")],
    )
    form = entities(printed)
    assert {entity["text"] for entity in form} == {"7"}
    places = sorted(form, key=lambda entity: (entity["box"][1] // 10, entity["box"][0]))
    assert [entity["label"] for entity in places] == [
        *("other", "a", "other", "b", "art", "other", "art_answer", "music", "other", "music_answer")
    ]
    assert [entity["id"] for entity in places] == list(range(10))
    assert [entity["linking"] for entity in form[4:]] == [[[4, 6]], [], [[4, 6]], [[7, 9]], [], [[7, 9]]]
    assert [entity["cell"] for entity in form[7:]] == [[0, 1, 0], [0, 1, 1], [0, 1, 2]]


def test_values_glued_to_static_text_and_tags_split_over_runs(print_docx):
    printed = print_docx(
        document(["No.{", "{ nu", "mber }", "}/20{{ year }}{{ x }}."]), {"number": 12, "year": "24", "x": "b"}
    )
    assert pairs(printed) == [
        ("No.", None),
        ("12", "number"),
        ("/20", None),
        ("24", "year"),
        ("b", "x"),
        (".", None),
    ]


@pytest.mark.parametrize(
    "value",
    [
        "<b>R&D</b> \"x\" 'y' &amp;",
        "{{ 7*7 }} {% if %} {_{ }_}",
        "</w:t></w:r>",
        "official fluffy attitude",
        "Ångström İpek Łódź Nguyễn e\u0301",
        "non\u2011breaking",
        "مرحبا لا الله 123 عام2020 مُحَمَّد",
        "رقم 12 34 (نص) نهاية",
        "שלום 45.5% עולם abc def סוף",
        "می\u200cخواهم",
        "क्षि कि क्\u200dष हिन्दी कर्म",
        "山田 太郎。abc 김철수",
        "ก็น้ำ",
    ],
)
def test_a_value_comes_back_as_typed_with_boxes_that_hold_its_ink(print_docx, value):
    printed = print_docx(document("{{ v }}"), {"v": value})
    assert pairs(printed) == [(value, "v")]
    assert_boxes_hug_ink(printed.pages[0])


def assert_boxes_hug_ink(page):
    ink = page.image.min(axis=2) < 235
    unclaimed = page.image.min(axis=2) < 160
    for word in (word for entity in page.annotation["form"] for word in entity["words"]):
        left, top, right, bottom = word["box"]
        ys, xs = np.nonzero(ink[top:bottom, left:right])
        assert max(xs.min(), ys.min(), right - left - 1 - xs.max(), bottom - top - 1 - ys.max()) <= 1, word
        unclaimed[top - 1 : bottom + 1, left - 1 : right + 1] = False
    assert not unclaimed.any()


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=12)
@given(
    st.lists(
        st.text("fitl1 7.,-<>&\"'{}%éÑß€", min_size=1, max_size=30).filter(str.strip), min_size=2, max_size=8
    )
)
def test_any_values_side_by_side_keep_their_fields(print_docx, values):
    printed = print_docx(document("{% for v in values %}{{ v }}{% endfor %}"), {"values": values})
    for index, value in enumerate(values):
        found = "".join(text for text, field in pairs(printed) if field == f"values.{index}")
        assert found.replace(" ", "") == value.replace(" ", "")
    assert_boxes_hug_ink(printed.pages[0])


def test_a_wrapped_value_gives_one_entity_a_line_each_linked(print_docx):
    made = document()
    table(made, [["{{ name }}", "{{ grade }}", "", ""]])
    name = "Comparative literature and the history of ideas"
    form = entities(print_docx(made, {"name": name, "grade": "A"}, links=[("name", "grade")]))
    lines = [entity for entity in form if entity["field"] == "name"]
    (grade,) = [entity for entity in form if entity["field"] == "grade"]
    assert " ".join(line["text"] for line in lines) == name
    assert len(lines) > 1
    assert [line["wrap"][1:] for line in lines] == [[i, len(lines)] for i in range(len(lines))]
    assert grade["linking"] == [[line["id"], grade["id"]] for line in lines]


def test_close_cells_and_tabs_part_static_entities(print_docx):
    made = document("Total\t{{ sum }}")
    made.paragraphs[0].paragraph_format.tab_stops.add_tab_stop(Mm(30), leader=WD_TAB_LEADER.DOTS)
    table(made, [["left", "right"]]).cell(0, 0).paragraphs[0].alignment = WD_ALIGN_PARAGRAPH.RIGHT
    found = [pair for pair in pairs(print_docx(made, {"sum": "5.0"})) if pair[0].strip(".")]
    assert found == [("Total", None), ("5.0", "sum"), ("left", None), ("right", None)]


def test_headers_footers_and_text_boxes(print_docx):
    made = document("first")
    made.add_page_break()
    made.add_paragraph("second")
    made.sections[0].header.paragraphs[0].text = "{{ head }}"
    footer = made.sections[0].footer.paragraphs[0]
    footer.text = "{{ foot }} page "
    footer._p.append(xml("fldSimple", "<w:r><w:t>9</w:t></w:r>", 'w:instr="PAGE"'))
    text_box(made, ["{{ boxed }}"])
    printed = print_docx(made, {"head": "same", "foot": "same", "boxed": "same"})
    assert [(text, field) for text, field in pairs(printed) if text != "9"] == [
        *[("same", "head"), ("first", None), ("same", "boxed"), ("same", "foot"), ("page 1", None)],
        *[("same", "head"), ("second", None), ("same", "foot"), ("page 2", None)],
    ]
    assert not any("wrap" in entity for entity in entities(printed))


def test_capitals_letter_spacing_and_shadows_give_the_text_as_printed(print_docx):
    made = document("{{ a }}", "{{ b }}", "{{ c }}")
    caps, spaced, shadowed = (paragraph.runs[0] for paragraph in made.paragraphs)
    caps.font.all_caps = True
    spaced._r.get_or_add_rPr().append(xml("spacing", attributes='w:val="120"'))
    shadowed.font.shadow = True
    printed = print_docx(made, {"a": "José iñigo", "b": "wide 10", "c": "dark"})
    assert pairs(printed) == [("JOSÉ IÑIGO", "a"), ("wide 10", "b"), ("dark", "c")]


def test_turned_text_has_a_quad_from_its_own_top_left(print_docx):
    made = document()
    grid = table(made, [["{{ v }}"]], style=None)
    grid.rows[0].height = Mm(40)
    grid.cell(0, 0)._tc.get_or_add_tcPr().append(xml("textDirection", attributes='w:val="btLr"'))
    printed = print_docx(made, {"v": "going up"})
    assert pairs(printed) == [("going up", "v")]
    (x0, y0), (x1, y1), (x2, _), _ = entities(printed)[0]["words"][0]["quad"]
    assert x0 == x1 < x2 and y1 < y0
    assert_boxes_hug_ink(printed.pages[0])


def test_expressions_keep_their_fields(print_docx):
    made = document(
        "{{ name|upper }}",
        '{{ "Dear " ~ name + "!" }}',
        '{{ "%.2f"|format(price) }}',
        "{{ price * count }}",
        '{{ missing|default("none") }} {{ blank or "unset" }} {{ "yes" if paid else "no" }}',
        "{% set short = name[:2] %}{{ short }}",
        "{% macro m(x) %}({{ x }}){% endmacro %}{{ m(name) }}",
        "{{ order.items|join('&') }}{{ nothing }}",
        "{{ name.lower() }} {{ paid }} {{ tag|safe }}",
    )
    values = {
        "name": "Ada",
        "price": 1.5,
        "count": 2,
        "blank": "",
        "paid": True,
        "nothing": None,
        "tag": "<w:br/>",
    }
    printed = print_docx(made, values | {"order": {"items": ["a", "b"]}})
    assert pairs(printed) == [
        *[("ADA", "name"), ("Dear", None), ("Ada", "name"), ("!", None), ("1.50", "price")],
        *[("3.0", "price+count"), ("none unset", None), ("yes", "paid"), ("Ad", "name")],
        *[("(", None), ("Ada", "name"), (")", None), ("a&b", "order.items")],
        *[("ada", "name"), ("True", "paid"), ("<w:br/>", "tag")],
    ]
    assert [entity.get("derived", False) for entity in entities(printed)[:3]] == [True, False, False]


def test_keywords_and_labelled_static_text(print_docx):
    made = document(["Ye", "ar 9: KEY_1 KE", "Y_10"], "Year 90", "Year 9 again: KEY_1")
    printed = print_docx(
        made,
        {"v": [str(n) for n in range(11)]},
        keywords={"KEY_1": "v.1", "KEY_10": "v.10"},
        static={"Year 9": "year"},
        links=[("Year 9", "v.1")],
    )
    form = entities(printed)
    assert [(entity["text"], entity["label"]) for entity in form] == [
        *[("Year 9", "year"), (":", "other"), ("1", "v"), ("10", "v"), ("Year 90", "other")],
        *[("Year 9", "year"), ("again:", "other"), ("1", "v")],
    ]
    assert "field" not in form[0]
    assert (form[0]["linking"], form[5]["linking"], form[3]["linking"]) == ([[0, 2]], [[5, 7]], [])


def test_characters_tile_their_word(print_docx):
    (word,) = entities(print_docx(document("{{ v }}"), {"v": "office"}, characters=True))[0]["words"]
    assert "".join(character["text"] for character in word["characters"]) == "office"
    assert word["characters"][0]["quad"][0][0] == word["quad"][0][0]
    assert word["characters"][-1]["quad"][1][0] == word["quad"][1][0]


def fixed_row(height_pt):
    made = document()
    row = table(made, [["{{ v }}", "", "", ""]]).rows[0]
    row.height, row.height_rule = Pt(height_pt), WD_ROW_HEIGHT_RULE.EXACTLY
    return made


@pytest.mark.parametrize("height_pt", [16, 23])  # the second line is gone, or cut through
def test_a_clipped_value_fails_by_name(print_docx, height_pt):
    assert pairs(print_docx(fixed_row(height_pt), {"v": "Jumpy"})) == [("Jumpy", "v")]
    with pytest.raises(
        DocumentError, match=r"'v' \('Modern European History'\) is (clipped|cut short).*a table"
    ):
        print_docx(fixed_row(height_pt), {"v": "Modern European History"})


def test_a_value_pushed_out_of_its_box_is_lost(print_docx):
    made = document("page")
    text_box(made, ["{{ long }}", "{{ last }}"], size_mm=(40, 18))
    assert ("end", "last") in pairs(print_docx(made, {"long": "a", "last": "end"}))
    with pytest.raises(DocumentError, match="'last'"):
        print_docx(made, {"long": "alpha beta gamma delta", "last": "end"})


def test_a_value_partly_under_a_shape_fails(print_docx):
    made = document("{{ v }}")
    text_box(made, [], at_mm=(60, 20), size_mm=(100, 20), fill="FFFFFF")
    assert pairs(print_docx(made, {"v": "short"})) == [("short", "v")]
    with pytest.raises(DocumentError, match=r"'v'.* is (covered|cut short)"):
        print_docx(made, {"v": "long enough to run under the box"})


def test_text_that_never_shows_is_reported_and_in_no_ground_truth(print_docx):
    from docx.shared import RGBColor

    made = document("{{ shown }}", "{{ unseen }}", "white {{ blank }}")
    made.paragraphs[1].runs[0].font.hidden = True
    made.paragraphs[2].runs[0].font.color.rgb = RGBColor(255, 255, 255)
    printed = print_docx(made, {"shown": "a", "unseen": "b", "blank": "c"})
    assert pairs(printed) == [("a", "shown")]
    assert printed.pages[0].annotation["page"]["undrawn"] == ["blank", "unseen"]
    assert ["{{ unseen }}" in printed.warnings[0], "{{ blank }}" in printed.warnings[1]] == [True, True]


@pytest.mark.parametrize(
    ("value", "cause"), [("a\u0378", r"U\+0378"), ("a\ue123", r"U\+E123"), ("a\x00", "control")]
)
def test_a_character_that_cannot_be_drawn_is_an_error(print_docx, value, cause):
    with pytest.raises(DocumentError, match=cause):
        print_docx(document("{{ v }}"), {"v": value})


def test_stretched_arabic_and_outlined_hebrew_keep_their_letters_and_order(print_docx):
    values = {"arabic": "مرحبا بالعالم 123", "hebrew": "שלום 45.5% עולם abc def סוף"}
    made = document("{{ arabic }}", "{{ hebrew }}", "{{ hebrew }}")
    spaced, outlined, capitals = (paragraph.runs[0] for paragraph in made.paragraphs)
    spaced._r.get_or_add_rPr().append(xml("spacing", attributes='w:val="120"'))
    outlined.font.outline = capitals.font.all_caps = True
    assert pairs(print_docx(made, values)) == [
        (values["arabic"], "arabic"),
        (values["hebrew"], "hebrew"),
        (values["hebrew"].upper(), "hebrew"),
    ]


def test_a_heading_can_be_labelled_only_where_it_stands_alone(print_docx):
    form = entities(
        print_docx(document("Term ", "Term ends"), {}, static={"Term": "h"}, whole_paragraphs=["Term"])
    )
    assert [(entity["text"], entity["label"]) for entity in form] == [("Term", "h"), ("Term ends", "other")]


def test_a_template_may_condense_what_would_be_cut_off(print_docx):
    made = document("{{ outside }}")
    text_box(made, ["{{ long }}", "{{ last }}"], size_mm=(60, 20))
    values = {"outside": "Whole", "long": "Comparative Literature and Philosophy", "last": "9"}
    with pytest.raises(DocumentError, match="'last'"):
        print_docx(made, values)
    assert pairs(print_docx(made, values, condense=True)) == [(text, field) for field, text in values.items()]


def test_no_font_swaps_letters_for_a_sign(print_docx):
    made = document("Nr.")
    made.paragraphs[0].runs[0].font.name = "Palatino Linotype"
    printed = print_docx(made, {}, characters=True)
    assert [c["text"] for c in entities(printed)[0]["words"][0]["characters"]] == ["N", "r", "."]
    assert (printed.pages[0].annotation["page"]["font_substitutes"], printed.warnings) == (
        {"Palatino Linotype": "P052"},
        [],
    )
