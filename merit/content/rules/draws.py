"""What draws the value of each kind of rule."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from itertools import accumulate
from typing import Any

from merit import seeds
from merit.content.rules import ranges
from merit.content.rules.expressions import Keys, compile_expression, field_named
from merit.content.rules.options import Rule
from merit.content.rules.printing import Printer, Style
from merit.content.rules.rows import row_draw, table_draw
from merit.content.rules.tree import Node, in_row, resolve
from merit.content.rules.values import Draw, Place, check_length, described, exact
from merit.patterns import Pattern


@dataclass(frozen=True)
class _Scope:
    reader: Node

    def resolve(self, keys: Keys) -> Draw:
        return resolve(self.reader, keys)

    @contextmanager
    def row(self, before: bool) -> Iterator["_Scope"]:
        with in_row(self.reader, before) as stand_in:
            yield _Scope(stand_in)


def term(node: Node, value: Any) -> Draw:
    """Text is an expression; anything else is itself."""
    if isinstance(value, str):
        return compile_expression(value, _Scope(node))
    constant = exact(value)
    return lambda _: constant


def value_draw(node: Node, rule: Rule, style: Style, seed: int) -> Draw:
    """Gives one value, or one record with its columns filled. A table gives all of its records."""
    terms = partial(term, node)
    if node.rows:
        where = {column: terms(source) for column, source in rule.where.items()}
        if rule.row:
            node.reads_index = rule.order != "random" or node.reads_index
            return row_draw(rule, node.rows, where, seeds.stream(seed, node.path))
        return table_draw(
            rule, node.rows, where, None if rule.count is None else ranges.count_draw(rule.count, terms)
        )
    match rule.kind:
        case "value":
            constant = exact(rule.value)
            return lambda _: constant
        case "choice":
            options, weights = choices(rule)
            running = list(accumulate(weights))
            return lambda place: place.work.rng.choices(options, cum_weights=running)[0]
        case "integer" | "number":
            return ranges.number_draw(rule, node.printer.places, terms)
        case "date":
            return ranges.date_draw(rule.date or [], terms)
        case "time":
            return ranges.time_draw(rule.time or [])
        case "text" | "pattern":
            printed = partial(_printed, node, Style(rule.locale or style.locale, style.currency))
            source = rule.text or rule.pattern or ""
            check_length(len(source))
            return partial(_written, Pattern(source, printed, "text" if rule.kind == "text" else "pattern"))
        case "faker":
            from merit.content.rules.fakers import faker_draw  # Faker is slow to import

            return faker_draw(rule.faker or "", rule.args, rule.locale or style.locale)
        case "compute":
            return terms(rule.compute)
    return lambda _: {}


def _written(pattern: Pattern, place: Place) -> str:
    text = pattern.draw(place.work.rng, place)
    check_length(len(text))
    return text


def choices(rule: Rule) -> tuple[list[Any], list[float]]:
    options = rule.choice
    if not options or not isinstance(options, list | dict):
        raise ValueError("choice: give a list of values, or each value with its weight")
    if any(isinstance(option, dict) for option in options):
        raise ValueError("choice: takes single values; `row` chooses several fields together")
    weights = list(options.values()) if isinstance(options, dict) else [1] * len(options)
    for weight in map(exact, weights):
        if not isinstance(weight, Decimal) or weight < 0:
            raise ValueError(f"choice: {described(weight)} is no weight")
    if not any(weights):
        raise ValueError("choice: every weight is 0")
    return list(map(exact, options)), weights


_WITH_FORMAT = re.compile(r"((?:[^:'\"]|'[^']*'|\"[^\"]*\")*):(.+)", re.DOTALL)


def _printed(node: Node, style: Style, source: str) -> Draw:
    """`{name}` prints as that field does; `{expression:format}` says how."""
    split = _WITH_FORMAT.fullmatch(source)
    printer = Printer(style, split[2] if split else None, None)
    keys = None if split else field_named(source)
    read = resolve(node, keys, printed=True) if keys else term(node, split[1] if split else source)

    def text(place: Place) -> str:
        shown = printer.show(printer.settle(read(place)))
        items = shown if isinstance(shown, list) else [shown]
        return ", ".join(str(item) for item in items if item is not None)

    return text
