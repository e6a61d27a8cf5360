# What types values into a form that is already printed. A pair is a range.
# off_mm: how far the sheet lies off its place. skew: how crooked it is, in mm for each 100 mm.
# wobble_mm and unevenness: how much the letters differ in height and in ink.
printer:
  {share: 0.7, fonts: [Liberation Sans, Liberation Sans, Carlito, Liberation Serif, Liberation Mono],
   size_pt: [9, 11.5], colours: ["000000", "101010", "000000", "14205a"],
   off_mm: 0.35, skew: 0.05, wobble_mm: 0, unevenness: 0}
typewriter:
  {share: 0.3, fonts: [Liberation Mono, Nimbus Mono PS, "Nimbus Mono PS:bold"],
   size_pt: [10, 12], colours: ["141416", "202024", "0c0c0c"],
   off_mm: 0.6, skew: 0.22, wobble_mm: 0.07, unevenness: 0.16}
