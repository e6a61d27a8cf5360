"""English that reads like a report, a paper or a letter, from the phrases in assets/prose.yaml."""

import re
from itertools import count
from random import Random
from typing import Any

from merit.content import people
from merit.content.prose.markdown import Text
from merit.layouts.offer import FIELD, Block
from merit.layouts.prose import plain_text
from merit.patterns import expand
from merit.schema import asset

_ARTICLE = re.compile(r"\b([Aa]) (?=[aeio]|u[np]|8|1[18]\b)")
_MARKED = re.compile(r"(\*\*.+?\*\*|\*.+?\*)")


def invent(manner: str, words: int, rng: Random) -> Text:
    return _Author(manner, rng).write(words)


class _Author:
    def __init__(self, manner: str, rng: Random) -> None:
        data = asset("prose")
        self._rng, self._manner = rng, data["manners"][manner]
        topic = rng.choice(list(data["topics"].values()))
        self._phrases: dict[str, list[str]] = data["phrases"] | topic | self._manner["phrases"]
        self._unused: dict[str, list[str]] = {}
        self._numbers = {name: count(1) for name in ("table", "figure", "list")}
        self._names = people.names("english", {})
        self._stop = rng.choice([".", ":", " –"])
        self._figure = rng.choice(["Figure", "Figure", "Fig.", "Chart"])

    def _say(self, name: str) -> str:
        """No phrase of a sort comes again before all have come."""
        if name == "surname":
            return self._rng.choice(self._names.family["male"])
        unused = self._unused[name] = self._unused.get(name) or self._rng.sample(
            self._phrases[name], len(self._phrases[name])
        )
        return FIELD.sub(lambda match: self._say(match[1]), expand(unused.pop(), self._rng))

    def _line(self, name: str) -> str:
        text = _ARTICLE.sub(r"\1n ", self._say(name))
        return re.sub(r"^\**\w", lambda first: first[0].upper(), text)

    def _runs(self, name: str) -> list[Any]:
        parts = filter(None, _MARKED.split(self._line(name)))
        return [
            [part.strip("*"), "b" if part[:2] == "**" else "i" if part[0] == "*" else ""] for part in parts
        ]

    def _happens(self, what: str) -> bool:
        return bool(self._rng.random() < self._manner["chances"].get(what, 0))

    def _paragraph(self, first: str = "sentence") -> Block:
        runs = self._runs(first)
        for _ in range(self._rng.randint(*self._manner["sentences"]) - 1):
            runs += [{"note": self._runs("note")}] if self._happens("note") else []
            runs += [[" ", ""], *self._runs("sentence")]
        return {"runs": runs}

    def write(self, words: int) -> Text:
        rng, title = self._rng, self._line("title")
        blocks, numbered, section, part = [self._paragraph("opening")], self._happens("numbered"), 0, 0
        while sum(len(plain_text(block.get("runs", [])).split()) for block in blocks) < words:
            if self._happens("heading"):
                is_part = section > 0 and rng.random() < 0.4
                section, part = (section, part + 1) if is_part else (section + 1, 0)
                number = (f"{section}.{part} " if is_part else f"{section}. ") * numbered
                heading = number + self._line("subheading" if is_part else "heading")
                blocks.append({"heading": 1 + is_part, "runs": [[heading, ""]]})
            blocks.append(self._paragraph())
            for what, make in (
                ("list", self._list),
                ("table", self._table),
                ("figure", self._chart),
                ("quote", self._quote),
            ):
                if self._happens(what):
                    blocks += make()
                    break
        return Text(title, [*blocks, self._paragraph("closing")])

    def _quote(self) -> list[Block]:
        return [{"quote": True, "runs": self._runs("quotation")}]

    def _list(self) -> list[Block]:
        rng, sort = self._rng, self._rng.choice(["step", "point"])
        own = {"item": 0, "list": next(self._numbers["list"])} | ({"start": 1} if rng.random() < 0.4 else {})
        blocks: list[Block] = [{"runs": self._runs(f"before_{sort}s")}]
        for _ in range(rng.randint(2, 5)):
            blocks.append(own | {"runs": self._runs(sort)})
            inner = {"item": 1, "list": next(self._numbers["list"])}
            blocks += [inner | {"runs": self._runs("detail")} for _ in range(2 * (rng.random() < 0.1))]
        return blocks

    def _caption(self, place: str, label: str, name: str) -> Block:
        return {"caption": place, "runs": [[f"{label}{self._stop} ", "b"], *self._runs(name)]}

    def _chart(self) -> list[Block]:
        chart = self._rng.choice(["bars", "bars", "lines", "lines", "points", "pie", "network"])
        figure = {"figure": chart, "shape": round(self._rng.uniform(0.45, 0.75), 2)}
        return [
            figure,
            self._caption("below", f"{self._figure} {next(self._numbers['figure'])}", f"{chart}_caption"),
        ]

    def _table(self) -> list[Block]:
        rng = self._rng

        def cell(text: str, header: bool = False, rows: int = 1, columns: int = 1) -> Block:
            return {"runs": [[text, ""]], "header": header, "rows": rows, "columns": columns}

        def head(text: str) -> Block:
            return cell(text, True) | {"align": "right"}

        groups, each = rng.choice([(1, 2), (1, 3), (1, 4), (2, 2), (2, 2), (2, 3)])
        forms = [rng.choice(self._phrases["figure_form"]) for _ in range(each)] * groups
        names = [self._line("column") for _ in range(each)] * groups
        grouped, tall = rng.random() < 0.3, 1 + (groups > 1)
        stub = [cell(self._line(name), True, tall) for name in ["group_column"] * grouped + ["first_column"]]
        if groups > 1:
            first = rng.randint(2012, 2024)
            rows = [
                stub + [cell(str(first + n), True, columns=each) for n in range(groups)],
                list(map(head, names)),
            ]
        else:
            rows = [stub + list(map(head, names))]
        for _ in range(rng.randint(2, 3) if grouped else 1):
            length = rng.randint(2, 3) if grouped else rng.randint(3, 7)
            for at in range(length):
                label = [cell(self._line("group"), rows=length)] * (grouped and not at)
                figures = ["" if rng.random() < 0.04 else expand(form, rng) for form in forms]
                rows.append([*label, cell(self._line("row")), *map(cell, figures)])
        if rng.random() < 0.15:
            rows.append([cell(self._line("source"), columns=len(stub) + len(forms)) | {"align": "left"}])
        return [
            self._caption("above", f"Table {next(self._numbers['table'])}", "table_caption"),
            {"cells": rows},
        ]
