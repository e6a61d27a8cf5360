"""The few WordprocessingML elements that generated layouts are made of."""

import re
from collections.abc import Sequence
from html import escape
from itertools import accumulate

from merit.layouts.looks import Type
from merit.layouts.offer import FIELD, PAGE_FIELDS

WHITE = "FFFFFF"
ZEBRA_STYLE = "Striped"
_EMU_PER_MM = 36000
_BREAKS = {"\t": "<w:tab/>", "\n": "<w:br/>"}
_STROKES = {"solid": "single", "dashed": "dashSmallGap", "dotted": "dotted", "double": "double"}
_PIECES = re.compile(r"([\t\n]|\{pages?\})")
_DRAWINGML = "http://schemas.openxmlformats.org/drawingml/2006"


def twips(mm: float) -> int:
    return round(mm * 1440 / 25.4)


def fonts(name: str) -> str:
    return f'<w:rFonts w:ascii="{name}" w:hAnsi="{name}" w:cs="{name}"/>'


def run_properties(type_: Type, default: Type) -> str:
    """Every run states its colour, which spares the digital stage a second layout."""
    return (
        (fonts(type_.font) if type_.font != default.font else "")
        + "<w:b/>" * type_.bold
        + "<w:i/>" * type_.italic
        + f'<w:color w:val="{type_.colour}"/>'
        + f'<w:w w:val="{type_.stretch}"/>' * (type_.stretch != 100)
        + f'<w:sz w:val="{round(2 * type_.size_pt)}"/>' * (type_.size_pt != default.size_pt)
    )


def run(text: str, type_: Type, default: Type) -> str:
    properties = run_properties(type_, default)
    contents = (content for piece in _PIECES.split(text) if piece for content in _contents(piece))
    return "".join(f"<w:r><w:rPr>{properties}</w:rPr>{content}</w:r>" for content in contents)


def _contents(piece: str) -> list[str]:
    """The insides of the runs that print a piece of text."""
    if FIELD.fullmatch(piece) and piece[1:-1] in PAGE_FIELDS:
        begin, end = (f'<w:fldChar w:fldCharType="{kind}"/>' for kind in ("begin", "end"))
        return [begin, f"<w:instrText>{PAGE_FIELDS[piece[1:-1]]}</w:instrText>", end]
    tagged = FIELD.sub(_printing, escape(piece, quote=False))
    return [_BREAKS.get(piece) or f'<w:t xml:space="preserve">{tagged}</w:t>']


def _printing(field: re.Match[str]) -> str:
    group, optional, _ = field[1].rpartition("?")
    printed = f"{{{{ {field[1].replace('?', '')} }}}}"
    return f"{{% if {condition(group)} %}}{printed}{{% endif %}}" if optional else printed


def condition(reference: str) -> str:
    """Whether a document has a field: `a?.b` is `a and a.b`."""
    return " and ".join(accumulate(reference.split("?")))


def or_empty(reference: str) -> str:
    """A list, in a group that may be absent."""
    return f"({condition(reference)} or [])" if "?" in reference else reference


def paragraph(properties: str, runs: str) -> str:
    return f"<w:p><w:pPr>{properties}</w:pPr>{runs}</w:p>"


def spacer(height_mm: float, before: str = "", after: str = "") -> str:
    """An empty paragraph of an exact height. `before` and `after` are properties, in the schema's order."""
    return paragraph(
        f'{before}<w:spacing w:line="{max(20, twips(height_mm))}" w:lineRule="exact"/>{after}', ""
    )


def tag(statement: str) -> str:
    return f"<w:p><w:r><w:t>{{%{statement} %}}</w:t></w:r></w:p>"


def row_tag(statement: str) -> str:
    return f"<w:tr><w:tc>{tag('tr ' + statement)}</w:tc></w:tr>"


def rows_if(reference: str | None, rows: str) -> str:
    return row_tag(f"if {condition(reference)}") + rows + row_tag("endif") if reference else rows


def border(edge: str, colour: str, weight_pt: float, space_pt: int = 0, stroke: str = "solid") -> str:
    line = f'w:val="{_STROKES[stroke]}" w:sz="{round(8 * weight_pt)}"'
    return f'<w:{edge} {line} w:space="{space_pt}" w:color="{colour}"/>'


def fill(colour: str) -> str:
    return f'<w:shd w:val="clear" w:color="auto" w:fill="{colour}"/>'


def margins(element: str, padding_mm: Sequence[float]) -> str:
    top, right, bottom, left = padding_mm
    sides = (("top", top), ("left", left), ("bottom", bottom), ("right", right))
    inside = "".join(f'<w:{side} w:w="{twips(mm)}" w:type="dxa"/>' for side, mm in sides)
    return f"<w:{element}>{inside}</w:{element}>"


def cell(width_mm: float, properties: str, content: str) -> str:
    return f'<w:tc><w:tcPr><w:tcW w:w="{twips(width_mm)}" w:type="dxa"/>{properties}</w:tcPr>{content}</w:tc>'


def table(
    widths_mm: Sequence[float],
    left_mm: float,
    rows: str,
    borders: str = "",
    padding: str = margins("tblCellMar", [0] * 4),
    *,
    data: bool = False,
    zebra: bool = False,
    floating: str = "",
) -> str:
    """Its caption says whether it holds `data`, or only places blocks."""
    properties = (
        f'<w:tblStyle w:val="{ZEBRA_STYLE}"/>' * zebra
        + f'{floating}<w:tblW w:w="{sum(map(twips, widths_mm))}" w:type="dxa"/>'
        + f'<w:tblInd w:w="{twips(left_mm)}" w:type="dxa"/>'
        + (f"<w:tblBorders>{borders}</w:tblBorders>" if borders else "")
        + f'<w:tblLayout w:type="fixed"/>{padding}'
        + '<w:tblLook w:val="0420" w:firstRow="1" w:noHBand="0" w:noVBand="1"/>' * zebra
        + f'<w:tblCaption w:val="{"data" if data else "layout"}"/>'
    )
    grid = "".join(f'<w:gridCol w:w="{twips(width)}"/>' for width in widths_mm)
    return f"<w:tbl><w:tblPr>{properties}</w:tblPr><w:tblGrid>{grid}</w:tblGrid>{rows}</w:tbl>"


def picture(relationship: str, description: str, size_mm: Sequence[float], *, behind: bool = False) -> str:
    """A picture in the line, or `behind` the text in the page's top left corner."""
    extent = f'cx="{round(size_mm[0] * _EMU_PER_MM)}" cy="{round(size_mm[1] * _EMU_PER_MM)}"'
    frame, opening = "inline", f"><wp:extent {extent}/>"
    if behind:
        corner = "".join(
            f'<wp:position{axis} relativeFrom="page"><wp:posOffset>0</wp:posOffset></wp:position{axis}>'
            for axis in "HV"
        )
        frame, opening = (
            "anchor",
            (
                ' simplePos="0" relativeHeight="1" behindDoc="1" locked="0" layoutInCell="0"'
                ' allowOverlap="1">'
                f'<wp:simplePos x="0" y="0"/>{corner}<wp:extent {extent}/><wp:wrapNone/>'
            ),
        )
    return (
        f'<w:r><w:drawing><wp:{frame} distT="0" distB="0" distL="0" distR="0"{opening}'
        f'<wp:docPr id="1" name="{relationship}" descr="{escape(description)}"/>'
        f'<a:graphic xmlns:a="{_DRAWINGML}/main"><a:graphicData uri="{_DRAWINGML}/picture">'
        f'<pic:pic xmlns:pic="{_DRAWINGML}/picture">'
        f'<pic:nvPicPr><pic:cNvPr id="0" name="{relationship}"/><pic:cNvPicPr/></pic:nvPicPr>'
        f'<pic:blipFill><a:blip r:embed="{relationship}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>'
        f'<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {extent}/></a:xfrm>'
        '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr>'
        f"</pic:pic></a:graphicData></a:graphic></wp:{frame}></w:drawing></w:r>"
    )


def indent(left_mm: float, right_mm: float = 0, hanging_mm: float = 0) -> str:
    """A negative `hanging_mm` indents the first line."""
    if not (left_mm or right_mm or hanging_mm):
        return ""
    first = f'w:{"hanging" if hanging_mm >= 0 else "firstLine"}="{twips(abs(hanging_mm))}"'
    return f'<w:ind w:left="{twips(left_mm)}" w:right="{twips(right_mm)}" {first}/>'
