"""What an image shows, in reading order, as Markdown."""

import re
from collections.abc import Iterator

from merit.dataset.examples import Example
from merit.dataset.passages import MATH, Passages
from merit.dataset.tables import table_of
from merit.model import Region

_PICTURE = "<!-- image -->"
_DEEPEST_HEADING = 6
_RUNS_ON = ("text", "list_item")
_ASIDES = ("picture", "caption", "table", "footnote", "page_header", "page_footer")  # may part a paragraph
_BULLET = re.compile(r"(?:[^\w\s☐☑☒\x00]|o)(?:\s+|$)|[•◦▪■●]")  # any sign that stands alone, but a checkbox
_NUMBER = re.compile(r"(\d{1,9}[.)])(?:\s+|$)")
# Only what a Markdown reader would take for markup, so that the text stays close to what is printed.
_INLINE = re.compile(
    r"""[`*]|\\(?=[!-/:-@\[-`{-~]|$)|(?<![^\W_])_|_(?![^\W_])|~(?=~)|\](?=[(:])|<(?=\S)|&(?=\#?\w+;)"""
    r"|\$(?=\$|\S[^$]*(?<!\s)\$(?!\d))",  # as Pandoc finds equations, so that prices stay as they are
)
_OPENS_BLOCK = re.compile(r"^(?:\d+(?=[.)](?: |$))|(?=[#>]|[-+](?: |$)|[-=:|][-=:| ]*$))")


def markdown(example: Example) -> str:
    passages, text = Passages(example, latex=True), ""
    indents: list[tuple[int, int]] = []  # of the open lists: level, and where an item's text starts
    for kind, parts in _paragraphs(example):
        region, own = parts[0], passages.text(parts)
        if kind == "list_item" and own and not region.get("continued"):
            between = "\n" if indents else "\n\n"
            text += between + _list_item(own, region.get("level", 1), indents)
        else:
            indents.clear()
            text += "".join(
                f"\n\n{block}" for block in _blocks(kind, region, own, passages, example) if block
            )
        if boxes := " ".join(filter(None, map(passages.boxes_after, parts))):
            indents.clear()
            text += f"\n\n{boxes}"
    return (text + " ".join(passages.unplaced)).strip()


def _paragraphs(example: Example) -> list[tuple[str, list[Region]]]:
    """The regions by their type, with a paragraph that runs on into the next column as one."""
    found: list[tuple[str, list[Region]]] = []
    for region in example.regions:
        if (kind := example.map.type_of(region)) is None:
            continue
        last = next((one for one in reversed(found) if one[1][0]["type"] not in _ASIDES), None)
        if region.get("continued") and region["type"] in _RUNS_ON and last and last[0] == kind:
            last[1].append(region)
        else:
            found.append((kind, [region]))
    return found


def _blocks(kind: str, region: Region, text: str, passages: Passages, example: Example) -> Iterator[str]:
    if kind == "table" and (table := table_of(region, passages, example.size_px)).cells:
        yield table.html()
    elif kind == "formula" and region.get("latex") and example.shows_all_of(region):
        yield f"$${' '.join(region['latex'].split())}$$"
    elif kind in ("title", "section_header") and text:
        depth = 1 if kind == "title" else min(1 + region.get("level", 1), _DEEPEST_HEADING)
        yield f"{'#' * depth} " + re.sub(r"(?<!\S)#(?=#*$)", r"\\#", _inline(text))
    else:
        yield from [_PICTURE] * (kind == "picture")
        yield escaped(text)


def _list_item(text: str, level: int, indents: list[tuple[int, int]]) -> str:
    """A printed number is its marker. Any bullet is a dash, and a marker such as `a)` stays in the text."""
    number, bullet = _NUMBER.match(text), _BULLET.match(text)
    marker = number[1] if number else "-"
    text = text[match.end() :] if (match := number or bullet) else text
    opens = not indents or indents[-1][0] < level
    while indents and indents[-1][0] >= level:
        indents.pop()
    start = indents[-1][1] if indents else 0
    # Markdown lets only a list that starts at 1 follow a line of text.
    gap = "\n" if opens and indents and marker[:-1] not in ("", "1") else ""
    indents.append((level, start + len(marker) + 1))
    return f"{gap}{' ' * start}{marker} {escaped(text)}"


def escaped(text: str) -> str:
    return _OPENS_BLOCK.sub(r"\g<0>\\", _inline(text))


def _inline(text: str) -> str:
    """Every second part is an equation."""
    parts = text.split(MATH)
    parts[::2] = [_INLINE.sub(r"\\\g<0>", part) for part in parts[::2]]
    return "$".join(parts)
