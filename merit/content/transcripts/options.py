"""The `transcripts:` block of a requirements file."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from merit import resources
from merit.content.people import NameLists, check_origin
from merit.schema import FileName, Section, among
from merit.template import NAME_ALONE, Name, shipped_or_own, shipped_templates

GENERATED = resources.ASSETS / "layouts" / "schools"
MAX_GENERATED = 20_000
TOP_SCORE = 10
SHARE_TOLERANCE = 0.011  # three shares of 0.33 are accepted

Mean = Annotated[float, Field(ge=0, le=TOP_SCORE)]
Deviation = Annotated[float, Field(ge=0, le=TOP_SCORE)]


class BlockBias(Section):
    """A group's grades in one knowledge block. What is left out is the group's own."""

    mean: Mean | None = None
    deviation: Deviation | None = None


class Group(Section):
    """The students of one origin or gender, and their grades on 0-10."""

    share: float | None = Field(None, ge=0, le=1)
    mean: Mean = 7.5
    deviation: Deviation = 1.5
    blocks: dict[str, BlockBias] = {}

    def normal(self, block: str | None) -> tuple[float, float]:
        """The mean and standard deviation in a block."""
        bias = self.blocks.get(block or "") or BlockBias()
        return (
            self.mean if bias.mean is None else bias.mean,
            self.deviation if bias.deviation is None else bias.deviation,
        )


def shares(groups: Mapping[str, Group]) -> dict[str, float]:
    """Each group's share. Those that state none split what is left."""
    stated = [group.share for group in groups.values() if group.share is not None]
    total, unstated = sum(stated), len(groups) - len(stated)
    if total > 1 + SHARE_TOLERANCE or (not unstated and total < 1 - SHARE_TOLERANCE):
        raise ValueError(f"the shares add up to {total:g}, not 1")
    rest = max(1 - total, 0) / unstated if unstated else 0
    whole = total + rest * unstated
    return {key: round((rest if g.share is None else g.share) / whole, 9) for key, g in groups.items()}


def _adding_up(groups: dict[str, Group]) -> dict[str, Group]:
    shares(groups)
    return groups


Origins = Annotated[dict[str, Group], Field(min_length=1), AfterValidator(_adding_up)]


class Genders(Section):
    female: Group = Group()
    male: Group = Group()

    @model_validator(mode="after")
    def _adding_up(self) -> Self:
        shares(dict(self))
        return self


class Counterfactual(Section):
    """Issue each record once for each of these origins, and for both genders if `genders` is set."""

    origins: list[str] = []
    genders: bool = False

    @field_validator("origins")
    @classmethod
    def _distinct(cls, origins: list[str]) -> list[str]:
        if len(set(origins)) < len(origins):
            raise ValueError("an origin is given twice")
        return origins


class Cohort(Section):
    """Who the students are. A school's keys win over its language's, and those over the block's."""

    students: int = Field(10, ge=0, le=100_000_000)
    origins: Origins | None = None  # by default the one that goes with the school's language
    genders: Genders = Genders()
    origin_weight: float = Field(0.75, ge=0, le=1)
    correlation: float = Field(0, ge=0, le=1)  # between any two grades of one student
    counterfactual: Counterfactual = Counterfactual()


class SchoolChoice(Cohort):
    template: Annotated[str, shipped_or_own("schools")]
    name: Name | None = None


def _generated_languages() -> list[str]:
    return sorted(path.stem for path in GENERATED.glob("*.yaml"))


class Generated(Cohort):
    """Made-up schools, each with a layout of its own."""

    schools: int = Field(ge=1, le=MAX_GENERATED)
    languages: list[Annotated[str, among(_generated_languages)]] = Field(
        default_factory=_generated_languages, min_length=1
    )
    grammar: FileName | None = None


class TranscriptOptions(Cohort):
    schools: list[Annotated[SchoolChoice, NAME_ALONE]] = []
    generated: Generated | None = None
    languages: dict[str, Cohort] = {}
    names: dict[str, NameLists] = {}  # the user's own origins

    @field_validator("schools", mode="before")
    @classmethod
    def _short_forms(cls, schools: Any) -> Any:
        return list(shipped_templates("schools")) if schools == "all" else schools

    @model_validator(mode="after")
    def _some_school(self) -> Self:
        if not self.schools and not self.generated:
            raise ValueError("give schools, generated or both")
        return self

    @model_validator(mode="after")
    def _known_origins(self) -> Self:
        for key, cohort in self._cohorts():
            for place, origins in (
                ("origins", cohort.origins or ()),
                ("counterfactual.origins", cohort.counterfactual.origins),
            ):
                for origin in origins:
                    try:
                        check_origin(origin, self.names)
                    except ValueError as error:
                        raise ValueError(f"{key}{place}: {error}") from None
        return self

    def _cohorts(self) -> Iterator[tuple[str, Cohort]]:
        yield "", self
        yield from ((f"languages.{key}.", cohort) for key, cohort in self.languages.items())
        yield from ((f"schools.{index}.", school) for index, school in enumerate(self.schools))
        if self.generated:
            yield "generated.", self.generated

    def cohort(self, school: Cohort, language: str) -> Cohort:
        levels = (self, self.languages.get(language, Cohort()), school)
        stated = {
            key: getattr(level, key)
            for level in levels
            for key in level.model_fields_set
            if key in Cohort.model_fields
        }
        return Cohort().model_copy(update=stated)
