"""Finishing and growing a run that another release planned.

That release drew other layouts and values from the same requirements. What it stored stands, and only what
the run lacks is drawn.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from merit.blueprint.plan import Plan, position
from merit.blueprint.requirements import Requirements
from merit.content.kind import load_kind
from merit.model import Document
from merit.template import Template


def unchanged_kinds(earlier: Plan, requirements: Requirements) -> set[str]:
    """The kinds of which the requirements ask what they asked then, but for how many."""
    asked = earlier.header.requirements if earlier.header.seed == requirements.settings.seed else {}
    return {
        name
        for name, options in requirements.kinds.items()
        if name in asked
        and options.model_dump(exclude_defaults=True).keys() <= asked[name].keys()
        and _agree(asked[name], options.model_dump(mode="json"), load_kind(name).counts)
    }


def _agree(old: Any, new: Any, counts: Collection[str]) -> bool:
    if isinstance(old, dict) and isinstance(new, dict):
        settled = (key for key in old if key not in counts or isinstance(old[key], list))
        return all(_agree(old[key], new.get(key), counts) for key in settled)
    if isinstance(old, list) and isinstance(new, list) and all(isinstance(one, dict) for one in old + new):
        return all(_agree(*pair, counts) for pair in zip(old, new, strict=False))  # templates may be added
    return bool(old == new)


def as_stored(template: Template, stored: Template) -> Template:
    """A user's template without the labels and links of fields that its kind has gained since."""
    if stored.labels.items() <= template.labels.items() and set(stored.links) <= set(template.links):
        return template.model_copy(update={"labels": stored.labels, "links": stored.links})
    return template


def with_stored(
    documents: Iterator[Document], earlier: Plan, templates: Collection[str]
) -> Iterator[Document]:
    """`documents`, with the stored values of those that `earlier` has of these templates."""
    stored = (document for document in earlier.documents() if document.template in templates)
    old = next(stored, None)
    for document in documents:
        while old and position(old) < position(document):
            old = next(stored, None)
        found = old if old and old.id == document.id else document
        yield replace(document, values=found.values, facts=found.facts)
