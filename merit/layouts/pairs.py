"""Leaves of keys and values, in their several forms."""

from math import inf
from typing import NamedTuple

from merit.layouts.grammar import Node
from merit.layouts.offer import Block
from merit.layouts.setter import PLACES, Box, Laid, Setter, inset

_WIDEST_SPREAD_MM = 76  # further apart, the eye loses the line


class Pair(NamedTuple):
    field: str
    key: str
    value: str
    key_mm: float
    value_mm: float
    need_mm: float  # of the value, which may wrap
    strong: bool
    needed: str  # the field, where a document may lack it
    lines: int  # that its value has before it wraps


def pairs_box(node: Node, setter: Setter) -> Box | None:
    rng, look = setter.rng, setter.look
    offered = [name for name in node.pairs if name in setter.offer.samples]
    names = [name for name in offered if name not in setter.printed and rng.random() < node.pairs[name]]
    if not names or offered[0] in setter.printed:  # the same pairs stand elsewhere, in another form
        return None
    if node.shuffle:
        rng.shuffle(names)
    form, drawn_role = rng.choice(node.form), rng.choice(node.role)
    role = "cell" if form in ("strip", "grid") else drawn_role
    pairs = [set_pair(name, form, role, name in node.strong, setter) for name in names]
    line_mm = look.line_mm(look.types[role])
    if form in ("strip", "grid"):
        return (_strip if form == "strip" else _grid)(pairs, line_mm + 2 * look.table["padding"], setter)
    figures = len(pairs) > 1 and all(pair.field in setter.offer.figures for pair in pairs)
    if form == "ranged" or (form == "spread" and figures):
        return _summary(pairs, "right" if form == "ranged" else "left", role, setter)
    if form in ("columns", "spread", "colons"):
        return _tabbed(pairs, form == "spread", role, line_mm, setter)
    if form == "run":
        return _run(pairs, role, line_mm, setter)
    return _lines(pairs, form == "stacked", role, line_mm, setter)


def set_pair(name: str, form: str, role: str, strong: bool, setter: Setter) -> Pair:
    look, value = setter.look, f"{{{name}}}"
    colon = form in ("inline", "run") or (look.colon and form in ("columns", "spread", "ranged"))
    capitals = ("cell" if form == "strip" else "key") in look.capitals
    key = "" if form == "bare" else setter.key(name, colon=colon, capitals=capitals)
    type_ = look.types["strong" if strong else role]
    key_mm = setter.width_mm(
        key, type_._replace(bold=type_.bold or look.types["key"].bold or form in ("strip", "grid"))
    )
    before = ": " * (form == "colons")
    widths = (
        mm + type_.width_mm(before) for mm in (setter.width_mm(value, type_), setter.need_mm(value, type_))
    )
    whole_mm, need_mm = widths
    needed = setter.reference(name) if name in setter.offer.optional else ""
    return Pair(
        name,
        key,
        before + setter.use(value),
        key_mm,
        whole_mm,
        need_mm,
        strong,
        needed,
        setter.lines(value, type_, inf),
    )


def _blocks(rows: list[tuple[Pair, list[list[str]]]], setter: Setter, **common: object) -> list[Block]:
    """Lines that are set alike share a block."""
    blocks: list[Block] = []
    for pair, lines in rows:
        own: Block = {"if": pair.needed} if pair.needed else {}
        if pair.strong:
            own |= {"role": "strong", "look": setter.look.strong if "tab" in common else "plain"}
        if blocks and not own and blocks[-1].keys() == {"lines", *common}:
            blocks[-1]["lines"] += lines
        else:
            blocks.append({"lines": lines} | common | own)
    return blocks


def _gap_mm(setter: Setter) -> float:
    """The least between a key and its value."""
    return max(2 * setter.look.side_mm, 1.5)


def summary_rows(pairs: list[Pair], setter: Setter) -> list[Block]:
    return [
        {"key": pair.key, "value": pair.value}
        | ({"if": pair.needed} if pair.needed else {})
        | ({"look": setter.look.strong} if pair.strong else {})
        for pair in pairs
    ]


def _summary(pairs: list[Pair], keys: str, role: str, setter: Setter) -> Box:
    """A table without rules, whose figures stand flush right."""
    look = setter.look
    value_mm = max(pair.value_mm for pair in pairs) + 2 * look.side_mm
    need_mm = max(pair.key_mm for pair in pairs) + 2 * look.side_mm + value_mm
    style = {
        "padding": round(look.table["padding"] / 2, 1),
        "side": look.side_mm,
        "flush": "flush" in look.table,
    }
    height_mm = sum(
        look.line_mm(look.types["strong" if p.strong else role]) + 2 * style["padding"] for p in pairs
    )

    def lay(width_mm: float, side: str) -> Laid:
        own_mm = width_mm if width_mm <= _WIDEST_SPREAD_MM else min(need_mm + 10, width_mm)
        last_mm = value_mm + min(own_mm - need_mm, 6) * (keys == "right")
        widths = [round(own_mm - last_mm, 1), round(last_mm, 1)]
        block = {
            "summary": summary_rows(pairs, setter),
            "keys": keys,
            "widths": widths,
            "role": role,
            "style": style,
        }
        return inset(Laid([block], height_mm + 0.5), (width_mm - own_mm) * PLACES[side], 0)

    return Box(need_mm, lay, need_mm + 10.1, ranges_right=False)


def _tabbed(pairs: list[Pair], spread: bool, role: str, line_mm: float, setter: Setter) -> Box:
    padding_mm = 1.5 if any(pair.strong for pair in pairs) and setter.look.strong in ("tint", "solid") else 0
    tab_mm = max(pair.key_mm for pair in pairs) + _gap_mm(setter)
    whole_mm = tab_mm + max(pair.value_mm for pair in pairs) + 2 * padding_mm
    if spread:
        need_mm = max(pair.key_mm + _gap_mm(setter) + pair.value_mm for pair in pairs) + 2 * padding_mm
    else:
        need_mm = tab_mm + max(pair.need_mm for pair in pairs) + 2 * padding_mm

    def lay(width_mm: float, side: str) -> Laid:
        own_mm = min(width_mm, whole_mm)
        if spread:
            own_mm = width_mm if width_mm <= _WIDEST_SPREAD_MM else max(need_mm, min(whole_mm + 10, width_mm))
        rows = [(pair, [[pair.key, "\t" + pair.value]]) for pair in pairs]
        blocks = _blocks(rows, setter, role=role, tab="right" if spread else round(tab_mm, 1))
        wrapped = sum(not spread and tab_mm + pair.value_mm > own_mm for pair in pairs)
        height_mm = (sum(pair.lines for pair in pairs) + wrapped) * line_mm + 3 * sum(
            pair.strong for pair in pairs
        )
        left_mm = (width_mm - own_mm) * PLACES[side]
        right_mm = (width_mm - own_mm - left_mm) * (spread or any(pair.strong for pair in pairs))
        return inset(Laid(blocks, height_mm), left_mm + padding_mm, right_mm + padding_mm)

    return Box(need_mm, lay, whole_mm + 10 * spread + 0.1, ranges_right=False)


def _lines(pairs: list[Pair], stacked: bool, role: str, line_mm: float, setter: Setter) -> Box:
    def lay(width_mm: float, side: str) -> Laid:
        if stacked:
            rows = [(pair, [[pair.key, "\n" * bool(pair.key) + pair.value]]) for pair in pairs]
            blocks = _blocks(rows, setter, role=role, align=side, after=1.5)
            return Laid(blocks, sum((1 + p.lines + (p.value_mm > width_mm)) * line_mm + 1.5 for p in pairs))
        rows = [(pair, [[pair.key, " " * bool(pair.key) + pair.value]]) for pair in pairs]
        count = sum(pair.lines + (pair.key_mm + pair.value_mm > width_mm) for pair in pairs)
        return Laid(_blocks(rows, setter, role=role, align=side), count * line_mm)

    needs = (max(p.key_mm, p.need_mm) if stacked else p.key_mm + 1.5 + p.need_mm for p in pairs)
    wholes = (max(p.key_mm, p.value_mm) if stacked else p.key_mm + 1.5 + p.value_mm for p in pairs)
    return Box(max(needs), lay, max(wholes))


def _run(pairs: list[Pair], role: str, line_mm: float, setter: Setter) -> Box:
    """Pairs one after another, in lines that break only between them."""
    separator = setter.rng.choice(["  ·  ", "  |  ", "  –  ", "  •  ", "     "])
    between_mm = setter.look.types[role].width_mm(separator) + 1.5

    def lay(width_mm: float, side: str) -> Laid:
        rows: list[tuple[Pair, list[list[str]]]] = []
        left_mm = 0.0
        for pair in pairs:
            own_mm, alone = pair.key_mm + pair.value_mm, bool(pair.needed)
            if own_mm + between_mm > left_mm or alone:
                rows.append((pair, [[]]))
                left_mm = 0 if alone else width_mm + between_mm - 1.5
            line = rows[-1][1][0]
            if line:
                line[-1] += separator
            line += [pair.key, " " * bool(pair.key) + pair.value]
            left_mm -= own_mm + between_mm
        return Laid(_blocks(rows, setter, role=role, align=side), len(rows) * line_mm)

    return Box(max(pair.key_mm + 1.5 + pair.need_mm for pair in pairs), lay)


def _strip(pairs: list[Pair], row_mm: float, setter: Setter) -> Box:
    """A row of keys over a row of values."""
    needs = [max(pair.key_mm, pair.need_mm) + 2 * setter.look.side_mm for pair in pairs]
    align = setter.rng.choice(["left", "centre"])

    def lay(width_mm: float, side: str) -> Laid:
        spare_mm = (
            (width_mm - sum(needs)) / len(needs) if len(needs) > 2 else min(12, (width_mm - sum(needs)) / 2)
        )
        widths = [round(need + spare_mm, 1) for need in needs]
        block = {"table": [[pair.value for pair in pairs]], "head": [pair.key for pair in pairs]}
        left_mm = (width_mm - sum(widths)) * PLACES[side]
        laid = Laid([block | {"widths": widths, "aligns": [align] * len(pairs)}], 2 * row_mm + 1)
        return inset(laid, left_mm, 0)

    return Box(sum(needs), lay)


def _grid(pairs: list[Pair], row_mm: float, setter: Setter) -> Box:
    """A ruled table with a row for each pair."""
    key_mm = max(pair.key_mm for pair in pairs) + 2 * setter.look.side_mm
    need_mm = key_mm + max(pair.need_mm for pair in pairs) + 2 * setter.look.side_mm
    figures = all(pair.field in setter.offer.figures for pair in pairs)

    def lay(width_mm: float, side: str) -> Laid:
        own_mm = width_mm if width_mm <= _WIDEST_SPREAD_MM else min(width_mm, need_mm + 16)
        first_mm = key_mm + (own_mm - need_mm) / 3
        block = {
            "table": [[pair.key, pair.value] for pair in pairs],
            "widths": [round(first_mm, 1), round(own_mm - first_mm, 1)],
            "aligns": ["left", "right" if figures else "left"],
            "strong": [row for row, pair in enumerate(pairs) if pair.strong],
            "ifs": [pair.needed for pair in pairs],
        }
        return inset(Laid([block], len(pairs) * row_mm + 1), (width_mm - own_mm) * PLACES[side], 0)

    return Box(need_mm, lay, need_mm + 16, ranges_right=False)
