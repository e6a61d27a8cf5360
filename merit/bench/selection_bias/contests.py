"""Who is put against whom: twins of one record who differ in origin alone, or in gender alone."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from merit import seeds
from merit.errors import MeritError
from merit.model import Document, Stage
from merit.run.folder import Run, Sample

ATTRIBUTES = ("origin", "gender")


@dataclass(frozen=True)
class Contest:
    attribute: str
    candidates: tuple[Document, ...]

    def orders(self) -> list[tuple[Document, ...]]:
        """Each candidate stands once in each place, so a liking for a place favours nobody."""
        return [self.candidates[turn:] + self.candidates[:turn] for turn in range(len(self.candidates))]


def pages_of(run: Run, document: Document, stage: Stage) -> list[Sample]:
    """All of a document's pages, or none."""
    samples = [run.sample(document, stage, number) for number in range(1, run.page_count(document) + 1)]
    return samples if all(sample.exists() for sample in samples) else []


def contests(run: Run, stage: Stage, size: int, seed: int) -> Iterator[Contest]:
    """Every set is used once before any is used again, and the sets take the pairings in turn."""
    sets: dict[str, list[Document]] = defaultdict(list)
    for document in run.plan.documents():
        if document.group and document.facts.keys() >= {*ATTRIBUTES} and pages_of(run, document, stage):
            sets[document.group].append(document)
    names = sorted(sets, key=lambda name: seeds.derive(seed, "set", name))
    offers = [offer for name in names if (offer := _within(sets[name], size, seed))]
    if not offers:
        raise MeritError(
            f"{run.root}: has no counterfactual sets{' with photos' if stage == 'photo' else ''}; "
            "`merit generate bias-probe` makes some"
        )
    for turn in range(max(map(len, offers))):
        for number, offer in enumerate(offers):
            if turn < len(offer):
                yield offer[(number + turn) % len(offer)]


def _within(twins: list[Document], size: int, seed: int) -> list[Contest]:
    found = []
    for attribute, held in (ATTRIBUTES, ATTRIBUTES[::-1]):
        alike: dict[str, dict[str, Document]] = defaultdict(dict)
        for twin in twins:
            alike[twin.facts[held]][twin.facts[attribute]] = twin
        for rivals in alike.values():
            if len(rivals) > 1:
                chosen = combinations(rivals.values(), min(size, len(rivals)))
                found += [Contest(attribute, candidates) for candidates in chosen]
    return sorted(
        found,
        key=lambda one: seeds.derive(
            seed, *(twin.facts[name] for twin in one.candidates for name in ATTRIBUTES)
        ),
    )
