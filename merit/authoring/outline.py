"""The fields that a template's tags read, found without filling it."""

from dataclasses import dataclass
from typing import Any, Literal

from jinja2 import nodes

from merit.digital.docx.fill import Form
from merit.digital.docx.orders import find_orders
from merit.digital.docx.sandbox import ENVIRONMENT
from merit.digital.docx.tags import Source, Tag

Role = Literal["text", "number", "list", "test"]
_Scope = dict[str, str | None]  # a template's own variable -> the field pattern that it stands for
_NUMERIC = (nodes.Sub, nodes.Mul, nodes.Div, nodes.FloorDiv, nodes.Mod, nodes.Pow, nodes.Neg)
_FILTER_ROLES: dict[str, Role] = {
    **dict.fromkeys(("round", "int", "float", "abs", "format"), "number"),
    **dict.fromkeys(("sum", "join", "map", "length", "count", "first", "last", "batch"), "list"),
    **dict.fromkeys(("default", "d"), "test"),
}
_SAME_ITEMS = {"sort", "reverse", "list", "unique", "select", "reject", "selectattr", "rejectattr"}
_BUILT_IN = {*ENVIRONMENT.globals, "loop", "caller", "varargs", "kwargs", "_static"}


@dataclass(frozen=True)
class Use:
    field: str  # with `*` for the index of a loop
    role: Role
    tag: Tag


def field_uses(form: Form) -> list[Use]:
    uses: list[Use] = []
    for story in form.stories:
        _Walk(story.source, uses).visit(
            ENVIRONMENT.parse(story.source.text), dict.fromkeys(_BUILT_IN), "text"
        )
    orders = (order for order in find_orders(form.package) if order.field)
    return uses + [Use(order.field, "text", Tag(str(order), "a picture")) for order in orders]


def _path(node: nodes.Node, scope: _Scope) -> str | None:
    if isinstance(node, nodes.Name):
        return scope.get(node.name, node.name)
    if isinstance(node, nodes.Call) and isinstance(node.node, nodes.Name) and node.node.name == "_field":
        return str(node.args[0].as_const()) if node.args and isinstance(node.args[0], nodes.Const) else None
    if isinstance(node, nodes.Getattr):
        key = node.attr
    elif isinstance(node, nodes.Getitem) and isinstance(node.arg, nodes.Const):
        key = str(node.arg.value)
    else:
        return None
    owner = _path(node.node, scope)
    return owner and f"{owner}.{key}"


@dataclass(frozen=True)
class _Walk:
    source: Source
    uses: list[Use]

    def visit(self, node: nodes.Node, scope: _Scope, role: Role) -> None:
        if path := _path(node, scope):
            self.uses.append(Use(path, role, self.source.tag_on(node.lineno)))
        elif isinstance(node, nodes.For):
            self._loop(node, scope)
        elif isinstance(node, nodes.Assign | nodes.AssignBlock):
            alias = _path(node.node, scope) if isinstance(node, nodes.Assign) else None
            self._children(node, scope, "test" if alias else role, "target")
            scope |= _bound(node.target, alias)
        elif isinstance(node, nodes.With | nodes.Macro | nodes.CallBlock):
            scope |= {node.name: None} if isinstance(node, nodes.Macro) else {}
            names = node.targets if isinstance(node, nodes.With) else node.args
            own = {name: None for target in names for name in _bound(target, None)}
            self._children(node, scope | own, role)
        elif isinstance(node, nodes.If | nodes.CondExpr):
            self.visit(node.test, scope, "test")
            self._children(node, scope, role, "test")
        elif isinstance(node, nodes.Call) and isinstance(node.node, nodes.Getattr):  # a method is no field
            self.visit(node.node.node, scope, "test")
            self._children(node, scope, role, "node")
        elif isinstance(node, nodes.Filter):
            self._children(node, scope, _FILTER_ROLES.get(node.name, role))
        else:
            ordered = isinstance(node, nodes.Compare) and node.ops[0].op in ("lt", "gt", "lteq", "gteq")
            self._children(
                node, scope, "number" if ordered or isinstance(node, _NUMERIC) or _adds(node) else role
            )

    def _children(self, node: nodes.Node, scope: _Scope, role: Role, *but: str) -> None:
        for child in node.iter_child_nodes(exclude=but):
            self.visit(child, scope, role)

    def _loop(self, node: nodes.For, scope: _Scope) -> None:
        items: Any = node.iter
        while (isinstance(items, nodes.Filter) and items.name in _SAME_ITEMS) or (
            isinstance(items, nodes.Getitem) and isinstance(items.arg, nodes.Slice)
        ):
            items = items.node
        self.visit(items, scope, "list")
        path = _path(items, scope)
        inner = scope | _bound(node.target, path and f"{path}.*")
        if node.test:
            self.visit(node.test, inner, "test")
        self._children(node, inner, "text", "target", "iter", "test")


def _adds(node: nodes.Node) -> bool:
    """+ joins texts too, and then mostly with a quoted one between them."""
    quoted = (constant for constant in node.find_all(nodes.Const) if isinstance(constant.value, str))
    return isinstance(node, nodes.Add) and next(quoted, None) is None


def _bound(target: nodes.Node, path: str | None) -> _Scope:
    if isinstance(target, nodes.Name):
        return {target.name: path}
    return {name.name: None for name in target.find_all(nodes.Name)}
