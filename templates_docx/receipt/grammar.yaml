# The layouts of till receipts. Every key is described in docs/layouts.md.
captions:
  title: Receipt|Receipt|Sales Receipt|Tax Invoice|Tax Invoice|Cash Sale|Official Receipt|Invoice|Customer Copy|Cash Bill|Sale
  phone: Tel|Tel|Tel.|Phone|Ph|T|Tel No|Telephone
  fax: Fax|F
  website: Web
  company_id: Co. No|Reg No|Company No.|Co. Reg|Business No|Reg.
  tax_id: "{_country.number_name} <No|No.|Reg No|ID|Reg. No.|Number|#>"
  date: Date|Date|Date|Sale Date|Dated|Bill Date|Trans Date
  time: Time
  number: "Receipt No|Receipt #|Invoice No|Inv No|Bill No|Trans|Txn #|Order #|Check|Ticket|Ref|Doc #|Sale No.|Rcpt"
  cashier: Cashier|Cashier|Served by|Operator|Staff|Server|Clerk|Op
  till: Till|Terminal|Register|Lane|Counter|POS|Reg
  table: Table|Tbl|Table No
  guests: Guests|Covers|Persons
  items.code: Code|Item|SKU|PLU|Barcode
  items.description: Description|Item|Item|Product|Item Name|Desc|Particulars
  items.quantity: Qty|Qty|Qt|Quantity|No
  items.price: Price|Price|Each|Unit|Rate|Unit Price|@
  items.amount: Amount|Amount|Total|Amt|Value|Ext
  items.tax_code: Tax|T|Code
  count: Items|No. of Items|Total Items|Items Sold|Qty Total|Item(s)|Total Quantity
  subtotal: Subtotal|Subtotal|Sub Total|Sub-total|Gross|Items Total|Amount|Goods
  discount: Discount|Disc|Savings|Promotion|Less Discount|Coupon
  service: Service Charge|Service 10%|Svc Chg|Service|Gratuity
  tax: "{_country.tax}|{_country.tax} {_country.rate}|{_country.tax} @ {_country.rate}|{_country.rate} {_country.tax}|Total {_country.tax}|{_country.tax} Amount"
  net: "Net|Net Amount|Total ex {_country.tax}|Before {_country.tax}|Taxable|Total excl. {_country.tax}"
  unrounded: "Total|Amount|Total incl. {_country.tax}|Bill Amount|Sales Total|Before Rounding"
  rounding: Rounding|Rounding|Round Off|Rounding Adj|Cash Rounding|Adj.
  total: "Total|Total|Total|TOTAL|TOTAL|Grand Total|Total Due|Amount Due|Balance Due|Net Total|Total Amount|To Pay|Total Payable|Nett|Total incl. {_country.tax}|Total Sale|Final Total"
  method: Paid by|Payment|Tender|Pay Mode|Method
  paid: Paid|Tendered|Amount Paid|Received|Payment|Tender
  change: Change|Change|Change Due|Balance|Your Change|Change Given
  card.number: Card|Card No|Account|PAN
  card.approval: Auth Code|Approval|Auth|Appr Code
  card.terminal: Terminal ID|TID|Merchant
  taxes: "{_country.tax} <Summary|Analysis|Breakdown|Details>"
  taxes.code: Code|Type|{_country.tax}
  taxes.rate: Rate|%
  taxes.net: Net|Amount|Taxable|Sales
  taxes.tax: "Tax|{_country.tax}|Tax Amt"
  member: Member|Loyalty No|Club Card|Member ID
  points: Points|Points Earned|Pts this visit
  welcome: Welcome|Welcome to|Open 7 days|Fresh every day|Since 19<50-99>|Open <7|8|9>am to <6|8|10>pm
  thanks: "<Thank you|Thank You!|THANK YOU|Thanks for shopping with us|Thank you for your visit|Thank you, see you soon|Have a nice day|We appreciate your business|Thanks for your custom>"
  again: Please call again|See you next time|Visit us again soon|Drive safely|Tell us how we did|Follow us for offers
  terms: "<Keep this receipt as proof of purchase|Exchanges within <7|14|28|30> days with this receipt|No refund without a receipt|Sale items cannot be returned|Please check your change before you leave|Returned goods must be unused and in their original packing|Your statutory rights are not affected|This is a computer generated receipt>"

looks:
  till: true
  fonts: [till]
  size_pt: [8, 10]
  pitch_mm: [1.45, 1.8]
  leading: [1.05, 1.4]
  tables: [open, open, book, book, underlined, bare]
  strokes: [dashed, dashed, dashed, dotted, double, solid]
  capitals: 0.25

pages:
  - &page
    weight: 6
    paper: [roll 80, roll 80, roll 80, roll 76]
    margin_mm: [3, 6.5]
    top_mm: [5, 18]
    bottom_mm: [6, 22]
    body:
      spacing_mm: [1, 4]
      children:
        - {use: head}
        - {use: title, chance: 0.5}
        - {use: rule, chance: 0.4}
        - {use: sale, chance: 0.8}
        - {use: title, chance: 0.2}
        - {use: items}
        - {use: totals}
        - {use: payment}
        - {picture: rule, chance: 0.5}
        - shuffle: true
          spacing_mm: [1.5, 4]
          children: [{use: taxes, chance: 0.45}, {use: card, chance: 0.6}, {use: loyalty, chance: 0.2}, {use: sale}]
        - {use: foot}
  - <<: *page  # printed through an office driver, in its fonts
    weight: 3
    looks: {fonts: [sans, sans, sans, Liberation Serif, Liberation Sans], size_pt: [7, 9.5], pitch_mm: null, strokes: [solid, dashed, dotted]}
  - <<: *page
    weight: 1.5
    paper: roll 58
    margin_mm: [2, 4]
    looks: {size_pt: [7, 9], pitch_mm: [1.2, 1.5]}

parts:
  rule: {picture: rule}
  title: {text: "<{say.title}|{say.title}|{say.title}|* {say.title} *|*** {say.title} ***|- {say.title} -|== {say.title} ==>", role: title, align: [centre, centre, centre, left]}

  head:
    align: [centre, centre, centre, centre, centre, left]
    children:
      - {chance: 0.15, children: [{picture: logo, width_mm: [10, 20]}, {text: "{say.welcome}", chance: 0.3, offset_mm: 1}]}
      - {use: title, chance: 0.08}
      - one_of:
          - {when: brand, children: [{text: "{brand}", role: name}, {text: "{company}", offset_mm: [0, 2]}]}
          - {unless: brand, text: "{company}", role: name}
      - {use: company_id, chance: 0.6}
      - {text: "{branch}"}
      - {use: tax_id, chance: 0.15}
      - {text: "{address}", role: [body, body, small], offset_mm: [0, 0.8]}
      - shuffle: true
        children:
          - {pairs: [phone, fax], form: [inline, inline, inline, run, bare]}
          - {use: company_id}
          - {use: tax_id, chance: 0.85}
          - {use: website, chance: 0.4}
  company_id: {one_of: [{pairs: [company_id], form: inline}, {text: "({company_id})"}, {text: "({key.company_id} {company_id})"}]}
  tax_id: {pairs: [tax_id], form: inline}
  website: {text: "{website}"}

  sale:
    children:
      - one_of:
          - {weight: 3, pairs: {number: 1, date: 1, time: 0.8, cashier: 0.8, till: 0.4, table: 1, guests: 0.4}, shuffle: true, form: [colons, colons, columns, inline, spread]}
          - weight: 3
            shuffle: true
            children:
              - {pairs: [number], form: inline}
              - {text: "{key.date} {date} {time}"}
              - {pairs: {cashier: 0.9, till: 0.5, table: 1}, form: [run, inline]}
          - weight: 3
            split: horizontal
            spacing_mm: 1.5
            shuffle: true
            children:
              - {pairs: {number: 1, cashier: 0.8, table: 1}, form: [inline, colons]}
              - {pairs: {date: 1, time: 1, till: 0.4}, form: [inline, bare, colons]}
          - weight: 3
            shuffle: true
            children:
              - {split: horizontal, spacing_mm: 1.5, shuffle: true, children: [{text: "{date}< |  |, >{time}", size: 4}, {pairs: [till], form: [inline, bare]}]}
              - {split: horizontal, spacing_mm: 1.5, shuffle: true, children: [{pairs: [number], form: [inline, inline, bare]}, {pairs: {cashier: 0.7}, form: [inline, bare]}]}
              - {pairs: {table: 1, guests: 0.6}, form: run}
          - {children: [{text: "{date} {time} {till} {number}"}, {pairs: {cashier: 0.6, table: 1}, form: inline}], align: [left, centre]}

  items:
    one_of:
      - {weight: 3, table: items, head: 0.6, columns: {quantity: 1, description: 1, price: 0.3, amount: 1, tax_code: 0.15}}
      - {weight: 3, table: items, head: 0.85, columns: {description: 1, quantity: 1, price: 0.6, amount: 1, tax_code: 0.25}}
      - {weight: 1, table: items, head: 0.2, columns: {quantity: 1, description: 1, amount: 1}, cells: {quantity: "{items.*.quantity}<x| x| X>"}}
      - {weight: 2.5, table: items, head: 0.8, over: "{items.*.description}", columns: {code: 1, quantity: 1, price: 1, amount: 1, tax_code: 0.4}}
      - weight: 2
        table: items
        head: 0.4
        over: "<{items.*.description}|{items.*.description}|{items.*.code} {items.*.description}>"
        columns: {quantity: 1, price: 1, amount: 1, tax_code: 0.3}
        cells: {quantity: "{items.*.quantity} <x|@|X|pc x>"}

  totals:
    spacing_mm: [0, 1.5]
    children:
      - {pairs: {count: 0.3}, form: [inline, spread]}
      - one_of:
          - when: _tax_on_top
            pairs: {subtotal: 1, discount: 1, service: 1, tax: 1, unrounded: 0.4, rounding: 1, total: 1}
            strong: [total]
            form: &figures [spread, spread, ranged]
          - unless: _tax_on_top
            pairs: {subtotal: 1, discount: 1, service: 1, net: 0.35, unrounded: 0.3, rounding: 1, total: 1}
            strong: [total]
            form: *figures
          - {unless: _tax_on_top, pairs: {discount: 1, service: 1, rounding: 1, total: 1}, strong: [total], form: *figures}
          - unless: _tax_on_top
            pairs: {discount: 1, service: 1, net: 1, tax: 1, unrounded: 1, rounding: 1, total: 1}
            strong: [total]
            form: *figures

  payment:
    children:
      - one_of:
          - {weight: 3, children: [{split: horizontal, spacing_mm: 2, children: [{text: "{method}"}, {text: "{paid}"}]}, {pairs: [change], form: spread}]}
          - {weight: 2, pairs: {method: 0.5, paid: 1, change: 1}, form: *figures}
      - {pairs: {tax: 0.7}, form: [spread, inline], offset_mm: [0, 3]}
      - {pairs: {count: 0.2}, form: [inline, spread]}

  taxes:
    frame: [none, none, none, box]
    children:
      - {text: "{say.taxes}", role: heading, chance: 0.7}
      - {table: taxes, columns: {code: 0.7, rate: 1, net: 1, tax: 1}}
  card: {pairs: {card.number: 1, card.approval: 0.8, card.terminal: 0.4}, form: [colons, inline, spread]}
  loyalty: {pairs: [member, points], form: [inline, spread]}

  foot:
    align: [centre, centre, centre, centre, left]
    spacing_mm: [0, 2.5]
    shuffle: true
    children:
      - children:
          - {text: "<{say.thanks}|{say.thanks}|{say.thanks}|** {say.thanks} **>", role: [body, body, bold], chance: 0.9}
          - {text: "{say.again}", chance: 0.5}
      - {text: "{say.terms}", role: [body, small], chance: 0.55}
      - {use: website}
      - {picture: qr, field: reference, width_mm: [15, 24], chance: 0.08}
      - {chance: 0.25, children: [{picture: code128, field: reference, width_mm: [46, 62]}, {text: "{reference}", role: small, chance: 0.7}]}
