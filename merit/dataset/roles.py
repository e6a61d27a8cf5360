"""The parts that entities play, and FUNSD's four labels for them."""

import re

from merit.fields import pattern_of
from merit.model import OTHER, Entity
from merit.template import Template

FUNSD_LABELS = [OTHER, "header", "question", "answer"]
_KEY = re.compile(r"[._]key$")
_HEADING = re.compile(r"(?:^|[._])(?:title|heading|header)$")


def is_key(entity: Entity, template: Template) -> bool:
    """Whether it starts a link. The template still knows that when the other end is hidden."""
    if entity["label"] == "question" or any(start == entity["id"] for start, _ in entity["linking"]):
        return True
    if _KEY.search(entity["label"]) and _KEY.sub("", entity["label"]) in template.label_names:
        return True
    name = entity.get("field")
    names = (name, pattern_of(name)[0]) if name else (entity["text"],)
    return any(start in names for start, _ in template.links)


def is_caption(entity: Entity, template: Template) -> bool:
    """A key that only names its value, such as "Invoice no.". A subject is a key too, but it is content."""
    name, label = entity.get("field"), entity["label"]
    return bool(not name or label == "question" or _KEY.search(name) or _KEY.search(label)) and is_key(
        entity, template
    )


def is_heading(entity: Entity, template: Template) -> bool:
    """A title of the page or of a list, and not a column that happens to be called `title`."""
    pattern, indexes = pattern_of(entity.get("field", ""))
    if not (_HEADING.search(pattern) or _HEADING.search(entity["label"])):
        return False
    record = pattern.rpartition(".")[0] + "."
    inner = (name.removeprefix(record) for name in template.labels if name.startswith(record))
    return not indexes or any("*" in name for name in inner)


def funsd_label(entity: Entity, template: Template) -> str:
    label = entity["label"]
    if label in FUNSD_LABELS[1:]:
        return label
    if is_key(entity, template):
        return "question"
    if entity["linking"]:
        return "answer"
    if label == OTHER:
        return OTHER
    return "answer" if "field" in entity and not is_heading(entity, template) else "header"
