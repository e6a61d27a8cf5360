"""The shipped weights on invoices that they never saw."""

import json
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from decimal import Decimal

import cv2
import numpy as np
import pymupdf
import pytest
from PIL import Image, ImageOps

import merit
import merit.bench
from merit.cli import main
from merit.errors import MeritError
from merit.files import write_bytes
from merit.images import read_image
from merit.reader import checks, decoding, preprocessing, recognition, tokens, weights
from merit.reader.pose import find_upright
from merit.reader.spelling import Spelling
from merit.reader.views import corners, grey_of, moved, shifting, turning, view

REQUIREMENTS = """
seed: 404
invoices: {layouts: 2, invoices: 1, languages: [en_GB], long_share: 0}
photos: {shape: curled, style: natural, light: normal, surface: plain, printer: clean}
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reader")
    (folder / "few.yaml").write_text(REQUIREMENTS)
    assert merit.generate(folder / "few.yaml", folder / "run", workers=1).ok
    return merit.Run.open(folder / "run")


@pytest.fixture(scope="module")
def reader():
    return merit.Reader(threads=1)


def words(annotation):
    return [word for entity in annotation["form"] for word in entity["words"]]


def placed(true, read, matrix):
    """The share of true words that are read, with every corner near its place."""
    found = 0
    for word in words(true):
        quad = moved(np.array(word["quad"]), matrix)
        same = [other["quad"] for other in words(read) if other["text"] == word["text"]]
        found += any(np.abs(quad - other).max() < 8 for other in same)
    return found / len(words(true))


@pytest.mark.parametrize("quarters", range(4))
def test_words_are_read_in_their_places_whichever_way_the_photo_lies(run, reader, quarters):
    photo = next(run.samples("photo"))
    image, turn = read_image(photo.image_path), turning(quarters * np.pi / 2, 1)
    matrix = shifting(-moved(corners(*image.shape[1::-1]), turn).min(0)) @ turn
    read = reader.read(np.ascontiguousarray(np.rot90(image, quarters)))
    assert placed(photo.annotation(), read, matrix) > 0.85


def test_further_glances_mend_lines_whose_height_was_misjudged(run, monkeypatch):
    photo, shipped = next(run.samples("photo")), weights.Weights.load(None, 1)
    grey, true = (
        grey_of(read_image(photo.image_path)),
        Counter(one["text"] for one in words(photo.annotation())),
    )
    found = find_upright(shipped, grey)
    found = replace(found, lines=[replace(line, heights_px=0.55 * line.heights_px) for line in found.lines])

    def right():
        lines = recognition.Recognition(shipped.recogniser, shipped.spelling, grey, found).lines()
        return (true & Counter(word.text for line in lines for word in line)).total()

    with_glances = right()
    monkeypatch.setattr(recognition, "_GLANCES", ())
    assert with_glances > 1.05 * right()


@pytest.mark.parametrize("step", preprocessing.STEPS)
def test_each_step_gives_quads_in_the_image_as_it_came(run, step):
    photo = next(run.samples("photo"))
    assert placed(photo.annotation(), merit.read(photo.image_path, steps=[step]), np.eye(3)) > 0.8


def test_the_command_gives_fields_and_funsd_without_torch_or_telemetry(run, tmp_path):
    page = next(run.samples("digital"))
    script = "import sys; sys.modules['torch'] = None; from merit.cli import main; main()"
    command = [sys.executable, "-c", script, "read", page.image_path, "--json"]
    home = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    read = json.loads(subprocess.run(command, capture_output=True, check=True, env=home).stdout)
    assert not list(tmp_path.iterdir())  # onnxruntime's telemetry would leave its id here
    true = {entity["label"]: entity["text"] for entity in page.annotation()["form"]}
    for field, label in {"buyer": "buyer.name", "number": "details.number", "amount": "totals.total"}.items():
        assert read["fields"][field]["text"] == true[label]
    assert {check["name"]: check["ok"] for check in read["checks"]}["total"]
    amount = read["form"][read["fields"]["amount"]["entity"]]
    assert [read["form"][key]["label"] for key, _ in amount["linking"]] == ["totals.total_key"]


@pytest.mark.parametrize(
    ("name", "mode"),
    [("a.JPG", "CMYK"), ("a.tif", "L"), ("a.webp", "RGB"), ("a.png", "P"), ("a.png", "RGBA")],
)
def test_a_page_however_it_was_saved(run, reader, tmp_path, name, mode):
    page = next(run.samples("digital"))
    image = Image.open(page.image_path)
    if mode == "RGBA":  # black ink on nothing
        ink, image = ImageOps.invert(image.convert("L")), Image.new(mode, image.size)
        image.putalpha(ink)
    image.convert(mode, dither=Image.Dither.NONE).save(tmp_path / name)
    assert placed(page.annotation(), reader.read(tmp_path / name), np.eye(3)) > 0.85


@pytest.mark.parametrize("shape", [(1, 1), (3, 5000), (900, 700)])
def test_a_blank_image_has_no_words(shape):
    read = merit.Reader(steps=preprocessing.STEPS, threads=1).read(np.full((*shape, 3), 230, np.uint8))
    assert (read["form"], read["checks"], set(read["fields"].values())) == ([], [], {None})


def test_unusable_files_are_refused_by_name(reader, tmp_path):
    (tmp_path / "note.jpg").write_text("no image")
    Image.new("1", (10_000, 10_500)).save(tmp_path / "vast.png")
    for name, cause in {
        "note.jpg": "not a whole image",
        "vast.png": "100 megapixels",
        "gone.png": "",
    }.items():
        with pytest.raises(MeritError, match=f"{name}.*{cause}"):
            reader.read(tmp_path / name)
    with pytest.raises(MeritError, match="uint8"):
        reader.read(np.zeros((40, 40)))
    with pytest.raises(MeritError, match="holds no weights"):
        merit.Reader(tmp_path)


def test_a_pdf_is_one_document_whose_rows_run_on(run, reader, tmp_path):
    pdf = pymupdf.open()
    for path in sorted(run.root.glob("digital/*/*/pdf/*.pdf")):
        pdf.insert_pdf(pymupdf.open(path), to_page=0)
    pdf.save(tmp_path / "both.PDF")
    read = reader.read(tmp_path / "both.PDF", draw=tmp_path / "drawn")
    true = [one for page in run.samples("digital") if page.number == 1 for one in page.annotation()["form"]]
    assert [row["total"] for row in read["gt_parse"]["items"]] == [
        one["text"] for one in true if one["label"] == "items.total"
    ]
    assert [entity["id"] for entity in read["form"]] == list(range(len(read["form"])))
    assert {entity["page"] for entity in read["form"]} == {1, 2}
    assert sorted(path.name for path in (tmp_path / "drawn").iterdir()) == [
        "both.page1.jpg",
        "both.page2.jpg",
    ]


def test_a_folder_is_read_past_a_broken_file(tmp_path, capsys):
    pages = [np.full((300, 900, 3), 255, np.uint8) for _ in range(2)]
    for page, text in zip(pages, ("First sheet here", "Second sheet here"), strict=True):
        cv2.putText(page, text, (60, 150), cv2.FONT_HERSHEY_DUPLEX, 1.5, (0, 0, 0), 2)
    first, second = map(Image.fromarray, pages)
    write_bytes(tmp_path / "in/a.png", b"no image")
    write_bytes(tmp_path / "in/deep/._b.tif", b"what macOS leaves")
    first.save(tmp_path / "in/deep/b.tif", save_all=True, append_images=[second])
    second.save(tmp_path / "in/b.png")
    with pytest.raises(SystemExit, match="1"):
        main(["read", str(tmp_path / "in"), "--json", "--draw", str(tmp_path / "drawn")])
    printed = capsys.readouterr()
    texts = [json.loads(line)["text"] for line in printed.out.splitlines()]
    assert texts == ["Second sheet here", "First sheet here Second sheet here"]
    assert "a.png: not a whole image" in printed.err
    assert len(list((tmp_path / "drawn").iterdir())) == 3
    assert len(merit.read([tmp_path / "in/b.png", tmp_path / "in/deep"], together=True)["pages"]) == 3


def test_a_number_up_the_margin_is_read(run, reader):
    page = read_image(next(run.samples("digital")).image_path)
    stamp = cv2.putText(np.full((70, 400, 3), 255, np.uint8), "48217395", (20, 50), 0, 1.4, (0, 0, 0), 3)
    margin = np.full((len(page), 70, 3), 255, np.uint8)
    margin[900:1300] = np.rot90(stamp)
    assert "48217395" in reader.read(np.hstack([page, margin]))["text"].split()


def test_weights_of_the_first_release_are_refused_with_what_to_do(tmp_path):
    (tmp_path / "fields.onnx").write_bytes(b"")
    (tmp_path / "fields.json").write_text('{"classes": ["other"], "quantised": true}')
    with pytest.raises(MeritError, match=r"fields\.json: .*release 0\.1.*`merit train"):
        merit.Reader(tmp_path)


@pytest.mark.parametrize(
    "parts",
    ["Tel: 0123", "# 415", "No. 12", "( 12-A ) ,", "12.50 .", "12:30", "1,234.50", "Ltd.", "http://a.b"],
)
def test_a_word_is_parted_where_a_value_may_begin_or_end(parts):
    assert tokens.parts_of(parts.replace(" ", "")) == parts.split()


def test_the_search_adds_up_the_ways_to_a_text():
    chances = np.array(
        [[0.6, 0.4], [0.6, 0.4]]
    )  # the likeliest frames are blank, and the likeliest text is not
    assert decoding.likeliest(chances, ["", "a"])[0].text == ""
    found = {guess.text: guess.chance for guess in decoding.guesses(chances, ["", "a"], lambda _: 1)}
    assert found == pytest.approx({"": 0.36, "a": 0.64, "aa": 0})


def test_spelling_prefers_what_it_has_seen_and_its_like(tmp_path):
    (tmp_path / "spelling.npz").write_bytes(Spelling.learnt({"Total": 9, "total:": 4, "12.50": 9}).stored())
    cost = Spelling.load(tmp_path / "spelling.npz").cost
    assert cost("TOTAL") < cost("T0TAL")
    assert cost("98.76") < cost("9B.76")


def test_the_page_and_its_slant_are_found():
    matrix = shifting((260, 60)) @ turning(-0.2, 1)
    grey = view(np.full((700, 500), 230, np.uint8), matrix, (900, 1000), ground=70)
    assert np.abs(preprocessing.page_outline(grey) - moved(corners(500, 700), matrix)).max() < 8
    assert preprocessing.skew(grey) == pytest.approx(0.2, abs=0.01)


def test_a_stamp_goes_and_the_print_under_it_stays():
    page = np.full((1280, 900, 3), 240, np.uint8)
    cv2.putText(page, "Total 41.18", (330, 650), cv2.FONT_HERSHEY_SIMPLEX, 1.2, (20, 20, 20), 2)
    ink = cv2.circle(np.ones(page.shape), (450, 640), 90, (0.97, 0.3, 0.3), 7)
    cleaned = preprocessing.without_stamps((page * ink).astype(np.uint8))
    assert np.abs(grey_of(cleaned).astype(int) - grey_of(page)).max() < 25


@pytest.mark.parametrize(
    "text", ["1,234.50", "€ 1.234,50", "1 234,5 EUR", "-$1234.50", "CHF 1'234.50", "(20%) 1,234. 50"]
)
def test_amounts_in_any_spelling(text):
    assert checks.amount(text) == Decimal("1234.5")


@pytest.mark.parametrize(
    ("label", "misread", "failing"),
    [
        ("other", "", []),
        ("totals.tax", "18.60", ["total"]),
        ("items.total", "700.00", ["lines"]),
        ("payment.iban", "GB82 WEST 1234 5698 7654 33", ["payment.iban"]),
        ("seller.vat_id", "DE136695978", ["seller.vat_id"]),
    ],
)
def test_one_misread_digit_fails_its_check(label, misread, failing):
    texts = {
        "items.total": "100.00",
        "totals.subtotal": "100.00",
        "totals.discount": "-10.00",
        "totals.tax": "18.00",
        "totals.total": "£108.00",
        "payment.iban": "GB82 WEST 1234 5698 7654 32",
        "seller.vat_id": "DE136695976",
    } | {label: misread}
    form = [{"label": name, "text": text, "confidence": 1, "words": [text]} for name, text in texts.items()]
    done = checks.check(form)
    assert len(done) == 4
    assert [check["name"] for check in done if not check["ok"]] == failing


def test_the_shipped_weights_are_small():
    assert 0 < sum(path.stat().st_size for path in weights.SHIPPED.iterdir()) < 10_000_000


def test_the_truth_scores_full_marks_and_a_wrong_digit_costs_one_character(run):
    pytest.importorskip("seqeval")
    from merit.bench.reader_scores.measures import marks
    from merit.bench.reader_scores.sets import generated

    photo = next(run.samples("photo"))
    read = photo.annotation()
    case = generated(run)[0]
    assert {tally.value for tally in marks(case, read).values()} == {1}
    total = next(entity for entity in read["form"] if entity["label"] == "totals.total")
    total["words"][0]["text"] = "?" + total["words"][0]["text"][1:]
    total["text"] = "?" + total["text"][1:]
    lost = Counter({name: tally.whole - tally.part for name, tally in marks(case, read).items()})
    assert +lost == dict.fromkeys(("characters_all", "characters_amounts"), 1) | dict.fromkeys(
        ("words", "words_loosely", "precision"), 1
    )


def test_the_readers_are_scored_side_by_side(run):
    pytest.importorskip("seqeval")
    scores = merit.bench.reading(run, beside=["tesseract"], pages=1, threads=1)["readers"]
    assert scores["merit"]["characters_all"] > scores["tesseract"]["characters_all"] > 0.1
    assert scores["merit"]["fields"] > 0.6 and "fields" not in scores["tesseract"]


def test_folders_of_real_sets_are_told_apart(run, tmp_path):
    """Our own page stands in for theirs. One of its four true words is not on it."""
    pytest.importorskip("seqeval")
    page = next(run.samples("digital"))
    first, second = next(
        one["text"] for one in page.annotation()["form"] if one["label"] == "buyer.name"
    ).split()[:2]
    true = [first.upper(), second.upper(), (first + second).upper(), "ZYZZYVA"]
    form = [{"words": [{"text": text, "hand": text == "ZYZZYVA"} for text in [*true, ""]]}]
    files = {
        "sroie/box/a.csv": f"1,1,9,1,9,9,1,9,{' '.join(true)}\r\n\r\n",
        "sroie/key/a.json": '{"company": "A", "total": "1.00"}',
        "funsd/annotations/a.json": json.dumps({"form": form}),
    }
    for name, text in files.items():
        write_bytes(tmp_path / name, text.encode())
    for name in ("sroie/img/a.jpg", "funsd/images/a.png"):
        (tmp_path / name).parent.mkdir()
        Image.open(page.image_path).save(tmp_path / name)
    receipts, forms = (
        merit.bench.reading(tmp_path / name)["readers"]["merit"] for name in ("sroie", "funsd")
    )
    assert [(one["words"], one["words_loosely"]) for one in (receipts, forms)] == [(0.5, 0.75)] * 2
    assert forms["capitals_loosely"] == 0
    assert "fields" not in receipts  # it is no model of receipts
    (tmp_path / "sroie/box/a.csv").write_text("no corners")
    with pytest.raises(MeritError, match=r"a\.jpg: its ground truth is not as SROIE's"):
        merit.bench.reading(tmp_path / "sroie")


def test_real_photos(outside):
    pytest.importorskip("seqeval")
    scores = merit.bench.reading(outside / "inv3d-real", pages=8, threads=1)["readers"]["merit"]
    assert scores["words"] > 0.8
