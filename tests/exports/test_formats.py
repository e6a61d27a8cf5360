"""Each format is read back by its consumer's loader, or else as its specification says."""

import csv
import hashlib
import io
import json

import numpy as np
import pytest
from lxml import etree
from PIL import Image
from scipy.ndimage import map_coordinates

import merit
from merit.dataset.parses import parse
from merit.exports import crops, shards
from merit.exports.formats.merit import sequence_of
from merit.funsd import find_pages, read_form
from merit.images import read_image
from tests.audit.planting import edited
from tests.exports.reading import NAME, NOTE, examples, json_lines

TOKENIZER = "microsoft/layoutlm-base-uncased"


@pytest.fixture(params=["small_run", "orders", "rephotographed"])
def run(request):
    return request.getfixturevalue(request.param)


def texts(example):
    return [word["text"] for word in example.words]


def test_funsd(run, exported):
    folder, expected = exported(run, "funsd"), examples(run)
    pages = find_pages(folder)
    assert sorted(page.image.stem for page in pages) == sorted(expected)
    for page in pages:
        example, raw = expected[page.image.stem], json.loads(page.annotation.read_bytes())
        assert page.image.parts[-3].startswith(example.split[:4])
        assert page.image.read_bytes() == example.sample.image_path.read_bytes()
        assert list(raw) == ["form"]
        assert [word["text"] for entity in read_form(page.annotation) for word in entity["words"]] == texts(
            example
        )
        for number, entity in enumerate(raw["form"]):
            assert entity["id"] == number
            assert entity["label"] in {"header", "question", "answer", "other"}
            assert all(link in raw["form"][end]["linking"] for link in entity["linking"] for end in link)


def test_funsd_as_png_with_fine_labels(small_run, exported):
    page = find_pages(exported(small_run, "funsd", png=True, labels="fine", stage="photo"))[0]
    example = examples(small_run)[page.image.stem]
    assert (page.image.suffix, Image.open(page.image).format) == (".png", "PNG")
    assert (read_image(page.image) == read_image(example.sample.image_path)).all()
    assert [entity["label"] for entity in read_form(page.annotation)] == [e["label"] for e in example.form]


def test_xfund(run, exported):
    folder, expected = exported(run, "xfund"), examples(run)
    for file in folder.glob("*.*.json"):
        for document in json.loads(file.read_bytes())["documents"]:
            example, image = expected.pop(document["id"]), document["img"]
            assert file.name.startswith(f"{example.template.language}.{example.split[:3]}")
            assert Image.open(folder / file.stem / image["fname"]).size == (image["width"], image["height"])
            assert [word for entity in document["document"] for word in entity["text"].split()] == texts(
                example
            )
    assert not expected


def test_layoutlm(run, exported, load):
    expected = examples(run)
    for split, rows in load(exported(run, "layoutlm")).items():
        names = rows.features["ner_tags"].feature.names
        for row in rows:
            example = expected.pop(row["id"])
            assert (split, row["tokens"], list(row["image"].size)) == (
                example.split,
                texts(example),
                example.size_px,
            )
            boxes, lines = np.array(row["bboxes"]), np.array(row["line_bboxes"])
            assert 0 <= lines.min() <= lines.max() <= 1000
            assert (lines[:, :2] <= boxes[:, :2]).all()
            assert (boxes[:, 2:] <= lines[:, 2:]).all()
            pixels = np.array([word["box"] for word in example.words])
            assert np.abs(boxes - 1000 * pixels / (example.size_px * 2)).max() < 1
            begun = [names[tag][2:].lower() for tag in row["ner_tags"] if names[tag].startswith("B-")]
            assert begun == [entity["label"] for entity in example.form if entity["label"] != "other"]
    assert not expected


def test_layoutlm_windows_fit_a_real_tokenizer(small_run, exported, load):
    transformers = pytest.importorskip("transformers")
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(TOKENIZER)
    except OSError:
        pytest.skip(f"{TOKENIZER} cannot be downloaded")

    def length(words):
        return len(tokenizer(words, is_split_into_words=True)["input_ids"])

    expected, joined = examples(small_run), {}
    assert max(length(texts(example)) for example in expected.values()) > 512
    for rows in load(exported(small_run, "layoutlm", tokenizer=TOKENIZER)).values():
        for row in rows.remove_columns("image"):
            assert length(row["tokens"]) <= 512
            assert row["first_word"] == len(joined.setdefault(row["sample"], []))
            joined[row["sample"]] += row["tokens"]
    assert joined == {name: texts(example) for name, example in expected.items()}


def test_shards_are_numbered_and_load_as_one(small_run, tmp_path, load, monkeypatch):
    monkeypatch.setattr(shards, "SHARD_BYTES", 1)
    result = merit.export(small_run, "layoutlm", tmp_path / "out")
    count = result.counts["train"]
    names = sorted(path.name for path in result.output.rglob("train-*"))
    assert names == [f"train-{number:05d}-of-{count:05d}.parquet" for number in range(count)]
    assert len(load(result.output)["train"]) == count > 1


def test_merit(small_run, orders, exported, load):
    folder = exported(small_run, "merit")
    configs = [
        f"{a}-{b}-{c}" for a in ("en", "es") for b in ("digital", "render") for c in ("seq", "token-class")
    ]
    assert sorted(path.name for path in (folder / "data").iterdir()) == configs
    assert load(folder)["train"].column_names == ["image", "ground_truth"]
    photos = [e for e in examples(small_run, stage="photo", languages="es").values() if e.split == "test"]
    truths = [json.loads(row["ground_truth"]) for row in load(folder, "es-render-seq")["test"]]
    assert truths == [{"gt_parse": sequence_of(photo)} for photo in photos] != []
    row = load(folder, "es-render-token-class")["test"][0]
    assert list(row["image"].size) == photos[0].size_px
    assert [e["label"] for e in json.loads(row["ground_truth"])["form"]] == [
        e["label"] for e in photos[0].form
    ]
    assert [path.name for path in (exported(orders, "merit") / "data").iterdir()] == [
        "en-digital-token-class"
    ]


def test_donut(run, exported, load):
    expected = examples(run).values()
    loaded = load(exported(run, "donut"))
    assert set(loaded) == {example.split for example in expected}
    for split, rows in loaded.items():
        found = [(json.loads(row["ground_truth"])["gt_parse"], list(row["image"].size)) for row in rows]
        wanted = [(parse(example), example.size_px) for example in expected if example.split == split]
        assert sorted(found, key=str) == sorted(wanted, key=str)


def test_vqa(orders, exported, load):
    rows = [row for split in load(exported(orders, "vqa")).values() for row in split]
    assert len(rows) == 2  # the page with the end of a value answers nothing
    for row in rows:
        messages, asked = row["messages"], row["questions"]
        assert [image.size for image in row["images"]] == [(1700, 2200)]
        assert [part["type"] for m in messages for part in m["content"]] == [
            "image",
            *["text"] * len(messages),
        ]
        assert [(m["role"], m["content"][-1]["text"]) for m in messages] == [
            turn for one in asked for turn in (("user", one["question"]), ("assistant", one["answer"]))
        ]
        assert {NAME, NOTE} <= {one["answer"] for one in asked}


def test_coco(run, exported):
    coco_module = pytest.importorskip("pycocotools.coco")
    folder, expected = exported(run, "coco"), examples(run)
    for file in (folder / "annotations").iterdir():
        coco = coco_module.COCO(file)
        assert len(coco.anns) == len(coco.dataset["annotations"])
        for image in coco.imgs.values():
            example = expected.pop(image["file_name"][:-4])
            assert Image.open(folder / example.split / image["file_name"]).size == (
                image["width"],
                image["height"],
            )
            things = [thing for thing in coco.imgToAnns[image["id"]] if not thing["iscrowd"]]
            kinds = [coco.cats[thing["category_id"]] for thing in things]
            assert [t["text"] for t, k in zip(things, kinds, strict=True) if k["name"] == "word"] == texts(
                example
            )
            for group, wanted in (
                ("entity", [e["label"] for e in example.form]),
                ("mark", [m["kind"] for m in example.annotation["marks"]]),
            ):
                assert [kind["name"] for kind in kinds if kind["supercategory"] == group] == wanted
            for thing in things:
                x, y, width, height = thing["bbox"]
                assert 0 <= x < x + width <= image["width"]
                assert 0 <= y < y + height <= image["height"]
            largest = max(things, key=lambda thing: thing["area"])
            assert coco.annToMask(largest).sum() == pytest.approx(largest["area"], rel=0.15)
    assert not expected


def test_coco_tables_are_not_the_letterhead_with_regions_or_without(own_run, tmp_path):
    def corners(name):
        folder = merit.export(
            own_run, "coco", tmp_path / name, templates="harrowgate", stage="digital"
        ).output
        data = json.loads((folder / "annotations/instances_train.json").read_bytes())
        return [t["text"][:7] for t in data["annotations"] if (t.get("row"), t.get("column")) == (0, 0)]

    assert corners("with") == ["STUDENT", "Grade 9", "Grade 1"]
    with edited(examples(own_run)["harrowgate_000000_1_digital"].sample) as page:
        del page["regions"]
    assert corners("without") == ["Grade 9", "Grade 1"]


def test_doctr(run, exported):
    folder, expected = exported(run, "doctr"), examples(run)
    for example in expected.values():
        detection, recognition = (folder / task / example.split for task in ("detection", "recognition"))
        label = json.loads((detection / "labels.json").read_bytes())[example.image_name]
        assert (
            label["img_hash"]
            == hashlib.sha256((detection / "images" / example.image_name).read_bytes()).hexdigest()
        )
        assert np.allclose(label["polygons"], [word["quad"] for word in example.words], atol=0.5)
        words = json.loads((recognition / "labels.json").read_bytes())
        own = {name: text for name, text in words.items() if name.startswith(example.id)}
        assert [t for t in own.values() if t.isalnum()] == [t for t in texts(example) if t.isalnum()]
        assert all((recognition / "images" / name).is_file() for name in own)


def test_paddleocr(run, exported):
    folder, expected = exported(run, "paddleocr"), examples(run)

    def rows(task):
        return [
            line.decode().split("\t")
            for f in folder.glob(f"{task}_*.txt")
            for line in f.read_bytes().splitlines()
        ]

    assert len(rows("det")) == len(rows("kie")) == len(expected)
    for name, label in rows("det"):
        example = expected[(folder / name).stem]
        assert [word["transcription"] for word in json.loads(label)] == texts(example) + ["###"] * len(
            example.ignored
        )
        for a, b, _, d in (np.array(word["points"]) for word in json.loads(label)):
            assert (b - a)[0] * (d - a)[1] > (b - a)[1] * (d - a)[0]  # clockwise
    classes = (folder / "class_list.txt").read_text().split()
    assert all(entity["label"] in classes for _, label in rows("kie") for entity in json.loads(label))
    roles = [entity["label"] for _, label in rows("relation") for entity in json.loads(label)]
    assert (
        {"question", "answer"} <= set(roles) <= set((folder / "class_list_relation.txt").read_text().split())
    )
    alphabet = set((folder / "dict.txt").read_text().split())
    assert {letter for _, text in rows("rec") for letter in text} == alphabet
    assert all((folder / name).is_file() for name, _ in rows("rec"))


@pytest.mark.parametrize("turns", range(4))
def test_a_crop_is_its_word_upright(small_run, turns):
    example = examples(small_run)["harrowgate_000000_1_digital"]
    pixels = read_image(example.sample.image_path)
    assert (pixels == read_image(example.sample.image_path)).all()
    left, top, right, bottom = next(word["box"] for word in example.words if word["text"] == "Lighthouse")
    wanted = pixels[top - 3 : bottom + 3, left - 3 : right + 3]
    quad = [[left, top], [right, top], [right, bottom], [left, bottom]]
    for _ in range(turns):
        pixels, quad = np.rot90(pixels), [[y, pixels.shape[1] - x] for x, y in quad]
    assert np.array_equal(crops.upright(np.ascontiguousarray(pixels), quad), wanted)


def test_workers_cut_the_same_crops(small_run, exported):
    def contents(folder):
        return {path.relative_to(folder): read_image(path).tobytes() for path in folder.rglob("0*.png")}

    alone = contents(exported(small_run, "doctr"))
    folder = exported(small_run, "doctr", task="recognition", workers=2)
    assert contents(folder) == alone != {}
    assert not (folder / "detection").exists()


def test_dewarp(rephotographed, small_run, exported):
    folders = list(exported(rephotographed, "dewarp").glob("*/*_photo"))
    assert len(folders) == 2
    for folder in folders:
        uv, words = np.load(folder / "maps.npz")["uv"], json.loads((folder / "words.json").read_bytes())
        assert uv.shape[1::-1] == Image.open(folder / "photo.jpg").size
        flat_size = Image.open(folder / "flat.png").size
        errors_px = []
        for word in words["photo"]:
            x, y = np.mean(word["quad"], 0).astype(int)
            twins = np.array([np.mean(w["quad"], 0) for w in words["flat"] if w["text"] == word["text"]])
            errors_px.append(np.linalg.norm(twins - uv[y, x] * flat_size, axis=1).min())
        assert np.median(errors_px) < 4
        (backward,), (inv3d_uv,) = (np.load(folder / f"warped_{name}.npz").values() for name in ("BM", "UV"))
        rows, columns = np.nonzero(inv3d_uv[..., 0] > 0.5)
        on_page = np.array([1 - inv3d_uv[rows, columns, 1], inv3d_uv[rows, columns, 2]]) * (len(backward) - 1)
        for axis, pixels in enumerate((rows, columns)):  # y first
            back = map_coordinates(backward[..., axis], on_page, order=1) * (uv.shape[axis] - 1)
            assert np.median(np.abs(back - pixels)) < 0.2
    manifest = json.loads((exported(small_run, "dewarp") / "merit-export.json").read_bytes())
    assert "dense" in manifest["notes"][0]


def test_xml(run, exported):
    folder = exported(run, "xml")
    for example in examples(run).values():
        page = etree.parse(folder / example.split / f"{example.id}.xml").getroot()
        assert (folder / example.split / page.get("image")).is_file()
        found = [(word.text, list(map(int, word.get("box").split()))) for word in page.iter("word")]
        assert found == [(word["text"], word["box"]) for word in example.words]
        assert 2 * len(page.find("links")) == sum(len(entity["linking"]) for entity in example.form)


def test_xml_keeps_text_as_text(orders, exported):
    page = etree.parse(next(exported(orders, "xml").rglob("order_000000_1_digital.xml")))
    fields = {field.get("name"): field.text for field in page.iter("field")}
    assert (fields["buyer.name"], fields["note"]) == (NAME, NOTE)


def test_csv_is_safe_in_a_spreadsheet(orders, exported):
    data = (exported(orders, "csv") / "blueprint.csv").read_bytes()
    assert data == (exported(orders / "blueprint.jsonl", "csv") / "blueprint.csv").read_bytes()
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))
    assert {row["id"]: row["split"] for row in rows} == {
        entry["document"]: entry["split"]
        for entry in json_lines(exported(orders, "xml") / "merit-samples.jsonl")
    }
    columns = ["buyer.name", "note", "items.1.title", "items.1.quantity"]
    assert [rows[0][f"values.{column}"] for column in columns] == [NAME, NOTE, "'=SUM(A1:A9)", "-3"]
