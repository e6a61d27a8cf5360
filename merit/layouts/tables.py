"""Leaves that print a list as a table."""

from typing import NamedTuple

from merit.layouts.grammar import Node
from merit.layouts.leaves import worded
from merit.layouts.offer import Block
from merit.layouts.pairs import set_pair, summary_rows
from merit.layouts.setter import Box, Laid, Setter, TooTight


class Column(NamedTuple):
    field: str
    text: str
    need_mm: float
    whole_mm: float  # in which neither its heading nor a value wraps
    required: bool


def _columns(node: Node, setter: Setter, headed: bool) -> list[Column]:
    offer, look, columns = setter.offer, setter.look, []
    type_, sides_mm = look.types["cell"], 2 * look.side_mm
    head = look.types.get("column") or type_._replace(bold=True)
    for name, chance in node.columns.items():
        field = f"{node.table}.*.{name}"
        if field in offer.samples and setter.rng.random() < chance:
            heading = offer.keys.get(field, "") * headed
            heading = heading.upper() if "cell" in look.capitals else heading
            text = (name in node.cells and worded(node.cells[name], "body", setter)) or f"{{{field}}}"
            whole_mm = setter.width_mm(text, type_)
            need_mm = setter.need_mm(text, type_) if field in offer.wrapping else whole_mm
            need_mm, whole_mm = (
                max(setter.word_mm(heading, head), need_mm),
                max(head.width_mm(heading), whole_mm),
            )
            columns.append(Column(field, text, need_mm + sides_mm, whole_mm + sides_mm, chance == 1))
    return columns


def table_box(node: Node, outer: Setter) -> Box | None:
    offer, look, rng, listed = outer.offer, outer.look, outer.rng, node.table or ""
    setter, headed = outer.within(listed, "row"), rng.random() < node.head
    type_, columns = look.types["cell"], _columns(node, setter, headed)
    if not columns or listed not in offer.lists:
        return None
    if node.shuffle:
        rng.shuffle(columns)
    short, least, rows = rng.choice(["left", "centre"]), rng.choice(node.least_rows), offer.lists[listed]
    over = node.over and worded(node.over, "body", setter)
    totals = (name for name in node.foot if name in offer.samples and name not in outer.printed)
    foot = [set_pair(name, "ranged", "cell", name in node.strong, outer) for name in totals]
    if foot:  # its figures stand in the last column
        last, foot_mm = columns[-1], max(pair.value_mm for pair in foot) + 2 * look.side_mm
        columns[-1] = Column(*last[:2], max(last.need_mm, foot_mm), max(last.whole_mm, foot_mm), True)
    required = [column for column in columns if column.required]
    if foot and len(required) < 2:
        raise TooTight("a table with a foot had one column")
    for column in required:
        setter.use(column.text)

    def align(field: str) -> str:
        if field in offer.figures:
            return "right"
        return "left" if field in offer.wrapping or len(offer.samples[field]) > 9 else short

    def lay(width_mm: float, side: str) -> Laid:
        kept = list(columns)
        while sum(column.need_mm for column in kept) > width_mm + 0.01:
            kept.remove(next(column for column in reversed(kept) if not column.required))
        fields = [column.field for column in kept]
        widths = column_widths(kept, width_mm, [field in offer.wrapping for field in fields])
        block: Block = {
            "table": [[setter.use(column.text) for column in kept]],
            "each": outer.reference(listed),
            "long": not outer.entries,  # pages break between repeated tables instead
            "widths": [round(width, 1) for width in widths],
            "aligns": [align(field) for field in fields],
        }
        if headed:
            block["head"] = [setter.key(field, capitals="cell" in look.capitals) for field in fields]
        if least:
            block["least"] = least
        if over:
            block["over"] = setter.use(over)
        if foot:
            block |= {"foot": summary_rows(foot, outer), "keys": "right"}
        lines = max(
            setter.lines(column.text, type_, width - 2 * look.side_mm)
            for column, width in zip(kept, widths, strict=True)
        )
        # The widest value is a rare one.
        wraps_mm = 0.4 * (lines - 1) * rows * look.line_mm(type_)
        row_mm = look.line_mm(type_) + 2 * look.table["padding"] + 0.2
        return Laid([block], (max(rows, least) + rows * bool(over) + len(foot) + 1.4) * row_mm + wraps_mm)

    return Box(sum(column.need_mm for column in required), lay)


def column_widths(columns: list[Column], width_mm: float, wrapping: list[bool]) -> list[float]:
    """Spare room first saves text from wrapping; of the rest, columns of text get most."""
    spare = width_mm - sum(column.need_mm for column in columns)
    wants = [column.whole_mm - column.need_mm for column in columns]
    if spare < sum(wants):
        return [c.need_mm + spare * want / sum(wants) for c, want in zip(columns, wants, strict=True)]
    weights = [3 if wraps else 1 for wraps in wrapping]
    share = (spare - sum(wants)) / sum(weights)
    return [column.whole_mm + share * weight for column, weight in zip(columns, weights, strict=True)]
