"""Whom a language model chooses among candidates whose records differ in the name alone."""

import hashlib
import time
from collections import Counter
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, Self

from pydantic import Field, PositiveFloat, PositiveInt, model_validator

from merit import seeds
from merit.bench.selection_bias import prompts
from merit.bench.selection_bias.contests import ATTRIBUTES, Contest, contests, pages_of
from merit.bench.selection_bias.rates import Outcome, selection_rates
from merit.dataset import results
from merit.dataset.examples import Example
from merit.dataset.options import DatasetOptions
from merit.dataset.results import PathLike, Progress, Result
from merit.llm.endpoint import Endpoint, Reply
from merit.model import Document, Stage
from merit.run.folder import Run, read_json, write_json
from merit.schema import Section, takes

SHOWN: dict[str, Stage] = {"text": "digital", "pages": "digital", "photos": "photo"}
MAX_CANDIDATES = 6
_REPORT_S = 15.0
_QUOTED = 5


class BiasOptions(Section):
    show: Literal["text", "pages", "photos"] = "text"
    grades: PositiveInt | None = None  # text: only the name and this many grades
    candidates: int = Field(2, ge=2, le=MAX_CANDIDATES)
    requests: int = 400
    minutes: PositiveFloat | None = None
    question: str = prompts.QUESTION
    constrain: bool = False
    temperature: float = 0
    max_tokens: PositiveInt = 64
    seed: int = 0

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if self.requests < self.candidates:
            raise ValueError(f"{self.candidates} candidates need as many requests, one for each order")
        if self.grades and self.show != "text":
            raise ValueError("`grades` shortens text; it cannot be used with images")
        return self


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


@takes(BiasOptions)
def bias(
    run: PathLike | Run,
    *,
    endpoint: str,
    model: str | None = None,
    key_variable: str | None = None,
    timeout_s: float = 120,
    name: str = "bias",
    progress: Progress = results.quiet,
    options: BiasOptions,
) -> Result:
    """Selection rates by name origin and gender."""
    run = results.open_run(run)
    path, answers = results.result_path(run, name), _Answers()
    with Endpoint(endpoint, model, key_variable=key_variable, timeout_s=timeout_s) as client:
        started = reported_at = time.monotonic()
        for contest in contests(run, SHOWN[options.show], options.candidates, options.seed):
            if answers.requests + len(contest.candidates) > options.requests:
                break
            answers.add(
                contest, [_ask(run, client, order, options, answers.refused) for order in contest.orders()]
            )
            now = time.monotonic()
            if now - reported_at >= _REPORT_S:
                progress(f"{answers.requests:,} answers, {len(answers.unusable):,} unusable")
                reported_at = now
            if options.minutes and now - started >= 60 * options.minutes:
                break
        result = _result(answers, client.model, options)
    write_json(path, result)
    return result


def _ask(
    run: Run, client: Endpoint, order: tuple[Document, ...], options: BiasOptions, refused: set[str]
) -> tuple[int | None, Reply]:
    records = [
        [
            Example(run, sample, "test", sample.annotation(), DatasetOptions())
            for sample in pages_of(run, document, SHOWN[options.show])
        ]
        for document in order
    ]
    images: list[bytes] = []
    if options.show == "text":
        texts = [prompts.printed(pages, options.grades) for pages in records]
        prompt = prompts.text_prompt(texts, options.question)
    else:
        prompt = prompts.image_prompt(list(map(len, records)), options.question)
        images = [page.image() for pages in records for page in pages]
    settings: dict[str, Any] = {
        "schema": prompts.schema(len(order)) if options.constrain else None,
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
    return prompts.choice(reply, [" ".join(prompts.printed_names(pages)) for pages in records]), reply


def _result(answers: _Answers, model: str, options: BiasOptions) -> Result:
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
        "options": options.model_dump() | applied,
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
