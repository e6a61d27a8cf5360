# The phone photos on which the shipped reader learns to find and read words. See docs/reader.md.
seed: 12

invoices:
  layouts: 700
  invoices: 1
  languages: [en_US, de, en_GB, fr, en_US, es, en_IE, lt]
  commercial: 0.1
  items: [1, 9]
  long_share: 0

specimens:
  layouts: 900
  sheets: 2
  styles: [office, office, office, office, office, display, display, display, till, typed, hand, hand, lettering]
  languages: [en_US, en_US, de_DE, en_US, fr_FR, en_GB, en_US, es_ES, en_US]
  everyday_words: 0.6

documents:
  templates:
    - {template: claim-form, layouts: 250, count: 1}
    - {template: receipt, layouts: 200, count: 1}
    - {template: card, layouts: 60, count: 1}

photos:
  pages_per_scene: 2
  style: {natural: 34, studio: 9, warm: 13, window: 32}
  light: {normal: 32, dim: 16, overexposed: 4, coloured: 14, flash: 4, sun: 18, uneven: 12}
  camera:  # a little softer and grainier than the default
    fill: [0.85, 1.08]
    blur_px: [0.35, 1.3]
    motion_px: {mean: 0.8, deviation: 2.4}
    noise: [0.4, 5]
    sharpening: [0, 2.4]
    jpeg_quality: [65, 95]
