# A month of a bank account. Each layout is one invented bank.
stock: paper
content:
  grammar: grammar.yaml
  locale: [en_GB, en_US, en_IE, en_AU, en_CA]
  fields:
    _founder: {faker: last_name, shared: true}
    bank.name: {pattern: "{_founder} <Bank|Savings Bank|Mutual|Trust|Credit Union|& Co. Bank>", shared: true}
    bank.address: {faker: address, shared: true}
    bank.phone: {pattern: "<0800|1800|1-800> 555 0###", shared: true}
    bank.website: {text: "www.{slug(bank.name, '')}.example", shared: true}
    holder.name: {faker: name}
    holder.address: {faker: address}
    account.type: {pattern: "<Everyday|Current|Classic|Plus|Personal|Checking> Account"}
    account.number: {pattern: "########"}
    account.branch: {pattern: "##-##-##"}
    number: {integer: [1, 180]}
    _day: {date: [2016-01-01, 2025-11-30]}
    start: {compute: month_start(_day), format: &day [medium, medium, long, short]}
    end: {compute: month_end(_day), format: *day}
    issued: {date: [end + 1, end + 4], format: *day}
    opening: {number: [300, 9000], distribution: lognormal, mean: 2400, deviation: 1800, format: &sum [money, money, amount]}
    _busy: {integer: [6, 60], distribution: exponential, mean: 20}
    transactions:
      count: _busy
      sort: date
      fields:
        date: {date: [start, end], format: [short, short, medium, dd MMM, d MMM yy]}
        _way: {choice: {out: 5, in: 1}}
        _entry: {row: payees.csv, where: {way: _way}, columns: {_least: {type: number}, _most: {type: number}}}
        _name: {faker: last_name}
        _text: {pattern: "<{_entry._payee} {_name}|{_entry._payee} ####|{_entry._payee} {_name} REF ??####>"}
        type: {compute: _entry.kind}
        description: {compute: _text, format: [plain, upper]}
        _sum: {number: [_entry._least, _entry._most], distribution: loguniform}
        paid_out: {compute: _sum, when: _way == 'out', format: amount}
        paid_in: {compute: _sum, when: _way == 'in', format: amount}
        amount: {compute: "sum(paid_in) - sum(paid_out)", format: amount}
        balance: {compute: "running(amount, opening)", format: amount}
    total_in: {compute: sum(transactions.paid_in), format: *sum}
    total_out: {compute: sum(transactions.paid_out), format: *sum}
    closing: {compute: "transactions[-1].balance", format: *sum}
