"""Made-up schools, each with a layout drawn from a grammar."""

from collections.abc import Mapping
from datetime import date
from functools import cache
from random import Random
from typing import Any

from babel.dates import format_date

from merit import schema
from merit.content import people
from merit.content.transcripts.options import GENERATED
from merit.content.transcripts.scale import scale
from merit.content.transcripts.school import School
from merit.content.transcripts.staff import draw_staff
from merit.layouts.drawing import draw_layout
from merit.layouts.grammar import Grammar
from merit.layouts.offer import Issuer, Offer
from merit.patterns import expand
from merit.seeds import stream
from merit.template import Template

_YEAR, _SUBJECT = "years.*.", "years.*.subjects.*."
_TOTALS = ("average", "gpa", "credits", "earned")
_COLUMNS = (
    "name",
    "code",
    "teacher",
    "grade",
    "resit",
    "credits",
    "earned",
    "semester_1",
    "semester_2",
    "semester_3",
)
_DATES = ("dates.born", "dates.enrolled", "dates.left", "dates.issued")
_PHRASES = (
    "school",
    "street",
    "town",
    "telephone",
    "title",
    "office",
    "student",
    "statement",
    "closing",
    "note",
)
_FIELDS = (
    *("student.name", "student.listed", "principal.name", "secretary.name", "details.id", *_DATES),
    *(_YEAR + name for name in ("title", "session", *_TOTALS)),
    *(_SUBJECT + name for name in _COLUMNS),
    *(f"overall.{name}" for name in _TOTALS),
)
NAMES = frozenset([*_FIELDS, "years", _YEAR + "subjects", *(f"say.{name}" for name in _PHRASES)])
"""All that a grammar may name."""

_LONG_NAME = "Maximiliana Hammond Villanueva"
_IDS = ("{enrolled}-####", "{1-9}######", "?#######", "{enrolled}/###", "??-#####")


@cache
def _stock(language: str) -> tuple[Any, School]:
    """A language's wording, and a school with its curriculum."""
    path = GENERATED / f"{language}.yaml"
    return schema.read_yaml(path), schema.check({"subjects": language}, School, path)


def draw_school(
    name: str, language: str, grammar: Grammar, seed: int, own_names: Mapping[str, people.NameLists]
) -> tuple[Template, School]:
    """A template, with the `content` that a school's template.yaml would have, and that content checked."""
    rng, (wording, usual) = stream(seed, name, "layout"), _stock(language)
    system = rng.choice(wording["systems"])
    content = _content(system, usual, rng)
    school = schema.check(content | {"subjects": usual.subjects}, School, GENERATED / f"{language}.yaml")
    names = people.names(usual.subjects.origin, own_names)
    phrases = _phrases(wording, system, names, rng)
    # One choice serves for all terms, so that their headings match.
    choice = rng.random()
    keys = {
        key: expand(pattern, Random(choice) if key.startswith("semester") else rng)
        for key, pattern in wording["keys"].items()
    }
    worded = {field: keys.get(field) or keys.get(field.rpartition(".")[2]) for field in _FIELDS}
    initials = "".join(word[0] for word in phrases["school"].split() if word[0].isupper())
    staff = draw_staff(names, stream(seed, name, "staff"))
    samples = _samples(school) | {f"{post}.name": one["name"] for post, one in staff.items()}
    if rng.random() < 0.3:
        samples["student.listed"] = samples.pop("student.name")
        phrases["statement"] = phrases["statement"].replace("student.name", "student.listed")
    offer = Offer(
        issuer=Issuer(phrases["school"], initials[-3:], [phrases["town"]], crest=True),
        locale=system["locale"],
        paper=system.get("paper", "a4"),
        samples=samples,
        keys={field: key for field, key in worded.items() if key},
        phrases=phrases,
        lists={"years": len(school.years), _YEAR + "subjects": school.years[0].subjects[1]},
        pages=1 if len(school.years) < 3 and rng.random() < 0.85 else 2,
        wrapping={"student.name", "student.listed", _SUBJECT + "name", _SUBJECT + "teacher"},
        fixed=["years"],
    )
    drawn = draw_layout(grammar, offer, rng)
    if _SUBJECT + "resit" not in drawn.fields:  # a hidden resit would change the averages
        content.pop("resits", None)
        school = school.model_copy(update={"resits": 0})
    template = Template(
        name=name,
        language=language,
        layout=drawn.layout,
        pages=drawn.pages,
        cut_mm=drawn.cut_mm,
        content=content,
    )
    return template, school


def _content(system: dict[str, Any], usual: School, rng: Random) -> dict[str, Any]:
    known = list(usual.subjects.years)
    count = rng.choice([1, 2, 2, 2, 3, 4])
    first, fewest = (
        rng.randint(0, len(known) - count),
        rng.randint(9, 11) if count == 1 else rng.randint(6, 8),
    )
    years = [
        {"year": known[at], "subjects": [fewest, fewest + 1]}
        | ({"title": system["titles"][at]} if "titles" in system else {})
        for at in range(first, first + count)
    ]
    content = {
        "locale": system["locale"],
        "years": years,
        "grades": rng.choice(system["grades"]),
        "columns": ["code", "teacher"],
        "dates": {
            "format": rng.choice(["long", *system["dates"]]),
            "session": rng.choice(["{start}/{end}", "{start}-{end}", "{start}/{yy}"]),
        },
        "details": {"id": rng.choice(_IDS)},
    }
    if "credits" in system:
        content |= {"credits": system["credits"], "columns": ["code", "teacher", "credits", "earned"]}
    return content | rng.choice([{}, {}, {}, {"resits": 0.8}, {"semesters": rng.randint(2, 3)}])


def _phrases(
    wording: dict[str, Any], system: dict[str, Any], names: people.Names, rng: Random
) -> dict[str, str]:
    def write(pattern: str) -> str:
        gender = rng.choice(people.GENDERS)
        words = {"given": rng.choice(names.given[gender]), "family": rng.choice(names.family[gender])}
        return expand(pattern, rng).format(place=expand(wording["place"], rng), **words)

    phrases = {name: expand(pattern, rng) for name, pattern in wording["phrases"].items()}
    phrases |= {
        "school": write(wording["names"]),
        "street": write(wording["street"]),
        "town": write(system["town"]),
    }
    return phrases | {"telephone": f"{phrases['phone']} {write(system['phone'])}"}


def _samples(school: School) -> dict[str, str]:
    """The fields that this school has, each with its widest value."""
    grades = scale(school.grades, ",")
    grade = max((one.text for one in grades), key=len) + "n"
    day = format_date(date(2000, 9, 28), school.dates.format, school.locale) + "n"
    totals = {"gpa": "0.00"} if "credits" in school.columns and any(one.points for one in grades) else {}
    totals |= {"average": "100.00"} if "{number}" in school.grades.format and not totals else {}
    credits = {"credits": "00.0", "earned": "00.0"} if "credits" in school.columns else {}
    subject = {
        "name": max((name for names in school.subjects.themes.values() for name in names), key=len),
        "code": "MMM000",
        "teacher": "M. Hammond Villanueva",
        **dict.fromkeys(["grade", *school.semester_fields(), *["resit"] * bool(school.resits)], grade),
        **credits,
    }
    year = {"title": max((y.title or school.subjects.years[y.year] for y in school.years), key=len) + "n"}
    year |= {"session": "0000/0000", **totals, **credits}
    return {
        "student.name": _LONG_NAME,
        "details.id": "MM-0000000",
        **dict.fromkeys(_DATES, day),
        **{_YEAR + name: sample for name, sample in year.items()},
        **{_SUBJECT + name: sample for name, sample in subject.items()},
        **{f"overall.{name}": sample for name, sample in (totals | credits).items() if len(school.years) > 1},
    }
