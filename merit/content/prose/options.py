"""The `prose` of a template's content."""

from typing import Annotated, Literal

from pydantic import Field

from merit.schema import FileName, Range, Section


class Prose(Section):
    texts: FileName | None = None  # a file, or a folder of them; by default the text is invented
    words: Range[Annotated[int, Field(ge=10, le=20_000)]] = (300, 900)
    manner: Literal["report", "paper", "letter"] = "report"  # of invented text
