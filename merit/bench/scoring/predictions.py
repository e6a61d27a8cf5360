"""A file of predictions, and how each kind is held against the truth."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import orjson
from pydantic import BaseModel, FiniteFloat, ValidationError

from merit.bench import measures
from merit.bench.measures import Tally, plain
from merit.bench.scoring.structure import Detections, Found, teds
from merit.bench.scoring.truths import json_lines
from merit.errors import MeritError, nearest
from merit.model import OTHER

KINDS = ("ner_tags", "form", "gt_parse", "answers", "text", "markdown", "html", "regions")
_LEAST_OVERLAP = 0.5


class Entity(BaseModel):
    id: int | str | None = None
    label: str = OTHER
    text: str | None = None
    box: tuple[float, float, float, float] | None = None
    linking: list[tuple[int | str, int | str]] | None = None


class Region(BaseModel):
    type: str
    box: tuple[FiniteFloat, FiniteFloat, FiniteFloat, FiniteFloat]
    score: FiniteFloat = 1
    crowd: bool = False  # of a true one: it is not scored


class Prediction(BaseModel):
    id: str
    ner_tags: list[int | str] | None = None
    form: list[Entity] | None = None
    gt_parse: Any = None
    answers: list[str | int | float | None] | dict[str, str | int | float | None] | None = None
    text: str | None = None
    markdown: str | None = None
    html: str | None = None
    regions: list[Region] | None = None


def read_predictions(path: Path) -> Iterator[tuple[int, Prediction]]:
    for number, line in json_lines(path):
        try:
            yield number, Prediction.model_validate(line)
        except ValidationError as error:
            first = error.errors()[0]
            place = ".".join(map(str, first["loc"])) or "each line must be one JSON object"
            raise MeritError(f"{path}: line {number}: {place}: {first['msg']}") from None


def compare(kind: str, true: Any, predicted: Any, tags: list[str]) -> Mapping[str, Tally | Detections]:
    """`predicted` is None where nothing was predicted, which scores as an empty answer."""
    match kind:
        case "ner_tags":
            given = _tags(predicted, tags) if predicted is not None else ["O"] * len(true)
            if len(given) != len(true):
                raise MeritError(f"{len(given)} tags for {len(true)} words")
            return {"entity_f1": measures.entity_f1(_tags(true, tags), given)}
        case "form":
            return _forms(list(map(Entity.model_validate, true)), predicted or [])
        case "gt_parse":
            return {"field_f1": measures.field_f1(true, _parse(predicted))}
        case "answers":
            return {"anls": _answers(true, predicted or {})}
        case "markdown":
            return {"edit_distance": measures.edit_distance(true, predicted or "")}
        case "html":
            return teds(true, predicted or "")
        case "regions":
            return {"map": Detections(((_found(true), _found(predicted or [])),))}
    return {"cer": measures.error_rate(plain(true), plain(predicted or ""))}


def labels_in(kind: str, given: Any, tags: list[str]) -> set[str]:
    """The labels, keys or types that a truth or a prediction uses, spelt as they are compared."""
    match kind:
        case "ner_tags":
            return {tag[2:].casefold() for tag in _tags(given, tags) if tag != "O"}
        case "form":
            return {Entity.model_validate(entity).label.casefold() for entity in given} - {OTHER}
        case "gt_parse":
            return {".".join(path) for path, _ in measures.fields(_parse(given)) if path}
        case "regions":
            return {name for name, *_ in _found(given)}
    return set()


def _found(regions: list[Any]) -> list[Found]:
    """`List-item` in the export is `list_item` in a run."""
    checked = map(Region.model_validate, regions)
    return [(one.type.casefold().replace("-", "_"), one.box, one.score, one.crowd) for one in checked]


def _tags(given: list[int | str], names: list[str]) -> list[str]:
    spellings = {name.casefold(): name for name in names}
    tags = []
    for tag in given:
        if isinstance(tag, int):
            if not 0 <= tag < len(names):
                raise MeritError(f"there is no tag number {tag}: the export has {len(names)} tags")
            tags.append(names[tag])
        elif tag.casefold() in ("b-other", "i-other"):
            tags.append("O")
        elif tag.casefold() == "o" or tag[:2].upper() in ("B-", "I-"):  # another label is a wrong one
            tags.append(spellings.get(tag.casefold(), tag.capitalize()))
        else:
            raise MeritError(f"'{tag}' is not a BIO tag, {nearest(tag, names)}")
    return tags


def _parse(predicted: Any) -> Any:
    """Models write JSON as text, and sometimes broken: that is a wrong answer, not a wrong file."""
    if isinstance(predicted, str):
        try:
            predicted = orjson.loads(predicted)
        except orjson.JSONDecodeError:
            return {}
    return predicted.get("gt_parse", predicted) if isinstance(predicted, dict) else predicted


def _answers(true: dict[str, str], predicted: list[Any] | dict[str, Any]) -> Tally:
    if isinstance(predicted, list):
        if len(predicted) != len(true):
            raise MeritError(f"{len(predicted)} answers for {len(true)} questions")
        predicted = dict(zip(true, predicted, strict=True))
    for question in predicted.keys() - true.keys():
        raise MeritError(f"'{question}' is not asked of this image, {nearest(question, true)}")
    given = {question: str(answer) for question, answer in predicted.items() if answer is not None}
    return sum((measures.anls(answer, given.get(asked, "")) for asked, answer in true.items()), Tally())


def _forms(true: list[Entity], predicted: list[Entity]) -> dict[str, Tally]:
    matches = _matches(true, predicted)
    # An entity without a match keeps a name of its own, so that it and its links count as false.
    names = [matches.get(number, ("unmatched", number)) for number in range(len(predicted))]
    by_id = {entity.id: name for entity, name in zip(predicted, names, strict=True)}
    entities = measures.f1(
        ((entity.id, entity.label.casefold()) for entity in true if entity.label != OTHER),
        (
            (name, entity.label.casefold())
            for entity, name in zip(predicted, names, strict=True)
            if entity.label.casefold() != OTHER
        ),
    )
    links = measures.f1(
        {link for entity in true for link in entity.linking or ()},
        {
            tuple(by_id.get(end, ("unknown", end)) for end in link)
            for entity in predicted
            for link in entity.linking or ()
        },
    )
    return {"entity_f1": entities, "link_f1": links}


def _matches(true: list[Entity], predicted: list[Entity]) -> dict[int, Any]:
    """The true id of each predicted entity, one to one: by text and box, or by id where it has neither."""
    by_text = defaultdict(list)
    for entity in true:
        by_text[plain(entity.text or "")].append(entity)
    offers = []
    for number, given in enumerate(predicted):
        for entity in true if given.text is None else by_text[plain(given.text)]:
            if given.box and entity.box:
                fit = _overlap(given.box, entity.box)
            else:
                fit = float(given.text is not None or str(given.id) == str(entity.id))
            if fit >= _LEAST_OVERLAP:
                same_label = given.label.casefold() == entity.label.casefold()
                offers.append(((fit, same_label, given.id == entity.id), number, entity.id))
    matches: dict[int, Any] = {}
    taken = set()
    for _, number, true_id in sorted(offers, key=lambda offer: offer[0], reverse=True):
        if number not in matches and true_id not in taken:
            matches[number] = true_id
            taken.add(true_id)
    return matches


def _overlap(a: tuple[float, ...], b: tuple[float, ...]) -> float:
    """Intersection over union."""
    shared = max(0, min(a[2], b[2]) - max(a[0], b[0])) * max(0, min(a[3], b[3]) - max(a[1], b[1]))
    union = (a[2] - a[0]) * (a[3] - a[1]) + (b[2] - b[0]) * (b[3] - b[1]) - shared
    return shared / union if union > 0 else float(a == b)
