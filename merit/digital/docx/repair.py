"""Loops and conditions can leave what Word's format forbids."""

from lxml import etree

from merit.digital.docx import wordml
from merit.digital.docx.wordml import Element, W

_DRAWING_ID = "{http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing}docPr"
_NAMES = {"w": W.strip("{}")}
_ROW_WIDTH = etree.XPath(
    "count(w:tc[not(w:tcPr/w:gridSpan)]) + sum(w:tc/w:tcPr/w:gridSpan/@w:val)"
    " + sum(w:trPr/w:gridBefore/@w:val) + sum(w:trPr/w:gridAfter/@w:val)",
    namespaces=_NAMES,
)
_EMPTY_TABLES = etree.XPath("//w:tbl[not(.//w:tr)]", namespaces=_NAMES)
_OPEN_CELLS = etree.XPath("//w:tc[not(*[last()][self::w:p or self::w:bookmarkEnd])]", namespaces=_NAMES)
_MERGED_AWAY = etree.XPath("//w:tc[w:tcPr/w:vMerge[not(@w:val='restart')]]/w:p/w:r", namespaces=_NAMES)


def repair(root: Element) -> None:
    for element in _EMPTY_TABLES(root) + _MERGED_AWAY(root):  # a merged cell shows its first part only
        wordml.remove(element)
    for grid in root.iter(W + "tblGrid"):
        _fit_grid(grid)
    for cell in _OPEN_CELLS(root):
        etree.SubElement(cell, wordml.P)
    for number, drawing in enumerate(root.iter(_DRAWING_ID), 1):
        drawing.set("id", str(number))


def _fit_grid(grid: Element) -> None:
    """After a loop over cells, give the grid as many columns as the widest row, in the same total width."""
    columns = grid.findall(W + "gridCol")
    count = int(max(map(_ROW_WIDTH, grid.getparent().iterchildren(W + "tr")), default=0))
    if not columns or count in (0, len(columns)):
        return
    widths = [float(column.get(W + "w", 0)) for column in columns]
    if count > len(widths):
        widths = [width * len(widths) / count for width in widths] + [sum(widths) / count] * (
            count - len(widths)
        )
    else:
        widths = [width + sum(widths[count:]) // count for width in widths[:count]]
    grid[:] = [grid.makeelement(W + "gridCol", {W + "w": str(int(width))}) for width in widths]
