# The layouts of cards: fronts, lying and upright, and backs. Every key is described in docs/layouts.md.
captions:
  staff: Staff|Staff Card|Employee|Staff Pass|Access Card|Site Pass
  member: Member|Membership Card|Member Card|Club Card|Annual Pass
  name: Name|Card holder|Holder|Issued to
  role: Role|Position|Title
  department: Dept|Department|Team
  level: Type|Level|Plan|Category
  number: No.|ID|Card No.|Number|ID No.
  issued: Issued|Since|Valid from|Start
  expires: Expires|Valid until|Valid to|Exp|Expiry
  phone: Tel|Call|Help
  terms: "<This card is not transferable and remains the property of the issuer.|Show this card on request. Its use is subject to our rules.|Report a lost card at once. A replacement may carry a fee.>"
  found: "<If found, please hand it in at reception.|If found, please call the number below.|Found this card? Please post it back to us.>"

looks: {fonts: [sans, sans, modern, office], size_pt: [6.5, 9], title_pt: [8, 12], name_pt: [8.5, 12], leading: [1.15, 1.3]}

pages:
  - &front
    weight: 3
    paper: id1
    margin_mm: [3.5, 5.5]
    top_mm: [2.2, 3.5]
    bottom_mm: [2, 3]
    fill: [0.85, 1]
    ground: [white, light, light, dark]
    band: {use: brand}
    body: {use: lying, offset_mm: 4}
  - <<: *front
    weight: 3
    top_mm: [3, 5]
    ground: [white, light, dark, dark]
    band: null
    body: {spacing_mm: 4, children: [{use: brand}, {use: lying}]}
  - <<: *front
    weight: 2
    when: _staff
    paper: 54x85.6
    top_mm: [3, 5]
    band: {align: centre, spacing_mm: 1, children: [{picture: logo, width_mm: [6, 9], chance: 0.6}, {text: "{organisation}", role: [bold, name]}]}
    body:
      align: centre
      spacing_mm: [1.5, 2.5]
      children:
        - {picture: portrait, width_mm: [17, 24]}
        - {children: [{text: "{name}", role: name}, {text: "{role}"}]}
        - {pairs: {number: 1, department: 0.5, expires: 0.7}, form: inline}
        - {use: code, chance: 0.4}
  - <<: *front
    weight: 1.2
    margin_mm: 0
    top_mm: [3, 5]
    ground: [white, white, light]
    band: null
    body:
      spacing_mm: 2
      children:
        - {picture: stripe}
        - size: 0.88
          place: centre
          align: left
          spacing_mm: [1.5, 2.5]
          children:
            - {split: horizontal, spacing_mm: 2, children: [{pairs: [name, number, expires], form: [columns, inline], size: 3}, {use: code, chance: 0.6}]}
            - {text: "<{say.terms}|{say.found}|{say.terms} {say.found}>", role: small}
            - {text: "{organisation}  {key.phone} {phone}", role: small}

parts:
  title: {one_of: [{text: "{say.staff}", role: title, when: _staff}, {text: "{say.member}", role: title, unless: _staff}]}
  brand:
    split: horizontal
    spacing_mm: [2, 3]
    valign: centre
    shuffle: true
    children: [{picture: logo, width_mm: [6.5, 10], size: 0.01, chance: 0.85}, {text: "{organisation}", role: name, align: left}]
  code:
    one_of:
      - {picture: qr, field: number, width_mm: [10, 13]}
      - {picture: datamatrix, field: number, width_mm: [8, 11], weight: 0.4}
      - {picture: code128, field: barcode, width_mm: [32, 40], weight: 2}
  lying:
    one_of:
      - weight: 3
        split: horizontal
        spacing_mm: [3, 4]
        shuffle: true
        valign: [top, centre]
        children:
          - {picture: portrait, width_mm: [16, 22], size: 0.01}
          - align: left
            spacing_mm: [0.8, 2]
            children:
              - {use: title, chance: 0.5}
              - one_of:
                  - {children: [{text: "{name}", role: [name, bold]}, {text: ["{role}", "{level}"]}]}
                  - {pairs: [name, role, level], form: [columns, inline]}
              - {pairs: {number: 1, department: 0.5, issued: 0.4, expires: 0.85}, form: [columns, inline, colons]}
      - unless: _staff
        weight: 3
        spacing_mm: 4
        children:
          - split: horizontal
            valign: centre
            spacing_mm: 3
            children: [{use: title}, {one_of: [{picture: chip, width_mm: [10, 12]}, {use: code}, {text: "{level}", role: bold}], size: 0.3}]
          - spacing_mm: [0.5, 1.5]
            children:
              - {text: "{number}", role: [name, bold]}
              - {split: horizontal, valign: bottom, spacing_mm: 2, children: [{text: "{name}", role: bold, size: 2}, {pairs: {issued: 0.4, expires: 1}, form: inline, role: small}]}
