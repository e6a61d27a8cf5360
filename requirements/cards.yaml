# 200 membership and staff cards of 200 invented bodies. Their rules and grammar are in templates_docx/card/.
seed: 1

documents:
  templates:
    - {template: card, layouts: 200, count: 1}  # count is for each layout
