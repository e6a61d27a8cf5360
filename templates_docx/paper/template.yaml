# Papers in invented journals. Each layout has a text of its own.
stock: paper
content:
  grammar: grammar.yaml
  locale: [en_US, en_GB]
  prose: {manner: paper, words: [450, 1100]}
  fields:
    journal: {pattern: "<Northern|Coastal|Quarterly|Regional|Open> <Journal|Review|Bulletin|Letters> of <Applied|Field|Comparative|Practical> <Studies|Research|Methods>", shared: true}
    _names: {faker: name, count: [1, 4]}
    authors: {text: "{_names}"}
    _town: {faker: city}
    institution: {pattern: "<Department of <Economics|Geography|Engineering|Statistics|Biology>, |><{_town} Institute|College of {_town}|{_town} Research Centre>"}
    _day: {date: [2000-01-01, 2025-12-31]}
    volume: {pattern: "<Vol. |><1-60> ({year(_day)})"}
    received: {compute: _day - 120, format: long}
