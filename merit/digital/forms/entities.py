"""Link what is written into blanks with the words that name them."""

from collections.abc import Sequence

from merit.blanks.settings import CAPTION, Blank, plain
from merit.fields import pattern_of
from merit.geometry import around
from merit.model import OTHER, Annotation, Entity, Word
from merit.template import Template


def entities_of(lines: list[list[Word]], field: str, label: str, serial: int) -> list[Entity]:
    """The lines of one value, without ids."""
    entities = []
    for number, words in enumerate(lines):
        text, box = " ".join(word["text"] for word in words), around(word["box"] for word in words)
        entities.append(Entity(id=0, text=text, box=box, label=label, field=field, linking=[], words=words))
        if len(lines) > 1:
            entities[-1]["wrap"] = [serial, number, len(lines)]
    return entities


def distance(key: Sequence[float], value: Sequence[float]) -> float:
    across = max(0, key[0] - value[2], value[0] - key[2])
    return across + 2 * max(0, key[1] - value[3], value[1] - key[3])


def connect(key: Entity, values: Sequence[Entity]) -> None:
    for value in values:
        if key is not value and (link := [key["id"], value["id"]]) not in key["linking"]:
            key["linking"].append(link)
            value["linking"].append(list(link))


def link_by_rules(template: Template, form: list[Entity], written: list[list[Entity]]) -> None:
    """Apply the template's `links` where one end was written into a blank."""
    new = {id(entity) for lines in written for entity in lines}

    def ends(name: str) -> list[tuple[tuple[int, ...], Entity]]:
        found = []
        for entity in form:
            pattern, indexes = pattern_of(entity.get("field", ""))
            if name in (entity.get("field"), pattern):
                found.append((indexes if name == pattern else (), entity))
            elif (
                "field" not in entity
                and entity["label"] == template.static.get(name)
                and plain(entity["text"]) in plain(name)
            ):
                found.append(((), entity))
        return found

    for key_end, value_end in template.links:
        keys = ends(key_end)
        for indexes, value in ends(value_end):
            fitting = [
                key
                for at, key in keys
                if at[: len(indexes)] == indexes[: len(at)] and new & {id(key), id(value)}
            ]
            if fitting:
                connect(min(fitting, key=lambda key: distance(key["box"], value["box"])), [value])


def single_out(annotation: Annotation, text: str, near: Sequence[float] | None, label: str) -> list[Entity]:
    """Make each run of printed words that spells `text` an entity with this label, or the nearest one."""
    wanted, runs = plain(text).replace("_", ""), []
    for entity in annotation["form"] if wanted else ():
        spelt = [plain(word["text"]).replace("_", "") for word in entity["words"]]
        for start in range(len(spelt)) if wanted in "".join(spelt) else ():
            end = next(
                (n for n in range(start + 1, len(spelt) + 1) if "".join(spelt[start:n]) == wanted), None
            )
            if end and spelt[start]:
                end += end < len(spelt) and entity["words"][end]["text"] in ":?*"
                runs.append(entity["words"][start:end])
    if near and runs:
        runs = [min(runs, key=lambda words: distance(around(word["box"] for word in words), near))]
    entities = [own for words in runs if (own := _cut_out(annotation, words))]
    for entity in entities:
        entity["label"] = label if entity["label"] == OTHER else entity["label"]
    return entities


def captions_of(annotation: Annotation, blanks: Sequence[Blank], px_per_mm: float) -> list[Entity | None]:
    found = []
    for blank in blanks:
        near = [side * px_per_mm for side in blank.box_mm]
        found.append(next(iter(single_out(annotation, blank.caption or "", near, CAPTION)), None))
    return found


def _cut_out(annotation: Annotation, words: list[Word]) -> Entity | None:
    """Split the entity that holds these words, so that they are one of their own."""
    form = annotation["form"]
    whole = next(entity for entity in form if any(word is words[0] for word in entity["words"]))
    start = next(at for at, word in enumerate(whole["words"]) if word is words[0])
    pieces = (
        whole["words"][:start],
        whole["words"][start : start + len(words)],
        whole["words"][start + len(words) :],
    )
    if len(pieces[1]) < len(words):
        return None
    if not pieces[0] and not pieces[2]:
        return whole
    if whole["label"] != OTHER:  # it is singled out already
        return None
    parts = [
        whole
        | {
            "text": " ".join(w["text"] for w in own),
            "box": around(w["box"] for w in own),
            "words": own,
            "linking": [],
        }
        for own in pieces
        if own
    ]
    for part in parts[1:]:
        part.pop("attached", None)
    at, more = whole["id"], len(parts) - 1
    form[at : at + 1] = parts
    for number, entity in enumerate(form):
        entity["id"] = number
    for region in annotation.get("regions", []):
        for holder in (region, *region.get("cells", [])):
            holder["entities"] = [
                new
                for old in holder["entities"]
                for new in (range(at, at + more + 1) if old == at else [old + more * (old > at)])
            ]
    return parts[bool(pieces[0])]
