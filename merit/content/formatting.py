"""Numbers and dates as a locale writes them, in characters that every font has."""

import datetime
from decimal import Decimal
from functools import cache

from babel import Locale, UnknownLocaleError, dates, numbers


@cache
def parse_locale(code: str) -> Locale:
    try:
        return Locale.parse(code.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        raise ValueError(f"unknown locale '{code}'; write it as en_GB or de_DE") from None


def font_safe(text: str) -> str:
    """Many fonts lack the narrow no-break space with which French groups digits."""
    return text.replace("\u202f", "\xa0")


def number_text(
    number: Decimal, pattern: str | numbers.NumberPattern, locale: Locale, currency: str | None = None
) -> str:
    """`pattern` is CLDR's, and decides the places."""
    return font_safe(numbers.parse_pattern(pattern).apply(number, locale, currency, currency_digits=False))


def plain_number(number: float, places: int, mark: str) -> str:
    """Without grouping, and many times quicker. Halves round up: 7.125 is 7.13."""
    return f"{number + 1e-9:.{places}f}".replace(".", mark)


def date_text(moment: datetime.date | datetime.time, pattern: str, locale: Locale) -> str:
    if isinstance(moment, datetime.time):
        return font_safe(dates.format_time(moment, pattern, locale=locale))
    return font_safe(dates.format_date(moment, pattern, locale=locale))
