"""School transcripts: students, their subjects and their grades."""

from merit.content.kind import Kind
from merit.content.transcripts.options import Options
from merit.content.transcripts.series import plan

KIND = Kind(Options, plan)
