"""Make the choices at each node of a grammar."""

from dataclasses import replace
from math import inf
from random import Random

from merit.layouts.arranging import enclosed, framed, row, space, stack
from merit.layouts.blanks import blanks_box
from merit.layouts.grammar import Grammar, Node
from merit.layouts.leaves import bullets_box, picture_box, text_box
from merit.layouts.markup import condition, or_empty
from merit.layouts.pairs import pairs_box
from merit.layouts.prose import prose_box
from merit.layouts.setter import PLACES, Box, Laid, Setter, inset
from merit.layouts.tables import table_box

_GUTTER_MM = (5, 10)
_LEAVES = {
    "text": text_box,
    "pairs": pairs_box,
    "table": table_box,
    "bullets": bullets_box,
    "prose": prose_box,
    "blanks": blanks_box,
    "picture": picture_box,
}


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
        if node.only_if in self._setter.offer.optional:
            inner = enclosed(inner, f"if {condition(self._setter.reference(node.only_if or ''))}", "endif")
        if "frame" in stated and (frame := rng.choice(node.frame)) != "none":
            inner = inner._replace(frame=frame)  # in place of its part's own
        if inner.frame == "section":
            inner = inner._replace(frame=self._setter.look.section, whole_mm=inf)
        if not node.alone:
            inner = inner._replace(blank=True)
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
        has = self._setter.offer.has
        wanted = all(name is None or has(name) for name in (node.when, node.only_if))
        return wanted and not has(node.unless) and node.use not in self._used

    def _content(self, node: Node) -> Box | None:
        setter, rng = self._setter, self._setter.rng
        if node.use:
            self._used.add(node.use)
            return self.box(self._parts[node.use])
        if node.one_of:
            nodes = list(filter(self._applies, node.one_of))
            return self.box(rng.choices(nodes, [one.weight for one in nodes])[0]) if nodes else None
        if node.repeat:
            return self._repeated(node) if node.repeat in setter.offer.fixed else self._looped(node)
        if node.children:
            return self._split(node)
        return next(leaf for key, leaf in _LEAVES.items() if getattr(node, key))(node, setter)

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

    def _looped(self, node: Node) -> Box | None:
        """Laid out once, and printed for each entry that a document has."""
        outer, listed = self._setter, node.repeat or ""
        entry = f"entry{len(outer.entries) + 1}"
        self._setter = outer.within(listed, entry)
        inner = self._split(node) if listed in outer.offer.lists else None
        self._setter = outer
        opening, spacing_mm = (
            f"for {entry} in {or_empty(outer.reference(listed))}",
            (node.spacing_mm or (0, 0))[1],
        )
        return inner and enclosed(inner, opening, "endfor", outer.offer.lists[listed], spacing_mm)

    def _repeated(self, node: Node) -> Box | None:
        """Every copy makes the same choices."""
        outer, rng, listed = self._setter, self._setter.rng, node.repeat or ""
        seed, used, printed, copies = rng.random(), self._used, dict(outer.printed), []
        for index in range(outer.offer.lists.get(listed, 0)):
            self._setter = replace(
                outer.within(listed, f"{outer.reference(listed)}.{index}"), rng=Random(seed)
            )
            self._used = set(used)
            outer.printed.clear()
            outer.printed |= printed
            copies.append(self._split(node))
        self._setter = outer
        boxes, count = [box for box in copies if box], rng.choice(node.abreast)
        if not boxes:
            return None
        if count > 1 and len(boxes) % count == 0:
            boxes = [row(boxes[at : at + count], 6, "top", False) for at in range(0, len(boxes), count)]
        return stack(boxes, rng.uniform(4, 8), False, divisible=True)
