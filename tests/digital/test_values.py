"""What tags compute from cells of text, and whose the result is. Nothing here needs a layout."""

import pytest

from merit.content.spelling import spellings_of
from merit.digital.docx.sandbox import Recorder, compile_source
from merit.digital.docx.traced import Columns, trace
from merit.errors import DocumentError


def render(tags, record, *others, mark=None):
    """The text, and each print's field and text. `others` are the other records of the file."""
    values = trace(record, Columns(spellings_of([record, *others]), mark))
    recorder = Recorder(values)
    xml = compile_source(f"<w:t>{tags}</w:t>").render(recorder.context())
    text = xml.removeprefix("<w:t>").removesuffix("</w:t>")
    for number in range(len(recorder.prints)):
        text = text.replace(f"\ufdd0{number}\ufdd1", "")
    return text.replace("\ufdd2", ""), [(one.field, one.text) for one in recorder.prints]


@pytest.mark.parametrize(
    ("cell", "number"),
    [
        *[("12,50", 12.5), ("1,234.50", 1234.5), ("$12.50", 12.5), ("1.234,50 €", 1234.5), ("0.125", 0.125)],
        *[("1 234,5", 1234.5), ("1\u202f234,5", 1234.5), ("CHF 1'234.50", 1234.5), ("12,50 zł", 12.5)],
        *[("(2.00)", -2), ("−3,5", -3.5), ("4,00-", -4), ("-$5", -5), ("$-5", -5), ("($5.10)", -5.1)],
        *[("1,23,456.7", 123456.7), ("1.234.567", 1234567), ("19%", 0.19), ("12,-", 12), (" 007 ", 7)],
        *[
            ("１２．５", 12.5),
            ("١٢٫٥", 12.5),
            ("R$ 9,90", 9.9),
            ("1.5E+3", 1500),
            ("+.5", 0.5),
            ("1234,567", 1234.567),
        ],
    ],
)
def test_a_number_is_read_as_it_is_spelt(cell, number):
    assert render("{{ v|float }} {{ v|int }}", {"v": cell})[0] == f"{float(number)} {int(number)}"


@pytest.mark.parametrize(
    "cell", ["", None, "n/a", "12 kg", "INV001", "1,2,3", "--5", "nan", "2024-03-01", "5²", "1.234"]
)
@pytest.mark.parametrize(
    "tag", ["v|float", "v|int", "v * 2", "v > 1", "v|round", "[v]|sum", "'%.2f'|format(v)"]
)
def test_what_is_not_one_number_fails(tag, cell):
    with pytest.raises(DocumentError if cell is not None else (DocumentError, TypeError)) as caught:
        render(f"{{{{ {tag} }}}}", {"v": cell})
    assert cell is None or f"'v': '{cell}'" in str(caught.value)


def test_a_default_stands_for_a_cell_without_figures_only():
    assert (
        render("{{ a|float(0) }} {{ b|int(7) }} {{ c|float(0) }}", {"a": "", "b": "n/a", "c": "2,5"})[0]
        == "0 7 2.5"
    )
    with pytest.raises(DocumentError, match="'12 kg' is not a number"):
        render("{{ v|float(0) }}", {"v": "12 kg"})


@pytest.mark.parametrize(
    "tag", ["v|float", "v|trim|float", "v|replace('€', '')|float", "(v ~ '')|float", "v.split()[0]|float"]
)
def test_the_column_decides_what_a_cell_leaves_open(tag):
    tags, record = f"{{{{ {tag} }}}}", {"v": "1.234 €"}
    assert render(tags, record, {"v": "12,50"}, {"v": "n/a"})[0] == "1234.0"
    assert render(tags, record, {"v": "12.50"}, mark=",")[0] == "1.234"
    assert render(tags, record, mark=",")[0] == "1234.0"
    for others in ([{"w": "12,50"}], [{"v": "12,50"}, {"v": "12.50"}]):
        with pytest.raises(DocumentError, match=r"may be 1\.234 or 1234; give `decimal_mark`"):
            render(tags, record, *others)


def test_a_cell_that_the_template_respells_has_a_point():
    assert render("{{ v|replace(',', '.')|float }}", {"v": "1,234"}, {"v": "2,5"})[0] == "1.234"


@pytest.mark.parametrize(
    ("tag", "text"),
    [
        *[("a * n", "37.5"), ("a - 1", "11.5"), ("a + 1", "13.5"), ("1 + a", "13.5"), ("-a", "-12.5")],
        *[
            ("n % 2", "1"),
            ("7 % n", "1"),
            ("n is odd", "True"),
            ("n ** 2", "9"),
            ("a|round(0, 'ceil')", "13.0"),
        ],
        *[("a > 9", "True"), ("a > n", "True"), ("a > '9'", "True"), ("n == 3", "True"), ("n != 3", "False")],
        *[("n in [1, 3]", "True"), ("n == '3'", "True"), ("n == '03'", "False"), ("name == 0", "False")],
        *[("'%.2f'|format(a)", "12.50"), ("'%03d' % n", "003"), ("'%s!' % a", "12,50!"), ("a|abs", "12.5")],
        *[("'{:,.1f} {:>3}'.format(a, n)", "12.5   3"), ("range(n)|join", "012"), ("star * n", "***")],
        *[("rows|sum(attribute='p')", "1009.6"), ("rows|map(attribute='p')|max", "1.000")],
        *[
            ("rows|map(attribute='p')|map('trim')|map('float')|sum", "1009.6"),
            ("'0.1'|float + 0.2 * n / 3", "0.3"),
        ],
        *[("rows|sort(attribute='p')|join(' ', 'p')", "0,1 9,5 1.000"), ("name < 'B'", "True")],
        ("rows|selectattr('p', 'gt', 5)|list|length", "2"),
    ],
)
def test_every_way_to_compute_with_text(tag, text):
    record = {
        "a": "12,50",
        "n": "3",
        "name": "Ann",
        "star": "*",
        "rows": [{"p": p} for p in ("9,5", "1.000", "0,1")],
    }
    assert render(f"{{{{ {tag} }}}}", record)[0] == text


@pytest.mark.parametrize(
    ("column", "truths"),
    [
        ("0|1|0.00|$0.00|0,5|000|", "-+--++-"),
        ("no|Yes|FALSCH|wahr|Non|nein|0", "-+-+---"),
        ("Y|N|n", "+--"),
        ("x|-|", "+--"),
        ("T|F", "+-"),
        ("F|F", "++"),
        ("N|S|E|W|NE2|up", "++++++"),
        ("yes|no|no|maybe", "+--?"),
        ("NO|SE|DK", "?++"),
    ],
)
@pytest.mark.parametrize("test", ["v", "v|trim", "not not v", "v and true", "v == true", "[v]|select|list"])
def test_a_cell_is_true_as_its_column_means_it(column, truths, test):
    records = [{"v": cell} for cell in column.split("|")]
    tags = f"{{% if {test} %}}+{{% else %}}-{{% endif %}}"
    for record, truth in zip(records, truths, strict=True):
        if truth == "?":
            with pytest.raises(DocumentError, match=f"'v': '{record['v']}'"):
                render(tags, record, *(other for other in records if other is not record))
        else:
            assert render(tags, record, *(other for other in records if other is not record))[0] == truth


def test_text_that_is_there_prints_whatever_it_means():
    tags = "{% if land %}{{ land }}{% endif %} {{ said or '?' }} "
    tags += "{{ count|default('?', true) }} {{ blank or '?' }}"
    record = {"land": "NO", "said": "No", "count": "0", "blank": ""}
    assert render(tags, record, {"land": "SE"}, {"land": "DK"})[0] == "NO No 0 ?"


def test_the_words_of_a_kind_are_only_there_or_not():
    recorder = Recorder(trace({"key": "No"}, Columns()))
    assert compile_source("{% if key %}there{% endif %}").render(recorder.context()) == "there"


@pytest.mark.parametrize(
    ("tags", "prints"),
    [
        (
            "{{ policy[0] }}{{ policy.1 }}{{ policy[-1] }}",
            [("policy", "H"), ("policy", "Y"), ("policy", "4")],
        ),
        ("{% for i in range(2) %}{{ policy[i] }}{% endfor %}", [("policy", "H"), ("policy", "Y")]),
        ("{% set p = policy %}{{ p[0] }}{{ rows[1].name[0] }}", [("policy", "H"), ("rows.1.name", "B")]),
        ("{% set p = 'No ' ~ policy %}{{ p[3] }}", [("policy", "H")]),
        ("{{ policy.partition('2')[0] }}", [("policy", "HY")]),
        ("{% for c in policy[:2]|map('lower') %}{{ c }}{% endfor %}", [("policy", "h"), ("policy", "y")]),
        ("{% set names = ['Jan', 'Feb'] %}{{ names[month|int - 1] }}", [("month", "Feb")]),
        ("{% set names = {'2': 'Feb'} %}{{ names[month] }}{{ names.get(month) }}", [("month", "Feb")] * 2),
        ("{{ 'X' if police }}{{ 'X' if not police else 'O' }}", [("police", "X"), ("police", "O")]),
        ("{{ police and 'X' or '' }}{{ ['no', 'yes'][police] }}", [("police", "X"), ("police", "yes")]),
        ("{{ 'a' if month == 1 else 'b' if month == 2 else 'c' }}", [("month", "b")]),
        ("{{ 1 if police else 0 }}{{ '[' ~ ('X' if police) ~ ']' }}", [("police", "1"), ("police", "X")]),
        ("{% set sign = 'X' if police else '' %}{{ sign|lower }}", [("police", "x")]),
        (
            "{% if police %}X{% endif %}{% if not police %}☒{% else %}☐{% endif %}",
            [("police", "X"), ("police", "☐")],
        ),
        ("{% if not police %}a{% elif month == 2 %}[x]{% endif %}", [("month", "[x]")]),
        ("{% if police %}yes{% else %}no{% endif %}", [("police", "yes")]),
        ("{% if police %}She was there{% endif %} {% if police %}da{% else %}do{% endif %}", []),
        (
            "day{{ 's' if month > 1 }}{{ ', ' if police }}"
            "{{ blank if blank else 'none' }}{{ 'X' if absent }}",
            [],
        ),
    ],
)
def test_what_a_field_prints_or_chooses_is_its_own(tags, prints):
    record = {
        "policy": "HY254",
        "police": True,
        "month": "2",
        "blank": "",
        "rows": [{"name": "A"}, {"name": "Bo"}],
    }
    assert render(tags, record)[1] == prints


def test_a_running_sum_belongs_to_the_list_and_to_none_of_its_items():
    tags = "{% set ns = namespace(sum=opening|float, last='') %}{% for t in tx %}"
    tags += "{% set ns.sum = ns.sum + t.amount %}{% set ns.last = t.amount %}"
    tags += "{{ ns.sum }}{% endfor %}{{ ns.last }}"
    record = {"opening": "10", "tx": [{"amount": "1,5"}, {"amount": "2"}]}
    field = "opening+tx[].amount"
    assert render(tags, record)[1] == [(field, "11.5"), (field, "13.5"), ("tx.1.amount", "2")]
