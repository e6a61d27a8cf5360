import json

import pytest

import merit
from merit import MeritError, capacity
from merit.blueprint import photo_options, plan
from merit.blueprint.scenes import choose_scene
from tests.documents import document


def test_more_records_make_only_the_new_documents(project):
    project.write(3)
    project.fill()
    times = {path: path.stat().st_mtime_ns for path in project.run.glob("digital/**/*.*")}
    project.write(8)
    summary = project.fill()
    assert (summary.made, summary.kept) == (5, 3)
    assert times == {path: path.stat().st_mtime_ns for path in times}
    project.fill(project.folder / "other", workers=2)
    assert project.files() == project.files(project.folder / "other")
    assert project.fill(limit=1).kept == 1
    assert merit.Run.open(project.run).plan.total == 8


def test_changed_inputs_never_mix_with_old_output(project):
    project.write(2)
    project.fill()
    before = project.files()
    with pytest.raises(MeritError, match="the seed or 'pages' changed"):
        project.fill(seed=9)
    project.write(2, name="Another")
    with pytest.raises(MeritError, match="'t_000000' was made from other requirements or records"):
        project.fill()
    project.write(2)
    document("Hello {{ name }}").save(project.docx)
    with pytest.raises(MeritError, match="the template 't' changed"):
        project.fill()
    assert project.files() == before


def test_a_run_keeps_its_photo_options_and_scenes_under_a_newer_merit(project, monkeypatch):
    project.write(2)
    project.fill(digital_only=False)
    before = merit.Run.open(project.run)
    options, scenes = before.header.photos, [one.scenes for one in before.plan.documents()]
    monkeypatch.setitem(photo_options._presets()["default"], "prop_count", [7, 7])
    monkeypatch.setattr(plan, "choose_scene", lambda *given: choose_scene(*given) | {"desk": "metal"})
    project.write(3)
    assert project.fill().made == 1
    grown = merit.Run.open(project.run)
    *old, new = (one.scenes for one in grown.plan.documents())
    assert (grown.header.photos, old) == (options, scenes)
    assert new[0]["desk"] == "metal" and len(new[0]["props"]) < 7


def test_only_the_photo_options_that_the_user_changed_are_refused(project):
    project.fill(digital_only=False, limit=1)
    stated = project.settings.read_text()
    for old, new, named in [
        ("curled", "flat", "'photos.shape' changed"),
        (", shape: curled", "", "'photos.shape' changed"),
        ("curled", "curled, camera: {noise: 9}", "'photos.camera.noise' changed"),
    ]:
        project.settings.write_text(stated.replace(old, new))
        with pytest.raises(MeritError, match=named):
            project.fill(limit=1)
    project.settings.write_text(stated.replace("curled", "[curled], share: 1, device: cpu"))
    assert project.fill(limit=1).kept == 1


def test_a_bad_document_fails_alone_and_is_made_once_mended(project):
    project.write(3, name="\ue000")
    summary = project.fill()
    assert (summary.ok, summary.made, list(summary.failures)) == (False, 2, ["t_000000"])
    run = merit.Run.open(project.run)
    assert "U+E000" in next(run.failures())["cause"]
    assert not list(project.run.glob("digital/**/t_000000*"))
    project.write(3)
    assert project.fill().made == 1
    assert not list(run.failures())


def test_the_label_list_has_the_labels_of_computed_values(project):
    project.fill(limit=1)
    listed = json.loads((project.run / "labels.json").read_text())
    assert listed == ["other", "count", "name", "price", "count+price"]


def test_a_folder_with_the_users_own_files_is_left_alone(project):
    (project.run / "photo").mkdir(parents=True)
    with pytest.raises(MeritError, match="is not a run but holds 'photo'"):
        project.fill()
    assert [path.name for path in project.run.iterdir()] == ["photo"]


def test_render_adds_the_photos_that_one_call_would_take(project, unbroken):
    project.fill()
    summary = merit.render(project.run, workers=1)
    assert (summary.pages, summary.photos) == (0, 8)
    assert unbroken.items() < project.files().items()


def test_an_image_that_is_cut_off_is_made_again(project):
    project.fill(limit=3, digital_only=False)
    before, run = project.files(), merit.Run.open(project.run)
    page, photo = next(run.samples("digital")).image_path, list(run.samples("photo"))[1].image_path
    page.write_bytes(page.read_bytes()[:-100])
    photo.write_bytes(b"")
    summary = project.fill(limit=3, digital_only=False)
    assert (summary.kept, summary.pages, summary.photos) == (1, 1, 1)
    assert project.files() == before


def test_a_second_writer_is_refused(project):
    def intrude(_):
        for options in ({}, {"shard": (0, 2)}):
            with pytest.raises(MeritError, match="another merit is writing here"):
                project.fill(**options)

    assert project.fill(limit=1, progress=intrude).made == 1


def test_shards_at_the_same_time_make_the_whole_run(project, unbroken):
    shards = [project.start("--shard", f"{n}/2", "--workers", "1", "--json") for n in range(2)]
    assert [json.loads(shard.communicate()[0])["photos"] for shard in shards] == [4, 4]
    assert unbroken.items() < project.files().items()


@pytest.mark.parametrize(
    ("files", "workers"),
    [
        ({"cpu.max": "max 100000", "memory.max": "max"}, 16),
        ({"cpu.max": "250000 100000"}, 3),
        ({"memory.max": str(5 << 30)}, 2),
        ({"cpu/cpu.cfs_quota_us": "50000", "cpu/cpu.cfs_period_us": "100000"}, 1),
        ({"memory/memory.limit_in_bytes": str(1 << 30)}, 1),
    ],
)
def test_workers_respect_a_containers_limits(tmp_path, monkeypatch, files, workers):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(16))
    memory = capacity.psutil.virtual_memory()._replace(total=64 << 30)
    monkeypatch.setattr("psutil.virtual_memory", lambda: memory)
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    assert capacity.default_workers(tmp_path) == workers


def test_equal_records_stay_in_one_split(project):
    project.records.write_text(json.dumps([{"name": name, "count": 1, "price": 1} for name in "ABCABCAB"]))
    project.fill()
    families = [document.family for document in merit.Run.open(project.run).plan.documents()]
    assert [family[-1] for family in families] == list("01201201")
    assert merit.verify(project.run, workers=1).ok
