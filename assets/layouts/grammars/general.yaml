# The layouts of any rules that have no grammar of their own. Every key is described in docs/layouts.md.
# merit makes the parts `issuer`, `title`, `details` and `rest` from the rules, and takes the pages marked `narrow`
# for rolls and small sheets.
looks: {fonts: [office, modern], size_pt: [8, 11], title_pt: [14, 26], italics: 0.02}

pages:
  - margin_mm: [12, 24]
    top_mm: [12, 26]
    fill: [0, 0.8]
    runs_on: true
    footer: &foot {text: "{page} / {pages}", role: small, chance: 0.3, align: [centre, right]}
    body:
      spacing_mm: [5, 12]
      children:
        - one_of:
            - {split: horizontal, shuffle: true, children: [{use: issuer}, {use: logo, size: 0.3}]}
            - {split: horizontal, children: [{use: logo, size: 0.01}, {use: issuer}, {use: title}]}
            - {split: horizontal, shuffle: true, children: [{use: issuer}, {use: title}]}
            - {align: centre, spacing_mm: 2, children: [{use: logo}, {use: issuer}, {picture: rule, chance: 0.6}]}
            - split: horizontal
              shuffle: true
              children: [{use: issuer}, {spacing_mm: [2, 5], children: [{use: title}, {use: details}]}]
        - {use: title, align: [left, left, centre, right]}
        - {use: details, size: [0.35, 0.6], place: [left, left, right]}
        - {use: rest}
    weight: 5

  - margin_mm: [12, 22]
    top_mm: [8, 14]
    fill: [0, 0.8]
    runs_on: true
    band: {split: horizontal, shuffle: true, valign: centre, children: [{use: logo, size: 0.2}, {use: title}]}
    footer: *foot
    body:
      spacing_mm: [5, 12]
      children: [{split: horizontal, shuffle: true, children: [{use: issuer}, {use: details}]}, {use: rest}]

  - when: narrow
    looks: {size_pt: [6, 9], title_pt: [10, 14], name_pt: [8, 12], colours: ["000000"], tables: [open, book, ruled]}
    margin_mm: [3, 6]
    top_mm: [4, 9]
    bottom_mm: [4, 10]
    runs_on: true
    body:
      spacing_mm: [2, 4]
      children:
        - {use: issuer, align: [centre, centre, left]}
        - {use: title, align: [centre, centre, left]}
        - {picture: rule, chance: 0.6}
        - {use: details}
        - {use: rest}

parts:
  logo: {picture: logo, width_mm: [13, 24], chance: 0.7}
