# What writers are drawn from. A pair is a range. Lengths are in tenths of a capital's height, unless named.
styles:
  # script: the share of letters in their joined-hand form. joining: the share of pairs that the pen joins.
  capitals: {share: 0.34, script: [0, 0.03], joining: [0, 0.35], gap: [1.1, 3.4], haste: [0.2, 1.35]}
  print: {share: 0.26, script: [0, 0.05], joining: [0, 0.1], gap: [0.8, 2.2], haste: [0.15, 1.05]}
  mixed: {share: 0.22, script: [0.15, 0.55], joining: [0.35, 0.75], gap: [0.9, 2.3], haste: [0.4, 1.15]}
  script: {share: 0.18, script: [0.85, 1], joining: [0.88, 1], gap: [0.8, 2.4], haste: [0.3, 1.1]}

# Where people learnt their digits, by the language or country of the form. Any other is continental.
schools:
  english: [en, US, GB, IE, AU, NZ, CA, IN, ZA]
  asian: [ja, ko, zh, JP, KR, CN, TW]
  continental: []

# grain: how much the paper shows through. give: how much a light touch pales the line. flat: of the nib.
pens:
  ballpoint:
    {share: 0.56, width_mm: [0.27, 0.44], strength: [0.85, 1], grain: 0.2, give: 0.55, flat: 1,
     colours: ["1b2a8c", "16206b", "25319e", "1f3f9e", "2a2780", "17171c", "202026", "101014"]}
  gel:
    {share: 0.24, width_mm: [0.34, 0.55], strength: [0.96, 1], grain: 0.05, give: 0.15, flat: 1,
     colours: ["0b0b0e", "121216", "0e0e14", "0f2596", "0c1a66", "101014", "a3141e"]}
  felt:
    {share: 0.08, width_mm: [0.5, 0.72], strength: [0.9, 1], grain: 0.07, give: 0.15, flat: 0.85,
     colours: ["101012", "18181c", "142c8f", "14532d"]}
  fountain:
    {share: 0.07, width_mm: [0.42, 0.62], strength: [0.8, 0.95], grain: 0.04, give: 0.4, flat: 0.5,
     colours: ["1c3aa6", "172554", "15151c"]}
  pencil:
    {share: 0.05, width_mm: [0.38, 0.55], strength: [0.75, 0.92], grain: 0.33, give: 0.6, flat: 0.85,
     colours: ["38383c", "444448"]}
