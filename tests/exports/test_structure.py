"""The formats that need regions, and the chat about a whole document."""

import json
import shutil

import cv2
import jsonschema
import numpy as np
import pytest
from pycocotools.coco import COCO

import merit
from merit.dataset.markdown import markdown
from merit.dataset.parses import parse
from merit.exports.formats import tables
from merit.images import encode_jpeg, read_image
from tests.audit.planting import edited
from tests.documents import document, table
from tests.exports.drafts import SIZE_PX, Draft, price_list
from tests.exports.reading import ORDERS, examples, json_lines

ALL = {"test": 0, "validation": 0}


@pytest.fixture
def drafted(orders, tmp_path):
    """A run whose first page is the price list, whose second has no types, and whose third no regions."""
    run = merit.Run.open(shutil.copytree(orders, tmp_path / "run"))
    first, second, third = run.samples()
    price_list().replace(first)
    Draft().region("text", "Plain", type_known=False).replace(second)
    with edited(third) as page:
        page.pop("regions", None)
    return run


def photograph(run, matrix):
    """Gives the first page a photo, which is the page moved by an affine matrix."""
    flat = next(run.samples())
    photo, page = run.sample(flat.document, "photo", 1), flat.annotation()
    regions, words = page["regions"], [word for entity in page["form"] for word in entity["words"]]
    for thing in (*regions, *regions[-1]["cells"], *words):
        thing["quad"] = (np.c_[thing["quad"], [1] * 4] @ np.transpose(matrix)).tolist()
    for path in (photo.image_path, photo.annotation_path):
        path.parent.mkdir(parents=True, exist_ok=True)
    photo.image_path.write_bytes(
        encode_jpeg(cv2.warpAffine(read_image(flat.image_path), np.array(matrix), SIZE_PX), 95)
    )
    photo.annotation_path.write_text(json.dumps(page))
    return examples(run.root)["order_000000_1_photo"]


def test_markdown_loads_and_says_what_the_run_lacks(drafted, tmp_path, load):
    result = merit.export(drafted, "markdown", tmp_path / "out", **ALL)
    rows = load(result.output)["train"]
    assert list(rows["markdown"]) == [markdown(price_list().example()), "Plain"]
    assert list(rows[0]["image"].size) == SIZE_PX
    assert "tells no type" in result.notes[0]
    assert [count for cause, count in result.left_out.items() if "release 0.1" in cause] == [1]


def test_layout_has_doclaynets_categories_and_guesses_no_type(drafted, tmp_path):
    def found(name, **options):
        folder = merit.export(drafted, "layout", tmp_path / name, **ALL, **options).output
        coco = COCO(folder / "annotations/instances_train.json")
        return [one["name"] for one in coco.cats.values()], [
            (one["category_id"], one["bbox"]) for one in coco.anns.values()
        ]

    names, objects = found("a")
    assert " ".join(names[:7]) == "Caption Footnote Formula List-item Page-footer Page-header Picture"
    assert names[7:] == ["Section-header", "Table", "Text", "Title"]
    assert objects == [(11, [100, 40, 800, 50]), (4, [100, 100, 800, 50]), (9, [100, 160, 600, 160])]
    names, objects = found("b", map={"regions": {"unknown": "body", "list_item": "body", "title": None}})
    assert (names, [number for number, _ in objects]) == (["body", "Table"], [1, 2, 1])


def test_a_region_without_a_type_is_a_crowd(drafted, tmp_path):
    price_list().region("text", "Bold", type_known=False).replace(next(drafted.samples()))
    folder = merit.export(drafted, "layout", tmp_path / "out", **ALL).output
    coco = COCO(folder / "annotations/instances_train.json")
    crowds = coco.loadAnns(coco.getAnnIds(iscrowd=True))
    assert [coco.cats[one["category_id"]]["name"] for one in crowds] == ["Section-header", "Text", "Title"]
    assert coco.annToMask(crowds[0]).sum() == pytest.approx(800 * 50, rel=0.05)


def test_a_word_file_becomes_its_markdown(tmp_path):
    made = document()
    made.add_heading("Order {{ number }}", 1)
    made.add_paragraph("Dear {{ name }}, pay ({{ sum }}).", style="List Bullet")
    table(made, [["{{ iban|replace(' ', '') }}", *[""] * 7]]).autofit = False
    made.save(tmp_path / "form.docx")
    record = {"number": "7", "name": "Ada", "sum": "5", "iban": "DE89 3704 0044 0532 0130 00"}
    (tmp_path / "records.json").write_text(json.dumps([record]))
    assert merit.fill(
        tmp_path / "form.docx", tmp_path / "records.json", tmp_path / "run", digital_only=True
    ).ok
    (example,) = examples(tmp_path / "run").values()
    assert sum(entity.get("field") == "iban" for entity in example.form) > 2
    assert markdown(example).splitlines()[:7] == [
        *("## Order 7", "", "- Dear Ada, pay (5).", "", "<table>", "<tbody>"),
        f"<tr><td>DE89370400440532013000</td>{'<td></td>' * 7}</tr>",
    ]
    assert parse(example)["iban"] == "DE89370400440532013000"


def test_coco_has_true_cells(drafted, tmp_path):
    result = merit.export(drafted, "coco", tmp_path / "out", **ALL)
    cells = [
        one for one in COCO(result.output / "annotations/instances_train.json").imgToAnns[1] if "row" in one
    ]
    assert (cells[1]["bbox"], cells[1]["columns"], cells[1]["header"]) == ([300, 160, 400, 40], 2, True)
    assert [cell["text"] for cell in cells[4:7]] == ["<Tea>", "", "3 & 4"]
    assert "release 0.1" in result.notes[0]


def test_tables_are_cut_out_upright_with_their_text_where_it_is(drafted, tmp_path):
    photograph(drafted, [[-0.8, 0.3, 900], [-0.3, -0.8, 900]])
    folder = merit.export(drafted, "tables", tmp_path / "out", **ALL).output
    flat, photo = json_lines(folder / "train.jsonl")
    assert flat["html"]["structure"] == photo["html"]["structure"]
    assert flat["html"]["structure"]["tokens"][:6] == ["<thead>", "<tr>", "<td", ' rowspan="2"', ">", "</td>"]
    assert flat["html"]["structure"]["tokens"].count("</td>") == len(flat["html"]["cells"]) == 10
    assert flat["html"]["cells"][4:6] == [
        {"tokens": list("<Tea>"), "bbox": [44, 94, 94, 114], "cell_bbox": [4, 84, 204, 124]},
        {"tokens": [], "cell_bbox": [204, 84, 404, 124]},
    ]
    page = read_image(next(drafted.samples()).image_path)
    assert np.array_equal(read_image(folder / "train" / flat["filename"]), page[156:324, 96:704])
    left, top, right, bottom = photo["html"]["cells"][4]["bbox"]
    crop = read_image(folder / "train" / photo["filename"])
    assert crop[top + 2 : bottom - 2, left + 2 : right - 2].max() < 130 < crop[top:bottom, right + 2].min()


def test_a_photo_gives_only_what_it_shows_of_a_table(drafted):
    photo = photograph(drafted, [[1.0, 0, 1200], [0, 1, 0]])
    table = photo.regions[-1]
    for cell in (cell for cell in table["cells"] if cell["column"] == 2):
        cell["entities"] = []
    assert tables.rows(photo) == []
    assert '<tr><td rowspan="2">Item</td><td>Price</td></tr>\n<tr><td>Net</td></tr>' in markdown(photo)
    photo = photograph(drafted, [[1.0, 0, 0], [0, 1, 0]])
    assert len(tables.rows(photo)) == 1
    photo.annotation["form"][table["entities"][-2]]["text"] = "3"
    assert tables.rows(photo) == []


def test_checkboxes_are_true_or_false_and_a_barcode_is_no_text(drafted):
    page = Draft().checkbox("police", False, 0, 0).checkbox("cause.fire", True, 50, 0)
    page.marks.append({"kind": "barcode", "field": "number", "box": [0, 0, 9, 9], "quad": []})
    page.replace(next(drafted.samples()))
    assert parse(examples(drafted.root)["order_000000_1_digital"]) == {
        "police": False,
        "cause": {"fire": True},
    }


def test_chat_joins_a_documents_pages(orders, exported, load):
    folder = exported(orders, "chat", **ALL)
    schema = json.loads((folder / "schema.json").read_bytes())
    jsonschema.Draft202012Validator.check_schema(schema)
    for row, order, pages in zip(load(folder)["train"], ORDERS, (1, 2), strict=True):
        question, answer = row["messages"]
        assert [part["type"] for part in question["content"]] == ["image"] * pages + ["text"]
        assert [image.size for image in row["images"]] == [(1700, 2200)] * pages
        answer = json.loads(answer["content"][0]["text"])
        assert answer == {key: value for key, value in order.items() if key != "total_key"}
        jsonschema.validate(answer, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"items": [{"colour": "red"}]}, schema)


def test_chat_leaves_out_a_document_that_lacks_a_photo(own_run, tmp_path, load):
    next(own_run.glob("photo/**/valdelaguna_000000_2.json")).unlink()
    result = merit.export(own_run, "chat", tmp_path / "out", templates="valdelaguna", **ALL)
    assert [name[-9:] for name in load(result.output)["train"]["id"]] == [
        "0_digital",
        "1_digital",
        "001_photo",
    ]
    assert result.left_out["images of documents that lack an image of another page"] == 1
