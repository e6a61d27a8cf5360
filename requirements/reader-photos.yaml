# The photos on which `merit bench reader` learns to find and read words. See docs/reader.md.
seed: 12

invoices:
  layouts: 640
  invoices: 1
  languages: [en_US, de, en_GB, fr, en_US, es, en_IE, lt]
  commercial: 0.1
  items: [1, 9]

specimens:
  layouts: 680
  sheets: 2
  languages: [en_US, en_US, de_DE, en_US, fr_FR, en_GB, en_US, es_ES]

photos:
  pages_per_scene: 2
  shape: {flat: 10, draped: 3, curled: 17, folded_half: 8, folded_thirds: 8, folded_many: 15, dog_eared: 3,
          lightly_crumpled: 18, heavily_crumpled: 18}
  style: {natural: 58, studio: 18, warm: 18, scanner: 6}
  light: {normal: 46, dim: 22, overexposed: 7, coloured: 20, flash: 5}
  shadow: {none: 40, person: 30, furniture: 30}
  prop_count: [0, 2]
  camera:  # more shake, softness and grain than the default
    f_number: [5, 14]
    fill: [0.85, 1.08]
    pitch_deg: {mean: 12, deviation: 14}
    yaw_deg: {mean: 0, deviation: 12}
    roll_deg: {mean: 0, deviation: 9}
    blur_px: [0.35, 1.5]
    motion_px: {mean: 1.2, deviation: 2.4}
    exposure_ev: {mean: 0, deviation: 0.3}
    noise: [0.5, 7]
    sharpening: [0, 2.4]
    jpeg_quality: [65, 95]
