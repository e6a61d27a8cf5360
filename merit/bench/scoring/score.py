"""Anyone's predictions against an export, in all and by template, paper shape and light."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from merit.bench.measures import Tally
from merit.bench.scoring.predictions import KINDS, Prediction, compare, labels_in, read_predictions
from merit.bench.scoring.structure import Detections
from merit.bench.scoring.truths import json_lines, read_truths
from merit.dataset import results
from merit.dataset.results import PathLike, Result
from merit.dataset.roles import FUNSD_LABELS
from merit.dataset.splits import SPLITS
from merit.dataset.windows import tag_names
from merit.errors import MeritError, check_name
from merit.exports.destination import INDEX, MANIFEST
from merit.run.folder import Run, read_json, write_json

MEASURES = {
    "entity_f1": "Entity F1",
    "link_f1": "Link F1",
    "field_f1": "Field F1",
    "anls": "ANLS",
    "cer": "CER",
    "edit_distance": "Edit distance",
    "teds": "TEDS",
    "teds_structure": "TEDS of the structure",
    "map": "mAP",
}
BREAKDOWNS = {"stage": "Stage", "template": "Template", "shape": "Paper shape", "light": "Light"}
_TABLE_ROWS = 50
_SHOWN_LABELS = 6

Tallies = dict[str, list[Any]]  # by measure: its Tally or Detections for each item of an image


def score(
    export: PathLike,
    predictions: PathLike,
    *,
    split: str = "test",
    run: PathLike | Run | None = None,
    name: str = "score",
) -> Result:
    """`predictions` is a JSON Lines file. With `run`, the result also becomes a section of its report."""
    export, source = Path(export), Path(predictions)
    path = results.result_path(results.open_run(run), name) if run else None
    check_name("split", split, SPLITS)
    if not (export / MANIFEST).is_file():
        raise MeritError(f"{export}: not an export (it has no {MANIFEST})")
    manifest = read_json(export / MANIFEST)
    if not manifest["counts"][split]:
        raise MeritError(f"{export}: its {split} split is empty")
    truths: dict[str, dict[str, Any]] = defaultdict(dict)
    for item, image, truth in read_truths(export, manifest["format"], split):
        truths[item] |= truth | {"image": image}
    index = {entry["id"]: entry for _, entry in json_lines(export / INDEX)}
    given = _predictions(source, truths, index, split)
    tags = tag_names(manifest["labels"])
    by_image = _compared(source, truths, given, tags)
    if not any(entity.linking is not None for one in given.values() for entity in one.form or ()):
        for tallies in by_image.values():  # a model that does not link is not one that links badly
            tallies.pop("link_f1", None)
    data = {
        "format": manifest["format"],
        "split": split,
        "images": len(by_image),
        "items": len(truths),
        "missing": len(truths) - len(given),
    }
    data["other_labels"], remark = _other_labels(truths, given, tags, manifest["labels"])
    result = _result(by_image, index, data, source.name)
    result["summary"] += remark
    if path:
        write_json(path, result)
    return result


def _predictions(
    source: Path, truths: dict[str, Any], index: dict[str, Any], split: str
) -> dict[str, Prediction]:
    given: dict[str, Prediction] = {}
    for number, prediction in read_predictions(source):
        stem = Path(prediction.id).stem  # an image's file name will do
        item = next((name for name in (prediction.id, stem) if name in truths), None)
        if item is None:
            other = index.get(prediction.id, index.get(stem, {})).get("split", split)
            hint = f"it is in {other}" if other != split else f"ids look like '{next(iter(truths), '')}'"
            raise MeritError(
                f"{source}: line {number}: '{prediction.id}' is not in the {split} split; {hint}"
            )
        if item in given:
            raise MeritError(f"{source}: line {number}: a second prediction for '{item}'")
        given[item] = prediction
    return given


def _compared(
    source: Path, truths: dict[str, Any], given: dict[str, Prediction], tags: list[str]
) -> dict[str, Tallies]:
    offered = [kind for kind in KINDS if any(kind in truth for truth in truths.values())]
    kinds = [kind for kind in offered if any(getattr(one, kind) is not None for one in given.values())]
    if not kinds:
        raise MeritError(
            f"{source}: no line has a prediction that this export can score: {', '.join(offered)}"
        )
    by_image: dict[str, Tallies] = defaultdict(lambda: defaultdict(list))
    for item, truth in truths.items():
        for kind in (kind for kind in kinds if kind in truth):
            try:
                tallies = compare(kind, truth[kind], getattr(given.get(item), kind, None), tags)
            except MeritError as error:
                raise MeritError(f"{source}: {item}: {error}") from None
            for measure, tally in tallies.items():
                by_image[truth["image"]][measure].append(tally)
    return by_image


def _other_labels(
    truths: dict[str, Any], given: dict[str, Prediction], tags: list[str], listed: list[str]
) -> tuple[list[str], str]:
    """The predicted labels that the export does not have, and a sentence about them."""
    true, predicted = set[str](), set[str]()
    for item, truth in truths.items():
        for kind in truth.keys() & KINDS:
            true |= labels_in(kind, truth[kind], tags)
            predicted |= labels_in(kind, getattr(given.get(item), kind, None) or [], tags)
    other = sorted(predicted - true - {label.casefold() for label in listed})
    if not other:
        return [], ""
    option = "--labels fine or --map" if listed == FUNSD_LABELS else "--map"
    option = "--labels funsd" if listed and predicted <= set(FUNSD_LABELS) else option
    return other, (
        f" {len(other):,} of the {len(predicted):,} predicted labels are not this split's, "
        f"and score nothing: {_some(other)}. It has {_some(sorted(true))}. "
        f"If they mean the same, export with {option}."
    )


def _some(names: list[str]) -> str:
    return ", ".join(names[:_SHOWN_LABELS]) + (", ..." if len(names) > _SHOWN_LABELS else "") or "none"


def _total(images: Iterable[Tallies], measures: list[str]) -> dict[str, Any]:
    images = list(images)
    totals: dict[str, Any] = {"images": len(images)}
    for measure in measures:
        parts = [part for tallies in images for part in tallies.get(measure, ())]
        if measure == "map":
            totals[measure] = Detections(tuple(image for part in parts for image in part.images)).value
        else:
            totals[measure] = sum(parts, Tally()).value
    return totals


def _result(by_image: dict[str, Tallies], index: dict[str, Any], data: dict[str, Any], name: str) -> Result:
    measures = [measure for measure in MEASURES if any(measure in tallies for tallies in by_image.values())]
    columns = ["Images", *(MEASURES[measure] for measure in measures)]
    overall = _total(by_image.values(), measures)
    tables = [results.table("", columns, [list(overall.values())])]
    breakdowns = {}
    for key, title in BREAKDOWNS.items():
        groups = defaultdict(list)
        for image, tallies in by_image.items():
            value = index[image].get(key) or (index[image]["scene"] or {}).get(key)
            if value:
                groups[str(value)].append(tallies)
        breakdowns[key] = totals = {value: _total(groups[value], measures) for value in sorted(groups)}
        largest = Counter({value: total["images"] for value, total in totals.items()}).most_common(
            _TABLE_ROWS
        )
        if rows := [[value, *totals[value].values()] for value, _ in sorted(largest)]:
            cut = f" (the largest {len(rows)} of {len(totals):,})" if len(rows) < len(totals) else ""
            tables.append(results.table(f"By {title.lower()}{cut}", [title, *columns], rows))
    summary = (
        f"The {data['split']} split of an export in the format {data['format']}: {data['images']:,} images."
    )
    if data["missing"]:
        summary += f" {data['missing']:,} of {data['items']:,} items have no prediction, and count as empty."
    return {
        "title": f"Scores of {name}",
        "summary": summary,
        "tables": tables,
        "scores": {measure: overall[measure] for measure in measures},
        "by": breakdowns,
        "data": data,
    }
