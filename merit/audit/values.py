"""A filled document's entities against its blueprint: values, labels and links."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from merit.audit.faults import Problem, quoted
from merit.audit.text import caseless, shows
from merit.audit.typed import Typed
from merit.model import OTHER, Annotation, Entity
from merit.template import Template

_ABSENT = object()
_TELLING_LETTERS = 4  # shorter text may be a page or list number that equals a value by chance
_MOST_WORDS = 40


def _trail(values: Any, field: str) -> list[Any]:
    """The things on the way down to a field. The last is its value, or `_ABSENT`."""
    trail, keys = [values], field.split(".")
    while keys:
        holder, key = trail[-1], keys.pop(0)
        if isinstance(holder, list) and key.isdecimal() and int(key) < len(holder):
            trail.append(holder[int(key)])
            continue
        while isinstance(holder, dict) and key not in holder and keys:  # a column may be named "No."
            key += "." + keys.pop(0)
        if not isinstance(holder, dict) or key not in holder:
            return [*trail, _ABSENT]
        trail.append(holder[key])
    return trail


@lru_cache(maxsize=4096)
def _starred(field: str) -> tuple[str, tuple[str, ...]]:
    index = r"(?<![^.])\d+(?![^.])"
    return re.sub(index, "*", field), tuple(re.findall(index, field))


def value_problems(pages: list[Annotation], values: dict[str, Any]) -> Iterator[tuple[int, Problem]]:
    """Each printing of a field must be its whole value. Problems come with their page's number."""
    wrapped: dict[int, list[tuple[int, Entity]]] = defaultdict(list)
    printings = []
    for number, page in enumerate(pages, 1):
        for entity in page["form"]:
            if "field" in entity and "wrap" in entity:
                wrapped[entity["wrap"][0]].append((number, entity))
            elif "field" in entity:
                printings.append((number, [entity]))
    for placed in wrapped.values():
        # Columns and turned text put a later line first in reading order. A header starts anew on each page.
        placed.sort(key=lambda pair: (pair[0], pair[1]["wrap"][1]))
        while placed:
            number, count = placed[0][0], max(1, placed[0][1]["wrap"][2])
            printings.append((number, [entity for _, entity in placed[:count]]))
            del placed[:count]
    for number, lines in printings:
        if message := _misprint(lines, values):
            yield number, ("values", message)


def _misprint(lines: list[Entity], values: dict[str, Any]) -> str | None:
    first = lines[0]
    field, texts = first["field"], [line["text"] for line in lines]
    if "wrap" in first:
        found = [(line["field"], *line["wrap"][1:]) for line in lines]
        if found != [(field, place, len(lines)) for place in range(len(lines))]:
            return f"the {first['wrap'][2]} lines of '{field}' are not all there, each once"
    value = _trail(values, field)[-1]
    if first.get("derived"):  # a filter made the text, so only the fields that it read can be checked
        known = value is not _ABSENT or all(_exists(values, part) for part in field.split("+"))
        return None if known else f"the blueprint has no field '{field}'"
    if value is _ABSENT:
        return f"the blueprint has no field '{field}'"
    if not shows(texts, str(value)):
        return f"'{field}' reads {quoted(' '.join(texts))}, and the blueprint says {quoted(value)}"
    return None


def _exists(values: Any, field: str) -> bool:
    """`items[].price` is there if some item has a price."""
    name, brackets, rest = field.partition("[]")
    found = _trail(values, name)[-1] if name else values
    if not brackets:
        return found is not _ABSENT
    return isinstance(found, list) and any(_exists(item, rest.removeprefix(".")) for item in found)


def label_problems(form: list[Entity], template: Template, values: dict[str, Any]) -> Iterator[Problem]:
    for entity in form:
        due = (
            {_label(entity["field"], template, values)}
            if "field" in entity
            else _static_labels(entity["text"], template)
        )
        if entity["label"] not in due:
            name = f"'{entity['field']}'" if "field" in entity else "static text"
            wanted = " or ".join(map(quoted, sorted(due)))
            yield "labels", f"{quoted(entity['text'])} ({name}) is {quoted(entity['label'])}, not {wanted}"


def _label(field: str, template: Template, values: dict[str, Any]) -> str:
    label = template.labels.get(field) or template.labels.get(_starred(field)[0])
    if not label:
        parts = [re.sub(r"^(\*\.)+|\.\*(?![^.])", "", _starred(part)[0]) for part in field.split("+")]
        named = [raw if part == "*" else part for part, raw in zip(parts, field.split("+"), strict=True)]
        return template.default_label or "+".join(dict.fromkeys(named))
    if "{" not in label:
        return label
    nearest = {
        k: v for record in _trail(values, field) if isinstance(record, dict) for k, v in record.items()
    }
    return re.sub(r"\{(\w+)\}", lambda match: str(nearest.get(match[1], match[0])), label)


def _static_labels(text: str, template: Template) -> set[str]:
    """Listed text has its label. A part of it may be one of its lines, or other text that reads the same."""
    listed = text in template.static and text not in template.whole_paragraphs
    possible = {label for key, label in template.static.items() if _is_line_of(text, key)}
    return possible if listed else possible | {OTHER}


def _is_line_of(text: str, whole: str) -> bool:
    return caseless(text).removesuffix("-") in caseless(whole)


def link_problems(form: list[Entity], template: Template) -> Iterator[Problem]:
    """Each link must follow a rule of the template, and each value whose key is on the page must have one."""
    if not template.links:
        yield from (_unasked(form, link) for entity in form for link in _outgoing(entity))
        return
    ends: dict[str, dict[int, tuple[str, ...]]] = defaultdict(dict)  # a rule's end -> id -> indexes
    partial: dict[str, set[int]] = defaultdict(set)  # lines of a static text that wraps
    for entity in form:
        if "field" in entity:
            pattern, indexes = _starred(entity["field"])
            ends[entity["field"]][entity["id"]] = ()
            ends[pattern][entity["id"]] = indexes
        for text, label in () if "field" in entity else template.static.items():
            if label == entity["label"] and _is_line_of(entity["text"], text):
                ends[text][entity["id"]] = ()
                if text != entity["text"]:
                    partial[text].add(entity["id"])
    allowed = set()
    for key_end, value_end in template.links:
        keys = ends[key_end]
        for value, indexes in ends[value_end].items():
            entity = form[value]
            linked = {key for key, end in entity["linking"] if end == value and key in keys}
            fitting = {key for key in linked if _agree(keys[key], indexes)}
            allowed |= {(key, value) for key in fitting}
            if fitting or value in partial[value_end] or key_end == value_end:
                continue
            for key in keys.keys() - partial[key_end] - {value}:
                if _agree(keys[key], indexes):
                    yield "links", f"{quoted(entity['text'])} has no link from {quoted(form[key]['text'])}"
                    break
    links = (link for entity in form for link in _outgoing(entity))
    yield from (_unasked(form, link) for link in links if tuple(link) not in allowed)


def _agree(first: tuple[str, ...], second: tuple[str, ...]) -> bool:
    return all(a == b for a, b in zip(first, second, strict=False))


def _outgoing(entity: Entity) -> list[list[int]]:
    return [link for link in entity["linking"] if link[0] == entity["id"]]


def _unasked(form: list[Entity], link: list[int]) -> Problem:
    key, value = (quoted(form[end].get("field", form[end]["text"])) for end in link)
    return "links", f"no rule of the template links {key} to {value}"


def lost_field_problems(page: Annotation, values: dict[str, Any], typed: Typed) -> Iterator[Problem]:
    """Words without a field that are one of the document's values, and are not typed in the template."""
    plain = [e["text"] for e in page["form"] if "field" not in e and caseless(e["text"]) not in typed.letters]
    known = {caseless(str(value)) for value in _scalars(values)} if plain else set()
    # A value that is called never drawn, and stands on the page, is telling however short it is.
    undrawn = {caseless(str(_trail(values, field)[-1])) for field in page["page"].get("undrawn", ())}
    for words in map(str.split, plain):
        ends = ((start, end) for start in range(len(words)) for end in range(start + 1, len(words) + 1))
        for text in (" ".join(words[start:end]) for start, end in ends if end - start <= _MOST_WORDS):
            letters = caseless(text)
            telling = len(letters) >= _TELLING_LETTERS or (letters in undrawn and not letters.isdigit())
            if telling and letters in known and letters not in typed.letters:
                yield "labels", f"{quoted(text)} is a value of the blueprint, and has no field"
                break


def _scalars(values: Any) -> Iterator[Any]:
    if isinstance(values, dict | list):
        for value in values.values() if isinstance(values, dict) else values:
            yield from _scalars(value)
    else:
        yield values
