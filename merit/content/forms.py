"""The records of a PDF or scanned form: fields are found by its blanks' names, however those are spelt."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from merit.blanks.settings import CAPTION, Blank, plain
from merit.content.tables import Saved, read_records, read_table
from merit.errors import DocumentError, MeritError, nearest
from merit.fields import label_for
from merit.model import OTHER
from merit.schema import asset
from merit.template import Template

_PART_OF_A_WORD = 6  # letters


def meaning_of(blank: Blank) -> str | None:
    """The entry of assets/blanks.yaml that its name, its hint or its caption has a word of."""
    for text in filter(None, (blank.field.rpartition(".")[2], blank.hint, blank.caption)):
        parted = re.sub(r"(?<=[a-z])(?=[A-Z])|\d+", " ", text)
        bare = "".join(c for c in unicodedata.normalize("NFD", parted) if not unicodedata.combining(c))
        words = f" {plain(bare).replace('_', ' ')} "
        for name, entry in asset("blanks")["meanings"].items():
            if any(
                word in words if len(word) >= _PART_OF_A_WORD else f" {word} " in words
                for word in entry["words"]
            ):
                return str(name)
    return None


class FormFields:
    """Turns what a user or the rules give into a record whose fields are exactly the form's."""

    def __init__(self, template: Template) -> None:
        self._template = template
        self.blanks: dict[str, list[Blank]] = defaultdict(list)
        spellings: dict[str, set[str]] = defaultdict(set)
        for blank in template.blanks:
            self.blanks[blank.field].append(blank)
            for name in filter(None, (blank.field, blank.widget, blank.field.rpartition(".")[2])):
                spellings[_squashed(name)].add(blank.field)
        self._spellings = {key: min(fields) for key, fields in spellings.items() if len(fields) == 1 and key}
        self._exact = {name: blank.field for blank in template.blanks for name in (blank.widget, blank.field)}
        meanings = {
            field: meaning_of(blank) for field, (blank, *_) in self.blanks.items() if blank.kind == "text"
        }
        self._names = [
            next((f for f in meanings if meanings[f] == part), "")
            for part in ("first_name", "last_name", "name")
        ]
        signatures = [blank.field for blank in template.blanks if blank.kind == "signature"]
        self.own_signature = signatures[0] if signatures and any(self._names) else None  # the person's

    def found(self, record: Any, path: str = "") -> Iterator[tuple[str, str | None, Any]]:
        """Each value with its path, and with the field that it is for, if any."""
        field = self._exact.get(path) or self._spellings.get(_squashed(path))
        if field and self.blanks[field][0].option and isinstance(record, dict):
            yield path, field, [option for option, ticked in record.items() if ticked]
        elif not isinstance(record, dict | list) or (field and self.blanks[field][0].option):
            yield path, field, record
        else:
            for key, value in record.items() if isinstance(record, dict) else enumerate(record):
                yield from self.found(value, f"{path}.{key}" if path else str(key))

    def flat(self, record: dict[str, Any]) -> dict[str, Any]:
        return {field: value for _, field, value in self.found(record) if field}

    def nested(self, given: dict[str, Any]) -> dict[str, Any]:
        """A blank without a value stays empty, but the record's person signs the first signature."""
        first, last, whole = (str(given.get(field) or "") for field in self._names)
        person = f"{first} {last or whole}".strip() if first else whole or last
        record: dict[str, Any] = {}
        for field, (blank, *_) in self.blanks.items():
            value = given.get(field, True if field == self.own_signature and person else None)
            if blank.kind == "signature" and value is True and person:
                value = person
            if blank.option and isinstance(value, str):
                value = self._option(field, value)
            *groups, key = field.split(".")
            holder = record
            for group in groups:
                holder = holder.setdefault(group, {})
            holder[key] = value
        return record

    def _option(self, field: str, value: str) -> str:
        """Some programs only number the options, so a caption may stand for one."""
        options = {plain(blank.caption or ""): blank.option for blank in self.blanks[field]}
        options |= {plain(blank.option or ""): value for blank in self.blanks[field]}
        return options.get(plain(value)) or value if plain(value) else value

    def check_names(self, records: list[dict[str, Any]], source: object) -> None:
        """Other keys are ignored, unless one looks like a mistyped field, or no key is a field at all."""
        paths = {path: field for record in records for path, field, _ in self.found(record)}
        unfilled = {_squashed(field): field for field in self.blanks.keys() - paths.values()}
        for path in (path for path, field in paths.items() if not field):
            if close := get_close_matches(_squashed(path), unfilled, 1, 0.85):
                raise MeritError(
                    f"{source}: the form has no field '{path}'; did you mean '{unfilled[close[0]]}'?"
                )
        if not any(paths.values()):
            raise MeritError(f"{source}: names none of the form's fields; {nearest('', self.blanks)}")

    def read(self, path: Path, saved: Saved) -> list[dict[str, Any]]:
        if path.suffix.lower() in (".json", ".jsonl", ".ndjson"):
            records = read_records(path, (), saved)
        else:  # a widget's name may look like a path into a list, and is none
            table = read_table(path, filter(None, self._exact), saved)
            records = [dict(zip(table.columns, row, strict=True)) for row in table.rows]
        if records:
            self.check_names(records, path)
        return [self.nested(self.flat(record)) for record in records]

    def label_names(self) -> list[str]:
        template = self._template
        names = {*template.static.values(), *(CAPTION for blank in template.blanks if blank.caption)}
        try:
            names |= {
                label_for(template, {}, blank.field) for blank in template.blanks if blank.kind == "text"
            }
        except DocumentError as error:
            raise MeritError(f"{template.path}: {error}") from None
        return [OTHER, *sorted(names - {OTHER})]


def _squashed(name: str) -> str:
    """Digits that stand apart stay apart: row 1_12 is not row 11_2."""
    return re.sub(r"(?<!\d)_|_(?!\d)", "", plain(name.replace("[0]", "")))
