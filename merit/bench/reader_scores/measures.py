"""A reading against the truth."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any
from unicodedata import normalize

import numpy as np

from merit.bench.measures import Tally, error_rate
from merit.bench.reader_scores.sets import Case
from merit.model import Annotation
from merit.reader.checks import amount
from merit.reader.reading import text_of
from merit.reader.train.targets import truth_of

REGIONS = {"buyer": "buyer.", "seller": "seller.", "amounts": "totals."}  # by the start of a label
_AMOUNTS = ("amount", "tax", "total")
_REACH = 0.9  # capital heights from a true word's middle line, within which a character counts as its own


def marks(case: Case, read: Mapping[str, Any]) -> dict[str, Tally]:
    text = _folded(text_of(read["form"]))
    true, given = Counter(map(_folded, case.words)), Counter(text.split())
    found = {"precision": Tally((true & given).total(), given.total())}
    capitals = [word for word in case.by_hand if word.isupper()]
    for name, words in {"words": case.words, "handwritten": case.by_hand, "capitals": capitals}.items():
        if wanted := Counter(map(_folded, words)):
            run_on = _bare(text)
            loosely = sum(min(count, run_on.count(word)) for word, count in wanted.items())
            found[name] = Tally((wanted & given).total(), len(words))
            found[f"{name}_loosely"] = Tally(loosely, len(words))
    for name, right in case.fields.items():
        if case.fields.keys() <= read.get("fields", {}).keys():  # it is a model of such documents
            answer = _value(name, (read["fields"][name] or {}).get("text", ""))
            found[f"field_{name}"] = Tally(answer in [_value(name, one) for one in right], 1)
    return found | (_characters(case.annotation, read) if case.annotation else {})


def _folded(text: str) -> str:
    return normalize("NFKC", text).casefold()


def _bare(text: str) -> str:
    return "".join(normalize("NFKC", text).split())


def _value(field: str, text: str) -> object:
    return amount(text) if field in _AMOUNTS else _bare(text).strip("#:,").casefold()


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
