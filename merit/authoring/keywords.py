"""The keywords and year headings of a template in the MERIT authors' format."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from merit.digital.docx import wordml
from merit.digital.docx.package import read_package
from merit.digital.docx.sanitise import sanitise
from merit.errors import MeritError

_PEOPLE = {"replace_alumno": "student", "replace_director": "principal", "replace_secre": "secretary"}
_KEYWORD = re.compile(rf"replace_(subject|grade)_(\d+)_(\d+)|{'|'.join(_PEOPLE)}|(replace_\w*)")


@dataclass
class Found:
    rows: list[int]  # for each year
    keywords: dict[str, str] = field(default_factory=dict)
    static: dict[str, str] = field(default_factory=dict)
    whole_paragraphs: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def find_keywords(docx: Path, years: list[str], headings: list[str]) -> Found:
    package = read_package(docx)
    sanitise(package)
    texts = [wordml.text_of(p) for part in package.stories for p in package.trees[part].iter(wordml.P)]
    found = Found([0] * len(years))
    for match in _KEYWORD.finditer("\n".join(texts)):
        if match[4]:
            found.notes.append(f"{docx}: '{match[0]}' is no keyword, so it is printed as it stands")
        elif not match[1]:
            found.keywords[match[0]] = f"{_PEOPLE[match[0]]}.name"
        elif int(match[2]) >= len(years):
            raise MeritError(f"{docx}: has '{match[0]}', and its template_layout lists {len(years)} years")
        else:
            year, row = int(match[2]), int(match[3])
            part = "name" if match[1] == "subject" else "grade"
            found.keywords[match[0]] = f"years.{year}.subjects.{row}.{part}"
            found.rows[year] = max(found.rows[year], row + 1)
    if not any(found.rows):
        raise MeritError(f"{docx}: has no keyword such as replace_subject_0_0")
    for label, heading in zip(years, headings, strict=False):
        spellings, alone = _spellings(heading, texts) if headings.count(heading) == 1 else ([], False)
        found.static |= dict.fromkeys(spellings, label)
        found.whole_paragraphs += spellings if alone else []
        if not spellings:
            found.notes.append(f"{docx}: no one heading reads '{heading}', so {label} gets no heading label")
    return found


def _spellings(heading: str, texts: list[str]) -> tuple[list[str], bool]:
    """A heading as the document spells it, and whether it stands alone there.

    A paragraph of its own wins, so that the heading "Curso" does not label the column "Curso Académico".
    """
    words = r"[^\S\n]+".join(map(re.escape, heading.split()))
    for alone, flags in ((True, 0), (True, re.I), (False, 0), (False, re.I)) if words else ():
        pattern = re.compile(rf"^\s*({words})\s*$" if alone else rf"(?<!\w)({words})(?!\w)", flags)
        if spellings := {match[1] for text in texts for match in pattern.finditer(text)}:
            return sorted(spellings), alone
    return [], False
