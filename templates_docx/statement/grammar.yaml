# The layouts of bank statements. Every key is described in docs/layouts.md.
captions:
  title: Statement|Account Statement|Your Statement|Statement of Account|Bank Statement
  bank.phone: Call us|Tel|Customer service|Enquiries
  bank.website: Online|Web
  account.type: Account|Account type|Product
  account.number: Account number|Account No.|Acct No
  account.branch: Branch code|Branch|Sort code|Bank code
  number: Statement No.|Sheet|Statement number
  start: From|Period start|Start date
  end: To|Period end|End date
  issued: Date|Statement date|Issued|Issue date
  opening: Opening balance|Previous balance|Balance brought forward|Start balance
  total_in: Money in|Total credits|Deposits|Paid in
  total_out: Money out|Total debits|Withdrawals|Paid out
  closing: Closing balance|New balance|Balance carried forward|End balance
  summary: Summary|At a glance|Account summary|Your account this month
  transactions: Transactions|Your transactions|Account activity|Details
  transactions.date: Date|Posted|Value date
  transactions.type: Type|Method|Payment type
  transactions.description: Description|Details|Transaction|Particulars
  transactions.paid_out: Paid out|Debit|Withdrawals|Money out
  transactions.paid_in: Paid in|Credit|Deposits|Money in
  transactions.amount: Amount
  transactions.balance: Balance
  check: "<Please check this statement, and tell us within <30|60|90> days of any entry that you do not recognise.|If anything here looks wrong, call us at once on the number above.|Keep this statement for your records. Copies may carry a fee.>"
  notice: "<We will never ask for your PIN or password by telephone, text or email.|Our rates and fees are changing next month. The new tariff is in every branch and on our website.|You can stop paper statements at any time in online banking.>"
  page: "Page {page} of {pages}|{page}/{pages}|Page {page}"

looks: {fonts: [sans, sans, sans, office, modern], size_pt: [7.5, 10], title_pt: [13, 22]}

pages:
  - weight: 3
    margin_mm: [12, 22]
    footer: &foot
      split: horizontal
      frame: [none, above]
      valign: bottom
      children: [{pairs: {bank.phone: 1, bank.website: 0.8}, form: run, role: small}, {text: "{say.page}", role: small, size: 0.2, align: right}]
    body:
      spacing_mm: [4, 10]
      children:
        - {split: horizontal, shuffle: true, children: [{use: brand}, {one_of: [{use: title}, {use: address}]}]}
        - {use: rest}
  - margin_mm: [12, 22]
    top_mm: [7, 12]
    footer: *foot
    band: {split: horizontal, valign: centre, children: [{use: brand}, {use: title}]}
    body: {use: rest}

parts:
  title: {text: "{say.title}", role: title}
  brand: {split: horizontal, spacing_mm: 3, valign: centre, children: [{picture: logo, width_mm: [10, 17], size: 0.01}, {text: "{bank.name}", role: name, align: left}]}
  address: {text: "{bank.address}", role: [small, body]}
  rest:
    spacing_mm: [4, 10]
    children:
      - split: horizontal
        children:
          - {offset_mm: [0, 10], children: [{text: "{holder.name}", role: [bold, body]}, {text: "{holder.address}"}]}
          - spacing_mm: [3, 6]
            children: [{use: address, chance: 0.5}, {use: account, chance: 0.8}, {use: summary, chance: 0.35}]
      - {use: title}
      - {use: account}
      - {text: "{key.start} {start}  {key.end} {end}", role: bold, chance: 0.4}
      - {pairs: [start, end], form: run}
      - one_of:
          - {use: summary, size: [0.4, 0.55], place: [left, right]}
          - {pairs: &sums [opening, total_in, total_out, closing], form: strip}
      - spacing_mm: [1.5, 3]
        children:
          - {text: "{say.transactions}", role: heading, chance: 0.6}
          - one_of:
              - {table: transactions, columns: {date: 1, type: 0.4, description: 1, paid_out: 1, paid_in: 1, balance: 1}, weight: 3}
              - {table: transactions, columns: {date: 1, description: 1, type: 0.3, paid_in: 1, paid_out: 1, balance: 1}}
              - {table: transactions, columns: {date: 1, description: 1, type: 0.4, amount: 1, balance: 1}, weight: 1.5}
      - {spacing_mm: 1.5, children: [{text: "{say.check}", role: small, chance: 0.7}, {text: "{say.notice}", role: [small, body], chance: 0.5}]}
  account: {pairs: {account.number: 1, account.type: 0.7, account.branch: 0.8, number: 0.5, issued: 0.8}, form: [columns, columns, spread, inline]}
  summary:
    frame: [none, tint, box]
    spacing_mm: 1
    children: [{text: "{say.summary}", role: heading, chance: 0.7}, {pairs: *sums, strong: [closing], form: [spread, spread, grid]}]
