"""A reading against the truth."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unicodedata import normalize

import numpy as np

from merit.bench.measures import Tally, error_rate
from merit.model import Annotation
from merit.reader.checks import amount
from merit.reader.fields import FIELDS
from merit.reader.train.targets import truth_of

REGIONS = {"buyer": "buyer.", "seller": "seller.", "amounts": "totals."}  # by the start of a label
_AMOUNTS = ("amount", "tax")
_REACH = 0.9  # capital heights from a true word's middle line, within which a character counts as its own


@dataclass(frozen=True)
class Case:
    image: Path
    words: list[str]
    fields: dict[str, list[str]]  # each with the texts that are right for it
    groups: dict[str, str]  # such as its shape and its light
    annotation: Annotation | None = None  # where the words' places are known


def marks(case: Case, read: Mapping[str, Any]) -> dict[str, Tally]:
    texts = [normalize("NFKC", entity["text"]) for entity in read["form"]]
    true, given = Counter(normalize("NFKC", word) for word in case.words), Counter(" ".join(texts).split())
    same, run_on = (true & given).total(), _bare("".join(texts)).casefold()
    loosely = sum(min(count, run_on.count(word.casefold())) for word, count in true.items())
    found = {
        "words": Tally(same, true.total()),
        "precision": Tally(same, given.total()),
        "words_loosely": Tally(loosely, true.total()),
    }
    if "fields" in read:
        for name, right in case.fields.items():
            text = (read["fields"][name] or {}).get("text", "")
            found[f"field_{name}"] = Tally(_value(name, text) in [_value(name, one) for one in right], 1)
    return found | (_characters(case.annotation, read) if case.annotation else {})


def _bare(text: str) -> str:
    return "".join(normalize("NFKC", text).split())


def _value(field: str, text: str) -> object:
    return amount(text) if field in _AMOUNTS else _bare(text).strip("#:,").casefold()


def true_fields(annotation: Annotation) -> dict[str, list[str]]:
    """Those that the page shows whole."""
    hidden, found = {word["label"] for word in annotation["hidden"]}, {}
    for name, labels in FIELDS.items():
        own = [entity for entity in annotation["form"] if entity["label"] == labels[0]]
        if own and labels[0] not in hidden:
            texts = [entity["text"] for entity in own]
            found[name] = [" ".join(texts)] if "wrap" in own[0] else texts
    return found


def _characters(annotation: Annotation, read: Mapping[str, Any]) -> dict[str, Tally]:
    """Each character that was read goes to the true word that it lies on. Spaces are not counted."""
    truth = truth_of(annotation)
    if not truth:
        return {}
    starts, steps = truth.ends_px[:, 0], truth.ends_px[:, 1] - truth.ends_px[:, 0]
    placed: dict[int, list[tuple[float, str]]] = defaultdict(list)
    for word in (word for entity in read["form"] for word in entity["words"] if word["text"].strip()):
        quad, text = np.array(word["quad"], float), _bare(word["text"])
        shares = (np.arange(len(text))[:, None] + 0.5) / len(text)
        offsets = (quad[[0, 3]].mean(0) * (1 - shares) + quad[1:3].mean(0) * shares)[:, None] - starts
        along = (offsets * steps).sum(2) / (steps**2).sum(1)
        away = np.linalg.norm(offsets - along.clip(0, 1)[..., None] * steps, axis=2) / truth.heights_px
        for number, nearest in enumerate(away.argmin(1).tolist()):
            if away[number, nearest] < _REACH:
                placed[nearest].append((along[number, nearest], text[number]))
    found: dict[str, Tally] = defaultdict(Tally)
    numbers = iter(range(len(truth.texts)))
    for entity in annotation["form"]:
        text = "".join(sign for _ in entity["words"] for _, sign in sorted(placed[next(numbers)]))
        errors = error_rate(_bare("".join(word["text"] for word in entity["words"])), text)
        regions = [name for name, start in REGIONS.items() if entity["label"].startswith(start)]
        for name in ("all", *(() if entity["label"].endswith("_key") else regions)):
            found[f"characters_{name}"] += Tally(max(0, errors.whole - errors.part), errors.whole)
    return found
