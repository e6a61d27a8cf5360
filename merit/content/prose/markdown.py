"""A Markdown or text file as the blocks of `merit.layouts.prose`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

import lxml.html
from lxml.etree import ParserError
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from merit import resources
from merit.errors import MeritError
from merit.files import read_text
from merit.images import open_image
from merit.layouts.offer import Block
from merit.layouts.prose import plain_text

SUFFIXES = (".md", ".markdown", ".txt")
MAX_MB = 8
_MOST_SPAN = 50
_EMPHASIS = {"strong": "b", "em": "i"}
# Control characters, which XML cannot hold, and emoji, which no outline font has.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\ufe0f\ufffe\uffff\U0001f000-\U0001faff]")
_Runs = list[Any]


class Text(NamedTuple):
    title: str
    blocks: list[Block]


def read_prose(path: Path) -> Text:
    """Its title is its opening heading, or else its name."""
    source = _UNPRINTABLE.sub("", read_text(path, MAX_MB))
    if path.suffix.lower() == ".txt":
        parts = re.split(r"\n\s*\n", source.strip())
        lines = parts if len(parts) > 1 else source.splitlines()  # without empty lines, each is a paragraph
        blocks: list[Block] = [{"runs": [[" ".join(line.split()), ""]]} for line in lines if line.strip()]
    else:
        parser = MarkdownIt().enable(["table", "strikethrough"]).use(footnote_plugin).use(front_matter_plugin)
        blocks = _Reader(path, SyntaxTreeNode(parser.parse(source))).read()
    title = re.sub(r"[\s_-]+", " ", path.stem).strip().capitalize()
    if len(blocks) > 1 and blocks[0].get("heading") == 1:
        title = " ".join(plain_text(blocks.pop(0)["runs"]).split())
    if not blocks:
        raise MeritError(f"{path}: holds no text")
    above = min((block["heading"] for block in blocks if "heading" in block), default=1) - 1
    return Text(title, [b | {"heading": b["heading"] - above} if "heading" in b else b for b in blocks])


class _Reader:
    def __init__(self, path: Path, root: SyntaxTreeNode) -> None:
        self._path, self._root, self._lists = path, root, count()
        self._notes = {node.meta["id"]: node for node in root.walk() if node.type == "footnote"}

    def read(self) -> list[Block]:
        blocks = self._blocks(self._root, {})
        return [block for block in blocks if "runs" not in block or plain_text(block["runs"]).strip()]

    def _blocks(self, parent: SyntaxTreeNode, setting: Block) -> Iterator[Block]:
        """`setting` says that a paragraph here is a quotation or an item."""
        for node in parent.children:
            match node.type:
                case "heading":
                    yield {"heading": int(node.tag[1]), "runs": self._runs(node)}
                case "paragraph":
                    yield {"runs": self._runs(node)} | setting
                    for image in (one for one in node.walk() if one.type == "image"):
                        yield from self._figure(image)
                    setting = {} if "item" in setting else setting  # an item has one bullet
                case "blockquote":
                    yield from self._blocks(node, {"quote": True})
                case "bullet_list" | "ordered_list":
                    depth = sum(1 for _ in _holders(node, "list_item"))
                    item = {"item": depth, "list": next(self._lists)}
                    item |= {"start": int(node.attrs.get("start", 1))} if node.type == "ordered_list" else {}
                    for entry in node.children:
                        yield from self._blocks(entry, item)
                case "fence" | "code_block":
                    yield {"code": True, "runs": [[node.content.expandtabs(4).rstrip(), ""]]}
                case "table":
                    rows = (row for part in node.children for row in part.children)
                    yield {
                        "cells": [
                            [_cell(self._runs(one), one.type == "th") for one in row.children] for row in rows
                        ]
                    }
                case "html_block":
                    yield from _html(node.content)

    def _runs(self, parent: SyntaxTreeNode, emphasis: str = "", in_note: bool = False) -> _Runs:
        runs: _Runs = []
        for node in parent.children:
            if node.type in ("text", "code_inline"):
                runs.append([node.content.replace("\t", " "), emphasis + "c" * (node.type == "code_inline")])
            elif node.type in ("softbreak", "hardbreak") or re.match(
                r"<br\b", node.content if node.type == "html_inline" else ""
            ):
                runs.append([" " if node.type == "softbreak" else "\n", emphasis])
            elif node.type == "footnote_ref" and not in_note and node.meta["id"] in self._notes:
                runs.append({"note": self._runs(self._notes[node.meta["id"]], in_note=True)})
            elif node.type != "image":
                runs += [[" ", ""]] * (node.type == "paragraph" and bool(runs))
                runs += self._runs(node, emphasis + _EMPHASIS.get(node.type, ""), in_note)
        return runs

    def _figure(self, image: SyntaxTreeNode) -> Iterator[Block]:
        """Only a picture in the file's own folder, or below it, is shown. Nothing is fetched."""
        folder = self._path.resolve().parent
        with suppress(MeritError, OSError, ValueError):
            file = (folder / unquote(str(image.attrs["src"]))).resolve()
            if file.is_relative_to(folder) and file.is_file():
                with open_image(file) as picture:
                    shape = round(picture.height / picture.width, 4)
                yield {"figure": resources.reference(file), "shape": shape}
                yield {"caption": "below", "runs": self._runs(image)}


def _holders(node: SyntaxTreeNode, kind: str) -> Iterator[SyntaxTreeNode]:
    while node.parent:
        node = node.parent
        yield from [node] * (node.type == kind)


def _cell(runs: _Runs, header: bool, rows: int = 1, columns: int = 1) -> Block:
    return {"runs": runs, "header": header, "rows": rows, "columns": columns}


def _html(source: str) -> Iterator[Block]:
    """Tables, which alone can have spans in Markdown. Other HTML is left out."""
    with suppress(ParserError):
        for table in lxml.html.document_fromstring(source).xpath("//table[not(ancestor::table)]"):
            for caption in table.findall("caption"):
                yield {"caption": "above", "runs": _html_text(caption)}
            rows = [row.xpath("th|td") for row in table.xpath("tr|*/tr")]
            cells = [
                [
                    _cell(
                        _html_text(one),
                        one.tag == "th",
                        min(_span(one, "rowspan"), len(rows) - at),
                        _span(one, "colspan"),
                    )
                    for one in row
                ]
                for at, row in enumerate(rows)
            ]
            yield from [{"cells": cells}] * any(cells)


def _html_text(element: Any) -> _Runs:
    return [[" ".join(_UNPRINTABLE.sub("", " ".join(element.itertext())).split()), ""]]


def _span(cell: Any, attribute: str) -> int:
    stated = cell.get(attribute, "1").strip()
    return min(max(int(stated), 1), _MOST_SPAN) if stated.isdecimal() else 1
