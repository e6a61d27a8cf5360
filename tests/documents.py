"""Small Word documents for tests, and ways to read what was printed."""

import docx
from docx.oxml import parse_xml
from docx.shared import Pt

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" '
    'xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing" '
    'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" '
    'xmlns:wps="http://schemas.microsoft.com/office/word/2010/wordprocessingShape"'
)


def document(*paragraphs):
    """A paragraph is a string, or a list of strings that become its runs."""
    made = docx.Document()
    made.styles["Normal"].font.name = "Calibri"
    made.styles["Normal"].font.size = Pt(12)
    for runs in paragraphs:
        paragraph = made.add_paragraph()
        for text in [runs] if isinstance(runs, str) else runs:
            paragraph.add_run(text)
    return made


def table(made, rows, style="Table Grid"):
    grid = made.add_table(len(rows), len(rows[0]), style=style)
    for cells, texts in zip(grid.rows, rows, strict=True):
        for cell, text in zip(cells.cells, texts, strict=True):
            cell.text = text
    return grid


def xml(tag, inside="", attributes=""):
    return parse_xml(f"<w:{tag} {NAMESPACES} {attributes}>{inside}</w:{tag}>")


def text_box(made, lines, *, at_mm=(20, 60), size_mm=(60, 20), fill=None, turn=""):
    """A box of fixed size, placed from the corner of the page."""
    (x, y), (width, height) = ([round(mm * 36000) for mm in pair] for pair in (at_mm, size_mm))
    paint = f'<a:solidFill><a:srgbClr val="{fill}"/></a:solidFill>' if fill else "<a:noFill/>"
    content = "".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in lines) or "<w:p/>"
    drawing = f"""<w:drawing><wp:anchor behindDoc="0" simplePos="0" relativeHeight="9" locked="0"
      layoutInCell="1" allowOverlap="1"><wp:simplePos x="0" y="0"/>
      <wp:positionH relativeFrom="page"><wp:posOffset>{x}</wp:posOffset></wp:positionH>
      <wp:positionV relativeFrom="page"><wp:posOffset>{y}</wp:posOffset></wp:positionV>
      <wp:extent cx="{width}" cy="{height}"/><wp:wrapNone/><wp:docPr id="1" name="Box {x} {y}"/>
      <a:graphic><a:graphicData uri="http://schemas.microsoft.com/office/word/2010/wordprocessingShape"><wps:wsp>
      <wps:cNvSpPr txBox="1"/><wps:spPr>
      <a:xfrm><a:off x="0" y="0"/><a:ext cx="{width}" cy="{height}"/></a:xfrm>
      <a:prstGeom prst="rect"><a:avLst/></a:prstGeom>{paint}<a:ln><a:noFill/></a:ln></wps:spPr>
      <wps:txbx><w:txbxContent>{content}</w:txbxContent></wps:txbx>
      <wps:bodyPr {turn}><a:noAutofit/></wps:bodyPr>
      </wps:wsp></a:graphicData></a:graphic></wp:anchor></w:drawing>"""
    choice = (
        '<mc:AlternateContent xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006">'
        f'<mc:Choice Requires="wps">{drawing}</mc:Choice></mc:AlternateContent>'
    )
    (made.paragraphs or [made.add_paragraph()])[0]._p.append(xml("r", choice))


def entities(printed):
    return [entity for page in printed.pages for entity in page.annotation["form"]]


def pairs(printed):
    """(text, field) of each entity, in order."""
    return [(entity["text"], entity.get("field")) for entity in entities(printed)]


def equation(inside):
    namespace = "http://schemas.openxmlformats.org/officeDocument/2006/math"
    return parse_xml(f'<m:oMath xmlns:m="{namespace}">{inside}</m:oMath>')
