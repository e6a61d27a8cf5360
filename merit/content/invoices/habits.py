"""How a generated issuer departs from a registered company that writes as its country does."""

from random import Random
from typing import Any

from merit.content.invoices import parties, stock
from merit.content.invoices.options import Profile

_PERSON, _PLAIN_NAME = 0.13, 0.35


def with_habits(profile: Profile, rng: Random) -> Profile:
    assert profile.locale and profile.trade
    locale, forms, habits = profile.locale, stock.forms(), dict[str, Any]()
    language, trade, sort = locale[:2], stock.trade(profile.trade, locale[:2]), rng.random()
    is_person = sort < _PERSON and not profile.commercial
    if is_person:
        habits["name"] = parties.person(locale, rng)
    elif sort < _PERSON + _PLAIN_NAME:
        habits["name"] = parties.plain_name(locale, trade.names, rng)
    # Small traders are below the threshold for VAT, and much is free of sales tax in the US.
    habits["taxed"] = rng.random() > (0.5 if is_person else 0.25 if locale == "en_US" else 0.04)
    habits["private_buyers"] = rng.choice([0, 0.1, 0.1, 0.3, 0.8])
    if rng.random() < 0.45:
        habits["dates"] = rng.choice(forms["other_dates"].get(locale) or forms["other_dates"][language])
    habits["dates_in_capitals"] = language == "en" and rng.random() < 0.12
    if rng.random() < 0.3:
        habits["money"] = rng.choice(forms["other_money"]["before" if language == "en" else "after"])
    if rng.random() < (0.45 if language == "en" else 0.12):
        habits["numbers"] = rng.choice(forms["plain_numbers"])
    return profile.model_copy(update=habits)
