"""Runs of users' own templates, PDFs and FUNSD folders: no false alarm, and faults still caught."""

import json
import shutil

import pytest
from docx.shared import Mm, RGBColor

import merit
from merit.audit.text import shows
from merit.dataset.splits import Splits
from merit.run.folder import Run
from tests.audit.planting import edited, entity_of, move, redraw, renumber
from tests.documents import document, table, text_box, xml

VALUES = [
    'official <b>R&D</b> "x"',
    "Ångström İpek Straße № ½",
    "مرحبا لا 123 עולם",
    "क्षि हिन्दी 山田。",
    "a\nb - .",
]


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("filled")
    made = document(
        "Static words run under the box here", "{{ v }}", "{{ caps }}", "{{ white }}", "{{ shadow }}"
    )
    caps, white, shadow = (paragraph.runs[0] for paragraph in made.paragraphs[2:])
    caps.font.all_caps = shadow.font.shadow = True
    white.font.color.rgb = RGBColor(255, 255, 255)
    white._r.get_or_add_rPr().append(xml("shd", attributes='w:val="clear" w:fill="204080"'))
    made.add_paragraph("Total: {{ n }}/{{ '%.2f'|format(n) }}")
    grid = table(made, [["going up {{ n }}", "", ""]])
    made.add_paragraph("{{ long }}")
    grid.rows[0].height = Mm(40)
    grid.cell(0, 0)._tc.get_or_add_tcPr().append(xml("textDirection", attributes='w:val="btLr"'))
    made.sections[0].header.paragraphs[0].text = "{{ caps }}"
    text_box(made, ["on top"], at_mm=(48, 24), size_mm=(20, 9), fill="FFFF00")
    made.save(folder / "form.docx")
    (folder / "form.yaml").write_text('static: {"Total:": key}\nlinks: [["Total:", n]]')
    same = {"caps": "Iñigo ışık", "white": "on blue", "shadow": "dark - .", "long": "wraps over pages " * 170}
    records = [same | {"v": value, "n": number} for number, value in enumerate(VALUES)]
    (folder / "records.json").write_text(json.dumps(records))
    assert merit.fill(
        folder / "form.docx", folder / "records.json", folder / "run", digital_only=True, workers=1
    ).ok
    return folder / "run"


def test_awkward_text_raises_no_false_alarm(filled):
    pages = [sample.annotation() for sample in Run.open(filled).samples()]
    assert (
        pages[0]["hidden"] and pages[1]["page"]["number"] == 2 and entity_of(pages[1], "long")["wrap"][1] > 0
    )
    audit = merit.verify(filled, workers=1)
    assert audit.faults == []
    assert any("filter computed" in note for note in audit.notes)


def test_faults_in_awkward_text_are_caught(filled, tmp_path):
    run = Run.open(shutil.copytree(filled, tmp_path / "run"))
    samples = [sample for sample in run.samples() if sample.number == 1]
    with edited(samples[0]) as page:
        page["hidden"].clear()
        page["ignore"].clear()
    with edited(samples[1]) as page:
        move(entity_of(page, "white"), 0, 4)
    with edited(samples[2]) as page:
        derived = next(entity for entity in page["form"] if entity.get("derived"))
        derived["words"][0]["text"] = "9.99"
        redraw(derived)
    with edited(samples[3]) as page:
        next(entity for entity in page["form"] if entity["label"] == "key")["label"] = "other"
    with edited(samples[4]) as page:
        page["form"].remove(entity_of(page, "long"))
        renumber(page)
    faults = {
        (fault.file.rpartition("/")[2], fault.check) for fault in merit.verify(run.root, workers=1).faults
    }
    checks = ["ink", "ink", "ink", "labels", "values"]
    assert faults >= {(f"{sample.name}.json", check) for sample, check in zip(samples, checks, strict=True)}


def test_equal_texts_in_two_splits_are_a_leak(tmp_path, monkeypatch):
    document("{{ name }}").save(tmp_path / "form.docx")
    (tmp_path / "records.json").write_text(json.dumps([{"name": "Ada", "unprinted": n} for n in (1, 2)]))
    merit.fill(
        tmp_path / "form.docx", tmp_path / "records.json", tmp_path / "run", digital_only=True, workers=1
    )
    assert merit.verify(tmp_path / "run").ok
    monkeypatch.setattr(Splits, "of", lambda self, document: "test" if document.index else "train")
    (fault,) = merit.verify(tmp_path / "run").faults
    assert (fault.check, "has the same text as page 1 of form_000000" in fault.message) == ("splits", True)


@pytest.mark.parametrize("kind", ["pdf", "funsd"])
def test_existing_pages_are_checked_against_their_source_while_it_is_there(small_run, tmp_path, kind):
    made = Run.open(small_run)
    sample, source = next(made.samples("digital")), tmp_path / "source"
    files = [made.pdf_path(sample.document)] if kind == "pdf" else [sample.image_path, sample.annotation_path]
    for path in files:
        (source / path.parent.name).mkdir(parents=True)
        shutil.copy(path, source / path.parent.name)
    assert merit.photograph([source], tmp_path / "run", copies=2, digital_only=True, workers=1).ok
    assert merit.verify(tmp_path / "run").faults == []

    page_of_run = next(Run.open(tmp_path / "run").samples())
    with edited(page_of_run) as page:
        move(page["form"][0], 0, 4)
    assert merit.verify(tmp_path / "run").counts.keys() == {"ink", "regions"}

    shutil.rmtree(source)
    with edited(page_of_run) as page:
        move(page["form"][1], 0, 2 - page["form"][1]["box"][1])
    audit = merit.verify(tmp_path / "run")
    faults = [fault.message for fault in audit.faults if fault.check == "ink"]
    assert faults and all("holds no ink" in message for message in faults)
    assert any("source has moved" in note for note in audit.notes)


@pytest.mark.parametrize(
    ("lines", "value", "same"),
    [
        (["Compara-", "tive well-", "known"], "Comparative well-known", True),
        (["STRASSE İPEK"], "Straße ipek", True),
        (["ada"], "Ada", False),
        (["7-"], "7", False),
        (["Ada"], "Ada King", False),
        (["King", "Ada"], "Ada King", False),
        (["Jose"], "José", False),
    ],
)
def test_what_counts_as_the_same_value(lines, value, same):
    assert shows(lines, value) == same
