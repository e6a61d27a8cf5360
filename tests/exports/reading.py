"""What the export tests share."""

import json

from merit.dataset.examples import Selection
from merit.dataset.options import DatasetOptions
from merit.run.folder import Run

NAME = 'Zoë "Ñandú" O\'Hara <b>&amp;'
NOTE = 'Dijo: "mañana"\nłódź, \\n y ya'
ITEMS = [{"title": "Café crème", "quantity": "2"}, {"title": "=SUM(A1:A9)", "quantity": "-3"}]
_ORDER = {"total_key": "Due:", "total": "9,50 €", "buyer": {"name": NAME}, "note": NOTE, "items": ITEMS}
ORDERS = [
    _ORDER | {"number": "007", "terms": " ".join(["well-known twenty-first-century"] * 12)},
    _ORDER | {"number": "008", "terms": "\n".join(f"Clause {number}" for number in range(45))},
]


def examples(run, **options):
    return {example.id: example for example in Selection(Run.open(run), DatasetOptions(**options))}


def json_lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def hide(sample, chosen):
    """Hide the words for which `chosen(entity, word)` holds, as a prop on the page does."""
    annotation = sample.annotation()
    for entity in annotation["form"]:
        about = {key: entity[key] for key in ("label", "field") if key in entity}
        lost = [word for word in entity["words"] if chosen(entity, word)]
        if len(lost) < len(entity["words"]):
            about["entity"] = sum(bool(before["words"]) for before in annotation["form"][: entity["id"]])
        annotation["hidden"] += [{"text": word["text"], **about, "reason": "under_prop"} for word in lost]
        entity["words"] = [word for word in entity["words"] if word not in lost]
        entity["text"] = " ".join(word["text"] for word in entity["words"])
    annotation["form"] = [entity for entity in annotation["form"] if entity["words"]]
    ids = {entity["id"]: number for number, entity in enumerate(annotation["form"])}
    for entity in annotation["form"]:
        entity["linking"] = [[ids[a], ids[b]] for a, b in entity["linking"] if a in ids and b in ids]
        entity["id"] = ids[entity["id"]]
    sample.annotation_path.write_text(json.dumps(annotation))
