"""The fields of an invoice, and their labels and links."""

from collections.abc import Collection
from typing import Any

from merit.model import OTHER

_ADDRESS = ("name", "street", "postcode", "city", "region", "country")
_COMPANY = (*_ADDRESS, "phone", "email", "website", "vat_id", "tax_id", "company_id")
BLOCKS = {
    "seller": (*_COMPANY, "tagline", "director", "eori", "fax"),
    "buyer": (*_COMPANY, "contact"),
    "ship_to": _ADDRESS,
    "details": (
        *("number", "date", "due_date", "delivery_date", "order", "customer_id", "agent", "currency"),
        *("incoterms", "carrier", "waybill", "packages", "reason"),
    ),
    "items": (
        *("number", "code", "date", "description", "quantity", "unit", "unit_price", "discount", "tax_rate"),
        *("total", "hs_code", "origin", "net_weight", "gross_weight"),
    ),
    "totals": (
        *("subtotal", "discount", "shipping", "insurance", "tax", "reduced_tax", "total", "paid", "due"),
        *("net_weight", "gross_weight", "tax_rate"),
    ),
    "payment": (
        *("bank", "holder", "iban", "bic", "sort_code", "routing_number", "account", "reference", "terms"),
        *("method", "qr"),
    ),
    "footer": (*_COMPANY, "director", "eori"),
}
MEASURED = [block for block in BLOCKS if block != "ship_to"]  # by `merit metrics`
ITEM = "items.*."
ALL = [
    *(
        f"{ITEM if block == 'items' else block + '.'}{name}"
        for block, names in BLOCKS.items()
        for name in names
    ),
    "signature.name",
]


def label(field: str) -> str:
    return field.replace(".*", "")


def key_field(field: str) -> str:
    """The field that holds a field's key. A column's heading belongs to no row."""
    return field.replace(ITEM, "columns.") if field.startswith(ITEM) else f"{field}_key"


def labelling(printed: Collection[str], keyed: Collection[str]) -> dict[str, Any]:
    """The settings of a template that prints these fields, and the keys of some."""
    names = [OTHER]
    for field in ALL:
        if field != "payment.qr":
            names += [label(field)] * (field in printed) + [f"{label(field)}_key"] * (field in keyed)
    return {
        "labels": {key_field(field): f"{label(field)}_key" for field in keyed if field.startswith(ITEM)},
        "links": [(key_field(field), field) for field in keyed],
        "label_names": names,
    }
