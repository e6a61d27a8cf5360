"""Loaders that need an environment of their own, which `.ci/install-consumers` makes."""

import json
import os
import subprocess

import pytest

from tests.exports.reading import examples

DOCTR = """
import json, sys, torch
from doctr import datasets, transforms
from doctr.models import recognition

root = sys.argv[1]
pages = datasets.DetectionDataset(
    f"{root}/detection/train/images", f"{root}/detection/train/labels.json", use_polygons=True
)
words = datasets.RecognitionDataset(
    f"{root}/recognition/train/images",
    f"{root}/recognition/train/labels.json",
    img_transforms=transforms.Resize((32, 128)),
)
vocab = open(f"{root}/recognition/vocab.txt", encoding="utf-8").read()
model = recognition.crnn_mobilenet_v3_small(pretrained_backbone=False, vocab=vocab)
samples = [words[n] for n in range(len(words))]
texts = [sample.target for sample in samples]
loss = model(torch.stack([sample.image for sample in samples]), texts)["loss"]
print(json.dumps([[len(pages[n].target["words"]) for n in range(len(pages))], texts, loss.item()]))
"""
DATASETS = """
import json, sys, datasets

rows = [datasets.load_dataset(folder, cache_dir=sys.argv[1])["train"][0] for folder in sys.argv[2:]]
print(json.dumps([datasets.__version__, rows], default=lambda image: image.size))
"""


@pytest.fixture
def consume():
    if not os.environ.get("MERIT_CONSUMERS"):
        pytest.skip("MERIT_CONSUMERS is not set")

    def run(script, *arguments):
        command = [f"{os.environ['MERIT_CONSUMERS']}/bin/python", "-c", script, *arguments]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout.splitlines()[-1])

    return run


def test_doctr_loads_an_export_and_takes_a_step_with_its_vocabulary(orders, exported, consume):
    counts, texts, loss = consume(DOCTR, exported(orders, "doctr"))
    train = [example for example in examples(orders).values() if example.split == "train"]
    assert counts == [len(example.words) for example in train]
    assert {"Zoë", "łódź,", "€"} <= set(texts)
    assert 0 < loss < 100


def test_datasets_3_loads_what_the_newest_does(orders, exported, consume, load, tmp_path):
    folders = [exported(orders, format) for format in ("layoutlm", "merit", "vqa", "chat", "donut")]
    version, rows = consume(DATASETS, tmp_path / "old", *folders)
    assert version.startswith("3.")
    newest = [load(folder)["train"][0] for folder in folders]
    assert rows == json.loads(json.dumps(newest, default=lambda image: image.size))
