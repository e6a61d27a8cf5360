# The layouts of reports. Every key is described in docs/layouts.md.
captions:
  author: Prepared by|Author|Contact|From
  date: Date|Published|Issued
  reference: Ref.|Report No.|Paper
  page: "Page {page} of {pages}|{page}|Page {page}|- {page} -"
  status: Draft for comment|For information|Final|Internal

looks: {fonts: [office, modern, sans], size_pt: [8.5, 11.5], title_pt: [16, 28]}

pages:
  - weight: 3
    margin_mm: [15, 28]
    top_mm: [9, 15]
    runs_on: true
    header:
      chance: 0.75
      split: horizontal
      frame: [none, below]
      shuffle: true
      children: [{text: "{publisher}", role: small}, {one_of: [{text: "{say.status}", role: small}, {text: "{reference}", role: small}]}]
    footer: &foot {text: "{say.page}", role: small, align: [centre, right, right], frame: [none, none, above], chance: 0.9}
    body:
      spacing_mm: [4, 8]
      children:
        - one_of:
            - {use: title, align: [left, left, centre], weight: 2}
            - {split: horizontal, valign: centre, children: [{use: title}, {picture: logo, size: 0.15}]}
        - {use: details}
        - {picture: rule, chance: 0.4}
        - {use: text}
  - margin_mm: [12, 20]
    top_mm: [10, 18]
    runs_on: true
    band: {spacing_mm: 2, children: [{text: "{publisher}", role: bold}, {use: title}]}
    footer: *foot
    body: {spacing_mm: [4, 7], children: [{use: details}, {use: text}]}

parts:
  title: {text: "{title}", role: title}
  details:
    one_of:
      - {pairs: {author: 1, date: 1, reference: 0.5}, form: [columns, run, inline]}
      - {text: "{author}<, | · | – >{date}"}
  text: {prose: true, abreast: [1, 1, 1, 2, 2, 3], align: [left, left, justify]}
