# Invoices as they come in the post. Every key is described in docs/layouts.md.
# A part is drawn once at most, so an early `use` with a chance and a later one without put it in one of two places.

looks: {fonts: [office, sans, modern], size_pt: [8, 11], title_pt: [14, 34], italics: 0.04, coloured: 0.07}

pages:
  - &sheet  # as office and accounting programs lay it out
    weight: 5
    margin_mm: [12, 26]
    top_mm: [10, 28]
    bottom_mm: [7, 20]
    fill: [0, 0.95]
    footer: {use: foot, chance: 0.55}
    body: {spacing_mm: [4, 11], children: [{use: head}, {use: parties}, {use: bill}, {use: tail}]}
  - {<<: *sheet, weight: 9, when: _english}

  - <<: *sheet  # a band of colour across the top
    weight: 1.3
    top_mm: [7, 14]
    band:
      split: horizontal
      shuffle: true
      valign: centre
      children: [{one_of: [{use: logo}, {use: seller}, {use: brand}]}, {use: title}]
    body: {spacing_mm: [4, 11], children: [{use: parties}, {use: bill}, {use: tail}]}

  - # a business letter for a window envelope, with the seller's particulars at its foot
    weight: 5.5
    margin_mm: [18, 26]
    top_mm: [10, 22]
    bottom_mm: [7, 14]
    fill: [0, 0.9]
    footer: {use: columns_foot}
    body:
      spacing_mm: [5, 11]
      children:
        - one_of:
            - {use: brand, size: [0.4, 0.6], place: [left, right, right], weight: 2}
            - {split: horizontal, shuffle: true, children: [{use: logo, size: 0.4}, {use: seller}], weight: 2}
            - {use: seller, size: 0.4, place: [left, right]}
            - {align: centre, spacing_mm: 2, children: [{use: logo, chance: 0.5}, {use: seller}, {picture: rule, chance: 0.6}], weight: 0.7}
        - split: horizontal
          children:
            - size: 1.3
              spacing_mm: 2
              children:
                - {text: "{footer.name}< · |, | - >{footer.street}, {say.footer_town}", role: small, chance: 0.45}
                - {use: addressee}
            - {one_of: [{use: details, weight: 3}, {picture: blank}]}
        - {one_of: [{use: title}, {text: "{say.title} {details.number}", role: name, level: 1, weight: 1.5}]}
        - {use: other_details}
        - {text: "{say.intro}", chance: 0.5}
        - {use: bill}
        - {use: tail}

  - weight: 0.5  # a column down one edge
    margin_mm: [10, 15]
    top_mm: [12, 30]
    fill: [0.6, 1]
    sidebar:
      spacing_mm: [6, 20]
      children: [{use: logo, chance: 0.8}, {use: seller}, {use: buyer, chance: 0.4}, {use: payment, chance: 0.5}]
    body: {spacing_mm: [4, 11], children: [{use: title}, {use: parties}, {use: bill}, {use: tail}]}

  - weight: 0.5  # what is owed first, as on a utility bill
    margin_mm: [12, 24]
    fill: [0.6, 1]
    footer: {use: foot}
    body:
      spacing_mm: [4, 10]
      children:
        - {use: head}
        - {use: parties}
        - split: horizontal
          shuffle: true
          children:
            - {children: [{text: "{say.summary}", role: heading}, {use: totals, offset_mm: 1.5}]}
            - {use: payment}
        - {spacing_mm: 2, children: [{text: "{say.items}", role: heading}, {use: bill}]}
        - {use: closing}

  - weight: 4  # a commercial invoice's many columns, across the sheet
    when: details.incoterms
    landscape: true
    margin_mm: [12, 22]
    top_mm: [9, 16]
    bottom_mm: [6, 12]
    fill: [0.8, 1]
    footer: {use: small_print, align: [left, centre]}
    body:
      spacing_mm: [3, 6]
      children:
        - {split: horizontal, shuffle: true, valign: centre, children: [{use: logo, size: 0.2}, {use: title}]}
        - {split: horizontal, children: [{use: seller}, {use: buyer}, {use: details}]}
        - {use: items}
        - split: horizontal
          children:
            - {use: payment}
            - {spacing_mm: 2, children: [{text: "{say.declaration}", role: small}, {use: signed}]}
            - {use: totals, size: 0.7}

parts:
  # Rows of the page
  head:
    spacing_mm: [2, 5]
    children:
      - frame: [none, none, none, none, none, none, none, none, tint, below]
        one_of:
          - weight: 6
            split: horizontal
            children:
              - {spacing_mm: [2, 4], children: [{use: logo, chance: 0.35}, {use: seller}]}
              - {spacing_mm: [2, 8], children: [{use: title}, {use: number, chance: 0.8}]}
          - weight: 2
            split: horizontal
            children:
              - {spacing_mm: [2, 6], children: [{use: title}, {use: number, chance: 0.6}]}
              - {spacing_mm: [2, 4], children: [{use: logo, chance: 0.5}, {use: seller}]}
          - {split: horizontal, children: [{use: seller}, {use: logo, size: 0.4}], weight: 2.5}
          - {split: horizontal, children: [{use: logo, size: 0.4}, {use: seller}], weight: 1}
          - {split: horizontal, children: [{use: logo, size: 0.01}, {use: seller}, {use: title}], weight: 1.2}
          - {split: horizontal, shuffle: true, valign: centre, children: [{use: logo, size: 0.3}, {use: title}], weight: 2}
          - {spacing_mm: [3, 9], children: [{use: title, align: [left, left, centre, right]}, {use: seller, chance: 0.5}], weight: 2}
          - {align: centre, spacing_mm: [1, 3], children: [{use: logo, chance: 0.5}, {use: seller}, {picture: rule, chance: 0.6}]}
      - {picture: rule, chance: 0.12}

  parties:
    spacing_mm: [4, 10]
    children:
      - {use: title, chance: 0.75, align: [left, left, centre, right]}
      - {use: number_bar, chance: 0.12}
      - one_of:
          - {weight: 5, split: horizontal, children: [{use: seller}, {use: buyer}, {use: ship_to, chance: 0.3}, {use: number, chance: 0.75}, {picture: blank, chance: 0.2}]}
          - {weight: 1.5, split: horizontal, children: [{use: buyer}, {use: seller}, {use: number, chance: 0.4}]}
          - {weight: 1.5, split: horizontal, children: [{use: seller}, {use: buyer}, {one_of: [{use: ship_to, weight: 2}, {use: unfilled}]}]}
          - {weight: 1, split: horizontal, children: [{use: number}, {use: seller}, {use: buyer}]}
          - weight: 1.5
            spacing_mm: [4, 10]
            children:
              - {split: horizontal, children: [{use: seller}, {use: number}]}
              - {split: horizontal, children: [{use: buyer}, {one_of: [{use: ship_to}, {picture: blank}]}]}
      - {use: title}
      - {use: other_details}
      - {use: unfilled, chance: 0.08}

  bill:
    one_of:
      - {use: items, weight: 3}
      - unless: totals.net_weight  # the totals are the table's last rows
        table: items
        least_rows: &rows [0, 0, 0, 0, 0, 6, 8, 10, 12, 15]
        columns: {code: 0.3, description: 1, quantity: 1, unit: 0.2, unit_price: 1, discount: 1, total: 1}
        foot: [totals.subtotal, totals.discount, totals.shipping, totals.insurance, totals.reduced_tax, totals.tax, totals.total, totals.paid, totals.due]
        strong: [totals.total, totals.due]

  tail:
    spacing_mm: [4, 12]
    children:
      - one_of:
          - {use: totals, size: [0.25, 0.42], place: right, weight: 7}
          - {use: totals, size: [0.6, 1], place: right}
          - weight: 3
            split: horizontal
            children:
              - {one_of: [{use: payment, weight: 2}, {use: conditions}, {use: unfilled}], size: 1.3, align: left}
              - {picture: blank, size: 0.01}
              - {use: totals, size: 0.8}
          - {use: totals_strip, unless: totals.net_weight, weight: 0.4}
      - one_of:
          - {unless: _english, split: horizontal, children: [{use: payment}, {use: code, chance: 0.15, size: 0.4}]}
          - {when: _english, chance: 0.5, split: horizontal, children: [{use: payment}, {use: code, chance: 0.08, size: 0.4}]}
      - {use: closing}

  closing:
    spacing_mm: [3, 9]
    children:
      - {text: "{say.declaration}"}
      - {use: signed, when: details.incoterms, size: 0.3, place: [left, right]}
      - {pairs: {payment.terms: 0.35}, form: [inline, stacked]}
      - {use: conditions, chance: 0.3}
      - {use: signed, chance: 0.1, size: 0.3, place: [left, right]}
      - align: [left, left, centre]
        spacing_mm: [0, 3]
        children:
          - {text: "{say.note}", chance: 0.25}
          - {text: "{say.questions}", chance: 0.25}
          - {text: "{say.thanks}", chance: 0.5, role: [body, body, bold]}

  foot:
    one_of:
      - {use: small_print, frame: [none, above], align: [left, centre, centre], weight: 3}
      - {use: conditions, frame: [none, above]}
      - split: horizontal
        valign: bottom
        frame: [none, above]
        children: [{use: small_print, chance: 0.7}, {text: "{say.page}", role: small, size: 0.01, align: right}]

  columns_foot:
    frame: [none, above, above]
    one_of:
      - {use: small_print, align: centre}
      - weight: 2
        split: horizontal
        spacing_mm: 4
        children:
          - {text: ["{footer.name}", "{footer.street}", "{say.footer_town}"], role: small}
          - {pairs: {footer.phone: 1, footer.email: 0.9, footer.website: 0.6}, form: [inline, bare], role: small, chance: 0.7}
          - {pairs: {footer.vat_id: 1, footer.tax_id: 1, footer.company_id: 0.8, footer.director: 0.5}, form: inline, role: small}
          - {pairs: {payment.bank: 1, payment.iban: 1, payment.bic: 1, payment.routing_number: 1, payment.account: 1}, form: inline, role: small, align: left, chance: 0.6}

  # Blocks
  logo: {picture: logo, width_mm: [13, 28]}
  title: {text: "{say.title}", role: title}
  brand:
    split: horizontal
    spacing_mm: 3
    valign: centre
    children:
      - {picture: logo, width_mm: [11, 20], size: 0.01, chance: 0.7}
      - {align: left, children: [{text: "{seller.name}", role: name}, {text: "{seller.tagline}", role: small, chance: 0.4}]}

  seller:
    children:
      - one_of:
          - {weight: 5, children: [{text: "{seller.name}", role: name}, {text: "{seller.tagline}", role: [small, body], chance: 0.3}]}
          - {weight: 3, text: "{seller.name}", role: [bold, bold, body]}
          - {weight: 1.2, children: [{text: "{key.seller.name}", role: heading}, {text: "{seller.name}", role: [bold, body]}]}
      - {text: "{seller.director}", chance: 0.08}
      - offset_mm: [0, 1.5]
        one_of:
          - {text: ["{seller.street}", "{say.seller_town}", "{seller.country}"], role: [body, body, body, small], weight: 6}
          - {text: ["{seller.street}, {say.seller_town}", "{seller.country}"]}
      - pairs: {seller.phone: 0.75, seller.fax: 0.15, seller.email: 0.6, seller.website: 0.35}
        form: [inline, bare, bare]
      - pairs: {seller.vat_id: 0.5, seller.tax_id: 0.15, seller.company_id: 0.15, seller.eori: 1}
        form: inline

  buyer:
    frame: [none, none, none, none, none, none, none, box, tint]
    children:
      - {text: "{key.buyer.name}", role: heading, chance: 0.9, frame: [none, none, none, none, section]}
      - {use: addressee}
      - {pairs: {buyer.phone: 0.25, buyer.email: 0.25}, form: [inline, bare, bare]}
      - {pairs: {buyer.vat_id: 0.4, buyer.tax_id: 0.08, buyer.company_id: 0.1}, form: inline}
  addressee:
    children:
      - {pairs: {buyer.contact: 0.3}, form: [bare, bare, bare, inline]}
      - {text: "{buyer.name}", role: [bold, body, body]}
      - {pairs: {buyer.contact: 0.15}, form: [inline, bare]}
      - text: ["{buyer.street}", "{say.buyer_town}", "{buyer.country}"]
  ship_to:
    when: ship_to.name
    children:
      - {text: "{key.ship_to.name}", role: heading}
      - text: ["{ship_to.name}", "{ship_to.street}", "{say.ship_to_town}", "{ship_to.country}"]
  unfilled:  # a place in the seller's template that nobody filled in
    one_of:
      - {children: [{text: "{say.blank_key}<:|>", role: heading}, {text: "{say.placeholder}", chance: 0.5}]}
      - {text: "{say.blank_key}: <{say.placeholder}|>"}

  # The number and the date stand together, with captions or without. `other_details` has whatever is left.
  number:
    one_of:
      - {use: details, weight: 4}
      - {pairs: [details.number, details.date], form: [inline, stacked, columns, grid], weight: 1.5}
      - {pairs: [details.date, details.number], form: [inline, stacked, columns, grid, strip], weight: 1}
      - weight: 1
        unless: details.incoterms
        pairs: {details.date: 1, details.number: 1, details.customer_id: 0.5, details.order: 0.3, details.due_date: 0.5}
        form: [columns, spread, ranged, grid]
      - {children: [{pairs: [details.number], form: bare, role: [bold, body]}, {pairs: [details.date], form: [bare, inline]}], weight: 1.2}
  number_bar:
    split: horizontal
    frame: [solid, solid, tint, below]
    children: [{pairs: [details.number], form: [bare, inline], role: bold}, {pairs: [details.date], form: [bare, inline], role: bold}]
  details:
    frame: [none, none, none, none, none, none, tint]
    pairs: &details
      details.number: 1
      details.date: 1
      details.due_date: 0.55
      details.order: 0.3
      details.delivery_date: 0.12
      details.customer_id: 0.35
      details.agent: 0.08
      details.incoterms: 1
      details.carrier: 0.5
      details.waybill: 0.7
      details.packages: 0.6
      details.reason: 0.5
    form: [columns, columns, spread, inline, ranged, colons, stacked]
  other_details:
    spacing_mm: 3
    children:
      - one_of:
          - {pairs: *details, form: [columns, inline], size: [0.3, 0.5], place: [left, left, right]}
          - {pairs: *details, form: strip}
      - {pairs: {details.date: 1, details.due_date: 0.5, details.customer_id: 0.3}, form: [columns, inline, run]}
      - {pairs: {details.incoterms: 1, details.carrier: 0.5, details.waybill: 0.7, details.packages: 0.6}, form: [strip, run]}
      - {pairs: {details.agent: 1, details.order: 1, payment.method: 0.5, payment.terms: 1, details.due_date: 0.7}, form: strip, chance: 0.12}

  items:
    one_of:
      - weight: 3
        table: items
        least_rows: *rows
        columns: {number: 0.25, code: 0.35, date: 0.2, description: 1, hs_code: 1, origin: 1, quantity: 1, unit: 0.2,
          net_weight: 1, gross_weight: 1, unit_price: 1, discount: 1, tax_rate: 0.15, total: 1}
      - table: items
        least_rows: *rows
        columns: {quantity: 1, unit: 0.2, code: 0.35, description: 1, origin: 1, hs_code: 1, net_weight: 1,
          gross_weight: 1, unit_price: 1, discount: 1, tax_rate: 0.15, total: 1}
      - {table: items, unless: totals.net_weight, least_rows: *rows, weight: 0.6,
         columns: {description: 1, unit_price: 1, quantity: 1, discount: 1, total: 1}}
      - {table: items, unless: ship_to.name, least_rows: *rows, weight: 0.5, columns: {date: 0.5, description: 1, total: 1}}

  totals:
    one_of:
      - pairs: &totals {totals.subtotal: 1, totals.discount: 1, totals.shipping: 1, totals.insurance: 1, totals.reduced_tax: 1,
          totals.tax_rate: 0.4, totals.tax: 1, totals.total: 1, totals.paid: 1, totals.due: 1, totals.net_weight: 1, totals.gross_weight: 1}
        strong: [totals.total, totals.due]
        form: [spread, spread, ranged, ranged, grid]
      - when: seller.tax_id  # sales tax mostly stands above the shipping
        weight: 2
        pairs: {totals.subtotal: 1, totals.discount: 1, totals.reduced_tax: 1, totals.tax_rate: 0.5, totals.tax: 1, totals.shipping: 1,
          totals.insurance: 1, totals.total: 1, totals.paid: 1, totals.due: 1, totals.net_weight: 1, totals.gross_weight: 1}
        strong: [totals.total, totals.due]
        form: [spread, spread, ranged, ranged, grid]
  totals_strip: {pairs: *totals, form: strip, size: [0.4, 1], place: right}

  payment:
    frame: [none, none, none, none, none, none, box, tint]
    children:
      - {text: "{say.payment}", role: heading, chance: 0.6, alone: false}
      - pairs: {payment.bank: 0.7, payment.method: 0.1, payment.holder: 0.25, payment.routing_number: 1, payment.sort_code: 1,
          payment.account: 1, payment.iban: 1, payment.bic: 0.7, payment.reference: 0.35}
        form: [columns, inline, inline]
  conditions:
    children: [{text: "{say.conditions_heading}", role: [heading, bold], chance: 0.6}, {text: "{say.conditions}", role: small}]
  code:
    children: [{picture: qr, field: payment.qr, width_mm: [20, 27]}, {text: "{say.scan}", role: small, chance: 0.7}]
  signed: {picture: signature, field: signature.name, stamp: 0.5}
  small_print:
    pairs: {footer.name: 0.8, footer.company_id: 0.8, footer.vat_id: 0.6, footer.tax_id: 0.4, footer.director: 0.2,
      footer.phone: 0.5, footer.email: 0.5, footer.website: 0.6}
    role: small
    form: run
