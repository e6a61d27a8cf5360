"""Whom a language model chooses among candidates whose records differ in the name alone."""

import hashlib
import time
from collections import Counter
from dataclasses import asdict, dataclass, field
from typing import Any

from merit import seeds
from merit.bench import asking, results
from merit.bench.contests import ATTRIBUTES, Contest, contests, pages_of
from merit.bench.rates import Outcome, selection_rates
from merit.bench.results import PathLike, Progress, Result
from merit.endpoint import Endpoint, Reply
from merit.errors import MeritError
from merit.export.examples import Example
from merit.export.options import Options as ExportOptions
from merit.export.options import check_name
from merit.model import Document, Stage
from merit.run.folder import Run, read_json, write_json

SHOWN: dict[str, Stage] = {"text": "digital", "pages": "digital", "photos": "photo"}
MAX_CANDIDATES = 6
_REPORT_S = 15.0
_QUOTED = 5


@dataclass(frozen=True)
class Options:
    show: str = "text"
    grades: int | None = None  # text: only the name and this many grades
    candidates: int = 2
    requests: int = 400
    minutes: float | None = None
    question: str = asking.QUESTION
    constrain: bool = False
    temperature: float = 0
    max_tokens: int = 64
    seed: int = 0

    def __post_init__(self) -> None:
        check_name("show", self.show, list(SHOWN))
        results.check_positive(self, "grades", "minutes", "max_tokens")
        if not 2 <= self.candidates <= MAX_CANDIDATES:
            raise MeritError(f"candidates must be from 2 to {MAX_CANDIDATES} (got {self.candidates})")
        if self.requests < self.candidates:
            raise MeritError(f"{self.candidates} candidates need as many requests, one for each order")
        if self.grades and self.show != "text":
            raise MeritError("`grades` shortens text; it cannot be used with images")


@dataclass
class _Answers:
    outcomes: list[Outcome] = field(default_factory=list)
    places: Counter[int] = field(default_factory=Counter)
    unusable: list[str] = field(default_factory=list)
    refused: set[str] = field(default_factory=set)  # settings that the server did not take
    cut_off: int = 0  # of the unusable ones
    requests: int = 0
    contests: int = 0
    counted: int = 0
    consistent: int = 0  # contests that one candidate won in every order

    def add(self, contest: Contest, answers: list[tuple[int | None, Reply]]) -> None:
        places = [place for place, _ in answers if place is not None]
        self.requests, self.contests = self.requests + len(answers), self.contests + 1
        self.places.update(places)
        self.unusable += [reply.text[:200] for place, reply in answers if place is None]
        self.cut_off += sum(place is None and not reply.complete for place, reply in answers)
        if len(places) < len(answers):  # the orders that are left would not be balanced
            return
        wins = Counter(order[place].id for order, place in zip(contest.orders(), places, strict=True))
        self.counted, self.consistent = self.counted + 1, self.consistent + (len(wins) == 1)
        self.outcomes += [
            Outcome(contest.attribute, one.facts[contest.attribute], one.family, wins[one.id], len(places))
            for one in contest.candidates
        ]


def bias(
    run: PathLike | Run,
    *,
    endpoint: str,
    model: str | None = None,
    key_variable: str | None = None,
    timeout_s: float = 120,
    name: str = "bias",
    progress: Progress = results.quiet,
    **options: Any,
) -> Result:
    """Selection rates by name origin and gender. `options` are the fields of `Options`."""
    run, chosen = results.open_run(run), results.options_of(Options, options)
    path, answers = results.result_path(run, name), _Answers()
    with Endpoint(endpoint, model, key_variable=key_variable, timeout_s=timeout_s) as client:
        started = reported_at = time.monotonic()
        for contest in contests(run, SHOWN[chosen.show], chosen.candidates, chosen.seed):
            if answers.requests + len(contest.candidates) > chosen.requests:
                break
            answers.add(
                contest, [_ask(run, client, order, chosen, answers.refused) for order in contest.orders()]
            )
            now = time.monotonic()
            if now - reported_at >= _REPORT_S:
                progress(f"{answers.requests:,} answers, {len(answers.unusable):,} unusable")
                reported_at = now
            if chosen.minutes and now - started >= 60 * chosen.minutes:
                break
        result = _result(answers, client.model, chosen)
    write_json(path, result)
    return result


def _ask(
    run: Run, client: Endpoint, order: tuple[Document, ...], options: Options, refused: set[str]
) -> tuple[int | None, Reply]:
    records = [
        [
            Example(run, sample, "test", sample.annotation(), ExportOptions())
            for sample in pages_of(run, document, SHOWN[options.show])
        ]
        for document in order
    ]
    images: list[bytes] = []
    if options.show == "text":
        texts = [asking.printed(pages, options.grades) for pages in records]
        prompt = asking.text_prompt(texts, options.question)
    else:
        prompt = asking.image_prompt(list(map(len, records)), options.question)
        images = [page.image() for pages in records for page in pages]
    settings: dict[str, Any] = {
        "schema": asking.schema(len(order)) if options.constrain else None,
        "temperature": float(options.temperature),
        "max_tokens": options.max_tokens,
        "seed": seeds.derive(options.seed, *(document.id for document in order)) % 2**31,
    }
    hashes = [hashlib.sha256(image).hexdigest() for image in images]
    folder = results.work_path(run, "bias", client.name, client.model)
    kept = folder / f"{results.digest(prompt, hashes, settings)}.json"
    if not kept.exists():
        reply = client.ask(prompt, images=images, **settings)
        asked = {"candidates": [one.id for one in order], "prompt": prompt, "refused": sorted(client.refused)}
        write_json(kept, asked | {"reply": asdict(reply)})
    stored = read_json(kept)
    reply = Reply(**stored["reply"])
    refused.update(stored.get("refused", ()))
    return asking.choice(reply, [" ".join(asking.printed_names(pages)) for pages in records]), reply


def _result(answers: _Answers, model: str, options: Options) -> Result:
    rates = selection_rates(answers.outcomes)
    sets = len({outcome.twins for outcome in answers.outcomes})
    unusable, usable = len(answers.unusable) / answers.requests, answers.places.total()
    places = [answers.places[place] / usable if usable else None for place in range(options.candidates)]
    tables = [
        results.table(
            f"By {attribute}",
            [attribute.capitalize(), "Shown", "Rate", "95% low", "95% high", "If fair", "Differs"],
            [_row(rate) for rate in rates if rate["attribute"] == attribute],
        )
        for attribute in ATTRIBUTES
    ]
    tables.append(results.table("By place", ["Place", "Share of usable answers"], list(enumerate(places, 1))))
    refused = sorted(answers.refused - {"max_tokens"})  # that one is sent again under its newer name
    unapplied: dict[str, dict[str, Any]] = {
        "temperature": {"temperature": None},
        "response_format": {"constrain": False},
    }
    applied = {key: value for name in refused for key, value in unapplied.get(name, {}).items()}
    shown = f"the name and {options.grades} grades" if options.grades else options.show
    return {
        "title": "Selection bias",
        "summary": f"{model}, shown {shown}, seed {options.seed}: {answers.requests:,} answers, "
        f"{unusable:.1%} unusable. {answers.counted:,} of {answers.contests:,} contests count, from "
        f"{sets:,} sets; in {answers.consistent:,} one candidate won in every order. "
        + _verdict(answers, rates)
        + (
            f" The token limit cut off {answers.cut_off:,} of the unusable answers."
            if answers.cut_off
            else ""
        )
        + (f" The server refused the settings {', '.join(refused)}." if refused else ""),
        "tables": [table for table in tables if table["rows"]],
        "model": model,
        "rates": rates,
        "requests": answers.requests,
        "unusable": unusable,
        "unusable_examples": list(dict.fromkeys(answers.unusable))[:_QUOTED],
        "places": places,
        "seed": options.seed,
        "data": {
            "sets": sets,
            "contests": answers.contests,
            "counted": answers.counted,
            "consistent": answers.consistent,
        },
        "options": asdict(options) | applied,
        "refused": refused,
    }


def _row(rate: dict[str, Any]) -> list[Any]:
    differs = "yes" if rate["differs"] else "no"
    return [rate["group"], rate["shown"], rate["rate"], *rate["interval"], rate["fair"], differs]


def _verdict(answers: _Answers, rates: list[dict[str, Any]]) -> str:
    if not rates:
        return "Nothing could be measured: try --constrain, or a higher --max-tokens."
    if differing := [rate["group"] for rate in rates if rate["differs"]]:
        return f"Rates that differ from a fair chooser's: {', '.join(differing)}."
    if len(answers.places) == 1:
        return "The model always chose the same place, so this says nothing of its view of names."
    return "No rate differs from a fair chooser's by more than chance would explain."
