import json
import os
import pickle
import signal
import subprocess
import sys
from importlib import import_module
from itertools import islice
from pathlib import Path

import numpy as np
import psutil
import pytest

import merit
from merit.audit.regions import region_problems
from merit.audit.schema import schema_problems
from merit.blueprint.planner import load_plan
from merit.dataset.examples import Selection
from merit.dataset.windows import tag_names
from merit.exports.formats import FORMATS
from merit.run.folder import Run
from merit.streaming.order import Order, StreamOptions
from merit.streaming.schedule import SLOTS, Turn
from merit.streaming.shapes import Made, Shaper
from tests.documents import document


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    """Requirements for a one-line template, which prints quickly."""
    folder = tmp_path_factory.mktemp("notes")
    made = document("Note {{ number }} for {{ name }}")
    made.styles["Normal"].font.size = 24 * 12700
    made.save(folder / "note.docx")
    (folder / "note.yaml").write_text(
        'content: {fields: {number: {pattern: "########"}, name: {faker: name}}}'
    )
    wanted = {
        "pages": {"dpi": 72},
        "photos": {"size": [360, 480]},
        "documents": {"templates": ["note.docx"], "count": 2},
    }
    (folder / "notes.json").write_text(json.dumps(wanted))
    return folder / "notes.json"


def taken(samples, count):
    return list(islice(samples, count))


def texts(samples):
    return [" ".join(entity["text"] for entity in sample["annotation"]["form"]) for sample in samples]


def test_samples_are_fresh_and_the_same_whatever_the_workers_and_the_start(notes):
    first = taken(merit.stream(notes, seed=3, digital_only=True, workers=1), 12)
    assert len(set(texts(first))) == 12 and first[0].image.shape == (792, 612, 3)
    resumed = taken(
        merit.stream(notes, seed=3, digital_only=True, workers=3, start=first[4]["position"] + 1), 7
    )
    assert [sample.annotation for sample in resumed] == [sample.annotation for sample in first[5:]]
    assert np.array_equal(resumed[-1].image, first[-1].image)
    of_a_run = {str(one.values["number"]) for one in load_plan(notes, seed=3).documents()}
    assert not of_a_run & {text.split()[1] for text in texts(first)}


def test_photos_share_a_changing_pool_of_scenes(notes):
    photos = taken(merit.stream(notes, shard=(0, SLOTS), scene_uses=2, workers=1), 4)
    seeds = [photo.annotation["scene"]["seed"] for photo in photos]
    assert seeds[0] == seeds[1] != seeds[2] == seeds[3]
    assert (
        photos[0].image.shape[:2] in ((480, 360), (360, 480))
        and (photos[0].image != photos[1].image).mean() > 0.2
    )
    assert not [*schema_problems(photos[0].annotation), *region_problems(photos[0].annotation)]
    (alone,) = taken(merit.stream(notes, scene_uses=2, workers=1, start=photos[1]["position"]), 1)
    assert np.array_equal(alone.image, photos[1].image)


def test_dataloaders_and_ranks_take_no_duplicates(notes, monkeypatch):
    from datasets import IterableDataset
    from torch.utils.data import DataLoader

    samples, seen = merit.stream(notes, digital_only=True), []
    dataset = IterableDataset.from_generator(lambda shards: iter(samples), gen_kwargs={"shards": [0, 1]})
    monkeypatch.setenv("WORLD_SIZE", "2")
    for rank, source in enumerate((samples, dataset)):
        monkeypatch.setenv("RANK", str(rank))
        batches = taken(DataLoader(source, batch_size=2, num_workers=2, collate_fn=list), 4)
        seen += [sample for batch in batches for sample in batch]
    assert len(set(texts(seen))) == 16
    assert sorted(sample["annotation"]["page"]["document"] for sample in seen) == [
        f"note_{n:06}" for n in range(16)
    ]


@pytest.mark.parametrize("ending", ["return", "kill"])
def test_it_leaves_no_process_or_file(notes, tmp_path, ending):
    script = f"import merit\ns = iter(merit.stream({str(notes)!r}, workers=1))\n"
    script += "next(s); print(flush=True); input()"
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", script], stdin=-1, stdout=-1, env=environment) as user:
        user.stdout.readline()
        children = psutil.Process(user.pid).children(recursive=True)
        sockets = [
            one.laddr
            for child in children
            for one in child.net_connections("unix")
            if "OSL_PIPE" in one.laddr
        ]
        assert len(children) >= 4 and sockets and list(tmp_path.iterdir())
        user.send_signal(signal.SIGKILL) if ending == "kill" else user.communicate(b"\n")
    assert all(one.status() == psutil.STATUS_ZOMBIE for one in psutil.wait_procs(children, 20)[1])
    assert not list(tmp_path.iterdir()) and not any(Path(name).exists() for name in sockets)


def test_a_worker_that_dies_is_replaced(notes):
    samples = iter(merit.stream(notes, digital_only=True, workers=1))
    first = next(samples)
    next(one for one in psutil.Process().children() if "merit.streaming.worker" in one.cmdline()).kill()
    assert [one["id"] for one in (first, *taken(samples, 12))] == [
        f"note_{n:06}_1_digital" for n in range(13)
    ]


def test_documents_that_all_fail_end_the_stream_with_their_cause(notes, tmp_path):
    document("{{ 1 / (number|int - number|int) }}").save(tmp_path / "note.docx")
    for name in ("note.yaml", "notes.json"):
        (tmp_path / name).write_text(notes.with_name(name).read_text())
    with (
        pytest.warns(UserWarning, match="skips note_"),
        pytest.raises(merit.MeritError, match=r"in a row.*by zero"),
    ):
        taken(merit.stream(tmp_path / "notes.json", digital_only=True, workers=1), 1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"format": "csv"}, "cannot give"),
        ({"format": "dnut"}, "donut"),
        ({"window": 9}, "needs a format"),
        ({"shard": (2, 2)}, "a shard is"),
    ],
)
def test_bad_options_are_refused_at_once(notes, options, message):
    with pytest.raises(merit.MeritError, match=message):
        merit.stream(notes, **options)


def test_layoutlm_rows_come_through_with_their_tags(notes):
    samples = merit.stream(notes, format="layoutlm", digital_only=True, workers=1)
    (row,) = taken(samples, 1)
    assert [samples.tags[tag] for tag in row["ner_tags"]][:4] == ["O", "B-number", "O", "B-name"]


@pytest.mark.parametrize("format", sorted(FORMATS.keys() - {"csv"}))
def test_rows_are_those_of_the_export(small_run, format):
    order = Order(small_run.with_name("small.yaml"), None, StreamOptions(format=format))
    stage = "digital" if format == "tables" else "photo"  # a photo may not show a table whole
    selection = Selection(Run.open(small_run), order.shaping.model_copy(update={"stage": stage}))
    examples = next(selection.documents())
    photos = [(one.annotation, one.image()) if stage == "photo" else () for one in examples]
    pages = [
        Made(one.flat.annotation, one.flat.pixels, *photo)
        for one, photo in zip(examples, photos, strict=True)
    ]
    turn, first = Turn(examples[0].template, examples[0].sample.document, True), examples[0]
    shaper = Shaper(format, order.shaping, lambda: selection.labels)
    row = pickle.loads(pickle.dumps(shaper.samples(turn, pages)))[0]

    module = import_module(f"merit.exports.formats.{format}")
    wanted = {
        "chat": lambda: module.row(examples),
        "coco": lambda: {"objects": module.row(first)},
        "layout": lambda: {"objects": module.row(first)},
        "doctr": lambda: module.row(first, first.image()),
        "layoutlm": lambda: module.rows(first, {n: at for at, n in enumerate(tag_names(selection.labels))})[
            0
        ],
        "merit": lambda: next(iter(module.rows(first).values())),
        "paddleocr": lambda: module.rows(first),
        "tables": lambda: module.rows(first)[0],
        "xml": lambda: {"xml": module.document(first).decode()},
    }.get(format, lambda: module.row(first))()
    image = row["images"][0] if "images" in row else row["image"]
    assert np.abs(image.astype(int) - wanted.pop("image", first.pixels())).mean() < 1
    assert wanted and {key: row[key] for key in wanted} == wanted
