"""Any kind of document, from field rules in YAML."""

from merit.content.kind import Kind
from merit.content.rules.options import Options
from merit.content.rules.series import plan

KIND = Kind(Options, plan)
