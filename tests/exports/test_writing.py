import json
import shutil
import subprocess
import sys

import pytest

import merit
from merit import MeritError
from merit.cli import main
from merit.exports.destination import new_folder
from merit.exports.formats import FORMATS
from merit.exports.privacy import without_paths, without_real_path
from tests.exports.reading import examples, hide, json_lines


def ids(result):
    return {entry["id"] for entry in json_lines(result.output / "merit-samples.jsonl")}


def test_the_package_is_the_verb_however_it_was_imported(orders, tmp_path):
    script = "import merit, sys; merit.export(sys.argv[1], format='xml', output=sys.argv[2])"
    subprocess.run([sys.executable, "-c", script, orders, tmp_path / "out"], check=True)
    assert (tmp_path / "out/merit-export.json").is_file()


def test_the_command_says_what_it_did(small_run, tmp_path, capsys):
    def command(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(["export", str(small_run), *map(str, arguments)])
        return stop.value.code, capsys.readouterr()

    code, said = command(
        "--format", "donut", "-o", tmp_path / "a", "--hold-out", "harrowgate", "--language", "en"
    )
    assert code == 0
    assert "0 train, 0 validation, 4 test" in said.out
    assert "held out for test (harrowgate)" in said.out
    code, said = command("-f", "funsd", "-o", tmp_path / "b", "--stage", "photo", "--json")
    manifest = json.loads((tmp_path / "b/merit-export.json").read_bytes())
    assert manifest["options"] == {"labels": "funsd", "stage": "photo"}
    assert manifest["counts"] == json.loads(said.out)["counts"] == {"train": 3, "validation": 0, "test": 3}
    code, said = command("-f", "dounut", "-o", tmp_path / "c")
    assert (code, "did you mean 'donut'" in said.err) == (2, True)


def test_filters_change_no_split(own_run, tmp_path):
    everything = examples(own_run)
    photos = [example for example in everything.values() if example.sample.stage == "photo"]
    waviest = max(photos, key=lambda photo: photo.annotation["scene"]["waviness"])
    limit = waviest.annotation["scene"]["waviness"] - 1e-6
    assert everything.keys() - examples(own_run, max_waviness=limit).keys() == {waviest.id}
    hide(photos[0].sample, lambda entity, word: entity["id"] == 0)
    result = merit.export(own_run, "donut", tmp_path / "out", max_hidden=0)
    assert photos[0].id in everything.keys() - ids(result)
    assert sum(result.left_out.values()) == len(everything) - len(ids(result))
    for options in ({"languages": "es"}, {"templates": ["valdelaguna"]}):
        found = {name: example.split for name, example in examples(own_run, stage="photo", **options).items()}
        assert found == {photo.id: photo.split for photo in photos if photo.id.startswith("valdelaguna")}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"languages": ["fr"]}, "unknown language 'fr'"),
        ({"stage": "photos"}, "did you mean 'photo'"),
        ({"stage": "photo"}, "nothing to export.*photos that the run lacks"),
        ({"window": 100}, "it is for layoutlm"),
        ({"max_hiden": 1}, "did you mean 'max_hidden'"),
        ({"max_hidden": -1}, "greater than or equal to 0"),
        ({"test": 20}, "less than 1"),
    ],
)
def test_bad_options_leave_nothing_behind(orders, tmp_path, options, message):
    with pytest.raises(MeritError, match=message):
        merit.export(orders, "funsd", tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()


def test_no_folder_is_overwritten(own_run, tmp_path):
    (tmp_path / "README.md").write_text("mine")
    for output in (tmp_path, tmp_path / "README.md", own_run, own_run / "digital/new"):
        with pytest.raises(MeritError, match=str(output)):
            merit.export(own_run, "funsd", output)
    assert (tmp_path / "README.md").read_text() == "mine"


def test_a_killed_export_is_cleared_and_a_running_one_is_not(orders, tmp_path):
    with new_folder(tmp_path / "out") as scratch, pytest.raises(MeritError, match="another merit"):
        merit.export(orders, "xml", tmp_path / "out")
    (scratch / "train").mkdir(parents=True)
    (scratch / "train/stale.xml").touch()
    merit.export(orders, "xml", tmp_path / "out")
    assert not list(tmp_path.rglob("stale.xml"))


@pytest.mark.parametrize(
    ("format", "options"), [("funsd", {}), ("layoutlm", {}), ("doctr", {"task": "recognition", "workers": 2})]
)
def test_a_cut_off_image_gives_no_export(own_run, tmp_path, format, options):
    image = max(own_run.glob("photo/**/*.jpg"))
    image.write_bytes(image.read_bytes()[:-500])
    with pytest.raises(MeritError, match=f"{image.name}: not a whole image"):
        merit.export(own_run, format, tmp_path / "out", stage="photo", **options)
    assert not (tmp_path / "out").exists()


def test_a_damaged_annotation_is_named(own_run, tmp_path):
    annotation = max(own_run.glob("photo/**/*.json"))
    annotation.write_text('{"form": [{}]}')
    with pytest.raises(MeritError, match=annotation.name):
        merit.export(own_run, "xfund", tmp_path / "out")


def test_what_the_run_lacks_is_counted(own_run, tmp_path):
    min(own_run.glob("digital/**/*.json")).unlink()
    max(own_run.glob("photo/**/*.jpg")).unlink()
    assert merit.export(own_run, "donut", tmp_path / "out").left_out == {
        "documents that failed or are not made yet": 1,
        "photos that the run lacks": 1,
    }


@pytest.mark.parametrize("format", sorted(FORMATS.keys() - {"markdown", "layout", "tables"}))
def test_an_export_shares_no_file_with_the_run_and_names_no_folder(
    rephotographed, exported, tmp_path_factory, format
):
    private = str(tmp_path_factory.getbasetemp()).encode()
    assert private in (rephotographed / "blueprint.jsonl").read_bytes()
    folder = exported(rephotographed, format)
    for path in filter(lambda path: path.is_file(), folder.rglob("*")):
        assert (path.stat().st_nlink, path.is_symlink()) == (1, False)
        assert private not in path.read_bytes()
    assert "may be real" in (folder / "README.md").read_text()


def test_paths_lose_their_folders_and_text_does_not():
    assert without_paths({"a": ["/home/me/x.csv", "1/2"], "/home/me/y": 1}) == {"a": ["x.csv", "1/2"], "y": 1}
    assert [without_real_path(text) for text in (__file__, "/month")] == ["test_writing.py", "/month"]


@pytest.mark.parametrize(
    ("kind", "block", "shown"),
    [
        ("documents", {"grammar": "/home/me/staff.csv"}, "grammar: staff.csv"),
        (
            "documents",
            {"templates": [{"count": 7, "fields": {"_staff": {"row": [{"pay": 91000}]}}}]},
            "count: 7",
        ),
        ("documents", {"templates": [{"count": 7, "fields": {"_pay": {"choice": [91000]}}}]}, "count: 7"),
        ("transcripts", {"students": 7, "names": {"own": {"family": ["91000"]}}}, "students: 7"),
        ("another_packages", {"anything": 91000}, "another_packages"),
    ],
)
def test_the_card_neither_shows_a_users_values_nor_calls_them_synthetic(
    small_run, tmp_path, kind, block, shown
):
    def card(name):
        (tmp_path / name).write_text("\n".join(map(json.dumps, [header, *documents])))
        return (
            merit.export(tmp_path / name, "csv", tmp_path / f"{name}-out").output / "README.md"
        ).read_text()

    header, *documents = json_lines(small_run / "blueprint.jsonl")
    assert "none is real" in card("shipped")
    header["requirements"][kind] = block
    text = card("own")
    assert ("may be real" in text, shown in text, "91000" in text) == (True, True, False)


@pytest.mark.parametrize("format", ["donut", "layoutlm"])
def test_a_second_export_of_the_same_name_is_not_taken_from_the_cache(orders, tmp_path, load, format):
    run, found = shutil.copytree(orders, tmp_path / "run"), []
    for _ in range(2):
        shutil.rmtree(tmp_path / "data", ignore_errors=True)
        rows = load(merit.export(run, format, tmp_path / "data", test=0, validation=0).output)["train"]
        found.append("007" in str(rows.remove_columns("image")[:]))
        for path in run.glob("digital/**/*.json"):
            path.write_text(path.read_text().replace('"007"', '"009"'))
    assert found == [True, False]
