"""Which templates are held out for test. One that joins a run changes nothing for those before it."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from merit import seeds
from merit.blueprint.plan import Header
from merit.dataset.draws import Draw

Pool = tuple[str, str]  # kind, language


@dataclass(frozen=True)
class Arrival:
    template: str
    step: int  # of the run's growth
    pool: Pool
    look: str  # one file under two names is one template to a model


def arrivals(header: Header, first_files: dict[str, str]) -> list[Arrival]:
    """The templates that have documents, as they joined. `first_files` has digests of users' own pages."""
    found: dict[str, Arrival] = {}
    for step, counts in enumerate(header.steps()):
        for name in (name for name in counts if name not in found and header.counts.get(name)):
            template = header.templates[name]
            look = first_files.get(name) or header.digests.get(name) or template.docx or name
            found[name] = Arrival(name, step, (template.kind, template.language), look)
    return list(found.values())


def lone_looks(templates: Iterable[Arrival]) -> set[tuple[Pool, str]]:
    """Those that were at first the only one of their pool, so that their documents had to be split."""
    began: dict[Pool, int] = {}
    first: dict[Pool, set[str]] = defaultdict(set)
    for one in templates:
        if began.setdefault(one.pool, one.step) == one.step:
            first[one.pool].add(one.look)
    return {(pool, looks.pop()) for pool, looks in first.items() if len(looks) == 1}


def drawn_looks(templates: Collection[Arrival], share: float, seed: int) -> set[str]:
    """A share of each pool: one of its first two, so that there is at least one and never all."""
    lone = lone_looks(templates)
    held: dict[str, bool] = {}
    pools: dict[Pool, dict[str, None]] = defaultdict(dict)
    for one in templates:
        before = pools[one.pool]
        if one.look not in held:
            if not share or (one.pool, one.look) in lone:
                held[one.look] = False
            elif not before:
                held[one.look] = seeds.derive(seed, "hold out", *one.pool) % 2 == 1
            elif len(before) == 1:
                held[one.look] = not held[next(iter(before))]
            else:
                held[one.look] = Draw(share, seed, "hold out", *one.pool, first=0).takes(len(before))
        before[one.look] = None
    return {look for look, is_held in held.items() if is_held}
