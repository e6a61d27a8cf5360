"""Rewrite a template's syntax tree, so that each step of a value's way to the page passes the recorder."""

import re
from html import unescape
from typing import Any

from jinja2 import nodes
from jinja2.visitor import NodeTransformer

from merit.content.spelling import is_truth_word

_IN_TEXT = re.compile(r"<w:t(?: [^>]*)?>[^<]*$")
_TEXTS = re.compile(r"(?:^|(?<=>))[^<>]*[^<>\s][^<>]*(?=<|$)")
_MARKUP = re.compile(r"<[^>]*>")
_BREAK = re.compile(r"<w:(?:tab|br)\b[^>]*>|</w:p>")
_TICK = re.compile(r"[\[(]? ?[Xx×✓✔✗✘☐☑☒■□●○◉] ?[\])]?")
_RECORDER = nodes.Name("_recorder", "load")
_BY_KEY = ("selectattr", "rejectattr", "groupby", "sum")
_PUNCTUATION = " \xa0,;:./()-–—"


def rewrite(tree: nodes.Template) -> Any:
    return _Rewrite().visit(tree)


def named_paths(tree: nodes.Template) -> list[str]:
    """Names and quoted keys, as in `row["Unit price"]` and `sum(attribute="price")`."""
    quoted = [node.arg for node in tree.find_all(nodes.Getitem)]
    quoted += [node.value for node in tree.find_all(nodes.Keyword) if node.key == "attribute"]
    quoted += [a for node in tree.find_all(nodes.Filter) if node.name in _BY_KEY for a in node.args[:1]]
    quoted += [a for node in tree.find_all(nodes.Call) if _takes_key(node.node) for a in node.args[:1]]
    return [
        *(str(node.value) for node in quoted if isinstance(node, nodes.Const)),
        *(node.attr for node in tree.find_all(nodes.Getattr)),
        *(node.name for node in tree.find_all(nodes.Name)),
    ]


def _takes_key(function: nodes.Expr) -> bool:
    return getattr(function, "name", "") == "_field" or getattr(function, "attr", "") == "get"


def _call(method: str, *arguments: nodes.Expr) -> nodes.Expr:
    target = nodes.Getattr(nodes.Name(_RECORDER.name, "load"), method, "load")
    return nodes.Call(target, list(arguments), [], None, None)


def _carry(node: Any, printed: bool = False, in_word: bool = False) -> nodes.Expr:
    """An expression with the same value, traced to the fields that it comes from."""
    if isinstance(node, nodes.Const | nodes.Name) or _is_ours(node):
        return node
    if _is_lookup(node):
        node.node = _carry(node.node)
        if isinstance(node, nodes.Getitem):
            node.arg = _carry(node.arg)
        return node
    if isinstance(node, nodes.CondExpr):
        # `name if name else "-"` has a stand-in for a value, and the "s" of a plural is no value.
        guards = _guards(node.test, [node.expr1, node.expr2])
        first, second = (
            _carry(branch, printed) if guards or in_word else _chosen(branch, printed)
            for branch in (node.expr1, node.expr2 or nodes.Const(""))
        )
        return nodes.CondExpr(_call("given" if guards else "test", _carry(node.test)), first, second)
    if isinstance(node, nodes.And):
        return nodes.CondExpr(_call("test", _carry(node.left)), _chosen(node.right, printed), _call("tested"))
    if isinstance(node, nodes.Or):
        if isinstance(node.left, nodes.And) or not (printed or _is_text(node.right)):
            return nodes.Or(_carry(node.left), _carry(node.right))
        left, right = _carry(node.left, True), _carry(node.right, printed)
        return nodes.CondExpr(_call("filled", left), _call("tested"), right)
    if isinstance(node, nodes.Concat):
        pairs = zip([None, *node.nodes], node.nodes, strict=False)
        return _call("join", *(_carry(piece, printed, _ends_in_word(before)) for before, piece in pairs))
    if isinstance(node, nodes.Add):
        return _call("add", _carry(node.left), _carry(node.right))
    if isinstance(node, nodes.List | nodes.Tuple):
        node.items = list(map(_carry, node.items))
        return node
    if isinstance(node, nodes.Filter) and node.node and node.name in ("default", "d"):
        node.node, node.args = _carry(node.node), list(map(_carry, node.args))
        return node
    return _call("derive", _call("begin"), _Reads().generic_visit(node))


def _is_ours(node: nodes.Node) -> bool:
    return isinstance(node, nodes.Call) and getattr(node.node, "node", None) == _RECORDER


def _is_text(node: nodes.Node) -> bool:
    return isinstance(node, nodes.Const) and isinstance(node.value, str)


def _chosen(node: nodes.Expr, printed: bool) -> nodes.Expr:
    """A constant belongs to the field whose test chose it."""
    if isinstance(node, nodes.Const) and (printed or _is_text(node)) and str(node.value).strip(_PUNCTUATION):
        return _call("choose", node)
    return _carry(node, printed)


def _guards(test: nodes.Node, branches: list[Any]) -> bool:
    """Whether a test only asks for the field that one of the branches prints."""
    while isinstance(test, nodes.Not) or (isinstance(test, nodes.Test) and not test.args):
        test = test.node
    inside = (inner for branch in filter(None, branches) for inner in (branch, *branch.find_all(type(test))))
    return _is_lookup(test) and test in inside


def _is_lookup(node: nodes.Node) -> bool:
    if isinstance(node, nodes.Getitem) and isinstance(node.arg, nodes.Slice):
        return False
    return isinstance(node, nodes.Name) or (
        isinstance(node, nodes.Getattr | nodes.Getitem) and _is_lookup(node.node)
    )


class _Reads(NodeTransformer):
    """Notes each field that a computation reads."""

    def visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        if isinstance(node, nodes.Expr) and not isinstance(node, nodes.Const | nodes.Slice):
            return _call("read", _carry(node))
        return super().generic_visit(node)

    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> Any:
        if isinstance(node, nodes.Call) and isinstance(node.node, nodes.Getattr):
            method, node.node = node.node, nodes.Const(None)  # calling a method reads its object
            super().generic_visit(node)
            node.node = nodes.Getattr(_call("read", _carry(method.node)), method.attr, "load")
            return node
        return super().generic_visit(node)


def _ends_in_word(node: nodes.Node | None) -> bool:
    if isinstance(node, nodes.TemplateData):
        last = _MARKUP.sub("", _BREAK.sub(" ", node.data))[-1:]
    else:
        last = str(node.value)[-1:] if isinstance(node, nodes.Const) else ""
    return last.islower() or last.isupper()


def _only_text(body: list[Any]) -> re.Match[str] | None:
    """Where a branch holds one run of text and no tag."""
    pieces = body[0].nodes if len(body) == 1 and isinstance(body[0], nodes.Output) else []
    texts = list(_TEXTS.finditer(getattr(pieces[0], "data", ""))) if len(pieces) == 1 else []
    return texts[0] if len(texts) == 1 else None


def _mark_answers(node: nodes.If) -> None:
    """The branches of `if` are wording, unless one is just a tick, or they say "Yes" and "No"."""
    branches: list[Any] = [body for body in (node.body, node.else_) if body]
    found = list(map(_only_text, branches))
    texts = [unescape(match[0]) if match else "" for match in found]
    says = all(map(is_truth_word, texts)) and (len(texts) == 2 or not "".join(texts).islower())
    for body, match, text in zip(branches, found, texts, strict=True):
        if match and (says or _TICK.fullmatch(text.strip())):
            before, after = map(
                nodes.TemplateData, (match.string[: match.start()], match.string[match.end() :])
            )
            body[0].nodes = [before, _call("choose", nodes.Const(text)).set_lineno(node.lineno), after]


class _Rewrite(NodeTransformer):
    def __init__(self) -> None:
        self._in_text = False

    def visit_Output(self, node: nodes.Output) -> nodes.Output:
        for index, child in enumerate(list(node.nodes)):
            if isinstance(child, nodes.TemplateData):
                if "<" in child.data:
                    self._in_text = bool(_IN_TEXT.match(child.data, child.data.rfind("<")))
            elif self._in_text:
                in_word = isinstance(child, nodes.CondExpr) and index > 0
                in_word = in_word and _ends_in_word(node.nodes[index - 1])
                call = _call("emit", _carry(child, True, in_word), nodes.Const(child.lineno))
                node.nodes[index] = call.set_lineno(child.lineno)  # type: ignore[call-overload]
            else:  # an attribute, such as a cell's colour
                node.nodes[index] = _call("text", child).set_lineno(child.lineno)  # type: ignore[call-overload]
        return node

    def visit_If(self, node: nodes.If) -> nodes.Node:
        guards = _guards(node.test, [*node.body, *node.else_])
        node.test = _call("given" if guards else "test", _carry(node.test))
        node.test.set_lineno(node.lineno)
        if not guards:
            _mark_answers(node)
        return self.generic_visit(node)

    def visit_For(self, node: nodes.For) -> nodes.Node:
        self.generic_visit(node)
        node.iter = _call("loop", _carry(node.iter))
        node.test = node.test and _carry(node.test)
        return node.set_lineno(node.lineno)

    def visit_Assign(self, node: nodes.Assign) -> nodes.Node:
        target = node.target
        builds_up = isinstance(target, nodes.NSRef) and nodes.Getattr(
            nodes.Name(target.name, "load"), target.attr, "load"
        ) in node.find_all(nodes.Getattr)
        node.node = _call("summed", _carry(node.node)) if builds_up else _carry(node.node)
        return node.set_lineno(node.lineno)

    def visit_With(self, node: nodes.With) -> nodes.Node:
        self.generic_visit(node)
        node.values = list(map(_carry, node.values))
        return node.set_lineno(node.lineno)
