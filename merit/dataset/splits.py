"""Which documents are for training, validation and test.

Documents are placed in the order in which they joined the run, each by those before it alone. So a run that
grows moves none, and a page is only ever in the split that had it first.
"""

import sqlite3
from array import array
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, Literal, NamedTuple, get_args

import orjson

from merit.blueprint.plan import Header, Plan
from merit.dataset.draws import Draw
from merit.dataset.holding import Arrival, Pool, arrivals, drawn_looks, lone_looks
from merit.dataset.sameness import own_split, planned_ties, printed_keys
from merit.dataset.scratch_tables import scratch_tables
from merit.errors import MeritError, check_name, nearest
from merit.model import Document
from merit.run.folder import Run

Split = Literal["train", "validation", "test"]
SPLITS: tuple[Split, ...] = ("train", "validation", "test")
Way = Literal["template", "document"]
TEST_TEMPLATES = 2 / 7  # as in the MERIT paper
TEST_DOCUMENTS = 0.1
VALIDATION = 0.1

_TABLES = """
CREATE TABLE documents (step INTEGER, template TEXT, number INTEGER, own TEXT, keys BLOB);
CREATE TABLE held_out (template TEXT PRIMARY KEY);
CREATE TABLE seen (key INTEGER PRIMARY KEY, split TEXT);
"""
# Of what came at one time, the given test pages go first, so that it is training that gives up a shared page.
_IN_TURN = """
SELECT step, template, number, own, keys FROM documents
ORDER BY step, own IS NOT 'test' AND template NOT IN held_out, rowid
"""


class Place(NamedTuple):
    split: Split
    withheld: frozenset[int] | None  # numbers of the pages that another split has; None for all of them


@dataclass(frozen=True)
class Splits:
    by: str
    seed: int
    held_out: frozenset[str]  # templates that are in test alone
    notes: list[str]  # what was done, a sentence for each kind and language
    places: list[Place]
    codes: dict[str, "array[int]"]  # by template and index: which of `places` a document has

    def of(self, document: Document) -> Split:
        return self._place(document).split

    def withholds(self, document: Document, page: int | None = None) -> bool:
        """Whether another split has that page, or else the whole document. It is then in no export."""
        pages = self._place(document).withheld
        return pages is None or page in pages

    def _place(self, document: Document) -> Place:
        return self.places[self.codes[document.template][document.index]]

    def describe(self) -> dict[str, Any]:
        return {"by": self.by, "seed": self.seed, "held_out": sorted(self.held_out), "notes": self.notes}


def split_plan(
    source: Plan | Run,
    by: str = "template",
    *,
    test: float | None = None,
    validation: float | None = None,
    hold_out: Collection[str] = (),
    seed: int | None = None,
) -> Splits:
    """Each kind and language is split apart, so that training and test both have all of them.

    `test` is a share of the templates, or of the documents where those are split. `validation` is a share
    of what test leaves. `hold_out` names the test templates instead of drawing them. A plan without its run
    cannot tell which documents print alike.
    """
    header = source.header
    _check(header, by, test, hold_out)
    seed = header.seed if seed is None else seed
    with scratch_tables(_TABLES) as tables:
        first_files, with_own = _enter(source, tables)
        templates = arrivals(header, first_files)
        free = [one for one in templates if one.template not in with_own]
        looks = {one.look for one in templates if one.template in hold_out}
        if by == "template" and not hold_out:
            looks = drawn_looks(free, TEST_TEMPLATES if test is None else test, seed)
        held = {one.template for one in free if one.look in looks} | (with_own & set(hold_out))
        tables.executemany("INSERT INTO held_out VALUES (?)", zip(held))

        lone, pools = lone_looks(free), defaultdict(list)
        lots: dict[str, _Lots] = {}
        trained: set[Pool] = set()
        for one in templates:
            name = one.template
            pools[one.pool].append(name)
            if name not in held:
                by_document = by == "document" or (one.pool, one.look) in lone or name in with_own
                share = (TEST_DOCUMENTS if test is None else test) if by_document and not hold_out else 0
                lots[name] = _Lots(one, seed, share, validation, opens_pool=one.pool not in trained)
                trained.add(one.pool)
        placer = _Placer(tables, lots)
        for family in _families(tables):
            placer.place(family)
    notes = [
        f"{kind} ({language}): {_note(names, lots, with_own, by)}"
        for (kind, language), names in sorted(pools.items())
    ]
    return Splits(by, seed, frozenset(held), notes, list(placer.places), dict(placer.codes))


def _check(header: Header, by: str, test: float | None, hold_out: Collection[str]) -> None:
    check_name("way to split", by, get_args(Way))
    if hold_out and (by != "template" or test is not None):
        raise MeritError("the templates to hold out are the test split: give no test share or other split")
    for name in hold_out:
        if name not in header.templates:
            raise MeritError(f"cannot hold out the template '{name}', {nearest(name, header.templates)}")


def _enter(source: Plan | Run, tables: sqlite3.Connection) -> tuple[dict[str, str], set[str]]:
    """Lists the documents. Returns each input's first file, and the inputs that have a split of their own."""
    plan, run = (source.plan, source) if isinstance(source, Run) else (source, None)
    steps = plan.header.steps()
    first_files: dict[str, str] = {}
    with_own = set()
    for document in plan.documents():
        name, own = document.template, own_split(document)
        if document.source and name not in first_files:
            first_files[name] = document.source["sha256"]
            with_own.update([name] if own else [])
        step = next((n for n, counts in enumerate(steps) if document.index < counts.get(name, 0)), len(steps))
        keys = orjson.dumps([planned_ties(document), printed_keys(run, document) if run else []])
        tables.execute(
            "INSERT INTO documents VALUES (?, ?, ?, ?, ?)", (step, name, document.index, own, keys)
        )
    return first_files, with_own


@dataclass(frozen=True)
class _Entry:
    step: int
    template: str
    index: int
    own: Split | None
    ties: list[int]  # the widest last
    pages: list[list[int]]


def _families(tables: sqlite3.Connection) -> Iterator[list[_Entry]]:
    """Twins, copies and the documents of a scene follow each other in a blueprint."""
    entries = (_Entry(*row[:-1], *orjson.loads(row[-1])) for row in tables.execute(_IN_TURN))
    for _, family in groupby(entries, lambda one: (one.step, one.template, one.own, one.ties[-1])):
        yield list(family)


class _Lots:
    """Draws the splits of one template's families, one after the other."""

    def __init__(
        self, of: Arrival, seed: int, test: float, validation: float | None, opens_pool: bool
    ) -> None:
        self.test, self.validation = test, VALIDATION if validation is None else validation
        self.validates_own = validation is not None
        first = 1 if opens_pool else None  # so that a tiny run has training first, and then the others
        self._draws: dict[Split, Draw] = {
            "test": Draw(self.test, seed, "test", of.template, first=first),
            "validation": Draw(self.validation, seed, "validation", of.template, first=first),
        }
        self._offered: Counter[Split] = Counter()

    def draw(self, own: Split | None) -> Split:
        if own and not (own == "train" and self.validates_own):
            return own
        for split, draw in list(self._draws.items())[bool(own) :]:
            self._offered[split] += 1
            if draw.takes(self._offered[split] - 1):
                return split
        return "train"

    def allows(self, split: Split, own: Split | None) -> bool:
        if own:
            return split == own or (own, split, self.validates_own) == ("train", "validation", True)
        return split != "test" or self.test > 0


@dataclass
class _Placer:
    tables: sqlite3.Connection
    lots: dict[str, _Lots]  # of the templates that are not held out
    places: dict[Place, int] = field(default_factory=dict)
    codes: dict[str, "array[int]"] = field(default_factory=lambda: defaultdict(lambda: array("I")))

    def place(self, family: list[_Entry]) -> None:
        split = self._choose(family)
        for entry in family:
            place = Place(split, self._claim(entry, split))
            codes = self.codes[entry.template]
            codes.frombytes(bytes(codes.itemsize * max(0, entry.index + 1 - len(codes))))
            codes[entry.index] = self.places.setdefault(place, len(self.places))

    def _choose(self, family: list[_Entry]) -> Split:
        """With the earlier documents that it is tied to or repeats, if any."""
        lots, own = self.lots.get(family[0].template), family[0].own
        if lots is None:
            return "test"
        ties = dict.fromkeys(tie for entry in family for tie in reversed(entry.ties))
        tied = [split for split in map(self._owner, ties) if split and lots.allows(split, own)]
        if tied:
            return tied[0]
        # Drawn even if it goes unused, so that later draws do not depend on what is printed so far.
        drawn = lots.draw(own)
        for entry in family:
            # One page in common, such as the terms of sale, would otherwise put a whole run in one split.
            owners = [next(filter(None, map(self._owner, keys)), None) for keys in entry.pages]
            if all(owners) and owners and owners[0] and lots.allows(owners[0], own):
                return owners[0]
        return drawn

    def _claim(self, entry: _Entry, split: Split) -> frozenset[int] | None:
        """Gives `split` what no other has. Returns the pages that another has, or None for everything."""

        def is_free(keys: list[int]) -> bool:
            return all(self._owner(key) in (None, split) for key in keys)

        free = {number: keys for number, keys in enumerate(entry.pages, 1) if is_free(keys)}
        if not is_free(entry.ties) or (entry.pages and not free):
            return None
        claimed = [*entry.ties, *(key for keys in free.values() for key in keys)]
        self.tables.executemany("INSERT OR IGNORE INTO seen VALUES (?, ?)", ((key, split) for key in claimed))
        return frozenset(range(1, len(entry.pages) + 1)).difference(free)

    def _owner(self, key: int) -> Split | None:
        row = self.tables.execute("SELECT split FROM seen WHERE key = ?", (key,)).fetchone()
        return row[0] if row else None


def _note(names: list[str], lots: dict[str, _Lots], with_own: set[str], by: str) -> str:
    held = sorted(name for name in names if name not in lots)
    own = [name for name in names if name in lots and name in with_own]
    drawn = {name: lots[name] for name in names if name in lots and name not in own}
    tested = [name for name in drawn if drawn[name].test]
    parts = []
    if own:
        parts.append(f"the folders of {_listed(own)} give their own splits")
    if held:
        parts.append(f"{len(held):,} of {len(names):,} templates held out for test ({_listed(held)})")
    if tested:
        share = f"{drawn[tested[0]].test:.0%} of the documents"
        if by == "document":
            parts.append(f"test is {share}, on templates seen in training")
        elif len(tested) == len(drawn) and not held:
            parts.append(
                f"one template, so none is held out and test is {share}, on a template seen in training"
            )
        else:
            parts.append(f"{_listed(tested)} was at first the only one, so test keeps {share} of it")
    if not parts:
        parts.append("no test split")
    if validated := [*drawn.values(), *(lots[name] for name in own if lots[name].validates_own)]:
        parts.append(f"validation is {validated[0].validation:.0%} of the other documents")
    return "; ".join(parts)


def _listed(names: list[str]) -> str:
    return ", ".join(names[:5]) + (", ..." if len(names) > 5 else "")
