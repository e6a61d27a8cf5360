"""Plans with many generated layouts."""

import json
import pickle
import tracemalloc

import merit
from merit.blueprint import planner
from merit.blueprint.plan import read_blueprint
from merit.blueprint.planner import load_plan


def wanted(tmp_path, layouts):
    path = tmp_path / "r.yaml"
    path.write_text(f"invoices: {{layouts: {layouts}, invoices: 3}}\ntranscripts: {{schools: [penalba]}}")
    return path


def test_a_limit_also_holds_for_layouts(tmp_path):
    few = load_plan(wanted(tmp_path, 20_000), limit=2)
    assert few.header.counts == {"issuer_0000": 2, "issuer_0001": 2, "penalba": 2}
    stored = load_plan(merit.save_blueprint(wanted(tmp_path, 5), tmp_path / "b.jsonl"), limit=2)
    assert stored.header.templates == few.header.templates
    assert list(stored.documents()) == list(few.documents())


def test_workers_draw_the_same_layouts(tmp_path, monkeypatch):
    alone = load_plan(wanted(tmp_path, 25), workers=1).header.templates
    monkeypatch.setattr(planner, "workers_for", lambda *_: 2)
    assert load_plan(wanted(tmp_path, 25)).header.templates == alone


def test_layouts_stay_in_the_file_until_they_are_needed(tmp_path):
    path = merit.save_blueprint(wanted(tmp_path, 100), tmp_path / "b.jsonl")
    header = path.read_text().partition("\n")[0]
    tracemalloc.start()
    templates = read_blueprint(path).header.templates
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < len(header) / 5
    assert pickle.loads(pickle.dumps(templates)) == templates

    # The header is plain JSON, and still opens after a tool has written it anew.
    path.with_name("c.jsonl").write_text(path.read_text().replace(header, json.dumps(json.loads(header))))
    merit.save_blueprint(wanted(tmp_path, 1), path)
    assert read_blueprint(path.with_name("c.jsonl")).header.templates == templates
