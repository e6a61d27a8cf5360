# The layouts of letters. Every key is described in docs/layouts.md.
captions:
  reference: Our ref|Ref.|Reference
  date: Date
  sender.phone: Tel|Phone|T
  sender.email: Email|E
  signer: Director|Secretary|Office Manager|Head of Service|Chair
  farewell: Yours sincerely,|Kind regards,|Sincerely,|With best wishes,|Yours faithfully,

looks: {fonts: [office, office, book, modern], size_pt: [9.5, 12]}

pages:
  - &page
    weight: 8
    margin_mm: [20, 30]
    top_mm: [14, 26]
    runs_on: true
    footer: {use: contact, chance: 0.5, align: [left, centre], frame: [none, above]}
    body:
      spacing_mm: [4, 9]
      children:
        - one_of:
            - {split: horizontal, shuffle: true, children: [{use: logo, size: 0.3}, {use: sender}], weight: 2}
            - {align: centre, spacing_mm: 2, children: [{use: logo}, {use: sender}, {picture: rule, chance: 0.6}]}
            - {use: sender, size: 0.4, place: [left, right]}
        - split: either
          shuffle: true
          spacing_mm: [4, 8]
          children:
            - {text: ["{recipient.name}", "{recipient.address}"]}
            - {one_of: [{text: "{date}"}, {pairs: [date, reference], form: [columns, inline]}]}
        - spacing_mm: [2.5, 4]
          children:
            - {text: "Dear {greeted}<,|,|>"}
            - {text: "{title}", role: bold, level: 1, chance: 0.75}
            - {prose: true, align: [left, left, justify]}
            - {text: "{say.farewell}"}
            - {picture: signature, field: signer}
  - <<: *page
    weight: 1
    looks: {fonts: [typewriter], size_pt: [10, 12], colours: ["000000"], tables: [open, book]}

parts:
  logo: {picture: logo, width_mm: [13, 24], chance: 0.75}
  contact: {pairs: [sender.phone, sender.email], form: run, role: small}
  sender: {children: [{text: "{sender.name}", role: name}, {text: "{sender.address}", role: [body, small]}, {use: contact}]}
