import json
import shutil

import docx
import pytest

import merit
from tests.exports.reading import ORDERS


@pytest.fixture(scope="session")
def exported(tmp_path_factory):
    """Each export is made once."""
    made = {}

    def export(run, format, **options):
        key = repr((run, format, options))
        if key not in made:
            made[key] = merit.export(run, format=format, output=tmp_path_factory.mktemp(format), **options)
        return made[key].output

    return export


@pytest.fixture
def own_run(small_run, tmp_path):
    return shutil.copytree(small_run, tmp_path / "run")


@pytest.fixture
def load(tmp_path, monkeypatch):
    import datasets

    monkeypatch.setattr(datasets.config, "HF_UPDATE_DOWNLOAD_COUNTS", False)
    return lambda folder, *config: datasets.load_dataset(str(folder), *config, cache_dir=tmp_path / "cache")


@pytest.fixture(scope="session")
def orders(tmp_path_factory):
    """A user's template: captions, a table, awkward text, and last a value that runs onto a second page."""
    folder = tmp_path_factory.mktemp("orders")
    document = docx.Document()
    document.add_paragraph("Order number: {{ number }}")
    document.add_paragraph("{{ total_key }} {{ total }}")
    document.add_paragraph("{{ buyer.name }}")
    document.add_paragraph("{{ note }}")
    table = document.add_table(4, 2)
    rows = [
        ("Item", "Quantity"),
        ("{%tr for item in items %}", ""),
        ("{{ item.title }}", "{{ item.quantity }}"),
    ]
    for row, texts in zip(table.rows, [*rows, ("{%tr endfor %}", "")], strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    document.add_paragraph("{{ terms }}")
    document.save(folder / "order.docx")
    settings = {
        "links": [["Order number:", "number"], ["total_key", "total"]],
        "static": {"Order number:": "other"},
    }
    (folder / "order.yaml").write_text(json.dumps(settings))
    (folder / "orders.json").write_text(json.dumps(ORDERS))
    assert merit.fill(
        folder / "order.docx", folder / "orders.json", folder / "run", workers=1, digital_only=True
    ).ok
    return folder / "run"


@pytest.fixture(scope="session")
def rephotographed(orders, exported, tmp_path_factory):
    """Photos, with maps, of a FUNSD folder: no fields, and a frame so tight that words fall outside."""
    folder = tmp_path_factory.mktemp("rephotographed")
    settings = folder / "settings.yaml"
    settings.write_text(
        "photos: {size: [600, 800], dense: [uv, backward, mask], style: studio, camera: {fill: 1.8}}"
    )
    source = exported(orders, "funsd", test=0, validation=0)
    assert merit.photograph(source, folder / "run", settings=settings, copies=2, limit=2, workers=1).ok
    return folder / "run"


@pytest.fixture(scope="session")
def pdf_run(orders, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pdf") / "run"
    assert merit.photograph(min(orders.rglob("*.pdf")), folder, workers=1, digital_only=True).ok
    return folder
