# Till receipts of shops in ten English-speaking countries. Each layout is one shop.
stock: thermal
content:
  grammar: grammar.yaml
  locale: [en_US, en_GB, en_AU, en_SG, en_CA, en_IN, en_IE, en_MY, en_NZ, en_ZA]
  fields:
    # What a shop is, and what its till does.
    _country:
      row: countries.csv
      where: {locale: locale}
      columns: {rate: {format: percent}, added: {type: number}, prices: {type: number}, coin: {type: number}}
      shared: true
    _town: {row: towns.csv, where: {locale: locale}, shared: true}
    _road: {row: roads.csv, where: {locale: locale}, shared: true}
    _trade: {row: trades.csv, columns: {served: {type: number}}, shared: true}
    _names: {row: names.csv, where: {people: _country.people}, count: 4, unique: name, shared: true}
    _capitals: {choice: {true: 3, false: 2}, shared: true}
    _adds_tax: {choice: {true: 1, false: 4}, shared: true}
    _tax_on_top: {compute: _country.added == 1 or _adds_tax}
    _takes_service: {compute: _trade.served == 1, chance: 0.4, shared: true}
    _gives_discounts: {value: true, chance: 0.35, shared: true}
    _rounds: {compute: _country.coin > 0.01, chance: 0.7, shared: true}
    _prints_zeros: {value: true, chance: 0.4, shared: true}

    _sign:
      pattern: "<{_names[0].name}|{_names[0].name}|{_names[0].name}|{_names[0].name} & {_names[1].name}|?? {_names[0].name}|The {_names[0].name}|???|{_names[0].name} <1-99>> {_trade.sign}"
      shared: true
    _firm: {pattern: "{_sign}<| {_country.legal_form}| {_country.legal_form}| {_country.other_form}>", shared: true}
    _shouts: {choice: {true: 3, false: 1}, shared: true}
    company: {compute: upper(_firm) if _shouts else _firm}
    brand: {pattern: "{upper(_names[1].name)}<| EXPRESS| LOCAL| PLUS|’S>", chance: 0.12, shared: true}
    branch: {pattern: "<{_names[3].name} Branch|{_town.town} Outlet|Store ####|Branch ##>", chance: 0.25, shared: true}

    # An address is one value of two to four lines, in its country's order.
    _street: {text: "{join([_road.before, _names[2].name, _road.after], ' ')}", shared: true}
    _east: {compute: "_country.people != 'west'"}
    _door:
      pattern: "<No. <1-240>,|No <1-99>,|<1-180>,|Lot <100-9999>,|<1-60> & <61-99>,|Unit <G|1|2>-<01-40>,|<1-99><A|B>, Ground Floor,>"
      when: _east
      shared: true
    _number: {pattern: "<<1-99>|<10-480>|<100-9800>|Unit <1-20>, <1-200>|Shop <1-40>, <1-300>|<2-40>-<42-60>>", when: not _east, shared: true}
    _block: {pattern: "<| <1-30>| <1-19>/<1-9>>", when: _east, shared: true}
    _district:
      text: "{join([_road.district, _names[3].name] if locale == 'en_MY' else [_names[3].name, _road.district], ' ')}"
      when: _road.district
      chance: 0.7
      shared: true
    _tail: {pattern: "##", shared: true}
    _letters: {pattern: "#<??>", shared: true}
    _postcode:
      compute: "join([_town.postcode, _letters], ' ') if locale in ['en_GB', 'en_IE', 'en_CA'] else join([_town.postcode, _tail], '')"
    _place:
      compute: >-
        join([join([_postcode, _town.town], ' '), _town.region], ', ') if locale == 'en_MY'
        else join([_town.town, join([_town.region, _postcode], ' ')], ', ') if locale in ['en_US', 'en_CA', 'en_AU', 'en_IN']
        else join([_town.town, _postcode], ' ')
    _breaks: {choice: ["\n", "\n", ",\n", ",\n", ", "], shared: true}
    _stop: {choice: ["", "", "", "."], shared: true}
    _address: {text: "{join([join([_door or _number, join([_street, _block], '')], ' '), _district, _place], _breaks)}{_stop}"}
    address: {compute: upper(_address) if _capitals else _address}
    phone: {pattern: "{_country.phone}{_town.dial}<-| |>555< |-|>0###", chance: 0.85, shared: true}
    fax: {pattern: "{_country.phone}{_town.dial}-555 0###", chance: 0.15, shared: true}
    website: {pattern: "<www.|www.|>{slug(_sign, '')}.{_country.site}", chance: 0.3, shared: true}
    company_id: {pattern: "<#######|######-?|##########?|??#######>", chance: 0.5, shared: true}
    tax_id: {pattern: "<#########|### #### ##|## ### ### ###|############>", when: locale != 'en_US', chance: 0.85, shared: true}

    # The sale.
    _day: {date: [2012-01-01, 2025-12-31]}
    _day_first:
      compute: _day
      when: locale != 'en_US'
      format: [dd/MM/y, dd/MM/y, dd/MM/y, dd/MM/yy, dd/MM/yy, dd-MM-y, dd-MM-yy, d/M/y, dd.MM.y, dd.MM.yy, dd MMM y,
        d MMM y, dd-MMM-y, dd/MMM/y, dd MMM yy, y-MM-dd, y/MM/dd, "MMM d, y"]
    _month_first:
      compute: _day
      when: locale == 'en_US'
      format: [MM/dd/y, MM/dd/y, MM/dd/yy, MM/dd/yy, M/d/y, M/d/yy, MM-dd-y, "MMM d, y", MMM dd y, y-MM-dd]
    _date: {text: "{_day_first}{_month_first}"}
    date: {compute: upper(_date) if _capitals else _date}
    time: {time: ["07:00", "22:30"], format: ["HH:mm", "HH:mm", "HH:mm:ss", "HH:mm:ss", "h:mm a", "hh:mm:ss a", "hh:mma"]}
    _prefix: {pattern: "<|||??|??-|?##/|##-|T#-|INV|R|####/###/>", shared: true}
    _digits: {integer: [4, 10], shared: true}
    _daily: {integer: [20, 400], shared: true}
    _today: {integer: [0, _daily - 1]}
    number: {text: "{_prefix}{pad((_day - date(2011, 12, 1)) * _daily + _today, _digits)}"}
    cashier: {faker: first_name, locale: en_US, format: [upper, upper, plain]}
    till: {pattern: "<0|00|T|POS|>{1-9}"}
    table: {integer: [1, 40], when: _trade.served == 1}
    guests: {integer: [1, 6], when: _trade.served == 1}

    _brands: {pattern: "<Al|Bel|Cor|Dan|El|Fer|Hal|Kin|Mar|No|Ro|Sun|Tri|Val><co|da|ex|fa|lo|mi|na|ra|tex|vo>", count: 4, shared: true}
    _lines: {integer: [1, 16], distribution: exponential, mean: 5}
    items:
      table: products.csv
      where: {_trade_of: _trade.trade}
      columns: {_price: {type: number}}
      count: _lines
      sort: _order
      fields:
        _order: {number: [0, 1]}
        _brand: {pattern: "<{_brands[0]}|{_brands[1]}|{_brands[2]}|{_brands[3]}>", when: "_trade.served == 0 and _price < 35", chance: 0.4}
        _detail: {compute: _size, chance: 0.6}
        _description: {compute: "join([_brand, _name, _detail], ' ')"}
        _long: {pattern: "<50|88|93|95>###########"}
        code: {compute: "left(_long, 13 if _digits > 7 else _digits)"}
        description: {compute: upper(_description) if _capitals else _description}
        quantity: {choice: {1: 14, 2: 4, 3: 1.5, 4: 1, 6: 0.4, 10: 0.3}}
        _rough: {number: [0.75, 1.3]}
        _step: {compute: 0.1 if _trade.served == 1 or _digits < 6 else 0.01}
        price: {compute: "ceil(_price * _country.prices * _rough / _step) * _step", format: "0.00"}
        amount: {compute: quantity * price, format: &cell ["0.00", "0.00", "0.00", "0.00", "¤0.00"]}
        tax_code: {compute: _tax_code}
    _tax_code: {choice: [A, S, T, V, "*", TX, S1], shared: true}

    count: {compute: sum(items.quantity)}
    subtotal: {compute: sum(items.amount), format: &sum ["0.00", "0.00", "0.00", "0.00", "#,##0.00", "#,##0.00", "¤0.00"]}
    _share: {choice: {0: 5, 0.05: 1, 0.1: 2, 0.2: 1}}
    discount: {compute: -subtotal * _share, when: _gives_discounts and (_share > 0 or _prints_zeros), format: *sum}
    service: {compute: "sum(subtotal, discount) / 10", when: _takes_service, format: *sum}
    _charged: {compute: "sum(subtotal, discount, service)"}
    tax: {compute: "_charged * _country.rate / (1 if _tax_on_top else 1 + _country.rate)", format: *sum}
    _due: {compute: _charged + tax if _tax_on_top else _charged}
    net: {compute: _due - tax, format: *sum}
    unrounded: {compute: _due, when: _rounds, format: *sum}
    _rounding: {compute: round(_due / _country.coin) * _country.coin - _due if _rounds else 0}
    rounding: {compute: _rounding, when: _rounds and (_rounding != 0 or _prints_zeros), format: *sum}
    total: {compute: _due + _rounding, format: ["0.00", "0.00", "0.00", "#,##0.00", "¤0.00", "¤0.00", "¤ #,##0.00"]}

    _method: {choice: {Cash: 10, Card: 3, Credit Card: 2, Debit Card: 2, Contactless: 1, E-Wallet: 1}}
    method: {compute: upper(_method) if _shouts else _method}
    _note: {choice: {0.01: 2, 1: 1, 5: 2, 10: 3, 50: 2, 100: 1}}
    paid: {compute: "ceil(total / _note) * _note if _method == 'Cash' else total", format: *sum}
    change: {compute: paid - total, when: _method == 'Cash' or _prints_zeros, format: *sum}
    card:
      when: "'Card' in _method"
      fields:
        number: {pattern: "<************|XXXXXXXXXXXX|**** **** **** >####"}
        approval: {pattern: "<######|##?###>"}
        terminal: {pattern: "########"}
    taxes:
      count: 1
      fields:
        code: {compute: _tax_code}
        rate: {compute: _country.rate, format: percent}
        net: {compute: net, format: "0.00"}
        tax: {compute: tax, format: "0.00"}
    member: {pattern: "####<****|####>####", chance: 0.4}
    points: {compute: floor(total), when: member}
    reference: {pattern: "{pad(_today, 4)}############"}
