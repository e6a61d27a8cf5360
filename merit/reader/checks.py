"""Whether what was read adds up, and its check digits hold. A check is made only if its fields were found."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, TypedDict

from stdnum import iban, vatin
from stdnum.us import rtn

Entity = dict[str, Any]  # with a `label`, a `text` and a `confidence`

_NUMBER = re.compile(r"\d(?:[\d.,' ]*\d)?")
_SIGNS = {"discount": -1, "shipping": 1, "insurance": 1, "tax": 1, "reduced_tax": 1}
_TOTALS = ("subtotal", "total", "paid", "due", *_SIGNS)
SUMMED = {"items.total", *(f"totals.{name}" for name in _TOTALS)}
_IDENTIFIERS = {"iban": iban, "vat_id": vatin, "routing_number": rtn}


def amount(text: str) -> Decimal | None:
    """The last number, without its sign. A point or comma before one or two last digits marks the cents."""
    numbers = _NUMBER.findall(text)
    if not numbers:
        return None
    cents = re.search(r"[.,] ?(\d\d?)$", numbers[-1])
    return Decimal(re.sub(r"\D", "", numbers[-1])).scaleb(-len(cents[1]) if cents else 0)


class Check(TypedDict):
    name: str
    ok: bool
    detail: str


def check(form: list[Entity]) -> list[Check]:
    return [{"name": name, "ok": ok, "detail": detail} for name, ok, detail in (*sums(form), *_digits(form))]


def sums(form: list[Entity]) -> Iterator[tuple[str, bool, str]]:
    totals = {
        name: value
        for name in _TOTALS
        if (entity := _surest(form, f"totals.{name}")) and (value := amount(entity["text"])) is not None
    }
    lines = [amount(entity["text"]) or Decimal() for entity in form if entity["label"] == "items.total"]
    if lines and "subtotal" in totals:
        yield _sum("lines", lines, totals["subtotal"])
    if "total" in totals and (net := [totals["subtotal"]] if "subtotal" in totals else lines):
        extras = [sign * totals[name] for name, sign in _SIGNS.items() if name in totals]
        yield _sum("total", net + extras, totals["total"])
    if totals.keys() >= {"total", "paid", "due"}:
        yield _sum("due", [totals["total"], -totals["paid"]], totals["due"])


def _surest(form: list[Entity], label: str) -> Entity | None:
    own = (entity for entity in form if entity["label"] == label)
    return max(own, key=lambda entity: entity["confidence"], default=None)


def _sum(name: str, terms: list[Decimal], printed: Decimal) -> tuple[str, bool, str]:
    shown, total = " + ".join(map(str, terms)).replace("+ -", "- "), sum(terms)
    return name, total == printed, f"{shown} = {total}" + ("" if total == printed else f", not {printed}")


def _digits(form: list[Entity]) -> Iterator[tuple[str, bool, str]]:
    for label in dict.fromkeys(entity["label"] for entity in form):
        if scheme := _IDENTIFIERS.get(label.rpartition(".")[2]):
            text = " ".join(entity["text"] for entity in form if entity["label"] == label)  # it may wrap
            yield label, bool(scheme.is_valid(text)), text
