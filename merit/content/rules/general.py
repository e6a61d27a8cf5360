"""The general grammar: the parts of assets/layouts/grammars/general.yaml, made of whatever the rules have."""

from functools import cache
from itertools import groupby
from typing import Any

from merit import schema
from merit.content.rules.samples import Sampled
from merit.layouts.grammar import SHIPPED, Grammar, Node
from merit.layouts.paper import paper

_Node = dict[str, Any]
_CHARACTER_MM = 1.55  # in small type
_SENTENCE = 45  # characters, from which a value gets lines of its own
_NARROW_MM = 125  # on less, nothing stands side by side
_ABREAST = 3
_FORMS = ["columns", "columns", "inline", "colons", "grid"]
_ADDRESS = ("address", "street", "town", "city", "postcode", "region", "country")


@cache
def _frame() -> Grammar:
    return schema.load(SHIPPED / "general.yaml", Grammar)


def general_grammar(found: Sampled, order: list[str], paper_name: str, has_prose: bool) -> Grammar:
    """It prints every field once. `order` has the top-level fields as the rules give them."""
    sheet = paper(paper_name)
    parts = _Parts(found, sheet.width_mm)
    names = [name for name in order if name in found.samples or name in found.lists or name in found.groups]
    names = [name for name in names if name != "title" or name not in found.samples]
    issuer = next((name for name in names if f"{name}.name" in found.steady & found.samples.keys()), None)
    names = [name for name in names if name != issuer]
    first = next((at for at, name in enumerate(names) if name in found.lists), len(names))
    details = [name for name in names[:first] if name in found.samples and not parts.is_sentence(name)]
    rest = [name for name in names if name not in details]
    made = {
        "issuer": parts.issuer(issuer) if issuer else None,
        "title": {"text": "{title}" if "title" in found.samples else "{say.title}", "role": "title"},
        "details": parts.pairs(details) if details else None,
        "rest": {
            "children": [*[{"prose": True}] * has_prose, *parts.run_of(rest), {"picture": "blank"}],
            "spacing_mm": parts.spacing,
        },
    }
    frame = _frame()
    nodes = {name: Node.model_validate(node or {"picture": "blank"}) for name, node in made.items()}
    pages = [
        page
        for page in frame.pages
        if (page.when == "narrow") == (sheet.width_mm < _NARROW_MM or sheet.is_roll)
    ]
    own = {"when": None, "paper": [paper_name]}
    return frame.model_copy(
        update={"parts": frame.parts | nodes, "pages": [p.model_copy(update=own) for p in pages]}
    )


class _Parts:
    def __init__(self, found: Sampled, width_mm: float) -> None:
        self._found, self._width_mm, self._narrow = found, width_mm, width_mm < _NARROW_MM
        self.spacing = [1.5, 3] if self._narrow else [4, 10]

    def _members(self, holder: str) -> list[str]:
        """What stands directly in a group or in a list's entry."""
        found, depth = self._found, holder.count(".") + 2
        inside = (name for name in (*found.samples, *found.lists) if name.startswith(f"{holder}."))
        return list(dict.fromkeys(".".join(name.split(".")[:depth]) for name in inside))

    def _fields(self, holder: str) -> tuple[list[str], list[str]]:
        """The single values in it, at any depth of groups, and its lists."""
        values, lists = [], []
        for name in self._members(holder):
            if name in self._found.lists:
                lists.append(name)
            elif name in self._found.samples:
                values.append(name)
            else:
                inner = self._fields(name)
                values, lists = values + inner[0], lists + inner[1]
        return values, lists

    def is_sentence(self, name: str) -> bool:
        return len(self._found.samples[name]) > _SENTENCE and name in self._found.wrapping

    def pairs(self, names: list[str], forms: list[str] | None = None) -> _Node:
        """What is true or false gets a square to tick."""
        ticks = {
            name: "tick"
            for name in names
            if name in self._found.truths - self._found.optional and "*" not in name
        }
        pairs = {"pairs": [name for name in names if name not in ticks], "form": forms or _FORMS}
        return {"children": [*[pairs] * (len(ticks) < len(names)), *[{"blanks": ticks}] * bool(ticks)]}

    def _heading(self, name: str, chance: float = 1) -> _Node:
        return {"text": f"{{say.{name}}}", "role": "heading", "chance": chance}

    def _addressed(self, group: str, role: list[str]) -> list[_Node]:
        """A name, and the address that follows it, need no keys."""
        values, lists = self._fields(group)
        bare = 0
        while (
            f"{group}.name" in values[:1]
            and bare < len(values)
            and (not bare or values[bare].rpartition(".")[2] in _ADDRESS)
        ):
            bare += 1
        nodes: list[_Node] = [{"text": f"{{{name}}}", "role": role} for name in values[:bare][:1]]
        nodes += [{"text": [f"{{{name}}}" for name in values[1:bare]]}] * (bare > 1)
        nodes += [self.pairs(values[bare:], ["inline"] if bare else None)] * (bare < len(values))
        return nodes + [self._listed(name) | {"offset_mm": 2} for name in lists]

    def issuer(self, group: str) -> _Node:
        return {"children": self._addressed(group, ["name"])}

    def _group(self, group: str) -> _Node:
        children = [self._heading(group), *self._addressed(group, ["bold", "body"])]
        return {"children": children, "frame": ["none"] * (3 + 9 * self._narrow) + ["box", "tint", "bar"]}

    def _listed(self, name: str) -> _Node:
        found, entry = self._found, f"{name}.*"
        if entry in found.samples:
            return {"children": [self._heading(name), {"bullets": name}], "spacing_mm": 1, "only_if": name}
        values, lists = self._fields(entry)
        words = (
            found.samples[one].split() if one in found.wrapping else [found.samples[one]] for one in values
        )
        needs = (
            max(map(len, [*own, *one.rpartition(".")[2].split("_")])) + 2
            for own, one in zip(words, values, strict=True)
        )
        wraps = sum(one in found.wrapping for one in values)
        if values and not lists and (sum(needs) + 14 * wraps) * _CHARACTER_MM < self._width_mm * 0.82:
            body: _Node = {"table": name, "columns": [one.removeprefix(f"{entry}.") for one in values]}
        else:
            inner = [self.pairs(values, ["inline", "columns"])] * bool(values) + list(
                map(self._listed, lists)
            )
            body = {"repeat": name, "children": inner or [{"picture": "blank"}], "spacing_mm": [1.5, 3]}
        return {"children": [self._heading(name, 0.4), body], "spacing_mm": 1.5, "only_if": name}

    def run_of(self, names: list[str]) -> list[_Node]:
        """In the rules' order. Groups that follow one another may stand side by side."""
        nodes: list[_Node] = []
        for sort, alike in groupby(names, self._sort):
            run = list(alike)
            if sort == "list":
                nodes += map(self._listed, run)
            elif sort == "group":
                most = 1 if self._narrow else 2 if len(run) == 4 or self._width_mm < 200 else _ABREAST
                rows = (run[at : at + most] for at in range(0, len(run), most))
                nodes += [
                    {"split": "either", "spacing_mm": self.spacing, "children": list(map(self._group, row))}
                    for row in rows
                ]
            elif sort == "long group":
                nodes += map(self._group, run)
            elif sort == "figure":
                placed = (
                    {}
                    if self._narrow
                    else {"size": [0.3, 0.45], "place": ["right", "right", "right", "left"]}
                )
                nodes.append(
                    {"pairs": run, "strong": run[-1:], "form": ["spread", "spread", "ranged", "grid"]}
                    | placed
                )
            else:
                nodes.append(
                    {"pairs": run, "form": ["inline", "stacked"]} if sort == "sentence" else self.pairs(run)
                )
        return nodes

    def _sort(self, name: str) -> str:
        found = self._found
        if name in found.lists:
            return "list"
        if name in found.groups:
            return "long group" if self._fields(name)[1] else "group"
        return "figure" if name in found.figures else "sentence" if self.is_sentence(name) else "value"
