# 100 payslips, each also photographed. Their field rules are in templates_docx/payslip/template.yaml.
seed: 1

documents:
  templates:
    - {template: payslip, count: 100}
