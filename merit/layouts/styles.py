"""Word's own styles, by which a layout tells what each paragraph is. They format nothing: its runs do."""

from merit.layouts import markup
from merit.layouts.offer import Layout

_NAMES = {"Title": "Title", **{f"Heading{level}": f"heading {level}" for level in range(1, 7)}}


def use(style: str | None) -> str:
    return f'<w:pStyle w:val="{style}"/>' if style else ""


def _paragraph_style(style: str) -> str:
    level = f'<w:outlineLvl w:val="{int(style[-1]) - 1}"/>' if style.startswith("Heading") else ""
    return (
        f'<w:style w:type="paragraph" w:styleId="{style}"><w:name w:val="{_NAMES[style]}"/>'
        f'<w:basedOn w:val="Normal"/><w:qFormat/><w:pPr>{level}</w:pPr></w:style>'
    )


def styles_part(layout: Layout, stories: str) -> str:
    """The styles that the XML of `stories` uses."""
    look = layout["look"]
    font, size_pt, *_ = look["types"]["body"]
    language = layout["locale"].replace("_", "-")
    styles = (
        f'<w:docDefaults><w:rPrDefault><w:rPr>{markup.fonts(font)}<w:sz w:val="{round(2 * size_pt)}"/>'
        f'<w:lang w:val="{language}"/></w:rPr></w:rPrDefault><w:pPrDefault/></w:docDefaults>'
        '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/></w:style>'
    )
    styles += "".join(_paragraph_style(style) for style in _NAMES if use(style) in stories)
    if look["table"].get("zebra"):
        styles += (
            f'<w:style w:type="table" w:styleId="{markup.ZEBRA_STYLE}"><w:name w:val="{markup.ZEBRA_STYLE}"/>'
            '<w:tblPr><w:tblStyleRowBandSize w:val="1"/></w:tblPr><w:tblStylePr w:type="band2Horz">'
            f"<w:tcPr>{markup.fill(look['tint'])}</w:tcPr></w:tblStylePr></w:style>"
        )
    return styles
