"""Word's content controls and form fields, and tags that stand where they cannot work."""

import pytest

from merit import MeritError
from tests.documents import document, pairs, table, xml

BOUND = '<w:dataBinding w:xpath="/ns1:coreProperties[1]/ns0:title[1]"'
BOUND += ' w:storeItemID="{6C3C8BC8-F283-45AE-878A-BAB7291924A1}"/>'
CONTROLS = [
    "<w:text/>",
    '<w:text w:multiLine="1"/><w:showingPlcHdr/>',
    BOUND + "<w:text/>",
    '<w:date w:fullDate="2020-01-02T00:00:00Z"><w:dateFormat w:val="dd.MM.yyyy"/></w:date>',
    '<w:dropDownList><w:listItem w:displayText="{{ other" w:value="1"/></w:dropDownList>',
    '<w:comboBox><w:listItem w:value="1"/></w:comboBox>',
    '<c:checkbox xmlns:c="http://schemas.microsoft.com/office/word/2010/wordml">'
    '<c:checked c:val="1"/></c:checkbox>',
]


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def control(settings, content):
    return xml("sdt", f"<w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{content}</w:sdtContent>")


def test_a_tag_in_any_content_control_keeps_its_field(print_docx):
    made = document()
    made.core_properties.title = "Stale"
    for number, settings in enumerate(CONTROLS):
        made.add_paragraph()._p.append(control(settings, run("No. {{ v") + run(f"[{number}] }}}}")))
    made.add_paragraph()._p.addprevious(control("<w:text/>", f"<w:p>{run('{{ block }}')}</w:p>"))
    row = table(made, [["old"]]).rows[0]._tr
    row.replace(row[-1], control("<w:text/>", f"<w:tc><w:p>{run('{{ cell }}')}</w:p></w:tc>"))
    made.sections[0].footer.paragraphs[0]._p.append(control(CONTROLS[2], run("{{ foot }}")))
    printed = print_docx(made, {"v": list("abcdefg"), "block": "B", "cell": "C", "foot": "F"})
    inline = [pair for at, text in enumerate("abcdefg") for pair in (("No.", None), (text, f"v.{at}"))]
    assert pairs(printed) == [*inline, ("B", "block"), ("C", "cell"), ("F", "foot")]
    assert printed.warnings == []


def test_old_form_fields_print_what_word_shows(print_docx):
    made = document()
    choices = '<w:listEntry w:val="none"/><w:listEntry w:val="{{ c }}"/>'
    for kind, settings, result in [
        ("FORMTEXT", '<w:textInput><w:default w:val="old"/></w:textInput>', "{{ a }}"),
        ("FORMTEXT", '<w:textInput><w:default w:val="{{ b }}"/></w:textInput>', None),
        ("FORMDROPDOWN", f'<w:ddList><w:result w:val="1"/>{choices}</w:ddList>', ""),
        ("FORMDROPDOWN", f"<w:ddList>{choices}</w:ddList>", None),
    ]:
        steps = [f'<w:fldChar w:fldCharType="begin"><w:ffData>{settings}</w:ffData></w:fldChar>']
        steps += [f"<w:instrText> {kind} </w:instrText>"]
        steps += [] if result is None else ['<w:fldChar w:fldCharType="separate"/>', f"<w:t>{result}</w:t>"]
        made.add_paragraph()._p.extend(
            xml("r", step) for step in [*steps, '<w:fldChar w:fldCharType="end"/>']
        )
    printed = print_docx(made, {"a": "1", "b": "2", "c": "3"})
    assert pairs(printed) == [("1", "a"), ("2", "b"), ("3", "c"), ("none", None)]


def test_a_tick_keeps_its_field_in_a_run_or_a_paragraph_of_its_own(print_docx):
    made = document(["Police {% if a %}", "X", "{% endif %}"], "{%p if b %}", "Yes", "{%p endif %}")
    made.add_paragraph("{{ 'X' if a }}")
    assert pairs(print_docx(made, {"a": True, "b": 1})) == [
        ("Police", None),
        ("X", "a"),
        ("Yes", "b"),
        ("X", "a"),
    ]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["{%tr for x in xs %}{{ x }}", "{%tr endfor %}"]], "needs a row of its own"),
        ([["{%tr for x in xs %}", "{{ x }}"], ["{%tr endfor %}", ""]], "needs a row of its own"),
        ([["{%tc for x in xs %}{{ x }}", "{%tc endfor %}"]], "needs a cell of its own"),
        ([["{%p if xs %}Yes{%p endif %}"]], "needs a paragraph of its own"),
        ([["{% tr for x in xs %}"], ["{% tr endfor %}"]], r"remove the space, so that it begins with \{%tr"),
        ([["{%tr if xs[0] % 2 %}"], ["{%tr endif %}"]], "cannot hold %"),
        (None, "belongs in a table"),
    ],
)
def test_a_misplaced_tag_is_told_where_it_belongs(print_docx, rows, message):
    made = document() if rows else document("{%tr for x in xs %}", "{%tr endfor %}")
    if rows:
        table(made, rows)
    with pytest.raises(MeritError, match=message) as caught:
        print_docx(made, {"xs": [1]})
    assert "<w:" not in str(caught.value)
