"""The report's figures, and the page itself in Chromium."""

import json
import shutil
import statistics
from dataclasses import replace

import pytest
from playwright.sync_api import expect, sync_playwright

import merit
from merit.blueprint.plan import write_blueprint
from merit.blueprint.planner import load_plan
from merit.cli import main
from merit.reports import gallery
from merit.reports.grades import Grades
from merit.run.folder import Run
from tests.audit.planting import edited, entity_of
from tests.documents import document
from tests.exports.drafts import price_list

HOSTILE = '</script><!--<img src=x onerror="window.broken=1">&amp;{{ 7*7 }}\''
NAME = "years.0.subjects.0.name"
FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
]
BIASED = """
transcripts:
  schools: [penalba]
  students: 800
  origins: {spanish: {share: 0.75, mean: 9.5, deviation: 2}, arabic: {mean: 5}}
  genders: {female: {blocks: {sciences: {mean: 1}}}, male: {}}
"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)


@pytest.fixture
def visit(browser):
    """Opens a file. Afterwards there must have been no error, and no request but for files."""
    page, problems = browser.new_page(viewport={"width": 1300, "height": 900}), []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.on(
        "request", lambda request: request.url.startswith(("file:", "data:")) or problems.append(request.url)
    )

    def visit(path):
        page.goto(path.as_uri())
        return page

    yield visit
    assert page.evaluate("window.broken") is None
    page.close()
    assert problems == []


@pytest.fixture
def run(small_run, tmp_path):
    return Run.open(shutil.copytree(small_run, tmp_path / "a run #1 é%*"))


def point_at(page, sample, field):
    """Enlarge the first sample and point at the first word of a field, by its place in the image."""
    page.locator("#cards .card").first.click()
    expect(page.locator("#large svg")).to_have_count(2)
    annotation = sample.annotation()
    left, top, right, bottom = entity_of(annotation, field)["words"][0]["box"]
    (width, height), frame = annotation["page"]["size_px"], page.locator("#large img").first.bounding_box()
    scale = min(frame["width"] / width, frame["height"] / height)
    page.mouse.move(
        frame["x"] + frame["width"] / 2 + scale * (left + right - width) / 2,
        frame["y"] + frame["height"] / 2 + scale * (top + bottom - height) / 2,
    )
    return entity_of(annotation, field)


def test_the_gallery_filters_and_shows_labels_where_they_are(run, visit):
    written = merit.report(run.root)
    assert (written.path, written.documents, written.pages, written.photos) == (
        run.root / "report.html",
        4,
        6,
        6,
    )
    page = visit(written.path)
    expect(page.locator("#cards img")).to_have_count(12)
    page.wait_for_function(
        "() => [...document.images].slice(0, 2).every((image) => image.naturalWidth > 700)"
    )
    page.locator("select[name='filter template']").select_option(label="valdelaguna")
    expect(page.locator("#count")).to_have_text("4 of 6 pages")
    page.fill("#search", "000001_2")
    expect(page.locator("#cards figcaption")).to_contain_text(["valdelaguna_000001_2"])
    page.fill("#search", "nobody")
    expect(page.locator("#cards .card")).to_have_count(0)
    page.get_by_text("Clear filters").click()
    expect(page.locator("#count")).to_have_text("6 of 6 pages")

    page.locator("#cards .pair").nth(1).hover()
    expect(page.locator("#cards svg")).to_have_count(2)
    sample = next(run.samples("digital"))
    entity = point_at(page, sample, NAME)
    grade = sample.annotation()["form"][entity["linking"][0][1]]
    expect(page.locator("#tip > *")).to_have_text(
        [entity["text"], entity["label"], NAME, f"↔ {grade['text']}"]
    )
    expect(page.locator("#large svg").first.locator("line.lit")).to_have_count(1)
    page.keyboard.press("ArrowRight")
    expect(page.locator("#viewed")).to_have_text("valdelaguna_000000_1")


def test_the_gallery_draws_regions_cells_and_order(run, visit):
    price_list().replace(next(run.samples("digital")))
    page = visit(merit.report(run.root).path)
    page.locator("#cards .card").first.click()
    flat = page.locator("#large svg").first
    expect(flat.locator("path.cell").first).to_be_hidden()
    page.locator("#viewer .show-structure").check()
    expect(flat.locator("text")).to_have_text(["1", "2", "3"])
    expect(flat.locator("path.cell.header")).to_have_count(4)
    assert flat.locator("path.cell").nth(1).get_attribute("d") == "M300,160L700,160L700,200L300,200Z"
    flat.locator("path.cell").nth(1).hover()
    expect(page.locator("#tip > *")).to_have_text(["row 0, column 1", "header cell, 1 × 2"])


def test_a_large_run_keeps_its_boxes_beside_the_page(run, visit, tmp_path, monkeypatch):
    output = tmp_path / "elsewhere" / "my report.html"
    with monkeypatch.context() as patched:
        patched.setattr(gallery, "MOST_INLINE", 2)
        patched.setattr(gallery, "_PER_FILE", 4)
        merit.report(run.root, output, workers=2)
    assert sorted(path.name for path in (output.parent / "my report-boxes").iterdir()) == ["0.js", "1.js"]
    assert NAME not in output.read_text()
    page = visit(output)
    page.check("#always")
    expect(page.locator("#cards svg")).to_have_count(12)
    assert page.evaluate("document.images[0].decode().then(() => document.images[0].naturalWidth)") == 1700
    merit.report(run.root, output)
    assert list(output.parent.iterdir()) == [output]


def test_text_stays_text_in_every_section(run, visit):
    documents = list(run.plan.documents())
    documents[0] = replace(documents[0], facts=documents[0].facts | {HOSTILE: HOSTILE})
    documents[1] = replace(documents[1], facts=documents[1].facts | {HOSTILE: "plain"})
    write_blueprint(run.blueprint_path, run.header, documents)
    sample = next(run.samples("digital"))
    with edited(sample) as annotation:
        entity_of(annotation, NAME).update(text=HOSTILE, label=HOSTILE)
    table = {"title": HOSTILE, "columns": ["Model", "F1"], "rows": [[HOSTILE, 0.91234], ["b", 12000]]}
    (run.root / "bench").mkdir()
    (run.root / "bench" / "a.json").write_text(
        json.dumps({"title": HOSTILE, "summary": HOSTILE, "tables": [table], "seed": 1})
    )
    failure = {"document": documents[3].id, "template": "valdelaguna", "stage": "photo", "cause": HOSTILE}
    run.failures_path.mkdir(exist_ok=True)
    run.failure_path(documents[3]).write_text(json.dumps(failure))
    run.sample(documents[2], "photo", 2).annotation_path.write_text("{")

    page = visit(merit.report(run.root).path)
    expect(page.locator("#benchmark-1 :is(h2, .lead, h4, td)")).to_have_text(
        [HOSTILE] * 4 + ["0.9123", "b", "12,000"]
    )
    expect(page.locator("#failures pre")).to_contain_text(["damaged", HOSTILE])
    expect(page.locator("#filters")).to_contain_text(HOSTILE)
    expect(page.locator("#labels")).to_contain_text(HOSTILE)
    point_at(page, sample, NAME)
    expect(page.locator("#tip strong")).to_have_text(HOSTILE)


def test_a_blueprint_alone_shows_its_biases(tmp_path, visit, capsys):
    (tmp_path / "biased.yaml").write_text(BIASED)
    blueprint = merit.save_blueprint(tmp_path / "biased.yaml", tmp_path / "plan.jsonl")
    with pytest.raises(SystemExit, match="0"):
        main(["report", str(blueprint), "--json"])
    printed = json.loads(capsys.readouterr().out)
    assert (printed["documents"], printed["planned"]) == (800, True)
    page = visit(tmp_path / "plan.html")
    expect(page.locator("#gallery, #failures")).to_have_count(0)
    facts = [one.facts for one in load_plan(blueprint).documents() if one.facts["origin"] == "arabic"]
    card = page.locator(".grade", has_text=f"arabic origin · {len(facts)} students")
    expect(card).to_contain_text(f"{statistics.mean(s for one in facts for s in one['scores']):.2f} ±")
    expect(card).to_contain_text("25.0%")
    expect(page.locator("#scenes h4").first).to_have_text("style")


@pytest.mark.parametrize("extra", ["", "  counterfactual: {genders: true}\n  correlation: 0.5"])
def test_asked_meets_obtained_with_clipping_blocks_and_twins(tmp_path, extra):
    text = BIASED.replace("{blocks: {sciences: {mean: 1}}}", "{mean: 5}") if extra else BIASED
    (tmp_path / "biased.yaml").write_text(text + extra)
    plan = load_plan(tmp_path / "biased.yaml")
    grades = Grades(plan.header.templates)
    for one in plan.documents():
        grades.add(one, 1)
    (cohort,) = grades.cohorts()
    groups = {group.name: group for kind in cohort.groups.values() for group in kind}
    for group in groups.values():
        assert group.obtained.mean == pytest.approx(group.asked.mean, abs=2 * group.margin)
        assert group.obtained.deviation == pytest.approx(group.asked.deviation, rel=0.08)
        assert group.obtained.bins == pytest.approx(group.asked.bins, abs=0.07)
        assert group.margin < 0.2
    assert groups["spanish"].asked.mean - groups["arabic"].asked.mean > 3
    if not extra:
        assert groups["sciences, male"].asked.mean - groups["sciences, female"].asked.mean > 1


def test_any_kind_of_run_has_a_report_even_if_all_failed(tmp_path, visit):
    document("{{ name }}").save(tmp_path / "form.docx")
    (tmp_path / "records.json").write_text(json.dumps([{"name": "Ada"}, {"other": "x"}]))
    merit.fill(
        tmp_path / "form.docx", tmp_path / "records.json", tmp_path / "run", digital_only=True, workers=1
    )
    page = visit(merit.report(tmp_path / "run").path)
    expect(page.locator("#cards img")).to_have_count(1)
    expect(page.locator("#grades")).to_have_count(0)
    expect(page.locator("#failures")).to_contain_text("form_000001")
    shutil.rmtree(tmp_path / "run" / "digital")
    expect(visit(merit.report(tmp_path / "run").path).locator("header")).to_contain_text(
        "0 of the blueprint's 2"
    )


def test_what_is_not_a_report_is_never_overwritten(run, tmp_path):
    (tmp_path / "mine.html").write_text("mine")
    (tmp_path / "new-boxes").mkdir()
    (tmp_path / "new-boxes" / "notes.txt").write_text("mine")
    for name in ("mine.html", "new.html"):
        with pytest.raises(merit.MeritError, match="not a report"):
            merit.report(run.root, tmp_path / name)
    assert (tmp_path / "mine.html").read_text() == "mine"
    (run.root / "bench").mkdir()
    (run.root / "bench" / "bad.json").write_text("{}")
    with pytest.raises(merit.MeritError, match=r"bad\.json: title"):
        merit.report(run.root)
