"""Invoices: issuers, their buyers, line items and totals."""

from merit.content.invoices.options import InvoiceOptions
from merit.content.invoices.series import plan
from merit.content.kind import Kind

KIND = Kind(
    InvoiceOptions, plan, alone=lambda docx: {"templates": [str(docx)]}, counts=("layouts", "invoices")
)
