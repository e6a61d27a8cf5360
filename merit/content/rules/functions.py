"""The operators and functions that expressions may use. Nothing else can be called."""

import ast
import calendar
import math
import operator
import re
import unicodedata
from collections.abc import Callable
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from merit.content.rules.values import check_length, described, expect, rounded, whole


def _numeric(apply: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def checked(left: Any, right: Any) -> Any:
        if left is None or right is None:
            raise ValueError("a value is absent; write (name or 0)")
        return apply(expect(left, Decimal), expect(right, Decimal))

    return checked


_plus, _minus = _numeric(operator.add), _numeric(operator.sub)


def _add(left: Any, right: Any) -> Any:
    if isinstance(left, date):
        return left + timedelta(whole(right))
    # Two texts are not joined: "12" + "3" from a CSV file would print 123 without a word.
    return _plus(left, right)


def _subtract(left: Any, right: Any) -> Any:
    if isinstance(left, date):
        return Decimal((left - right).days) if isinstance(right, date) else left - timedelta(whole(right))
    return _minus(left, right)


def _floor_divide(left: Decimal, right: Decimal) -> Decimal:
    return Decimal(math.floor(left / right))


def _compared(apply: Callable[[Any, Any], bool]) -> Callable[[Any, Any], bool]:
    def checked(left: Any, right: Any) -> bool:
        testing_absence = apply in (operator.eq, operator.ne) and (left is None or right is None)
        alike = type(left) is type(right) or (isinstance(left, str) and isinstance(right, str))
        if not alike and not testing_absence:
            raise ValueError(f"{described(left)} cannot be compared with {described(right)}")
        return apply(left, right)

    return checked


_equal = _compared(operator.eq)


def _within(item: Any, holder: Any) -> bool:
    if isinstance(holder, str):
        return expect(item, str) in holder
    return any(_equal(item, other) for other in expect(holder, list))


OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: _add,
    ast.Sub: _subtract,
    ast.Mult: _numeric(operator.mul),
    ast.Div: _numeric(operator.truediv),
    ast.FloorDiv: _numeric(_floor_divide),
    ast.Mod: _numeric(lambda left, right: left - right * _floor_divide(left, right)),
    ast.Pow: _numeric(operator.pow),
    ast.Eq: _equal,
    ast.NotEq: _compared(operator.ne),
    ast.Lt: _compared(operator.lt),
    ast.LtE: _compared(operator.le),
    ast.Gt: _compared(operator.gt),
    ast.GtE: _compared(operator.ge),
    ast.In: _within,
    ast.NotIn: lambda item, holder: not _within(item, holder),
}


def _present(*arguments: Any) -> list[Any]:
    """The items of lists and the single values, less those that are absent."""
    items = (item for one in arguments for item in (one if isinstance(one, list) else [one]))
    return [item for item in items if item is not None]


def _sum(*arguments: Any) -> Decimal:
    return sum((expect(item, Decimal) for item in _present(*arguments)), Decimal(0))


def _mean(*arguments: Any) -> Decimal | None:
    items = _present(*arguments)
    return _sum(items) / len(items) if items else None


def _extreme(choose: Callable[..., Any]) -> Callable[..., Any]:
    def extreme(*arguments: Any) -> Any:
        items = _present(*arguments)
        kind = date if items and isinstance(items[0], date) else Decimal
        return choose((expect(item, kind) for item in items), default=None)

    return extreme


def _text(value: Any) -> str:
    if isinstance(value, list):
        raise ValueError("expected a text, not a list; use join(list, ', ')")
    return "" if value is None else f"{value:f}" if isinstance(value, Decimal) else str(value)


def _join(items: Any, separator: Any = ", ") -> str:
    texts = list(map(_text, _present(items)))
    check_length(sum(map(len, texts)) + len(expect(separator, str)) * (len(texts) - 1))
    return str(separator.join(texts))


def _replace(text: Any, old: Any, new: Any) -> str:
    text, old, new = map(_text, (text, old, new))
    check_length(len(text) + text.count(old) * (len(new) - len(old)))
    return str(text.replace(old, new))


def _pad(value: Any, width: Any) -> str:
    check_length(whole(width))
    return _text(value).zfill(whole(width))


def _slug(text: Any, separator: Any = "-") -> str:
    letters = unicodedata.normalize("NFKD", _text(text).casefold())
    return _join(
        re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c))), separator
    )


def _month_end(day: Any) -> date:
    return date(expect(day, date).year, day.month, calendar.monthrange(day.year, day.month)[1])


def _add_months(day: Any, months: Any) -> date:
    year, month = divmod(expect(day, date).year * 12 + day.month - 1 + whole(months), 12)
    last = _month_end(date(year, month + 1, 1))
    return last.replace(day=min(day.day, last.day))


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "sum": _sum,
    "mean": _mean,
    "min": _extreme(min),
    "max": _extreme(max),
    "len": lambda value: Decimal(len(value if isinstance(value, str) else _present(value))),
    "abs": lambda number: abs(expect(number, Decimal)),
    "round": lambda number, places=Decimal(0): rounded(expect(number, Decimal), whole(places)),
    "floor": lambda number: Decimal(math.floor(expect(number, Decimal))),
    "ceil": lambda number: Decimal(math.ceil(expect(number, Decimal))),
    "upper": lambda text: _text(text).upper(),
    "lower": lambda text: _text(text).lower(),
    "left": lambda text, count: _text(text)[: whole(count)],
    "right": lambda text, count: _text(text)[-whole(count) :] if count else "",
    "join": _join,
    "replace": _replace,
    "pad": _pad,
    "slug": _slug,
    "date": lambda year, month, day: date(whole(year), whole(month), whole(day)),
    "year": lambda day: Decimal(expect(day, date).year),
    "month": lambda day: Decimal(expect(day, date).month),
    "day": lambda day: Decimal(expect(day, date).day),
    "weekday": lambda day: Decimal(expect(day, date).isoweekday()),
    "month_start": lambda day: expect(day, date).replace(day=1),
    "month_end": _month_end,
    "add_months": _add_months,
    "workday": lambda day: expect(day, date) - timedelta(max(0, day.weekday() - 4)),
}
