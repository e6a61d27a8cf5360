"""A drawn layout's blocks as WordprocessingML with docxtpl tags.

A block is one of `space`, `rule`, `lines`, `picture`, `table` and `row`. A line alternates keys and values.
Lengths are millimetres. Every run states its colour, which spares the digital stage a second layout.
"""

from dataclasses import dataclass, replace
from html import escape
from typing import Any

from merit.layouts import markup, styles
from merit.layouts.looks import Type
from merit.layouts.markup import WHITE, border, fill, twips
from merit.layouts.offer import Block
from merit.layouts.tables import CELL_PADDING_MM

_EDGES = ("top", "left", "bottom", "right")
_JUSTIFY = {"left": "", "centre": '<w:jc w:val="center"/>', "right": '<w:jc w:val="right"/>'}
_KEEP = "<w:keepNext/>"
_STYLES = {"title": "Title", "heading": "Heading1"}  # by role


@dataclass(frozen=True)
class Region:
    width_mm: float
    dark: bool = False
    keep: bool = False  # its paragraphs stay on the page of what follows them


class Writer:
    def __init__(self, look: dict[str, Any]) -> None:
        self._look = look
        self._types = {role: Type(*type_) for role, type_ in look["types"].items()}
        self.pictures: dict[str, None] = {}  # logo, logo_light, qr

    def story(self, blocks: list[Block], width_mm: float) -> str:
        """What follows a long table stays together, so that no page ends in the midst of the totals."""
        last = max((at for at, block in enumerate(blocks) if _is_long(block)), default=len(blocks))
        regions = (Region(width_mm, keep=last + 1 < at < len(blocks) - 1) for at in range(len(blocks)))
        return _joined(list(map(self._block, blocks, regions)))

    def _block(self, block: Block, region: Region) -> str:
        if "space" in block:
            return markup.spacer(
                block["space"], "<w:pageBreakBefore/>" if "new_page" in block else _KEEP * region.keep
            )
        if "rule" in block:
            line = border("bottom", WHITE if region.dark else self._look["accent"], block["rule"])
            return markup.spacer(0.5, f"{_KEEP * region.keep}<w:pBdr>{line}</w:pBdr>", _indent(block))
        if "lines" in block:
            return self._lines(block, region)
        if "picture" in block:
            return self._picture(block, region)
        return self._table(block, region) if "table" in block else self._row(block, region)

    def _run(self, text: str, type_: Type, dark: bool) -> str:
        return markup.run(text, type_._replace(colour=WHITE) if dark else type_, self._types["body"])

    def _leading(self, type_: Type, before_mm: float = 0, after_mm: float = 0) -> str:
        line = round(type_.size_pt * 20 * self._look["leading"])
        around = (
            f' w:before="{twips(before_mm)}" w:after="{twips(after_mm)}"' if before_mm or after_mm else ""
        )
        return f'<w:spacing{around} w:line="{line}" w:lineRule="atLeast"/>'

    def _lines(self, block: Block, region: Region) -> str:
        look, emphasis = self._look, block.get("look")
        value = self._types[block["role"]]
        value = value._replace(size_pt=block.get("size", value.size_pt))
        key = value if emphasis else self._types["key"]._replace(size_pt=value.size_pt)
        dark = region.dark or emphasis == "solid"
        properties, hanging = styles.use(_STYLES.get(block["role"])) + _KEEP * region.keep, 0.0
        if emphasis in ("tint", "solid") and not region.dark:
            colour = look["tint" if emphasis == "tint" else "accent"]
            edges = "".join(
                border(edge, colour, 0.5, 3 if edge in ("left", "right") else 2) for edge in _EDGES
            )
            properties += f"<w:pBdr>{edges}</w:pBdr>{fill(colour)}"
        elif emphasis in ("above", "both", "signed"):
            ruled = ("top", "bottom") if emphasis == "both" else ("top",)
            colour = WHITE if dark else value.colour
            properties += f"<w:pBdr>{''.join(border(edge, colour, 0.75, 2) for edge in ruled)}</w:pBdr>"
        if block.get("tab") == "right":
            position = twips(region.width_mm - block.get("right", 0)) - 8
            properties += f'<w:tabs><w:tab w:val="right" w:pos="{position}"/></w:tabs>'
        elif "tab" in block:
            hanging = block["tab"]
        around = (1, 0.6) if emphasis not in (None, "signed") else (0, block.get("after", 0))
        properties += (
            self._leading(value, *around) + _indent(block, hanging) + _JUSTIFY[block.get("align", "left")]
        )
        paragraphs = "".join(
            markup.paragraph(
                properties,
                "".join(self._run(text, value if at % 2 else key, dark) for at, text in enumerate(line)),
            )
            for line in block["lines"]
        )
        if "if" in block:
            return markup.tag(f"p if {block['if']}") + paragraphs + markup.tag("p endif")
        return paragraphs

    def _picture(self, block: Block, region: Region) -> str:
        name = "qr" if block["picture"] != "logo" else "logo_light" if region.dark else "logo"
        self.pictures[name] = None
        drawing = markup.picture(name, escape(block["picture"]), block["width"])
        return markup.paragraph(_KEEP * region.keep + _indent(block) + _JUSTIFY[block["align"]], drawing)

    def _table(self, block: Block, region: Region) -> str:
        look, style, type_ = self._look, self._look["table"], self._types["cell"]
        each, bold = block.get("each"), type_._replace(bold=True)

        def row(
            texts: list[str], types: list[Type], cells: list[str], dark: bool, keep: bool, head: str
        ) -> str:
            parts = []
            for at, text in enumerate(texts):
                properties = _KEEP * keep + self._leading(type_) + _JUSTIFY[block["aligns"][at]]
                content = markup.paragraph(properties, self._run(text, types[at], dark))
                parts.append(markup.cell(block["widths"][at], cells[at], content))
            return f"<w:tr><w:trPr><w:cantSplit/>{head}</w:trPr>{''.join(parts)}</w:tr>"

        count, rows = len(block["widths"]), []
        if "head" in block:
            kind = "plain" if region.dark else style["head"]
            shade = {
                "solid": fill(look["accent"]),
                "tint": fill(look["tint"]),
                "rule": f"<w:tcBorders>{border('bottom', look['accent'], 1)}</w:tcBorders>",
            }.get(kind, "") + '<w:vAlign w:val="center"/>'
            heading = bold._replace(colour=look["accent"]) if kind == "rule" else bold
            dark = region.dark or kind == "solid"
            rows.append(
                row(block["head"], [heading] * count, [shade] * count, dark, region.keep, "<w:tblHeader/>")
            )
        for at, texts in enumerate(block["table"]):
            types, shades = [bold if at in block.get("strong", ()) else type_] * count, [""] * count
            if "head" not in block:
                types[0] = bold if self._types["key"].bold else types[0]
                shades[0] = (
                    fill(look["tint"]) if style["head"] in ("solid", "tint") and not region.dark else ""
                )
            keep = region.keep and not each
            xml = row(texts, types, shades, region.dark, keep, "")
            if each:
                xml = markup.row_tag(f"for row in {each}") + xml + markup.row_tag("endfor")
                if "least" in block:
                    empty = row([""] * count, types, shades, False, False, "")
                    loop = f"for empty in range({block['least']} - {each}|length)"
                    xml += markup.row_tag(loop) + empty + markup.row_tag("endfor")
            elif "ifs" in block and block["ifs"][at]:
                xml = markup.row_tag(f"if {block['ifs'][at]}") + xml + markup.row_tag("endif")
            rows.append(xml)
        edges = style["lines"] if "head" in block else [*_EDGES, "insideH", "insideV"]
        lines = "".join(border(edge, look["rule"], 0.5) for edge in edges)
        padding = markup.margins("tblCellMar", [style["padding"], CELL_PADDING_MM] * 2)
        zebra = bool(each and style.get("zebra") and not region.dark)
        return markup.table(
            block["widths"], block.get("left", 0), "".join(rows), lines, padding, data=True, zebra=zebra
        )

    def _row(self, block: Block, region: Region) -> str:
        widths: list[float] = []
        cells: list[str] = []
        for cell in block["row"]:
            if cells and block["gutter"]:
                widths.append(block["gutter"])
                cells.append(markup.cell(block["gutter"], "", markup.spacer(0)))
            widths.append(cell["width"])
            cells.append(self.cell(cell, region, block.get("valign", "top")))
        row = f"<w:tr>{'' if _is_long(block) else '<w:trPr><w:cantSplit/></w:trPr>'}{''.join(cells)}</w:tr>"
        return markup.table(widths, block.get("left", 0), row)

    def cell(self, cell: Block, region: Region, valign: str = "top") -> str:
        look, frame, padding = self._look, cell.get("frame"), cell.get("padding", [0] * 4)
        lines = {
            "box": "".join(border(edge, look["rule"], 0.75) for edge in _EDGES),
            "above": border("top", look["rule"], 0.75),
            "below": border("bottom", look["accent"], 1),
            "left_edge": border("left", look["rule"], 0.75),
            "right_edge": border("right", look["rule"], 0.75),
            "bar": border("left", look["accent"], 2.25),
        }.get(frame or "")
        properties = f"<w:tcBorders>{lines}</w:tcBorders>" if lines else ""
        if frame in ("tint", "solid") and not region.dark:
            properties += fill(look["tint" if frame == "tint" else "accent"])
        if frame:
            properties += markup.margins("tcMar", padding)
        if valign != "top":
            properties += f'<w:vAlign w:val="{valign.replace("centre", "center")}"/>'
        width_mm = cell["width"] - padding[1] - padding[3]
        inside = replace(region, width_mm=width_mm, dark=region.dark or frame == "solid")
        return markup.cell(
            cell["width"], properties, _joined([self._block(one, inside) for one in cell["blocks"]])
        )


def _is_long(block: Block) -> bool:
    """Whether it holds a table that may run onto another page."""
    return block.get("long", False) or any(
        _is_long(one) for cell in block.get("row", ()) for one in cell["blocks"]
    )


def _indent(block: Block, hanging_mm: float = 0) -> str:
    left, right = block.get("left", 0) + hanging_mm, block.get("right", 0)
    if not left and not right:
        return ""
    return f'<w:ind w:left="{twips(left)}" w:right="{twips(right)}" w:hanging="{twips(hanging_mm)}"/>'


def _joined(parts: list[str]) -> str:
    """Word joins tables that touch, and ends every cell and story with a paragraph."""
    xml = "".join(parts).replace("</w:tbl><w:tbl>", f"</w:tbl>{markup.spacer(0)}<w:tbl>")
    return xml if xml.endswith("</w:p>") else xml + markup.spacer(0)
