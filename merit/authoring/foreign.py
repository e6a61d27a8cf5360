"""The files of a project in the MERIT authors' format. Keys that merit has no use for are ignored."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, Field, StrictBool, StrictInt, model_validator


def _lower_keys(value: Any) -> Any:
    """Some projects capitalise languages and origins; their folders never are."""
    return {str(key).lower(): item for key, item in value.items()} if isinstance(value, dict) else value


_Lower = BeforeValidator(_lower_keys)


class Band(BaseModel):
    min: float
    synonyms: list[str] = []


class GradesSystem(BaseModel):
    min_grade: float = 0
    max_grade: float = 10
    alfa_grades: dict[str, Band] = {}


class PageLayout(BaseModel):
    num_subjects: list[int]
    academic_years: list[str]
    layout: str = ""

    @model_validator(mode="after")
    def _paired(self) -> Self:
        if len(self.num_subjects) != len(self.academic_years):
            raise ValueError("num_subjects and academic_years differ in length")
        return self


class School(BaseModel):
    nickname: str = Field(pattern=r"^\w[\w .-]*$")
    students: int = Field(ge=0)
    include: bool = True
    verbose_level: int = 0
    return_grades_synonym: StrictBool | StrictInt | None = False
    alphanumeric_separator: str = " - "
    decimals_allowed: bool = False
    possible_courses_global: list[str] = []
    template_layout: dict[str, PageLayout] = Field(min_length=1)


class Language(BaseModel):
    grades_system: GradesSystem = GradesSystem()
    schools: dict[str, School]

    @model_validator(mode="before")
    @classmethod
    def _gather(cls, data: Any) -> Any:
        """Schools stand beside `grades_system`. Those that are left out need not be complete."""
        if not isinstance(data, dict):
            return data
        own = {key: data[key] for key in ("grades_system",) if key in data}
        schools = {key: school for key, school in data.items() if key not in own and isinstance(school, dict)}
        return own | {"schools": {key: s for key, s in schools.items() if s.get("include") not in (False, 0)}}


class Normal(BaseModel):
    average: float
    deviation: float


class Origin(Normal):
    proportion: float = Field(ge=0)


class Project(BaseModel):
    samples: Annotated[dict[str, Language], _Lower]
    origins: Annotated[dict[str, Annotated[dict[str, Origin], _Lower]], _Lower]
    female_proportion: float = Field(0.5, ge=0)
    male_proportion: float = Field(0.5, ge=0)
    female_bias_distribution: Normal
    male_bias_distribution: Normal
    blender_modified: float = Field(1, ge=0, le=1)


class Subjects(BaseModel):
    subjects: dict[str, list[str]] = Field(min_length=1)
