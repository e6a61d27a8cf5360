# What the look of a generated layout is drawn from.

# The height of a font's line, in ems. widths.json has its regular and bold advances, in hundredths of an em.
# Layouts are measured with these, so that a blueprint does not depend on the machine's fonts.
fonts:
  Carlito: 1.22
  Caladea: 1.18
  Liberation Sans: 1.15
  Liberation Serif: 1.15
  Liberation Mono: 1.15
  DejaVu Sans: 1.17
  DejaVu Sans Mono: 1.17
  Open Sans: 1.36
  Lato: 1.2
  Roboto: 1.17
  Roboto Condensed: 1.17
  Linux Libertine O: 1.15
  Linux Biolinum O: 1.15
  P052: 1.15
  C059: 1.15
  URW Bookman: 1.15
  URW Gothic: 1.15
  Nimbus Sans: 1.15
  Noto Sans: 1.36
  Noto Serif: 1.36
  Roboto Slab: 1.32
  PT Sans: 1.29
  PT Sans Narrow: 1.29
  PT Serif: 1.29
  Cabin: 1.22
  Karla: 1.17
  Cantarell: 1.2
  Clear Sans: 1.35
  Go: 1.16
  Nimbus Sans Narrow: 1.4
  Charis SIL: 1.64
  Nimbus Roman: 1.15
  League Mono Condensed: 1.15
  League Mono Narrow: 1.15
  Terminus (TTF): 1.15
  DotGothic16: 1.45
  IBM 3270: 1.15
  Inconsolata: 1.15
  PT Mono: 1.15
  Go Mono: 1.16
  Anonymous Pro: 1.15
  Nimbus Mono PS: 1.15
sets:
  office: [Carlito, Caladea, Liberation Sans, Liberation Serif, Liberation Mono, DejaVu Sans, DejaVu Sans Mono, Open Sans,
    Lato, Roboto, Roboto Condensed, Linux Libertine O, Linux Biolinum O, P052, C059, URW Bookman, URW Gothic, Nimbus Sans,
    Noto Sans, Noto Serif]
  modern: [Roboto Slab, PT Sans, PT Sans Narrow, PT Serif, Cabin, Karla, Cantarell, Clear Sans, Go,
    Nimbus Sans Narrow]
  sans: [Carlito, Liberation Sans, DejaVu Sans, Open Sans, Lato, Roboto, Roboto Condensed, Nimbus Sans, Noto Sans, PT Sans,
    Clear Sans, Nimbus Sans Narrow]
  book: [Caladea, Liberation Serif, Linux Libertine O, P052, C059, Noto Serif, PT Serif, Charis SIL, Nimbus Roman]
  till: [League Mono Condensed, League Mono Condensed, League Mono Narrow, Terminus (TTF), DotGothic16, DotGothic16,
    IBM 3270, Inconsolata, PT Mono, Go Mono, Anonymous Pro, DejaVu Sans Mono,
    Liberation Mono]
  typewriter: [Nimbus Mono PS, Nimbus Mono PS, Liberation Mono]
seldom: [Liberation Mono, DejaVu Sans Mono, URW Bookman, C059, IBM 3270]  # a third as often
one_weight: [Terminus (TTF), DotGothic16, IBM 3270, Inconsolata]
misprints:  # text -> the fonts whose ligatures make something else of it, here the numero sign
  Nr.: [P052, C059, URW Bookman, URW Gothic, Nimbus Sans]

colours: ["1F3864", "1B4F8A", "0B6FA4", "00727A", "1E6B52", "2F6B2F", "5C6B1F", "8A5A00", "B4500F", "B3261E",
  "8C1D2F", "7A1F5C", "54348C", "34408C", "37474F", "4E342E", "005A9E", "C0392B", "2C3E50", "16697A",
  "000000", "000000", "000000", "222222", "333333", "444444"]
inks: ["000000", "000000", "111111", "1A1A1A", "262626", "333333"]
stamp_inks: ["23338F", "1F3FA8", "3B2A8C", "4A2C91", "1B4F9C", "A3202A", "1E1E28", "1D5C45"]
pen_inks: ["14237A", "1A2F9E", "0F1A4D", "15151A", "20389C"]

# head: what sets the header row apart. lines: which rules are drawn.
tables:
  banded: {head: solid, lines: [bottom], zebra: true}
  solid: {head: solid, lines: [bottom, insideH]}
  solid_grid: {head: solid, lines: [top, left, bottom, right, insideH, insideV]}
  tinted: {head: tint, lines: [bottom, insideH]}
  tinted_open: {head: tint, lines: [bottom]}
  grid: {head: tint, lines: [top, left, bottom, right, insideH, insideV]}
  plain_grid: {head: plain, lines: [top, left, bottom, right, insideH, insideV]}
  columns: {head: rule, lines: [top, left, bottom, right, insideV]}
  boxed: {head: tint, lines: [top, left, bottom, right]}
  ruled: {head: rule, lines: [bottom, insideH]}
  book: {head: rule, lines: [top, bottom]}
  open: {head: rule, lines: []}
  striped: {head: rule, lines: [bottom], zebra: true}
  solid_columns: {head: solid, lines: [top, left, bottom, right, insideV]}
  solid_open: {head: solid, lines: []}
  underlined: {head: rule, lines: [bottom]}
  bare: {head: plain, lines: []}
usual_tables: [banded, solid, solid_grid, tinted, tinted_open, grid, plain_grid, columns, boxed, ruled, book, open, striped,
  solid_columns, solid_open, underlined]

portraits:
  ground: [DDE6F0, E9E9E9, C9D8E8, F1EEE6, B8CCE4, D5DBDB, FAFAFA]
  skin: [F3D2B8, E8BC9A, D9A37C, B97F57, 94603C, 6B4329, 4D3020]
  hair: ["1C1714", "2E2019", "4A3222", "7A5230", B08A4E, "9C4A24", "9A9A9A", D8D2C4]
  clothes: ["1F2A44", "2B2B2B", "3E5C76", "6B2737", "2F5D50", "8A8F98", F4F4F4, B5651D]
metals: [D4B45A, E0C57A, C9CBCE]
shunned_initials: [HH, SS, SA, NS, KZ, WC]  # no firm would put these in its logo

# Font files for the lettering in logos and stamps.
lettering: [LiberationSans-Bold.ttf, LiberationSerif-Bold.ttf, Lato-Bold.ttf, RobotoCondensed-Bold.ttf,
  OpenSans-Bold.ttf, Caladea-Bold.ttf, Carlito-Bold.ttf]
