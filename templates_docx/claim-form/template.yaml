# Insurance claim forms, filled in by hand. Each layout is one invented insurer's form.
stock: paper
writing: {mode: hand, typed: [insurer, form_code, serial]}
content:
  grammar: grammar.yaml
  locale: [en_GB, en_US, en_IE, en_AU, en_CA]
  fields:
    _cover: {choice: [Motor, Home, Travel], shared: true}
    _founder: {faker: last_name, shared: true}
    insurer.name: {pattern: "{_founder} <Insurance|Mutual|Assurance|General Insurance|Underwriting>", shared: true}
    insurer.phone: {pattern: "<0800|1800> 555 0###", shared: true}
    form_code: {pattern: "<CF|Form |CL-><##|###> <|rev. >{01-12}/<15-25>", shared: true}
    serial: {pattern: "##########"}

    _given: {faker: first_name}
    _family: {faker: last_name}
    _prefix: {pattern: "<||?|??>", shared: true}
    policy: {pattern: "{_prefix}#######"}
    claimant:
      fields:
        title: {choice: {Mr: 4, Mrs: 2, Ms: 3, Dr: 0.4}}
        name: {text: "{_given} {_family}"}
        born: {date: [1945-01-01, 2002-12-31], format: &day [dd/MM/y, dd/MM/yy, dd.MM.y, dd-MM-yy, ddMMy]}
        _street: {faker: street_address}
        street: {compute: "replace(_street, '\\n', ', ')"}
        town: {faker: city}
        postcode: {faker: postcode}
        phone: {pattern: "0<###|##>< |>555< |>0###", chance: 0.9}
        email: {pattern: "{left(slug(_given), 1)}<.|>{slug(_family, '')}<|##>@<mail|post>.example", chance: 0.6}
        occupation: {choice: [Teacher, Nurse, Driver, Retired, Electrician, Student, Chef, Clerk, Farmer, Sales manager, Cleaner, Engineer], chance: 0.85}
    incident:
      fields:
        date: {date: [2016-01-01, 2025-11-30], format: *day}
        time: {time: ["06:00", "23:30"], format: ["HH:mm", "h:mm a", HH.mm], chance: 0.85}
        _town: {faker: city}
        place: {pattern: "<Car park, |High Street, |Station Road, |Near |>{_town}"}
        cause: {choice: {Accident: 4, Theft: 2, Fire: 0.5, Water: 1.5, Storm: 1}}
        _story: {row: stories.csv, where: {cover: _cover, cause: cause}}
        description: {pattern: "{_story.text}<|| Nobody was hurt.| I took photos.| I rang you the same day.| Receipts enclosed.>"}
        police: {choice: {true: 1, false: 2}}
        police_reference: {pattern: "<??|CR|>####/##", when: police}
        witness: {faker: name, chance: 0.5}
        claimed_before: {choice: {true: 1, false: 4}}
    registration: {pattern: "<??## ???|### ???|#???###>", when: _cover == 'Motor'}
    amount: {number: [40, 9000], distribution: loguniform, step: 0.5, format: ["0.00", amount, money]}
    payment:
      fields:
        method: {choice: {Bank transfer: 4, Cheque: 1}}
        account: {pattern: "########", when: method == 'Bank transfer'}
        branch: {pattern: "######", when: method == 'Bank transfer'}
    by_email: {choice: [true, false]}
    signature: {compute: claimant.name}
    signed: {date: [incident.date + 1, incident.date + 21], format: *day}
