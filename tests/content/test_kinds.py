"""What a kind from another package can rely on."""

import inspect
from types import SimpleNamespace

import merit
from merit import resources
from merit.content import kind
from merit.schema import FileName, Section
from merit.template import load_template
from tests.documents import document


class TicketOptions(Section):
    template: FileName


def plan(options, seed):
    template = load_template(resources.locate(options.template))
    facts = {"copy": 2, "repeat": True, "source": "the box office"}
    template = template.model_copy(update={"kind": "tickets", "facts": {"asked": "nicely", "blocks": 3}})
    return [kind.Series(template, 3, lambda index: kind.Record({"seat": f"{index}A"}, facts))]


def test_any_name_may_be_a_fact(tmp_path, monkeypatch):
    point = SimpleNamespace(load=lambda: kind.Kind(TicketOptions, plan))
    monkeypatch.setitem(kind._entry_points(), "tickets", point)
    document("Seat {{ seat }}").save(tmp_path / "t.docx")
    (tmp_path / "r.yaml").write_text("tickets: {template: t.docx}")
    run = tmp_path / "run"
    assert merit.generate(tmp_path / "r.yaml", run, digital_only=True, workers=1).ok
    assert sum(merit.export(run, "merit", tmp_path / "out").counts.values()) == 3
    assert merit.verify(run).ok and merit.report(run).pages == 3 and merit.metrics(run).classes


def test_verbs_have_real_keywords():
    for verb in (merit.generate, merit.fill, merit.render, merit.photograph, merit.export, merit.push):
        parameters = inspect.signature(verb).parameters
        assert "workers" in parameters or "split_by" in parameters
        assert all(one.kind != one.VAR_KEYWORD for one in parameters.values())
