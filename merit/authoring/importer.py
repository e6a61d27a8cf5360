"""Convert a project in the MERIT authors' format into requirements and templates."""

import re
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml
from babel import Locale

from merit import schema
from merit.authoring import foreign
from merit.authoring.keywords import find_keywords
from merit.blueprint.planner import load_plan
from merit.errors import MeritError, nearest
from merit.files import read_text, reading, write_new
from merit.template import safe_name

# Their pictures state no printed size. Signatures have a wide empty margin.
_MARKS: dict[str, dict[str, Any]] = {
    "stamp": {"width_mm": 38, "turn_degrees": 15, "scale": 0.02},
    "signature": {"width_mm": 42, "turn_degrees": 4},
    "badge": {"width_mm": 28, "turn_degrees": 0, "scale": 0},
}
_LAYOUTS = {
    "model_a_single_column": "single_column",
    "model_a_double_column": "double_column",
    "model_b_two_tables": "two_tables",
    "model_b_three_tables": "three_tables",
    "model_c": "two_years",
}


@dataclass(frozen=True)
class Imported:
    requirements: Path
    schools: list[str]
    notes: list[str]  # where the project disagrees with itself, and what was done


def import_project(folder: str | Path, output: str | Path) -> Imported:
    """Write `output/requirements.yaml`, with copies of all that it needs. The project is only read."""
    converter = _Converter(Path(folder))
    converter.convert()
    with tempfile.TemporaryDirectory() as scratch:  # nothing is written unless the whole of it loads
        write_new({Path(scratch) / name: data for name, data in converter.files.items()})
        try:
            load_plan(Path(scratch) / "requirements.yaml")
        except MeritError as error:
            raise MeritError(f"{folder}: once converted, {str(error).replace(scratch + '/', '')}") from None
    write_new({Path(output) / name: data for name, data in converter.files.items()})
    return Imported(Path(output) / "requirements.yaml", converter.schools, converter.notes)


def _yaml(data: Any) -> bytes:
    return yaml.safe_dump(data, sort_keys=False, allow_unicode=True, default_flow_style=None).encode()


def _key(text: str) -> str:
    return re.sub(r"[^\w-]+", "_", text.strip())


def _group(share: float, normal: foreign.Normal) -> dict[str, float]:
    return {"share": round(share, 6), "mean": normal.average, "deviation": normal.deviation}


@dataclass
class _Converter:
    root: Path
    files: dict[str, bytes] = field(default_factory=dict)
    schools: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def convert(self) -> None:
        source = self._find("assets", "requirements.json")
        project = schema.load(source, foreign.Project)
        codes = {name.lower(): code for code, name in Locale("en").languages.items()}
        schools, languages, names = [], {}, dict[str, dict[str, str]]()
        for language, samples in project.samples.items():
            if not samples.schools:
                continue
            if language not in codes:
                raise MeritError(
                    f"{source}: samples: unknown language '{language}', {nearest(language, codes)}"
                )
            origins = {key: o for key, o in project.origins.get(language, {}).items() if o.proportion}
            if not origins:
                raise MeritError(f"{source}: origins: none is given for '{language}'")
            total = sum(origin.proportion for origin in origins.values())
            languages[codes[language]] = {
                "origins": {key: _group(origin.proportion / total, origin) for key, origin in origins.items()}
            }
            names |= {origin: self._names(origin) for origin in origins}
            self._subjects(language)
            staff = language if language in origins else next(iter(origins))
            for school in samples.schools.values():
                folder = self._school(language, codes[language], staff, school, samples.grades_system)
                schools.append({"template": folder, "students": school.students})
        if not schools:
            raise MeritError(f"{source}: includes no school")
        female = project.female_proportion / (project.female_proportion + project.male_proportion or 1)
        genders = {
            "female": _group(female, project.female_bias_distribution),
            "male": _group(1 - female, project.male_bias_distribution),
        }
        transcripts = {"schools": schools, "genders": genders, "languages": languages, "names": names}
        self.files["requirements.yaml"] = _yaml(
            {"seed": 0, "photos": {"share": project.blender_modified}, "transcripts": transcripts}
        )

    def _look(self, *parts: str) -> Path | None:
        """A file of the project, in any letter case, as on the system where it may have been made."""
        path: Path | None = self.root
        for part in parts:
            entries = sorted(path.iterdir()) if path and path.is_dir() else []
            path = next((entry for entry in entries if entry.name.lower() == part.lower()), None)
        return path

    def _find(self, *parts: str) -> Path:
        if found := self._look(*parts):
            return found
        raise MeritError(f"{self.root.joinpath(*parts)}: no such file, and a MERIT project needs it")

    def _copy(self, source: Path, name: str) -> None:
        with reading(source):
            self.files[name] = source.read_bytes()

    def _names(self, origin: str) -> dict[str, str]:
        sources = {
            "female": ("first_names", f"female_first_names_{origin}.txt"),
            "male": ("first_names", f"male_first_names_{origin}.txt"),
            "family": ("family_names", f"family_names_{origin}.txt"),
        }
        lists = {key: f"names/{safe_name(origin)}-{key}.txt" for key in sources}
        for key, parts in sources.items():
            self.files[lists[key]] = read_text(self._find("assets", origin, *parts)).encode()
        return lists

    def _subjects(self, language: str) -> None:
        source = self._find("assets", language, "subjects", f"subjects_{language}.json")
        themes = {
            _key(theme): names for theme, names in schema.load(source, foreign.Subjects).subjects.items()
        }
        self.files[f"subjects/{safe_name(language)}.yaml"] = _yaml({"themes": themes})

    def _school(
        self, language: str, code: str, staff: str, school: foreign.School, system: foreign.GradesSystem
    ) -> str:
        name = safe_name(school.nickname)
        name = f"{name}-{code}" if name in self.schools else name
        self.schools.append(name)
        folder = f"templates/{name}"
        docx = self._find("templates", language, school.nickname, "template.docx")
        self._copy(docx, f"{folder}/template.docx")

        numbered = sorted(school.template_layout.items(), key=lambda page: (len(page[0]), page[0]))
        pages = [page for _, page in numbered]
        years = [_key(year) for page in pages for year in page.academic_years]
        stated = [count for page in pages for count in page.num_subjects]
        found = find_keywords(docx, years, school.possible_courses_global)
        self.notes += found.notes
        if found.rows != stated:
            self.notes.append(f"{docx}: has rows for {found.rows} subjects, not {stated}; all are filled")
        content = {
            "layout": _LAYOUTS.get(pages[0].layout),
            "subjects": f"../../subjects/{safe_name(language)}.yaml",
            "staff_origin": staff,
            "years": [
                {"year": y, "subjects": max(1, rows)} for y, rows in zip(years, found.rows, strict=True)
            ],
            "decimal_mark": ".",
            "grades": _grades(school, system),
        }
        self.files[f"{folder}/template.yaml"] = _yaml(
            {
                "language": code,
                "pages": len(pages),
                "condense": True,  # their cells and text boxes were sized for the keywords
                "content": content,
                "marks": self._marks(language, school.nickname, folder),
                "static": found.static,
                "whole_paragraphs": found.whole_paragraphs,
                "keywords": found.keywords,
            }
        )
        return folder

    def _marks(self, language: str, nickname: str, folder: str) -> list[dict[str, Any]]:
        marks = []
        for kind, settings in _MARKS.items():
            image = self._look("assets", language, f"{kind}s", f"{kind}_{nickname}.png")
            heatmap = self._look("assets", language, f"{kind}_maps", f"{kind}_map_{nickname}.png")
            if image and heatmap:
                self._copy(image, f"{folder}/{kind}.png")
                self._copy(heatmap, f"{folder}/{kind}_map.png")
                marks.append({"kind": kind, "image": f"{kind}.png", "heatmap": f"{kind}_map.png", **settings})
            elif kind != "badge":  # a badge is usually in the template
                self.notes.append(f"{self.root}: {nickname} lacks a {kind} or its map, so it gets no {kind}")
        return marks


def _grades(school: foreign.School, system: foreign.GradesSystem) -> dict[str, Any]:
    bands = [{"name": name, **band.model_dump()} for name, band in system.alfa_grades.items()]
    grades: dict[str, Any] = {"format": "{number}", "decimals": 2 if school.decimals_allowed else 0}
    if school.verbose_level:
        grades["format"] = "{band}" + school.alphanumeric_separator + "{number}"
        if type(school.return_grades_synonym) is int:  # `0` picks a synonym; `false` and `true` do nothing
            grades |= {"format": f"({grades['format']})", "synonym": school.return_grades_synonym}
    return grades | {"system": {"min": system.min_grade, "max": system.max_grade, "bands": bands}}
