"""Each kind of fault is planted in a copy of a real run, and must be named by the right check."""

import json
import shutil
from dataclasses import replace

import cv2
import numpy as np
import pytest

import merit
from merit.audit.document import audit_document
from merit.blueprint.plan import write_blueprint
from merit.cli import main
from merit.dataset.splits import Splits
from merit.run.folder import Run
from tests.audit.planting import edited, entity_of, move, redraw, renumber, word_of

NAME, GRADE = "years.0.subjects.0.name", "years.0.subjects.0.grade"


@pytest.fixture
def run(small_run, tmp_path):
    return Run.open(shutil.copytree(small_run, tmp_path / "run"))


@pytest.fixture(scope="module")
def sharp_photo(tmp_path_factory):
    """Large enough that no word is lost, on a sheet that bends."""
    folder = tmp_path_factory.mktemp("sharp")
    (folder / "one.yaml").write_text(
        "transcripts: {schools: [harrowgate], students: 1}\n"
        "photos: {style: studio, shape: curled, surface: plain, printer: clean, light: normal,"
        " dense: [corners], camera: {motion_px: 0}}"
    )
    assert merit.generate(folder / "one.yaml", folder / "run", workers=1).ok
    return folder / "run"


@pytest.fixture
def photo_run(sharp_photo, tmp_path):
    return Run.open(shutil.copytree(sharp_photo, tmp_path / "run"))


def first(run, stage="digital"):
    return next(run.samples(stage))


def faults_of(run, stage="digital"):
    """Of the first document alone, which is quick. Without its photo, unless that is the subject."""
    sample = first(run, stage)
    if stage == "digital":
        shutil.rmtree(run.root / "photo")
    faults = audit_document(run, sample.document, stage == "photo", [])["faults"]
    assert {run.root / file for _, file, _ in faults} <= {sample.annotation_path}
    return [f"{check}: {message}" for check, _, message in faults]


def test_a_right_run_passes_alike_on_one_core_and_on_two(small_run):
    audit = merit.verify(small_run, workers=1)
    assert (audit.ok, audit.faults, audit.notes) == (True, [], [])
    assert (audit.documents, audit.pages, audit.photos) == (4, 6, 6)
    assert audit.values > 200
    assert audit.photo_words_found > 0.9 * audit.photo_words > 500
    assert merit.verify(small_run, workers=2) == audit


def drop_word(page):
    entity = next(e for e in page["form"] if "field" not in e and len(e["words"]) > 3)
    del entity["words"][1]
    redraw(entity)


def drop_value(page):
    page["form"].remove(entity_of(page, "student.listed", "student.name"))
    renumber(page)


def retype(page, text, *fields):
    entity = entity_of(page, *fields) if fields else page["form"][0]
    entity["words"][0]["text"] = text(entity["words"][0]["text"])
    redraw(entity)


def swap(page, *keys):
    one, other = entity_of(page, GRADE), entity_of(page, "years.0.subjects.1.grade")
    for key in keys:
        one[key], other[key] = other[key], one[key]


def unlink(page, *fields):
    for field in fields:
        entity_of(page, field)["linking"] = []


def link_wrongly(page):
    ends = entity_of(page, NAME), entity_of(page, "years.0.subjects.1.grade")
    for entity in ends:
        entity["linking"].append([end["id"] for end in ends])


def forget_field(page):
    entity = entity_of(page, "student.listed", "student.name")
    del entity["field"]
    entity["label"] = "other"


def invent_word(page):
    word = {"text": "ghost", "box": [5, 5, 45, 20], "quad": [[5, 5], [45, 5], [45, 20], [5, 20]]}
    page["form"].append(
        {
            "id": len(page["form"]),
            "text": "ghost",
            "box": word["box"],
            "label": "other",
            "linking": [],
            "words": [word],
        }
    )


FLAT_FAULTS = [
    (lambda page: page.pop("form"), "schema: form: Field required"),
    (lambda page: page["form"][3].update(box=[1.5, 2, 3, 4]), "schema: form.3.box.0"),
    (lambda page: page["form"][3].update(id=9), "schema: entity 3 has the id 9"),
    (lambda page: page["form"][0].update(text="else"), "schema: entity 0 reads 'else'"),
    (lambda page: page["page"].update(document="other_000000"), "schema: it says that it is page 1"),
    (lambda page: move(entity_of(page, NAME), 5000, 0), "leaves the 1700x2200 image"),
    (lambda page: word_of(page, NAME)["quad"].reverse(), "does not run clockwise"),
    (lambda page: word_of(page, NAME)["quad"][0].__setitem__(0, 3), "does not fit its quad"),
    (lambda page: entity_of(page, NAME).update(box=[0, 0, 9, 9]), "is not that of its words"),
    (lambda page: page["form"][0]["linking"].append([0, 999]), "links: the link [0, 999]"),
    (lambda page: unlink(page, NAME), "stands on one of its ends only"),
    (lambda page: unlink(page, NAME, GRADE), "has no link from"),
    (link_wrongly, "links: no rule of the template links"),
    (lambda page: move(entity_of(page, GRADE), 4, 0), "px off its ink"),
    (lambda page: move(entity_of(page, GRADE), 0, -4), "px off its ink"),
    (lambda page: move(entity_of(page, NAME), 0, 0, widen=-4), "is in no box"),
    (lambda page: move(entity_of(page, GRADE), 0, 0, widen=4), "px off its ink"),
    (lambda page: move(entity_of(page, "years.0.title"), 0, 4), "px off its ink"),
    (drop_word, "is in no box: '"),
    (drop_value, "is in no box: '"),
    (invent_word, "holds no text ink"),
    (lambda page: retype(page, lambda text: "Z", GRADE), f"values: '{GRADE}' reads 'Z'"),
    (lambda page: retype(page, str.swapcase, NAME), f"values: '{NAME}' reads"),
    (lambda page: retype(page, lambda text: text[:-1]), "ink: the box"),
    (lambda page: retype(page, lambda text: text[::-1]), "ink: the box"),
    (lambda page: swap(page, "label"), "labels: "),
    (lambda page: swap(page, "field", "label"), "links: no rule"),
    (lambda page: entity_of(page, NAME).update(field="nowhere"), "the blueprint has no field 'nowhere'"),
    (lambda page: entity_of(page, NAME).update(wrap=[0, 0, 2]), "are not all there"),
    (lambda page: page["form"][0].update(label="student_name"), "(static text) is 'student_name'"),
    (
        lambda page: page["marks"].append(page["marks"][0] | {"box": [2, 2, 30, 30], "kind": "qr"}),
        "a qr holds",
    ),
    (forget_field, "is a value of the blueprint, and has no field"),
    (lambda page: page["marks"].pop(0), "which no mark explains"),
    (lambda page: page["marks"].append(page["marks"][0] | {"box": [2, 2, 30, 30]}), "holds none of its ink"),
]


@pytest.mark.parametrize(("plant", "expected"), FLAT_FAULTS, ids=[text for _, text in FLAT_FAULTS])
def test_a_fault_in_a_flat_page_is_caught(run, plant, expected):
    with edited(first(run)) as page:
        plant(page)
    faults = faults_of(run)
    assert any(expected in fault for fault in faults), faults


def shift_all(page):
    for entity in page["form"]:
        move(entity, 3, 5)


def swap_quads(page):
    one, other = page["form"][0], entity_of(page, NAME)
    for key in ("quad", "box"):
        one["words"][0][key], other["words"][0][key] = other["words"][0][key], one["words"][0][key]
    redraw(one)
    redraw(other)


PHOTO_FAULTS = [
    (shift_all, "words are found at their quads"),
    (lambda page: move(entity_of(page, NAME), 0, 5), "px from its quad"),
    (lambda page: move(entity_of(page, NAME), 40, 60), "px from its quad"),
    (lambda page: move(entity_of(page, NAME), 0, 0, widen=-15), "px from its quad"),
    (swap_quads, "px from its quad"),
    (drop_word, "is neither labelled nor hidden"),
    (lambda page: retype(page, lambda text: "Z", GRADE), "is not on the flat page"),
    (lambda page: swap(page, "label", "field"), "photo: "),
    (
        lambda page: page["hidden"].append({"text": "x", "label": "other", "reason": "faded"}),
        "not on the flat",
    ),
    (lambda page: unlink(page, NAME, GRADE), "links: its links are not those of the flat page"),
    (lambda page: entity_of(page, NAME).update(cell=[9, 9, 9]), "are not those of the flat page"),
    (
        lambda page: page["hidden"].append({"text": "x", "label": "other", "reason": "faded", "entity": 999}),
        "is no part of entity 999",
    ),
    (lambda page: page["scene"].update(seed=1), "its scene is not the blueprint's"),
]


@pytest.mark.parametrize(("plant", "expected"), PHOTO_FAULTS, ids=[text for _, text in PHOTO_FAULTS])
def test_a_fault_in_a_photo_is_caught(photo_run, plant, expected):
    with edited(first(photo_run, "photo")) as page:
        plant(page)
    faults = faults_of(photo_run, "photo")
    assert any(expected in fault for fault in faults), faults


def test_a_word_that_a_photo_hides_is_no_fault(photo_run):
    with edited(first(photo_run, "photo")) as page:
        entity = entity_of(page, GRADE)
        about = {"label": entity["label"], "field": GRADE, "reason": "under_prop"}
        page["hidden"] += [{"text": word["text"]} | about for word in entity["words"]]
        page["form"].remove(entity)
        renumber(page)
    assert faults_of(photo_run, "photo") == []


def test_cut_dense_truth_is_caught(photo_run):
    path = first(photo_run, "photo").extra_path(".dense.npz")
    path.write_bytes(path.read_bytes()[:-30])
    assert [photo_run.root / fault.file for fault in merit.verify(photo_run.root).faults] == [path]


def test_a_value_changed_in_the_blueprint_is_caught(run):
    documents = list(run.plan.documents())
    documents[0].values["years"][0]["subjects"][0]["grade"] = "Z"
    write_blueprint(run.blueprint_path, run.header, documents)
    (fault,) = faults_of(Run.open(run.root))
    assert fault.startswith(f"values: '{GRADE}' reads") and fault.endswith("the blueprint says 'Z'")


def test_a_word_painted_out_of_the_image_is_caught(run):
    sample = first(run)
    left, top, right, bottom = word_of(sample.annotation(), GRADE)["box"]
    image = cv2.imread(str(sample.image_path))
    image[top:bottom, left:right] = 255
    cv2.imwrite(str(sample.image_path), image)
    (fault,) = faults_of(run)
    assert "the image differs from its PDF" in fault


def test_broken_missing_and_stray_files_are_each_named(run):
    pages, photos = list(run.samples("digital")), list(run.samples("photo"))
    cut = [
        pages[0].image_path,
        photos[1].image_path,
        photos[2].annotation_path,
        run.pdf_path(pages[1].document),
    ]
    for path in cut:
        path.write_bytes(path.read_bytes()[:-40])
    gone = [photos[3].image_path, pages[5].annotation_path, photos[4].annotation_path, run.labels_path]
    for path in gone:
        path.unlink()
    stray = [
        pages[0].image_path.with_name(f"{pages[0].document.id}_2.png"),
        pages[0].image_path.with_name("a.png"),
    ]
    for path in stray:
        path.write_bytes(b"")
    cv2.imwrite(str(pages[2].image_path), np.zeros((9, 9, 3), np.uint8))
    audit = merit.verify(run.root, workers=1)
    assert audit.counts == {"files": 11}
    assert {run.root / fault.file for fault in audit.faults} == {*cut, *gone, *stray, pages[2].image_path}


def test_a_cut_blueprint_is_a_fault_and_a_folder_that_is_no_run_an_error(run, tmp_path):
    run.blueprint_path.write_bytes(b"".join(run.blueprint_path.read_bytes().splitlines(True)[:-1]))
    (fault,) = merit.verify(run.root).faults
    assert (fault.file, "is it cut off?" in fault.message) == ("blueprint.jsonl", True)
    with pytest.raises(merit.MeritError, match="not a run"):
        merit.verify(tmp_path)


def test_what_is_rightly_absent_is_a_note(run):
    shutil.rmtree(run.root / "photo")
    shutil.rmtree(run.root / "digital" / "valdelaguna")
    run.failures_path.mkdir()
    run.failure_path(list(run.plan.documents())[2]).write_text("{}")
    run.labels_path.write_text(json.dumps([label for label in run.labels() if label != "student_name"]))
    audit = merit.verify(run.root, workers=1)
    assert [(fault.file.rpartition("/")[2], fault.message) for fault in audit.faults] == [
        ("valdelaguna_000001_1.json", "it is missing; if the run is unfinished, resume it"),
        ("labels.json", "it lacks 'student_name', which pages carry"),
    ]
    assert [note.rpartition(" ")[2] for note in audit.notes] == ["1", "2"]


@pytest.mark.parametrize(
    ("key", "relation"), [("group", "is a twin of"), ("scene_group", "shares a scene with")]
)
def test_a_family_across_splits_is_a_leak(run, monkeypatch, key, relation):
    shutil.rmtree(run.root / "photo")
    documents = [replace(document, **{key: document.template}) for document in run.plan.documents()]
    write_blueprint(run.blueprint_path, run.header, documents)
    monkeypatch.setattr(Splits, "of", lambda self, document: "test" if document.index else "train")
    faults = merit.verify(run.root, workers=1).faults
    assert [fault.message for fault in faults] == [
        f"{name}_000001 (test) {relation} {name}_000000 (train)" for name in ("harrowgate", "valdelaguna")
    ]


def test_the_command_exits_with_1_on_a_fault_and_prints_json(run, capsys):
    shutil.rmtree(run.root / "photo")
    with pytest.raises(SystemExit, match="0"):
        main(["verify", str(run.root), "--workers", "1"])
    assert capsys.readouterr().out.endswith("No faults\n")
    first(run).image_path.unlink()
    with pytest.raises(SystemExit, match="1"):
        main(["verify", str(run.root), "--workers", "1", "--json"])
    printed = json.loads(capsys.readouterr().out)
    assert (printed["ok"], printed["counts"]) == (False, {"files": 1})


def test_ocr_reads_right_labels_and_not_wrong_ones(run):
    right = merit.verify(run.root, ocr=True, ocr_documents=1, workers=1)
    assert right.ok
    assert right.ocr["digital"]["agreement"] > 0.95
    assert right.ocr["photo"]["characters"] > 100
    shutil.rmtree(run.root / "photo")
    sample = first(run)
    with edited(sample) as page:
        for entity in page["form"]:
            for word in entity["words"]:
                word["text"] = "q" * len(word["text"])
            redraw(entity)
    assert "ocr" in {
        check for check, _, _ in audit_document(run, sample.document, False, [sample.document.id])["faults"]
    }


def test_ocr_without_tesseract_names_its_package(small_run, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(merit.MeritError, match="tesseract-ocr"):
        merit.verify(small_run, ocr=True)
