# Invoices of layouts that the reader never saw, in default photos. See docs/reader.md.
seed: 13

invoices:
  layouts: 100
  invoices: 1
  languages: [en]  # which Tesseract reads as it is installed
