# The layouts of papers. Every key is described in docs/layouts.md.
captions:
  received: Received|Submitted|Accepted

looks:
  fonts: [book, book, book, sans]
  size_pt: [8.5, 10.5]
  title_pt: [14, 20]
  leading: [1.14, 1.32]
  colours: ["000000", "000000", "000000", "1F3864", "8C1D2F"]
  tables: [book, book, book, plain_grid, ruled, tinted_open]

pages:
  margin_mm: [14, 26]
  top_mm: [10, 16]
  runs_on: true
  header:
    chance: 0.85
    frame: [none, none, below]
    one_of:
      - {split: horizontal, shuffle: true, children: [{text: "{journal}", role: small, size: 3}, {text: "{volume}", role: small}]}
      - {text: "{journal}, {volume}", role: small, align: [left, centre]}
  footer: {text: "{page}", role: [small, body], align: [centre, centre, right]}
  body:
    spacing_mm: [4, 8]
    children:
      - align: [centre, centre, left]
        offset_mm: [2, 12]
        spacing_mm: [2, 4]
        children:
          - {text: "{title}", role: title}
          - {text: "{authors}", role: [body, bold]}
          - {text: "{institution}", role: small}
          - {pairs: {received: 0.5}, form: inline, role: small}
      - {picture: rule, chance: 0.25}
      - {prose: true, abreast: [1, 2, 2, 2, 2, 3], align: [justify, justify, justify, left]}
