"""No page is exported in two splits, whatever made it twice."""

import hashlib
import json
import shutil
from collections import defaultdict

import pymupdf
import pytest

import merit
from merit.bench.pages import PageOptions, Pages
from merit.dataset.splits import Splits
from tests.documents import document
from tests.exports.reading import examples

QUICK = {"workers": 1, "digital_only": True}


def splits_of(run, **options):
    """Each exported page's split, after checking that no image is in two."""
    found, by_image = examples(run, **options), defaultdict(set)
    for example in found.values():
        by_image[hashlib.sha256(example.image()).digest()].add(example.split)
    assert all(len(splits) == 1 for splits in by_image.values())
    return {example.sample.name: example.split for example in found.values()}


def write_pdf(path, *pages):
    path.parent.mkdir(exist_ok=True)
    with pymupdf.open() as pdf:
        for text in pages:
            pdf.new_page(width=200, height=100).insert_text((20, 50), text)
        pdf.save(path)
    return path


def test_records_that_print_alike_share_a_split_as_the_run_grows(tmp_path):
    form = document("{{ name }}")
    form.sections[0].page_width = form.sections[0].page_height = 3_000_000
    form.save(tmp_path / "form.docx")
    (tmp_path / "settings.yaml").write_text("photos: {pages_per_scene: 2}")
    records = [{"name": name, "unprinted": number} for number, name in enumerate("ABCDEFGDHAICAC")]
    (tmp_path / "records.json").write_text(json.dumps(records))
    files, before = [tmp_path / name for name in ("form.docx", "records.json", "run")], {}
    for limit in (7, None):
        merit.fill(*files, settings=tmp_path / "settings.yaml", limit=limit, **QUICK)
        after = splits_of(tmp_path / "run")
        assert before.items() <= after.items()
        before = after
    assert set(after.values()) == {"train", "validation", "test"}
    # Two scenes hold a repeat of a page that is in another split than theirs.
    assert {f"form_{n:06d}_1" for n in range(14)} - after.keys() == {"form_000007_1", "form_000013_1"}
    assert merit.verify(tmp_path / "run").notes[-1].endswith("another split has them: 2")
    exported = merit.export(tmp_path / "run", "layoutlm", tmp_path / "out")
    assert exported.labels == ["other", "name"]
    assert exported.left_out["images of a page that another split has"] == 2
    drawn = Pages(merit.Run.open(tmp_path / "run"), PageOptions()).drawn("digital")
    assert {sample.name: split for split, samples in drawn.items() for sample in samples} == after


def test_a_page_that_all_documents_have_stays_with_the_first(tmp_path, monkeypatch):
    for number in range(5):
        write_pdf(tmp_path / f"letters/{number}.pdf", f"Letter {number}", "Terms")
    merit.photograph(tmp_path / "letters", tmp_path / "run", **QUICK)
    found = splits_of(tmp_path / "run")
    assert sorted(split for name, split in found.items() if name.endswith("_2")) == ["train"] * 3
    assert len(set(found.values())) == 3
    assert merit.verify(tmp_path / "run").ok
    monkeypatch.setattr(Splits, "withholds", lambda *_: False)
    assert [fault.message for fault in merit.verify(tmp_path / "run").faults] == [
        f"page 2 of letters_00000{n} ({split}) has the same image as page 2 of letters_000000 (train)"
        for n, split in ((1, "test"), (2, "validation"))
    ]


def test_copied_and_resaved_files_and_inputs_that_join_later(tmp_path):
    first, second = (write_pdf(tmp_path / f"{name}.pdf", f"Page of {name}") for name in "mn")
    inputs = [first, shutil.copy(first, tmp_path / "copy.pdf"), second]
    merit.photograph(inputs, tmp_path / "run", **QUICK)
    before = splits_of(tmp_path / "run")
    assert before["m_000000_1"] == before["copy_000000_1"] != before["n_000000_1"]
    resaved = [write_pdf(tmp_path / f"a{name}.pdf", f"Page of {name}", f"More of {name}") for name in "mn"]
    merit.photograph([*resaved, *inputs], tmp_path / "run", **QUICK)
    assert before.items() <= splits_of(tmp_path / "run").items()
    for name in ("m", "am"):
        assert splits_of(tmp_path / "run", hold_out=[name])


def test_a_copy_of_a_template_is_held_out_with_it(tmp_path):
    document("A {{ n }}").save(tmp_path / "a.docx")
    document("B {{ n }}").save(tmp_path / "b.docx")
    shutil.copy(tmp_path / "a.docx", tmp_path / "copy.docx")
    templates = [
        {"template": f"{name}.docx", "fields": {"n": {"pattern": "####"}}} for name in ("a", "copy", "b")
    ]
    (tmp_path / "asked.yaml").write_text(json.dumps({"documents": {"templates": templates}}))
    blueprint = merit.save_blueprint(tmp_path / "asked.yaml", tmp_path / "plan.jsonl")
    exports = (merit.export(blueprint, "csv", tmp_path / f"{seed}", seed=seed) for seed in range(8))
    assert {tuple(one.splits["held_out"]) for one in exports} == {("a", "copy"), ("b",)}


@pytest.mark.parametrize("apart", [False, True])
def test_a_funsd_folder_keeps_its_split(orders, exported, tmp_path, apart):
    folder = shutil.copytree(exported(orders, "funsd"), tmp_path / "forms")
    tested = min(folder.glob("testing_data/images/*"))
    shutil.copy(tested, folder / "training_data/images/again.png")
    form = json.loads((folder / f"testing_data/annotations/{tested.stem}.json").read_bytes())["form"]
    (folder / "training_data/annotations/again.json").write_text(json.dumps({"form": form[:1]}))
    (tmp_path / "settings.yaml").write_text("photos: {pages_per_scene: 9}")
    inputs = [folder / "training_data", folder / "testing_data"] if apart else folder
    merit.photograph(inputs, tmp_path / "run", settings=tmp_path / "settings.yaml", **QUICK)
    found = {one.sample.document.source["image"]: one.split for one in examples(tmp_path / "run").values()}
    assert found == {
        str(path): path.parts[-3].removesuffix("ing_data") for path in folder.glob("*/images/order*")
    }
    assert merit.verify(tmp_path / "run").ok
