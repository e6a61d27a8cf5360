"""What an issuer offers to a layout: its fields, each with the widest value that it can take."""

import re
from collections.abc import Collection
from datetime import date
from decimal import Decimal
from random import Random

from merit.content.invoices import fields, parties, stock
from merit.content.invoices.issuer import Issuer
from merit.content.invoices.lines import MAX_LINE, MAX_QUANTITY
from merit.content.invoices.numbering import Ledger
from merit.content.invoices.options import InvoiceOptions
from merit.fields import leaves
from merit.layouts import offer
from merit.patterns import expand

PHRASES = (
    "title",
    "summary",
    "items",
    "payment",
    "intro",
    "thanks",
    "note",
    "declaration",
    "scan",
    "page",
    "conditions_heading",
    "conditions",
    "blank_key",
    "placeholder",
    "questions",
)
NAMES = frozenset(
    [
        *fields.ALL,
        "items",
        *(f"say.{name}" for name in (*PHRASES, "seller_town", "buyer_town", "ship_to_town", "footer_town")),
        "_english",
    ]
)
"""All that a grammar may name."""

_ADDRESSED = ("seller", "buyer", "ship_to", "footer")
_USUAL_ROWS = 5  # a layout must hold these on one page
_LONG_NAME = "Maximiliane Hammerschmidt"
_WRAPPING = {
    *(f"{block}.{name}" for block in _ADDRESSED for name in ("name", "street", "tagline")),
    *("buyer.contact", "details.agent", "payment.holder", "payment.bank", "items.*.description"),
}
_FIGURES = {
    *(f"totals.{name}" for name in fields.BLOCKS["totals"]),
    *(fields.ITEM + name for name in ("quantity", "unit_price", "discount", "tax_rate", "total")),
    *(fields.ITEM + name for name in ("net_weight", "gross_weight")),
}
_OF_COMPANIES = [
    f"buyer.{name}" for name in ("contact", "email", "website", "vat_id", "tax_id", "company_id")
]


def draw_extras(issuer: Issuer, rng: Random) -> list[str]:
    chances = {
        "items.discount": 0 if issuer.commercial else 0.15,
        "totals.discount": 0.15,
        "totals.shipping": 0.8 if issuer.commercial else 0.3 if issuer.trade.goods else 0,
        "totals.insurance": 0.4 if issuer.commercial else 0,
        "totals.reduced_tax": issuer.reduced_tax is not None,
        "totals.paid": 0.15,
    }
    return [name for name, chance in chances.items() if rng.random() < chance]


def make_offer(issuer: Issuer, extras: Collection[str], options: InvoiceOptions, rng: Random) -> offer.Offer:
    samples = dict(leaves(issuer.constants()))
    samples |= _buyer(issuer) | _details(issuer, options, rng) | _amounts(issuer, extras, options, rng)
    patterns = dict(issuer.wording.phrases)
    if issuer.commercial:
        patterns["title"] = patterns["export_title"]
    unwanted = ("intro", "thanks") if issuer.commercial else ("declaration",)
    phrases = {name: expand(patterns[name], rng) for name in PHRASES if name not in unwanted}
    for block in _ADDRESSED:
        # One form serves buyers in every country.
        line = (
            "{city} {region} {postcode}"
            if block in ("buyer", "ship_to") and issuer.commercial
            else issuer.country.town_line
        )
        phrases[f"{block}_town"] = line.replace("{", f"{{{block}.")
    optional = [
        *_OF_COMPANIES,
        "buyer.region",
        "ship_to.region",
        "totals.discount",
        "totals.shipping",
        "totals.insurance",
    ]
    if "totals.reduced_tax" in extras:
        optional += ["totals.tax", "totals.reduced_tax"]
    seller = issuer.seller
    initials = offer.initials_of(" ".join(parties.name_words(seller["name"])))
    town = phrases["seller_town"].replace("seller.", "").format_map(seller)
    return offer.Offer(
        issuer=offer.Issuer(seller["name"], initials, [town, seller["street"]]),
        locale=issuer.locale,
        paper=issuer.country.paper,
        samples=samples,
        keys=issuer.keys,
        phrases=phrases,
        lists={"items": min(_USUAL_ROWS, options.items[1])},
        pages=1,
        wrapping=_WRAPPING,
        optional=optional,
        figures=_FIGURES,
        key_field=fields.key_field,
        constants={"_english": ""} if issuer.locale.startswith("en") else {},
    )


def _widest(pattern: str, rng: Random) -> str:
    return re.sub("[A-Z]", "W", expand(pattern, rng))


def _buyer(issuer: Issuer) -> dict[str, str]:
    seller = issuer.seller
    samples = {
        "name": "Hammerschmidt Maschinenbau GmbH",
        "contact": _LONG_NAME,
        "street": "148 Hammerschmidt Boulevard",
        "postcode": "WW00 0WW",
        "city": "WÜRZBURG-NORD",
        "phone": "+370 000 000 0000",
        "email": f"office@{'n' * parties.MAX_DOMAIN}.co.uk",
        "website": f"www.{'n' * parties.MAX_DOMAIN}.co.uk",
    }
    samples |= {
        name: seller[name] + "00" for name in ("region", "vat_id", "tax_id", "company_id") if name in seller
    }
    if issuer.commercial:
        samples |= {"region": "WA", "country": "Vereinigtes Königreich", "vat_id": "FR00000000000"}
        samples["tax_id"] = "00-0000000"
    shipped = {f"ship_to.{name}": samples[name] for name in fields.BLOCKS["ship_to"] if name in samples}
    return {f"buyer.{name}": sample for name, sample in samples.items()} | (
        shipped if issuer.trade.goods else {}
    )


def _details(issuer: Issuer, options: InvoiceOptions, rng: Random) -> dict[str, str]:
    day = max((issuer.formats.day(date(2000, month, 28)) for month in (8, 9, 11, 12)), key=len)
    day += "n" * any(map(str.isalpha, day))  # the month with most letters need not be the widest
    number = Ledger(issuer, options.years).last_number()
    samples = {
        "number": number,
        **dict.fromkeys(("date", "due_date", "delivery_date"), day),
        "order": _widest(issuer.patterns["orders"], rng),
        "customer_id": _widest(issuer.patterns["customers"], rng),
        "agent": max(issuer.staff, key=len),
        "currency": issuer.formats.currency,
    }
    if issuer.commercial:
        samples |= {
            "incoterms": "DDP BIRMINGHAM",
            "carrier": "Monlumex Logistics",
            "waybill": "000-000000000",
        }
        samples |= {"packages": "0000", "reason": max(issuer.wording.reasons.split("|"), key=len)}
    return {f"details.{name}": sample for name, sample in samples.items()} | {
        "payment.reference": number,
        "payment.terms": issuer.terms.format(days=60),
        "payment.method": max(issuer.wording.methods.split("|"), key=len),
        "payment.qr": "",
    }


def _amounts(issuer: Issuer, extras: Collection[str], options: InvoiceOptions, rng: Random) -> dict[str, str]:
    formats, products = issuer.formats, issuer.trade.products
    item = {
        "number": str(options.most_items),
        "code": _widest(issuer.patterns["codes"], rng),
        "description": "Leitungsschutzschalter Belmarex C16 00",
        "quantity": formats.quantity(Decimal(MAX_QUANTITY) + Decimal("0.25")),
        "unit": max((issuer.units[product.unit] for product in products), key=len) + "n",
        "unit_price": formats.cell(Decimal(max(product.highest for product in products))),
        "total": formats.cell(Decimal(MAX_LINE)),
    }
    totals = ["subtotal", "total", *(name.removeprefix("totals.") for name in extras if "totals." in name)]
    totals += ["due"] * ("paid" in totals) + ["tax"] * issuer.taxed
    samples = dict.fromkeys(totals, formats.money(Decimal(2 * MAX_LINE * options.most_items)))
    if totals == ["subtotal", "total"] and rng.random() < 0.6:  # it would only repeat the total
        del samples["subtotal"]
    if issuer.taxed and issuer.reduced_tax is None and "%" not in issuer.keys["totals.tax"]:
        samples["tax_rate"] = formats.percent(issuer.tax)
    if issuer.capitals:
        item["description"] = item["description"].upper()
    if issuer.codes_in_descriptions:
        item["description"] += f" ({item.pop('code')})"
    if not issuer.trade.goods:
        item["date"] = formats.day(date(2000, 12, 28), short=True)
    if "items.discount" in extras:
        item["discount"] = formats.percent(Decimal(20))
    if issuer.commercial:
        origins = [issuer.locale[-2:], *stock.forms()["origins"]]
        words = (word for code in origins for word in formats.territory(code).split())
        item |= {"hs_code": "0000.00", "origin": "MW" if issuer.origin_codes else max(words, key=len) + "n"}
        item |= dict.fromkeys(("net_weight", "gross_weight"), formats.weight(Decimal(9999)))
        samples |= dict.fromkeys(("net_weight", "gross_weight"), formats.weight(Decimal(999_999)) + " kg")
    elif "vat_id" in issuer.seller and issuer.taxed:
        item["tax_rate"] = formats.percent(Decimal("20.5"))
    return {fields.ITEM + name: sample for name, sample in item.items()} | {
        f"totals.{name}": sample for name, sample in samples.items()
    }
