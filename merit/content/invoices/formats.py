"""How one issuer writes amounts, quantities and dates."""

from datetime import date
from decimal import Decimal
from random import Random

from babel.dates import get_month_names
from babel.numbers import get_decimal_symbol

from merit.content.formatting import date_text, number_text, parse_locale
from merit.content.invoices import stock
from merit.content.invoices.options import Profile


class Formats:
    def __init__(self, profile: Profile, rng: Random) -> None:
        code = profile.locale or ""
        country, self._locale = stock.country(code), parse_locale(code)
        self._english, self.currency = code.startswith("en"), country.currency
        self._money = rng.choice(stock.forms()["money"]["before" if self._english else "after"])
        self._money = profile.money or self._money
        self._plain = self._money.strip("¤\xa0")
        self._signed_cells = "¤¤" not in self._money and rng.random() < 0.4
        self._quantity = rng.choice(["0.##", "0.##", "0.##", "0.00"])
        self._percent = "%" if self._english or rng.random() < 0.4 else "\xa0%"
        self._date = rng.choice(country.dates)
        self._date, self._capitals = profile.dates or self._date, profile.dates_in_capitals
        self._short_date = self._date if "MMM" not in self._date else country.dates[0]
        self.decimal_mark: str = get_decimal_symbol(self._locale)

    def money(self, amount: Decimal) -> str:
        return number_text(amount, self._money, self._locale, self.currency)

    def cell(self, amount: Decimal) -> str:
        """An amount in the table of items, where many issuers leave the currency out."""
        return self.money(amount) if self._signed_cells else self.number(amount, self._plain)

    def number(self, number: Decimal, pattern: str) -> str:
        return number_text(number, pattern, self._locale)

    def quantity(self, quantity: Decimal) -> str:
        return self.number(quantity, self._quantity)

    def weight(self, kg: Decimal) -> str:
        return self.number(kg, "#,##0.00")

    def percent(self, rate: Decimal) -> str:
        return self.number(rate, "0.##") + self._percent

    def day(self, day: date, *, short: bool = False) -> str:
        text = date_text(day, self._short_date if short else self._date, self._locale)
        return text.upper() if self._capitals else text

    def month(self, day: date) -> str:
        return f"{get_month_names('wide', 'stand-alone', self._locale)[day.month]} {day.year}"

    def territory(self, code: str) -> str:
        return str(self._locale.territories[code])
