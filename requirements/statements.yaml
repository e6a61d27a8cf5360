# 200 bank statements from 50 banks. Their rules and grammar are in templates_docx/statement/.
seed: 1

documents:
  templates:
    - {template: statement, layouts: 50, count: 4}  # count is for each layout
