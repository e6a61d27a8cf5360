# Business letters. Each layout has a sender and a text of its own.
stock: paper
content:
  grammar: grammar.yaml
  locale: [en_GB, en_US, en_IE, en_AU]
  prose: {manner: letter, words: [70, 260]}
  fields:
    sender.name: {faker: company, shared: true}
    sender.address: {faker: address, shared: true}
    sender.phone: {pattern: "0### 555 0###", shared: true}
    sender.email: {text: "office@{left(slug(sender.name, ''), 16)}.example"}
    _given: {faker: first_name}
    _family: {faker: last_name}
    recipient.name: {text: "{_given} {_family}"}
    recipient.address: {faker: address}
    date: {date: [2005-01-01, 2025-12-31], format: [long, long, medium, short]}
    reference: {pattern: "<??>/<####|##/###>"}
    _signer: {faker: last_name, shared: true}
    _first: {faker: first_name, shared: true}
    signer: {text: "{_first} {_signer}"}
    greeted: {pattern: "<{_given}|{_given} {_family}|Dr {_family}>"}
