# Reports and newsletters. Each layout has a publisher and a text of its own.
stock: paper
content:
  grammar: grammar.yaml
  locale: [en_GB, en_US]
  prose: {manner: report, words: [250, 800]}
  fields:
    publisher: {faker: company, shared: true}
    author: {faker: name}
    date: {date: [2005-01-01, 2025-12-31], format: [long, MMMM y, MMMM y]}
    reference: {pattern: "<??>-<##>/<###>"}
