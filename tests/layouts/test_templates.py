import json

import docx
import pytest

import merit
from merit.blueprint.plan import read_blueprint
from merit.blueprint.planner import load_plan
from merit.cli import main
from merit.digital.press import Press
from merit.errors import MeritError
from merit.layouts.files import write_template
from merit.template import PageSettings

GENERATED = """
invoices: {layouts: 3, invoices: 2, commercial: 1}
transcripts: {students: 2, generated: {schools: 3}}
"""


def _write(path, text):
    path.write_text(text)
    return path


def _contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def _pages(plan, document, office, folder):
    template = plan.header.templates[document.template]
    template = write_template(template, folder) if template.layout else template
    return Press(template, PageSettings(dpi=100), office).print(document, plan.header.seed).pages


def test_a_blueprint_gives_the_same_bytes_as_its_requirements(tmp_path):
    requirements = _write(tmp_path / "r.yaml", GENERATED)
    stored = read_blueprint(merit.save_blueprint(requirements, tmp_path / "b.jsonl")).header.templates
    for name, template in load_plan(requirements).header.templates.items():
        write_template(template, tmp_path / "a" / name)
        write_template(stored[name], tmp_path / "b" / name)
        assert _contents(tmp_path / "a" / name) == _contents(tmp_path / "b" / name)
        assert docx.Document(tmp_path / "a" / name / "template.docx").tables


def test_saved_layouts_print_as_the_generated_ones_do(office, tmp_path):
    requirements = _write(tmp_path / "r.yaml", GENERATED)
    assert len(merit.save_layouts(requirements, tmp_path / "saved")) == 6
    own = "invoices: {templates: [saved/issuer_0001], invoices: 2}\n"
    own += "transcripts: {students: 2, schools: [saved/school_0002]}"
    generated, saved = load_plan(requirements), load_plan(_write(tmp_path / "own.yaml", own))
    originals = {document.id: document for document in generated.documents()}
    for document in saved.documents():
        ours = _pages(generated, originals[document.id], office, tmp_path / document.id)
        for first, second in zip(ours, _pages(saved, document, office, None), strict=True):
            assert first.annotation == second.annotation
            assert (first.image == second.image).all()
        assert "signature" in {mark["kind"] for mark in ours[-1].annotation["marks"]}


def test_saving_keeps_an_edited_template(tmp_path, capsys):
    arguments = ["layouts", str(_write(tmp_path / "r.yaml", GENERATED)), "-o", str(tmp_path), "--count", "1"]
    with pytest.raises(SystemExit, match="0"):
        main([*arguments, "--json"])
    assert json.loads(capsys.readouterr().out) == {"templates": [str(tmp_path / "issuer_0000")]}
    edited = _write(tmp_path / "issuer_0000" / "template.yaml", "language: fr")
    with pytest.raises(MeritError, match="exists already"):
        merit.save_layouts(tmp_path / "r.yaml", tmp_path)
    assert edited.read_text() == "language: fr"


def test_generated_schools_print_every_grade_on_the_pages_foreseen(office, tmp_path):
    plan = load_plan(_write(tmp_path / "r.yaml", "transcripts: {students: 1, generated: {schools: 10}}"))
    for document in plan.documents():
        pages, template = (
            _pages(plan, document, office, tmp_path / document.id),
            plan.header.templates[document.template],
        )
        form = [entity for page in pages for entity in page.annotation["form"]]
        grades = [entity for entity in form if entity["label"].endswith("_answer")]
        assert sorted(entity["text"] for entity in grades) == sorted(
            subject["grade"] for year in document.values["years"] for subject in year["subjects"]
        )
        assert all(entity["linking"] for entity in grades)
        assert "student_name" in {entity["label"] for entity in form}
        assert len(pages) == template.pages


def test_a_users_grammar(office, tmp_path):
    _write(
        tmp_path / "grammar.yaml",
        "pages: {landscape: true, body: {children: [{text: 'R&D <costs>'}, {pairs: [totals.total]}]}}",
    )
    plan = load_plan(
        _write(tmp_path / "r.yaml", "invoices: {layouts: 8, invoices: 1, grammar: grammar.yaml}")
    )
    (page,) = _pages(plan, next(plan.documents()), office, tmp_path / "built")
    assert [e["label"] for e in page.annotation["form"]] == ["other", "totals.total_key", "totals.total"]
    assert page.annotation["form"][0]["text"] == "R&D <costs>"
    assert page.image.shape[1] > page.image.shape[0]
    # It prints no discount or shipping, so no invoice has any.
    assert all(set(one.facts["totals"]) == {"subtotal", "tax", "total", "due"} for one in plan.documents())
