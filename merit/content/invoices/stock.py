"""The shipped countries, trades and wording under assets/invoices."""

from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from merit import resources, schema
from merit.content import people
from merit.schema import Section

FOLDER = resources.ASSETS / "invoices"


class Country(Section):
    share: float = 1  # among the countries of its language
    currency: str
    paper: str = "a4"
    tax: list[float]  # an issuer has one of these rates, in per cent
    reduced_tax: float | None = None
    people: people.NameLists
    coined: str  # endings of made-up names
    company: list[str]
    street: list[str]
    road: str
    town_line: str
    town_capitals: float = 0  # the share of addresses with the town in capitals
    phone_marks: list[str] = [" "]  # between the groups of a telephone number
    domain: str
    bank: str
    company_id: str | None = None
    dates: list[str]
    towns: list[list[str]]


class Wording(Section):
    prefix: str
    sectors: str  # of buyers
    plain_names: list[str]  # of firms, without a legal form
    units: dict[str, str]
    terms: str
    methods: str
    reasons: str
    keys: dict[str, str]
    export_keys: dict[str, str]
    phrases: dict[str, str]


class Product(NamedTuple):
    unit: str
    lowest: float
    highest: float
    kg: float
    hs_code: str
    detail: str
    name: str
    reduced: bool


@dataclass(frozen=True)
class Trade:
    names: str
    taglines: str
    products: list[Product]

    @property
    def goods(self) -> bool:
        return bool(self.products[0].hs_code)


@cache
def _read(name: str) -> Any:
    return schema.read_yaml(FOLDER / f"{name}.yaml")


def forms() -> Any:
    return _read("forms")


@cache
def date_patterns() -> list[str]:
    listed = [*forms()["other_dates"].values(), *(one["dates"] for one in _read("countries").values())]
    return sorted({pattern for patterns in listed for pattern in patterns})


def money_patterns() -> list[str]:
    return [one for key in ("money", "other_money") for side in forms()[key].values() for one in side]


def number_patterns() -> list[str]:
    return [*forms()["numbers"], *forms()["plain_numbers"]]


def languages() -> list[str]:
    return list(_read("trades")["languages"])


def locales() -> list[str]:
    return list(_read("countries"))


def trade_names() -> list[str]:
    return list(_read("trades")["trades"])


@cache
def country(locale: str) -> Country:
    return Country(**_read("countries")[locale])


@cache
def names(locale: str) -> people.Names:
    return people.names(locale, {locale: country(locale).people})


@cache
def wording(language: str) -> Wording:
    return Wording(**_read(f"wording/{language}"))


@cache
def trade(name: str, language: str) -> Trade:
    entry, at = _read("trades")["trades"][name], languages().index(language)
    products = [
        Product._make([*row[:6], row[6 + at], number < entry.get("reduced", 0)])
        for number, row in enumerate(entry["products"])
    ]
    return Trade(entry["names"][at], entry["taglines"][at], products)
