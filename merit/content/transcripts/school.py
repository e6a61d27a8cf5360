"""What a school's template.yaml says under `content:`."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, PositiveInt, ValidationInfo, model_validator

from merit import resources, schema
from merit.content.people import Text
from merit.content.transcripts.details import Detail
from merit.errors import MeritError, nearest
from merit.schema import Range, Section

Key = Annotated[str, Field(pattern=r"^\w[\w-]*$")]
Texts = Annotated[list[Text], Field(min_length=1)]
Column = Literal["block", "code", "credits", "earned", "points", "teacher"]
Layout = Literal["single_column", "double_column", "two_tables", "three_tables", "two_years"]

USUAL_SUBJECTS = 8
_YEAR_FIELDS = ("year", "title", "session", "subjects", "average", "gpa", "credits", "earned", "failed")
# A label looks `year` up in the nearest record, so a subject must not have one of its own.
_SUBJECT_FIELDS = ("theme", "year", "name", "grade", "resit", *get_args(Column))


def _from_file(folder: Path) -> BeforeValidator:
    """Lets a block be written in place, be named from the shipped `folder`, or stand in its own file."""

    def read(value: Any, info: ValidationInfo) -> Any:
        if not isinstance(value, str):
            return value
        shipped = {path.stem: path for path in folder.glob("*.yaml")}
        if value not in shipped and not (info.context and Path(value).suffix):
            raise ValueError(f"unknown name '{value}', {nearest(value, shipped)}")
        try:
            return schema.read_yaml(shipped.get(value) or (info.context or {})["folder"] / value)
        except MeritError as error:
            raise ValueError(str(error)) from None

    return BeforeValidator(read)


class Band(Section):
    """The grades from `min` up to the next band."""

    name: Text
    min: float
    synonyms: list[Text] = []
    points: float = Field(0, ge=0)


class GradeSystem(Section):
    min: float = Field(0, ge=-1000)
    max: float = Field(10, le=1000)
    pass_mark: float | None = None  # by default the middle of the scale
    bands: list[Band] = []

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.min >= self.max:
            raise ValueError("min must be below max")
        if self.pass_mark is not None and not self.min <= self.pass_mark <= self.max:
            raise ValueError("pass_mark must lie between min and max")
        starts = [band.min for band in self.bands]
        if starts and (min(starts) > self.min or max(starts) > self.max or len(set(starts)) < len(starts)):
            raise ValueError("each band needs a min of its own on the scale, and the lowest the scale's min")
        return self


class Grades(Section):
    """A grade system, and how this school spells its grades."""

    system: Annotated[GradeSystem, _from_file(resources.ASSETS / "grades")] = GradeSystem()
    format: str = "{number}"
    synonym: int | None = Field(None, ge=0)  # `{band}` prints this synonym, where the band has it
    decimals: int = Field(0, ge=0, le=2)

    @model_validator(mode="after")
    def _printable(self) -> Self:
        rest = self.format.replace("{number}", "").replace("{band}", "")
        if rest == self.format or "{" in rest or "}" in rest:
            raise ValueError("format must hold {number}, {band} or both, and no other braces")
        if "{band}" in self.format and not self.system.bands:
            raise ValueError("format holds {band}, and the system has no bands")
        if any(round(end, self.decimals) != end for end in (self.system.min, self.system.max)):
            raise ValueError("the system's min and max need more decimals")
        return self


class Curriculum(Section):
    """The subjects of one language."""

    themes: dict[Key, Texts] = Field(min_length=1)  # theme -> its synonyms
    blocks: dict[str, list[str]] = {}  # knowledge block -> its themes
    core: list[str] = []  # themes that every student takes every year
    years: dict[Key, Text] = {}  # year -> its usual heading, youngest first
    first_age: int = Field(14, ge=3, le=80)
    origin: str = "english"  # of the staff's names, and the students' unless requirements say otherwise

    @model_validator(mode="after")
    def _known_themes(self) -> Self:
        for themes in (self.core, [theme for block in self.blocks.values() for theme in block]):
            for theme in themes:
                if theme not in self.themes:
                    raise ValueError(f"unknown theme '{theme}', {nearest(theme, self.themes)}")
                if themes.count(theme) > 1:
                    raise ValueError(f"the theme '{theme}' is given twice")
        return self

    def block(self, theme: str) -> str | None:
        return next((block for block, themes in self.blocks.items() if theme in themes), None)


class Year(Section):
    year: Key
    subjects: Range[PositiveInt] = (USUAL_SUBJECTS, USUAL_SUBJECTS)
    title: Text | None = None


class Dates(Section):
    format: str = "long"  # a CLDR pattern, or short, medium, long or full
    short_format: str = "short"
    session: str = "{start}/{end}"
    first_month: int = Field(9, ge=1, le=12)
    leaving: Range[Annotated[int, Field(ge=1900, le=2200)]] = (2015, 2025)


class School(Section):
    layout: Layout | None = None
    locale: str | None = None  # by default the template's language
    decimal_mark: Literal[".", ","] | None = None  # by default the locale's
    subjects: Annotated[Curriculum, _from_file(resources.ASSETS / "subjects")]
    years: list[Year] = Field([], max_length=20)  # by default all of the curriculum's
    grades: Grades = Grades()
    resits: float = Field(0, ge=0, le=1)  # the share of failed subjects that are sat again
    semesters: int = Field(0, ge=0, le=6)
    columns: list[Column] = []
    credits: tuple[Annotated[float, Field(gt=0)], Annotated[float, Field(gt=0)]] = (1, 1)  # core, other
    dates: Dates = Dates()
    staff_origin: str | None = None
    details: dict[Key, Detail] = {}
    year_details: dict[Key, Detail] = {}
    subject_details: dict[Key, Detail] = {}
    remarks: dict[Key, dict[float, Texts]] = {}  # field -> lowest grade -> what may be printed

    @model_validator(mode="after")
    def _possible(self) -> Self:
        keys = [year.year for year in self.taught()]
        if not keys:
            raise ValueError("give years: the list of subjects names none")
        if len(set(keys)) < len(keys):
            raise ValueError("years: a year is given twice")
        for year in self.taught():
            if year.subjects[1] > len(self.subjects.themes):
                raise ValueError(
                    f"years: {year.year} has {year.subjects[1]} subjects, "
                    f"and there are {len(self.subjects.themes)} themes to draw from"
                )
        for key, remarks in self.remarks.items():
            if not remarks or min(remarks) > self.grades.system.min:
                raise ValueError(f"remarks.{key}: the first must start at {self.grades.system.min:g}")
        return self

    @model_validator(mode="after")
    def _own_fields(self) -> Self:
        in_subject = (*_SUBJECT_FIELDS, *self.semester_fields())
        for block, taken in (
            ("year_details", _YEAR_FIELDS),
            ("subject_details", in_subject),
            ("remarks", (*in_subject, *self.subject_details)),
        ):
            for key in getattr(self, block):
                if key in taken:
                    raise ValueError(f"{block}: the field '{key}' is already in use")
        return self

    def semester_fields(self) -> list[str]:
        return [f"semester_{number + 1}" for number in range(self.semesters)]

    def taught(self) -> list[Year]:
        count = min(USUAL_SUBJECTS, len(self.subjects.themes))
        return self.years or [Year(year=key, subjects=(count, count)) for key in self.subjects.years]
