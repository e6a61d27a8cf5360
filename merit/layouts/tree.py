"""Make the choices at each node of a grammar."""

from math import inf
from random import Random

from merit.layouts.arranging import framed, row, space, stack
from merit.layouts.grammar import Grammar, Node
from merit.layouts.leaves import picture_box, text_box
from merit.layouts.pairs import pairs_box
from merit.layouts.setter import PLACES, Box, Laid, Setter, inset
from merit.layouts.tables import table_box

_GUTTER_MM = (5, 10)


class Chooser:
    """Draws the trees of one layout."""

    def __init__(self, grammar: Grammar, setter: Setter) -> None:
        self._parts, self._setter = grammar.parts, setter
        self._used: set[str] = set()

    def box(self, node: Node) -> Box | None:
        """None if the node does not appear, or has nothing to print."""
        rng = self._setter.rng
        if not self._applies(node) or (node.chance < 1 and rng.random() >= node.chance):
            return None
        inner, stated = self._content(node), node.model_fields_set
        if inner is None:
            return None
        if "frame" in stated and (frame := rng.choice(node.frame)) != "none":
            inner = inner._replace(frame=frame)  # in place of its part's own
        if "size" in stated:
            inner = inner._replace(size=rng.uniform(*node.size))
        if "place" in stated:
            inner = inner._replace(place=PLACES.get(rng.choice(node.place), rng.random()))
        return inner if stated.isdisjoint(("offset_mm", "indent_mm", "align")) else self._moved(node, inner)

    def _moved(self, node: Node, inner: Box) -> Box:
        rng = self._setter.rng
        offset_mm, indent_mm = rng.uniform(*node.offset_mm), rng.uniform(*node.indent_mm)
        align = rng.choice(node.align) if node.align else None
        content = framed(inner) if offset_mm or indent_mm else inner

        def lay(width_mm: float, side: str) -> Laid:
            blocks, height_mm = inset(content.lay(width_mm - indent_mm, align or side), indent_mm, 0)
            return Laid(space(offset_mm) + blocks, offset_mm + height_mm)

        whole_mm = inf if align else content.whole_mm + indent_mm  # what states its alignment keeps its room
        return content._replace(need_mm=content.need_mm + indent_mm, whole_mm=whole_mm, lay=lay)

    def _applies(self, node: Node) -> bool:
        samples = self._setter.offer.samples
        wanted = (node.when is None or node.when in samples) and node.unless not in samples
        return wanted and node.use not in self._used

    def _content(self, node: Node) -> Box | None:
        setter, rng = self._setter, self._setter.rng
        if node.use:
            self._used.add(node.use)
            return self.box(self._parts[node.use])
        if node.one_of:
            nodes = list(filter(self._applies, node.one_of))
            return self.box(rng.choices(nodes, [one.weight for one in nodes])[0]) if nodes else None
        if node.repeat:
            return self._repeated(node)
        if node.children:
            return self._split(node)
        leaf = (
            text_box if node.text else pairs_box if node.pairs else table_box if node.table else picture_box
        )
        return leaf(node, setter)

    def _split(self, node: Node) -> Box | None:
        rng, flush_right = self._setter.rng, self._setter.look.flush_right
        children = rng.sample(node.children, len(node.children)) if node.shuffle else node.children
        boxes = [box for box in map(self.box, children) if box]
        if all(box.blank for box in boxes):
            return None
        across = node.split == "horizontal" or (node.split == "either" and rng.random() < 0.5)
        if across and len(boxes) > 1:
            gutter_mm = rng.uniform(*node.spacing_mm or _GUTTER_MM)
            return row(boxes, gutter_mm, rng.choice(node.valign), flush_right)
        spacing_mm = rng.uniform(*node.spacing_mm or (0, 0))
        if across:  # a row of one is still as wide as its parent
            return stack([boxes[0]._replace(size=1)], 0, flush_right)._replace(whole_mm=inf)
        return stack(boxes, spacing_mm, flush_right)

    def _repeated(self, node: Node) -> Box | None:
        """Every copy makes the same choices."""
        setter, rng = self._setter, self._setter.rng
        seed, used, printed, copies = rng.random(), self._used, setter.printed, []
        for index in range(setter.offer.lists.get(node.repeat or "", 0)):
            setter.rng, setter.index = Random(seed), index
            self._used, setter.printed = set(used), dict(printed)
            copies.append(self._split(node))
        setter.rng, setter.index = rng, None
        boxes, count = [box for box in copies if box], rng.choice(node.abreast)
        if not boxes:
            return None
        if count > 1 and len(boxes) % count == 0:
            boxes = [row(boxes[at : at + count], 6, "top", False) for at in range(0, len(boxes), count)]
        return stack(boxes, rng.uniform(4, 8), False, divisible=True)
