# The layouts of claim forms. Every key is described in docs/layouts.md.
captions:
  title: "<{_cover} Claim Form|Claim Form|{_cover} Insurance Claim|Notice of Loss|Report of a Claim>"
  how: "<Please write in black or blue ink.|Complete every section in block capitals, and tick where asked.|Answer all questions. Missing details will delay your claim.>"
  about_you: About you|Policyholder|Your details|Claimant|The insured
  about_it: What happened|The incident|Details of the loss|About your claim
  about_payment: Payment|How we should pay you|Settlement
  declaration: Declaration|Sign here|Your signature
  declares: "<I declare that these answers are true and complete to the best of my knowledge.|The details above are correct. I understand that a false statement may void my policy.|I confirm that this account is true, and agree that you may check it with others.>"
  returns: "<Send this form to us within <14|30> days, with any receipts, photographs and estimates.|Keep a copy of this form. Do not start repairs before we have agreed to them.|We use your details only to handle this claim and to prevent fraud.>"
  insurer.phone: Claims line|Tel|Questions? Call
  policy: Policy number|Policy No.|Certificate No.
  claimant.title: Title
  claimant.name: Full name|Name|Name of insured|Your name
  claimant.born: Date of birth|Born|D.O.B.
  claimant.street: Address|Street|Home address
  claimant.town: Town|City|Town or city
  claimant.postcode: Postcode|Post code|Postal code
  claimant.phone: Telephone|Phone|Daytime phone|Mobile
  claimant.email: Email|E-mail
  claimant.occupation: Occupation|Job
  incident.date: Date of loss|Date|Date of incident
  incident.time: Time
  incident.place: Place|Where?|Location
  incident.cause: Cause|Type of claim|Kind of loss
  incident.description: What happened?|Description|Give full details|Circumstances
  incident.police: Police told?|Reported to police?|Were the police informed?
  incident.police_reference: Police ref.|Crime number|Report No.
  incident.witness: Witness|Name of any witness
  incident.claimed_before: Any earlier claims?|Have you claimed before?
  registration: Vehicle reg.|Registration|Plate No.
  amount: Amount claimed|Total claimed|Estimated cost
  payment.method: Pay by|Method
  payment.account: Account No.|Account number
  payment.branch: Branch code|Bank code|Sort code
  by_email: Contact me by email|Send updates by email
  signature: Signature|Signed|Signature of claimant
  signed: Date|Dated|Date signed

looks:
  fonts: [sans, sans, sans, office, typewriter]
  size_pt: [8, 10]
  title_pt: [14, 22]
  leading: [1.15, 1.3]
  strokes: [solid, solid, solid, solid, dotted]

pages:
  - &page
    weight: 3
    margin_mm: [11, 20]
    top_mm: [9, 16]
    bottom_mm: [6, 10]
    fill: [0.9, 1]
    footer: {split: horizontal, shuffle: true, children: [{text: "{form_code}", role: small}, {pairs: [insurer.phone], form: inline, role: small}]}
    body:
      spacing_mm: 4
      children:
        - split: horizontal
          valign: centre
          shuffle: true
          children: [{use: brand}, {use: title}, {picture: code128, field: serial, width_mm: [34, 42], size: 0.3, chance: 0.2}]
        - {use: sections}
  - <<: *page
    weight: 1
    top_mm: [5, 8]
    band: {split: horizontal, valign: centre, shuffle: true, children: [{use: brand}, {use: title}]}
    body: {use: sections}

parts:
  title: {text: "{say.title}", role: title}
  brand: {split: horizontal, spacing_mm: 3, valign: centre, children: [{picture: logo, width_mm: [9, 14], size: 0.01, chance: 0.7}, {text: "{insurer.name}", role: name, align: left}]}
  sections:
    spacing_mm: 4
    children:
      - {text: "{say.how}", role: small, chance: 0.7}
      - spacing_mm: [1.5, 3.5]
        children:
          - {text: "{say.about_you}", role: heading, frame: section}
          - blanks: {policy: [comb, comb, line]}
          - {blanks: {claimant.title: [options, line]}, chance: 0.4}
          - {blanks: {claimant.name: line, claimant.born: [comb, line], claimant.street: line, claimant.town: line, claimant.postcode: [comb, line], claimant.phone: line}, abreast: [2, 3]}
          - {one_of: [{blanks: {claimant.email: line}}, {blanks: {claimant.occupation: line, claimant.email: line}, abreast: 2}], chance: 0.6}
      - spacing_mm: [1.5, 3.5]
        children:
          - {text: "{say.about_it}", role: heading, frame: section}
          - {blanks: {incident.date: [comb, line], incident.time: line, registration: [comb, line], incident.place: line}, abreast: [2, 3]}
          - {blanks: {incident.cause: [options, options, line]}, chance: 0.85}
          - {blanks: {incident.description: lines}}
          - {blanks: {incident.police: options, incident.police_reference: line}, abreast: 2, chance: 0.8}
          - {blanks: {incident.witness: line}, chance: 0.3}
          - {blanks: {amount: line, incident.claimed_before: options}, abreast: 2}
      - chance: 0.6
        spacing_mm: [1.5, 3.5]
        children:
          - {text: "{say.about_payment}", role: heading, frame: section}
          - {blanks: {payment.method: options, payment.account: comb, payment.branch: comb}, abreast: [2, 3]}
      - spacing_mm: [1.5, 3.5]
        children:
          - {text: "{say.declaration}", role: heading, frame: section}
          - {text: "{say.declares}", role: [small, body]}
          - {blanks: {by_email: tick}, chance: 0.3}
          - {blanks: {signature: signature, signed: [line, comb]}, abreast: 2}
      - {text: "{say.returns}", role: small, chance: 0.6, frame: [none, box, above]}
