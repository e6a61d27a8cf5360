"""Line items, and totals that add up to the cent."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from random import Random

from merit.content.invoices import parties, stock
from merit.content.invoices.issuer import Issuer
from merit.content.invoices.stock import Product
from merit.patterns import expand
from merit.seeds import stream

MAX_LINE = 9_999  # layouts leave room for this amount
MAX_QUANTITY = 250
_CENT = Decimal("0.01")
_TRIES = 12  # for a description that the invoice does not have yet
_DECIMAL_POINT = re.compile(r"(?<=\d)\.(?=\d+(?:mm|x))")
_FEW = {"job": 1, "month": 3, "day": 4, "hour": 40}  # the most of a unit on one line


@dataclass(frozen=True)
class Line:
    product: Product
    description: str
    code: str
    origin: str
    quantity: Decimal
    unit_price: Decimal
    discount: Decimal  # per cent
    tax_rate: Decimal
    total: Decimal
    net_weight: Decimal
    gross_weight: Decimal


def cents(amount: Decimal) -> Decimal:
    return amount.quantize(_CENT, ROUND_HALF_UP)


def draw_lines(issuer: Issuer, extras: Collection[str], count: int, day: date, rng: Random) -> list[Line]:
    products = issuer.trade.products
    order = rng.sample(products, len(products))
    lines: dict[str, Line] = {}
    repeats: list[Line] = []
    for number in range(count):
        for attempt in range(_TRIES):
            product = order[number] if number < len(order) and not attempt else rng.choice(products)
            description = _description(issuer, product, day, rng)
            if description not in lines:
                break
        line = _line(issuer, extras, product, description, rng)
        if lines.setdefault(description, line) is not line:
            repeats.append(line)
    return [*lines.values(), *repeats]


def _description(issuer: Issuer, product: Product, day: date, rng: Random) -> str:
    given = {"brand": rng.choice(issuer.brands), "person": rng.choice(issuer.staff)}
    words = parties.Words(issuer.locale, rng, month=issuer.formats.month(day), **given)
    detail = _DECIMAL_POINT.sub(issuer.formats.decimal_mark, words.write(product.detail))
    parts = [expand(product.name, rng), detail]
    if issuer.brand_first and product.hs_code and product.detail.startswith("{brand}"):
        brand, _, parts[1] = detail.partition(" ")
        parts.insert(0, brand)
    description = " ".join(filter(None, parts))
    return description.upper() if issuer.capitals else description


def _line(issuer: Issuer, extras: Collection[str], product: Product, description: str, rng: Random) -> Line:
    catalogue = stream(issuer.seed, description)  # an article keeps its price, code, origin and weight
    price = product.lowest * (product.highest / product.lowest) ** catalogue.random()
    step = Decimal("0.5" if not product.hs_code and price > 15 else "0.01")
    unit_price = cents(round(Decimal(price) / step) * step)
    budget = rng.choice([150, 400, 1200]) * (5 if issuer.commercial else 1)
    most = _FEW.get(product.unit) or max(2, min(MAX_QUANTITY, int(budget / price)))
    bulk = rng.uniform(0.5 if issuer.commercial else 0, 1)
    whole = min(int((most + 1) ** bulk), int(MAX_LINE / unit_price) - 1) or 1
    quantity = Decimal(whole if whole < 25 else whole // 5 * 5)
    if product.unit in ("hour", "kilo", "area") and rng.random() < 0.35:
        quantity += Decimal(rng.choice(["0.25", "0.5", "0.5", "0.75"]))
    discount = Decimal(rng.choice([0, 0, 3, 5, 10, 15, 20]) if "items.discount" in extras else 0)
    reduced = issuer.reduced_tax if product.reduced and "totals.reduced_tax" in extras else None
    spread = 1 if product.unit in ("kilo", "litre", "bag") else catalogue.uniform(0.85, 1.15)
    net = cents(quantity * Decimal(product.kg * spread))
    code = expand(issuer.patterns["codes"], catalogue)
    return Line(
        product=product,
        description=f"{description} ({code})" if issuer.codes_in_descriptions else description,
        code=code,
        origin=issuer.locale[-2:]
        if catalogue.random() < 0.5 or issuer.trade.products[0].reduced
        else catalogue.choice(stock.forms()["origins"]),
        quantity=quantity,
        unit_price=unit_price,
        discount=discount,
        tax_rate=issuer.tax if reduced is None else reduced,
        total=cents(quantity * unit_price * (100 - discount) / 100),
        net_weight=net,
        gross_weight=cents(net * Decimal(catalogue.uniform(1.04, 1.18))) + _CENT,
    )


def add_up(issuer: Issuer, extras: Collection[str], lines: list[Line], rng: Random) -> dict[str, Decimal]:
    """Only the amounts that this invoice has. Tax is rounded once for each rate, after the discount."""
    bases: dict[Decimal, Decimal] = {}
    for line in lines:
        bases[line.tax_rate] = bases.get(line.tax_rate, Decimal(0)) + line.total
    totals = {"subtotal": sum(bases.values(), Decimal(0))}
    if "totals.discount" in extras and rng.random() < 0.7:
        share = Decimal(rng.choice([2, 3, 5, 10])) / 100
        bases = {rate: base - cents(base * share) for rate, base in bases.items()}
        totals["discount"] = totals["subtotal"] - sum(bases.values())
    freight = round(totals["subtotal"] * rng.randint(4, 12) / 100) + Decimal(25)
    charges = {
        "shipping": freight if issuer.commercial else Decimal(rng.randrange(45, 400)) / 10,
        "insurance": totals["subtotal"] * rng.randint(3, 9) / 1000 + 5,
    }
    for name, charge in charges.items():
        if f"totals.{name}" in extras and rng.random() < 0.8:
            totals[name] = cents(charge)
            bases[issuer.tax] = bases.get(issuer.tax, Decimal(0)) + totals[name]
    taxes = {
        "tax" if rate == issuer.tax else "reduced_tax": cents(base * rate / 100)
        for rate, base in bases.items()
        if issuer.taxed
    }
    totals |= taxes | {"total": sum([*bases.values(), *taxes.values()], Decimal(0))}
    if "totals.paid" in extras:
        totals["paid"] = cents(Decimal(int(totals["total"] * rng.choice([0, 10, 20, 25, 30, 50]) / 100)))
    totals["due"] = totals["total"] - totals.get("paid", 0)
    return totals
