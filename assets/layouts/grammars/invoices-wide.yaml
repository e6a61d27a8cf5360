# Invoices in the widest range of layouts (`mix: wide`), most of which are rare in real post.
# Every key is described in docs/layouts.md.
# A part is drawn once at most, so an early `use` with a chance and a later one without put it in one of two places.

pages:
  - weight: 2.2  # the seller at the head
    margin_mm: [11, 30]
    top_mm: [9, 32]
    bottom_mm: [5, 24]
    fill: [0.6, 1]
    footer: {use: foot}
    body: &usual {spacing_mm: [4, 12], children: [{use: head}, {use: middle}, {use: bill}, {use: tail}]}

  - weight: 1.5  # the seller at the foot, as on letter paper
    margin_mm: [11, 30]
    top_mm: [9, 36]
    bottom_mm: [6, 20]
    fill: [0.6, 1]
    footer:
      spacing_mm: [2, 4]
      children:
        - {picture: rule, chance: 0.6}
        - split: horizontal
          shuffle: true
          children: [{use: seller}, {one_of: [{use: payment, weight: 2}, {use: small_print}, {picture: blank}]}]
    body: *usual

  - weight: 4.5  # what is owed first and the items after it, as on a utility bill
    margin_mm: [11, 30]
    top_mm: [9, 28]
    bottom_mm: [5, 24]
    fill: [0.8, 1]
    footer: {use: last_lines}
    body:
      spacing_mm: [4, 12]
      children:
        - {use: head}
        - {use: middle}
        - {text: "{say.intro}", chance: 0.3}
        - spacing_mm: [4, 10]
          split: either
          shuffle: true
          children:
            - size: [0.28, 0.45]
              place: [left, right]
              children: [{text: "{say.summary}", role: heading}, {use: totals, offset_mm: 1.5}]
            - {use: payment, size: [0.4, 0.55], place: [left, right]}
        - spacing_mm: [1.5, 3]
          children: [{text: "{say.items}", role: heading}, {use: items}]
        - {text: "{say.declaration}"}
        - {use: signed, when: details.incoterms, size: 0.3, place: [left, right]}
        - {use: small_print, chance: 0.8, frame: [none, above]}

  - weight: 4  # the items first, and the parties under them
    margin_mm: [11, 30]
    top_mm: [9, 26]
    bottom_mm: [8, 22]
    fill: [0.7, 1]
    footer: {use: parties, chance: 0.5}
    body:
      spacing_mm: [4, 12]
      children:
        - split: horizontal
          shuffle: true
          valign: centre
          frame: [none, none, tint, solid, below]
          children: [{use: logo, chance: 0.8, size: 0.2}, {use: title}]
        - {use: details_strip, chance: 0.35}
        - {use: items}
        - {use: totals, size: [0.3, 0.45], place: [right, right, left]}
        - split: horizontal
          shuffle: true
          children: [{use: details}, {use: payment}, {use: code, chance: 0.25, size: 0.3}]
        - {use: parties}
        - {use: closing}

  - weight: 6  # a column down one edge
    margin_mm: [10, 15]
    top_mm: [9, 36]
    bottom_mm: [5, 24]
    fill: [0.6, 1]
    sidebar:
      children:
        - {use: logo, chance: 0.8}
        - shuffle: true
          children:
            - {use: seller, chance: 0.9, offset_mm: [5, 30]}
            - {use: side_details, chance: 0.65, offset_mm: [5, 30]}
            - {use: buyer, chance: 0.7, offset_mm: [5, 30]}
        - {use: totals, chance: 0.1, offset_mm: [6, 30], unless: details.incoterms}
        - {use: payment, chance: 0.4, offset_mm: [6, 30]}
        - {use: small_print, chance: 0.55, offset_mm: [6, 30]}
    footer: {use: foot, chance: 0.6}
    body: *usual

  - weight: 2  # a commercial invoice's many columns, across the sheet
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
        - {split: horizontal, shuffle: true, children: [{use: seller}, {use: buyer}, {use: details}]}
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
      - one_of:
          - weight: 4
            frame: [none, none, none, none, none, tint, solid, below]
            one_of:
              - {split: horizontal, shuffle: true, children: [{use: logo, size: 0.3}, {use: seller}], weight: 2}
              - {split: horizontal, children: [{use: logo, size: 0.01}, {use: seller}, {use: title}]}
              - {split: horizontal, shuffle: true, children: [{use: seller}, {use: title}]}
          - weight: 2
            split: horizontal
            shuffle: true
            children:
              - {spacing_mm: [2, 4], children: [{use: logo, chance: 0.8}, {use: seller}]}
              - {spacing_mm: [2, 6], children: [{use: title}, {use: details, chance: 0.8}]}
          - weight: 3
            split: horizontal
            shuffle: true
            valign: centre
            frame: [none, none, none, tint, solid, below]
            children: [{use: logo, chance: 0.9, size: 0.2}, {use: title}]
          - weight: 2
            split: horizontal
            shuffle: true
            children:
              - {spacing_mm: [2, 5], children: [{use: title}, {use: details}]}
              - {use: logo, size: 0.3}
          - align: centre
            spacing_mm: [1, 3]
            children: [{use: logo, chance: 0.7}, {use: seller}, {picture: rule, chance: 0.6}]

  middle:
    spacing_mm: [3, 12]
    children:
      - one_of:
          - weight: 3
            split: horizontal
            shuffle: true
            children: [{use: seller}, {use: buyer}, {use: details, chance: 0.5}, {picture: blank, chance: 0.25}]
          - weight: 2
            shuffle: true
            spacing_mm: [4, 12]
            children:
              - {use: seller, size: [0.3, 0.5], place: [left, right]}
              - {use: buyer, size: [0.3, 0.5], place: [left, right, right]}
          - weight: 2
            spacing_mm: [4, 12]
            children:
              - {use: title, chance: 0.6, align: [left, centre, right]}
              - {use: details, size: [0.3, 0.5], place: [left, right]}
              - {split: horizontal, shuffle: true, children: [{use: seller}, {use: buyer}]}
      - {use: title, align: [left, left, left, centre, right]}
      - one_of:
          - {use: details, size: [0.3, 0.5], place: [left, right]}
          - {use: details_strip, weight: 0.7}

  bill:
    spacing_mm: [3, 6]
    children:
      - {use: payment, chance: 0.1, size: [0.4, 0.6], place: [left, right]}
      - {text: "{say.intro}", chance: 0.25}
      - use: items

  tail:
    spacing_mm: [4, 14]
    children:
      - one_of:
          - {use: totals, size: [0.25, 0.42], place: [right, right, right, left], weight: 4}
          - {split: horizontal, weight: 2, children: [{use: payment, size: 1.3}, {picture: blank, size: 0.01}, {use: totals, size: 0.8}]}
          - {use: totals_strip, unless: totals.net_weight, weight: 0.7}
      - split: horizontal
        shuffle: true
        children:
          - {use: payment}
          - {one_of: [{use: code}, {use: signed, unless: details.incoterms}, {picture: blank, weight: 1.5}], size: [0.3, 0.9]}
      - {use: closing}

  closing:
    spacing_mm: [4, 10]
    children:
      - {text: "{say.declaration}"}
      - {use: signed, when: details.incoterms, size: 0.3, place: [left, right]}
      - {use: signed, chance: 0.2, size: 0.3, place: [left, right]}
      - children:
          - {text: "{say.note}", chance: 0.45}
          - {text: "{say.thanks}", chance: 0.5, role: [body, body, bold]}
      - {use: small_print, chance: 0.85, frame: [none, above]}

  parties:
    spacing_mm: [2, 4]
    children:
      - {picture: rule, chance: 0.5}
      - split: horizontal
        shuffle: true
        children: [{use: seller}, {use: buyer}, {one_of: [{use: payment}, {picture: blank}], chance: 0.5}]

  foot:
    spacing_mm: [1, 3]
    children:
      - chance: 0.2
        spacing_mm: [2, 4]
        children:
          - {use: payment, size: [0.4, 0.6], place: [left, right], frame: [none, tint, box]}
          - {use: small_print, frame: above}
      - {use: last_lines}

  last_lines:
    one_of:
      - {use: small_print, size: [0.45, 1], place: [left, centre, right], weight: 3}
      - {use: small_print, frame: above, align: [left, centre]}
      - weight: 2
        split: horizontal
        valign: bottom
        frame: [none, above]
        children: [{use: small_print, chance: 0.8}, {text: "{say.page}", role: small, size: 0.01, align: right}]
      - {picture: blank, weight: 2}

  # Blocks
  logo: {picture: logo, width_mm: [14, 28]}
  title: {text: "{say.title}", role: title}

  seller:
    children:
      - one_of:
          - children:
              - {text: "{seller.name}", role: name}
              - {text: "{seller.tagline}", role: small, chance: 0.4}
          - children:
              - {text: "{key.seller.name}", role: heading}
              - {text: "{seller.name}", role: bold}
      - text: ["{seller.street}", "{say.seller_town}", "{seller.country}"]
      - pairs: {seller.phone: 0.6, seller.email: 0.75, seller.website: 0.4}
        form: [inline, inline, bare]
      - pairs: {seller.vat_id: 0.8, seller.tax_id: 0.5, seller.company_id: 0.3, seller.eori: 1}
        form: inline

  buyer:
    frame: [none, none, none, none, none, box, tint, bar]
    children:
      - {text: "{key.buyer.name}", role: heading}
      - {text: "{buyer.name}", role: [bold, bold, body]}
      - {pairs: {buyer.contact: 0.3}, form: [inline, bare]}
      - text: ["{buyer.street}", "{say.buyer_town}", "{buyer.country}"]
      - pairs: {buyer.vat_id: 0.7, buyer.tax_id: 0.3, buyer.company_id: 0.25, buyer.email: 0.3}
        form: inline

  details:
    frame: [none, none, none, none, none, tint]
    pairs: &details
      details.number: 1
      details.date: 1
      details.due_date: 0.6
      details.order: 0.65
      details.delivery_date: 0.15
      details.customer_id: 0.6
      details.agent: 0.12
      details.incoterms: 1
      details.carrier: 0.5
      details.waybill: 0.7
      details.packages: 0.6
      details.reason: 0.5
    form: [columns, columns, spread, inline]

  side_details: {pairs: *details, form: stacked}
  details_strip: {pairs: *details, form: strip}

  items:
    one_of:
      - weight: 3
        table: items
        least_rows: &rows [0, 0, 0, 0, 0, 0, 10, 12, 15, 18, 22]
        columns: {number: 0.4, code: 0.65, date: 0.3, description: 1, hs_code: 1, origin: 1, quantity: 1, unit: 0.35,
          net_weight: 1, gross_weight: 1, unit_price: 1, discount: 1, tax_rate: 0.2, total: 1}
      - table: items
        least_rows: *rows
        columns: {quantity: 1, unit: 0.4, code: 0.6, description: 1, origin: 1, hs_code: 1, net_weight: 1,
          gross_weight: 1, unit_price: 1, discount: 1, tax_rate: 0.2, total: 1}

  totals:
    pairs: &totals [totals.net_weight, totals.gross_weight, totals.subtotal, totals.discount, totals.shipping,
      totals.insurance, totals.reduced_tax, totals.tax, totals.total, totals.paid, totals.due]
    strong: [totals.total, totals.due]
    form: [spread, spread, spread, grid]

  totals_strip: {pairs: *totals, form: strip, size: [0.4, 1], place: right}

  payment:
    frame: [none, none, none, none, box, tint, bar]
    children:
      - {text: "{say.payment}", role: heading, chance: 0.5}
      - pairs:
          payment.method: 0.12
          payment.terms: 0.2
          payment.bank: 0.65
          payment.holder: 0.25
          payment.routing_number: 1
          payment.sort_code: 1
          payment.account: 1
          payment.iban: 1
          payment.bic: 0.9
          payment.reference: 0.65
        form: [columns, inline, inline]

  code:
    children:
      - {picture: qr, field: payment.qr, width_mm: [20, 27]}
      - {text: "{say.scan}", role: small, chance: 0.7}

  signed: {picture: signature, field: signature.name, stamp: 0.65}

  small_print:
    pairs: {footer.name: 0.7, footer.company_id: 0.8, footer.vat_id: 0.6, footer.tax_id: 0.6, footer.director: 0.3,
      footer.phone: 0.4, footer.email: 0.4, footer.website: 0.7}
    role: small
    form: run
