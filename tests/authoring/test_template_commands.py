import io
import json

import cv2
import pytest
from PIL import Image

import merit
from merit import MeritError
from tests.documents import document, table, text_box


def problems(path, records=None):
    return [(problem.cause, problem.message) for problem in merit.check_template(path, records).problems]


def test_the_starter_checks_previews_and_fills(tmp_path):
    docx, *_ = merit.new_template(tmp_path / "note.docx")
    checked = merit.check_template(docx)
    assert checked.ok
    assert checked.tried == 2
    assert {"number", "customer.name", "items.*.quantity"} < set(checked.fields)
    assert checked.font_substitutes == {"Calibri": "Carlito"}

    (image,) = merit.preview_template(docx, output=tmp_path, record=2).images
    assert merit.fill(docx, tmp_path / "records.json", tmp_path / "run", digital_only=True, workers=1).ok
    sample = list(merit.Run.open(tmp_path / "run").samples())[1]
    page, drawn = cv2.imread(str(sample.image_path)), cv2.imread(str(image))
    for entity in sample.annotation()["form"]:
        left, top, right, bottom = entity["box"]
        assert (page != drawn)[top - 1 : bottom + 1, left - 1 : right + 1].any()


def test_nothing_of_the_users_is_overwritten(tmp_path):
    (tmp_path / "records.json").write_text("[{}]")
    with pytest.raises(MeritError, match=r"records\.json: exists"):
        merit.new_template(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["records.json"]
    document("Hello").save(tmp_path / "t.docx")
    (tmp_path / "mine.png").write_bytes(b"mine")
    with pytest.raises(MeritError, match="not a preview"):
        merit.preview_template(tmp_path / "t.docx", output=tmp_path / "mine.png")


def test_a_copy_of_a_school_is_checked_with_its_own_students(tmp_path):
    checked = merit.check_template(merit.new_template(tmp_path / "mine", like="harrowgate")[0])
    assert checked.ok
    assert checked.records == "its settings"


def test_every_broken_tag_is_reported_with_its_place(tmp_path):
    made = document("Dear {{ first name }},", "Total {{ total")
    made.sections[0].footer.paragraphs[0].text = "{{ a + }}"
    made.save(tmp_path / "t.docx")
    found = problems(tmp_path / "t.docx")
    assert [cause for cause, _ in found] == ["broken tag"] * 3
    assert '{{ first name }} in the body, at "Dear' in found[0][1]
    assert "{{ total is not closed" in found[1][1]
    assert "in a footer" in found[2][1]


def test_unknown_fields_and_idle_settings_get_the_nearest_name(tmp_path):
    made = document("{{ custmer }} {% if note %}{{ note }}{% endif %} {{ extra|default('') }}")
    table(made, [["{% for row in rows|sort(attribute='price') %}{{ row.prise }}{% endfor %}"]])
    made.save(tmp_path / "t.docx")
    (tmp_path / "t.yaml").write_text("labels: {rows.*.cost: price}\nstatic: {Total: key}")
    (tmp_path / "data.json").write_text(json.dumps({"customer": "A", "rows": [{"price": 1}]}))
    found = problems(tmp_path / "t.docx", tmp_path / "data.json")
    assert [cause for cause, _ in found] == ["unknown field"] * 2 + ["settings"] * 2
    assert found[0][1].endswith("did you mean 'customer'? Valid names: customer, rows, rows.*, rows.*.price")
    assert "a table" in found[1][1]
    assert "did you mean 'rows.*.price'?" in found[1][1]


def test_the_longest_value_is_tried_and_a_missing_font_is_placed(tmp_path):
    made = document("Title", "Small print")
    made.paragraphs[1].runs[0].font.name = "Nonesuch Grotesk"
    text_box(made, ["{{ name }}"], size_mm=(40, 10))
    made.save(tmp_path / "t.docx")
    names = ["Al"] * 40 + ["Maximiliana Theodora von und zu Hohenstein-Liechtenau"]
    (tmp_path / "t.csv").write_text("\n".join(["Name", *names]))
    (font, clipped) = problems(tmp_path / "t.docx")
    assert font == ("font", "the font 'Nonesuch Grotesk' is not installed, so LibreOffice picks another: "
                    'in the body, at "Small print"')  # fmt: skip
    assert clipped[0] == "clipped"
    assert clipped[1].startswith("record 41: 'name'")
    assert "a text box" in clipped[1]


def test_without_records_values_are_made_up_to_suit_the_tags(tmp_path):
    made = document(
        "{% for line in lines %}{{ line.count * line.price }} {{ line.tags|join(', ') }}{% endfor %}"
    )
    made.save(tmp_path / "t.docx")
    checked = merit.check_template(tmp_path / "t.docx")
    assert (checked.ok, checked.tried, checked.records) == (True, 1, None)
    assert list(checked.fields) == ["lines", "lines.*.count", "lines.*.price", "lines.*.tags"]


def test_alt_text_that_looks_like_an_order_and_does_nothing_is_a_problem(tmp_path):
    idle = ["hologram:number", "QRcode: Number", "Seal:{{ number }}", "chart: sales.0", "qr:"]
    harmless = [
        "qr:number",
        "Logo: Acme",
        "Figure 1: the mill",
        "https://example.org/a",
        "cid:image1.png",
        "C:\\a",
    ]
    made, picture = document("{{ number }}"), io.BytesIO()
    Image.new("RGB", (8, 8)).save(picture, "PNG")
    for text in idle + harmless:
        made.add_picture(picture, 600_000)._inline.docPr.set("descr", text)
    made.add_picture(picture)._inline.docPr.set("title", "qr:other")
    made.save(tmp_path / "t.docx")
    found = [message for cause, message in problems(tmp_path / "t.docx") if cause == "alt text"]
    assert [message.split("'")[1] for message in found] == [*idle, "qr:other"]
    assert "qr:FIELD" in found[0]


def test_characters_choices_and_sums_are_known_fields(tmp_path):
    total = (
        "{% set ns = namespace(b=0) %}{% for t in tx %}{% set ns.b = ns.b + t.net %}{% endfor %}{{ ns.b }}"
    )
    document("{{ policy }} {{ policy[0] }} {{ code[1] }} {{ 'X' if police }}", total).save(
        tmp_path / "t.docx"
    )
    (tmp_path / "t.yaml").write_text('labels: {"tx[].net": total, code: letter}')
    assert problems(tmp_path / "t.docx") == []
    (tmp_path / "t.csv").write_text("Policy;Code;Police;tx.0.net\nHY254;AB;ja;1,5\n")
    assert problems(tmp_path / "t.docx") == []
