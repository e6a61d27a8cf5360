"""A drawn layout as the parts of a .docx, with nothing in it that the page does not use."""

import io
import re
import zipfile
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import count

from merit.layouts import markup
from merit.layouts.body import Writer
from merit.layouts.body_prose import SECTION, columns_of, section_end
from merit.layouts.markup import twips
from merit.layouts.offer import Block, Layout
from merit.layouts.styles import Lists, styles_part
from merit.layouts.writing import Region

_OPENXML = "http://schemas.openxmlformats.org"
_RELATIONS = f"{_OPENXML}/officeDocument/2006/relationships"
_NAMESPACES = (
    f'xmlns:w="{_OPENXML}/wordprocessingml/2006/main" xmlns:r="{_RELATIONS}" '
    f'xmlns:wp="{_OPENXML}/drawingml/2006/wordprocessingDrawing"'
)
_WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
# Word 2013's rules, under which a table's edge and not its text lines up with the margin.
_SETTINGS = (
    '<w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" '
    'w:val="15"/></w:compat>'
)


def build_docx(layout: Layout, picture: Callable[[str, Block], bytes]) -> bytes:
    """`picture` gives the PNG for a name such as `logo`, and the block that shows it."""
    (width, _), (_, right, _, left), lists = layout["size"], layout["margins"], Lists()
    writers = {part: Writer(layout["look"], lists) for part in ("document", "header", "footer")}
    body, dark = writers["document"], layout.get("ground", {}).get("tone") == "dark"
    content = (
        _ground(layout, body)
        + _sidebar(layout, body)
        + body.story(layout["body"], width - left - right, dark)
    )
    parts, references = {"settings": ("settings", _SETTINGS)}, ""
    for part, root, blocks in (("header", "hdr", layout.get("header")), ("footer", "ftr", layout["footer"])):
        if blocks:
            parts[part] = root, writers[part].story(blocks, width - left - right, dark)
            references += f'<w:{part}Reference w:type="default" r:id="{part}"/>'
    for part, xml in (("footnotes", body.prose.footnotes_part()), ("numbering", lists.numbering_part())):
        parts |= {part: (part, xml)} if xml else {}
    parts["styles"] = "styles", styles_part(layout, content + "".join(xml for _, xml in parts.values()))
    page = _page(layout["size"], layout["margins"], layout["foot"], layout.get("head", 0))
    section = references + '<w:type w:val="continuous"/>' * (SECTION in content) + page
    pictures = {part: writer.pictures for part, writer in writers.items() if writer.pictures}
    images = {name: picture(name, block) for shown in pictures.values() for name, block in shown.items()}
    # Columns at the end are the last section: an empty one after them could open an empty page.
    columns = columns_of(layout["body"][-1])
    content = content.removesuffix(section_end(columns)).replace(SECTION, section)
    return _pack(content, section + columns, parts, pictures, images)


def build_plain_docx(content: str, size_mm: Sequence[float], margin_mm: float) -> bytes:
    """A body without styles, footer or pictures."""
    return _pack(content, _page(size_mm, [margin_mm] * 4), {"settings": ("settings", _SETTINGS)}, {}, {})


def _page(
    size_mm: Sequence[float], margins_mm: Sequence[float], foot_mm: float = 0, head_mm: float = 0
) -> str:
    (width, height), (top, right, bottom, left) = size_mm, margins_mm
    turned = ' w:orient="landscape"' * (width > height)
    return (
        f'<w:pgSz w:w="{twips(width)}" w:h="{twips(height)}"{turned}/>'
        f'<w:pgMar w:top="{twips(top)}" w:right="{twips(right)}" w:bottom="{twips(bottom)}" '
        f'w:left="{twips(left)}" w:header="{twips(head_mm)}" w:footer="{twips(foot_mm)}" w:gutter="0"/>'
    )


def _pack(
    content: str,
    section: str,
    parts: dict[str, tuple[str, str]],
    pictures: Mapping[str, Collection[str]],
    images: Mapping[str, bytes],
) -> bytes:
    """`parts` are those beside the document, each with its root and XML. `pictures` are named by part."""
    links = [(name, name, f"{name}.xml") for name in parts]
    parts = parts | {"document": ("document", f"<w:body>{content}<w:sectPr>{section}</w:sectPr></w:body>")}
    files = {
        "[Content_Types].xml": _content_types(list(parts)),
        "_rels/.rels": _relationships([("document", "officeDocument", "word/document.xml")]),
        "word/_rels/document.xml.rels": _relationships(links + _images(pictures.get("document", ()))),
    }
    for part in sorted(pictures.keys() - {"document"}):
        files[f"word/_rels/{part}.xml.rels"] = _relationships(_images(pictures[part]))
    numbers = count(1)
    for name, (root, xml) in parts.items():
        numbered = re.sub('<wp:docPr id="1"', lambda _: f'<wp:docPr id="{next(numbers)}"', xml)
        files[f"word/{name}.xml"] = f"<w:{root} {_NAMESPACES}>{numbered}</w:{root}>"
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:  # a bare ZipInfo has a fixed date
        for name, xml in files.items():
            declared = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n' + xml
            archive.writestr(zipfile.ZipInfo(name), declared, zipfile.ZIP_DEFLATED, 1)
        for name, png in images.items():
            archive.writestr(zipfile.ZipInfo(f"word/media/{name}.png"), png)
    return buffer.getvalue()


def _ground(layout: Layout, writer: Writer) -> str:
    if "ground" not in layout:
        return ""
    writer.pictures["ground"] = layout["ground"]
    drawing = markup.picture("ground", "background", layout["ground"]["size"], behind=True)
    return markup.paragraph('<w:spacing w:line="20" w:lineRule="exact"/>', drawing)


def _sidebar(layout: Layout, writer: Writer) -> str:
    """A table that floats in the margin, so that the body beside it can still run onto more pages."""
    if "sidebar" not in layout:
        return ""
    cell, x_mm = layout["sidebar"]["cell"], layout["sidebar"]["x"]
    cell = cell | {"blocks": [{"space": layout["margins"][0]}, *cell["blocks"]]}
    floating = f'<w:tblpPr w:vertAnchor="page" w:horzAnchor="page" w:tblpX="{twips(x_mm) + 1}" w:tblpY="1"/>'
    tall = f'<w:trPr><w:trHeight w:val="{twips(layout["size"][1]) - 10}" w:hRule="exact"/></w:trPr>'
    row = f"<w:tr>{tall}{writer.cell(cell, Region(cell['width']))}</w:tr>"
    return markup.table([cell["width"]], 0, row, floating=floating) + markup.spacer(0)


def _images(names: Collection[str]) -> list[tuple[str, str, str]]:
    return [(name, "image", f"media/{name}.png") for name in names]


def _relationships(links: list[tuple[str, str, str]]) -> str:
    inside = "".join(
        f'<Relationship Id="{i}" Type="{_RELATIONS}/{kind}" Target="{to}"/>' for i, kind, to in links
    )
    return f'<Relationships xmlns="{_OPENXML}/package/2006/relationships">{inside}</Relationships>'


def _content_types(parts: list[str]) -> str:
    types = {name: f"{_WORD_TYPE}.{'document.main' if name == 'document' else name}+xml" for name in parts}
    overrides = "".join(
        f'<Override PartName="/word/{name}.xml" ContentType="{types[name]}"/>' for name in parts
    )
    return (
        f'<Types xmlns="{_OPENXML}/package/2006/content-types">'
        '<Default Extension="png" ContentType="image/png"/>'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f"{overrides}</Types>"
    )
