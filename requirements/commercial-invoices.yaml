# 200 invoices for goods that cross a customs border. Every key is described in docs/invoices.md.
seed: 1

invoices:
  layouts: 50
  invoices: 4
  commercial: 1
  items: [2, 9]
