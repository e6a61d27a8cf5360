"""How a rule's value is rounded and printed."""

import datetime
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from babel import Locale, dates, numbers

from merit.content.formatting import date_text, number_text, parse_locale
from merit.content.rules.values import described, expect, rounded
from merit.errors import nearest

MAX_SHOWN_PLACES = 8  # of a number without a format, such as 1 / 3
_NUMBER_FORMATS = ("money", "amount", "number", "percent")
_DATE_FORMATS = ("short", "medium", "long", "full")
_TEXT_FORMATS: dict[str, Callable[[str], str]] = {"plain": str, "upper": str.upper, "lower": str.lower}


def format_type(format_: str | None) -> str:
    """What a format prints: "number", "date" or "text"."""
    if format_ is None or format_ in _TEXT_FORMATS:
        return "text"
    return "number" if format_ in _NUMBER_FORMATS or "0" in format_ or "#" in format_ else "date"


@dataclass(frozen=True)
class Style:
    locale: str
    currency: str | None
    seed: int = 0  # chooses where a rule lists several formats
    tables: dict[Any, Any] = field(default_factory=dict, compare=False)  # read already, as for another layout


class Printer:
    """How one field is rounded and printed."""

    def __init__(self, style: Style, format_: str | None, places: int | None) -> None:
        self._locale, self._format, self._currency = parse_locale(style.locale), format_, style.currency
        self.style, self._type = style, format_type(format_)
        self._mark = numbers.get_decimal_symbol(self._locale)
        self._pattern: numbers.NumberPattern | None = None
        self.places = places
        if format_ and self._type == "number":
            self._pattern = self._number_pattern(format_)
        elif format_ and self._type == "date":
            _check_date_format(format_, self._locale)

    def _number_pattern(self, name: str) -> numbers.NumberPattern:
        if (name == "money" or "¤" in name) and not self._currency:
            raise ValueError(f"format: '{name}' needs a `currency`, such as EUR, beside `fields`")
        named = {
            "money": self._locale.currency_formats["standard"],
            "amount": self._locale.decimal_formats[None],
            "number": self._locale.decimal_formats[None],
            "percent": self._locale.percent_formats[None],
        }
        pattern = numbers.parse_pattern(named[name].pattern if name in named else name)
        if name in ("money", "amount") and self.places is None:
            self.places = numbers.get_currency_precision(self._currency or "XXX")
        if name == "percent":  # its places are those printed, so the value has two more
            pattern.frac_prec = (0, 2) if self.places is None else (self.places, self.places)
            self.places = None
        elif name in named:
            pattern.frac_prec = (0, MAX_SHOWN_PLACES) if self.places is None else (self.places, self.places)
        if self.places is None and name != "number":
            self.places = pattern.frac_prec[1] + pattern.scale
        return pattern

    def settle(self, value: Any) -> Any:
        """Rounded as it will print, so that a total is the sum of the printed amounts."""
        if self.places is None or value is None:
            return value
        if isinstance(value, list):
            return list(map(self.settle, value))
        return rounded(expect(value, Decimal), self.places)

    def show(self, value: Any) -> Any:
        """Text, but for absent values, truth values and lists, which templates test and loop over."""
        if isinstance(value, str):
            return _TEXT_FORMATS[self._format](value) if self._format in _TEXT_FORMATS else value
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, list):
            return list(map(self.show, value))
        if self._format and self._type != ("number" if isinstance(value, Decimal) else "date"):
            raise ValueError(f"format: '{self._format}' cannot print {described(value)}")
        if isinstance(value, Decimal):
            return self._number(value)
        try:
            usual = "short" if isinstance(value, datetime.time) else "medium"
            return date_text(value, self._format or usual, self._locale)
        except AttributeError:  # such as hours of a date
            raise ValueError(f"format: '{self._format}' cannot print {described(value)}") from None

    def _number(self, number: Decimal) -> str:
        if self._pattern:
            return number_text(number + 0, self._pattern, self._locale, self._currency)
        if number.as_tuple().exponent < -MAX_SHOWN_PLACES:  # type: ignore[operator]
            number = rounded(number, MAX_SHOWN_PLACES).normalize()
        return f"{number + 0:f}".replace(".", self._mark)


def _check_date_format(format_: str, locale: Locale) -> None:
    if format_ in _DATE_FORMATS:
        return
    letters = set(re.findall("[A-Za-z%]", "".join(format_.split("'")[::2])))
    # Y (the week's year), D (the day of the year) and minutes without hours are valid, and never meant.
    if not letters <= set("GyQqMLwdEecaHhms") or ("m" in letters and not letters & set("Hh")):
        hint = nearest(format_, [*_NUMBER_FORMATS, *_DATE_FORMATS, *_TEXT_FORMATS])
        raise ValueError(
            f"format: '{format_}' is no pattern like dd/MM/yyyy or #,##0.00, and no name; {hint}"
        )
    try:
        dates.format_datetime(datetime.datetime(2000, 1, 1), format_, locale=locale)
    except (ValueError, KeyError) as error:
        raise ValueError(f"format: '{format_}' is not a date pattern: {error}") from None
