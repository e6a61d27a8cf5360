from collections import Counter, defaultdict
from typing import get_args

import pytest
import yaml

from merit import api, resources, schema
from merit.content.transcripts import KIND
from merit.content.transcripts.school import Curriculum, Layout
from merit.run.folder import Run
from merit.template import shipped_templates


@pytest.fixture(scope="module")
def templates():
    options = schema.check({"schools": "all"}, KIND.options, resources.REQUIREMENTS / "all.yaml")
    return {series.template.name: series.template for series in KIND.plan(options, 0)}


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    """One student of each school, with a very long name and many fails: school -> document, annotations."""
    folder = tmp_path_factory.mktemp("schools")
    given, family = ["María de los Ángeles Guadalupe"], ["Öztürk-Mureșan"]
    transcripts = {
        "schools": "all",
        "students": 1,
        "names": {"long": {"female": given, "male": given, "family": family, "family_names": 2}},
        "origins": {"long": {"mean": 4.5, "deviation": 3}},
    }
    (folder / "wanted.yaml").write_text(yaml.safe_dump({"transcripts": transcripts}))
    summary = api.generate(folder / "wanted.yaml", folder / "run", digital_only=True, workers=1)
    assert (summary.failures, summary.warnings) == ({}, [])
    schools = {}
    for sample in Run.open(folder / "run").samples("digital"):
        schools.setdefault(sample.document.template, (sample.document, []))[1].append(sample.annotation())
    return schools


def test_the_schools_cover_five_languages_and_five_layouts(templates):
    languages = Counter(template.language for template in templates.values())
    assert languages == {"en": 7, "es": 7, "fr": 1, "it": 1, "pt": 1}
    assert {template.facts["layout"] for template in templates.values()} == set(get_args(Layout))


def test_english_and_spanish_have_the_papers_417_labels(templates):
    labels = {name for t in templates.values() if t.language in ("en", "es") for name in t.label_names}
    answers = {label for label in labels if label.endswith("_answer")}
    subjects = {label.removesuffix("_answer") for label in answers}
    assert len(labels & (answers | subjects | {"other"})) == 417


def test_languages_share_26_themes_and_no_name_has_two():
    curricula = [schema.load(path, Curriculum) for path in (resources.ASSETS / "subjects").glob("*.yaml")]
    assert len(curricula) == 5
    for curriculum in curricula:
        assert (len(curriculum.themes), len(curriculum.years)) == (26, 4)
        assert (curriculum.themes.keys(), curriculum.blocks) == (
            curricula[0].themes.keys(),
            curricula[0].blocks,
        )
        assert all(curriculum.block(theme) for theme in curriculum.themes)
        synonyms = [name for names in curriculum.themes.values() for name in names]
        assert len(set(synonyms)) == len(synonyms)


def test_no_two_schools_share_a_picture():
    pictures = [path.read_bytes() for path in (resources.TEMPLATES / "schools").glob("*/*.png")]
    assert len(set(pictures)) == len(pictures) >= 3 * 17


def check_labels(document, annotations):
    """Every subject and grade is printed once, under its label, linked, and in one row."""
    fields = defaultdict(list)
    for annotation in annotations:
        for entity in annotation["form"]:
            fields[entity.get("field")].append(entity)

    def labelled(field, text, label):
        assert " ".join(entity["text"] for entity in fields[field]) == (text or ""), field
        assert all(entity["label"] == label for entity in fields[field]), field
        return fields[field]

    for y, year in enumerate(document.values["years"]):
        labelled(f"years.{y}.title", year["title"], year["year"])
        for s, subject in enumerate(year["subjects"]):
            field, label = f"years.{y}.subjects.{s}", f"{subject['theme']}_{year['year']}"
            name = labelled(f"{field}.name", subject["name"], label)[0]
            for key in (key for key in subject if key.startswith(("grade", "resit", "semester"))):
                suffix = "answer" if key == "grade" else key
                for grade in labelled(f"{field}.{key}", subject[key], f"{label}_{suffix}"):
                    assert [name["id"], grade["id"]] in grade["linking"]
                    assert grade["cell"][:2] == name["cell"][:2] and grade["cell"][2] > name["cell"][2]


@pytest.mark.parametrize("school", list(shipped_templates("schools")))
def test_a_school_prints_every_subject_and_grade_with_its_label(school, templates, printed):
    document, annotations = printed[school]
    check_labels(document, annotations)
    assert len(annotations) == templates[school].pages
    for annotation in annotations:
        labels = {entity["label"] for entity in annotation["form"]}
        assert "student_name" in labels and labels <= set(templates[school].label_names)
        assert [mark["kind"] for mark in annotation["marks"]] == [
            mark.kind for mark in templates[school].marks
        ]
