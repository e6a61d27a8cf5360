"""PDF and scanned forms: filled, drafted, photographed and verified."""

import json
import shutil
from difflib import SequenceMatcher

import numpy as np
import pymupdf
import pytest
import yaml
from PIL import Image

import merit
from merit.blueprint.planner import load_plan
from merit.errors import MeritError
from merit.template import load_template
from tests.forms import WIDGETS, claim_form

STORY = (
    "A pipe burst above the kitchen in the night, and water came through the ceiling and ruined the floor. "
    * 2
)
RECORD = {"surname": "van Dijk", "first_name": "Zoë", "DOB": "01021990", "story": STORY, "cover": "basic"}


def fill(form, records, **more):
    path = form.with_name("records.json")
    path.write_text(json.dumps(records))
    summary = merit.fill(
        form, path if records else None, form.with_name("run"), digital_only=True, workers=1, **more
    )
    return summary, merit.Run.open(form.with_name("run"))


def values(page):
    texts = {}
    for entity in (entity for entity in page["form"] if "field" in entity):
        texts[entity["field"]] = f"{texts.get(entity['field'], '')} {entity['text']}".strip()
    return texts


def states(page):
    return {mark["field"]: mark["checked"] for mark in page["marks"] if mark["kind"] == "checkbox"}


def links(page):
    form = page["form"]
    return {(form[key]["text"], form[value]["field"]) for entity in form for key, value in entity["linking"]}


def faults(root):
    return " ".join(fault.message for fault in merit.verify(root, workers=1).faults)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """The form comes with values of its own, which must not show."""
    form = claim_form(
        tmp_path_factory.mktemp("form") / "claim.pdf", values={"f1_04": "Secretville", "police": True}
    )
    form.with_suffix(".yaml").write_text("writing: {hand: [story], styles: print}")
    summary, made = fill(form, [RECORD, RECORD | {"surname": "李", "police": "ja", "signed": ""}])
    assert summary.ok and not any(
        "LibreOffice" in str(version) for version in made.manifest_path.read_text().split()
    )
    return made


def test_a_fillable_pdf_is_filled_by_its_widgets_names(run):
    page, second = (sample.annotation() for sample in run.samples())
    assert values(page) == {
        "Surname": "van Dijk",
        "First name": "Zoë",
        "dob": "01021990",
        "story": STORY.strip(),
    }
    assert states(page) == {"police": False, "cover.Full": False, "cover.Basic": True}
    assert links(page) == {
        ("Surname:", "Surname"),
        ("First name:", "First name"),
        ("Date of birth", "dob"),
        ("What happened?", "story"),
    }
    assert {e["field"] for e in page["form"] if e["words"][0].get("hand")} == {"story"}
    assert [len([m for m in one["marks"] if m["kind"] == "signature"]) for one in (page, second)] == [1, 0]
    assert values(second)["Surname"] == "李" and states(second)["police"]
    assert not faults(run.root)


def test_each_value_is_read_after_its_caption(run):
    page = next(iter(run.samples())).annotation()
    firsts = [page["form"][region["entities"][0]] for region in page["regions"]]
    assert [entity.get("field", entity["text"]) for entity in firsts][1:10] == [
        *("Surname:", "Surname", "First name:", "First name", "Date of birth", "dob", "Town:"),
        *("What happened?", "story"),
    ]
    assert len(page["regions"][9]["entities"]) > 1


def test_the_form_s_old_values_are_nowhere_in_the_run(run):
    pdf = pymupdf.open(run.pdf_path(next(run.plan.documents())))
    objects = [pdf.xref_object(x).encode() + (pdf.xref_stream(x) or b"") for x in range(1, pdf.xref_length())]
    assert b"Secretville" not in b"".join(objects) + run.blueprint_path.read_bytes()


def entity_of(page, field):
    return next(entity for entity in page["form"] if entity.get("field") == field)


def unlink(page):
    page["form"][entity_of(page, "dob")["linking"][0][0]]["linking"] = entity_of(page, "dob")["linking"] = []


def shift(page):
    entity = entity_of(page, "dob")
    entity["box"] = entity["words"][0]["box"] = [side + 5 for side in entity["box"]]
    entity["words"][0]["quad"] = [[x + 5, y + 5] for x, y in entity["words"][0]["quad"]]


def retype(page):
    entity_of(page, "dob")["text"] = entity_of(page, "dob")["words"][0]["text"] = "01021991"


def flip(page):
    page["marks"][0]["checked"] ^= True


def plant(root, copy, fault):
    sample = next(iter(merit.Run.open(shutil.copytree(root, copy)).samples()))
    fault(page := sample.annotation())
    sample.annotation_path.write_text(json.dumps(page))
    return faults(copy)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (unlink, "no link from its caption"),
        (shift, "(typed) is at"),
        (retype, "the blueprint says"),
        (flip, "labelled ticked"),
    ],
)
def test_verify_finds_a_planted_fault(run, tmp_path, fault, message):
    assert message in plant(run.root, tmp_path / "run", fault)


def test_a_turned_and_cropped_page_is_filled_in_its_place(tmp_path):
    pdf = pymupdf.open(claim_form(tmp_path / "plain.pdf"))
    pdf[0].set_cropbox((30, 20, 570, 410))
    pdf[0].set_rotation(90)
    pdf.save(tmp_path / "claim.pdf")
    _, made = fill(tmp_path / "claim.pdf", [RECORD], writing="mixed")
    left, top, right, bottom = (
        np.array(entity_of(next(iter(made.samples())).annotation(), "dob")["box"]) * 72 / 200
    )
    assert 410 - 141 < left < right < 410 - 117 and 130 - 32 < top < bottom < 266 - 28
    assert not faults(made.root)


def test_values_are_invented_where_rules_give_none(tmp_path):
    claim_form(tmp_path / "claim.pdf")
    asked = (
        "documents: {templates: [{template: claim.pdf, count: 30, locale: de_DE, fields: {surname: [Abel]}}]}"
    )
    (tmp_path / "asked.yaml").write_text(asked)
    records = [document.values for document in load_plan(tmp_path / "asked.yaml").documents()]
    assert {record["cover"] for record in records} == {"Full", "Basic"}
    assert {record["police"] for record in records} == {True, False}
    assert {record["country"] for record in records} == {"Ireland", "Portugal"}
    assert len({record["f1_04"] for record in records}) > 20
    for record in records:
        assert record["signed"] == f"{record['First name']} Abel" and len(record["First name"]) <= 12
        assert len(record["dob"]) == 8 and 1945 <= int(record["dob"][4:]) <= 2004


def test_long_widget_names_are_shortened_and_still_fill_from_a_table(tmp_path):
    pdf = pymupdf.open(claim_form(tmp_path / "plain.pdf"))
    renamed = {"Surname": "form[0].Page1[0].row[0]", "First name": "form[0].Page1[0].row[1]"}
    for xref, name in [(w.xref, w.field_name) for w in pdf[0].widgets() if w.field_name in renamed]:
        pdf.xref_set_key(xref, "T", f"({renamed[name]})")
    pdf.save(tmp_path / "claim.pdf")
    (tmp_path / "records.csv").write_text(f"{','.join(renamed.values())},police\n,Ann,x\n")
    merit.fill(
        tmp_path / "claim.pdf", tmp_path / "records.csv", tmp_path / "run", digital_only=True, workers=1
    )
    assert values(next(iter(merit.Run.open(tmp_path / "run").samples())).annotation()) == {"row_1": "Ann"}


def scan_of(pdf, path):
    pixmap = pymupdf.open(pdf)[0].get_pixmap(dpi=200, colorspace="gray")
    image = Image.frombytes("L", (pixmap.width, pixmap.height), pixmap.samples)
    image.rotate(-0.8, Image.Resampling.BICUBIC, center=(0, 0), fillcolor=255).point(
        lambda v: 30 + v * 0.8
    ).save(path, dpi=(200, 200))
    return path


@pytest.mark.parametrize("scanned", [False, True])
def test_the_blanks_of_a_flat_form_are_found_named_and_filled(tmp_path, scanned):
    form = claim_form(tmp_path / "flat.pdf", flat=True)
    form = scan_of(form, tmp_path / "scan.jpg") if scanned else form
    with pytest.raises(MeritError, match="template new --from"):
        load_template(form)
    form, settings = merit.new_template(tmp_path / "claim", form=form)
    blanks = yaml.safe_load(settings.read_text())["blanks"]
    names = "surname first_name date_of_birth town what_happened police_were_called full basic country"
    for blank, name in zip(
        blanks, [*names.split(), "signature", "date"], strict=True
    ):  # the reader may get a letter wrong
        assert SequenceMatcher(None, blank["field"], name).ratio() > (0.8 if scanned else 0.99)
    kinds = [blank.get("kind") or blank.get("cells") for blank in blanks]
    assert kinds == [None, None, 8, None, None, *["checkbox"] * 3, None, "signature", None]
    for blank, (_, (left, _, _, bottom), _) in zip(blanks, WIDGETS, strict=True):
        corner = complex(left, bottom) * 25.4 / 72 * np.exp(1j * np.radians(0.8 * scanned))
        assert blank["box_mm"][::3] == pytest.approx([corner.real, corner.imag], abs=1.3)
    settings.write_text(settings.read_text().replace("text: Household", "text: Corrected"))
    assert merit.check_template(form).ok and merit.preview_template(form, output=tmp_path).images[0].exists()
    _, made = fill(form, None, count=2, writing="hand")
    page = next(iter(made.samples())).annotation()
    title = page["form"][0]["words"][0]
    assert (title["text"], title.get("read")) == (("Corrected", True) if scanned else ("Household", None))
    assert ("Surname:", "surname") in links(page) and not faults(made.root)

    def misread(page):
        page["form"][0]["words"][0]["text"], page["form"][0]["text"] = "Wrong", "Wrong claim"

    assert "'Wrong'" in plant(made.root, tmp_path / "copy", misread)


def test_codes_pictures_circles_and_turned_text_on_a_flat_form(tmp_path):
    form = claim_form(tmp_path / "flat.pdf", flat=True)
    Image.new("RGB", (40, 40), "navy").save(tmp_path / "me.png")
    blanks = [
        {"field": "number", "kind": "code128", "box_mm": [205, 20, 255, 28], "turn_degrees": 90},
        {"field": "note", "box_mm": [100, 95, 160, 103], "turn_degrees": 20},
        {"field": "remark", "box_mm": [100, 130, 160, 138], "turn_degrees": -15},
        {"field": "photo", "kind": "picture", "box_mm": [165, 100, 190, 130]},
        {"field": "cover", "kind": "checkbox", "option": "full", "circle": True, "box_mm": [77, 99, 84, 103]},
    ]
    form.with_suffix(".yaml").write_text(yaml.safe_dump({"blanks": blanks, "writing": {"hand": "note"}}))
    _, made = fill(
        form,
        [
            {
                "number": "AB-1234",
                "photo": "me.png",
                "cover": "full",
                "note": "Paid up",
                "remark": "Seen by us",
            }
        ],
    )
    page = next(iter(made.samples())).annotation()
    assert [mark["kind"] for mark in page["marks"]] == ["code128", "picture", "checkbox"]
    assert states(page) == {"cover.full": True} and not faults(made.root)


def test_a_filled_pdf_keeps_its_names_and_states(tmp_path):
    given = {"Surname": "van Dijk", "dob": "01021990", "story": STORY.strip()}
    form = claim_form(tmp_path / "done.pdf", values=given | {"police": True, "cover": "Basic"})
    assert merit.photograph(form, tmp_path / "run", digital_only=True, workers=1).ok
    page = next(iter(merit.Run.open(tmp_path / "run").samples())).annotation()
    assert values(page) == given and ("Date of birth", "dob") in links(page)
    assert states(page) == {"police": True, "cover.Full": False, "cover.Basic": True}
    assert "3" not in [entity["text"] for entity in page["form"]] and not faults(tmp_path / "run")
    for number, (fault, message) in enumerate(
        [(flip, "other state"), (retype, "the PDF says"), (shift, "01021990")]
    ):
        assert message in plant(tmp_path / "run", tmp_path / f"copy{number}", fault)


@pytest.mark.parametrize(
    ("record", "settings", "message"),
    [
        ({"surnames": "A", "story": "B"}, "", "no field 'surnames'; did you mean 'Surname'"),
        ({"colour": "A"}, "", "names none of the form's fields"),
        ({"a": 1}, "blanks: [{field: a, box_mm: [9, 9, 3, 20]}]", "left, top, right, bottom"),
        (
            {"a": 1},
            "blanks: [{field: a, box_mm: [1, 1, 9, 9]}, {field: a.b, box_mm: [1, 1, 9, 9]}]",
            "both a field",
        ),
    ],
)
def test_mistakes_are_refused_before_a_run(tmp_path, record, settings, message):
    form = claim_form(tmp_path / "claim.pdf")
    form.with_suffix(".yaml").write_text(settings)
    with pytest.raises(MeritError, match=message):
        fill(form, [record])


def test_check_reports_what_does_not_fit_or_is_not_there(tmp_path):
    form = claim_form(tmp_path / "claim.pdf", flat=True)
    (tmp_path / "records.json").write_text(json.dumps({"a": STORY}))
    blanks = "blanks: [{field: a, box_mm: [40, 30, 60, 36], caption: Sirname}, "
    blanks += "{field: b, box_mm: [45, 30, 60, 36]}]"
    form.with_suffix(".yaml").write_text(blanks)
    found = " ".join(problem.message for problem in merit.check_template(form).problems)
    assert (
        "no words 'Sirname'" in found
        and "'a' and 'b' overlap" in found
        and "does not fit in 20 x 6 mm" in found
    )
    form.with_suffix(".yaml").write_text(blanks.replace("60, 36]}", "600, 36]}"))
    with pytest.raises(MeritError, match="'b' lies outside its page of 210 x 148 mm"):
        merit.check_template(form)
    form.write_bytes(b"%PDF-1.7 and no more")
    with pytest.raises(MeritError, match=r"claim\.pdf: not a whole PDF"):
        merit.check_template(form)
