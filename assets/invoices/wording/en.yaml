# `keys` are by field, or by its last part. An issuer draws one wording of each key and phrase.
prefix: INV|INV|SI|IN|<??>
sectors: Dental|Hotels|Engineering|Builders|Estates|Bakery|Garage|Farms|Joinery|Legal|Travel|Brewing|Marine|Care|Media|Catering
plain_names: ["{family} {trade}", "{family} {trade}", "{coined}", "{coined} {trade}", "{family}-{other}", "{family} <&|and> {other}", "{family}, {other} <&|and> {third}", "{family} <Group|Partners|& Co|and Sons|Brothers|Associates>", "The {coined} <Company|Workshop|Store>", "{city} {trade}", "{given}’s {trade}"]
units: {piece: pcs|ea|each, box: box, pack: pack|pk, set: set, metre: m, area: m², roll: roll, bag: bag, litre: l, kilo: kg, pair: pair|pr, hour: h|hrs, day: day, month: month|mo, job: item|ea}
terms: "Net {days}|{days} days|{days} days net|Within {days} days|Due in {days} days"
methods: Bank transfer|Transfer|Direct debit|Electronic transfer|Wire transfer
reasons: Sale|Sale of goods|Commercial|Permanent export
keys:
  seller.name: From|Supplier|Seller|Issued by|Bill from|Vendor
  buyer.name: Bill to|Invoice to|Customer|Sold to|Billed to|Client|To|Buyer|Invoice address|Bill To|Invoice for|Recipient
  contact: Attn|Contact|Attention|FAO
  phone: Tel|Phone|Telephone|Tel.|T|Office
  email: Email|E-mail|E|Mail
  website: Web|Website|W|Online
  vat_id: VAT No.|VAT number|VAT Reg. No.|VAT ID|VAT|VAT registration
  tax_id: EIN|Tax ID|Federal ID|FEIN
  company_id: Company No.|Reg. No.|Registered No.|Company number|Co. Reg.
  director: Director|Managing Director|Owner|Principal
  eori: EORI|EORI No.|EORI number
  details.number: "Invoice No.|Invoice number|Invoice #|Number|No.|Invoice|Document No.|Inv. No.|Invoice ID|Invoice Number|Invoice no"
  details.date: Date|Invoice date|Issue date|Issued|Date of issue|Dated|Billing date|Date|Invoice Date|Created
  details.due_date: Due date|Due|Payment due|Pay by|Due by|Due on
  details.delivery_date: Delivery date|Delivered|Supply date|Date of supply|Supplied
  details.order: "Order No.|PO number|Your order|PO #|Purchase order|Order ref.|Your ref."
  details.customer_id: Customer No.|Account|Customer ID|Account No.|Client code|Account ref.
  details.agent: Sales rep|Contact|Prepared by|Handled by|Salesperson
  details.currency: Currency|Invoice currency
  details.incoterms: Incoterms|Terms of delivery|Delivery terms|Terms of sale
  details.carrier: Carrier|Shipped via|Forwarder
  details.waybill: Waybill|Waybill No.|Tracking No.|AWB
  details.packages: Packages|No. of packages|Cartons
  details.reason: Reason for export|Purpose|Export type
  items.number: "#|No.|Line|Pos."
  items.code: Code|SKU|Item No.|Ref.|Part No.|Product code
  items.date: Date
  items.description: Description|Item|Details|Item description|Particulars|Description
  items.quantity: Qty|Quantity|Qty.|Units|Qty|Quantity
  items.unit: Unit|UOM|Per
  items.unit_price: Unit price|Price|Rate|Price each|Unit cost|Net price
  items.discount: Disc.|Discount|Less
  items.tax_rate: VAT|VAT rate|Tax
  items.total: Amount|Total|Line total|Net amount|Value|Net
  items.hs_code: HS code|Tariff code|HS No.|Commodity code
  items.origin: Origin|Country of origin|Made in|COO
  items.net_weight: Net kg|Net weight (kg)|Net wt. kg
  items.gross_weight: Gross kg|Gross weight (kg)|Gross wt. kg
  totals.subtotal: Subtotal|Sub-total|Net total|Net amount|Total net|Items total
  totals.discount: Discount|Less discount|Trade discount|Rebate
  totals.shipping: Shipping|Delivery|Carriage|Freight|Postage|Shipping and handling|S&H|Handling|Delivery charge|Other charges
  totals.insurance: Insurance
  totals.tax: "VAT {rate}|VAT at {rate}|VAT ({rate})|VAT @ {rate}|{rate} VAT"
  totals.sales_tax: "Sales tax {rate}|Tax ({rate})|Sales tax ({rate})|Tax {rate}|Tax|Tax|Sales tax|Sales Tax|Total tax"
  totals.only_tax: VAT|VAT amount|Total VAT
  totals.total: Total|Invoice total|Grand total|Total amount|TOTAL|Gross total|Total due|Total|Amount payable|Total to pay|Invoice amount|Balance due|Amount due|Total amount due|Please pay
  totals.paid: Paid|Deposit paid|Received|Less deposit|Prepaid
  totals.due: Balance due|Amount due|To pay|Balance|Outstanding
  totals.net_weight: Net weight|Total net weight
  totals.gross_weight: Gross weight|Total gross weight
  bank: Bank|Bank name|Bankers
  iban: IBAN|IBAN|IBAN No.
  bic: BIC|SWIFT|SWIFT/BIC|BIC code
  payment.holder: Account name|Payee|Beneficiary|Payable to
  payment.sort_code: Sort code
  payment.routing_number: Routing No.|ABA|Routing|ACH routing
  payment.account: Account No.|Account|Acct.|Account number
  payment.reference: Reference|Payment ref.|Please quote|Ref.
  payment.terms: Terms|Payment terms|Credit terms
  payment.method: Method|Payment by|Pay via|Payment method
  signature.name: Approved by|Issued by|Signed|Accounts department|Authorised signatory
  fax: Fax|Fax|F
  ship_to.name: Ship to|Deliver to|Delivery address|Shipping address|Send to
  totals.tax_rate: Tax rate|Rate|Rate of tax
export_keys:
  seller.name: Exporter|Shipper|Seller|Consignor|Shipper / Exporter
  buyer.name: Consignee|Importer|Sold to|Buyer|Ship to
phrases:
  title: Invoice|Invoice|Invoice|Sales Invoice|Tax Invoice
  export_title: Commercial Invoice|Commercial Invoice|Export Invoice
  summary: Summary|Your charges|Invoice summary|At a glance
  items: Details of charges|Breakdown|Itemised charges|What you are paying for
  payment: Payment details|How to pay|Bank details|Payment|Remittance|Payment information
  intro: <Further to your order|As agreed|With thanks for your order>, <our invoice is set out below|we are invoicing the following>.
  thanks: <Thank you for your business.|We appreciate your custom.|Many thanks for your order.|Thank you for choosing us.|It was a pleasure working with you.>
  note: <Please quote the invoice number with your payment.|Interest may be charged on overdue accounts.|Please raise any query within <5|7|10|14> days of receipt.|Our standard terms of business apply.|Please tell us if your billing details have changed.>
  declaration: <I declare|We certify|We confirm> that <the information in this invoice is true and correct|this invoice shows the actual price and origin of the goods described>.
  scan: Scan to pay|Payment code|Scan for payment details
  page: "Page {page} of {pages}|Page {page}|{page}/{pages}"
  conditions_heading: Terms and conditions|Terms|Conditions of sale|Notes|Terms & Conditions
  conditions: "<Goods remain our property until they are paid for in full.|Title to the goods passes only on payment.|All work is carried out under our standard terms.> <Overdue accounts bear interest at <1|1.5|2>% a month.|We may charge for the cost of collecting late payments.|Payment is due by the date shown, without deduction.> <Shortages and damage must be reported in writing within <3|5|7|14> days.|Returns need our prior agreement and may carry a handling fee.|No claim will be considered after <14|28|30> days.>< Errors and omissions excepted.| A copy of our full terms is available on request.|>"
  blank_key: Comments|Notes|Ship via|Project|Job|Special instructions|Remarks|Reference|Department
  placeholder: "[Add a note here]|[Reference]|[Project name]|[Optional]|-|N/A|Click to enter text|________"
  questions: "<If you have any questions about this invoice, please contact us.|Questions? Call or email our accounts team.|Please make cheques payable to {footer.name}.|Make all checks payable to {footer.name}>"
