"""A drawn layout's blocks as WordprocessingML with docxtpl tags.

A block is one of `space`, `rule`, `stripe`, `tag`, `text`, `lines`, `squares`, `picture`,
`table`, `summary`, `prose` and `row`. The lines of a `text` are one paragraph; each of `lines` is
its own, and alternates keys and values. Lengths are millimetres.
"""

import re
from dataclasses import replace
from typing import Any

from merit.layouts import markup, styles
from merit.layouts.body_prose import ProseWriter
from merit.layouts.body_tables import data_table
from merit.layouts.markup import WHITE, border, fill, twips
from merit.layouts.offer import Block
from merit.layouts.writing import EDGES, JUSTIFY, KEEP, Region, Typesetter

_FILLS = {"tint": "tint", "pale_strip": "tint", "solid": "accent", "strip": "accent"}  # by frame
_STRIPE_COLOUR = "1A1714"
_BEFORE_NO_PARAGRAPH = re.compile("</w:tbl>(?=<w:tbl>|<w:p><w:r><w:t>{%)")  # a tag's paragraph is not printed


class Writer:
    """Writes one part of a document: its body, header or footer."""

    def __init__(self, look: dict[str, Any], lists: styles.Lists) -> None:
        self._look, self._setter, self._lists = look, Typesetter(look), lists
        self._types = self._setter.types
        self.pictures: dict[str, Block] = {}  # by name, with the block that shows each
        self.prose = ProseWriter(self._setter, lists, self.pictures)

    def story(self, blocks: list[Block], width_mm: float, dark: bool = False) -> str:
        """What follows a long table stays together, so that no page ends in the midst of the totals."""
        last = max((at for at, block in enumerate(blocks) if _is_long(block)), default=len(blocks))
        regions = (Region(width_mm, dark, keep=last + 1 < at < len(blocks) - 1) for at in range(len(blocks)))
        return _joined(list(map(self._block, blocks, regions)))

    def _block(self, block: Block, region: Region) -> str:
        if "space" in block:
            return markup.spacer(
                block["space"], "<w:pageBreakBefore/>" if "new_page" in block else KEEP * region.keep
            )
        if "rule" in block:
            line = self._setter.border(
                "bottom", WHITE if region.dark else self._look["accent"], block["rule"]
            )
            return markup.spacer(0.5, f"{KEEP * region.keep}<w:pBdr>{line}</w:pBdr>", _indent(block))
        if "stripe" in block:
            return markup.spacer(block["stripe"], fill(_STRIPE_COLOUR), _indent(block))
        if "tag" in block:
            return markup.tag(f"p {block['tag']}")
        if "prose" in block:
            return self.prose.write(block, region)
        if "lines" in block or "text" in block:
            return self._lines(block, region)
        if "squares" in block:
            return self._squares(block, region)
        if "picture" in block:
            return self._picture(block, region)
        return self._row(block, region) if "row" in block else data_table(block, region, self._setter)

    def _lines(self, block: Block, region: Region) -> str:
        look, emphasis = self._look, block.get("look")
        value = self._types[block["role"]]
        value = value._replace(size_pt=block.get("size", value.size_pt))
        key = value if emphasis else self._types["key"]._replace(size_pt=value.size_pt)
        dark = region.dark or emphasis == "solid"
        properties, hanging = styles.use(_style(block)) + KEEP * region.keep, 0.0
        if "bullet" in block:
            properties += styles.listed(self._lists.add(block["bullet"], value), 0)
            hanging = styles.LIST_INDENT_MM
        if emphasis in ("tint", "solid") and not region.dark:
            colour = look["tint" if emphasis == "tint" else "accent"]
            edges = "".join(
                border(edge, colour, 0.5, 3 if edge in ("left", "right") else 2) for edge in EDGES
            )
            properties += f"<w:pBdr>{edges}</w:pBdr>{fill(colour)}"
        elif emphasis in ("above", "both", "signed"):
            ruled = ("top", "bottom") if emphasis == "both" else ("top",)
            colour = WHITE if dark else value.colour
            properties += (
                f"<w:pBdr>{''.join(self._setter.border(edge, colour, 0.75, 2) for edge in ruled)}</w:pBdr>"
            )
        if block.get("tab") == "right":
            position = twips(region.width_mm - block.get("right", 0)) - 8
            properties += f'<w:tabs><w:tab w:val="right" w:pos="{position}"/></w:tabs>'
        elif "tab" in block:
            hanging = block["tab"]
        around = (1, 0.6) if emphasis not in (None, "signed") else (0, block.get("after", 0))
        properties += (
            self._setter.leading(value, *around)
            + _indent(block, hanging)
            + JUSTIFY[block.get("align", "left")]
        )
        paragraphs = "".join(
            markup.paragraph(
                properties,
                "".join(
                    self._setter.run(text, value if at % 2 else key, dark) for at, text in enumerate(line)
                ),
            )
            for line in block.get("lines") or [["", "\n".join(block["text"])]]
        )
        if "each" in block:
            return (
                markup.tag(f"p for row in {markup.or_empty(block['each'])}")
                + paragraphs
                + markup.tag("p endfor")
            )
        if "if" in block:
            return markup.tag(f"p if {markup.condition(block['if'])}") + paragraphs + markup.tag("p endif")
        return paragraphs

    def _picture(self, block: Block, region: Region) -> str:
        shows = block["picture"]
        name = shows.partition(":")[0] + "_light" * (shows == "logo" and region.dark)
        self.pictures[name] = block
        drawing = markup.picture(
            name, shows.replace("?", ""), (block["width"], block.get("height") or block["width"])
        )
        return markup.paragraph(KEEP * region.keep + _indent(block) + JUSTIFY[block["align"]], drawing)

    def _squares(self, block: Block, region: Region) -> str:
        self.pictures["checkbox"], runs = block, []
        for order, option in block["squares"]:
            square = markup.picture("checkbox", order, [block["side"]] * 2)
            runs.append(
                square + self._setter.run(f"  {option}" * bool(option), self._types["body"], region.dark)
            )
        left = block.get("left", 0)
        tabs = "".join(f'<w:tab w:val="left" w:pos="{twips(left + stop)}"/>' for stop in block["stops"])
        properties = (
            f"<w:tabs>{tabs}</w:tabs>" * bool(tabs)
            + f'<w:spacing w:before="{twips(0.7)}" w:after="{twips(0.7)}"/>'
        )
        return markup.paragraph(properties + _indent(block), "<w:r><w:tab/></w:r>".join(runs))

    def _row(self, block: Block, region: Region) -> str:
        widths: list[float] = []
        cells: list[str] = []
        for cell in block["row"]:
            if cells and block["gutter"]:
                widths.append(block["gutter"])
                cells.append(markup.cell(block["gutter"], "", markup.spacer(0)))
            widths.append(cell["width"])
            cells.append(self.cell(cell, region, block.get("valign", "top")))
        tall = (
            f'<w:trHeight w:val="{twips(block["height"])}" w:hRule="atLeast"/>' if "height" in block else ""
        )
        row = (
            f"<w:tr><w:trPr>{'<w:cantSplit/>' * (not _is_long(block))}{tall}</w:trPr>{''.join(cells)}</w:tr>"
        )
        return markup.table(widths, block.get("left", 0), row)

    def cell(self, cell: Block, region: Region, valign: str = "top") -> str:
        look, frame, padding = self._look, cell.get("frame"), cell.get("padding", [0] * 4)
        boxed = "".join(self._setter.border(edge, look["rule"], 0.75) for edge in EDGES)
        lines = {
            **dict.fromkeys(("box", "cell", "field"), boxed),
            "rule": self._setter.border("bottom", self._types["body"].colour, 0.5),
            "above": self._setter.border("top", look["rule"], 0.75),
            "below": self._setter.border("bottom", look["accent"], 1),
            "left_edge": border("left", look["rule"], 0.75),
            "right_edge": border("right", look["rule"], 0.75),
            "bar": border("left", look["accent"], 2.25),
        }.get(frame or "")
        properties = f"<w:tcBorders>{lines}</w:tcBorders>" if lines else ""
        if frame in _FILLS and not region.dark:
            properties += fill(look[_FILLS[frame]])
        if frame:
            properties += markup.margins("tcMar", padding)
        if valign != "top":
            properties += f'<w:vAlign w:val="{valign.replace("centre", "center")}"/>'
        width_mm = cell["width"] - padding[1] - padding[3]
        inside = replace(region, width_mm=width_mm, dark=region.dark or frame in ("solid", "strip", "band"))
        return markup.cell(
            cell["width"], properties, _joined([self._block(one, inside) for one in cell["blocks"]])
        )


def _is_long(block: Block) -> bool:
    """Whether it holds a table that may run onto another page."""
    return (
        block.get("long", False)
        or "prose" in block
        or any(_is_long(one) for cell in block.get("row", ()) for one in cell["blocks"])
    )


def _indent(block: Block, hanging_mm: float = 0) -> str:
    return markup.indent(block.get("left", 0) + hanging_mm, block.get("right", 0), hanging_mm)


def _style(block: Block) -> str | None:
    if "bullet" in block:
        return "ListParagraph"
    level = block.get("level", int(block["role"] == "heading"))
    return (
        f"Heading{level}" if level else "Title" if block["role"] == "title" and "level" not in block else None
    )


def _joined(parts: list[str]) -> str:
    """Word joins tables that touch, and ends every cell and story with a paragraph."""
    xml = _BEFORE_NO_PARAGRAPH.sub(lambda end: end[0] + markup.spacer(0), "".join(parts))
    return (
        xml if xml.endswith("</w:p>") and not xml.endswith("%}</w:t></w:r></w:p>") else xml + markup.spacer(0)
    )
