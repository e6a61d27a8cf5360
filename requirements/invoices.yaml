# 1,000 invoices in five languages. Every key is described in docs/invoices.md.
seed: 1

invoices:
  layouts: 1000
  invoices: 1
  languages: [en, es, de, fr, lt]
