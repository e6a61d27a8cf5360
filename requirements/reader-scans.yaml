# The scans, copies and faxes on which the shipped reader learns to find and read words. See docs/reader.md.
seed: 14

specimens:
  layouts: 1800
  sheets: 2
  styles: [typed, typed, typed, typed, till, till, till, till, hand, hand, hand, lettering, office, display]
  languages: [en_US, en_US, en_GB, en_US, en_US, de_DE, en_US, en_US, it_IT, en_US, id_ID, en_US, pt_PT]
  everyday_words: 0.7

documents:
  templates:
    - {template: claim-form, layouts: 400, count: 1}
    - {template: receipt, layouts: 700, count: 1}
    - {template: statement, layouts: 60, count: 1}
    - {template: letter, layouts: 100, count: 1}

photos:
  style: scanner
  stamps: 0.2
  notes: 0.25
