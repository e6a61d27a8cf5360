"""Expressions in a small part of Python's syntax. They are parsed, never executed: each becomes a closure."""

import ast
import inspect
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any, Protocol

from merit.content.rules.functions import FUNCTIONS, OPERATORS
from merit.content.rules.values import Draw, Place, exact, expect
from merit.errors import nearest

MAX_LENGTH = 1000
MAX_DEPTH = 50

Keys = list[str | int]


class Scope(Protocol):
    def resolve(self, keys: Keys) -> Draw:
        """What reads a field, such as `["lines", 0, "amount"]`. A dot never reaches a Python attribute."""

    def row(self, before: bool) -> AbstractContextManager["Scope"]:
        """The scope of this row of the nearest list, or of the row before."""


_CONSTANTS = {"true": True, "false": False, "null": None}


@lru_cache(maxsize=4096)  # each layout compiles the same rules
def _parse(source: str) -> ast.expr:
    if len(source) > MAX_LENGTH:
        raise ValueError(f"the expression is longer than the limit of {MAX_LENGTH:,} characters")
    try:
        return ast.parse(" ".join(source.strip().splitlines()), mode="eval").body
    except SyntaxError as error:
        raise ValueError(f"'{source}' is not an expression: {error.msg}") from None
    except (RecursionError, MemoryError):
        raise ValueError(f"the expression is nested deeper than the limit of {MAX_DEPTH} levels") from None


def _keys(node: ast.expr) -> Keys | None:
    keys: Keys = []
    while not isinstance(node, ast.Name):
        match node:
            case ast.Attribute(attr=name):
                keys.append(name)
            case ast.Subscript(slice=ast.Constant(value=int(number))):
                keys.append(number)
            case ast.Subscript(slice=ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int(number)))):
                keys.append(-number)
            case _:
                return None
        node = node.value
    return [node.id, *reversed(keys)]


def field_named(source: str) -> Keys | None:
    """The field, if the expression is no more than its name."""
    return _keys(_parse(source))


def compile_expression(source: str, scope: Scope) -> Draw:
    tree = _parse(source)
    evaluate = _Compiler(scope).compile(tree, 0)
    steps = sum(isinstance(node, ast.expr) for node in ast.walk(tree))

    def counted(place: Place) -> Any:
        place.work.spend(steps)
        return evaluate(place)

    return counted


@dataclass(frozen=True)
class _Compiler:
    scope: Scope

    def compile(self, node: ast.expr, depth: int) -> Draw:
        if depth > MAX_DEPTH:
            raise ValueError(f"the expression is nested deeper than the limit of {MAX_DEPTH} levels")

        def each(*nodes: ast.expr) -> list[Draw]:
            return [self.compile(inner, depth + 1) for inner in nodes]

        match node:
            case ast.Constant(value=value):
                constant = exact(value)
                return lambda _: constant
            case ast.Name(id=name) if name in _CONSTANTS:
                return lambda _: _CONSTANTS[name]
            case ast.Name() | ast.Attribute() | ast.Subscript() if keys := _keys(node):
                return self.scope.resolve(keys)
            case ast.BinOp(op=op) if type(op) in OPERATORS:
                apply, (left, right) = OPERATORS[type(op)], each(node.left, node.right)
                return lambda place: apply(left(place), right(place))
            case ast.UnaryOp(op=ast.Not()):
                [operand] = each(node.operand)
                return lambda place: not operand(place)
            case ast.UnaryOp(op=ast.USub()):
                [operand] = each(node.operand)
                return lambda place: -expect(operand(place), Decimal)
            case ast.BoolOp():
                return _short_circuit(each(*node.values), stop_at=isinstance(node.op, ast.Or))
            case ast.Compare(ops=ops) if all(type(op) in OPERATORS for op in ops):
                return _chain(each(node.left, *node.comparators), [OPERATORS[type(op)] for op in ops])
            case ast.IfExp():
                test, then, otherwise = each(node.test, node.body, node.orelse)
                return lambda place: then(place) if test(place) else otherwise(place)
            case ast.List() | ast.Tuple():
                items = each(*node.elts)
                return lambda place: [exact(item(place)) for item in items]
            case ast.Call(func=ast.Name(id="previous" | "running" as name), keywords=[]):
                if not 1 <= len(node.args) <= 2:
                    raise ValueError(f"{name}() takes a field, and what stands before the first row")
                with self.scope.row(before=name == "previous") as row:
                    inner = _Compiler(row).compile(node.args[0], depth + 1)
                start = each(*node.args[1:]) or [lambda _: None]
                return (_previous if name == "previous" else _running)(inner, start[0])
            case ast.Call(func=ast.Name(id=name), keywords=[]):
                function, arguments = _function(name, len(node.args)), each(*node.args)
                return lambda place: function(*[argument(place) for argument in arguments])
        raise ValueError(f"'{ast.unparse(node)}' is not allowed in an expression")


@cache
def _function(name: str, arguments: int) -> Callable[..., Any]:
    if name not in FUNCTIONS:
        raise ValueError(f"unknown function '{name}', {nearest(name, [*FUNCTIONS, 'previous', 'running'])}")
    try:
        inspect.signature(FUNCTIONS[name]).bind(*range(arguments))
    except TypeError as error:
        raise ValueError(f"{name}(): {error}") from None
    return FUNCTIONS[name]


def _previous(read: Draw, first: Draw) -> Draw:
    return lambda place: read(place.row.before) if place.row.before else first(place)


def _running(read: Draw, start: Draw) -> Draw:
    def total(place: Place) -> Any:
        totals, unsummed = place.work.notes.setdefault(total, {None: Decimal(0)}), []
        row: Place | None = place.row
        while row and row not in totals:
            unsummed.append(row)
            row = row.before
        for row in reversed(unsummed):
            totals[row] = FUNCTIONS["sum"](totals[row.before], read(row))
        return FUNCTIONS["sum"](start(place), totals[place.row])

    return total


def _short_circuit(operands: list[Draw], stop_at: bool) -> Draw:
    def evaluate(place: Place) -> Any:
        for operand in operands:
            if bool(value := operand(place)) is stop_at:
                break
        return value

    return evaluate


def _chain(operands: list[Draw], tests: list[Callable[[Any, Any], Any]]) -> Draw:
    def evaluate(place: Place) -> bool:
        values = [operand(place) for operand in operands]
        return all(test(values[number], values[number + 1]) for number, test in enumerate(tests))

    return evaluate
