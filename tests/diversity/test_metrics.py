import json
import math
import random
import shutil
import subprocess
import sys
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from sacrebleu import BLEU

import merit
from merit.cli import main
from merit.diversity.bleu import SelfBleu, words_of
from merit.diversity.blocks import block_class
from merit.diversity.metrics import alignment, overlap


def save_page(folder, name, entities, size=(100, 200), **more):
    for part in ("annotations", "images"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    form = [
        {"id": n, "label": label, "box": box, "text": text, "words": [{"text": text, "box": box}]}
        for n, (label, box, text) in enumerate(entities)
    ]
    (folder / "annotations" / f"{name}.json").write_text(json.dumps({"form": form, **more}))
    Image.new("L", size).save(folder / "images" / f"{name}.png")


@pytest.fixture
def worked(tmp_path):
    """The case that docs/metrics.md works through."""
    total = ("totals.due", [60, 180, 100, 200], "12.00")
    seller = [
        ("seller.name", [0, 0, 40, 10], "North Mill Ltd,"),
        ("seller.street", [0, 10, 30, 20], "Quay Road"),
    ]
    save_page(tmp_path, "a", [*seller, total, ("other", [0, 90, 9, 99], "Thanks")])
    save_page(tmp_path, "b", [("seller.name", [20, 10, 60, 30], "North Mill Ltd Quay Lane"), total])
    return tmp_path


def test_a_case_worked_by_hand(worked):
    result = merit.metrics(worked)
    seller, totals = result.classes["seller"], result.classes["totals"]
    assert list(result.classes) == ["seller", "totals"]
    assert seller.alignment == pytest.approx((20 + 10 + 20 + 10) / (2 * 300))
    assert seller.overlap == pytest.approx(1 - 2 * 200 / 1600)
    assert seller.self_bleu == pytest.approx((4 / 5 * 3 / 4 * 2 / 3 * 1 / 2) ** 0.25)
    assert (totals.alignment, totals.overlap, totals.self_bleu) == pytest.approx((0, 0, 1))
    assert (result.alignment, result.overlap, result.self_bleu) == pytest.approx((0.05, 0.375, 0.83437), 1e-4)


def test_the_resolution_of_a_page_changes_nothing(worked):
    before = merit.metrics(worked)
    doubled = [("seller.name", [40, 20, 120, 60], "North Mill Ltd Quay Lane")]
    save_page(worked, "b", [*doubled, ("totals.due", [120, 360, 200, 400], "12.00")], (200, 400))
    assert merit.metrics(worked) == before


def test_a_block_that_runs_on_has_its_first_box_and_all_its_words(tmp_path):
    def page(document, number, box, text):
        info = {"document": document, "number": number, "size_px": [100, 200]}
        save_page(tmp_path, f"{document}_{number}", [("items.name", box, text)], page=info)

    page("a", 2, [0, 100, 100, 200], "one two")
    page("a", 10, [0, 0, 100, 50], "three four")
    page("b", 1, [0, 100, 100, 200], "one two three four")
    result = merit.metrics(tmp_path)
    assert (result.documents, result.alignment, result.overlap, result.self_bleu) == pytest.approx(
        (2, 0, 0, 1)
    )


def random_boxes(count):
    corners = np.random.default_rng(count).random((count, 2, 2)) * [0.4, 0.6]
    return np.sort(corners, axis=1).reshape(count, 4)


@pytest.mark.parametrize("count", [2, 3, 4, 7, 300, 301])
def test_layout_figures_are_the_means_of_all_pairs(count):
    distances, overlaps = [], []
    for a, b in combinations(random_boxes(count).tolist(), 2):
        distances.append(sum(abs(p - q) for p, q in zip(a, b, strict=True)) / 2)
        shared = max(0, min(a[2], b[2]) - max(a[0], b[0])) * max(0, min(a[3], b[3]) - max(a[1], b[1]))
        overlaps.append(1 - 2 * shared / sum((r[2] - r[0]) * (r[3] - r[1]) for r in (a, b)))
    assert alignment(random_boxes(count)) == pytest.approx(np.mean(distances))
    assert overlap(random_boxes(count)) == pytest.approx(np.mean(overlaps))


def test_sampled_overlap_is_not_misled_by_documents_that_come_in_templates():
    boxes = np.repeat([[0, 0, 0.1, 0.1], [0.2, 0.2, 0.3, 0.3]], 3000, axis=0)
    assert overlap(boxes) == pytest.approx(3000 / 5999, abs=0.001)


@settings(max_examples=200)
@given(
    st.lists(st.lists(st.sampled_from("abcd"), min_size=1, max_size=12).map(" ".join), min_size=3, max_size=8)
)
def test_self_bleu_agrees_with_sacrebleu(texts):
    library = BLEU(tokenize="none", smooth_method="floor", smooth_value=0.1, effective_order=True)
    counted = SelfBleu(texts)
    for first in (0, 1):
        subset = texts[first:]
        expected = [
            library.sentence_score(text, subset[:n] + subset[n + 1 :]).score / 100
            for n, text in enumerate(subset)
        ]
        assert counted.scores(np.arange(len(texts)) >= first) == pytest.approx(expected)


def test_punctuation_is_ignored_and_words_stay_whole():
    assert words_of("Total: 1.234,50 € — «Šiaulių» e-mail") == ["Total", "123450", "Šiaulių", "email"]
    assert len(SelfBleu(["--", "..."]).scores(np.ones(2, bool))) == 0
    assert list(SelfBleu(["a b", "-", "c d"]).scores(np.ones(3, bool))) == [0, 0]


@pytest.mark.parametrize(
    ("entity", "declared", "expected"),
    [
        ({"label": "seller.name_key", "field": "keys.seller"}, ["seller"], "seller"),
        ({"label": "title", "field": "title"}, ["seller"], None),
        ({"label": "seller.name_key", "field": "keys.seller"}, None, "seller"),
        ({"label": "algebra_year_9", "field": "years.0.subjects.1.name"}, None, "years"),
        ({"label": "question"}, None, "question"),
        ({"label": "OTHER"}, None, None),
    ],
)
def test_classes(entity, declared, expected):
    assert block_class(entity, declared) == expected


def test_repeats_estimate_the_sampling_error(tmp_path):
    rng = random.Random(1)
    for number in range(120):
        top = rng.randrange(180)
        save_page(tmp_path, f"{number}", [("answer", [0, top, 50, top + 20], f"only{number} word{number}")])
    result = merit.metrics(tmp_path, repeats=200)
    assert result == merit.metrics(tmp_path, repeats=200) != merit.metrics(tmp_path, repeats=200, seed=1)
    spread = result.repeats.alignment
    assert result.repeats.documents == 60
    assert spread.mean == pytest.approx(result.alignment, abs=0.003)
    # The mean distance between n uniform points has a variance of about 1 / 45n.
    assert spread.deviation == pytest.approx(180 / 300 / math.sqrt(45 * 120), rel=0.3)
    assert spread.interval[1] - spread.mean == pytest.approx(1.972 * spread.deviation, rel=0.001)
    assert 0 < spread.normality_p <= 1
    assert (result.repeats.self_bleu.mean, result.repeats.self_bleu.normal) == (0, None)  # none drawn twice


def test_one_outlier_fails_the_normality_test(tmp_path):
    for number in range(12):
        save_page(tmp_path, f"{number}", [("answer", [0, 0, 9, 9] if number else [50, 50, 60, 60], "x")])
    assert merit.metrics(tmp_path, repeats=50).repeats.alignment.normal is False


def test_a_run_and_its_pages_as_a_funsd_folder_agree(small_run, tmp_path, capsys):
    shutil.copytree(small_run / "digital", tmp_path / "pages")
    with pytest.raises(SystemExit) as stopped:
        main(["metrics", str(small_run), "--json"])
    printed, folder = json.loads(capsys.readouterr().out), merit.metrics(tmp_path / "pages")
    assert stopped.value.code == 0
    assert printed["documents"] == folder.documents == 4
    assert {"student", "years"} <= set(printed["classes"])
    for name in ("alignment", "overlap", "self_bleu"):
        assert 0 < printed[name] == pytest.approx(getattr(folder, name))


def test_the_table_is_printed_without_importing_torch(worked):
    code = "import sys, merit.cli\ntry: merit.cli.main(sys.argv[1:])\nfinally: print('torch' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code, "metrics", worked], capture_output=True, text=True)
    assert done.stdout.splitlines()[3].split() == ["mean", "0.0500", "0.3750", "0.8344"]
    assert done.stdout.endswith("False\n")


def test_bad_input_names_its_cause(worked):
    for source, options, message in [
        (worked / "gone", {}, "no such folder"),
        (worked / "images", {}, "neither a run nor a FUNSD folder"),
        (worked, {"repeats": 2}, "between 3 and"),
        (worked, {"repeats": 5}, "a resample takes at least 2"),
        (worked, {"sample": 5}, "give repeats too"),
    ]:
        with pytest.raises(merit.MeritError, match=message):
            merit.metrics(source, **options)
    (worked / "images" / "b.png").write_text("not a picture")
    with pytest.raises(merit.MeritError, match=r"b\.png: not a whole image"):
        merit.metrics(worked)
    (worked / "images" / "b.png").unlink()
    with pytest.raises(merit.MeritError, match=r"b\.json: has no image"):
        merit.metrics(worked)
    (worked / "annotations" / "b.json").unlink()
    with pytest.raises(merit.MeritError, match="it has 1"):
        merit.metrics(worked)


def test_bertscore_worked_by_hand():
    from merit.diversity.bertscore import mean_f1

    mark, east, north = [0, 0, 1], [1, 0, 0], [0, 1, 0]
    texts = [np.array([mark, east, north, mark]), np.array([mark, [0.8, 0.6, 0], mark])]
    assert mean_f1(texts) == pytest.approx(2 * 0.7 * 0.8 / (0.7 + 0.8))


def test_bertscore_with_a_model_from_a_folder(worked, tmp_path_factory):
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    folder = tmp_path_factory.mktemp("encoder")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "north", "mill", "ltd", "quay", "road", "lane"]
    (folder / "vocab.txt").write_text("\n".join(words))
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
    transformers.BertModel(transformers.BertConfig(vocab_size=len(words), **sizes)).save_pretrained(folder)
    classes = merit.metrics(worked, model=str(folder)).classes
    assert classes["totals"].bertscore == pytest.approx(1, abs=1e-5)
    assert 0.3 < classes["seller"].bertscore < 0.99
