# The handwriting and further fonts on which the shipped reader learns to find and read words. See docs/reader.md.
seed: 15

specimens:
  layouts: 2600
  sheets: 2
  styles: [hand, hand, hand, hand, hand, pens, pens, pens, pens, pens, script, script, web, web, web, web, web, machines, machines]
  languages: [en_US, en_US, en_GB, en_US, de_DE, en_US, fr_FR, en_US, en_IN, es_ES]
  everyday_words: 0.55

photos:
  pages_per_scene: 2
  style: {scanner: 40, natural: 26, studio: 4, warm: 8, window: 22}
  light: {normal: 32, dim: 16, overexposed: 4, coloured: 14, flash: 4, sun: 18, uneven: 12}
  camera:  # a little softer and grainier than the default
    fill: [0.85, 1.08]
    blur_px: [0.35, 1.3]
    motion_px: {mean: 0.8, deviation: 2.4}
    noise: [0.4, 5]
    sharpening: [0, 2.4]
    jpeg_quality: [65, 95]
