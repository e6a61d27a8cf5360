"""The labels and links of a transcript."""

import re
from itertools import product
from pathlib import Path
from typing import Any

from merit.content.transcripts.school import School
from merit.errors import MeritError, nearest
from merit.model import OTHER
from merit.template import Template

SUBJECT = "years.*.subjects.*."
PEOPLE = ("student", "principal", "secretary")
NAME_FORMS = ("name", "listed", "given", "family")


def labelling(template: Template, school: School, source: Path) -> dict[str, Any]:
    """The template's fields that say how to label it: ours, with the school's own on top."""
    answers = {"grade": "answer"}
    if school.resits:
        answers["resit"] = "resit"
    answers |= {field: field for field in school.semester_fields()}
    labels = {f"{person}.{form}": f"{person}_name" for person in PEOPLE for form in NAME_FORMS}
    labels["years.*.title"] = "{year}"
    labels[SUBJECT + "name"] = "{theme}_{year}"
    labels |= {SUBJECT + field: "{theme}_{year}_" + suffix for field, suffix in answers.items()}
    labels |= template.labels
    links = [(SUBJECT + "name", SUBJECT + field) for field in answers]
    default = template.default_label or OTHER
    keys = {"year": [year.year for year in school.taught()], "theme": sorted(school.subjects.themes)}
    names = [OTHER, default]
    for label in dict.fromkeys(labels.values()):
        names += _expand(label, keys, source)
    return {
        "labels": labels,
        "default_label": default,
        "links": list(dict.fromkeys([*links, *template.links])),
        "label_names": list(dict.fromkeys([*names, *template.static.values()])),
    }


def _expand(label: str, keys: dict[str, list[str]], source: Path) -> list[str]:
    used = re.findall(r"\{([^{}]*)\}", label)
    for key in used:
        if key not in keys:
            raise MeritError(f"{source}: labels: unknown placeholder '{key}', {nearest(key, keys)}")
    choices = [values if key in used else [""] for key, values in keys.items()]
    return [label.replace("{year}", year).replace("{theme}", theme) for year, theme in product(*choices)]
