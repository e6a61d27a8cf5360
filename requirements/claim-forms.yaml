# 200 insurance claims, filled in by hand on 50 forms. Their rules and grammar are in templates_docx/claim-form/.
seed: 1

documents:
  templates:
    - {template: claim-form, layouts: 50, count: 4}  # count is for each layout
