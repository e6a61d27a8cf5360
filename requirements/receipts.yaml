# 200 till receipts from 200 shops. Their rules and grammar are in templates_docx/receipt/.
seed: 1

documents:
  templates:
    - {template: receipt, layouts: 200, count: 1}  # count is for each layout
