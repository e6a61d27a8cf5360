"""A drawn layout's tables of data as WordprocessingML: lists, ruled pairs, and summaries of figures."""

from collections.abc import Sequence
from typing import NamedTuple

from merit.layouts import markup
from merit.layouts.looks import CELL_PADDING_MM, Type
from merit.layouts.markup import WHITE, fill
from merit.layouts.offer import Block
from merit.layouts.writing import EDGES, JUSTIFY, KEEP, Region, Typesetter

_MIDDLE = '<w:vAlign w:val="center"/>'


class _Cell(NamedTuple):
    text: str
    type_: Type
    align: str
    properties: str = ""
    dark: bool = False
    span: int = 1


def data_table(block: Block, region: Region, setter: Typesetter) -> str:
    return _Table(block, region, setter).xml()


class _Table:
    def __init__(self, block: Block, region: Region, setter: Typesetter) -> None:
        self._block, self._region, self._setter, self._look = block, region, setter, setter.look
        self._style = block.get("style") or setter.look["table"]
        self._type = setter.types[block.get("role", "cell")]

    def xml(self) -> str:
        block, style, each = self._block, self._style, self._block.get("each")
        if "summary" in block:
            rows, edges = self._summary(block["summary"], 1), []
        elif each or "head" in block:
            rows, edges = self._head() + self._entries(), style["lines"]
            rows += self._summary(block.get("foot", []), len(block["widths"]) - 1)
        else:
            rows, edges = self._pairs(), [*EDGES, "insideH", "insideV"]
        lines = "".join(self._setter.border(edge, self._look["rule"], 0.5) for edge in edges)
        padding = markup.margins("tblCellMar", [style["padding"], style.get("side", CELL_PADDING_MM)] * 2)
        zebra = bool(each and style.get("zebra") and not self._region.dark)
        return markup.table(
            block["widths"], block.get("left", 0), rows, lines, padding, data=True, zebra=zebra
        )

    def _row(self, cells: Sequence[_Cell], keep: bool, header: bool = False) -> str:
        parts, at = [], 0
        for cell in cells:
            properties = KEEP * keep + self._setter.leading(cell.type_) + JUSTIFY[cell.align]
            run = self._setter.run(cell.text, cell.type_, cell.dark or self._region.dark)
            span = f'<w:gridSpan w:val="{cell.span}"/>' * (cell.span > 1)
            width_mm = sum(self._block["widths"][at : at + cell.span])
            own = span + cell.properties + self._margins(at, at + cell.span) + _MIDDLE * header
            parts.append(markup.cell(width_mm, own, markup.paragraph(properties, run)))
            at += cell.span
        return f"<w:tr><w:trPr><w:cantSplit/>{'<w:tblHeader/>' * header}</w:trPr>{''.join(parts)}</w:tr>"

    def _margins(self, start: int, end: int) -> str:
        """A till's first and last columns line up with the text around them."""
        style = self._style
        if not style.get("flush"):
            return ""
        left, right = (style["side"] * inner for inner in (start > 0, end < len(self._block["widths"])))
        return markup.margins("tcMar", [style["padding"], right, style["padding"], left])

    def _cells(self, texts: Sequence[str], type_: Type) -> list[_Cell]:
        return [_Cell(text, type_, align) for text, align in zip(texts, self._block["aligns"], strict=True)]

    def _head(self) -> str:
        if "head" not in self._block:
            return ""
        look, kind = self._look, "plain" if self._region.dark else self._style["head"]
        ruled = self._setter.border("bottom", look["accent"], 0.5 if "stroke" in look else 1)
        shade = {
            "solid": fill(look["accent"]),
            "tint": fill(look["tint"]),
            "rule": f"<w:tcBorders>{ruled}</w:tcBorders>",
        }.get(kind, "")
        type_ = self._setter.types.get("column") or self._type._replace(bold=True)
        type_ = type_._replace(colour=look["accent"]) if kind == "rule" else type_
        cells = self._cells(self._block["head"], type_)
        return self._row(
            [c._replace(properties=shade, dark=kind == "solid") for c in cells], self._region.keep, True
        )

    def _entries(self) -> str:
        block, each = self._block, self._block.get("each")
        rows = self._row(self._cells(block["table"][0], self._type), self._region.keep and not each)
        if not each:
            return rows
        count = len(block["widths"])
        if "over" in block:
            rows = self._row([_Cell(block["over"], self._type, "left", span=count)], True) + rows
        rows = markup.row_tag(f"for row in {markup.or_empty(each)}") + rows + markup.row_tag("endfor")
        if "least" in block:
            loop = f"for empty in range({block['least']} - {markup.or_empty(each)}|length)"
            empty = self._row(self._cells([""] * count, self._type), False)
            rows += markup.row_tag(loop) + empty + markup.row_tag("endfor")
        return rows

    def _pairs(self) -> str:
        block, bold, rows = self._block, self._type._replace(bold=True), []
        tinted = self._style["head"] in ("solid", "tint") and not self._region.dark
        for at, texts in enumerate(block["table"]):
            key, value = self._cells(texts, bold if at in block["strong"] else self._type)
            key = key._replace(type_=bold) if self._setter.types["key"].bold else key
            key = key._replace(properties=fill(self._look["tint"]) * tinted)
            rows.append(markup.rows_if(block["ifs"][at], self._row([key, value], self._region.keep)))
        return "".join(rows)

    def _summary(self, pairs: list[Block], span: int) -> str:
        """Keys and figures. In a list's last rows, a key spans all columns but the last."""
        look, types, rows = self._look, self._setter.types, []
        for number, pair in enumerate(pairs, 1):
            emphasis = pair.get("look")
            value = types["strong"] if emphasis else self._type
            key = value if emphasis else types["key"]._replace(size_pt=value.size_pt)
            properties, dark = "", emphasis == "solid"
            if emphasis in ("tint", "solid") and not self._region.dark:
                properties = fill(look["tint" if emphasis == "tint" else "accent"])
            elif emphasis in ("above", "both"):
                colour = WHITE if self._region.dark else value.colour
                edges = ("top", "bottom") if emphasis == "both" else ("top",)
                lines = "".join(self._setter.border(edge, colour, 0.75) for edge in edges)
                properties = f"<w:tcBorders>{lines}</w:tcBorders>"
            cells = [
                _Cell(pair["key"], key, self._block["keys"], properties, dark, span),
                _Cell(pair["value"], value, "right", properties, dark),
            ]
            keep = self._region.keep or number < len(pairs)
            rows.append(markup.rows_if(pair.get("if"), self._row(cells, keep)))
        return "".join(rows)
