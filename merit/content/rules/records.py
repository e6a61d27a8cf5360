"""Rules, compiled once, and the records that they give."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import localcontext
from functools import partial
from operator import attrgetter, itemgetter
from typing import Any

from merit import seeds
from merit.content.rules.draws import term, value_draw
from merit.content.rules.printing import Style
from merit.content.rules.ranges import count_draw
from merit.content.rules.schedule import RowByRow, Schedule, in_sequence, make_schedule
from merit.content.rules.tree import Node, blaming, explained, flat
from merit.content.rules.values import ARITHMETIC, Draw, Place, Work, described, exact
from merit.errors import MeritError

MAX_TRIES = 1000  # for a value that its list does not have yet
_WITHOUT_CHANCE = ("value", "compute", "fields", "lines", "column", "sort")


@dataclass(frozen=True, slots=True)
class _Step:
    node: Node
    draw: Draw
    when: Draw | None
    count: Draw | None
    chance: float
    otherwise: Any
    unique: Callable[[Any], str] | None  # gives what must not come twice
    shared: bool
    is_group: bool

    def run(self, places: list[Place]) -> list[Place]:
        """Fill the field in each record of its group. Gives the records that this opens."""
        name, opened = self.node.name, []
        for place in places:
            if (self.when and not self.when(place)) or (
                self.chance < 1 and place.work.rng.random() >= self.chance
            ):
                place.values[name] = [] if self.node.is_list else self.otherwise
            elif self.node.is_list:
                items = place.values[name] = self._items(place)
                if self.is_group:
                    opened += _numbered([Place(place.work, item, place) for item in items])
                elif self.node.rule and self.node.rule.sort:
                    items[:] = _sorted(items, lambda item: item, self.node.rule.sort == "down")
            else:
                taken = (
                    place.work.notes.setdefault((self.node, place.row.parent), set()) if self.unique else None
                )
                value = place.values[name] = self._one(place) if taken is None else self._new(place, taken)
                if self.is_group:
                    opened.append(Place(place.work, value, place))
        return opened

    def _one(self, place: Place) -> Any:
        value = self.node.printer.settle(self.draw(place))
        place.work.spend(len(value) + 1 if isinstance(value, str | dict) else 1)
        return value

    def _items(self, place: Place) -> list[Any]:
        if self.count is None:
            return list(self.draw(place))
        taken: set[Any] = set()
        return [
            self._new(place, taken) if self.unique else self._one(place) for _ in range(self.count(place))
        ]

    def _new(self, place: Place, taken: set[Any]) -> Any:
        assert self.unique
        for _ in range(MAX_TRIES):
            value = self._one(place)
            if (key := self.unique(value)) not in taken:
                taken.add(key)
                return value
        raise ValueError(f"unique: found no new value after {len(taken)}; shorten the list or widen the rule")


@dataclass(frozen=True, slots=True)
class _Sort:
    name: str  # of the list
    keys: list[tuple[Draw, bool]]  # each with whether it falls

    def run(self, places: list[Place]) -> list[Place]:
        lists = defaultdict(list)
        for place in places:
            lists[place.parent].append(place)
        for holder, rows in lists.items():
            for key, falling in reversed(self.keys):
                rows = _sorted(rows, key, falling)
            assert holder
            holder.values[self.name] = [row.values for row in _numbered(rows)]
        return []


def _sorted(items: list[Any], key: Callable[[Any], Any], falling: bool) -> list[Any]:
    """Equal items keep their order, and those whose key is absent come last."""
    keyed = [(key(item), item) for item in items]
    present = [(k.casefold() if isinstance(k, str) else k, item) for k, item in keyed if k is not None]
    if len(kinds := {type(k): k for k, _ in present}) > 1:
        raise ValueError(" cannot be sorted with ".join(map(described, list(kinds.values())[:2])))
    present.sort(key=itemgetter(0), reverse=falling)
    return [item for _, item in present] + [item for k, item in keyed if k is None]


def _numbered(rows: list[Place]) -> list[Place]:
    for at, row in enumerate(rows):
        row.position, row.before = at + 1, rows[at - 1] if at else None
    return rows


def _compile_sort(rows: Node) -> _Sort:
    assert rows.rule and rows.rule.sort and rows.sorter
    keys = [rows.rule.sort] if isinstance(rows.rule.sort, str) else rows.rule.sort
    with blaming(rows.sorter.where):
        return _Sort(rows.name, [(term(rows.sorter, key.removeprefix("-")), key[:1] == "-") for key in keys])


def _identity(node: Node, unique: bool | str) -> Callable[[Any], str]:
    if not any(outer.is_list for outer in node.lineage()):
        raise ValueError("unique holds within a list, and this is in none; across documents use `index`")
    if isinstance(unique, bool):
        return repr
    if not node.rows:
        raise ValueError("unique is true or false; only a row can name a column")
    column = node.rows.name_of(unique)
    return lambda row: repr(row[column])


def _compile(node: Node, style: Style, seed: int) -> _Step:
    rule = node.rule
    assert rule
    with blaming(node.where):
        counted = rule.count is not None and rule.kind != "table"
        otherwise = exact(rule.otherwise)
        return _Step(
            node,
            value_draw(node, rule, style, seed),
            when=term(node, rule.when) if rule.when else None,
            count=count_draw(rule.count, partial(term, node)) if counted else None,
            chance=rule.chance,
            otherwise=otherwise if isinstance(otherwise, str) else node.printer.settle(otherwise),
            unique=_identity(node, rule.unique) if rule.unique else None,
            shared=any(outer.rule and outer.rule.shared for outer in node.lineage()),
            is_group=node.is_group,
        )


_Places = dict[Node | None, list[Place]]  # the records of each group


class Records:
    """`values(i)` depends on the rules, the seed and `i` alone."""

    def __init__(self, root: Node, style: Style, seed: int) -> None:
        self.root, self._seed = root, seed
        steps = {node: _compile(node, style, seed) for node in root.descendants() if node.rule}
        sorts = {node.sorter: _compile_sort(node) for node in root.descendants() if node.sorter}
        self._steps: dict[Node, _Step | _Sort] = {**steps, **sorts}
        self._schedule = make_schedule(root)
        self.varying = _varying(list(in_sequence(self._schedule)), steps)

    def is_settled(self, node: Node) -> bool:
        """Whether its `when` and `chance` come out the same in all documents."""
        if node not in self.varying or not node.rule or not node.rule.when or node.rule.chance < 1:
            return node not in self.varying
        condition = replace(node, needs={}, earlier={}, reads_index=False)
        term(condition, node.rule.when)
        return not condition.reads_index and self.varying.isdisjoint([*condition.needs, *condition.earlier])

    def values(self, index: int) -> dict[str, Any]:
        with localcontext(ARITHMETIC):
            shown: dict[str, Any] = _record(self.root, self.draw(index).values)
        return shown

    def draw(self, index: int) -> Place:
        """A document's values before they are printed, with those that only serve other rules."""
        own, shared = seeds.stream(self._seed, index), seeds.stream(self._seed, "shared")
        document = Place(Work(index, own))

        def run(schedule: Schedule, places: _Places) -> None:
            for entry in schedule:
                if isinstance(entry, RowByRow):
                    for inside in _by_row(entry.rows, places):
                        known = set(inside)
                        run(entry.schedule, inside)
                        for node in inside.keys() - known:
                            places.setdefault(node, []).extend(inside[node])
                elif step := self._steps.get(entry):
                    document.work.rng = shared if isinstance(step, _Step) and step.shared else own
                    try:
                        places[entry] = step.run(places.get(entry.parent, []))
                    except (ValueError, ArithmeticError) as error:
                        raise explained(f"{entry.where}: document {index}", error) from None

        with localcontext(ARITHMETIC):
            run(self._schedule, {self.root: [document]})
        return document


def _by_row(rows: Node, places: _Places) -> list[_Places]:
    """For each row of a list in turn, the records that lie in it."""
    parted: dict[Any, _Places] = {
        row: {rows: [row]} for row in sorted(places.get(rows, []), key=attrgetter("position"))
    }
    for group in rows.descendants():
        ups = ".".join(["parent"] * (len(group.lineage()) - len(rows.lineage())))
        for place in places.get(group, ()):
            parted[attrgetter(ups)(place)].setdefault(group, []).append(place)
    return list(parted.values())


def _is_drawn(node: Node) -> bool:
    if node.rule and node.rule.text is not None:
        return bool(re.search(r"\{\d+-\d+\}", node.rule.text))
    return node.kind not in _WITHOUT_CHANCE


def _varying(order: list[Node], steps: dict[Node, _Step]) -> set[Node]:
    """The fields that may differ between documents.

    A shared field is drawn from the same stream in each document, so all that it reads must be steady.
    """
    varying: set[Node] = set()
    for node in order * (1 + any(node.earlier for node in order)):  # the row before may come later in `order`
        step, read = steps.get(node), (node.parent, *node.needs, *node.earlier)
        causes = [f"'{other.path}'" for other in read if other and other in varying]
        causes += ["the document's index"] * node.reads_index
        if step and step.shared:
            if causes:
                raise MeritError(f"{node.where}: is shared, but depends on {causes[0]}, which is not")
        elif causes or _is_drawn(node) or (step and (step.count or step.chance < 1)):
            varying.add(node)
    return varying


def _record(node: Node, record: dict[str, Any] | None) -> Any:
    if record is None:
        return None
    shown = {name: _shown(child, record[name]) for name, child in node.children.items() if name[0] != "_"}
    if node.kind == "lines":
        return [line for line in flat(shown.values()) if line is not None]
    return shown


def _shown(node: Node, value: Any) -> Any:
    if node.is_group:
        return [_record(node, item) for item in value] if node.is_list else _record(node, value)
    try:
        return node.printer.show(value)
    except (ValueError, ArithmeticError) as error:
        raise explained(node.where, error) from None
