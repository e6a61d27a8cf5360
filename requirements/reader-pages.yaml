# The pages on which the shipped reader learns an invoice's fields. See docs/reader.md.
seed: 11

invoices:
  layouts: 4400
  invoices: 1
  languages: [en_US, de, en_GB, fr, en_US, es, en_IE, lt, en_US, en_US]
  commercial: 0.1

pages: {dpi: 100}  # only words and boxes are used
photos: {share: 0}
