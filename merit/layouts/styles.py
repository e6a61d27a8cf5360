"""Word's own styles, by which a layout tells what each paragraph is. They format nothing: its runs do."""

from merit.layouts import markup
from merit.layouts.looks import Type
from merit.layouts.offer import Layout

BULLETS = ["•", "•", "•", "–"]
NUMBERED = "1."  # in place of a bullet
LIST_INDENT_MM = 5.5
LIST_LEVELS = 9
NOTE_NUMBER = '<w:rStyle w:val="FootnoteReference"/>'
_NAMES = {
    "Title": "Title",
    **{f"Heading{level}": f"heading {level}" for level in range(1, 7)},
    "Caption": "caption",
    "ListParagraph": "List Paragraph",
    "FootnoteText": "footnote text",
    "Quote": "Quote",
}


class Lists:
    """A document's bulleted and numbered lists."""

    def __init__(self) -> None:
        self._lists: list[tuple[str, Type, int]] = []

    def add(self, bullet: str, type_: Type, start: int = 1) -> int:
        self._lists.append((bullet, type_, start))
        return len(self._lists)

    def numbering_part(self) -> str:
        forms = uses = ""
        for number, (bullet, type_, start) in enumerate(self._lists, 1):
            properties = markup.run_properties(type_, type_._replace(font="", size_pt=0))
            levels = "".join(
                f'<w:lvl w:ilvl="{level}"><w:start w:val="{start}"/>'
                f'<w:numFmt w:val="{"decimal" if bullet == NUMBERED else "bullet"}"/>'
                f'<w:lvlText w:val="{f"%{level + 1}." if bullet == NUMBERED else bullet}"/>'
                f'<w:lvlJc w:val="left"/><w:rPr>{properties}</w:rPr></w:lvl>'
                for level in range(LIST_LEVELS)
            )
            forms += f'<w:abstractNum w:abstractNumId="{number}">{levels}</w:abstractNum>'
            uses += f'<w:num w:numId="{number}"><w:abstractNumId w:val="{number}"/></w:num>'
        return forms + uses


def listed(number: int, level: int) -> str:
    return f'<w:numPr><w:ilvl w:val="{min(level, LIST_LEVELS - 1)}"/><w:numId w:val="{number}"/></w:numPr>'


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
    if NOTE_NUMBER in stories:
        styles += (
            '<w:style w:type="character" w:styleId="FootnoteReference"><w:name w:val="footnote reference"/>'
            '<w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>'
        )
    if look["table"].get("zebra"):
        styles += (
            f'<w:style w:type="table" w:styleId="{markup.ZEBRA_STYLE}"><w:name w:val="{markup.ZEBRA_STYLE}"/>'
            '<w:tblPr><w:tblStyleRowBandSize w:val="1"/></w:tblPr><w:tblStylePr w:type="band2Horz">'
            f"<w:tcPr>{markup.fill(look['tint'])}</w:tcPr></w:tblStylePr></w:style>"
        )
    return styles
