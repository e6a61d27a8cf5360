"""A template's simpler tags, worked out again without Jinja: what they choose, pick and compute."""

import ast
import operator
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Any

from merit.audit.faults import Problem, quoted
from merit.audit.text import caseless
from merit.audit.typed import TAG, Typed
from merit.model import Entity
from merit.schema import asset

_NAME = r"[^\W\d][\w.]*"
_TEXT = r"""(?:"[^"]*"|'[^']*')"""
_INDEXED = re.compile(rf"\{{\{{ *({_NAME})\[(-?\d+)\] *\}}\}}")
_CHOSEN = re.compile(rf"(?<![^\W\d])\{{\{{ *({_TEXT}) +if +({_NAME})(?: +else +({_TEXT}))? *\}}\}}")
_BRANCHES = re.compile(
    rf"\{{% *if +({_NAME}) *%\}}([^{{\n]*)(?:\{{% *else *%\}}([^{{\n]*))?\{{% *endif *%\}}"
)
_TICKS = {"x", "✓", "✔", "☒", "☑", "☐"}
_FORMATTED = re.compile(r"""["']%\.\df["'] *\| *format(\(.*\))""")
_CONVERSION = re.compile(r"\| *float\b(?! *\()")
_OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
_AMOUNT = re.compile(r"(?=.*[1-9])-?\d+\.\d+")  # the sum of no items is 0, and no field's


@dataclass(frozen=True)
class _Outline:
    indexed: list[tuple[str, int]]
    choices: list[
        tuple[str, str, str, bool]
    ]  # the field, its text if true and if false, and if that is a value
    wording: str  # all that is typed outside tags and choices
    sums: dict[frozenset[str], list[ast.expr]]  # by the last keys of their fields
    unknown: list[set[str]]  # the words of each tag that computes in some other way
    adds_up: bool


@lru_cache(maxsize=4)
def _outline(typed: Typed) -> _Outline:
    text = typed.tagged
    choices = [(name, yes[1:-1], no[1:-1], True) for yes, name, no in _CHOSEN.findall(text)]
    choices += [(name, yes, no, caseless(yes) in _TICKS) for name, yes, no in _BRANCHES.findall(text)]
    sums: dict[frozenset[str], list[ast.expr]] = {}
    unknown = []
    for tag in set(TAG.findall(text)):
        if tree := _arithmetic(tag):
            sums.setdefault(frozenset(_keys(tree)), []).append(tree)
        elif not re.fullmatch(rf"\{{\{{ *{_NAME} *\}}\}}|\{{%\w* +(for \w+ in {_NAME}|end\w+) *%\}}", tag):
            unknown.append(set(re.findall(r"\w+", tag)))
    rest = _CHOSEN.sub(" ", _BRANCHES.sub(" ", text))
    quotations = " ".join(quote for tag in TAG.findall(rest) for quote in re.findall(_TEXT, tag))
    return _Outline(
        [(name, int(index)) for name, index in _INDEXED.findall(text)],
        choices,
        f"{TAG.sub(' ', rest)} {TAG.sub('', rest)} {quotations}".casefold(),
        sums,
        unknown,
        "namespace(" in text,
    )


def _arithmetic(tag: str) -> ast.expr | None:
    """`price|float * count|int`, as Python's tree. None for a tag that converts nothing, or does more."""
    inside = _CONVERSION.sub("", tag[2:-2].strip())
    inside = formatted[1] if (formatted := _FORMATTED.fullmatch(inside)) else inside
    inside = re.sub(rf"({_NAME}) *\| *int\b", r"int(\1)", inside)
    if not tag.startswith("{{") or inside == tag[2:-2].strip() or len(inside) > 200:
        return None
    try:
        tree = ast.parse(inside, mode="eval").body
        _compute(tree, dict.fromkeys(_keys(tree), 1.1))
    except (SyntaxError, ValueError, LookupError, ZeroDivisionError):
        return None
    return tree


def _keys(tree: ast.AST) -> Iterator[str]:
    if isinstance(tree, ast.Attribute | ast.Name):
        yield tree.attr if isinstance(tree, ast.Attribute) else tree.id
    else:
        for child in tree.args if isinstance(tree, ast.Call) else ast.iter_child_nodes(tree):
            yield from _keys(child)


def _compute(tree: ast.expr, numbers: dict[str, float]) -> float:
    match tree:
        case ast.Constant(value=int() | float() as number):
            return number
        case ast.Name(id=key) | ast.Attribute(attr=key):
            return numbers[key]
        case ast.Call(func=ast.Name(id="int"), args=[inner]):
            return int(_compute(inner, numbers))
        case ast.BinOp():
            return _OPERATORS[type(tree.op)](_compute(tree.left, numbers), _compute(tree.right, numbers))
    raise ValueError("not arithmetic")


def _numbers(value: Any) -> list[float]:
    """All that a cell may mean. Its last mark is the decimal one, unless three digits follow it."""
    if not isinstance(value, str):
        return [value] if isinstance(value, int | float) else []
    parts = re.fullmatch(r"([^\d.,]*)(\d[\d.,'’\s]*?)(?:[.,](\d+))?([^\d.,]*)", value)
    if not parts or re.search("[.,][-–]", value):
        return []
    whole, last = re.sub(r"\D", "", parts[2]), parts[3] or ""
    found = [float(f"{whole}.{last}"), *([float(whole + last)] if len(last) == 3 else [])]
    scale = (-1 if set("-−–(") & set(parts[1] + parts[4]) else 1) / (100 if "%" in parts[4] else 1)
    return [number * scale for number in found]


def _is_no(value: Any) -> bool:
    if not isinstance(value, str):
        return not value
    word = value.strip().casefold()
    return word in asset("truths")["words"]["no"] or bool(re.fullmatch(r"(0([.,]0+)?)?", word))


def _value(values: Any, field: str) -> Any:
    """None if there is none."""
    for key in field.split("."):
        if isinstance(values, list):
            values = values[int(key)] if key.isdecimal() and int(key) < len(values) else None
        else:
            values = values.get(key) if isinstance(values, dict) else None
    return values


def tag_problems(form: list[Entity], values: dict[str, Any], typed: Typed, cells: bool) -> Iterator[Problem]:
    """`cells`: whether the document's text values are cells, in which "no" and "0" are false."""
    outline = _outline(typed)
    yield from _lost(form, values, outline)
    yield from _miscounted(form, values, outline)
    yield from _mischosen(form, values, outline) if cells else ()


def _is_typed(text: str, wording: str) -> bool:
    return bool(re.search(rf"(?<![^\W_]){re.escape(text.casefold())}(?![^\W_])", wording))


def _lost(form: list[Entity], values: dict[str, Any], outline: _Outline) -> Iterator[Problem]:
    """Words without a field that only a tag can have printed."""
    due = {}
    for field, index in outline.indexed:
        if isinstance(value := _value(values, field), str) and -len(value) <= index < len(value):
            due[value[index]] = field
    for field, yes, no, is_value in outline.choices:
        if is_value and _value(values, field) is not None:
            due |= dict.fromkeys(
                (text.strip() for text in (yes, no) if caseless(text).strip(",;:./()-–—")), field
            )
    # Other choices may print the same, and so may a page's or a list's number.
    others = [
        (f, texts) for f, *texts, is_value in outline.choices if not is_value or _value(values, f) is None
    ]
    wording = " ".join([outline.wording, *(text.casefold() for _, texts in others for text in texts)])
    owned = {entity.get("field", "") for entity in form}
    lacks_sum = outline.adds_up and not any("[]" in field for field in owned)
    for entity in (entity for entity in form if "field" not in entity):
        for text in dict.fromkeys([entity["text"], *entity["text"].split()]):
            if text in due and due[text] not in owned and not text.isdigit() and not _is_typed(text, wording):
                yield "labels", f"{quoted(text)} is printed by '{due[text]}', and has no field"
            elif lacks_sum and _AMOUNT.fullmatch(text) and len(text) > 3 and text not in wording:
                yield "labels", f"{quoted(text)} is a sum, and has no field"


def _mischosen(form: list[Entity], values: dict[str, Any], outline: _Outline) -> Iterator[Problem]:
    shown = " ".join(entity["text"] for entity in form if "field" not in entity).casefold()
    for field, yes, _, _ in outline.choices:
        value, text = _value(values, field), yes.strip()
        if value is None or not _is_no(value) or not any(map(str.isalnum, text)):
            continue
        others = [t for f, *texts, _ in outline.choices for t in (texts[1:] if f == field else texts)]
        wording = " ".join([outline.wording, *others]).casefold()
        own = " ".join(e["text"] for e in form if e.get("field") == field and e.get("derived")).casefold()
        if (
            _is_typed(text, f"{shown} {own}")
            and not _is_typed(text, wording)
            and text.casefold() != str(value).casefold()
        ):
            yield "values", f"{quoted(text)} is printed if '{field}' is true, and that is {quoted(value)}"


def _miscounted(form: list[Entity], values: dict[str, Any], outline: _Outline) -> Iterator[Problem]:
    if not outline.sums or any(words & {"set", "with", "macro"} for words in outline.unknown):
        return
    for entity in (entity for entity in form if entity.get("derived") and "wrap" not in entity):
        fields = entity["field"].split("+")
        cells = {field.rpartition(".")[2]: _numbers(_value(values, field)) for field in fields}
        trees = outline.sums.get(frozenset(cells), [])
        if (
            len(cells) < len(fields)
            or not all(cells.values())
            or any(cells.keys() <= w for w in outline.unknown)
        ):
            continue
        if trees and re.fullmatch(r"-?\d+(\.\d+)?", text := entity["text"]):
            results = list(_results(trees, cells))
            slack = 0.5001 * 10 ** -len(text.partition(".")[2])
            if results and not any(abs(float(text) - one) <= slack + 1e-9 * abs(one) for one in results):
                yield (
                    "values",
                    f"'{entity['field']}' reads {quoted(text)}, and its cells give {results[0]:.10g}",
                )


def _results(trees: list[ast.expr], cells: dict[str, list[float]]) -> Iterator[float]:
    for tree, numbers in product(trees, product(*cells.values())):
        try:
            yield _compute(tree, dict(zip(cells, numbers, strict=True)))
        except ZeroDivisionError:
            continue
