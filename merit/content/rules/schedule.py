"""In what order fields are drawn: each in all rows of its list at once, unless it reads the row before."""

from collections.abc import Iterator
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

from merit.content.rules.tree import Node
from merit.errors import MeritError

_Graph = dict[Node, list[Node]]


@dataclass(frozen=True, eq=False)
class RowByRow:
    """Fields of a list that need one another's values in the row before."""

    rows: Node
    schedule: "Schedule"


Schedule = list[Node | RowByRow]


def make_schedule(root: Node) -> Schedule:
    """Each field after its group and the fields that it reads."""
    fields = list(root.descendants())
    nodes = [*fields, *(node.sorter for node in fields if node.sorter)]
    _refuse_circles({node: [node.parent or root, *node.needs] for node in nodes})
    return _schedule(nodes, root, frozenset())


def in_sequence(schedule: Schedule) -> Iterator[Node]:
    for entry in schedule:
        yield from [entry] if isinstance(entry, Node) else in_sequence(entry.schedule)


def _schedule(nodes: list[Node], root: Node, walked: frozenset[Node]) -> Schedule:
    """The lists in `walked` are gone through row by row, so their earlier rows are whole."""
    looks = {node: [read for read, rows in node.earlier.items() if rows not in walked] for node in nodes}
    graph = {node: [node.parent or root, *node.needs, *looks[node]] for node in nodes}
    entries: dict[Node, Node | RowByRow] = {node: node for node in nodes}
    for node in nodes:
        if looks[node] and entries[node] is node and node in (reached := _reached(graph, node)):
            ring = [other for other in nodes if other in reached and node in _reached(graph, other)]
            lists = [one.earlier[read] for one in ring for read in looks[one] if read in ring]
            rows = min(lists, key=lambda one: len(one.lineage()))
            for other in ring:
                if rows not in other.lineage()[:-1] or other is rows.sorter:
                    raise MeritError(
                        f"{node.where}: the rules go round in a circle: through the row before, "
                        f"{node.path} needs {other.path}, which needs all rows"
                    )
            entries |= dict.fromkeys(ring, RowByRow(rows, _schedule(ring, root, walked | {rows})))
    sorter: TopologicalSorter[Node | RowByRow] = TopologicalSorter()
    for node, entry in entries.items():
        before = (entries.get(read, read) for read in graph[node])
        sorter.add(entry, *(one for one in before if one is not entry))
    return [one for one in sorter.static_order() if isinstance(one, RowByRow) or one in entries]


def _reached(graph: _Graph, start: Node) -> set[Node]:
    reached: set[Node] = set()
    pending = [start]
    while pending:
        found = set(graph.get(pending.pop(), ())) - reached
        reached |= found
        pending += found
    return reached


def _refuse_circles(graph: _Graph) -> None:
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        circle = " needs ".join(node.path for node in cycle)
        raise MeritError(f"{cycle[0].where}: the rules go round in a circle: {circle}") from None
