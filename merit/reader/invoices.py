"""The main fields of an invoice."""

from merit.reader.fields import Document, Value
from merit.reader.parsing import best

# Each is the first of its labels that the document has.
FIELDS = {
    "buyer": ("buyer.name", "buyer.contact"),
    "seller": ("seller.name", "footer.name"),
    "number": ("details.number",),
    "date": ("details.date",),
    "amount": ("totals.total", "totals.due"),
    "tax": ("totals.tax",),
}


def reads_invoices(document: Document) -> bool:
    """Whether its model has the labels of generated invoices."""
    return {role.label for role in document.roles} >= {FIELDS["number"][0], FIELDS["amount"][0]}


def labelled(document: Document, *labels: str) -> Value | None:
    found = (best(value for value in document.values if value.role.label == label) for label in labels)
    return next(filter(None, found), None)


def main_fields(document: Document) -> dict[str, Value | None]:
    return {name: labelled(document, *labels) for name, labels in FIELDS.items()}
