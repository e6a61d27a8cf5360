"""TranscriptOptions become one series of records for each school."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from babel.numbers import get_decimal_symbol

from merit import resources, schema
from merit.content import people
from merit.content.formatting import parse_locale
from merit.content.kind import Layouts, Record, Series
from merit.content.people import NameLists
from merit.content.transcripts.calendar import Calendar
from merit.content.transcripts.courses import Courses
from merit.content.transcripts.details import printer
from merit.content.transcripts.labels import labelling
from merit.content.transcripts.options import Cohort, SchoolChoice, TranscriptOptions
from merit.content.transcripts.population import Population
from merit.content.transcripts.school import School
from merit.content.transcripts.staff import draw_staff
from merit.errors import MeritError, nearest
from merit.seeds import stream
from merit.template import Template, load_template, settings_path


def plan(options: TranscriptOptions, seed: int) -> list[Series | Layouts]:
    """A list, so that a mistake in the last school is found before the first record is made."""
    planned: dict[str, Series] = {}
    for series in (_own(options, choice, seed) for choice in options.schools):
        if planned.setdefault(series.template.name.casefold(), series) is not series:
            raise MeritError(
                f"transcripts.schools: two are called '{series.template.name}'; give one a `name` of its own"
            )
    known = {_language(series.template) for series in planned.values()}
    known |= {path.stem for path in (resources.ASSETS / "subjects").glob("*.yaml")}
    for language in options.languages:
        if language not in known:
            raise MeritError(f"transcripts.languages: unknown '{language}', {nearest(language, known)}")
    return [*planned.values(), *_generated(options, seed)]


def _language(template: Template) -> str:
    return template.language.replace("-", "_").partition("_")[0]


def school_of(template: Template) -> School:
    source = settings_path(resources.locate(template.docx or template.name))
    return schema.check({"subjects": _language(template)} | template.content, School, source, "content")


def _own(options: TranscriptOptions, choice: SchoolChoice, seed: int) -> Series:
    docx = resources.locate(choice.template)
    template, source = load_template(docx, choice.name), settings_path(docx)
    return _series(options, choice, template, school_of(template), source, seed)


def _generated(options: TranscriptOptions, seed: int) -> Iterator[Layouts]:
    wanted = options.generated
    if wanted is None:
        return
    from merit.content.transcripts.generated import (
        NAMES,
        draw_school,  # most runs need no layout code
    )
    from merit.layouts.grammar import SHIPPED, load_grammar

    path = resources.locate(wanted.grammar) if wanted.grammar else SHIPPED / "transcripts.yaml"
    grammar = load_grammar(path, NAMES)

    def draw(name: str, number: int) -> Template:
        language = wanted.languages[number % len(wanted.languages)]
        try:
            template, school = draw_school(name, language, grammar, seed, options.names)
        except MeritError as error:
            raise MeritError(f"{path}: {error}") from None
        return _series(options, wanted, template, school, path, seed).template

    def records(template: Template) -> Callable[[int], Record]:
        return _series(options, wanted, template, school_of(template), path, seed).record

    def students(number: int) -> int:
        cohort = options.cohort(wanted, wanted.languages[number % len(wanted.languages)])
        twins = cohort.counterfactual
        return cohort.students * max(1, len(twins.origins)) * (len(people.GENDERS) if twins.genders else 1)

    yield Layouts("school", wanted.schools, students, draw, records)


def _series(
    options: TranscriptOptions, choice: Cohort, template: Template, school: School, source: Path, seed: int
) -> Series:
    population = Population(options.cohort(choice, _language(template)), school.subjects.origin)
    for block in sorted(population.blocks() - set(school.subjects.blocks)):
        hint = nearest(block, school.subjects.blocks) if school.subjects.blocks else "they have no blocks"
        raise MeritError(f"{source}: requirements bias the block '{block}', which its subjects lack; {hint}")
    facts = {"layout": "generated" if template.layout else school.layout}
    template = template.model_copy(
        update={
            "kind": "transcripts",
            "facts": facts,
            "asked": population.asked(),
            **labelling(template, school, source),
        }
    )
    record = _records(template, school, population, options.names, seed, source)
    return Series(template, population.cohort.students * population.set_size, record)


def _records(
    template: Template,
    school: School,
    population: Population,
    own_names: Mapping[str, NameLists],
    seed: int,
    source: Path,
) -> Callable[[int], Record]:
    try:
        locale = parse_locale(school.locale or template.language)
    except ValueError as error:
        raise MeritError(f"{source}: content.locale: {error}") from None
    try:
        calendar = Calendar(school, locale)
    except (ValueError, KeyError) as error:
        raise MeritError(f"{source}: content.dates: not a date pattern: {error}") from None
    # Where a user's curriculum names no origin, the staff share the first that requirements list.
    origins = [*population.origins, *population.cohort.counterfactual.origins]
    stated = "origin" in school.subjects.model_fields_set
    staff_origin = school.staff_origin or (school.subjects.origin if stated else origins[0])
    try:
        names = {origin: people.names(origin, own_names) for origin in (staff_origin, *origins)}
    except MeritError as error:
        raise MeritError(f"{source}: content: {error}") from None

    rng = stream(seed, template.name, "staff")
    staff = draw_staff(names[staff_origin], rng)
    mark = school.decimal_mark or get_decimal_symbol(locale)
    courses = Courses(school, population, names[staff_origin], mark, rng)
    details = [(key, printer(patterns)) for key, patterns in school.details.items()]

    def record(index: int) -> Record:
        number, place = divmod(index, population.set_size)
        rng = stream(seed, template.name, number, "transcript")
        uniform = rng.random
        student = population.draw(uniform())
        origin, gender = population.twin(student, place)
        person = names[origin].person(gender, (uniform(), uniform(), uniform()))
        career = calendar.career(uniform)
        years, scores = courses.draw(rng, student, career)
        values = {
            "student": person,
            "principal": staff["principal"].copy(),
            "secretary": staff["secretary"].copy(),
            "dates": career.dates,
            "details": {key: detail(rng, career.years) for key, detail in details},
            **years,
        }
        facts: dict[str, Any] = {"origin": origin, "gender": gender, "scores": scores}
        if population.set_size == 1:
            return Record(values, facts)
        facts["graded_as"] = {"origin": student[0], "gender": student[1]}
        return Record(values, facts, f"{template.name}-set-{number}")

    return record
