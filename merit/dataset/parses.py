"""A page as nested JSON: the target of models that read without OCR."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from merit.dataset.examples import Example
from merit.dataset.roles import FUNSD_LABELS, is_caption
from merit.dataset.values import Value, whole_pairs, whole_values
from merit.dataset.windows import text_lines
from merit.fields import along, label_for, pattern_of
from merit.model import OTHER, Mark
from merit.template import Template


def parse(*pages: Example) -> dict[str, Any]:
    """Of one image, or of the pages of one document.

    Values and checkboxes under their names; linked text that is no field; or, without labels, all the text.
    """
    if is_unlabelled(pages[0].template):
        return {"text_sequence": " ".join(filter(None, (page_text(page, " ") for page in pages)))}
    named: list[tuple[str | None, str | bool]] = [
        (name_of(value, pages[0]), value.text) for value in targets(*pages)
    ]
    named += ((checkbox_name(mark, page), mark["checked"]) for page in pages for mark in checkboxes(page))
    result = nested(named)
    form = (
        [one for page in pages for one in _whole_linked_text(page)] if pages[0].map.others == "keep" else []
    )
    return result | ({"form": form} if form else {})


def nested(named: Iterable[tuple[str | None, str | bool]]) -> dict[str, Any]:
    """From paths such as `items.0.price`, each with its value."""
    root = _Node()
    for name, answer in named:
        if name:
            node = root
            for key in _keys(name):
                node = node.children[key]
            node.texts[answer] = None
    return {key: child.plain() for key, child in root.children.items()}


def checkboxes(page: Example) -> list[Mark]:
    return [mark for mark in page.annotation["marks"] if "checked" in mark and mark.get("field")]


def checkbox_name(mark: Mark, page: Example) -> str | None:
    label = label_for(page.template, page.sample.document.values, mark["field"])
    return name_of(Value("", label, mark["field"], []), page)


def _whole_linked_text(example: Example) -> list[dict[str, Any]]:
    form = _linked_text(example)
    if form and example.is_obscured:  # an answer of several entities needs them all
        printed = _linked_text(example.flat)
        return [one for one in form if one in printed]
    return form


def _keys(name: str) -> list[str]:
    """What several fields make stands in the record that holds them all, and a list's sum beside the list."""
    paths = [part.split(".") for part in name.split("+")]
    depth = 0
    while all(
        depth < len(keys) - 1 and keys[depth] == paths[0][depth] and "[]" not in keys[depth] for keys in paths
    ):
        depth += 1
    return [*paths[0][:depth], "+".join(".".join(keys[depth:]) for keys in paths)]


def _linked_text(example: Example) -> list[dict[str, Any]]:
    answers: dict[tuple[tuple[Value, ...], str], list[str]] = defaultdict(list)
    for pair in whole_pairs(example):
        # FUNSD also links headers to their questions.
        if not pair.value.field and pair.value.label in (OTHER, "answer"):
            answers[tuple(pair.keys), pair.key_text].append(pair.value.text)
    return [{"question": key, "answer": _one_or_all(texts)} for (_, key), texts in answers.items()]


def is_unlabelled(template: Template) -> bool:
    return set(template.label_names) <= {OTHER} and not template.links


def page_text(example: Example, between_lines: str) -> str:
    return between_lines.join(" ".join(word["text"] for word in line) for line in text_lines(example.words))


def targets(*pages: Example) -> list[Value]:
    return [value for value in whole_values(*pages) if is_target(value, pages[0])]


def is_target(value: Value, example: Example) -> bool:
    """Whether the template asks for it, by a label or by a link to it, or the map does."""
    template = example.template
    return (
        bool(
            (value.label != OTHER or value.lines[0]["linking"] or _is_link_end(value, template))
            and (value.field or value.label not in FUNSD_LABELS)
            and not is_caption(value.lines[0], template)
        )
        or example.map.rename(value.field, value.label).asked
    )


def name_of(value: Value, example: Example) -> str | None:
    """The label, which templates share. In a list, or where a label names nothing, the field.

    A map can give another, or drop the value.
    """
    renamed = example.map.rename(value.field, value.label)
    nameless = value.label in FUNSD_LABELS or value.label == example.template.default_label
    if renamed.dropped or (renamed.path and (renamed.path == renamed.field or not nameless)):
        name = renamed.path
    else:
        name = value.field if value.field and (nameless or pattern_of(value.field)[1]) else value.label
    *way, end = along(example.sample.document.values, value.field or "")
    # What a list of records gives as a whole, such as its sum, cannot stand where its items do.
    sums_up = name == value.field and isinstance(end, list) and len(way) > (name or "").count(".")
    return f"{name}[]" if sums_up and any(isinstance(item, dict) for item in end) else name


def _is_link_end(value: Value, template: Template) -> bool:
    names = {value.field, pattern_of(value.field)[0]} if value.field else set()
    return any(names.intersection(link) for link in template.links)


def _one_or_all(texts: list[Any]) -> Any:
    return texts[0] if len(texts) == 1 else texts


@dataclass
class _Node:
    texts: dict[str | bool, None] = field(default_factory=dict)
    children: dict[str, "_Node"] = field(default_factory=lambda: defaultdict(_Node))

    def plain(self) -> Any:
        own = _one_or_all(list(self.texts))
        if not self.children:
            return own
        if not self.texts and all(key.isdecimal() for key in self.children):
            # Closed up: a page does not show how many rows came before it, or are hidden.
            return [self.children[key].plain() for key in sorted(self.children, key=int)]
        return ({"text": own} if self.texts else {}) | {
            key: child.plain() for key, child in self.children.items()
        }
