"""Jinja's sandbox, with templates rewritten so that each printed value says where it came from."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NoReturn

import jinja2
from jinja2 import nodes
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.visitor import NodeTransformer
from markupsafe import Markup, escape

from merit.digital.docx.traced import Joined, Traced, Truth, join, trace
from merit.errors import DocumentError, nearest

MAX_LOOP_STEPS = 200_000
MAX_VALUE_CHARACTERS = 200_000

# A print is OPEN, its number, MIDDLE, its text, CLOSE. These are noncharacters: legal in XML, never in text.
OPEN, MIDDLE, CLOSE = "\ufdd0", "\ufdd1", "\ufdd2"
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff]")
_BREAKS = re.compile("\r\n?|[\x0b\x0c\u2028\u2029]")
_NUMERAL = re.compile(r"-?[0-9]{1,30}(\.[0-9]+)?")
_IN_TEXT = re.compile(r"<w:t(?: [^>]*)?>[^<]*$")


@dataclass(frozen=True)
class Print:
    """One printing of a field, or of static text that has a label."""

    field: str | None
    text: str
    line: int  # of its tag in the Jinja source
    derived: bool = False


class _Static(str):
    pass


class _Missing(jinja2.Undefined):
    """An absent field may be tested and given a default, but not printed or looped over."""

    def fail(self, *_: Any, **__: Any) -> NoReturn:
        holder = self._undefined_obj
        if not isinstance(holder, Mapping | list):
            self._fail_with_undefined_error()
        path = f"{getattr(holder, 'path', '')}.{self._undefined_name}".lstrip(".")
        hint = nearest(str(self._undefined_name), holder) if isinstance(holder, Mapping) else ""
        raise jinja2.UndefinedError(
            f"the record has no field '{path}'; {hint or f'the list has {len(holder)} items'}"
        )

    __str__ = __iter__ = __len__ = __getitem__ = fail


@dataclass
class Recorder:
    """What a rewritten template calls while it renders one part."""

    values: Any
    probing: bool = False  # print the least that each tag can: one item a loop, one letter a value
    prints: list[Print] = field(default_factory=list)
    _read: list[str] = field(default_factory=list)
    _steps: int = 0

    def context(self) -> dict[str, Any]:
        return {**self.values, "_recorder": self, "_field": self.lookup, "_static": _Static}

    def lookup(self, path: str) -> Any:
        value = self.values
        for key in path.split("."):
            value = ENVIRONMENT.getitem(value, int(key) if isinstance(value, list) and key.isdigit() else key)
        return value

    def begin(self) -> int:
        return len(self._read)

    def read(self, value: Any) -> Any:
        for piece in value.pieces if isinstance(value, Joined) else [value]:
            if isinstance(piece, Traced):
                self._read.append(piece.path)
        return value

    def derive(self, begun: int, result: Any) -> Any:
        """`result`, as the value of the fields that were read since `begin`."""
        paths = dict.fromkeys(self._read[begun:])
        del self._read[begun:]
        if not paths or isinstance(result, Markup):  # a macro's output holds its own prints
            return result
        return trace(result, "+".join(paths), derived=True)

    def join(self, *pieces: Any) -> Any:
        return (
            Markup().join(self.emit(p, 0) for p in pieces) if Markup in map(type, pieces) else join(*pieces)
        )

    def add(self, left: Any, right: Any) -> Any:
        if isinstance(left, str) and isinstance(right, str):
            if _is_numeral(left) and _is_numeral(right):
                raise DocumentError(
                    "both sides of + are numbers in text: add them with |float, or join with ~"
                )
            return self.join(left, right)
        return self.derive(self.begin(), _number(self.read(left)) + _number(self.read(right)))

    def loop(self, items: Iterable[Any]) -> list[Any]:
        if isinstance(items, str) and isinstance(items, Traced):
            raise DocumentError(f"'{items.path}' is text, not a list")
        listed = list(islice(items if items is not None else (), 1 if self.probing else MAX_LOOP_STEPS + 1))
        self._steps += len(listed)
        if self._steps > MAX_LOOP_STEPS:
            raise DocumentError(f"its loops take more than the limit of {MAX_LOOP_STEPS:,} steps")
        return listed

    def emit(self, value: Any, line: int) -> Markup:
        if isinstance(value, Markup):
            return value
        if isinstance(value, Joined):
            return Markup().join(self.emit(piece, line) for piece in value.pieces)
        if isinstance(value, Traced) and isinstance(value, list | dict):
            raise DocumentError(f"'{value.path}' holds several values; loop over it or print one of them")
        text = self.text(value)
        if not isinstance(value, Traced | _Static) or not text.strip():
            return escape(text)
        if isinstance(value, Traced):
            text = "x" if self.probing else text
            self.prints.append(Print(value.path, text, line, value.derived))
        else:
            self.prints.append(Print(None, text, line))
        return Markup(f"{OPEN}{len(self.prints) - 1}{MIDDLE}{escape(text)}{CLOSE}")

    def text(self, value: Any) -> str:
        if (
            isinstance(value, _Missing)
            and value._undefined_name
            and not isinstance(value._undefined_obj, Traced)
        ):
            value = _Missing(obj=self.values, name=value._undefined_name)
        text = _BREAKS.sub("\n", "" if value is None else str(value))
        name = f"'{value.path}'" if isinstance(value, Traced) else "the value"
        if len(text) > MAX_VALUE_CHARACTERS:
            raise DocumentError(f"{name} is longer than the limit of {MAX_VALUE_CHARACTERS:,} characters")
        if bad := _UNPRINTABLE.search(text):
            raise DocumentError(f"{name} holds the control character U+{ord(bad[0]):04X}")
        return text


def _is_numeral(value: Any) -> bool:
    return isinstance(value, str) and isinstance(value, Traced) and bool(_NUMERAL.fullmatch(value))


def _number(value: Any) -> Any:
    """A CSV cell is text, and twice "3" must not be "33"."""
    return (float if "." in value else int)(value) if _is_numeral(value) else value


def _call(method: str, *arguments: nodes.Expr) -> nodes.Expr:
    target = nodes.Getattr(nodes.Name("_recorder", "load"), method, "load")
    return nodes.Call(target, list(arguments), [], None, None)


def _carry(node: Any) -> nodes.Expr:
    """An expression with the same value, traced to the fields that it comes from."""
    if isinstance(node, nodes.Const) or _is_lookup(node):
        return node
    if isinstance(node, nodes.CondExpr):  # the test chooses the text but is not part of it
        return nodes.CondExpr(node.test, _carry(node.expr1), _carry(node.expr2 or nodes.Const("")))
    if isinstance(node, nodes.Or | nodes.And):
        return type(node)(_carry(node.left), _carry(node.right))
    if isinstance(node, nodes.Concat):
        return _call("join", *map(_carry, node.nodes))
    if isinstance(node, nodes.Add):
        return _call("add", _carry(node.left), _carry(node.right))
    if isinstance(node, nodes.List | nodes.Tuple):
        node.items = list(map(_carry, node.items))
        return node
    if isinstance(node, nodes.Filter) and node.node and node.name in ("default", "d"):
        node.node, node.args = _carry(node.node), list(map(_carry, node.args))
        return node
    return _call("derive", _call("begin"), _Reads().generic_visit(node))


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
        if isinstance(node, nodes.Call) and isinstance(
            node.node, nodes.Getattr
        ):  # calling a method reads its object
            method, node.node = node.node, nodes.Const(None)
            super().generic_visit(node)
            node.node = nodes.Getattr(_call("read", _carry(method.node)), method.attr, "load")
            return node
        return super().generic_visit(node)


class _Rewrite(NodeTransformer):
    def __init__(self) -> None:
        self._in_text = False

    def visit_Output(self, node: nodes.Output) -> nodes.Output:
        for index, child in enumerate(node.nodes):
            if isinstance(child, nodes.TemplateData):
                if "<" in child.data:
                    self._in_text = bool(_IN_TEXT.match(child.data, child.data.rfind("<")))
            elif self._in_text:
                call = _call("emit", _carry(child), nodes.Const(child.lineno))
                node.nodes[index] = call.set_lineno(child.lineno)  # type: ignore[call-overload]
            else:  # an attribute, such as a cell's colour
                node.nodes[index] = _call("text", child).set_lineno(child.lineno)  # type: ignore[call-overload]
        return node

    def visit_For(self, node: nodes.For) -> nodes.Node:
        self.generic_visit(node)
        node.iter = _call("loop", _carry(node.iter))
        return node.set_lineno(node.lineno)

    def visit_Assign(self, node: nodes.Assign) -> nodes.Node:
        node.node = _carry(node.node)
        return node.set_lineno(node.lineno)

    def visit_With(self, node: nodes.With) -> nodes.Node:
        self.generic_visit(node)
        node.values = list(map(_carry, node.values))
        return node.set_lineno(node.lineno)


class _Environment(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset(["*", "**", "-", "/", "//"])

    def getattr(self, obj: Any, attribute: str) -> Any:
        if type(obj) is Recorder and attribute in _RECORDER_METHODS:
            return getattr(obj, attribute)
        if isinstance(obj, dict) and attribute in obj:  # `invoice.items` is the field, not dict's method
            return obj[attribute]
        if isinstance(obj, Recorder) or (isinstance(obj, Traced) and attribute in ("path", "derived")):
            return self.undefined(obj=obj, name=attribute)
        return super().getattr(obj, attribute)

    def call(self, context: Any, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        if type(getattr(function, "__self__", None)) is Recorder:  # most calls: skip the checks
            return function(*args)
        return super().call(context, function, *args, **kwargs)

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        left, right = _number(left), _number(right)
        if operator == "**":
            huge = abs(right) * max(1, int(left).bit_length()) > 10_000
        else:
            sequence, count = (left, right) if isinstance(right, int) else (right, left)
            repeats = operator == "*" and isinstance(sequence, str | list | tuple) and isinstance(count, int)
            huge = repeats and len(sequence) * count > MAX_VALUE_CHARACTERS
        if huge:
            raise DocumentError(f"the result of {operator} is too large")
        return super().call_binop(context, operator, left, right)


_RECORDER_METHODS = {"begin", "read", "derive", "join", "add", "loop", "emit", "text"}
ENVIRONMENT = _Environment(autoescape=True, undefined=_Missing, optimized=False)
# Values are always text, so nothing may declare them to be XML.
ENVIRONMENT.filters.update(dict.fromkeys(("safe", "e", "escape", "forceescape"), lambda value: value))
for _name in ("tojson", "urlize", "xmlattr", "random"):
    del ENVIRONMENT.filters[_name]
del ENVIRONMENT.globals["lipsum"]
ENVIRONMENT.tests.update(
    boolean=lambda value: isinstance(value, bool | Truth),
    true=lambda value: isinstance(value, bool | Truth) and bool(value),
    false=lambda value: isinstance(value, bool | Truth) and not value,
)


def compile_source(source: str) -> jinja2.Template:
    tree = _Rewrite().visit(ENVIRONMENT.parse(source))
    return ENVIRONMENT.from_string(tree.set_environment(ENVIRONMENT))
