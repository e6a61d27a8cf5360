"""One issuer: all that stays the same from one of its invoices to the next."""

from decimal import Decimal
from functools import cached_property
from typing import Any

from stdnum import iban

from merit.content.invoices import fields, parties, stock
from merit.content.invoices.formats import Formats
from merit.content.invoices.identifiers import bank_account
from merit.content.invoices.options import Profile
from merit.patterns import expand
from merit.seeds import stream


class Issuer:
    """`profile` must state `issuer`, `locale` and `trade`."""

    def __init__(self, profile: Profile) -> None:
        assert profile.issuer is not None and profile.locale and profile.trade
        self.seed, self.locale, self.commercial = profile.issuer, profile.locale, profile.commercial
        rng, language, forms = stream(self.seed, "issuer"), self.locale[:2], stock.forms()
        self.country, self.wording = stock.country(self.locale), stock.wording(language)
        self.trade = stock.trade(profile.trade, language)
        self.formats = Formats(profile, rng)
        self.tax = Decimal(0) if self.commercial else Decimal(str(rng.choice(self.country.tax)))
        reduced = self.country.reduced_tax if self.trade.products[0].reduced and not self.commercial else None
        self.taxed, self.private_buyers = profile.taxed and not self.commercial, profile.private_buyers
        self.tax *= self.taxed
        self.reduced_tax = None if reduced is None or not self.taxed else Decimal(str(reduced))
        self.units = {unit: expand(pattern, rng) for unit, pattern in self.wording.units.items()}
        self.patterns = {key: rng.choice(forms[key]) for key in ("numbers", "orders", "customers", "codes")}
        self.patterns["numbers"] = profile.numbers or self.patterns["numbers"]
        self.prefix, self.first_serial = expand(self.wording.prefix, rng), int(10 ** rng.uniform(1, 4.6))
        self.serial_digits = rng.randint(3, 6)
        self.terms = expand(self.wording.terms, rng)
        self.brands = [parties.Words(self.locale, rng)["brand"] for _ in range(5)]
        self.staff = [parties.person(self.locale, rng) for _ in range(4)]
        self.origin_codes, self.hs_dot = rng.random() < 0.5, rng.choice([".", ".", "", " "])
        self.capitals = rng.random() < 0.2  # in descriptions, as older stock systems have them
        self.brand_first = rng.random() < 0.35
        self.codes_in_descriptions = self.trade.goods and rng.random() < 0.35
        self.seller = parties.company(self.locale, self.trade.names, rng, profile.name)
        self.seller |= {"tagline": expand(self.trade.taglines, rng), "director": self.staff[0]}
        self.seller["fax"] = self.seller["phone"][:-1] + str((int(self.seller["phone"][-1]) + 1) % 10)
        if self.commercial:
            self.seller["country"] = self.formats.territory(self.locale[-2:])
            self.seller |= _eori(self.locale[-2:], self.seller, f"{rng.randrange(10**12):012}")
        bank = parties.Words(self.locale, rng, city=self.seller["city"].title()).write(self.country.bank)
        self.account = bank_account(self.locale[-2:], bank, rng)
        self.payment = {"bank": bank, "holder": self.seller["name"], **self.account}
        if "iban" in self.account and rng.random() < 0.6:
            self.payment["iban"] = iban.format(self.account["iban"])

    @cached_property
    def keys(self) -> dict[str, str]:
        """A key such as `phone` is drawn once, so that seller and buyer have the same word for it."""
        rng, wording = stream(self.seed, "keys"), self.wording
        patterns = wording.keys | (wording.export_keys if self.commercial else {})
        drawn = {name: expand(pattern, rng) for name, pattern in patterns.items()}
        tax = drawn["totals.sales_tax" if "tax_id" in self.seller else "totals.tax"]
        if self.reduced_tax is None and "vat_id" in self.seller and rng.random() < 0.35:
            tax = drawn["totals.only_tax"]  # with one rate, the key need not name it
        drawn["totals.tax"] = tax.format(rate=self.formats.percent(self.tax))
        drawn["totals.reduced_tax"] = tax.format(rate=self.formats.percent(self.reduced_tax or Decimal(0)))
        if self.patterns["numbers"][0] == "#":
            drawn["details.number"] = drawn["details.number"].removesuffix(" #")
        found = {
            name: drawn.get(fields.label(name)) or drawn.get(name.rpartition(".")[2]) for name in fields.ALL
        }
        return {name: key for name, key in found.items() if key}

    def constants(self) -> dict[str, Any]:
        seller = self.seller
        return {
            "seller": dict(seller),
            "footer": {name: seller[name] for name in fields.BLOCKS["footer"] if name in seller},
            "payment": dict(self.payment),
            "signature": {"name": self.staff[1]},
        }


def _eori(country: str, seller: dict[str, str], digits: str) -> dict[str, str]:
    if country == "US":
        return {}
    own = {
        "GB": f"{seller['vat_id']}000",
        "FR": f"FR{seller.get('company_id')}000{digits[:2]}",
        "LT": f"LT{seller.get('company_id')}",
        "DE": f"DE{digits}",
        "AT": f"ATEOS1{digits[:9]}",
    }
    return {"eori": own.get(country, seller["vat_id"])}
