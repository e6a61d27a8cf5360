"""The wording of a layout's keys and phrases."""

import re
from dataclasses import replace
from random import Random
from typing import Annotated

from pydantic import AfterValidator

from merit.layouts.offer import FIELD, Offer
from merit.patterns import expand, prose

_NUMBER_OR_FIELD = re.compile(r"\{\d+-\d+\}|" + FIELD.pattern)


def _wording(line: str) -> str:
    prose(line)
    if set("{}") & set(_NUMBER_OR_FIELD.sub("", line)) or not line.replace("\xa0", " ").isprintable():
        raise ValueError(f"{line!r} must be one line, with braces only around a field")
    return line


Wording = Annotated[str, AfterValidator(_wording)]
Captions = dict[str, Wording | dict[str, Wording]]
"""The wording of a field's key or of a phrase, in all languages or in each."""


def captioned(offer: Offer, captions: Captions, rng: Random) -> Offer:
    """With one wording of each of the grammar's captions: a field's is its key, and any other a phrase."""
    keys, phrases = dict(offer.keys), dict(offer.phrases)
    for name, given in captions.items():
        pattern = given.get(offer.locale, given.get(offer.locale[:2])) if isinstance(given, dict) else given
        if pattern is not None:
            text = FIELD.sub(lambda match: offer.constants.get(match[1], match[0]), expand(pattern, rng))
            phrases[name] = text
            if name in offer.samples and not FIELD.search(text):
                keys[name] = text
    return replace(offer, keys=keys, phrases=phrases)
