import json
import re
from collections import defaultdict

import pytest
from PIL import Image

import merit
from merit import MeritError
from merit.fields import leaves
from tests.documents import document, table, text_box

SUBJECTS = {f"matiere {n}": [f"Sciences de la vie, de la Terre et du ciel {n}"] for n in range(14)}


def grade_table(made, year, rows):
    return table(made, [[f"replace_subject_{year}_{n}", f"replace_grade_{year}_{n}"] for n in range(rows)])


@pytest.fixture
def project(tmp_path):
    """Unlike the published schools: French, with a table in a fixed text box, and an unplanned page."""
    made = document(
        ["Je certifie que repl", "ace_alumno a suivi"], "Classe de 3e", "CLASSE", "Classe suivante"
    )
    grade_table(made, 0, 12)
    made.add_page_break()
    made.add_paragraph("replace_director")
    boxed = grade_table(made, 1, 3)
    for row in boxed.rows:
        row.cells[0].width, row.cells[1].width = 2_400_000, 1_100_000
    boxed.autofit = False
    boxed.columns[0].width, boxed.columns[1].width = 2_400_000, 1_100_000
    text_box(made, [], at_mm=(30, 215), size_mm=(110, 27))
    next(made.element.iter("{*}txbxContent")).insert(0, boxed._tbl)

    root = tmp_path / "project"
    normal = {"average": 7, "deviation": 1}
    school = {
        "nickname": "Lycee",
        "students": 3,
        "verbose_level": 2,
        "return_grades_synonym": 0,
        "alphanumeric_separator": " / ",
        "possible_courses_global": ["Classe de  3e", "Classe"],
        "template_layout": {"page_1": {"num_subjects": [12, 2], "academic_years": ["troisieme", "seconde"]}},
    }
    bands = {"Faible": {"min": 0, "synonyms": ["F"]}, "Bien": {"min": 10, "synonyms": ["B"]}}
    samples = {"grades_system": {"max_grade": 20, "alfa_grades": bands}, "a": school, "b": {"include": False}}
    texts = {
        "assets/requirements.json": json.dumps(
            {
                "samples": {"french": samples},
                "origins": {"French": {"Breton": {"proportion": 100, **normal}}},
                "female_bias_distribution": normal,
                "male_bias_distribution": normal,
            }
        ),
        "assets/french/subjects/subjects_french.json": json.dumps({"subjects": SUBJECTS}),
        "assets/breton/first_names/female_first_names_breton.txt": "\ufeffMaëlle\r\n\r\n",
        "assets/breton/first_names/male_first_names_breton.txt": "Maëlle\n",
        "assets/breton/family_names/family_names_breton.txt": "Le Goff",
    }
    pictures = ["assets/french/stamps/stamp_lycee.png", "assets/french/stamp_maps/stamp_map_lycee.png"]
    for name in [*texts, *pictures, "templates/french/lycee/template.docx"]:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (root / name).write_text(text)
    for name in pictures:
        Image.new("RGB", (40, 40), (200, 200, 255)).save(root / name)
    made.save(root / "templates/french/lycee/template.docx")
    return root


def printed_values(run):
    """Checks that each subject and grade is printed under its own label. Returns the entities by document."""
    forms = defaultdict(list)
    for sample in run.samples("digital"):
        forms[sample.document.id] += sample.annotation()["form"]
    for planned in run.plan.documents():
        values = dict(leaves(planned.values))
        for path in (path for path in values if re.search(r"subjects\.\d+\.(name|grade)$", path)):
            row, _, part = path.rpartition(".")
            label = f"{values[row + '.theme']}_{values['years.' + path.split('.')[1] + '.year']}"
            found = [entity for entity in forms[planned.id] if entity.get("field") == path]
            assert "".join(entity["text"] for entity in found).replace(" ", "") == values[path].replace(
                " ", ""
            )
            assert {entity["label"] for entity in found} == {label + ("_answer" if part == "grade" else "")}
    return forms


def test_a_school_of_another_language_and_build(project, tmp_path):
    imported = merit.import_project(project, tmp_path / "out")
    assert [note.split(": ", 1)[1] for note in imported.notes] == [
        "has rows for [12, 3] subjects, not [12, 2]; all are filled",
        "Lycee lacks a signature or its map, so it gets no signature",
    ]
    project.rename(tmp_path / "gone")  # the result stands on its own
    summary = merit.generate(imported.requirements, tmp_path / "run", digital_only=True, workers=1)
    assert (summary.failures, summary.warnings, summary.pages) == ({}, [], 6)
    run = merit.Run.open(tmp_path / "run")
    form = printed_values(run)["Lycee_000000"]
    by_label = {entity["label"]: entity["text"] for entity in form}
    assert [by_label[key] for key in ("student_name", "troisieme", "seconde")] == [
        "Maëlle Le Goff",
        "Classe de 3e",
        "CLASSE",
    ]
    assert all(re.fullmatch(r"\([FB] / \d+\)", text) for key, text in by_label.items() if "answer" in key)
    assert [mark["kind"] for mark in next(run.samples()).annotation()["marks"]] == ["stamp"]


def test_a_missing_list_is_named_and_nothing_is_written(project, tmp_path):
    (project / "assets/breton/family_names/family_names_breton.txt").unlink()
    with pytest.raises(MeritError, match=r"family_names_breton\.txt: no such file"):
        merit.import_project(project, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_an_edited_result_is_not_overwritten(project, tmp_path):
    requirements = merit.import_project(project, tmp_path / "out").requirements
    merit.import_project(project, tmp_path / "out")
    requirements.write_text("# mine")
    with pytest.raises(MeritError, match="exists already"):
        merit.import_project(project, tmp_path / "out")
    assert requirements.read_text() == "# mine"


def test_the_published_schools(outside, tmp_path):
    imported = merit.import_project(outside / "merit-project", tmp_path / "out")
    assert (len(imported.schools), imported.notes) == (7, [])
    assert merit.generate(imported.requirements, tmp_path / "run", limit=1, digital_only=True).ok
    assert len(printed_values(merit.Run.open(tmp_path / "run"))) == 7
