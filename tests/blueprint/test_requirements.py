import json
import subprocess
import sys

import pytest
import yaml

import merit
from merit import MeritError, resources, schema
from merit.blueprint.plan import scene_for
from merit.blueprint.planner import load_plan

SMALL = "seed: 3\ntranscripts: {schools: [harrowgate, penalba], students: %d}\n"


def blueprint(tmp_path, text, name="r.yaml", **options):
    (tmp_path / name).write_text(text)
    return merit.save_blueprint(tmp_path / name, tmp_path / "plan.jsonl", **options).read_bytes()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("transcript: {}", "unknown key 'transcript', did you mean 'transcripts'"),
        ("transcripts: {schools: [harowgate]}", r"transcripts\.schools\.0\.template: .*'harrowgate'"),
        (
            "transcripts: {schools: all, studens: 2}",
            "transcripts: unknown key 'studens', did you mean 'students'",
        ),
        ("transcripts: {schools: all}\nphotos: {share: 50}", r"photos\.share: .*\(got 50\)"),
        ("transcripts: {schools: all}\nphotos: {engine: cycle}", r"photos\.engine: .*'cycles'"),
        ("seed: 1\nseed: 2", "line 2: 'seed' is given twice"),
        ("seed: [1", "line 2"),
        ("seed: 1", "asks for no documents"),
        ("", "expected keys"),
        ("seed: " + "[" * 100 + "]" * 100, "limit of 64 levels"),
        ("a: &a [*a]", "limit of 500,000 values"),
        ("".join(f"k{n}: &k{n} [{f'*k{n - 1},' * 9 if n else 1}]\n" for n in range(12)), "aliases expanded"),
        ("seed: !!python/object/apply:os.getpid []", "constructor"),
    ],
)
def test_a_mistake_names_its_file_and_key_before_anything_is_written(tmp_path, text, message):
    (tmp_path / "wanted.yaml").write_text(text)
    with pytest.raises(MeritError, match=rf"wanted\.yaml: .*{message}"):
        merit.generate(tmp_path / "wanted.yaml", tmp_path / "run")
    assert not (tmp_path / "run").exists()


def test_a_seed_gives_the_same_bytes_in_any_process_and_spelling(tmp_path):
    first = blueprint(tmp_path, SMALL % 4)
    assert (
        blueprint(tmp_path, "\ufeff" + json.dumps(yaml.safe_load(SMALL % 4), indent="\t"), "r.json") == first
    )
    subprocess.run([sys.executable, "-m", "merit.blueprint", "r.yaml"], cwd=tmp_path, check=True)
    assert (tmp_path / "blueprints" / "r.jsonl").read_bytes() == first
    assert blueprint(tmp_path, SMALL % 4, seed=4).splitlines()[1] != first.splitlines()[1]


def test_a_document_does_not_depend_on_those_around_it(tmp_path):
    few, many = (set(blueprint(tmp_path, SMALL % count).splitlines()[1:]) for count in (2, 5))
    assert few < many
    assert set(blueprint(tmp_path, SMALL % 5, limit=2).splitlines()[1:]) == few


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda lines: lines[:-1], "cut off"),
        (lambda lines: [*lines[:-1], lines[-1][:50]], "line 5 is not JSON"),
        (
            lambda lines: [lines[0].replace(b'"version":2', b'"version":3'), *lines[1:]],
            "needs a newer merit",
        ),
        (lambda lines: [lines[0], lines[1].replace(b'"id":"', b'"id":"../../', 1), *lines[2:]], "line 2"),
    ],
)
def test_a_damaged_blueprint_is_refused(tmp_path, damage, message):
    lines = blueprint(tmp_path, SMALL % 2).splitlines(keepends=True)
    (tmp_path / "plan.jsonl").write_bytes(b"".join(damage(lines)))
    with pytest.raises(MeritError, match=message):
        list(load_plan(tmp_path / "plan.jsonl").documents())


def test_a_blueprint_replaces_no_other_file(tmp_path):
    (tmp_path / "plan.jsonl").write_text("mine")
    with pytest.raises(MeritError, match="is not a blueprint"):
        blueprint(tmp_path, SMALL % 1)


@pytest.mark.parametrize("path", sorted(resources.REQUIREMENTS.glob("*.yaml")), ids=lambda path: path.stem)
def test_shipped_requirements_load_by_name(path):
    plan = load_plan(path.stem, limit=1)
    assert sum(1 for _ in plan.documents()) == plan.total > 0


def test_the_stored_example_still_prints(tmp_path):
    summary = merit.generate(
        resources.ROOT / "blueprints" / "example.jsonl", tmp_path, digital_only=True, workers=1
    )
    assert (summary.ok, summary.pages) == (True, 3)


def test_yaml_keeps_what_only_looks_like_a_number(tmp_path):
    (tmp_path / "a.yaml").write_text("[0012, 12:30, no, 0, -12, 1_000, 0.5, .5, 1.0e+3, true]")
    assert schema.read_yaml(tmp_path / "a.yaml") == [
        "0012",
        "12:30",
        "no",
        0,
        -12,
        1000,
        0.5,
        0.5,
        1000,
        True,
    ]


def test_the_share_of_photos_picks_whole_documents(tmp_path):
    (tmp_path / "asked.yaml").write_text(
        "transcripts: {schools: [valdelaguna], students: 100}\nphotos: {share: 0.3}"
    )
    plan = load_plan(tmp_path / "asked.yaml")

    def patterns(header):
        return [tuple(bool(scene_for(header, one, page)) for page in range(1, 5)) for one in plan.documents()]

    assert set(patterns(plan.header)) == {(True,) * 4, (False,) * 4}
    assert 20 < patterns(plan.header).count((True,) * 4) < 40
    # Pages past those foreseen drew for themselves in version 1, and a run of that time has those photos.
    assert len(set(patterns(plan.header.model_copy(update={"share_of": "pages"})))) > 2
