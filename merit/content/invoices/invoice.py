"""One invoice: the values that are printed, and the exact facts behind them."""

from collections.abc import Collection
from datetime import date, timedelta
from decimal import Decimal
from random import Random
from typing import Any

from merit.content.invoices import fields, parties, stock
from merit.content.invoices.issuer import Issuer
from merit.content.invoices.lines import Line, add_up, draw_lines
from merit.content.invoices.numbering import Ledger
from merit.content.invoices.options import InvoiceOptions
from merit.content.kind import Record
from merit.patterns import expand

_PLAIN_NAMES = 0.35
_SHIPPED_ELSEWHERE = 0.5
_OUTSIDE_EU = ("en_GB", "en_US")
_KG_A_PACKAGE = 22


def draw_invoice(
    issuer: Issuer,
    ledger: Ledger,
    extras: Collection[str],
    keys: dict[str, str],
    options: InvoiceOptions,
    index: int,
    rng: Random,
) -> Record:
    """Each field is in the values. One that this invoice lacks is None."""
    formats = issuer.formats
    first, (day, number) = date(options.years[0], 1, 1), ledger.entry(index)
    days = rng.choice(stock.forms()["days"])
    count = (
        rng.randint(*options.long_items) if rng.random() < options.long_share else _few(options.items, rng)
    )
    lines = draw_lines(issuer, extras, count, day, rng)
    totals = add_up(issuer, extras, lines, rng)
    buyer = _buyer(issuer, rng)
    supplied = max(first, day - timedelta(rng.randint(0, 9)))
    worked = sorted(supplied - timedelta(rng.randint(0, 25)) for _ in lines)
    values: dict[str, Any] = issuer.constants() | {
        "buyer": buyer,
        "ship_to": _ship_to(issuer, buyer, rng),
        "details": {
            "number": number,
            "date": formats.day(day),
            "due_date": formats.day(day + timedelta(days)),
            "delivery_date": formats.day(supplied),
            "order": expand(issuer.patterns["orders"], rng),
            "customer_id": expand(issuer.patterns["customers"], rng),
            "agent": rng.choice(issuer.staff),
            "currency": formats.currency,
        },
        "items": [_item(issuer, line, at + 1, worked[at]) for at, line in enumerate(lines)],
        "totals": {
            name: formats.money(-sum_ if name == "discount" else sum_) for name, sum_ in totals.items()
        },
        "columns": {},
    }
    values["totals"]["tax_rate"] = formats.percent(issuer.tax) if issuer.taxed else None
    values["payment"] |= {
        "reference": number,
        "terms": issuer.terms.format(days=days),
        "method": expand(issuer.wording.methods, rng),
        "qr": _payment_code(issuer, totals["due"], number),
    }
    facts: dict[str, Any] = {
        "locale": issuer.locale,
        "currency": formats.currency,
        "date": day.isoformat(),
        "due_date": (day + timedelta(days)).isoformat(),
        "items": [_exact(line, issuer.commercial) for line in lines],
        "totals": {name: str(amount) for name, amount in totals.items()},
    }
    if issuer.commercial:
        _add_shipment(issuer, lines, values, facts, rng)
    for block, names in fields.BLOCKS.items():
        for record in values[block] if block == "items" else [values[block]]:
            record |= {name: None for name in names if name not in record}
    for field, key in keys.items():
        block, name = fields.key_field(field).split(".")
        values[block][name] = key
    return Record(values, facts)


def _few(counts: tuple[int, int], rng: Random) -> int:
    """Short invoices are the commonest."""
    return min(rng.randint(*counts), rng.randint(*counts))


def _buyer(issuer: Issuer, rng: Random) -> dict[str, str]:
    locale = issuer.locale
    if issuer.commercial:  # goods that cross a customs border
        abroad = stock.locales() if locale in _OUTSIDE_EU else _OUTSIDE_EU
        locale = rng.choice([other for other in abroad if other != locale])
    elif rng.random() < issuer.private_buyers:
        return {"name": parties.person(locale, rng), **parties.address(locale, rng)}
    sectors = stock.wording(locale[:2]).sectors
    name = parties.plain_name(locale, sectors, rng) if rng.random() < _PLAIN_NAMES else None
    buyer = parties.company(locale, sectors, rng, name)
    buyer["contact"] = parties.person(locale, rng)
    return buyer | ({"country": issuer.formats.territory(locale[-2:])} if issuer.commercial else {})


def _ship_to(issuer: Issuer, buyer: dict[str, str], rng: Random) -> dict[str, str | None]:
    if not issuer.commercial and rng.random() < _SHIPPED_ELSEWHERE:
        name = rng.choice([buyer["name"], parties.person(issuer.locale, rng)])
        buyer = {"name": name, **parties.address(issuer.locale, rng)}
    return {name: buyer.get(name) for name in fields.BLOCKS["ship_to"]}


def _item(issuer: Issuer, line: Line, number: int, day: date) -> dict[str, str]:
    formats, hs_code = issuer.formats, line.product.hs_code
    item = {
        "number": str(number),
        "code": line.code,
        "date": formats.day(day, short=True),
        "description": line.description,
        "quantity": formats.quantity(line.quantity),
        "unit": issuer.units[line.product.unit],
        "unit_price": formats.cell(line.unit_price),
        "discount": formats.percent(line.discount),
        "tax_rate": formats.percent(line.tax_rate),
        "total": formats.cell(line.total),
    }
    if issuer.commercial:
        item |= {
            "hs_code": hs_code[:4] + issuer.hs_dot + hs_code[4:],
            "origin": line.origin if issuer.origin_codes else formats.territory(line.origin),
            "net_weight": formats.weight(line.net_weight),
            "gross_weight": formats.weight(line.gross_weight),
        }
    return item


def _exact(line: Line, commercial: bool) -> dict[str, str]:
    names = ["quantity", "unit_price", "discount", "tax_rate", "total"]
    return {name: str(getattr(line, name)) for name in names + ["net_weight", "gross_weight"] * commercial}


def _add_shipment(
    issuer: Issuer, lines: list[Line], values: dict[str, Any], facts: dict[str, Any], rng: Random
) -> None:
    for name in ("net_weight", "gross_weight"):
        kg = sum((getattr(line, name) for line in lines), Decimal(0))
        values["totals"][name], facts["totals"][name] = f"{issuer.formats.weight(kg)}\xa0kg", str(kg)
    # Freight is on the invoice only where the seller pays for the carriage.
    end = "buyer" if {"shipping", "insurance"} & facts["totals"].keys() else rng.choice(["seller", "buyer"])
    values["details"] |= {
        "incoterms": f"{rng.choice(stock.forms()['incoterms'][end])} {values[end]['city']}",
        "carrier": parties.Words(issuer.locale, rng)["carrier"],
        "waybill": expand(stock.forms()["waybill"], rng),
        "packages": str(1 + int(kg / _KG_A_PACKAGE)),
        "reason": expand(issuer.wording.reasons, rng),
    }


def _payment_code(issuer: Issuer, due: Decimal, number: str) -> str:
    """For euros a SEPA credit transfer, as banking apps read it; otherwise the same particulars as text."""
    account, name, currency = issuer.account, issuer.seller["name"], issuer.formats.currency
    if currency == "EUR":
        return "\n".join(
            ["BCD", "002", "1", "SCT", "", name[:70], account["iban"], f"EUR{due}", "", "", number]
        )
    return "\n".join([name, account.get("iban") or account["account"], f"{currency} {due}", number])
