"""Running text as WordprocessingML, with Word's own headings, lists, captions, footnotes and columns."""

import re
from html import escape

from merit.layouts import markup, styles
from merit.layouts.looks import Type
from merit.layouts.markup import WHITE, fill, twips
from merit.layouts.offer import Block
from merit.layouts.prose import placed, plain_text
from merit.layouts.writing import JUSTIFY, KEEP, Region, Typesetter

SECTION = "<section/>"  # stands for the page's own settings, where a section ends
_CODE_FONT = "Liberation Mono"
_WHOLE_ROWS = 14  # a table of no more is kept on one page
_FIGURE = re.compile(r"[-+−–(]?[$€£]?\d[\d\s.,%)]*")


def columns_of(block: Block) -> str:
    several = block.get("columns", 1) > 1
    return f'<w:cols w:num="{block["columns"]}" w:space="{twips(block["gutter"])}"/>' if several else ""


def section_end(columns: str) -> str:
    return markup.spacer(0, after=f"<w:sectPr>{SECTION}{columns}</w:sectPr>")


class ProseWriter:
    def __init__(self, setter: Typesetter, lists: styles.Lists, pictures: dict[str, Block]) -> None:
        self._setter, self._lists, self._pictures = setter, lists, pictures
        self._types = setter.types
        self._notes: list[str] = []

    def write(self, whole: Block, region: Region) -> str:
        numbers: dict[int, int] = {}  # of the lists
        parts, opening = [], True
        for block in whole["prose"]:
            if "cells" in block:
                parts.append(self._table(block, whole, region))
            elif "figure" in block:
                name = f"figure{len(self._pictures)}"
                self._pictures[name] = block
                drawing = markup.picture(name, "figure", (block["width"], block["height"]))
                spacing = f'<w:spacing w:before="{twips(3)}" w:after="{twips(1)}"/>'
                parts.append(markup.paragraph(KEEP + spacing + JUSTIFY["centre"], drawing))
            else:
                parts.append(self._paragraph(block, whole, numbers, opening))
            opening = block.keys() != {"runs"}
        if whole["columns"] == 1:
            return "".join(parts)
        return section_end("") + "".join(parts) + section_end(columns_of(whole))

    def _paragraph(self, block: Block, whole: Block, numbers: dict[int, int], opening: bool) -> str:
        """Only a paragraph that follows another is indented."""
        type_, line_mm = self._types["body"], self._types["body"].size_pt * 0.42
        first, around, align = "", (0.0, whole["after"]), whole["align"]
        left, right, hanging = whole.get("left", 0), whole.get("right", 0), 0.0
        if level := block.get("heading"):
            size_pt = whole["heading_pt"][min(level, 3) - 1]
            type_ = self._types["heading"]._replace(size_pt=size_pt, italic=level > 2)
            first, around, align = (
                styles.use(f"Heading{level}") + KEEP,
                (line_mm * 0.9, line_mm * 0.4),
                "left",
            )
        elif "item" in block:
            if block["list"] not in numbers:
                bullet = styles.NUMBERED if "start" in block else whole["bullet"]
                numbers[block["list"]] = self._lists.add(bullet, type_, block.get("start", 1))
            first = styles.use("ListParagraph") + styles.listed(numbers[block["list"]], block["item"])
            hanging = styles.LIST_INDENT_MM * (1.3 if "start" in block else 0.8)
            left, around = left + hanging + min(block["item"], 4) * styles.LIST_INDENT_MM, (0.3, 0.8)
        elif "caption" in block:
            type_ = self._types["small"]._replace(italic=whole["caption"]["italic"])
            is_above = block["caption"] == "above"
            first, around = styles.use("Caption") + KEEP * is_above, (3, 1.2) if is_above else (1, 3.5)
            align = whole["caption"]["align"]
        elif "quote" in block:
            type_, first, left, around = type_._replace(italic=True), styles.use("Quote"), left + 6, (1.5, 2)
        elif "code" in block:
            type_, around, align = self._types["small"]._replace(font=_CODE_FONT), (1.5, 2), "left"
        elif not opening:
            hanging = -whole["indent"]
        properties = first + self._setter.leading(type_, *around) + markup.indent(left, right, hanging)
        return markup.paragraph(properties + JUSTIFY[align], self._runs(block["runs"], type_))

    def _runs(self, runs: list[list[str] | Block], type_: Type) -> str:
        xml = ""
        for run in runs:
            if isinstance(run, dict):
                xml += self._note(run["note"], type_)
                continue
            text, emphasis = run
            own = type_._replace(bold=type_.bold or "b" in emphasis, italic=type_.italic != ("i" in emphasis))
            own = own._replace(font=_CODE_FONT) if "c" in emphasis else own
            # A brace would open a tag, so a tag prints it.
            text = re.sub("[{}]", r"{{ '\g<0>' }}", escape(text, quote=False))
            lines = (f'<w:t xml:space="preserve">{line}</w:t>' for line in text.split("\n"))
            xml += self._run(own, "<w:br/>".join(lines))
        return xml

    def _run(self, type_: Type, content: str, style: str = "") -> str:
        return (
            f"<w:r><w:rPr>{style}{markup.run_properties(type_, self._types['body'])}</w:rPr>{content}</w:r>"
        )

    def _note(self, runs: list[list[str] | Block], at: Type) -> str:
        small, number = self._types["small"], len(self._notes) + 1
        text = self._run(small, "<w:footnoteRef/>", styles.NOTE_NUMBER) + self._runs(
            [[" ", ""], *runs], small
        )
        paragraph = markup.paragraph(styles.use("FootnoteText") + self._setter.leading(small), text)
        self._notes.append(f'<w:footnote w:id="{number}">{paragraph}</w:footnote>')
        return self._run(at, f'<w:footnoteReference w:id="{number}"/>', styles.NOTE_NUMBER)

    def footnotes_part(self) -> str:
        separators = (
            f'<w:footnote w:type="{kind}" w:id="{number}"><w:p><w:r><w:{kind}/></w:r></w:p></w:footnote>'
            for number, kind in ((-1, "separator"), (0, "continuationSeparator"))
        )
        return "".join([*separators, *self._notes]) if self._notes else ""

    def _table(self, block: Block, whole: Block, region: Region) -> str:
        look, widths, style = self._setter.look, block["widths"], self._setter.look["table"]
        starts: dict[tuple[int, int], tuple[Block, bool]] = {}  # a place -> its cell, and if that begins here
        for row, column, cell in placed(block["cells"]):
            starts |= {(row + down, column): (cell, not down) for down in range(cell["rows"])}
        rows, heading = "", True
        for row, own in enumerate(block["cells"]):
            heading = heading and all(cell["header"] for cell in own)
            cells, column, keep = "", 0, heading or row + 1 < len(block["cells"]) <= _WHOLE_ROWS
            while column < len(widths):
                cell, begins = starts.get(
                    (row, column), ({"runs": [], "rows": 1, "columns": 1, "header": False}, True)
                )
                cells += self._cell(
                    cell, begins, heading, keep, sum(widths[column : column + cell["columns"]])
                )
                column += cell["columns"]
            rows += f"<w:tr><w:trPr><w:cantSplit/>{'<w:tblHeader/>' * heading}</w:trPr>{cells}</w:tr>"
        lines = "".join(self._setter.border(edge, look["rule"], 0.5) for edge in style["lines"])
        padding = markup.margins("tblCellMar", [style["padding"], style.get("side", 1.5)] * 2)
        spare_mm = (region.width_mm - sum(widths)) * (whole["columns"] == 1)
        left_mm = max(spare_mm / 2, 0) if whole["caption"]["align"] == "centre" else whole.get("left", 0)
        table = markup.table(widths, left_mm, rows, lines, padding, data=True, zebra=bool(style.get("zebra")))
        return table + markup.spacer(3.5)

    def _cell(self, cell: Block, begins: bool, heading: bool, keep: bool, width_mm: float) -> str:
        look, type_ = self._setter.look, self._types["cell"]._replace(bold=cell["header"])
        properties = f'<w:gridSpan w:val="{cell["columns"]}"/>' * (cell["columns"] > 1)
        properties += f'<w:vMerge w:val="{"restart" if begins else "continue"}"/>' * (cell["rows"] > 1)
        kind = look["table"]["head"] if heading else "plain"
        if kind == "rule":
            properties += f"<w:tcBorders>{self._setter.border('bottom', look['rule'], 0.75)}</w:tcBorders>"
        elif kind != "plain":
            properties += fill(look["accent" if kind == "solid" else "tint"])
        type_ = type_._replace(colour=WHITE) if kind == "solid" else type_
        align = (
            "centre"
            if cell["columns"] > 1
            else "right"
            if _FIGURE.fullmatch(plain_text(cell["runs"]))
            else "left"
        )
        align = cell.get("align", align)
        runs = self._runs(cell["runs"] if begins else [], type_)
        paragraph = markup.paragraph(KEEP * keep + self._setter.leading(type_) + JUSTIFY[align], runs)
        return markup.cell(width_mm, properties + '<w:vAlign w:val="center"/>', paragraph)
