import json
import shutil

import pytest

pytest.importorskip("table_recognition_metric")

import merit.bench
from merit.dataset.markdown import markdown
from merit.dataset.parses import parse
from tests.exports.drafts import Draft
from tests.exports.reading import examples

PAGE = "harrowgate_000000_1_digital"
TABLE = "<table><tr><th>Tea</th><th>{}</th></tr></table>"


@pytest.fixture
def scored(small_run, tmp_path):
    """Scores one prediction against one page, which has a title and a table of two cells."""
    run = merit.Run.open(shutil.copytree(small_run, tmp_path / "run", ignore=shutil.ignore_patterns("photo")))
    next(run.root.glob("digital/**/harrowgate_000001_1.json")).unlink()

    def score(format, id=PAGE, drafted=True, **prediction):
        if drafted:
            page = Draft().region("title", "Menu").table(("Tea", 0, 0, 1, 1), ("3.50", 0, 1, 1, 1), heading=0)
            page.replace(next(run.samples()))
        if not (tmp_path / format).exists():
            merit.export(run, format, tmp_path / format, hold_out="harrowgate", templates="harrowgate")
        (tmp_path / "predicted.jsonl").write_text(json.dumps({"id": id, **prediction}))
        return merit.bench.score(tmp_path / format, tmp_path / "predicted.jsonl")

    return score


def test_markdown_by_edit_distance(scored):
    true = markdown(
        Draft().region("title", "Menu").table(("Tea", 0, 0, 1, 1), ("3.50", 0, 1, 1, 1), heading=0).example()
    )
    assert scored("markdown", markdown=true.replace("\n\n", "\n"))["scores"] == {"edit_distance": 0}
    assert scored("markdown", markdown=true.replace("Tea", "Tee"))["scores"] == {
        "edit_distance": 1 / (len(true) - 1)
    }


@pytest.mark.parametrize(
    ("html", "teds", "structure"),
    [
        (TABLE.format("<b>3.50</b>"), 1, 1),
        ("Here it is: " + TABLE.format("3.80"), 1 - 0.25 / 5, 1),
        ("<table><tr><td>Tea</td></tr>", 1 - 1 / 5, 1 - 1 / 5),
        ('<table><tr><td colspan="x">', 0, 0),
        ("", 0, 0),
    ],
)
def test_tables_by_teds(scored, html, teds, structure):
    scores = scored("tables", id=f"{PAGE}_0.png", html=html)["scores"]
    assert scores == pytest.approx({"teds": teds, "teds_structure": structure})


def test_layout_by_map(scored):
    title, table = (
        {"type": "Title", "box": [100, 40, 900, 90]},
        {"type": "table", "box": [100, 100, 500, 140]},
    )
    assert scored("layout", regions=[title, table])["scores"] == {"map": 1}
    assert scored("layout", regions=[])["scores"] == {"map": 0}
    # An overlap of 0.725 passes five of the ten thresholds.
    assert (
        scored("layout", regions=[title, table | {"box": [100, 100, 390, 140]}])["by"]["stage"]["digital"][
            "map"
        ]
        == 0.75
    )
    result = scored("layout", regions=[title, table | {"type": "grid"}])
    assert (result["scores"], result["data"]["other_labels"]) == ({"map": 0.5}, ["grid"])


def test_chat_by_its_fields_and_other_labels_are_pointed_out(scored, small_run):
    example = examples(small_run)[PAGE]
    result = scored(
        "chat", id="harrowgate_000000_digital", drafted=False, gt_parse=json.dumps(parse(example))
    )
    assert (result["scores"], result["data"]["other_labels"]) == ({"field_f1": 1}, [])
    result = scored("funsd", drafted=False, form=example.form)
    assert "student_name" in result["data"]["other_labels"]
    assert "export with --labels fine" in result["summary"]
