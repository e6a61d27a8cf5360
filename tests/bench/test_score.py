import json

import pyarrow.parquet as pq
import pytest
from typer.testing import CliRunner

pytest.importorskip("seqeval")
pytest.importorskip("rapidfuzz")

import merit.bench
from merit.cli.bench import app
from merit.errors import MeritError
from merit.reports.results import benchmarks
from merit.run.folder import Run


@pytest.fixture
def export(small_run, tmp_path):
    return lambda format, **options: (
        merit.export(
            small_run, format=format, output=tmp_path / format, hold_out="harrowgate", **options
        ).output
    )


@pytest.fixture
def saved(tmp_path):
    def save(lines):
        path = tmp_path / "predictions.jsonl"
        path.write_text("".join(json.dumps(line) + "\n" for line in lines))
        return path

    return save


def rows(folder):
    return [row for path in sorted(folder.rglob("test-*.parquet")) for row in pq.read_table(path).to_pylist()]


def forms(folder):
    paths = sorted(folder.glob("testing_data/annotations/*.json"))
    return [{"id": path.stem, **json.loads(path.read_text())} for path in paths]


def test_missing_pages_count_against_their_groups(export, saved, own_run):
    folder = export("funsd")
    path = saved(line for line in forms(folder) if line["id"].endswith("digital"))
    printed = CliRunner().invoke(
        app, ["bench", "score", str(folder), str(path), "--run", str(own_run), "--json"]
    )
    result = json.loads(printed.stdout)
    assert result["by"]["stage"] == {
        "digital": {"images": 2, "entity_f1": 1, "link_f1": 1},
        "photo": {"images": 2, "entity_f1": 0, "link_f1": 0},
    }
    assert 0.6 < result["scores"]["entity_f1"] < 1
    assert result["data"]["missing"] == 2
    assert list(result["by"]["template"]) == ["harrowgate"]
    for key in ("shape", "light"):
        assert sum(group["images"] for group in result["by"][key].values()) == 2
    assert [section.title for section in benchmarks(Run(own_run))] == ["Scores of predictions.jsonl"]
    assert merit.bench.score(export("xfund"), path)["scores"] == result["scores"]


def test_tags_by_window(export, saved):
    folder = export("layoutlm", window=50)
    lines = [
        {"id": row["id"], "ner_tags": row["ner_tags"], "text": " ".join(row["tokens"])}
        for row in rows(folder)
    ]
    assert merit.bench.score(folder, saved(lines))["scores"] == {"entity_f1": 1, "cer": 0}
    lines[0]["ner_tags"].pop()
    with pytest.raises(MeritError, match=r"\d+ tags for \d+ words"):
        merit.bench.score(folder, saved(lines))


def test_parses_as_text_and_broken_ones(export, saved):
    folder = export("donut")
    truths = map(json.loads, (folder / "test/metadata.jsonl").read_text().splitlines())
    lines = [{"id": row["file_name"], "gt_parse": row["ground_truth"]} for row in truths]
    assert merit.bench.score(folder, saved(lines))["scores"] == {"field_f1": 1}
    lines[0]["gt_parse"] = '{"student_name": '
    assert 0.7 < merit.bench.score(folder, saved(lines))["scores"]["field_f1"] < 1


def test_both_tasks_of_the_merit_format(export, saved):
    folder, lines = export("merit"), {}
    for row in rows(folder):
        lines.setdefault(row["image"]["path"], {"id": row["image"]["path"]}).update(
            json.loads(row["ground_truth"])
        )
    scores = merit.bench.score(folder, saved(lines.values()))["scores"]
    assert scores == {"entity_f1": 1, "link_f1": 1, "field_f1": 1}


def test_answers(export, saved):
    folder = export("vqa")
    lines = [
        {"id": row["id"], "answers": [one["answer"].upper() for one in row["questions"]]}
        for row in rows(folder)
    ]
    lines[0]["answers"][0] = None
    asked = sum(len(line["answers"]) for line in lines)
    assert merit.bench.score(folder, saved(lines))["scores"] == {"anls": pytest.approx(1 - 1 / asked)}


@pytest.mark.parametrize("format", ["doctr", "paddleocr"])
def test_words_that_were_cut_out(export, saved, format):
    folder = export(format, task="recognition", stage="digital", templates="harrowgate", workers=1)
    if format == "doctr":
        words = json.loads((folder / "recognition/test/labels.json").read_text())
    else:
        words = dict(line.split("\t") for line in (folder / "rec_test.txt").read_text().splitlines())
    result = merit.bench.score(
        folder, saved({"id": name, "text": text + "#"} for name, text in words.items())
    )
    assert result["scores"] == {"cer": pytest.approx(len(words) / sum(map(len, words.values())))}


def test_bad_predictions_name_their_cause(export, saved):
    folder = export("funsd", stage="digital")
    first = forms(folder)[0]
    for lines, message in [
        ([first, first], "line 2: a second prediction"),
        ([{"id": "page7", "form": []}], "line 1: 'page7' is not in the test split; ids look like"),
        ([{"id": first["id"], "answers": []}], "can score: form, text"),
        ([{"id": first["id"], "form": [{"box": "wide"}]}], "line 1: form.0.box"),
        ([[first]], "one JSON object"),
    ]:
        with pytest.raises(MeritError, match=message):
            merit.bench.score(folder, saved(lines))
