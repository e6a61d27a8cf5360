"""Made-up companies and people, with their addresses."""

import re
import unicodedata
from random import Random

from merit.content.invoices import stock
from merit.content.invoices.identifiers import tax_ids
from merit.content.people import GENDERS
from merit.patterns import expand

MAX_DOMAIN = 18  # characters before the dot: an address cannot wrap, so layouts leave room for it
_LEGAL_FORMS = re.compile(
    r"\b(UAB|MB|AB|SARL|SAS|SA|EURL|Ets|GmbH|KG|OHG|OG|AG|GbR|Co|Ltd|Limited|LL[PC]|DAC|Inc|Corp|SL)\b"
)


class Words(dict[str, str]):
    """What the placeholders of a country's patterns stand for, each drawn when it is first needed."""

    def __init__(self, locale: str, rng: Random, **given: str) -> None:
        super().__init__(given)
        self._locale, self._rng = locale, rng

    def write(self, pattern: str) -> str:
        return expand(pattern, self._rng).format_map(self)

    def __missing__(self, key: str) -> str:
        rng, country, names = self._rng, stock.country(self._locale), stock.names(self._locale)
        if key in ("family", "other", "third"):
            self[key] = rng.choice(names.family["male"])
        elif key == "given":
            self[key] = rng.choice(names.given[rng.choice(GENDERS)])
        elif key == "person":
            self[key] = person(self._locale, rng)
        elif key == "city":
            self[key] = rng.choice(country.towns)[0]
        else:
            patterns = {
                "coined": "{stem}" + country.coined,
                "road": country.road,
                "site": "{brand}." + f"<{country.domain}>",
            }
            text = self.write(patterns.get(key) or stock.forms()[key])
            self[key] = text.lower() if key == "site" else text
        return self[key]


def person(locale: str, rng: Random) -> str:
    draws = rng.random(), rng.random(), rng.random()
    return str(stock.names(locale).person(rng.choice(GENDERS), draws)["name"])


def address(locale: str, rng: Random) -> dict[str, str]:
    country = stock.country(locale)
    city, postcode, phone, *region = rng.choice(country.towns)
    found = {
        "street": Words(locale, rng).write(rng.choice(country.street)),
        "postcode": expand(postcode, rng),
        "city": city.upper() if rng.random() < country.town_capitals else city,
        "phone": expand(phone, rng).replace(" ", rng.choice(country.phone_marks)),
    }
    return found | ({"region": region[0]} if region else {})


def plain_name(locale: str, trades: str, rng: Random) -> str:
    """A firm's name without a legal form."""
    return Words(locale, rng, trade=expand(trades, rng)).write(
        rng.choice(stock.wording(locale[:2]).plain_names)
    )


def company(locale: str, trades: str, rng: Random, name: str | None = None) -> dict[str, str]:
    """`trades` is a pattern for the word in its name that says what it does."""
    country = stock.country(locale)
    drawn = Words(locale, rng, trade=expand(trades, rng)).write(rng.choice(country.company))
    name = name or drawn
    words = [word for word in map(_ascii, name_words(name)) if word] or ["office"]
    domain = rng.choice(["", "-"]).join(words[:2])
    if len(domain) > MAX_DOMAIN:
        domain = f"{words[0][0]}-{words[:2][-1]}"[:MAX_DOMAIN]
    domain += f".{expand(country.domain, rng)}"
    found = {
        "name": name,
        **address(locale, rng),
        "email": f"{rng.choice(['info', 'info', 'office', 'mail'])}@{domain}",
    }
    found["website"] = rng.choice(["www.", "www.", ""]) + domain
    if country.company_id:
        found["company_id"] = expand(country.company_id, rng)
    return found | tax_ids(locale[-2:], name, rng)


def name_words(name: str) -> list[str]:
    """The words that set a company's name apart."""
    return [word for word in re.findall(r"\w{3,}", _LEGAL_FORMS.sub("", name)) if word != "plc"]


def _ascii(word: str) -> str:
    return unicodedata.normalize("NFKD", word.casefold()).encode("ascii", "ignore").decode()
