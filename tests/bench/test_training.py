"""Tiny random models on tiny runs. Nothing is downloaded."""

import json
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")
pytest.importorskip("seqeval")

import merit  # noqa: E402
import merit.bench  # noqa: E402
from merit.bench.line_items.grid import COLUMNS, paint  # noqa: E402
from merit.cli.bench import app  # noqa: E402
from merit.errors import MeritError  # noqa: E402
from merit.reader.train import loop  # noqa: E402
from merit.reports.results import benchmarks  # noqa: E402
from merit.run.folder import Run  # noqa: E402

TINY = {"hidden_size": 48, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 48}
SPATIAL = {"coordinate_size": 8, "shape_size": 8}
CONFIGS = {
    "layoutlm": {},
    "layoutlmv2": SPATIAL | {"image_feature_pool_shape": [2, 2, 3]},
    "layoutlmv3": SPATIAL | {"input_size": 32, "max_position_embeddings": 514},
    "lilt": {"max_position_embeddings": 514},
}
QUICK = {"hold_out": ["harrowgate"], "threads": 1, "device": "cpu", "test_pages": 1, "train_pages": 1}


@pytest.fixture
def checkpoint(small_run, tmp_path):
    def save(kind):
        forms = (sample.annotation()["form"] for sample in Run(small_run).samples("digital"))
        texts = [entity["text"] for form in forms for entity in form]
        blank = {
            "layoutlm": transformers.BertTokenizer,
            "layoutlmv2": transformers.LayoutLMv2Tokenizer,
        }.get(kind, transformers.LayoutLMv3Tokenizer)()
        tokenizer = blank.train_new_from_iterator(texts, 800, show_progress=False)
        config = transformers.AutoConfig.for_model(
            kind, vocab_size=len(tokenizer), pad_token_id=tokenizer.pad_token_id, **TINY, **CONFIGS[kind]
        )
        torch.manual_seed(0)
        transformers.AutoModel.from_config(config).save_pretrained(tmp_path / kind)
        tokenizer.save_pretrained(tmp_path / kind)
        return tmp_path / kind

    return save


@pytest.fixture
def backbone(monkeypatch):
    """LayoutLMv2's own is detectron2's. This one pools the image into patches."""
    from transformers.models.layoutlmv2 import modeling_layoutlmv2 as v2

    class Patches(torch.nn.Module):
        def __init__(self, config):
            super().__init__()
            self.cfg = SimpleNamespace(MODEL=SimpleNamespace(PIXEL_MEAN=[0] * 3, PIXEL_STD=[1] * 3))
            self.pixel_mean, self.pixel_std = torch.zeros(3, 1, 1), torch.ones(3, 1, 1)

        def forward(self, images):
            return torch.nn.functional.adaptive_avg_pool2d(images / 255, 2).flatten(2).transpose(1, 2)

    monkeypatch.setattr(v2, "requires_backends", lambda *_: None)
    monkeypatch.setattr(v2, "LayoutLMv2VisualBackbone", Patches)
    layers = SimpleNamespace(FrozenBatchNorm2d=torch.nn.BatchNorm2d)
    monkeypatch.setattr(v2, "detectron2", SimpleNamespace(layers=layers), raising=False)


@pytest.mark.parametrize("kind", CONFIGS)
def test_each_architecture_runs_the_three_scenarios(own_run, checkpoint, kind, request):
    if kind == "layoutlmv2":
        request.getfixturevalue("backbone")
    result = merit.bench.tokens(own_run, model=checkpoint(kind), steps=2, window=128, layers=1, **QUICK)
    names = [scenario["name"] for scenario in result["scenarios"]]
    assert names == ["digital to digital", "digital to photo", "photo to photo"]
    assert result["trainings"]["digital"]["windows"] > result["data"]["pages"]["train"]
    assert result["data"]["test_templates_seen"] == 0
    assert [row[0] for row in benchmarks(Run(own_run))[0].tables[0].rows] == names


def test_labels_are_learnt_across_windows(own_run, checkpoint):
    arguments = (
        f"bench tokens {own_run} --model {checkpoint('layoutlm')} --labels funsd --language en --steps 60 "
        "--window 96 --learning-rate 0.005 --head-learning-rate 0.005 --threads 1 --json"
    )
    result = json.loads(CliRunner().invoke(app, arguments.split(), catch_exceptions=False).stdout)
    assert result["scenarios"][0]["f1"] > 0.5
    assert "1 of them seen in training" in result["summary"]


def test_an_interrupted_training_ends_as_an_unbroken_one(own_run, checkpoint, monkeypatch):
    options = QUICK | {"model": checkpoint("layoutlm"), "steps": 6, "window": 64, "dropout": 0.1}
    options |= {"learning_rate": 0.05}

    def interrupt(message):
        if "step 4" in message:
            raise KeyboardInterrupt

    monkeypatch.setattr(loop, "CHECKPOINT_S", 0)
    monkeypatch.setattr(loop, "_REPORT_S", 0)
    with pytest.raises(KeyboardInterrupt):
        merit.bench.tokens(own_run, progress=interrupt, **options)
    notes = []
    unbroken = merit.bench.tokens(own_run, progress=notes.append, **options | {"minutes": 99})
    assert not any("resumed" in note for note in notes)  # its options are others
    resumed = merit.bench.tokens(own_run, progress=notes.append, **options)
    assert "digital: resumed at step 3" in notes
    assert resumed["trainings"]["digital"]["loss"] == unbroken["trainings"]["digital"]["loss"]
    assert resumed["scenarios"] == unbroken["scenarios"]
    assert not list(own_run.rglob("*.pt"))


def test_the_steps_that_minutes_gave_repeat_the_training(tmp_path, monkeypatch):
    def trained(budget):
        torch.manual_seed(0)
        model = torch.nn.Linear(3, 1)
        figures = loop.train(
            model,
            [{"params": list(model.parameters()), "lr": 0.1}],
            lambda batch: model(torch.randn(3) + batch[0]).square().sum(),
            loop.batches([1, 2, 3], 1, 0),
            budget=budget,
            machine=loop.Machine("cpu", "fp32"),
            seed=0,
            checkpoint=tmp_path / f"{budget.steps}.pt",
            progress=print,
        )
        return figures["steps"], model.weight.tolist()

    ticks = iter(range(10_000))
    monkeypatch.setattr(loop, "time", SimpleNamespace(monotonic=lambda: next(ticks)))
    steps, weights = trained(loop.Budget(None, 46))
    assert steps == 47
    assert trained(loop.Budget(steps)) == (steps, weights)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"steps": 0}, "steps: Input should be greater than 0"),
        ({"step": 5}, "did you mean 'steps'"),
        ({"name": "../x"}, "cannot name a result"),
        ({"device": "gpu"}, "cannot use the device 'gpu'"),
        ({"hold_out": ["harrowgate"], "languages": ["en"]}, "no photos in the train split"),
    ],
)
def test_bad_options(own_run, options, message):
    with pytest.raises(MeritError, match=message):
        merit.bench.tokens(own_run, **options)


def test_words_are_painted_into_their_boxes():
    grid = paint(["Total", "5", "."], [[0, 100, 250, 120], [500, 100, 560, 120], [1000, 1000, 1000, 1000]])
    assert grid.cells.shape == (4, COLUMNS)  # paper, the line, paper, the corner
    assert grid.cells[1].tolist() == [1] * 16 + [0] * 16 + [2] * 4 + [0] * 28
    assert grid.cells.flatten()[grid.centres].tolist() == [1, 2, 3]


def test_line_items_are_learnt(tmp_path, small_run):
    invoices = {"layouts": 1, "invoices": 5, "commercial": 1, "items": [3, 5], "long_share": 0}
    (tmp_path / "few.yaml").write_text(json.dumps({"seed": 1, "invoices": invoices, "pages": {"dpi": 72}}))
    assert merit.generate(tmp_path / "few.yaml", tmp_path / "run", workers=1, digital_only=True).ok
    arguments = f"bench items {tmp_path / 'run'} --steps 50 --batch 1 --learning-rate 0.01 --threads 1 --json"
    result = json.loads(CliRunner().invoke(app, arguments.split(), catch_exceptions=False).stdout)
    fields = {field["name"]: field for field in result["fields"]}
    assert len(fields) == 8
    assert fields["items.hs_code"]["one_minus_ter"] > 0.6
    assert fields["items.description"]["one_minus_ter"] > 0.6
    with pytest.raises(MeritError, match="has no line items"):
        merit.bench.items(small_run)
