"""Invoices: issuers, their buyers, line items and totals."""

from merit.content.invoices.options import Options
from merit.content.invoices.series import plan
from merit.content.kind import Kind

KIND = Kind(Options, plan)
