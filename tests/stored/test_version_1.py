"""Runs and a blueprint as release 0.1.0 stored them. `version-1.zip` is never made again."""

import json
import zipfile
from pathlib import Path

import pytest

import merit
from merit import resources

STARTER = resources.TEMPLATES / "starter"


@pytest.fixture
def stored(tmp_path, monkeypatch):
    with zipfile.ZipFile(Path(__file__).with_name("version-1.zip")) as archive:
        archive.extractall(tmp_path)
    blueprint = tmp_path / "copies/blueprint.jsonl"
    blueprint.write_text(blueprint.read_text().replace("/tmp/stored", str(tmp_path)))
    monkeypatch.chdir(tmp_path)
    return tmp_path


RESUME = {
    "mixed": lambda **more: merit.generate("mixed.yaml", "mixed", **more),
    "filled": lambda **more: merit.fill(STARTER, "records.json", "filled", settings="small.yaml", **more),
    "copies": lambda **more: merit.photograph("page.pdf", "copies", copies=3, settings="small.yaml", **more),
}


@pytest.mark.parametrize("name", RESUME)
def test_a_run_opens_resumes_verifies_and_exports(stored, name):
    assert json.loads((stored / name / "blueprint.jsonl").read_text().partition("\n")[0])["version"] == 1
    before = {sample.image_path: sample.image_path.read_bytes() for sample in merit.Run.open(name).samples()}
    assert sum(merit.export(name, "merit", "before").counts.values()) == len(before) > 0
    assert merit.report(name).photos == sum(path.suffix == ".jpg" for path in before)
    summary = RESUME[name](workers=1)
    assert summary.ok and summary.pages == summary.photos == (3 if name == "mixed" else 1)
    assert all(path.read_bytes() == data for path, data in before.items())
    assert not merit.verify(name).faults
    assert sum(merit.export(name, "donut", "after").counts.values()) > len(before)


def test_what_stood_among_the_facts_has_fields(stored):
    assert [(one.copy, one.facts) for one in merit.Run.open("copies").plan.documents()] == [(0, {}), (1, {})]
    assert [one.repeat for one in merit.Run.open("filled").plan.documents()] == [False, True]
    templates = merit.Run.open("mixed").header.templates
    assert "origins" in templates["harrowgate"].asked and "seller" in templates["issuer_0000"].blocks


def test_a_blueprint_is_printed(stored):
    assert merit.generate("mixed/blueprint.jsonl", "again", workers=1).made == 3
    assert merit.verify("again").ok


def test_a_run_grows_around_its_stored_layouts_and_documents(stored):
    def lines():
        plan = merit.Run.open("mixed").plan
        return dict(plan.header.templates), {one.id: one.values for one in plan.documents()}

    templates, documents = lines()
    wanted = Path("mixed.yaml")
    wanted.write_text(wanted.read_text().replace("layouts: 1, invoices: 2", "layouts: 2, invoices: 3"))
    assert merit.generate(wanted, "mixed", digital_only=True, workers=1).pages == 7
    grown_templates, grown = lines()
    assert grown_templates["issuer_0000"].layout == templates["issuer_0000"].layout
    assert all(grown[name] == values for name, values in documents.items() if "issuer" in name)
    old, new = (grown[f"issuer_0000_00000{index}"] for index in (0, 2))
    assert old["seller"].items() <= new["seller"].items() and old["columns"] == new["columns"]

    wanted.write_text(wanted.read_text().replace("layouts: 2", "layouts: 2, languages: [fr]"))
    with pytest.raises(merit.MeritError, match="the template 'issuer_0000' changed"):
        merit.generate(wanted, "mixed", digital_only=True, workers=1)
