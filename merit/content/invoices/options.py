"""The `invoices:` block of a requirements file, and what an invoice template says under `content:`."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from merit.content.invoices import stock
from merit.content.people import Text
from merit.schema import Chance, FileName, Range, Section, among
from merit.template import NAME_ALONE, Name

MAX_ITEMS = 500
MAX_LAYOUTS = 100_000


_Count = Annotated[int, Field(ge=1, le=MAX_ITEMS)]
_Year = Annotated[int, Field(ge=1990, le=2100)]
Counts = Range[_Count]
TradeName = Annotated[str, among(stock.trade_names)]
Extra = Literal[
    "items.discount",
    "totals.discount",
    "totals.shipping",
    "totals.insurance",
    "totals.reduced_tax",
    "totals.paid",
]
"""Amounts that change what is owed, so an invoice has them only if its template prints them."""


class Profile(Section):
    """One issuer. Whatever is not stated here follows from `issuer`."""

    issuer: int | None = None  # by default from the run's seed and the template's name
    locale: Annotated[str, among(stock.locales)] | None = None  # by default the language's first
    trade: TradeName | None = None
    name: Text | None = None
    commercial: bool = False
    taxed: bool = True
    private_buyers: Chance = 0.15
    dates: Annotated[str, among(stock.date_patterns)] | None = None
    dates_in_capitals: bool = False
    money: Annotated[str, among(stock.money_patterns)] | None = None
    numbers: Annotated[str, among(stock.number_patterns)] | None = None
    extras: list[Extra] = []
    keys: dict[str, Text] = {}  # field -> its key, in place of the issuer's own wording


class TemplateChoice(Section):
    template: FileName  # a .docx, a folder with a template.docx, or a folder of such folders
    invoices: int | None = Field(None, ge=0, le=100_000_000)
    name: Name | None = None


class InvoiceOptions(Section):
    layouts: int = Field(10, ge=0, le=MAX_LAYOUTS)  # none by default where there are templates
    invoices: int = Field(10, ge=0, le=100_000_000)  # for each layout and template
    languages: list[Annotated[str, among(lambda: stock.languages() + stock.locales())]] = Field(
        default_factory=stock.languages, min_length=1
    )
    trades: list[TradeName] = []
    commercial: Chance = 0  # the share of layouts
    items: Counts = (1, 6)
    long_share: Chance = 0.04
    long_items: Counts = (25, 50)
    years: Range[_Year] = (2015, 2025)
    mix: Literal["post", "wide"] = "post"  # of the shipped layouts
    grammar: FileName | None = None
    templates: list[Annotated[TemplateChoice, NAME_ALONE]] = []

    @model_validator(mode="before")
    @classmethod
    def _own_templates_only(cls, data: Any) -> Any:
        return {"layouts": 0} | data if isinstance(data, dict) and data.get("templates") else data

    @model_validator(mode="after")
    def _goods_to_export(self) -> Self:
        if self.commercial and self.trades and not any(stock.trade(name, "en").goods for name in self.trades):
            raise ValueError("commercial invoices need a trade that sells goods")
        return self

    @property
    def most_items(self) -> int:
        return max(self.items[1], self.long_items[1] if self.long_share else 0)
