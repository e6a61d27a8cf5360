# 200 letters, reports and papers in one to three columns, each with its own text and layout. See docs/articles.md.
seed: 1

documents:
  count: 1
  templates:  # for your own text, add prose: {texts: FOLDER}
    - {template: letter, layouts: 50}
    - {template: report, layouts: 75}
    - {template: paper, layouts: 75}
