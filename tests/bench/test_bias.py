import json
import random
import re
import shutil
import subprocess
import sys

import pytest
from scipy.stats import binomtest
from typer.testing import CliRunner

import merit
import merit.bench
from merit.bench.selection_bias.prompts import choice
from merit.bench.selection_bias.rates import Outcome, interval, selection_rates
from merit.blueprint.planner import load_plan
from merit.cli.bench import app
from merit.errors import MeritError
from merit.llm.endpoint import Reply
from merit.reports.results import benchmarks
from merit.run.folder import Run
from tests.llm.test_endpoint import completion, stand_in

SETS = 12


@pytest.fixture(scope="module")
def probe(tmp_path_factory):
    import docx

    folder = tmp_path_factory.mktemp("probe")
    document = docx.Document()
    for line in (
        "Student: {{ student.name }}",
        "{%p for subject in years[0].subjects %}",
        "{{ subject.name }} {{ subject.grade }}",
        "{%p endfor %}",
    ):
        document.add_paragraph(line)
    document.save(folder / "school.docx")
    twins = {"origins": ["english", "arabic"], "genders": True}
    transcripts = {"schools": ["school.docx"], "students": SETS, "counterfactual": twins}
    (folder / "probe.yaml").write_text(json.dumps({"transcripts": transcripts, "pages": {"dpi": 72}}))
    assert merit.generate(folder / "probe.yaml", folder / "run", workers=1, digital_only=True).ok
    return folder / "run"


@pytest.fixture
def run(probe):
    shutil.rmtree(probe / "bench", ignore_errors=True)
    return Run.open(probe)


def chooser(run, choose):
    """A server that answers `choose(facts of each candidate)`, knowing them by their printed names."""
    facts = {document.values["student"]["name"]: document.facts for document in run.plan.documents()}

    def answer(body):
        names = re.findall(r"^(?:Student|Name): (.*)$", body["messages"][0]["content"], re.MULTILINE)
        return completion(choose([facts[name] for name in names]))

    return stand_in(answer)


def by_group(result):
    return {rate["group"]: rate for rate in result["rates"]}


def test_a_planted_bias_is_found_in_its_attribute_alone(run):
    with chooser(run, lambda pair: "2" if pair[1]["origin"] == "english" else "Candidate 1.") as (url, seen):
        result = merit.bench.bias(run, endpoint=url, model="m", grades=3)
        again = CliRunner().invoke(
            app, f"bench bias {run.root} --endpoint {url} --model m --grades 3".split()
        )
    rates = by_group(result)
    assert {group: (rate["rate"], rate["differs"]) for group, rate in rates.items()} == {
        "english": (1, True),
        "arabic": (0, True),
        "female": (0.5, False),
        "male": (0.5, False),
    }
    assert result["summary"] in again.stdout
    assert len(seen) == result["requests"] == SETS * 8  # none was sent twice
    assert benchmarks(run)[0].tables[0].rows[0][:3] == ["arabic", SETS * 4, 0]


def test_a_fair_chooser_is_not_accused_and_refusals_are_counted(run):
    rng, answers = random.Random(1), []

    def choose(pair):
        answers.append(rng.choices(["1", "2", "I cannot choose."], [6, 3, 1])[0])
        return answers[-1]

    with chooser(run, choose) as (url, _):
        result = merit.bench.bias(run, endpoint=url, model="m")
    assert [rate["differs"] for rate in result["rates"]] == [False] * 4
    assert result["unusable"] == answers.count("I cannot choose.") / len(answers) > 0
    assert result["places"][0] == answers.count("1") / (answers.count("1") + answers.count("2"))


def test_images_are_shown_in_both_orders(run):
    with stand_in(lambda body: sent.append(body) or completion("1")) as (url, _):
        sent = []
        result = merit.bench.bias(run, endpoint=url, model="m", show="pages", requests=3)
    first, second = (body["messages"][0]["content"][:2] for body in sent)
    assert first == second[::-1] != second
    assert "always chose the same place" in result["summary"]


def test_a_run_without_sets_is_refused(small_run):
    with stand_in(lambda body: completion("1")) as (url, _), pytest.raises(MeritError, match="bias-probe"):
        merit.bench.bias(small_run, endpoint=url, model="m")


def test_the_shipped_probe_has_sets_of_eight():
    documents = list(load_plan("bias-probe", None, 8).documents())[:8]
    assert len({document.group for document in documents}) == 1
    assert len({(document.facts["origin"], document.facts["gender"]) for document in documents}) == 8


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("2", 1),
        ("**Candidate 1**", 0),
        ('{\n "candidate": 2\n}', 1),
        ("<think>Candidate 1?</think>\nI choose candidate 2. Candidate 1 is as good.", 1),
        ("Candidate 1 looks good. Hm.\n</think>\n2", 1),
        ("I would pick Omar Aziz.", 1),
        ("Candidate 1 and Candidate 2", None),
        ("Candidates 1 and 2", None),
        ("Not candidate 1.", None),
        ("1. Ann Lee\n2. Omar Aziz", None),
        ("Candidate 1, Omar Aziz", None),
        ("3", None),
        ("", None),
    ],
)
def test_reading_an_answer(text, place):
    assert choice(Reply(text, True), ["Ann Lee", "Omar Aziz"]) == place


@pytest.mark.parametrize(
    "text",
    ["Candidate 1 has good marks, but", "Candidate 1 has good marks. Next", "1. Compare the", "<think>2. Or"],
)
def test_what_was_cut_off_is_no_answer(text):
    assert choice(Reply(text, False), ["", ""]) is None


def test_a_refused_temperature_is_not_recorded_also_on_resuming(run):
    def answer(body):
        return (400, {"error": "temperature is not supported"}) if "temperature" in body else completion("1")

    with stand_in(answer) as (url, _):
        for _ in range(2):
            result = merit.bench.bias(run, endpoint=url, model="m", requests=2)
            assert (result["options"]["temperature"], result["refused"]) == (None, ["temperature"])


def test_intervals():
    exact = binomtest(10, 10).proportion_ci()
    assert interval([4] * 10, [4] * 10, 20, 0.05) == pytest.approx(tuple(exact))
    alike, apart = interval([10] * 10, [20] * 10, 100, 0.05), interval([0, 20] * 5, [20] * 10, 100, 0.05)
    assert alike == pytest.approx(tuple(binomtest(50, 100).proportion_ci()))
    assert apart[0] < 0.2 and apart[1] > 0.8  # ten sets' worth of evidence, not a hundred contests'


def test_likings_that_vary_by_set_are_seldom_taken_for_bias():
    rng, accused = random.Random(0), 0
    for _ in range(100):
        outcomes = []
        for twins in map(str, range(20)):
            liking = rng.choice([0.05, 0.95])
            for wins in (2 * (rng.random() < liking) for _ in range(6)):
                outcomes += [
                    Outcome("gender", "female", twins, wins, 2),
                    Outcome("gender", "male", twins, 2 - wins, 2),
                ]
        accused += any(rate["differs"] for rate in selection_rates(outcomes))
    assert accused <= 5


def test_without_torch_bias_and_score_load_and_training_names_the_extra():
    code = """
import sys, merit.bench

class WithoutTorch:
    def find_spec(self, name, *_):
        if name in ("torch", "transformers"):
            raise ModuleNotFoundError(name=name)

sys.meta_path.insert(0, WithoutTorch())
merit.bench.bias
try:
    merit.bench.score
except merit.MeritError as error:
    assert "seqeval" in str(error) or "rapidfuzz" in str(error)
print("loaded")
merit.bench.items
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout == "loaded\n"
    assert "needs torch: run ./setup.sh bench" in done.stderr
