import lxml.html
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from merit.dataset.markdown import markdown
from tests.exports.drafts import Draft, price_list

READER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def test_each_type_of_region():
    page = (
        Draft()
        .region("page_header", "Annual report")
        .region("title", "A long", "title")
        .region("section_header", "1. Aims", level=2)
        .region("text", "A well-", "known fact, and", "more.")
        .region("picture")
        .region("caption", "Figure 1")
        .region("formula", "x 2", latex="x^{2}")
        .region("formula", "y")
    )
    assert markdown(page.example()).split("\n\n") == [
        "Annual report",
        "# A long title",
        "### 1. Aims",
        "A well-known fact, and more.",
        "<!-- image -->",
        "Figure 1",
        "$$x^{2}$$",
        "y",
    ]
    assert markdown(page.example(map={"regions": {"page_header": None, "title": "text"}})).startswith(
        "A long"
    )


def test_an_equation_in_a_line_is_latex_while_it_shows_whole():
    line = [{"text": "For $5 or $6,"}, {"text": "a1", "left": 250, "latex": "a_{1}*b"}]
    example = Draft().region("text", [*line, {"text": "is $x$", "left": 290}]).example()
    assert markdown(example) == r"For $5 or $6, $a_{1}*b$ is \$x$"
    example.annotation["hidden"].append({"entity": 1})
    assert markdown(example) == r"For $5 or $6, a1 is \$x$"


def test_lists_nest_and_keep_their_numbers():
    page = Draft()
    for text, level in [("9. Nine", 1), ("◦ Dot", 2), ("3) Three", 4), ("10. Ten", 1), ("a) Letter", 2)]:
        page.region("list_item", text, level=level)
    text = markdown(page.example())
    assert text == "9. Nine\n   - Dot\n\n     3) Three\n10. Ten\n    - a) Letter"
    items = lxml.html.fromstring(READER.render(text)).iter("li")
    assert [len(list(item.iterancestors("li"))) for item in items] == [0, 1, 2, 0, 1]


def test_a_paragraph_runs_on_past_a_footnote_and_a_value_is_joined_by_its_source():
    lines = [
        [{"text": text, "field": "body", "wrap": [0, n, 5]}]
        for n, text in enumerate(["ends hy-", "phen-", "ated"], 2)
    ]
    page = Draft().region("text", *lines[:2], continued=True).region("footnote", "1 A note")
    page.region("text", [*lines[2], {"text": ", so", "left": 140, "attached": True}], continued=True)
    assert markdown(page.example({"body": "It ends hyphenated"})) == "ends hyphenated, so\n\n1 A note"


def test_a_table_has_its_spans_its_head_and_its_gaps():
    assert markdown(price_list().example()).partition("<table>\n")[2].splitlines() == [
        "<thead>",
        '<tr><td rowspan="2">Item</td><td colspan="2">Price</td></tr>',
        "<tr><td>Net</td><td>Gross</td></tr>",
        "</thead>",
        "<tbody>",
        "<tr><td>&lt;Tea&gt;</td><td></td><td>3 &amp; 4</td></tr>",
        "<tr><td></td><td></td><td>9</td></tr>",
        "</tbody>",
        "</table>",
    ]


def test_checkboxes_stand_beside_their_words_or_in_their_cells():
    page = (
        Draft()
        .region("text", [{"text": "Yes", "left": 130}, {"text": "No", "left": 230}])
        .region("text", "Paid")
    )
    page.checkbox("a", True, 100, 40).checkbox("b", False, 200, 40).checkbox("c", True, 150, 100)
    page.table(("Fire", 0, 0, 1, 1), ("", 0, 1, 1, 1), heading=0).checkbox("d", False, 305, 170)
    page.checkbox("e", True, 100, 600)
    assert markdown(page.example()).split("\n\n") == [
        "☒ Yes ☐ No",
        "Paid ☒",
        "<table>\n<tbody>\n<tr><td>Fire</td><td>☐</td></tr>\n</tbody>\n</table>",
        "☒",
    ]


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from([*"a1 #*_`\\<>[]()!&;-+=|~$.:", "amp", "  "]), min_size=1, max_size=9).map(
        "".join
    ),
    st.sampled_from(["text", "title"]),
)
def test_text_stays_text(text, type):
    if text := " ".join(text.split()):
        (block,) = lxml.html.fragments_fromstring(
            READER.render(markdown(Draft().region(type, text).example()))
        )
        assert (block.tag, block.text, len(block)) == ("p" if type == "text" else "h1", text, 0)
