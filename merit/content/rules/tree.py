"""Rules as a tree of fields: what a name in an expression means, and in what order fields are drawn."""

import decimal
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any

from merit import seeds
from merit.content.rules.expressions import Keys
from merit.content.rules.options import Rule, Rules
from merit.content.rules.printing import Printer, Style
from merit.content.rules.rows import Rows, column_printer, load_rows
from merit.content.rules.values import Draw
from merit.errors import MeritError, nearest

MAX_DEPTH = 16
_GROUP = Rule(fields={})
_Reader = Callable[[Any], Any]


@dataclass(eq=False)
class Node:
    name: str
    rule: Rule | None  # None for a column, which its row fills
    where: str  # the file and key, for messages
    parent: "Node | None"
    printer: Printer
    kind: str = "column"
    is_list: bool = False
    rows: Rows | None = None
    children: dict[str, "Node"] = field(default_factory=dict)
    needs: dict["Node", None] = field(default_factory=dict)  # ordered, so that draws are too
    earlier: dict["Node", "Node"] = field(default_factory=dict)  # what it reads in the row before -> the list
    looks_back: bool = False  # it stands in for a field, in the row before
    sorter: "Node | None" = None  # of a sorted list: the step that puts its rows in order
    reads_index: bool = False

    @property
    def is_group(self) -> bool:
        return self.kind in ("fields", "lines", "row", "table")

    def lineage(self) -> list["Node"]:
        """From the top-level field down to this one."""
        return [*self.parent.lineage(), self] if self.parent else []

    @property
    def path(self) -> str:
        return ".".join(node.name for node in self.lineage())

    def descendants(self) -> Iterator["Node"]:
        for child in self.children.values():
            yield child
            yield from child.descendants()


def explained(where: str, error: Exception) -> MeritError:
    if isinstance(error, ZeroDivisionError) or "DivisionUndefined" in str(error):
        return MeritError(f"{where}: division by zero")
    if isinstance(error, decimal.DecimalException | OverflowError):
        return MeritError(f"{where}: the result is too large, or not a number")
    return MeritError(f"{where}: {error}")


@contextmanager
def blaming(where: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, ArithmeticError, MeritError) as error:
        raise explained(where, error) from None


def new_group(name: str, where: str, parent: Node | None, style: Style) -> Node:
    return Node(name, _GROUP, where, parent, Printer(style, None, None), "fields")


def add_rules(group: Node, rules: Rules, where: str, style: Style) -> None:
    """A rule replaces any of its name. A name with dots stands inside groups, which are made as needed."""
    for path, rule in rules.items():
        *outer, name = path.split(".")
        parent, here = group, f"{where}.{path}"
        if len(group.lineage()) + len(outer) >= MAX_DEPTH:
            raise MeritError(f"{here}: nested deeper than the limit of {MAX_DEPTH} levels")
        for key in outer:
            parent = parent.children.setdefault(key, new_group(key, here, parent, style))
            if not parent.is_group:
                raise MeritError(f"{here}: '{parent.path}' is one value, not a group")
        with blaming(here):
            node = parent.children[name] = _node(name, rule, here, parent, style)
        inner = "lines" if rule.lines else "fields"
        add_rules(node, getattr(rule, inner) or {}, f"{here}.{inner}", style)


def _node(name: str, rule: Rule, where: str, parent: Node, style: Style) -> Node:
    locale = style.locale if rule.faker else rule.locale or style.locale  # Faker has locales that CLDR lacks
    forms = [rule.format] if not isinstance(rule.format, list) else rule.format
    printers = [Printer(Style(locale, style.currency), form, rule.places) for form in forms]
    # Fields with equal lists get the same format, as an issuer prints all of its dates alike.
    printer = printers[seeds.derive(style.seed, *forms) % len(forms)]
    node = Node(name, rule, where, parent, printer, rule.kind, rule.count is not None or rule.kind == "table")
    if rule.sort:
        if not node.is_list or node.is_group == (rule.sort in ("up", "down")):
            raise ValueError(
                "sort: a list of groups takes fields, such as [day, -amount]; one of values, up or down"
            )
        node.sorter = Node("sort", None, f"{where}.sort", node, printer, "sort") if node.is_group else None
    if rule.row or rule.table:
        node.rows = load_rows(rule, style)
        for key in node.rows.columns:
            own = column_printer(rule.columns[key], style) if key in rule.columns else printer
            node.children[key] = Node(key, None, f"{where}.columns.{key}", node, own)
    return node


def resolve(node: Node, keys: Keys, printed: bool = False) -> Draw:
    """What reads a field for `node`'s rule: from its own group, or else from the groups around that."""
    scopes = [inner.parent for inner in reversed(node.lineage()) if inner.parent]
    holders = [scope for scope in scopes if keys[0] in scope.children]
    if not holders:
        return _built_in(node, keys, {name for scope in scopes for name in scope.children}, printed)
    # `rate: {compute: rate}` means an outer rate. With none, it is a cycle, and reported as one.
    holder = next((scope for scope in holders if scope.children[str(keys[0])] is not node), holders[0])
    needs: dict[Node, None] = {}
    read, ups = _Path(needs, printed).in_record(holder, keys), range(scopes.index(holder))
    if node.looks_back and holder is node.parent:
        node.earlier |= dict.fromkeys(needs, holder)
    else:
        node.needs |= needs

    def draw(place: Any) -> Any:
        for _ in ups:
            place = place.parent
        value = read(place.values)
        if isinstance(value, list | str):
            place.work.spend(len(value))
        return value

    return draw


def _own_list(node: Node) -> Node | None:
    """The nearest list around a field, which then waits until that is sorted."""
    rows = next((outer for outer in reversed(node.lineage()[:-1]) if outer.is_list), None)
    if rows and rows.sorter:
        node.needs[rows.sorter] = None
    return rows


@contextmanager
def in_row(node: Node, looks_back: bool) -> Iterator[Node]:
    """A stand-in for `node` that looks names up in a whole row of its list: its own, or the one before."""
    rows = _own_list(node)
    if rows is None:
        raise ValueError("previous() and running() work in the rows of a list, and this field is in none")
    stand_in = replace(node, name="", parent=rows, looks_back=looks_back or node.looks_back)
    yield stand_in
    node.reads_index |= stand_in.reads_index


def _built_in(node: Node, keys: Keys, known: set[str], printed: bool) -> Draw:
    convert = str if printed else Decimal
    if keys == ["index"]:
        node.reads_index = True
        return lambda place: convert(place.work.index)
    if keys == ["position"] and _own_list(node):
        return lambda place: convert(place.row.position)
    if keys == ["locale"]:
        code = (node.lineage()[0].parent or node).printer.style.locale
        return lambda _: code
    raise ValueError(f"unknown field '{keys[0]}', {nearest(str(keys[0]), known)}")


@dataclass(frozen=True)
class _Path:
    """Compiles the way down from a group to a field, and notes in `needs` what must be drawn first."""

    needs: dict[Node, None]
    printed: bool

    def in_value(self, node: Node, keys: Keys) -> _Reader:
        if not node.is_list:
            return self.in_item(node, keys)
        if node.sorter:
            self.needs[node.sorter] = None
        if keys and isinstance(at := keys[0], int):
            one = self.in_item(node, keys[1:])
            return lambda items: one(items[at]) if items and -len(items) <= at < len(items) else None
        each = self.in_item(node, keys)
        return lambda items: flat(map(each, items or ()))

    def in_item(self, node: Node, keys: Keys) -> _Reader:
        if keys:
            return self.in_record(node, keys)
        self.needs[node] = None
        if not node.is_group:
            return node.printer.show if self.printed else lambda value: value
        if self.printed:
            raise ValueError(f"'{node.path}' is a group; print one of its fields")
        if node.kind == "lines":
            self.needs.update(dict.fromkeys(node.children.values()))
            return lambda lines: [True for line in flat((lines or {}).values()) if line is not None]
        return lambda record: None if record is None else True  # a group can be tested and counted, no more

    def in_record(self, node: Node, keys: Keys) -> _Reader:
        key = keys[0]
        if isinstance(key, str) and key in node.children:
            inner = self.in_value(node.children[key], keys[1:])
            return lambda record: inner(None if record is None else record[key])
        having = [line for line in node.children.values() if node.kind == "lines" and key in line.children]
        if having:
            lines = {line.name: self.in_value(line, keys) for line in having}
            return lambda record: flat(read(record[name]) for name, read in lines.items()) if record else []
        if isinstance(key, int) or not node.is_group:
            raise ValueError(
                f"'{node.path}' is not a {'list' if isinstance(key, int) else 'group of fields'}"
            )
        raise ValueError(f"'{node.path}' has no field '{key}'; {nearest(key, node.children)}")


def flat(values: Iterable[Any]) -> list[Any]:
    return [item for value in values for item in (value if isinstance(value, list) else [value])]
