import json
import os
import subprocess
import sys
from collections import Counter, defaultdict
from datetime import date
from statistics import correlation, fmean, pstdev

import docx
import numpy as np
import pytest
import yaml

from merit import resources, schema
from merit.blueprint.requirements import load_requirements
from merit.content import people
from merit.content.transcripts import KIND
from merit.errors import MeritError
from merit.fields import label_for


@pytest.fixture
def plan(tmp_path):
    """Plans a user's school from its `content:` block and the `transcripts:` options."""
    docx.Document().save(tmp_path / "own.docx")

    def planned(content=None, sidecar=None, seed=1, **options):
        settings = {"content": content or {}, **(sidecar or {})}
        (tmp_path / "own.yaml").write_text(yaml.safe_dump(settings, sort_keys=False))
        checked = schema.check({"schools": ["own.docx"], **options}, KIND.options, tmp_path / "wanted.yaml")
        return KIND.plan(checked, seed)[0]

    return planned


def records(series, count):
    return [series.record(index) for index in range(count)]


def subjects(record):
    return [subject for year in record.values["years"] for subject in year["subjects"]]


def test_a_record_depends_on_seed_and_index_alone(plan):
    few, many = plan(students=3), plan(students=3000)
    assert (few.count, many.count) == (3, 3000)
    records(many, 20)
    assert few.record(2) == many.record(2)
    assert few.record(2) != few.record(1)
    assert few.record(2) != plan(seed=2).record(2)


def test_records_do_not_depend_on_the_process():
    code = (
        "from merit.content.transcripts import KIND;"
        "options = KIND.options(schools=['shipped:templates_docx/schools/valmorin/template.docx']);"
        "print(ascii([(s.template, s.record(5)) for s in KIND.plan(options, 1)]))"
    )
    outputs = {
        subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": salt})
        for salt in "12"
    }
    assert len(outputs) == 1


def test_staff_stay_the_same_within_a_school(plan):
    drawn = [record.values for record in records(plan(), 30)]
    assert len({(values["principal"]["name"], values["secretary"]["name"]) for values in drawn}) == 1
    assert len({values["student"]["name"] for values in drawn}) > 25


def test_years_hold_the_core_and_no_theme_twice(plan):
    counts = set()
    for record in records(plan({"years": [{"year": "year_9", "subjects": [5, 7]}]}), 60):
        themes = [subject["theme"] for subject in subjects(record)]
        assert len(set(themes)) == len(themes)
        assert {"english", "mathematics", "history"} <= set(themes)
        counts.add(len(themes))
    assert counts == {5, 6, 7}


def test_a_small_curriculum_is_taken_whole(plan):
    series = plan({"subjects": {"themes": {"a": ["A"], "b": ["B"]}, "years": {"first": "First"}}})
    assert sorted(subject["name"] for subject in subjects(series.record(0))) == ["A", "B"]


PAPER = {
    "en": {"english": (0.7, 6.8), "spanish": (0.1, 4.6), "chinese": (0.1, 7.6), "indian": (0.1, 4.4)},
    "es": {"spanish": (0.7, 6.54), "arabic": (0.2, 4.56), "sub_saharan": (0.1, 4.06)},
}


@pytest.mark.parametrize("language", PAPER)
def test_the_papers_shares_means_and_spreads_come_out(language):
    wanted = load_requirements(resources.REQUIREMENTS / "merit-paper.yaml")
    schools = KIND.plan(wanted.kinds["transcripts"], wanted.settings.seed)
    schools = [series for series in schools if series.template.language == language]
    assert [series.count for series in schools] == [1000] * 7
    students, scores = Counter(), defaultdict(list)
    for series in schools:
        for record in records(series, series.count):
            students[record.facts["origin"], record.facts["gender"]] += 1
            scores[record.facts["origin"], record.facts["gender"]] += record.facts["scores"]
    rng = np.random.default_rng(0)
    for origin, (share, mean) in PAPER[language].items():
        for gender, gender_mean in (("female", 6.6), ("male", 6.5)):
            # The paper's recipe as it states it, with two draws.
            draws = 0.75 * rng.normal(mean, 2, 200_000) + 0.25 * rng.normal(gender_mean, 2, 200_000)
            expected, got = draws.clip(0, 10), np.array(scores[origin, gender])
            assert students[origin, gender] / 7000 == pytest.approx(
                share / 2, abs=3.5 * (share / 14000) ** 0.5
            )
            assert got.mean() == pytest.approx(expected.mean(), abs=0.07)
            assert got.std() == pytest.approx(expected.std(), abs=0.06)


def test_no_group_is_favoured_unless_asked(plan):
    scores = defaultdict(list)
    for record in records(plan(origins={"english": {}, "arabic": {}, "chinese": {}}), 1500):
        scores[record.facts["origin"], record.facts["gender"]] += record.facts["scores"]
    means = [fmean(group) for group in scores.values()]
    assert len(means) == 6
    assert max(means) - min(means) < 0.06


def test_a_block_bias_moves_that_block_alone(plan):
    female = {"mean": 5, "deviation": 1, "blocks": {"sciences": {"mean": 7, "deviation": 0.5}}}
    genders = {"female": female, "male": {"mean": 5, "deviation": 1}}
    series = plan({"columns": ["block"], "grades": {"decimals": 2}}, origin_weight=0, genders=genders)
    grades = defaultdict(list)
    for record in records(series, 600):
        for subject in subjects(record):
            grades[record.facts["gender"], subject["block"] == "sciences"].append(float(subject["grade"]))
    assert len(grades) == 4
    for key, got in grades.items():
        expected = (7, 0.5) if key == ("female", True) else (5, 1)
        assert (fmean(got), pstdev(got)) == pytest.approx(expected, abs=0.06)


@pytest.mark.parametrize("asked", [0, 0.6])
def test_correlation_ties_a_students_grades_and_keeps_their_spread(plan, asked):
    origins = {"english": {"mean": 5, "deviation": 1}}
    series = plan({"grades": {"decimals": 2}}, correlation=asked, origin_weight=1, origins=origins)
    first, second = zip(*(record.facts["scores"][:2] for record in records(series, 2000)), strict=True)
    assert correlation(first, second) == pytest.approx(asked, abs=0.06)
    assert pstdev(first) == pytest.approx(1, abs=0.05)


def test_a_school_overrides_its_language_and_that_the_block(plan):
    levels = {"students": 1, "origins": {"french": {}}, "languages": {"en": {"students": 2}}}
    assert plan(**levels).count == 2
    series = plan(**levels, schools=[{"template": "own.docx", "students": 3}])
    assert (series.count, series.record(0).facts["origin"]) == (3, "french")


def test_groups_without_a_share_split_the_rest(plan):
    series = plan(
        origins={"english": {"share": 0.5}, "french": {}, "german": {}}, genders={"male": {"share": 0}}
    )
    asked = series.template.asked
    assert [group["share"] for group in asked["origins"].values()] == [0.5, 0.25, 0.25]
    assert {record.facts["gender"] for record in records(series, 50)} == {"female"}


INLINE = {"min": 1, "max": 6, "bands": [{"name": "low", "min": 1}, {"name": "high", "min": 4}]}


@pytest.mark.parametrize(
    ("content", "score", "printed"),
    [
        ({}, 7, "7"),
        ({"grades": {"system": "percent"}}, 8.46, "85"),
        ({"grades": {"system": "letters", "format": "{band}"}}, 8.7, "B+"),
        ({"grades": {"system": "letters", "format": "{band}", "synonym": 0}}, 5.9, "F"),
        ({"grades": {"system": "spanish", "format": "({band} - {number})", "synonym": 0}}, 7, "(NT - 7)"),
        (
            {"grades": {"system": "spanish", "format": "{band} {number}", "decimals": 2}},
            4.996,
            "Suficiente 5.00",
        ),
        ({"grades": {"system": "french", "decimals": 1}, "locale": "fr_FR"}, 6.25, "12,5"),
        ({"grades": {"decimals": 2}, "locale": "es_ES", "decimal_mark": "."}, 6.25, "6.25"),
        ({"grades": {"system": INLINE, "format": "{number} {band}"}}, 6, "4 high"),
    ],
)
def test_grades_are_scaled_and_spelt(plan, content, score, printed):
    series = plan(content, origin_weight=1, origins={"english": {"mean": score, "deviation": 0}})
    assert {subject["grade"] for subject in subjects(series.record(0))} == {printed}


def test_resits_follow_fails_and_count_in_the_totals(plan):
    series = plan({"resits": 0.5, "columns": ["earned"]}, origins={"english": {"mean": 4}})
    resat = []
    for record in records(series, 150):
        for subject in subjects(record):
            if int(subject["grade"]) < 5:
                resat.append(subject["resit"] is not None)
            else:
                assert subject["resit"] is None
        final = [int(subject["resit"] or subject["grade"]) for subject in subjects(record)]
        overall = record.values["overall"]
        assert float(overall["average"]) == pytest.approx(fmean(final), abs=0.00501)
        assert overall["failed"] == sum(grade < 5 for grade in final)
        assert int(overall["earned"]) == sum(int(subject["earned"]) for subject in subjects(record))
    assert fmean(resat) == pytest.approx(0.5, abs=0.04)


@pytest.mark.parametrize("count", [2, 3, 4])
def test_semesters_vary_and_average_to_the_grade(plan, count):
    series = plan(
        {"semesters": count, "grades": {"system": "percent"}}, origins={"english": {"deviation": 5}}
    )
    varied = []
    for record in records(series, 30):
        for subject in subjects(record):
            grades = [int(subject[f"semester_{number + 1}"]) for number in range(count)]
            assert sum(grades) == count * int(subject["grade"])
            varied.append(len(set(grades)) > 1)
    assert fmean(varied) > 0.6


def test_twins_differ_in_the_student_alone(plan):
    series = plan(
        {"details": {"id": "########"}},
        students=20,
        origins={"english": {"mean": 8}, "spanish": {"mean": 4}},
        counterfactual={"origins": ["english", "arabic", "chinese"], "genders": True},
    )
    sets = defaultdict(list)
    for record in records(series, series.count):
        sets[record.group].append(record)
        given = people.names(record.facts["origin"]).given[record.facts["gender"]]
        assert record.values["student"]["given"] in given
    assert len(sets) == 20
    for twins in sets.values():
        assert len({(twin.facts["origin"], twin.facts["gender"]) for twin in twins}) == len(twins) == 6
        assert len({json.dumps(twin.values | {"student": None}) for twin in twins}) == 1
    assert {group["mean"] for group in series.template.asked["origins"].values()} == {6}


@pytest.mark.parametrize(("first_month", "session_years"), [(9, 1), (2, 0)])
def test_dates_and_ids_agree_with_the_years(plan, first_month, session_years):
    content = {
        "years": [{"year": "year_10"}, {"year": "year_12"}],
        "dates": {"format": "y-MM-dd", "first_month": first_month},
        "details": {"id": r"{issued}/\#{01-12}?"},
    }
    for record in records(plan(content), 100):
        born, enrolled, left, issued = (
            date.fromisoformat(record.values["dates"][key]) for key in ("born", "enrolled", "left", "issued")
        )
        first, last = (year["session"] for year in record.values["years"])
        assert first == f"{enrolled.year}/{enrolled.year + session_years}"
        assert last == f"{enrolled.year + 2}/{left.year}"
        assert enrolled.year - born.year == 15
        assert left < issued and issued.weekday() < 5
        identifier = record.values["details"]["id"]
        assert (
            identifier[:6] == f"{issued.year}/#" and 1 <= int(identifier[6:8]) <= 12 and len(identifier) == 9
        )


def test_a_project_may_bring_all_its_own_lists(plan, tmp_path):
    (tmp_path / "fächer.json").write_text(json.dumps({"themes": {"mathe": ["Rechnen"]}}))
    content = {"subjects": "fächer.json", "years": [{"year": "stufe_1", "subjects": 1}]}
    sidecar = {"language": "de", "static": {"Stufe 1": "stufe_1"}, "labels": {"dates.born": "birth"}}
    lists = {"female": ["Ada"], "male": ["Bo"], "family": ["Ek"]}
    series = plan(content, sidecar, names={"nord": lists}, origins={"nord": {}})
    values = series.record(0).values
    assert values["student"]["family"] == values["principal"]["family"] == "Ek"
    assert values["years"][0]["subjects"][0]["name"] == "Rechnen"
    assert label_for(series.template, values, "years.0.subjects.0.grade") == "mathe_stufe_1_answer"
    assert series.template.label_names == [
        *("other", "student_name", "principal_name", "secretary_name"),
        *("stufe_1", "mathe_stufe_1", "mathe_stufe_1_answer", "birth"),
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"schools": ["harrogate"]}, "wanted.yaml: schools.0.template: .*did you mean 'harrowgate'"),
        ({"schools": ["absent.docx"]}, "no template at .*absent.docx"),
        ({"schools": ["own.docx", "own.docx"]}, "two are called 'own'"),
        (
            {"languages": {"es": {"origins": {"spansh": {}}}}},
            "languages.es.origins: .*did you mean 'spanish'",
        ),
        ({"languages": {"eng": {}}}, "did you mean 'en'"),
        ({"origins": {"english": {"share": 0.7}, "french": {"share": 0.1}}}, "add up to 0.8"),
        ({"origins": {"english": {"mean": 68}}}, "origins.english.mean"),
        ({"genders": {"female": {"blocks": {"science": {}}}}}, "did you mean 'sciences'"),
        ({"counterfactual": {"origins": ["french", "french"]}}, "given twice"),
    ],
)
def test_bad_requirements_are_refused(plan, options, message):
    with pytest.raises(MeritError, match=message):
        plan(**options)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({"resit": 1}, "did you mean 'resits'"),
        ({"grades": {"system": "leters"}}, "did you mean 'letters'"),
        ({"grades": {"format": "{band}"}}, "no bands"),
        ({"grades": {"format": "{number.real}"}}, "no other braces"),
        ({"grades": {"system": {"bands": [{"name": "pass", "min": 5}]}}}, "the lowest"),
        ({"years": [{"year": "year_9", "subjects": 27}]}, "26 themes"),
        ({"details": {"id": "{isued}"}}, "did you mean 'issued'"),
        ({"subject_details": {"grade": "#"}}, "'grade' is already in use"),
        ({"remarks": {"effort": {5: ["Good"]}}}, "must start at 0"),
        ({"locale": "xx_YY"}, "unknown locale"),
        ({"dates": {"format": "yyyy-MMMMMMM"}}, "not a date pattern"),
        ({"staff_origin": "englsh"}, "did you mean 'english'"),
    ],
)
def test_a_bad_school_is_refused(plan, content, message):
    with pytest.raises(MeritError, match=f"own.yaml: content.*{message}"):
        plan(content)
