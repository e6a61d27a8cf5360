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
seldom: [Liberation Mono, DejaVu Sans Mono, URW Bookman, C059]  # chosen a third as often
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

# Font files for the lettering in logos and stamps.
lettering: [LiberationSans-Bold.ttf, LiberationSerif-Bold.ttf, Lato-Bold.ttf, RobotoCondensed-Bold.ttf,
  OpenSans-Bold.ttf, Caladea-Bold.ttf, Carlito-Bold.ttf]
