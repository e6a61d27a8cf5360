"""A photo's labels against those of its flat page."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from merit.audit.faults import Problem, quoted
from merit.audit.structure import words_of
from merit.model import OTHER, Annotation, Entity, Pixels, Scene, Word

_FAINTEST = 8  # 8-bit levels
_CARRIED = ("label", "field", "derived", "wrap", "cell")


def _about(thing: Any) -> tuple[str, str | None]:
    return thing["label"], thing.get("field")


def _carried(entity: Any) -> str:
    return repr([entity.get(key) for key in _CARRIED])


def _marks(annotation: Annotation) -> Counter[tuple[str, str | None, bool | None]]:
    return Counter((mark["kind"], mark.get("field"), mark.get("checked")) for mark in annotation["marks"])


def without_additions(photo: Annotation) -> Annotation:
    """Less the stamps and notes that the photo stage added. They come last, so the other ids stand."""

    things: Any = photo
    lists = (key for key in ("form", "hidden", "marks", "regions") if key in things)
    return things | {key: [thing for thing in things[key] if "added" not in thing] for key in lists}


def addition_problems(photo: Annotation, scene: Scene, image: Pixels | None) -> Iterator[Problem]:
    """No flat page vouches for added words, so each must be planned, plain, and hold ink."""
    planned = [*scene.get("added", ()), scene["light"]]
    for before, entity in pairwise(photo["form"]):
        if "added" in before and "added" not in entity:
            yield "photo", f"{quoted(before['text'])} is said to be added, and stands among the printed words"
    for entity in (entity for entity in photo["form"] if "added" in entity):
        if entity["added"] not in planned or _about(entity) != (OTHER, None) or entity["linking"]:
            yield "photo", f"{quoted(entity['text'])} is no {entity['added']} that its scene would add"
        if image is None:
            continue
        for word in entity["words"]:
            left, top, right, bottom = word["box"]
            patch = image[max(0, top - 1) : bottom + 1, max(0, left - 1) : right + 1].mean(2)
            if patch.max() - patch.min() < _FAINTEST:
                yield "photo", f"the added word {quoted(word['text'])} has no ink at {word['box']}"


def word_problems(photo: Annotation, flat: Annotation) -> Iterator[Problem]:
    """Each word of the flat page is in the photo or among its hidden words, with all that is said of it."""

    def tally(annotation: Annotation) -> Counter[tuple[str, str, str | None]]:
        seen = [(word["text"], *_about(entity)) for entity in annotation["form"] for word in entity["words"]]
        return Counter(seen + [(hidden["text"], *_about(hidden)) for hidden in annotation["hidden"]])

    here, there = tally(photo), tally(flat)
    for text, label, _ in there - here:
        yield "photo", f"{quoted(text)} ({label}) of the flat page is neither labelled nor hidden"
    for text, label, _ in here - there:
        yield "photo", f"{quoted(text)} ({label}) is not on the flat page"
    for kind, field, _ in _marks(photo) - _marks(flat):
        yield "photo", f"the flat page has no such {kind}" + (f" of '{field}'" if field else "")
    if here != there:
        return
    if origins(photo, flat) is None:
        yield "photo", "its entities are not those of the flat page, in their order"
        return
    touched = {_about(hidden) for hidden in photo["hidden"]}
    (links, _), (flat_links, whole) = _links(photo, touched), _links(flat, touched)
    if links - flat_links or whole - links:
        yield "links", "its links are not those of the flat page"


def _links(annotation: Annotation, touched: set[Any]) -> tuple[Counter[Any], Counter[Any]]:
    """All links, by what their ends are, and those of which no end can have been hidden."""

    def name(entity: Entity) -> tuple[str, str]:
        return _carried(entity), "" if _about(entity) in touched else entity["text"]

    form = annotation["form"]
    pairs = [(form[a], form[b]) for entity in form for a, b in entity["linking"] if a == entity["id"]]
    whole = [pair for pair in pairs if touched.isdisjoint(map(_about, pair))]
    return Counter((name(a), name(b)) for a, b in pairs), Counter((name(a), name(b)) for a, b in whole)


def origins(photo: Annotation, flat: Annotation) -> list[tuple[Word, Word]] | None:
    """Each word of the photo with its flat word, but for one that a hidden twin makes ambiguous."""

    def keyed(annotation: Annotation) -> list[tuple[str, str]]:
        entities = [(entity["words"], _carried(entity)) for entity in annotation["form"]]
        return [(word["text"], carried) for words, carried in entities for word in words]

    def places(wanted: list[Any], among: list[Any]) -> list[int]:
        rest = enumerate(among)
        return [next((place for place, key in rest if key == sought), -1) for sought in wanted]

    wanted, among, words = keyed(photo), keyed(flat), words_of(flat)
    earliest, latest = places(wanted, among), places(wanted[::-1], among[::-1])[::-1]
    if -1 in earliest:
        return None
    placed = zip(words_of(photo), earliest, latest, strict=True)
    return [(word, words[first]) for word, first, last in placed if first == len(words) - 1 - last]
