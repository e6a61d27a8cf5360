"""Any kind of document, from field rules in YAML."""

from merit.content.kind import Kind
from merit.content.rules.options import RuleOptions
from merit.content.rules.series import plan

KIND = Kind(RuleOptions, plan, alone=lambda docx: {"templates": [str(docx)]}, counts=("layouts", "count"))
