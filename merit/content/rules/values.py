"""What a field can hold, and the state of one document while its fields are drawn."""

import datetime
import decimal
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from random import Random
from typing import Any

MAX_CHARACTERS = 10_000  # in one text
MAX_ITEMS = 10_000  # in one list
MAX_STEPS = 1_000_000  # in one document: values, characters, operations and list items read

# Every number is a Decimal under this context, so arithmetic is exact, rounds as tills do, and is bounded.
ARITHMETIC = decimal.Context(prec=34, rounding=decimal.ROUND_HALF_UP, Emin=-30, Emax=24)


@dataclass(slots=True)
class Work:
    index: int
    rng: Random
    steps: int = 0
    notes: dict[Any, Any] = field(default_factory=dict)  # running totals, and values that are taken

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS:
            raise ValueError(f"one document takes more than the limit of {MAX_STEPS:,} steps")


@dataclass(slots=True, eq=False)
class Place:
    """One record being filled: the document, a group in it, or an item of a list."""

    work: Work
    values: dict[str, Any] = field(default_factory=dict)
    parent: "Place | None" = None
    position: int = 0  # of a list's item, from 1
    before: "Place | None" = None  # the item before it

    @property
    def row(self) -> "Place":
        """The nearest item of a list that this is, or is in."""
        return self if self.position or self.parent is None else self.parent.row


Draw = Callable[[Place], Any]


def exact(value: Any) -> Any:
    """A value from YAML, Parquet or Faker, as rules hold it."""
    if value is None or isinstance(value, str | bool | datetime.time):
        return value
    if isinstance(value, datetime.date):
        return value.date() if isinstance(value, datetime.datetime) else value
    if isinstance(value, float) and math.isnan(value):
        return None
    if isinstance(value, int | float | Decimal):
        number = Decimal(str(value))
        if not number.is_finite() or not ARITHMETIC.Emin <= number.adjusted() <= ARITHMETIC.Emax:
            raise ValueError(f"{value} is outside the range of numbers; quote it to make it text")
        return number
    raise ValueError(f"expected one text, number or date, not {described(value)}")


def described(value: Any) -> str:
    if value is None:
        return "an absent value"
    if isinstance(value, str):
        return f"the text {value[:40]!r}"
    if isinstance(value, Decimal | datetime.date | datetime.time | bool):
        return f"the {'number' if isinstance(value, Decimal) else type(value).__name__} {value}"
    return "a group of fields" if isinstance(value, dict) else f"a {type(value).__name__}"


def expect(value: Any, kind: type) -> Any:
    if not isinstance(value, kind):
        wanted = {Decimal: "number", str: "text"}.get(kind, kind.__name__)
        hint = "; a column holds text until `columns` gives it a type" if isinstance(value, str) else ""
        raise ValueError(f"expected a {wanted}, not {described(value)}{hint}")
    return value


def whole(value: Any) -> int:
    if expect(value, Decimal) != int(value):
        raise ValueError(f"expected a whole number, not {value}")
    return int(value)


def rounded(number: Decimal, places: int) -> Decimal:
    return number.quantize(Decimal(1).scaleb(-places)) + 0  # adding 0 drops the sign of -0.00


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise ValueError(f"the text is longer than the limit of {MAX_CHARACTERS:,} characters")
