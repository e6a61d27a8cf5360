"""Which documents are for training, validation and test. It depends on the plan and the seed alone."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Literal, get_args

from merit import seeds
from merit.blueprint.plan import Header, Plan
from merit.errors import MeritError, check_name, nearest
from merit.model import Document

Split = Literal["train", "validation", "test"]
SPLITS: tuple[Split, ...] = ("train", "validation", "test")
Way = Literal["template", "document"]
TEST_TEMPLATES = 2 / 7  # as in the MERIT paper
TEST_DOCUMENTS = 0.1
VALIDATION = 0.1
_COUNTED = 4096  # up to this many families in a pool, the shares are exact; beyond, chance is close enough

Pool = tuple[str, str]  # kind, language


@dataclass(frozen=True)
class Splits:
    by: str
    seed: int
    held_out: frozenset[str]  # templates that are in test alone
    cuts: dict[str, tuple[float, float]]  # other templates: draws below these are test, then validation
    notes: list[str]  # what was done, a sentence for each kind and language

    def of(self, document: Document) -> Split:
        if document.template in self.held_out:
            return "test"
        test, validation = self.cuts[document.template]
        draw = _draw(self.seed, document.family)
        return "test" if draw < test else "validation" if draw < validation else "train"

    def describe(self) -> dict[str, Any]:
        return {"by": self.by, "seed": self.seed, "held_out": sorted(self.held_out), "notes": self.notes}


def split_plan(
    plan: Plan,
    by: str = "template",
    *,
    test: float | None = None,
    validation: float = VALIDATION,
    hold_out: Collection[str] = (),
    seed: int | None = None,
) -> Splits:
    """Each kind and language is split apart, so that training and test both have all of them.

    `test` is a share of the templates, or of the documents where those are split. `validation` is a share
    of what test leaves. `hold_out` names the test templates instead of drawing them.
    """
    header = plan.header
    _check(header, by, test, hold_out)
    seed = header.seed if seed is None else seed
    pools: dict[Pool, list[str]] = defaultdict(list)
    for name in sorted(header.templates):
        if header.counts.get(name):
            pools[_pool(header, name)].append(name)
    looks = {_look(header, name) for name in hold_out}
    if by == "template" and not hold_out:
        share = TEST_TEMPLATES if test is None else test
        looks = {look for names in pools.values() for look in _drawn_looks(header, names, share, seed)}
    held_out = frozenset(name for names in pools.values() for name in names if _look(header, name) in looks)
    draws = _family_draws(plan, held_out, seed)
    cuts: dict[str, tuple[float, float]] = {}
    notes = []
    for pool, names in sorted(pools.items()):
        held = [name for name in names if name in held_out]
        share = 0 if held or hold_out else TEST_DOCUMENTS if test is None else test
        cuts |= dict.fromkeys(set(names) - held_out, _cuts(sorted(draws[pool]), share, validation))
        notes.append(f"{pool[0]} ({pool[1]}): {_note(names, held, by, share, validation)}")
    return Splits(by, seed, held_out, cuts, notes)


def _check(header: Header, by: str, test: float | None, hold_out: Collection[str]) -> None:
    check_name("way to split", by, get_args(Way))
    if hold_out and (by != "template" or test is not None):
        raise MeritError("the templates to hold out are the test split: give no test share or other split")
    for name in hold_out:
        if name not in header.templates:
            raise MeritError(f"cannot hold out the template '{name}', {nearest(name, header.templates)}")


def _pool(header: Header, name: str) -> Pool:
    return header.templates[name].kind, header.templates[name].language


def _look(header: Header, name: str) -> str:
    """One .docx under two names is one template to a model."""
    return header.templates[name].docx or name


def _drawn_looks(header: Header, names: list[str], share: float, seed: int) -> list[str]:
    first_names = {_look(header, name): name for name in reversed(names)}  # paths differ between machines
    order = sorted(first_names, key=lambda look: seeds.derive(seed, "hold out", first_names[look]))
    return order[: _portion(len(order), share)]


def _portion(count: int, share: float) -> int:
    """At least one if any is asked for, but never all."""
    return max(0, min(count - 1, max(1, round(count * share)))) if share else 0


def _draw(seed: int, family: str) -> float:
    return seeds.derive(seed, "split", family) / 2**53


def _family_draws(plan: Plan, held_out: frozenset[str], seed: int) -> dict[Pool, set[float]]:
    draws: dict[Pool, set[float]] = defaultdict(set)
    for document in plan.documents():
        pool = draws[_pool(plan.header, document.template)]
        if document.template not in held_out and len(pool) <= _COUNTED:
            pool.add(_draw(seed, document.family))
    return draws


def _cuts(draws: list[float], test: float, validation: float) -> tuple[float, float]:
    if not 0 < len(draws) <= _COUNTED:
        return test, test + (1 - test) * validation
    tested = _portion(len(draws), test)
    validated = tested + _portion(len(draws) - tested, validation)
    return draws[tested], draws[validated]


def _note(names: list[str], held: list[str], by: str, test: float, validation: float) -> str:
    rest = f"validation is {validation:.0%} of the other documents"
    if held:
        shown = ", ".join(held[:5]) + (", ..." if len(held) > 5 else "")
        return f"{len(held):,} of {len(names):,} templates held out for test ({shown}); {rest}"
    if not test:
        return f"no test split; validation is {validation:.0%} of the documents"
    cause = "one template, so none is held out and " if by == "template" else ""
    return f"{cause}test is {test:.0%} of the documents, on templates seen in training; {rest}"
