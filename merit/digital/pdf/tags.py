"""What the tags of a tagged PDF say of a piece of text."""

from functools import lru_cache

from merit.digital.docx.roles import Role
from merit.digital.pdf.device import TagPath
from merit.model import RegionType

_TYPES: dict[str, RegionType] = {
    "Title": "title",
    "Caption": "caption",
    "Note": "footnote",
    "FENote": "footnote",
    "Formula": "formula",
    "Figure": "picture",
    "LI": "list_item",
}
_HEADINGS = {"H": 1} | {f"H{level}": level for level in range(1, 7)}
_BLOCKS = {"P", "TD", "TH", "TOCI", "BlockQuote", "BibEntry", *_TYPES, *_HEADINGS}


@lru_cache(4096)
def block_of(tags: TagPath) -> TagPath:
    """The path of the paragraph or the like that holds the text. A list item is one block with its label."""
    names = [name for _, name in tags]
    ends = [end for end, name in enumerate(names, 1) if name in _BLOCKS]
    while len(ends) > 1 and (names[ends[-2] - 1], names[ends[-1] - 1]) in (
        ("LI", "P"),
        ("P", "Formula"),
        ("Figure", "P"),
    ):
        ends.pop()
    return tags[: ends[-1]] if ends else ()


def role_of(block: TagPath) -> Role:
    names = [name for _, name in block]
    for name in reversed(names):
        if name in _HEADINGS:
            return Role("section_header", _HEADINGS[name])
        if name in _TYPES:
            return Role(_TYPES[name], max(1, names.count("L")) if name == "LI" else None)
    # Most writers tag as a paragraph whatever has no style.
    return Role("text", stated=False)


def cell_of(block: TagPath) -> tuple[TagPath, TagPath, int, bool] | None:
    """In a table: its path, the row's path, the cell's place in the row, and whether it is a header."""
    names = [name for _, name in block]
    at = next((index for index, name in enumerate(names) if name in ("TD", "TH")), None)
    if at is None or "Table" not in names[:at]:
        return None
    return (
        block[: names.index("Table") + 1],
        block[:at],
        block[at][0],
        names[at] == "TH" or "THead" in names[:at],
    )
