# The pages on which `merit bench reader` learns an invoice's fields. See docs/reader.md.
seed: 11

invoices:
  layouts: 3300
  invoices: 3
  languages: [en_US, de, en_GB, fr, en_US, es, en_IE, lt]
  commercial: 0.1

pages: {dpi: 100}  # only words and boxes are used
photos: {share: 0}
