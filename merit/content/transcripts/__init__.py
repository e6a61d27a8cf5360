"""School transcripts: students, their subjects and their grades."""

from merit.content.kind import Kind
from merit.content.transcripts.options import TranscriptOptions
from merit.content.transcripts.series import plan
from merit.content.transcripts.truth import bias, grades_by_year

KIND = Kind(
    TranscriptOptions,
    plan,
    bias=bias,
    sequence=grades_by_year,
    alone=lambda docx: {"schools": [str(docx)]},
    counts=("schools", "students"),
)
