"""Leaves that print a list as a table."""

from typing import NamedTuple

from merit.layouts.grammar import Node
from merit.layouts.setter import Box, Laid, Setter

CELL_PADDING_MM = 1.5


class _Column(NamedTuple):
    field: str
    need_mm: float
    whole_mm: float  # in which neither its heading nor a value wraps
    required: bool


def table_box(node: Node, setter: Setter) -> Box | None:
    offer, look, rng = setter.offer, setter.look, setter.rng
    type_, capitals = look.types["cell"], "cell" in look.capitals
    columns = []
    for name, chance in node.columns.items():
        field = f"{node.table}.*.{name}"
        if field in offer.samples and rng.random() < chance:
            heading = offer.keys.get(field, "").upper() if capitals else offer.keys.get(field, "")
            bold, value = type_._replace(bold=True), f"{{{field}}}"
            need = max(setter.word_mm(heading, bold), setter.need_mm(value, type_))
            whole = max(bold.width_mm(heading), setter.width_mm(value, type_))
            columns.append(
                _Column(field, need + 2 * CELL_PADDING_MM, whole + 2 * CELL_PADDING_MM, chance == 1)
            )
    if not columns or node.table is None or node.table not in offer.lists:
        return None
    if node.shuffle:
        rng.shuffle(columns)
    short, index = rng.choice(["left", "centre"]), setter.index
    rows, each = offer.lists[node.table], setter.use(f"{{{node.table}}}")[1:-1]

    least = rng.choice(node.least_rows)

    def align(field: str) -> str:
        if field in offer.figures:
            return "right"
        return "left" if field in offer.wrapping or len(offer.samples[field]) > 9 else short

    def lay(width_mm: float, side: str) -> Laid:
        kept = list(columns)
        while sum(column.need_mm for column in kept) > width_mm + 0.01:
            kept.remove(next(column for column in reversed(kept) if not column.required))
        fields = [column.field for column in kept]
        widths = _widths(kept, width_mm, [field in offer.wrapping for field in fields])
        setter.printed |= dict.fromkeys(fields)
        block = {
            "table": [[f"{{row.{field.rpartition('.')[2]}}}" for field in fields]],
            "head": [setter.key(field, capitals=capitals) for field in fields],
            "each": each,
            "long": index is None,  # pages break between repeated tables instead
            "widths": [round(width, 1) for width in widths],
            "aligns": [align(field) for field in fields],
        }
        if least:
            block["least"] = least
        lines = max(
            setter.lines(f"{{{field}}}", type_, width - 2 * CELL_PADDING_MM)
            for field, width in zip(fields, widths, strict=True)
        )
        # The widest value is a rare one.
        wraps_mm = 0.4 * (lines - 1) * rows * look.line_mm(type_)
        row_mm = look.line_mm(type_) + 2 * look.table["padding"] + 0.2
        return Laid([block], (max(rows, least) + 1.4) * row_mm + wraps_mm)

    return Box(sum(column.need_mm for column in columns if column.required), lay)


def _widths(columns: list[_Column], width_mm: float, wrapping: list[bool]) -> list[float]:
    """Spare room first saves text from wrapping; of the rest, columns of text get most."""
    spare = width_mm - sum(column.need_mm for column in columns)
    wants = [column.whole_mm - column.need_mm for column in columns]
    if spare < sum(wants):
        return [c.need_mm + spare * want / sum(wants) for c, want in zip(columns, wants, strict=True)]
    weights = [3 if wraps else 1 for wraps in wrapping]
    share = (spare - sum(wants)) / sum(weights)
    return [column.whole_mm + share * weight for column, weight in zip(columns, weights, strict=True)]
