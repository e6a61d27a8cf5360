"""Short trainings on a kind that the shipped weights never saw."""

import json
import shutil

import numpy as np
import pytest

import merit
import merit.bench
from merit.cli import main
from merit.errors import MeritError
from merit.images import read_image
from merit.reader import weights
from merit.reader.spelling import Spelling
from merit.reader.views import grey_of

torch = pytest.importorskip("torch")

from merit.reader.train import networks, onnx_export  # noqa: E402

REQUIREMENTS = """
seed: 3
documents:
  templates:
    - name: loan
      layouts: 1
      count: 20
      locale: en_GB
      fields:
        borrower: {faker: last_name}
        card: {pattern: "C#####"}
        books:
          count: [2, 4]
          fields:
            shelf: {pattern: "S##"}
            days: {integer: [10, 40]}
        renewed: [true, false]
pages: {dpi: 130}
photos: {share: 0}
"""
MAP = {"fields": {"borrower": "who.name", "books.*.days": "books.*.term", "card": None}}
OPTIONS = {"steps": 45, "threads": 1, "device": "cpu", "map": MAP}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("loans")
    (folder / "loans.yaml").write_text(REQUIREMENTS)
    assert merit.generate(folder / "loans.yaml", folder / "run", workers=1).ok
    return merit.Run.open(folder / "run")


@pytest.fixture(scope="module")
def trained(run):
    return merit.train(run, run.root.parent / "model", **OPTIONS)


def test_values_rows_and_checkboxes_are_learnt_under_the_maps_names(trained):
    scores = trained["fields"]
    assert set(scores) == {
        "who.name",
        "books.shelf",
        "books.term",
        "books: whole rows",
        "renewed",
        "all fields",
    }
    assert min(one["f1_of_true_words"] for one in scores.values()) > 0.85
    assert scores["all fields"]["f1"] > 0.8


def test_it_keeps_to_the_exports_splits_and_its_reading_is_scored_as_it_is(run, trained, tmp_path, capsys):
    merit.export(run, format="donut", output=tmp_path / "donut", map=MAP)
    counts = json.loads((tmp_path / "donut/merit-export.json").read_text())["counts"]
    assert trained["networks"]["fields"]["pages"] == counts["train"] < 20
    tested = {path.stem.removesuffix("_digital") for path in (tmp_path / "donut/test").glob("*.png")}
    assert {path.rpartition("/")[2].removesuffix(".png") for path in trained["test_images"]} == tested
    with pytest.raises(SystemExit, match="0"):
        main(["read", str(tmp_path / "donut/test"), "--weights", str(run.root.parent / "model"), "--json"])
    (tmp_path / "read.jsonl").write_text(capsys.readouterr().out)
    score = merit.bench.score(tmp_path / "donut", tmp_path / "read.jsonl")["scores"]["field_f1"]
    assert score == pytest.approx(trained["fields"]["all fields"]["f1"])


def test_the_command_prints_the_models_own_fields(run, trained, capsys):
    page = next(run.samples())
    with pytest.raises(SystemExit, match="0"):
        main(["read", str(page.image_path), "--weights", str(run.root.parent / "model")])
    lines = dict(line.split(None, 1) for line in capsys.readouterr().out.partition("\n\n")[0].splitlines())
    values = page.document.values
    assert lines["who.name"] == values["borrower"]
    assert lines["books.1.term"] == str(values["books"][1]["days"])
    assert lines["renewed"] in ("yes", "no") and "seller" not in lines


def test_a_model_is_not_trained_twice_or_replaced(run, trained):
    assert merit.train(run, run.root.parent / "model", **OPTIONS) == trained
    with pytest.raises(MeritError, match=r"fields\.json: is of another training"):
        merit.train(run, run.root.parent / "model", **OPTIONS | {"map": None})


def test_a_map_that_drops_every_field_is_refused(run, tmp_path):
    with pytest.raises(MeritError, match="has a labelled field to learn"):
        merit.train(run, tmp_path, map={"others": "drop"})


def test_the_other_networks_train_on_and_keep_the_fields_that_they_came_with(run, trained, tmp_path):
    options = {"steps": 2, "pages": 3, "threads": 1, "networks": ["detector", "recogniser"]}
    merit.train(run, tmp_path, weights=run.root.parent / "model", **options)
    assert {path.stem for path in tmp_path.iterdir()} == set(weights.NETWORKS)
    page = next(run.samples())
    assert (
        merit.read(page.image_path, weights=tmp_path)["fields"]["who.name"]["text"]
        == page.document.values["borrower"]
    )


def test_commands_for_different_networks_share_a_folder_and_spare_their_start(run, trained, tmp_path):
    start, folder = shutil.copytree(run.root.parent / "model", tmp_path / "start"), tmp_path / "new"
    for name in ("recogniser.onnx", "recogniser.json"):
        shutil.copy(weights.SHIPPED / name, start)
    (start / weights.SPELLING).write_bytes(own := Spelling.learnt({"loan": 4}).stored())
    options = {"steps": 1, "pages": 3, "threads": 1, "weights": start, "test": 0}
    for network in ("recogniser", "fields"):
        merit.train(run, folder, networks=network, **options)
    assert [weights.record_of(folder / name)["steps"] for name in ("recogniser", "fields")] == [1, 1]
    assert (folder / weights.SPELLING).read_bytes() == own
    with pytest.raises(MeritError, match="is of another training"):
        merit.train(run, start, **options)


def test_weights_come_back_from_their_file(run):
    from merit.reader.detection import EVEN_PX, LINE
    from merit.reader.views import evened

    image = evened(grey_of(read_image(next(run.samples()).image_path))[:512, :512], EVEN_PX)[None, None]
    model, path = networks.Detector(), weights.SHIPPED / "detector.onnx"
    onnx_export.restore(model, path, [])
    with torch.no_grad():
        restored = model(torch.from_numpy(image))[0, LINE].numpy() > 0
    stored = weights.Network(path, 1).run(image=image)[0][0, LINE] > 0
    assert np.sum(restored & stored) > 0.9 * np.sum(restored | stored) > 0


def test_a_network_that_gets_its_normalisation_back_computes_the_same_and_folds_again():
    model, path = networks.Detector(), weights.SHIPPED / "detector.onnx"
    onnx_export.restore(model, path, [])
    image = torch.randn(4, 1, 96, 96, generator=torch.Generator().manual_seed(0))
    with torch.no_grad():
        before = model(image)
        networks.unfold(model, [{"image": image}])
        assert any(isinstance(part, torch.nn.BatchNorm2d) for part in model.modules())
        assert torch.allclose(model.eval()(image), before, atol=0.01)
        assert (model.train()(image) - before).abs().mean() < 0.05
        networks.fold(model)
        assert (model(image) - before).abs().mean() < 0.05


def test_many_pages_train_the_shipped_recogniser_on_into_a_model_that_reads(run, tmp_path, monkeypatch):
    monkeypatch.setattr("merit.reader.train.trainer._MANY_PAGES", 3)
    merit.train(run, tmp_path, steps=2, pages=3, threads=1, networks="recogniser")
    page = next(run.samples())
    assert page.document.values["borrower"] in merit.read(page.image_path, weights=tmp_path)["text"]
