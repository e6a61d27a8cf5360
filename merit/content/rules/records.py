"""Rules, compiled once, and the records that they give."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from decimal import localcontext
from functools import partial
from typing import Any

from merit import seeds
from merit.content.rules.draws import term, value_draw
from merit.content.rules.printing import Style
from merit.content.rules.ranges import count_draw
from merit.content.rules.tree import Node, blaming, drawing_order, explained, flat
from merit.content.rules.values import ARITHMETIC, Draw, Place, Work, exact
from merit.errors import MeritError

MAX_TRIES = 1000  # for a value that its list does not have yet
_WITHOUT_CHANCE = ("value", "compute", "fields", "lines", "column")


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
        taken: dict[int, set[Any]] = defaultdict(set)
        for place in places:
            if (self.when and not self.when(place)) or (
                self.chance < 1 and place.work.rng.random() >= self.chance
            ):
                place.values[name] = [] if self.node.is_list else self.otherwise
            elif self.node.is_list:
                items = place.values[name] = self._items(place)
                if self.is_group:
                    opened += [
                        Place(place.work, item, place, n, id(items)) for n, item in enumerate(items, 1)
                    ]
            else:
                value = self._new(place, taken[place.listing]) if self.unique else self._one(place)
                place.values[name] = value
                if self.is_group:
                    opened.append(Place(place.work, value, place, place.position, place.listing))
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


class Records:
    """`values(i)` depends on the rules, the seed and `i` alone."""

    def __init__(self, root: Node, style: Style, seed: int) -> None:
        self._root, self._seed = root, seed
        steps = {node: _compile(node, style, seed) for node in root.descendants() if node.rule}
        order = drawing_order(root)
        self._steps = [steps[node] for node in order if node.rule]
        _check_shared(order, steps)

    def values(self, index: int) -> dict[str, Any]:
        own, shared = seeds.stream(self._seed, index), seeds.stream(self._seed, "shared")
        document = Place(Work(index, own))
        places: dict[Node | None, list[Place]] = {self._root: [document]}
        with localcontext(ARITHMETIC):
            for step in self._steps:
                document.work.rng = shared if step.shared else own
                try:
                    places[step.node] = step.run(places[step.node.parent])
                except (ValueError, ArithmeticError) as error:
                    raise explained(f"{step.node.where}: document {index}", error) from None
            shown: dict[str, Any] = _record(self._root, document.values)
        return shown


def _check_shared(order: list[Node], steps: dict[Node, _Step]) -> None:
    """A shared field is drawn from the same stream in each document, so all that it reads must be steady."""
    varying: set[Node | None] = set()
    for node in order:
        step = steps.get(node)
        causes = [f"'{other.path}'" for other in (node.parent, *node.needs) if other and other in varying]
        causes += ["the document's index"] * node.reads_index
        if step and step.shared:
            if causes:
                raise MeritError(f"{node.where}: is shared, but depends on {causes[0]}, which is not")
        elif causes or node.kind not in _WITHOUT_CHANCE or (step and (step.count or step.chance < 1)):
            varying.add(node)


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
